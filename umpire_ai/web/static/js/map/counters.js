// Counters. The sides differ in outline, and in light against dark, as well as in colour.

import { groupBy, pretty, svg } from "../dom.js";
import { mix } from "./art.js";
import { SYMBOLS } from "./symbols.js"; // The server makes this from umpire_ai/render/symbols.py.

const OUTLINES = [
  "M-16-19H16Q19-19 19-16V16Q19 19 16 19H-16Q-19 19-19 16V-16Q-19-19-16-19Z",
  "M-12-19H12L19-12V12L12 19H-12L-19 12V-12Z",
];

// These are shown by the counter's whole look, and so need no flag.
const LOOKS = ["acted", "hidden"];
// These lie at the bottom of a stack.
const FOLLOWERS = ["hq", "leader", "observer", "recovery", "supply", "medical"];
const TROUBLE =
  /^(pinned|bailed|bogged|destroyed|fled|attacked|disrupted|unsupplied|ill|reduced|empty|killed|bailing|bogging|pinning)/;

export const flagsOf = (counter) => counter.status.filter((status) => !LOOKS.includes(status));

export function flag(status) {
  return svg(
    TROUBLE.test(status) ? "g.flag.trouble" : "g.flag",
    {},
    svg("rect", { x: -10, y: -5.5, width: 20, height: 11, rx: 2.5 }),
    svg("text", { y: 3 }, pretty(status.slice(0, 3))),
  );
}

/** `role` is `ready` or `target` if a click on it would give an order. */
export function counterPiece(counter, role) {
  const side = Math.min(1, counter.side);
  const d = OUTLINES[side];
  const classes = [
    "counter",
    `side-${side}`,
    role,
    counter.selected && "selected",
    ...LOOKS.filter((look) => counter.status.includes(look)),
  ];
  const stacked = (status, n) => svg("g", { transform: `translate(20 ${-14 + 12 * n})` }, flag(status));
  return svg(
    "g",
    { class: classes.filter(Boolean).join(" "), "data-counter": counter.id },
    counter.facing != null &&
      svg("path.facing", { d: "M-5-22L0-29 5-22Z", transform: `rotate(${60 * counter.facing})` }),
    svg("path.shadow", { d, transform: "translate(1.5 2)" }),
    (role || counter.selected) && [svg("path.ring-edge", { d }), svg("path.ring", { d })],
    svg("path.face", { d }),
    counter.colour && svg("path", { d: "M-18.4-7h7v14h-7ZM11.4-7h7v14h-7Z", fill: mix(counter.colour, "", 0) }),
    svg("text", { y: -8.5 }, counter.id),
    svg("path.symbol", { d: `M-10-6H10V6H-10Z${SYMBOLS.get(counter.symbol) ?? ""}` }),
    svg("text", { y: 16 }, counter.strength),
    flagsOf(counter).slice(0, 3).map(stacked),
    counter.badge && odds(counter.badge),
  );
}

function odds(text) {
  const plate = svg("rect", { x: -18, y: -9, width: 36, height: 17, rx: 8.5 });
  return svg("g.odds", { transform: "translate(0 29)" }, plate, svg("text", { y: 4 }, text));
}

/** For a list: the counter with no flags. */
export function counterIcon({ id = "", strength = "", side = 0, symbol, colour }) {
  return svg(
    "svg.icon",
    { viewBox: "-21 -21 43 43", "aria-hidden": "true" },
    svg("g", {}, unmarked(counterPiece({ id, strength, side, symbol, colour, status: [] }))),
  );
}

function unmarked(piece) {
  piece.removeAttribute("data-counter");
  return piece;
}

/** Each counter on the map with its position and scale. Those that share a hex are fanned out. */
export function laidOut(counters, centres) {
  const shown = counters.filter((counter) => centres.has(counter.hex));
  shown.sort((a, b) => FOLLOWERS.includes(b.symbol) - FOLLOWERS.includes(a.symbol));
  const stacks = groupBy(shown, (counter) => counter.hex);
  const fan = ([label, stack]) =>
    stack.map((counter, n) => {
      const shift = Math.min(20, 40 / stack.length) * (n - (stack.length - 1) / 2);
      const [x, y] = centres.get(label);
      return { counter, at: [x + shift, y + shift * 0.8], scale: stack.length > 1 ? 0.8 : 1 };
    });
  const rank = ({ counter }) => 2 * counter.selected + Boolean(counter.badge);
  return [...stacks].flatMap(fan).sort((a, b) => rank(a) - rank(b));
}
