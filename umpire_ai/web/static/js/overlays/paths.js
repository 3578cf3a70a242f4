// The path of the order that is pointed at, with its risks, before it is given.

import { fill, groupBy, h, pretty, svg } from "../dom.js";
import { between, RADIUS } from "../map/geometry.js";
import { Asker } from "./asking.js";
import { arrow, labels, legible } from "./drawing.js";

// Orders that never move a unit, by their verbs.
const STATIONARY = ["select", "deploy", "fire", "suppress", "bombard", "smoke", "spot", "air_strike", "aim", "done"];
// Of the enemies that can fire, only the worst are put in words.
const MOST_NAMED = 3;

const keyOf = (element) => element?.closest?.("button[data-key]")?.dataset.key;

export class Paths {
  constructor(table) {
    Object.assign(this, { table, map: table.map, choices: [], asker: new Asker(() => this.draw()) });
    this.remark = h("div.path-risks");
    this.note = h("small.path-note");
    this.map.remarks.prepend(this.remark);
    this.map.watchers.push((hex) => (hex ? this.consider(table.mapOrders.choicesAt(hex)) : this.follow()));
  }

  /** An order's button shows its path too. That is how a finger sees it, since a tap opens a menu. */
  watch(root) {
    root.addEventListener("focusin", ({ target }) => keyOf(target) && this.follow(target));
    root.addEventListener("focusout", ({ target }) => keyOf(target) && this.consider([]));
    root.addEventListener("pointerover", ({ target }) => keyOf(target) && this.follow(target));
    root.addEventListener("pointerout", ({ target }) => keyOf(target) && this.follow());
  }

  follow(element = document.activeElement) {
    const key = keyOf(element);
    this.consider(this.table.decision?.board.choices.filter(({ action }) => String(action) === key) ?? []);
  }

  consider(choices) {
    const { decision, seat } = this.table;
    if (decision !== this.decision) this.asker.reset(decision && ((path) => seat.get(path)));
    this.decision = decision;
    this.choices = choices.filter(({ data }) => !STATIONARY.includes(data.verb));
    this.draw();
  }

  draw() {
    const path = this.asker.need(this.choices.map(({ action }) => [`/paths/${action}`])).find(Boolean);
    const shown = path?.hexes.every((label) => this.map.centres.has(label)) && this.decision === this.table.decision;
    fill(this.map.layers.path, shown && picture(this.map, path));
    fill(this.remark, shown && inWords(path.risks));
    // On a small screen, the menu may lie over the labels.
    const risks = shown ? sorted(path.risks).flatMap((some) => some.slice(0, MOST_NAMED)) : [];
    const order = risks.length > 0 && this.map.element.querySelector(`.map-menu [data-key="${path.action}"] > span`);
    if (order && !order.contains(this.note)) order.append(fill(this.note, `Risks: ${risks.map(listed).join(", ")}`));
  }
}

const percent = (chance) => (chance > 0 && chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`);

const brief = ({ kind, chance }) => (chance === null ? pretty(kind) : `${pretty(kind)} ${percent(chance)}`);

const listed = (risk) => brief(risk).toLowerCase() + (risk.counter ? ` from ${risk.counter}` : "");

/** Those of the ground in the order that they are met, and the enemies from the most dangerous down. */
function sorted(risks) {
  const byEnemy = groupBy(risks, (risk) => Boolean(risk.counter));
  return [byEnemy.get(false) ?? [], (byEnemy.get(true) ?? []).sort((a, b) => b.chance - a.chance)];
}

function inWords(risks) {
  const [ground, enemies] = sorted(risks);
  const line = ({ chance, text }) => h("p.risk", {}, text, chance !== null && h("b", {}, ` ${percent(chance)}`));
  const others = enemies.length - MOST_NAMED;
  return [
    [...ground, ...enemies.slice(0, MOST_NAMED)].map(line),
    others > 0 && h("p.risk", {}, `And ${others} more ${others === 1 ? "enemy" : "enemies"}.`),
  ];
}

function picture(map, { hexes, risks }) {
  const at = (label) => map.centres.get(label);
  const [ground, enemies] = sorted(risks);
  const threats = enemies
    .map((risk) => ({ ...risk, from: map.pieces.get(risk.counter)?.at, to: at(risk.hex) }))
    .filter(({ from }) => from);
  const beside = (risk) => {
    const [x, y] = at(risk.hex);
    return [x + RADIUS * 0.5 + (brief(risk).length * 3.6 + 5) * legible(map), y];
  };
  const wanted = [
    ...ground.map((risk) => ({ text: brief(risk), classes: "hazard", about: at(risk.hex), at: beside(risk) })),
    ...threats
      .filter(({ chance }) => chance !== null)
      .slice(0, MOST_NAMED)
      .map((risk) => ({ text: brief(risk), classes: "harm", about: risk.to, at: between(risk.from, risk.to) })),
  ];
  const spot = (risk) => svg("circle.spot", { cx: at(risk.hex)[0], cy: at(risk.hex)[1], r: 7 });
  return [
    threats.map(({ from, to, kind }) =>
      arrow(map, [from, to], kind === "op fire" ? "threat.now" : "threat", [20, 11], 8),
    ),
    hexes.length > 1 && arrow(map, hexes.map(at), "route", [20, 0], 14),
    [...ground, ...threats].filter((risk) => ![hexes[0], hexes.at(-1)].includes(risk.hex)).map(spot),
    labels(map, wanted),
  ];
}
