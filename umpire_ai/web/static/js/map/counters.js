// Counters. The sides differ in outline, and in light against dark, as well as in colour.
// umpire_ai/render/counters.py draws the same for the standalone picture.

import { svg } from "../dom.js";
import { inkOn, mix } from "./art.js";
import { FIGURES, ICONS, SIZES, SYMBOLS } from "./symbols.js";

export const SIZE = Object.fromEntries(SIZES);
// These show in the counter's whole look.
const LOOKS = ["acted", "hidden", "attacking"];

/** The counter's statuses with their entries in the board's `key`, the harmful ones first. */
export function statusesOf(counter, key = []) {
  const entry = (text) => {
    const known = key.find(({ name }) => text === name || text.startsWith(`${name} `));
    return {
      name: text,
      icon: key.length || LOOKS.includes(text) ? "" : "?",
      meaning: "",
      harmful: false,
      ...known,
      text,
    };
  };
  return counter.status.map(entry).sort((a, b) => b.harmful - a.harmful);
}

const drawing = ({ ink, cut }) => [svg("path.ink", { d: ink }), cut && svg("path.cut", { d: cut })];

/** A game that gives no key to its statuses has their first letters. */
export function statusIcon({ name, icon, harmful }, transform = null) {
  return svg(
    harmful ? "g.status.harmful" : "g.status",
    { transform, "data-status": name },
    svg("circle", { r: 5.9 }),
    ICONS.has(icon) ? drawing(ICONS.get(icon)) : svg("text", { y: 3 }, name.slice(0, 1).toUpperCase()),
  );
}

/** Text that is never wider than `room`, whatever the font. */
function fitted(kind, text, [x, y], size, room) {
  const ems = [...text].map((letter) => (/[Iijl.\- tfr]/.test(letter) ? 0.34 : /[A-Zmw]/.test(letter) ? 0.74 : 0.59));
  const width = Math.min(room, size * ems.reduce((sum, em) => sum + em, 0));
  const fit = { textLength: width.toFixed(1), lengthAdjust: "spacingAndGlyphs" };
  return text && svg(`text.${kind}`, { x, y, "font-size": size, ...fit }, text);
}

/** A filled pip for each team or step that is left, and a hollow one for each that is lost. */
function pips([left, full], [middle, y], room, rows = full > 6 ? 2 : 1) {
  const across = Math.ceil(full / rows);
  const pitch = Math.min(rows > 1 ? 4 : 5.4, room / across);
  const r = Math.min(2.1, pitch * 0.41);
  const pip = (n) => {
    const [column, row] = [Math.floor(n / rows), n % rows];
    const at = [middle + (column - (across - 1) / 2) * pitch - r, y + (row - (rows - 1) / 2) * pitch];
    return `M${at.map((value) => value.toFixed(1)).join(" ")}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  };
  const all = Array.from({ length: Math.min(full, 24) }, (_, n) => pip(n));
  return [
    svg("path.pips", { d: all.slice(0, left).join("") }),
    left < full && svg("path.lost", { d: all.slice(left).join("") }),
  ];
}

function silhouette(counter, [x, y], scale) {
  const figure = FIGURES.get(counter.figure) ?? FIGURES.get(SYMBOLS.get(counter.symbol)?.figure);
  // The two sides face each other.
  const transform = `translate(${x} ${y}) scale(${counter.side ? -scale : scale} ${scale})`;
  return figure && svg("g.figure", { transform }, drawing(figure));
}

const factorsOf = (counter) => counter.factors || (counter.pips || counter.label ? "" : counter.strength);

/** Below the name: the silhouette, and then the id or the pips, and the pips or the factors. */
function tallFace(counter, height, icons) {
  const [factors, foot] = [factorsOf(counter), height / 2 - 2.4];
  const id = counter.label && counter.label !== counter.id && !(factors && counter.pips) ? counter.id : "";
  const [scale, pipsAt] = [Math.min(icons.length ? 0.84 : 0.98, (height - 24) / 20), factors ? -12 : id ? 7.5 : 0];
  const slots = [
    [19, -4.5],
    [19, 6.5],
    [8, 6.5],
  ];
  return [
    silhouette(counter, [icons.length ? -3.5 : 0, 0.6], scale),
    fitted("id", id, [factors || counter.pips ? -12.5 : 0, foot], 8.5, 16),
    counter.pips && pips(counter.pips, [pipsAt, foot - 3], factors ? 16 : id ? 24 : 36),
    fitted("factors", factors, [id || counter.pips ? 8.5 : 0, foot + 0.3], 10.5, id || counter.pips ? 23 : 38),
    icons.slice(0, 3).map((icon, n) => statusIcon(icon, `translate(${slots[n]})`)),
  ];
}

/** In a stack: under the name, as much as there is room for. */
function lowFace(counter, height, icons) {
  const [factors, y] = [factorsOf(counter), 5.2];
  const badges = icons.slice(0, 2).map((icon, n) => statusIcon(icon, `translate(${n ? -23 : 23} 0) scale(.9)`));
  if (height < SIZE.low)
    return [height > 15 && counter.pips && pips(counter.pips, [0, height / 2 - 2.9], 34, 1), badges];
  const beside = factors || counter.pips;
  return [
    silhouette(counter, [beside ? -10 : 0, y], 0.52),
    factors ? fitted("factors", factors, [10, y + 4], 10, 19) : counter.pips && pips(counter.pips, [10, y], 18),
    badges,
  ];
}

/** The first side has round corners and the other cut ones, but only at the `ends` of a stack. */
function outlineOf(side, height, ends) {
  const [x, y] = [SIZE.width / 2, height / 2];
  const [top, foot] = ends.map((end) => end * (side ? 4.5 : 3));
  const turn = (from, corner, to) => (side ? `${from}L${to}` : `${from}Q${corner} ${to}`);
  const turns = [
    turn([x - top, -y], [x, -y], [x, top - y]),
    turn([x, y - foot], [x, y], [x - foot, y]),
    turn([foot - x, y], [-x, y], [-x, y - foot]),
    turn([-x, top - y], [-x, -y], [top - x, -y]),
  ];
  return `M${turns.join("L")}Z`;
}

/** An arrowhead where that direction leaves the counter. */
function facing(direction, height) {
  const angle = (direction * Math.PI) / 3;
  const reach = Math.min(SIZE.width / 2 / Math.abs(Math.sin(angle)), height / 2 / Math.abs(Math.cos(angle)));
  return svg("path.facing", {
    d: "M-6 2L0-7.5 6 2Z",
    transform: `rotate(${60 * direction}) translate(0 ${-reach.toFixed(1)})`,
  });
}

const ringOf = (counter, role) =>
  counter.selected ? "selected" : (role ?? (counter.status.includes("attacking") ? "engaged" : undefined));

/** `role` is `ready`, `engaged` or `target` if a click on it would give an order. `key` is the board's `statuses`. */
export function counterPiece(counter, { role, key, height = SIZE.height, ends = [true, true] } = {}) {
  const side = Math.min(1, counter.side);
  const [d, stacked] = [outlineOf(side, height, ends), ends.includes(false)];
  const looks = LOOKS.filter((look) => counter.status.includes(look));
  const classes = [
    "counter",
    `side-${side}`,
    role,
    counter.selected && "selected",
    stacked && "stacked",
    SYMBOLS.get(counter.symbol)?.follows && "follower",
    ...looks,
  ];
  const icons = statusesOf(counter, key).filter((status) => status.icon);
  const top = -height / 2 + (height < 15 ? (height - 11.5) / 2 : 0);
  const words = [counter.label || counter.id, height < SIZE.low && !counter.pips && counter.factors];
  const name = fitted("name", words.filter(Boolean).join(" "), [0, top + 9.6], 10, 39);
  // A ring goes round a lone counter. In a stack it lies on the strip's edge, clear of the next.
  const ring = ringOf(counter, role) && [svg("path.ring-edge", { d }), svg("path.ring", { d })];
  const band = { d: outlineOf(side, 11.5, [ends[0], false]), transform: `translate(0 ${top + 6.1}) scale(.98)` };
  if (name && counter.colour) name.style.fill = inkOn(counter.colour);
  return svg(
    "g",
    { class: classes.filter(Boolean).join(" "), "data-counter": counter.id, "data-ring": ringOf(counter, role) },
    svg("path.shadow", { d, transform: `translate(1.2 ${ends[1] ? 1.8 : 0})` }),
    !stacked && ring,
    counter.facing != null && facing(counter.facing, height),
    svg("path.face", { d }),
    counter.colour && svg("path", { ...band, fill: mix(counter.colour, "", 0) }),
    stacked && ring,
    name,
    height < SIZE.tall ? lowFace(counter, height, icons) : tallFace(counter, height, icons),
    counter.badge && odds(counter.badge, height < SIZE.low ? [30, 0] : [-5, height < SIZE.tall ? 6 : 1]),
  );
}

function odds(text, at) {
  const plate = svg("rect", { x: -15, y: -7.5, width: 30, height: 15, rx: 7.5 });
  return svg("g.odds", { transform: `translate(${at})` }, plate, fitted("chance", text, [0, 4], 11.5, 25));
}

/** A picture of the counter, which is no piece of any map. */
export function counterSample(counter, role) {
  const piece = counterPiece(counter, { role });
  piece.removeAttribute("data-counter");
  piece.classList.remove("ready", "target", "selected");
  const half = ringOf(counter, role) ? 28 : 23.5;
  return svg(
    "svg.icon.counter-icon",
    { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": "true" },
    piece,
  );
}

/** For a list: the counter with no status. Only a `symbol` is needed. */
export const counterIcon = ({ id = "", strength = "", side = 0, symbol, colour, label, figure, pips, factors }) =>
  counterSample({ id, strength, side, symbol, colour, label, figure, pips, factors, status: [] });
