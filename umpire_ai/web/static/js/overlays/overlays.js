// The overlays that a board offers, such as sight and the enemy's guns: their switches, their areas and their key.

import { button, fill, groupBy, h, pretty, svg } from "../dom.js";
import { outline, point, RADIUS } from "../map/geometry.js";
import { Asker } from "./asking.js";

const SIGHT = "sight";
const LIT = ["clear", "doubtful"];
// The number of enemies at which a hex is at its darkest.
const DEEPEST = 3;

export class Overlays {
  constructor(map) {
    Object.assign(this, { map, names: [], drawn: [], asker: new Asker(() => this.draw()) });
    this.on = new Set(JSON.parse(localStorage.getItem("overlays")) ?? []);
    this.key = h("div.overlay-key.no-terms");
    this.switches = h("div.overlay-switches", { role: "group", "aria-label": "Overlays" });
    this.remark = h("div.overlay-remark");
    map.facts.before(h("div.overlay-tools", {}, this.switches, this.key));
    map.remarks.append(this.remark);
    map.watchers.push((hex) => {
      this.origin = hex?.label ?? this.origin;
      this.draw();
    });
  }

  /** `get(path, query)` asks the server about `board`. Without it, the board is only being passed through. */
  show(board, get) {
    if (board === this.board && Boolean(get) === Boolean(this.asker.get)) return;
    this.board = board;
    this.asker.reset(get);
    const selected = board.counters.find((counter) => counter.selected)?.hex;
    this.origin = this.map.cursor?.label ?? selected ?? this.origin;
    if (String(board.overlays ?? []) !== String(this.names)) this.offer(board.overlays ?? []);
    this.draw();
  }

  offer(names) {
    this.names = names;
    const control = (name) =>
      button(pretty(name), () => this.toggle(name), {
        "aria-pressed": String(this.on.has(name)),
        "aria-keyshortcuts": name[0].toUpperCase(),
        title: `Show or hide (${name[0].toUpperCase()})`,
      });
    fill(this.switches, names.map(control));
  }

  /** Each has its first letter for a key. Returns whether this one is. */
  shortcut({ key, ctrlKey, metaKey, altKey }) {
    const name = !(ctrlKey || metaKey || altKey) && this.names.find((each) => each[0] === key.toLowerCase());
    if (name) this.toggle(name);
    return Boolean(name);
  }

  toggle(name) {
    if (!this.on.delete(name)) this.on.add(name);
    localStorage.setItem("overlays", JSON.stringify([...this.on]));
    this.switches.children[this.names.indexOf(name)].setAttribute("aria-pressed", String(this.on.has(name)));
    this.draw();
  }

  draw() {
    const { map, board } = this;
    if (!board) return;
    const names = this.names.filter((name) => this.on.has(name));
    const origin = [this.origin, board.focus, board.hexes[0]?.label].find((label) => map.centres.has(label));
    const answers = this.asker.need(names.map((name) => [`/overlays/${name}`, name === SIGHT ? { hex: origin } : {}]));
    // What is drawn stays until its successor has come, so that nothing flickers.
    const before = new Map(this.drawn.map((each) => [each.name, each]));
    this.drawn = names
      .map((name, n) => (answers[n] === undefined ? before.get(name) : answers[n] && { name, origin, ...answers[n] }))
      .filter(Boolean);
    const pointed = board.counters.filter(({ hex }) => hex === map.cursor?.label).map(({ id }) => id);
    const picture = ({ name, origin: from, areas }) => {
      const theirs = areas.filter((area) => pointed.includes(area.counter));
      return name === SIGHT ? sightLayer(map, areas, from) : dangerLayer(map, theirs.length ? theirs : areas);
    };
    fill(map.layers.overlay, this.drawn.map(picture));
    fill(this.key, this.drawn.map(keyTo));
    fill(this.remark, map.cursor && this.drawn.map((overlay) => remarkOn(overlay, board, map.cursor.label)));
  }
}

const centresOf = (map, labels) => [...labels].map((label) => map.centres.get(label)).filter(Boolean);

const patch = (map, labels, classes) =>
  svg(`path.${classes}`, {
    d: centresOf(map, labels)
      .map((at) => outline(at))
      .join(""),
  });

/** The hexsides that have the area on one side only. */
function border(map, labels, classes) {
  const sides = new Map();
  for (const [x, y] of centresOf(map, labels))
    for (let n = 0; n < 6; n++) {
      const corner = (k) => [x + RADIUS * Math.cos((k * Math.PI) / 3), y + RADIUS * Math.sin((k * Math.PI) / 3)];
      const [a, b] = [corner(n), corner(n + 1)];
      // A side's middle, in steps that make it a pair of whole numbers.
      const middle = `${Math.round((a[0] + b[0]) / (RADIUS / 2))} ${Math.round((a[1] + b[1]) / (RADIUS * Math.sin(Math.PI / 3)))}`;
      if (!sides.delete(middle)) sides.set(middle, `M${point(a)}L${point(b)}`);
    }
  return svg(`path.line.${classes}`, { d: [...sides.values()].join("") });
}

const hexesOf = (areas, kind) => areas.filter((area) => area.kind === kind).flatMap((area) => area.hexes);

/** What cannot be seen is darkened. */
function sightLayer(map, areas, origin) {
  const [clear, doubtful] = LIT.map((kind) => hexesOf(areas, kind));
  const lit = new Set([...clear, ...doubtful]);
  const unseen = [...map.centres.keys()].filter((label) => !lit.has(label));
  return svg(
    "g.sight",
    { "data-from": origin },
    patch(map, unseen, "unseen"),
    patch(map, doubtful, "doubtful"),
    border(map, clear, "horizon"),
    map.centres.has(origin) && svg("path.eye", { d: outline(map.centres.get(origin), RADIUS - 2) }),
  );
}

/** The more enemies cover a hex, the darker it is. Op fire is striped too. */
function dangerLayer(map, areas) {
  const [danger, reaction] = ["danger", "reaction"].map((kind) => hexesOf(areas, kind));
  const covered = groupBy([...danger, ...reaction], (label) => label);
  const byDepth = groupBy([...covered.keys()], (label) => Math.min(DEEPEST, covered.get(label).length));
  const stripe = ([x, y]) => [-12, 0, 12].map((by) => `M${point([x - 9 + by, y + 15])}l18 -30`).join("");
  return svg(
    "g.covered",
    {},
    [...byDepth].map(([depth, labels]) => patch(map, labels, `danger.depth-${depth}`)),
    svg("path.line.reaction", { d: centresOf(map, new Set(reaction)).map(stripe).join("") }),
    border(map, covered.keys(), "limit"),
  );
}

function keyTo({ name, title, areas, note }) {
  const meanings = new Map(areas.map(({ kind, meaning }) => [kind, meaning]));
  if (name === SIGHT) meanings.set("unseen", "Out of sight");
  const entries = [...meanings].map(([kind, meaning]) => h("span", {}, h("i", { "data-kind": kind }), meaning));
  return h("p", {}, h("b", {}, title), entries, note && h("small", {}, note));
}

/** Who covers the hex, in words. */
function remarkOn({ areas }, board, label) {
  const here = areas.filter((area) => area.counter && area.hexes.includes(label));
  const nameOf = ({ counter }) => `${board.counters.find(({ id }) => id === counter)?.name ?? ""} (${counter})`;
  const named = (some) => [...some.slice(0, 3).map(nameOf), ...(some.length > 3 ? [`${some.length - 3} more`] : [])];
  return [...groupBy(here, (area) => area.kind)].map(([kind, some]) =>
    h("p.risk", {}, `${kind === "reaction" ? "Open to op fire from" : "Within reach of"} ${named(some).join(", ")}.`),
  );
}
