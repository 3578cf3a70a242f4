// Painting the layers of umpire_ai/render/scenery.py: terrain that joins up across hexes, marks and weather.
// umpire_ai/render/ground.py paints the same layers for the standalone picture.

import { groupBy, svg } from "../dom.js";
import { bend, between, centreOf, HEIGHT, point, RADIUS } from "./geometry.js";
import { COLOURS, MARKS, SKIES, TERRAIN } from "./symbols.js"; // The server makes this from umpire_ai/render/art.py.

// Clockwise from the north: the step to each neighbour in columns and half rows, and where each side starts.
const STEPS = [0, 1, 2, 3, 4, 5].map((n) => [[0, 1, 1, 0, -1, -1][n], [-2, -1, 1, 2, 1, -1][n]]);
const CORNERS = [0, 1, 2, 3, 4, 5].map((n) => [[-1, 1, 2, 1, -1, -2][n], [-1, -1, 0, 1, 1, 0][n]]);
export const SIDES = STEPS.map(([across, down]) => [across * 0.75 * RADIUS, (down * HEIGHT) / 4]);
// Stamps are gathered into paths of so many hexes, so that the browser can skip those that are out of sight.
const BATCH = 12;

const channels = (colour) =>
  (/^#[0-9a-f]{6}$/i.test(colour) ? colour : "#cccccc").match(/\w\w/g).map((pair) => Number.parseInt(pair, 16));

export function mix(colour, other, share) {
  const others = channels(other);
  const mixed = channels(colour).map((value, n) => Math.round(value + (others[n] - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export function inkOn(colour) {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128 ? "#fff" : "#1c1a10";
}

export const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
const artOf = (look) => (TERRAIN.has(look.art) ? look.art : "");

function paint(layer, d, colour, snowy = false) {
  const ink = mix(mix(colour, ...layer.tint), COLOURS.get("snow"), snowy ? layer.snow : 0);
  const opacity = layer.opacity < 1 ? layer.opacity : null;
  if (!layer.width) return svg("path", { d, fill: ink, "fill-opacity": opacity });
  const style = { stroke: ink, "stroke-width": layer.width, "stroke-opacity": opacity };
  const flat = ["course", "deck"].includes(layer.shape);
  return svg(flat ? "path.line.flat" : "path.line", { d, ...style, "stroke-dasharray": layer.dash || null });
}

/** Each hex as a cell, with its `look`, the cells `around` it and whether `roads` lead to them. */
export function cellsOf(hexes, lookOf = () => null, roads = []) {
  const links = new Set(roads.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const cells = hexes.map((hex) => ({
    hex,
    at: centreOf(hex),
    look: lookOf(hex),
    half: 2 * hex.row + (hex.column % 2),
    variety: Math.imul(hex.column * 131 + hex.row * 7919 + 1, 2654435761) >>> 9,
  }));
  const found = new Map(cells.map((cell) => [`${cell.hex.column} ${cell.half}`, cell]));
  for (const cell of cells) {
    cell.around = STEPS.map(([across, down]) => found.get(`${cell.hex.column + across} ${cell.half + down}`));
    cell.roads = cell.around.map((other) => links.has(`${cell.hex.label} ${other?.hex.label}`));
  }
  return cells;
}

/** The closed borders of the cells, clockwise. A corner is `sharp` at the edge of the map. */
export function borders(cells) {
  const [inside, corners] = [new Set(cells), new Map()];
  const key = (cell, n) => `${3 * cell.hex.column + CORNERS[n % 6][0]} ${cell.half + CORNERS[n % 6][1]}`;
  for (const cell of cells) {
    cell.around.forEach((other, n) => {
      if (inside.has(other)) return;
      const at = plus(cell.at, [(CORNERS[n][0] * RADIUS) / 2, (CORNERS[n][1] * HEIGHT) / 2]);
      corners.set(key(cell, n), { at, sharp: !other || !cell.around[(n + 5) % 6], next: key(cell, n + 1) });
    });
  }
  const loops = [];
  for (const first of corners.keys()) {
    const loop = [];
    for (let name = first; corners.has(name); name = loop.at(-1).next) {
      loop.push(corners.get(name));
      corners.delete(name);
    }
    loops.push(loop);
  }
  return loops;
}

function rounded(border, inset) {
  // A lone hex, as in the key, keeps its contours.
  const lone = inset > 1 && border.every(({ sharp }) => sharp);
  const loop = lone ? border.map(({ at }) => ({ at })) : border;
  const near = (points, n) => [points.at(n - 1), points[(n + 1) % points.length]];
  const moved = loop.map(({ at, sharp }, n) => {
    if (sharp) return at;
    const [a, b] = near(loop, n).map((corner) => corner.at);
    const inwards = [a[1] - b[1], b[0] - a[0]].map((part) => (part * (inset - 1.5)) / HEIGHT);
    return plus(between(at, between(a, b), 0.24), inwards);
  });
  const turn = (at, n) => {
    const [a, b] = near(moved, n).map((other) => point(between(at, other)));
    return loop[n].sharp ? point(at) : `${a}Q${point(at)} ${b}`;
  };
  return `M${moved.map(turn).join("L")}Z`;
}

/** A line from the cell to those sides. With only one, it runs on through the hex. */
function joining({ at }, leads, curved) {
  const sides = SIDES.filter((_, n) => leads[n]);
  const [a = SIDES[1], b = curved ? [-a[0], -a[1]] : [-a[0] * 0.7, Math.abs(a[0]) > 1 ? a[1] : -a[1] * 0.6]] = sides;
  const ends = [plus(at, a), plus(at, b)];
  if (sides.length < 3) return curved ? bend(at, ...ends) : `M${ends.map(point).join("L")}`;
  const hub = [0, 1].map((axis) => (curved ? 0 : sides.reduce((sum, side) => sum + side[axis], 0) / sides.length));
  return sides.map((side) => `M${point(plus(at, hub))}L${point(plus(at, side))}`).join("");
}

function lineIn(cell, shape, joins) {
  if (shape === "deck") return joining(cell, cell.roads.includes(true) ? cell.roads : [true], true);
  const leads = cell.around.map((other) => joins.includes(other?.look.art));
  if (shape === "course") return joining(cell, leads, true);
  // Where three hedges touch, one link is left out, so that corners stay thin.
  const thinned = leads.map((lead, n) => lead && !(n % 3 === 2 && (leads[n - 1] || leads[(n + 1) % 6])));
  return joining(cell, thinned, false);
}

function stampsIn(cell, { stamps, seams }) {
  const put = (at, set) => set.map(([x, y, body]) => `M${point(plus(at, [x, y]))}${body}`).join("");
  const shared = seams.length ? SIDES.filter((_, n) => n < 3 && cell.around[n]?.look === cell.look) : [];
  return (
    put(cell.at, stamps[cell.variety % stamps.length]) + shared.map((side) => put(plus(cell.at, side), seams)).join("")
  );
}

function painted({ layers, joins }, cells, colour, snowy) {
  const loops = borders(cells);
  const paths = (layer) => {
    if (layer.shape === "region") return [loops.map((loop) => rounded(loop, layer.inset)).join("")];
    if (layer.shape !== "stamps") return [cells.map((cell) => lineIn(cell, layer.shape, joins)).join("")];
    const parts = cells.map((cell) => stampsIn(cell, layer)).filter(Boolean);
    return Array.from({ length: Math.ceil(parts.length / BATCH) }, (_, n) =>
      parts.slice(n * BATCH, (n + 1) * BATCH).join(""),
    );
  };
  return layers.map((layer) => paths(layer).map((d) => paint(layer, d, colour, snowy)));
}

/** The look of the water under a bridge or a causeway: that of the nearest, if there is any. */
function lookUnder(cell, cells, spare) {
  const art = TERRAIN.get(artOf(cell.look)).on;
  if (!spare.has(art)) spare.set(art, { art, colour: COLOURS.get("water") });
  return art && ([...cell.around, ...cells].find((other) => other?.look.art === art)?.look ?? spare.get(art));
}

/** The commonest plain ground lies under everything, and each kind of terrain is one picture over it. */
export function terrain(cells, snowy = false) {
  const [kinds, spare] = [new Map(), new Map()];
  for (const cell of cells) {
    for (const look of [cell.look, lookUnder(cell, cells, spare)].filter(Boolean)) {
      if (!kinds.has(look)) kinds.set(look, []);
      kinds.get(look).push(cell);
    }
  }
  const byArt = groupBy([...kinds], ([look]) => artOf(look));
  const [commonest] = [...(byArt.get("") ?? [])].sort((a, b) => b[1].length - a[1].length);
  const base = { layers: TERRAIN.get("").layers.slice(0, 1) };
  const picture = ([look, own]) =>
    svg("g", { "data-art": artOf(look) }, painted(TERRAIN.get(artOf(look)), own, look.colour, snowy));
  const lettered = cells.filter(({ look }) => !artOf(look) && look.glyph !== ".");
  return [
    painted(base, cells, commonest?.[0].colour ?? COLOURS.get("grass"), snowy),
    [...TERRAIN.keys()].map((art) => byArt.get(art)?.map(picture)),
    lettered.map(({ at: [x, y], look }) => svg("text.glyph", { x, y: y + 7, fill: inkOn(look.colour) }, look.glyph)),
  ];
}

/** `names` are those of the weather, and `night`. */
export function sky(cells, names) {
  const inland = cells.filter((cell) => cell.around.every((other) => other?.around.every(Boolean)));
  const layer = (each) => painted({ layers: [each] }, each.shape === "region" ? cells : inland, "", false);
  const shown = [...SKIES].filter(([name]) => names.includes(name));
  return shown.map(([name, layers]) => svg("g", { "data-sky": name }, layers.map(layer)));
}

/** One hex of the terrain, about the origin. */
export function tile(look, snowy = false) {
  const [cell] = cellsOf([{ column: 0, row: 0 }], () => look);
  return terrain([{ ...cell, at: [0, 0] }], snowy);
}

/** A mark about the origin: all of it, or only the parts that lie `over` the counters, or only the others. */
export function mark(look, over) {
  const layers = MARKS.get(look.art)?.filter((layer) => (over ?? layer.over) === layer.over);
  if (layers) return layers.map((layer) => paint(layer, layer.shape, look.colour));
  if (over) return [];
  return [
    svg("circle", { cx: -19, r: 8, fill: mix(look.colour, "", 0), stroke: "#222" }),
    svg("text.sign", { x: -19, y: 4, fill: inkOn(look.colour) }, look.glyph),
  ];
}
