// The winning chance by turn. Under it, each turn's change is split into the dice and the orders.

import { fill, h, svg } from "../dom.js";
import { change, percent } from "./words.js";

const LEFT = 42;
const RIGHT = 12;
const TOP = 12;
const AXIS = 22;
// The share of the height that the bars take, and the least change that fills it.
const BARS = 0.3;
const LEAST_SCALE = 0.1;
const LABEL_PIXELS = 22;

export class Graph {
  /** `onpick(index)` is told of a click on one of the review's turns. */
  constructor(onpick) {
    this.onpick = onpick;
    this.picture = svg("svg", { "aria-hidden": "true" });
    this.columns = h("div.graph-turns", { role: "group", "aria-label": "The turns" });
    this.plot = h("div.graph-plot", {}, this.picture, this.columns);
    this.key = h("p.graph-key");
    this.element = h("figure.graph", {}, this.plot, this.key);
    new ResizeObserver(() => this.review && this.draw()).observe(this.plot);
  }

  show(review) {
    this.review = review;
    const column = (_, index) => {
      const label = turnStory(review, index);
      return h("button", { type: "button", "aria-label": label, title: label, onclick: () => this.onpick(index) });
    };
    if (!this.columns.children.length) fill(this.columns, review.turns.map(column));
    const item = (kind, text) => h("span", {}, h(`i.key-${kind}`), text);
    fill(
      this.key,
      item("chance", "Your chance"),
      review.judged && [item("fair", "With average dice"), item("dice", "The dice"), item("orders", "The orders")],
    );
    this.draw();
  }

  /** `index` is a turn's, or -1 for none. */
  select(index) {
    for (const [n, column] of [...this.columns.children].entries()) column.setAttribute("aria-pressed", n === index);
  }

  draw() {
    const { review } = this;
    const { width, height } = this.plot.getBoundingClientRect();
    const bars = review.judged ? BARS * height : 0;
    const bottom = height - bars - AXIS;
    const step = (width - LEFT - RIGHT) / Math.max(1, review.turns.length);
    const x = (index) => LEFT + step * index;
    const y = (chance) => bottom - (bottom - TOP) * Math.min(1, Math.max(0, chance));
    const frame = { x, y, step, width, bottom, bars };
    this.picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    Object.assign(this.columns.style, { left: `${LEFT}px`, right: `${RIGHT}px` });
    fill(this.picture, area(review, frame), axes(review, frame), lines(review, frame));
    if (review.judged) this.picture.append(...split(review, frame), ...flags(review, frame));
  }
}

export function turnStory({ chances, turns, judged }, index) {
  const { turn, dice, orders } = turns[index];
  const story = `Turn ${turn}: from ${percent(chances[index])} to ${percent(chances[index + 1])}.`;
  return judged ? `${story} Dice ${change(dice)}, orders ${change(orders)}.` : story;
}

const through = (chances, { x, y }) => `M${chances.map((chance, n) => `${x(n)} ${y(chance)}`).join("L")}`;

/** Between the line and an even chance, in the colour of whoever leads. */
function area({ chances }, frame) {
  const { x, y, width } = frame;
  const d = `${through(chances, frame)}V${y(0.5)}H${x(0)}Z`;
  const half = (kind, top, foot) => {
    const box = { x: 0, y: y(top), width, height: y(foot) - y(top) };
    return [
      svg("rect.graph-ground", { ...box, x: LEFT, width: width - LEFT - RIGHT }),
      svg("svg", { ...box, viewBox: Object.values(box).join(" ") }, svg(`path.${kind}`, { d })),
    ];
  };
  return [half("graph-ahead", 1, 0.5), half("graph-behind", 0.5, 0)];
}

function axes({ turns }, { x, y, step, width, bottom }) {
  const every = Math.ceil(LABEL_PIXELS / step);
  const level = (chance) => [
    svg("path.graph-rule", { d: `M${LEFT} ${y(chance)}H${width - RIGHT}` }),
    svg("text.graph-side", { x: LEFT - 5, y: y(chance) + 4 }, percent(chance)),
  ];
  return [
    [0, 0.5, 1].map(level),
    svg("text.graph-side", { x: LEFT - 5, y: bottom + 16 }, "Turn"),
    turns.map(({ turn }, n) => n % every === 0 && svg("text", { x: x(n + 0.5), y: bottom + 16 }, String(turn))),
  ];
}

function lines({ chances, turns, judged }, frame) {
  let luck = 0;
  const fair = chances.map((chance, n) => {
    luck += turns[n - 1]?.dice ?? 0;
    return chance - luck;
  });
  return [
    judged && svg("path.graph-fair", { d: through(fair, frame) }),
    svg("path.graph-chance", { d: through(chances, frame) }),
    chances.map((chance, n) => svg("circle.graph-dot", { cx: frame.x(n), cy: frame.y(chance), r: 2.5 })),
  ];
}

function split({ turns }, { x, step, width, bottom, bars }) {
  const most = Math.max(LEAST_SCALE, ...turns.flatMap(({ dice, orders }) => [Math.abs(dice), Math.abs(orders)]));
  const [zero, reach, breadth] = [bottom + AXIS + bars / 2, bars / 2 - 4, Math.min(16, 0.36 * step)];
  const bar = (kind, left, swing) => {
    const height = (Math.abs(swing) / most) * reach;
    return svg(`rect.graph-${kind}`, { x: left, y: swing > 0 ? zero - height : zero, width: breadth, height });
  };
  return [
    ...turns.flatMap(({ dice, orders }, n) => [
      bar("dice", x(n + 0.5) - breadth - 0.5, dice),
      bar("orders", x(n + 0.5) + 0.5, orders),
    ]),
    svg("path.graph-rule", { d: `M${LEFT} ${zero}H${width - RIGHT}` }),
    svg("text.graph-side", { x: LEFT - 5, y: zero - reach + 8 }, change(most)),
    svg("text.graph-side", { x: LEFT - 5, y: zero + reach }, change(-most)),
  ];
}

/** Each mistake's number, on the line in its turn. */
function flags({ chances, turns, mistakes }, { x, y }) {
  return mistakes.map((mistake, rank) => {
    const index = turns.findIndex(({ turn }) => turn === mistake.turn);
    const level = index < 0 ? chances[0] : (chances[index] + chances[index + 1]) / 2;
    const before = mistakes.slice(0, rank).filter(({ turn }) => turn === mistake.turn).length;
    const at = [index < 0 ? x(0) + 5 : x(index + 0.5), y(level) + (level < 0.5 ? -20 : 20) * before];
    const transform = `translate(${at.join(" ")})`;
    return svg("g.graph-flag", { transform }, svg("circle", { r: 9 }), svg("text", { y: 4 }, String(rank + 1)));
  });
}
