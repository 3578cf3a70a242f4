// Arrows and labels that lie over the counters.

import { svg } from "../dom.js";
import { between, distance, place, point } from "../map/geometry.js";

// In pixels on the screen, at least.
const LETTER = 7.6;
// One short word may have no narrow letters.
const WIDE_LETTER = 8.8;
const LABEL_HEIGHT = 19;

/** How much to enlarge words so that they can be read when the map is zoomed out. */
export const legible = (map) => Math.max(1, 0.95 / map.viewport.scale);

const towards = (from, to, length) => between(from, to, Math.min(0.24, length / distance(from, to)));

/** A line through the points, with a head of that size. It starts and ends so far short of the first and the last. */
export function arrow(map, points, classes, [start, end], size) {
  const head = size * legible(map);
  const first = towards(points[0], points[1], start);
  const tip = towards(points.at(-1), points.at(-2), end);
  const [dx, dy] = [0, 1].map((axis) => (points.at(-1)[axis] - points.at(-2)[axis]) / distance(...points.slice(-2)));
  const base = [tip[0] - dx * head, tip[1] - dy * head];
  const barb = (side) => point([base[0] - dy * side * head * 0.6, base[1] + dx * side * head * 0.6]);
  const d = `M${[first, ...points.slice(1, -1), base].map(point).join("L")}`;
  return svg(
    `g.arrow.${classes}`,
    { "stroke-width": head / 3 },
    svg("path.line.casing", { d, "stroke-width": head / 3 + 2.6 }),
    svg("path.line.shaft", { d }),
    svg("path.head", { d: `M${point(tip)}L${barb(1)}L${barb(-1)}Z` }),
  );
}

function keptIn(value, about, start, length, margin) {
  const inView = about > start && about < start + length;
  return inView ? Math.max(start + margin, Math.min(start + length - margin, value)) : value;
}

/** Each of the `wanted` has its `text` and `classes`, the point that it is `about`, and where it is best put, `at`.
 * It is kept in view if that point is, and moves aside if it would hide another. */
export function labels(map, wanted) {
  const scale = legible(map);
  const [height, taken] = [LABEL_HEIGHT * scale, []];
  const view = map.svg.viewBox.baseVal;
  return wanted.map(({ text, classes, about, at }) => {
    const width = Math.max(text.length * LETTER + 10, Math.min(text.length, 9) * WIDE_LETTER + 10);
    const half = (width * scale) / 2;
    const x = keptIn(at[0], about[0], view?.x, view?.width, half);
    let y = keptIn(at[1], about[1], view?.y, view?.height, height / 2);
    const step = y - 3 * height < view?.y ? 4 : -4;
    while (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < height))
      y += step;
    taken.push({ x, y, half });
    return svg(
      `g.label.${classes}`,
      { transform: `${place([x, y])} scale(${scale})` },
      svg("rect", { x: -width / 2, y: -LABEL_HEIGHT / 2, width, height: LABEL_HEIGHT, rx: 5 }),
      svg("text", { y: 4.3 }, text),
    );
  });
}
