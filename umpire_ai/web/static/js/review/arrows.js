// A mistake on the map: the order that was played in red, and the better one in green.

import { fill, svg } from "../dom.js";
import { between, distance, outline, place, point } from "../map/geometry.js";

// An arrow stops so far short of the centres of its hexes.
const TAIL = 14;
const TIP = 10;
const HEAD = 20;
const MARGIN = 110;
const NEAREST = 1.1;

export function drawOrders(map, layer, { played_place: played, better_place: better }) {
  const [wrong, right] = [played, better].map((order) => placesOf(map, order));
  fill(layer, order("played", wrong, 28), order("better", right, 23));
  const hexes = [wrong, right].flatMap(({ from, to }) => [...from, to]).filter(Boolean);
  if (hexes.length) closeIn(map.viewport, hexes);
}

/** As near as leaves some ground round them all. */
function closeIn(viewport, hexes) {
  const { width, height } = viewport.box;
  const ranges = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...hexes.map((at) => at[axis]))));
  const fits = [width, height].map((pixels, axis) => pixels / (ranges[axis][1] - ranges[axis][0] + 2 * MARGIN));
  viewport.centre = ranges.map(mean);
  viewport.zoom(Math.min(NEAREST, ...fits) / viewport.scale);
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

function placesOf({ board, centres }, { counters, hex }) {
  const labels = new Set(board.counters.filter(({ id }) => counters.includes(id)).map((counter) => counter.hex));
  return { from: [...labels].map((label) => centres.get(label)).filter(Boolean), to: centres.get(hex) };
}

/** An order that goes nowhere rings its units. A formation's has one arrow, from its middle. */
function order(kind, { from, to }, radius) {
  const start = from.length > 0 && [0, 1].map((axis) => mean(from.map((at) => at[axis])));
  const rings = !to || from.length > 1 ? from : [];
  return svg(
    `g.order-${kind}`,
    {},
    rings.map((at) => svg("circle.order-ring", { transform: place(at), r: radius + 6 })),
    to && svg("path.order-hex", { d: outline(to, radius) }),
    to && start && distance(start, to) > TAIL + TIP + HEAD && arrow(start, to),
  );
}

function arrow(from, to) {
  const length = distance(from, to);
  const along = (far, aside) => {
    const [x, y] = between(from, to, far / length);
    return point([x + (aside * (from[1] - to[1])) / length, y + (aside * (to[0] - from[0])) / length]);
  };
  const neck = length - TIP - HEAD;
  const side = (sign) => [along(TAIL, 4 * sign), along(neck, 4 * sign), along(neck, 12 * sign)];
  return svg("path.order-arrow", { d: `M${[...side(1), along(length - TIP, 0), ...side(-1).reverse()].join("L")}Z` });
}
