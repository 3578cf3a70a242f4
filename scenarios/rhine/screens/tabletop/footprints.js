// Where a piece of terrain lies. A spot is inches from the left edge and from the far edge, as on the server.

export const TABLE = [72, 48];
// As in footprints.py.
const NUDGE = [0.003, 0.002];
export const EDGE_REACH = 1.5;

export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const gap = (a, b) => Math.hypot(...minus(a, b));
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const onTable = (spot) => spot.map((value, axis) => clamp(value, 0, TABLE[axis]));

export function turned([x, y], degrees) {
  const [c, s] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * c - y * s, x * s + y * c];
}

/** A spot given from a shape's middle, along its own sides. */
export const spotOn = (shape, offset) => plus(shape.middle, turned(offset, shape.turn));

export const outlineOf = (shape) => shape.outline.map(([x, y]) => spotOn(shape, [x * shape.wide, y * shape.deep]));

/** The least shift that leaves none of the spots over an edge. */
export function backOnTable(spots) {
  return TABLE.map((length, axis) => {
    const along = spots.map((spot) => spot[axis]);
    return Math.max(0, -Math.min(...along)) - Math.max(0, Math.max(...along) - length);
  });
}

export function holds(outline, spot) {
  const [x, y] = plus(spot, NUDGE);
  const crosses = ([ax, ay], n) => {
    const [bx, by] = outline[(n + 1) % outline.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  };
  return outline.filter(crosses).length % 2 === 1;
}

/** Inches from a spot to the piece: none if it is on it. */
export function gapTo({ shape, course }, spot) {
  const outline = shape && outlineOf(shape);
  if (outline && holds(outline, spot)) return 0;
  const line = course ?? [...outline, outline[0]];
  const toStretch = (end, n) => {
    const [[dx, dy], [x, y]] = [minus(end, line[n]), minus(spot, line[n])];
    const share = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return gap([x, y], [dx * share, dy * share]);
  };
  return Math.min(...line.slice(1).map(toStretch));
}

/** Measurements in the player's units. */
export class Tape {
  constructor({ size, units }) {
    Object.assign(this, { units, scale: size[0] / TABLE[0] });
  }

  /** To the nearest whole unit. */
  snapped(inches) {
    return Math.round(inches * this.scale) / this.scale;
  }

  /** Whole units from the left and from the nearer long edge. */
  snappedSpot([left, far]) {
    return [this.snapped(left), far <= TABLE[1] / 2 ? this.snapped(far) : TABLE[1] - this.snapped(TABLE[1] - far)];
  }

  /** For a form. */
  figure(inches) {
    return Math.round(inches * this.scale * 1000) / 1000;
  }

  /** A half goes to the even unit, as it does in the umpire's sentences. */
  whole(inches) {
    const exact = this.figure(inches);
    return exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  }

  length(inches) {
    return `${this.whole(inches)} ${this.units}`;
  }

  measured([left, far]) {
    const [edge, depth] = far <= TABLE[1] / 2 ? ["far", far] : ["near", TABLE[1] - far];
    return `${this.length(left)} from the left, ${this.length(depth)} from the ${edge} edge`;
  }
}
