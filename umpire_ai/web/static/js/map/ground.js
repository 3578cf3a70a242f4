// What changes seldom: terrain, rivers, roads, weather, the grid and its lettering.

import { svg } from "../dom.js";
import { borders, cellsOf, mark, plus, SIDES, sky, terrain } from "./art.js";
import { SIZE } from "./counters.js";
import {
  bend,
  between,
  centreOf,
  distance,
  HEIGHT,
  hexside,
  outline,
  place,
  point,
  RADIUS,
  sizeOf,
} from "./geometry.js";

const BLANK = { colour: "#e6e0c8", glyph: ".", art: "" };

/** The names of the board's weather and light. Murk with no cause given is fog. */
export function skyOf({ weather = [], light }) {
  return [...weather, light === "murk" && !weather.length ? "fog" : light];
}

export function ground(board, centres) {
  const looks = new Map(board.legend.map((look) => [look.name, look]));
  const ends = (pairs) => pairs.filter((pair) => pair.every((label) => centres.has(label)));
  const cells = cellsOf(board.hexes, (hex) => looks.get(hex.terrain) ?? BLANK, board.roads);
  const sides = (pairs) => ends(pairs).map(([a, b]) => hexside(centres.get(a), centres.get(b)));
  const [rivers, great] = [board.rivers, board.great_rivers ?? []].map((pairs) => winding(sides(pairs)));
  const roads = cells.map(roadIn).join("");
  const lines = (d, ...parts) => parts.map((part) => svg(`path.line.${part}`, { d }));
  return [
    terrain(cells, skyOf(board).includes("snow")),
    svg("path.grid", { d: board.hexes.map((hex) => outline(centreOf(hex))).join("") }),
    [lines(rivers, "bank"), lines(great, "great-bank"), lines(rivers, "river"), lines(great, "great-river")],
    board.road_name === "railway" ? lines(roads, "railway", "sleepers") : lines(roads, "verge", "road"),
    sky(cells, skyOf(board)),
    svg(
      "g.hex-labels",
      {},
      cells.map(({ hex, at: [x, y] }) => svg("text.hex-label", { x, y: y - 19 }, hex.label)),
    ),
    edges(board),
  ];
}

/** The line round the hexes with these labels, taken together. It ignores any gaps among them. */
export function surround(board, labels) {
  const wanted = new Set(labels);
  const loops = borders(cellsOf(board.hexes.filter((hex) => wanted.has(hex.label))));
  const area = (loop) =>
    loop.reduce((sum, { at }, n) => sum + loop.at(n - 1).at[0] * at[1] - loop.at(n - 1).at[1] * at[0], 0);
  return loops
    .filter((loop) => area(loop) > 0)
    .map((loop) => `M${loop.map(({ at }) => point(at)).join("L")}Z`)
    .join("");
}

/** The parts of the board's marks that lie `over` the counters, or under them. */
export function marks(board, centres, over) {
  const looks = new Map(board.legend.map((look) => [look.name, look]));
  return board.marks.map(({ hex, kind }) => {
    const parts = centres.has(hex) && looks.has(kind) ? mark(looks.get(kind), over) : [];
    return parts.length > 0 && svg("g", { transform: place(centres.get(hex)), "data-mark": kind }, parts);
  });
}

/** Badges, which lie between the marks and the counters. */
export function badges(board) {
  const badge = (hex) =>
    svg(
      "g.badge",
      { transform: place(centreOf(hex)) },
      svg("rect", { x: -11, y: -7, width: 22, height: 13, rx: 6.5 }),
      svg("text", { y: 3 }, hex.badge),
    );
  return board.hexes.map((hex) => hex.badge && badge(hex));
}

const boxAt = ([x, y], width, height) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];

function overlap(a, b) {
  const shared = (axis) => Math.max(0, Math.min(a[axis + 2], b[axis + 2]) - Math.max(a[axis], b[axis]));
  return shared(0) * shared(1);
}

/** Place names, which lie above the counters. Each is at the foot of its own hex, where counters leave it room.
 * A long one leans away from whatever it would cover in the hexes beside it. */
export function names(board) {
  const centres = new Map(board.hexes.map((hex) => [hex.label, centreOf(hex)]));
  const held = [...new Set(board.counters.map((counter) => counter.hex))].filter((label) => centres.has(label));
  const taken = [
    ...held.map((label) => boxAt(centres.get(label), SIZE.width, SIZE.stack)),
    ...board.hexes.filter((hex) => hex.badge).map((hex) => boxAt(centreOf(hex), 22, 13)),
  ];
  const [mapWidth] = sizeOf(board);
  const name = (hex) => {
    const [x, y] = centreOf(hex);
    const crowded = held.some((label) => distance(centres.get(label), [x, y]) < 2 * RADIUS);
    const width = hex.name.length * (crowded ? 5.8 : 6.8) * (hex.name === hex.name.toUpperCase() ? 1.25 : 1);
    const [aside, foot] = [Math.max(0, width - SIZE.width) / 2, y + (held.includes(hex.label) ? 23 : 19)];
    const spots = [0, -aside, aside].map((dx) => [x + dx, foot]);
    const others = taken.filter((box) => overlap(box, boxAt([x, y], 1, 1)) === 0);
    const offMap = ([across]) => Math.max(0, width / 2 - across, across + width / 2 - mapWidth);
    const covers = (spot) => others.reduce((sum, box) => sum + overlap(boxAt(spot, width, 9), box), 0);
    const costs = spots.map((spot, n) => covers(spot) + 3 * offMap(spot) + 4 * n);
    const best = spots[costs.indexOf(Math.min(...costs))];
    taken.push(boxAt(best, width, 11));
    return svg(crowded ? "text.place-name.crowded" : "text.place-name", { x: best[0], y: best[1] + 3.5 }, hex.name);
  };
  return board.hexes.filter((hex) => hex.name).map(name);
}

/** Each region of the board's marks: its `name`, and the `labels` of its hexes. */
export function regionsOf(board) {
  const hexesOf = (name) => board.marks.filter(({ kind }) => kind === name).map(({ hex }) => hex);
  const regions = board.legend
    .filter(({ art }) => art === "region")
    .map(({ name }) => ({ name, labels: hexesOf(name) }));
  return regions.filter(({ labels }) => labels.length);
}

/** One line through the segments. It curves where just two meet. */
function winding(segments) {
  const corners = new Map();
  for (const [a, b] of segments) {
    for (const end of [a, b]) {
      const key = `${Math.round(end[0])} ${Math.round((2 * end[1]) / HEIGHT)}`;
      corners.set(key, { at: end, middles: [...(corners.get(key)?.middles ?? []), point(between(a, b))] });
    }
  }
  const through = ({ at, middles }) =>
    middles.length === 2
      ? `M${middles[0]}Q${point(at)} ${middles[1]}`
      : middles.map((end) => `M${point(at)}L${end}`).join("");
  return [...corners.values()].map(through).join("");
}

/** A road bends through a hex that it only crosses, meets others at a junction, and runs on off the map. */
function roadIn({ at, around, roads }) {
  const ends = around.filter((_, n) => roads[n]).map((other) => between(at, other.at));
  const out = [3, 2, 4].map((turn) => (roads.indexOf(true) + turn) % 6).find((n) => !around[n]);
  if (ends.length === 1 && out !== undefined) ends.push(plus(at, SIDES[out]));
  const bends = ends.length === 2 && distance(...ends) > RADIUS;
  return bends ? bend(at, ...ends) : ends.map((end) => `M${point(at)}L${point(end)}`).join("");
}

function edges(board) {
  const [width, height] = sizeOf(board);
  const caption = (text, y) => text && svg("text.edge", { x: width / 2, y }, text);
  return [caption(board.edges?.north, -8), caption(board.edges?.south, height + 19)];
}
