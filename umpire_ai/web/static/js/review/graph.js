// The winning chance by turn. Under it, each turn's change is split into the dice and the orders.

import { fill, h, pretty, svg } from "../dom.js";
import { change, percent, when } from "./words.js";

const LEFT = 46;
const RIGHT = 12;
const TOP = 12;
const AXIS = 22;
// The share of the height that the bars take, and the least change that fills it.
const BARS = 0.3;
const LEAST_SCALE = 0.1;
const LABEL_PIXELS = 22;
const FLAG = 18;

export class Graph {
  /** `onpick(index)` is told of a click on one of the review's turns. */
  constructor(onpick) {
    this.onpick = onpick;
    this.picture = svg("svg", { "aria-hidden": "true" });
    this.columns = h("div.graph-turns", { role: "group" });
    this.plot = h("div.graph-plot", {}, this.picture, this.columns);
    this.key = h("p.graph-key");
    this.element = h("figure.graph", {}, this.plot, this.key);
    new ResizeObserver(() => this.review && this.draw()).observe(this.plot);
  }

  show(review) {
    this.review = review;
    this.columns.setAttribute("aria-label", `The ${review.period}s`);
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
      review.mistakes.length > 0 && item("fall", "What a decision cost, by what you knew"),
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
    if (review.judged) this.picture.append(...split(review, frame), ...falls(review, frame));
  }
}

export function turnStory(review, index) {
  const { chances, turns, judged } = review;
  const { dice, orders } = turns[index];
  const story = `${when(review, turns[index])}: from ${percent(chances[index])} to ${percent(chances[index + 1])}.`;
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

function axes({ turns, period }, { x, y, step, width, bottom }) {
  const every = Math.ceil(LABEL_PIXELS / step);
  const level = (chance) => [
    svg("path.graph-rule", { d: `M${LEFT} ${y(chance)}H${width - RIGHT}` }),
    svg("text.graph-side", { x: LEFT - 5, y: y(chance) + 4 }, percent(chance)),
  ];
  return [
    [0, 0.5, 1].map(level),
    svg("text.graph-side", { x: LEFT - 5, y: bottom + 16 }, pretty(period)),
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

/** Each mistake's fall from the better order's chance to the played one's, in its turn, with its number. */
function falls({ turns, mistakes }, { x, y, step }) {
  return mistakes.map(({ turn, decision, chance, cost }, rank) => {
    const index = turns.findIndex((each) => each.turn === turn);
    const alike = mistakes.filter((other) => other.turn === turn);
    const place = alike.filter((other) => other.decision < decision).length - (alike.length - 1) / 2;
    const middle = index < 0 ? x(0) + (FLAG * alike.length) / 2 : x(index + 0.5);
    const left = middle + place * Math.max(FLAG, index < 0 ? 0 : step / (alike.length + 1));
    const [top, foot] = [y(chance + cost), y(chance)];
    const transform = `translate(${left} ${Math.max(FLAG / 2, top - FLAG / 2)})`;
    return svg(
      "g",
      {},
      svg("path.graph-fall", { d: `M${left} ${top}V${foot}m-4 -5l4 5l4 -5` }),
      svg("g.graph-flag", { transform }, svg("circle", { r: FLAG / 2 }), svg("text", { y: 4 }, String(rank + 1))),
    );
  });
}
