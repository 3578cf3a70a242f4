// The map of a Board, with pan, zoom, a cursor for the keyboard, and facts about the hex pointed at.

import { button, capitalised, fill, h, isSecond, svg } from "../dom.js";
import { labels } from "../overlays/drawing.js";
import { counterPiece } from "./counters.js";
import { hexFacts, keepWithinMap } from "./facts.js";
import { between, centreOf, distance, outline, place, RADIUS, sizeOf } from "./geometry.js";
import { badges, ground, marks, names, regionsOf, skyOf, surround } from "./ground.js";
import { laidOut, StackOpener } from "./stacks.js";
import { Viewport } from "./viewport.js";

const LAYERS = ["ground", "marks", "offers", "overlay", "pointer", "badges", "pieces", "names", "path", "effects"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class HexMap {
  /** `onpick(hex, touched, event)` answers a click or Enter. `offersAt(hex)` adds to the facts. For the rest, see `Viewport`.
   * With `asksFirst`, one tap asks about a hex and the next confirms, however quickly it comes. */
  constructor({
    onpick = () => {},
    offersAt = () => [],
    ongrab = () => null,
    asksFirst = true,
    least = 0,
    whole,
    counterScale = 1,
  } = {}) {
    Object.assign(this, { onpick, offersAt, asksFirst, counterScale, centres: new Map(), pieces: new Map() });
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg(`g.${name}`)]));
    const label = "The map. Arrow keys move the cursor, and Enter gives the order there.";
    const attributes = { tabindex: 0, role: "application", "aria-label": label, onkeydown: (event) => this.key(event) };
    this.svg = svg("svg.board", attributes, Object.values(this.layers));
    this.svg.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.point(null));
    this.viewport = new Viewport(this.svg, {
      least,
      whole,
      ongrab,
      onhover: (at, event) => this.hover(this.hexAt(at, event), counterAt(event)),
      ontap: (at, event, touched) => this.tap(this.hexAt(at, event), event, touched),
    });
    this.stacks = new StackOpener(this);
    this.facts = h("div.hex-facts", {
      "aria-live": "polite",
      onclick: (event) => event.target.closest("dfn") || this.point(null),
    });
    keepWithinMap(this.facts);
    /** Others may add to the facts here, and be told of each hex that the cursor moves to. */
    Object.assign(this, { remarks: h("div"), watchers: [] });
    this.element = h("div.map", {}, this.svg, this.facts, this.zoomButtons());
  }

  zoomButtons() {
    const zoom = (sign, label, factor) =>
      h("button", { "aria-label": label, title: label, onclick: () => this.viewport.zoom(factor) }, sign);
    const whole = button("▣", () => this.viewport.zoom(0), { "aria-label": "Whole map", title: "Whole map" });
    return h("div.zoom", {}, zoom("+", "Zoom in", 1.35), zoom("−", "Zoom out", 1 / 1.35), whole);
  }

  /** `roles` maps a counter's id to `ready` or `target`. */
  show(board, roles = new Map()) {
    Object.assign(this, { board, roles });
    this.stacks.close();
    const terrain = JSON.stringify([board.hexes.map((hex) => hex.terrain), board.columns, board.roads, board.rivers]);
    if (terrain !== this.terrain) this.lay(terrain);
    else if (String(skyOf(board)) !== this.sky) fill(this.layers.ground, ground(board, this.centres));
    this.sky = String(skyOf(board));
    fill(this.layers.marks, marks(board, this.centres, false));
    fill(this.layers.badges, badges(board));
    fill(this.layers.names, marks(board, this.centres, true), names(board));
    this.showRegions(regionsOf(board));
    fill(this.layers.offers);
    fill(this.layers.pieces);
    this.pieces.clear();
    for (const { counter, at, scale, strip } of laidOut(board, this.centres, this.counterScale))
      this.put(counter, at, scale, roles.get(counter.id), strip);
    this.point(
      board.hexes.find((hex) => hex.label === this.cursor?.label),
      this.pointed,
    );
  }

  /** They are outlined and named, and the whole map is shown for as long as there are any. */
  showRegions(regions) {
    this.viewport.survey(regions.length > 0);
    const title = ({ name, labels: hexes }) => {
      const at = between(this.centres.get(hexes[0]), this.centres.get(hexes.at(-1)));
      return { text: capitalised(name), classes: "region-name", about: at, at };
    };
    const borders = regions.map((region) => svg("path.line.region", { d: surround(this.board, region.labels) }));
    this.layers.names.append(...borders, ...labels(this, regions.map(title)));
  }

  lay(terrain) {
    this.terrain = terrain;
    this.cursor = null;
    this.centres = new Map(this.board.hexes.map((hex) => [hex.label, centreOf(hex)]));
    fill(this.layers.ground, ground(this.board, this.centres));
    fill(this.layers.effects);
    this.viewport.frame(sizeOf(this.board), this.centres.get(this.board.focus));
  }

  put(counter, at, scale = 1, role = null, strip = {}) {
    const element = svg(
      "g",
      { transform: place(at) },
      svg("g", { transform: `scale(${scale})` }, counterPiece(counter, { ...strip, role, key: this.board.statuses })),
    );
    this.pieces.set(counter.id, { element, at });
    this.layers.pieces.append(element);
  }

  /** Marks the hexes that can be clicked, each group in its own way. */
  offer(groups) {
    const sign = (label, kind) =>
      svg(`g.offer-${kind}`, { "data-hex": label, transform: place(this.centres.get(label)) }, offerSign());
    const border = (d, kind) => svg(`g.reach.reach-${kind}`, {}, svg("path", { d }), svg("path", { d }));
    fill(
      this.layers.offers,
      groups.map((labels, n) => labels.map((label) => sign(label, n % 3))),
      groups.map((labels, n) => border(surround(this.board, labels), n % 3)).reverse(),
    );
  }

  reveal(label) {
    if (this.centres.has(label)) this.viewport.reveal(this.centres.get(label));
  }

  nearestHex(at) {
    const gap = (hex) => distance(centreOf(hex), at);
    return this.board.hexes.reduce((nearest, hex) => (gap(hex) < gap(nearest) ? hex : nearest));
  }

  /** A counter's badge and flags overhang its hex, and count as part of it. */
  hexAt(at, { target }) {
    const id = target.closest("[data-counter]")?.dataset.counter;
    const label =
      this.board?.counters.find((counter) => counter.id === id)?.hex ?? target.closest("[data-at]")?.dataset.at;
    if (label) return this.board.hexes.find((hex) => hex.label === label);
    const near = this.board?.hexes.filter((hex) => distance(centreOf(hex), at) <= RADIUS) ?? [];
    return near.sort((a, b) => distance(centreOf(a), at) - distance(centreOf(b), at))[0];
  }

  hover(hex, pointed) {
    if (hex !== this.cursor || pointed !== this.pointed) this.point(hex, pointed);
  }

  /** Moves the cursor, and shows the card of the counter `pointed` at. The facts sit in a corner away from it. */
  point(hex, pointed) {
    Object.assign(this, { cursor: hex, pointed });
    fill(this.layers.pointer, hex && svg("path", { d: outline(centreOf(hex)) }));
    fill(this.facts, hex && [this.offersAt(hex), this.remarks, hexFacts(this.board, hex, pointed)]);
    for (const watcher of this.watchers) watcher(hex);
    if (!hex) return;
    const [x, y] = this.viewport.toPixels(centreOf(hex));
    this.facts.classList.toggle("right", x < this.viewport.box.width / 2);
    this.facts.classList.toggle("low", y < this.viewport.box.height / 2);
  }

  tap(hex, event, touched) {
    const { board, lastPick } = this;
    const confirms = touched && this.asksFirst && lastPick?.board === board && lastPick.hex === hex;
    // Any other second click or tap would answer the next decision.
    if (isSecond(event) && !confirms) return;
    this.lastPick = { board, hex };
    this.point(hex, counterAt(event));
    if (hex) this.onpick(hex, touched, event);
  }

  key(event) {
    const { hexes, focus, counters } = this.board;
    const start = counters.find((counter) => counter.selected)?.hex ?? focus;
    const here = this.cursor ?? hexes.find((hex) => hex.label === start) ?? hexes[0];
    if (event.key in ARROWS) {
      const [across, down] = this.cursor ? ARROWS[event.key] : [0, 0];
      this.point(hexes.find((hex) => hex.column === here.column + across && hex.row === here.row + down) ?? here);
      this.reveal(this.cursor.label);
    } else if (event.key === "Enter" && !event.repeat) {
      if (this.cursor) this.onpick(here, false, event);
    } else if ("+=-".includes(event.key) && !event.ctrlKey && !event.metaKey) {
      this.viewport.zoom(event.key === "-" ? 1 / 1.35 : 1.35, centreOf(here));
    } else return;
    event.preventDefault();
  }
}

const counterAt = ({ target }) => target.closest("[data-counter]")?.dataset.counter;

export const offerSign = () => [svg("path", { d: outline([0, 0], 30) }), svg("circle", { r: 3.2 })];
