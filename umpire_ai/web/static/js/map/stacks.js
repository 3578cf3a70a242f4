// Counters that share a hex. Each shows as a strip, and the stack opens out when the pointer rests on it.

import { groupBy, svg } from "../dom.js";
import { counterPiece, SIZE } from "./counters.js";
import { SYMBOLS } from "./symbols.js";

const GAP = 8;
const DWELL_MS = 400;
const NAMED_ROOM = 44;
const NAMED_LIFT = 4;

const follows = (counter) => Boolean(SYMBOLS.get(counter.symbol)?.follows);

/** The heights of a stack's counters. Headquarters and the like give up their room first. */
function heightsOf(stack) {
  if (stack.length === 1) return [SIZE.height];
  const fighters = stack.filter((counter) => !follows(counter)).length;
  const share = (SIZE.stack - SIZE.name * (stack.length - fighters)) / fighters;
  if (fighters && share >= SIZE.name) return stack.map((counter) => (follows(counter) ? SIZE.name : share));
  return stack.map(() => Math.max(SIZE.name, SIZE.stack / stack.length));
}

/** One under another, so that none covers any part of another. A tall stack shrinks to fit its hex.
 * In a `named` hex it stands clear of the name at the foot. */
function strips(stack, [x, middle], zoom, named) {
  const [room, y] = named ? [NAMED_ROOM, middle - NAMED_LIFT] : [SIZE.stack, middle];
  const heights = heightsOf(stack);
  const total = heights.reduce((sum, height) => sum + height);
  const scale = zoom * Math.min(1, room / total);
  let top = -total / 2;
  return stack.map((counter, n) => {
    top += heights[n];
    return {
      counter,
      at: [x, y + (top - heights[n] / 2) * scale],
      scale,
      strip: { height: heights[n], ends: [n === 0, n === stack.length - 1] },
    };
  });
}

/** Each counter on the map with its position, scale and strip, in the order of drawing. */
export function laidOut({ counters, hexes }, centres, scale = 1) {
  const named = new Set(hexes.filter((hex) => hex.name).map((hex) => hex.label));
  const shown = counters.filter((counter) => centres.has(counter.hex));
  shown.sort((a, b) => follows(b) - follows(a));
  const lay = ([label, stack]) => strips(stack, centres.get(label), scale, named.has(label));
  const rank = ({ counter }) => 2 * Boolean(counter.badge) + Boolean(counter.selected);
  return [...groupBy(shown, (counter) => counter.hex)].flatMap(lay).sort((a, b) => rank(a) - rank(b));
}

/** Lays a stack's counters side by side while the mouse is on them. */
export class StackOpener {
  constructor(map) {
    this.map = map;
    map.svg.addEventListener("pointermove", (event) => this.follow(event));
    map.svg.addEventListener("pointerdown", () => clearTimeout(this.timer));
    map.svg.addEventListener("pointerleave", () => this.close());
  }

  follow({ pointerType, buttons, target }) {
    if (this.tray?.contains(target)) return;
    this.close();
    const id = target.closest("[data-counter]")?.dataset.counter;
    if (id && pointerType === "mouse" && !buttons) this.timer = setTimeout(() => this.open(id), DWELL_MS);
  }

  /** The counter pointed at stays under the mouse, so that a click just then still means it. */
  open(id) {
    const { board, pieces, layers, viewport, counterScale, roles } = this.map;
    const first = board.counters.find((counter) => counter.id === id);
    const others = board.counters.filter((counter) => first?.hex && counter.hex === first.hex && counter !== first);
    // The stack of the counter in hand stays shut, or it would cover the hexes that it may move to.
    if (!others.length || [first, ...others].some((counter) => counter.selected)) return;
    const [[x, y], stack] = [pieces.get(id).at, [first, ...others]];
    const step = (SIZE.width + GAP) * (x > viewport.centre[0] ? -1 : 1);
    const [width, height] = [stack.length * Math.abs(step) + GAP, SIZE.height + 2 * GAP];
    const whole = (counter, n) =>
      svg(
        "g",
        { transform: `translate(${n * step})` },
        counterPiece(counter, { role: roles.get(counter.id), key: board.statuses }),
      );
    this.tray = svg(
      "g",
      { transform: `translate(${x} ${y}) scale(${counterScale})`, "data-at": first.hex },
      svg("rect.tray", { x: (others.length * step - width) / 2, y: -height / 2, width, height, rx: 7 }),
      stack.map(whole),
    );
    this.strips = stack.map((counter) => pieces.get(counter.id).element);
    for (const strip of this.strips) strip.remove();
    layers.effects.before(this.tray);
  }

  close() {
    clearTimeout(this.timer);
    if (this.tray) this.map.layers.pieces.append(...this.strips);
    this.tray?.remove();
    this.tray = null;
  }
}
