// Moving, turning, resizing and drawing terrain on the plan. Each drag shows what it will snap to.

import {
  backOnTable,
  EDGE_REACH,
  gap,
  gapTo,
  minus,
  onTable,
  outlineOf,
  plus,
  spotOn,
  TABLE,
  turned,
} from "./footprints.js";

export const LINES = ["road", "stream"];
export const TURN_STEP = 15;
// In pixels: how near a finger must be to a handle or a piece, and how far a handle stands clear of its piece.
const REACH = { handle: 24, piece: 12 };
const CLEAR = 22;
// As in plan_forms.py.
const MOST_POINTS = 200;

/** The topmost piece under the spot, or else the nearest within reach. A road lies over the rest. */
export function pieceAt({ plan, screen }, spot) {
  const gaps = screen.pieces.map((piece) => [Math.max(0, gapTo(piece, spot) - (piece.course ? 0.9 : 0)), piece]);
  const near = gaps.filter(([inches]) => inches <= plan.inches(REACH.piece)).reverse();
  return near.sort(([a, one], [b, other]) => a - b || (other.ground === "road") - (one.ground === "road"))[0]?.[1];
}

/** Each has a `kind`, a `spot`, and perhaps a spot on the piece that it is tied `to`. */
export function handlesOf(plan, { shape, course }) {
  if (course) {
    const bends = course.map((spot, n) => ({ kind: "bend", spot, n, replaces: 1 }));
    const halfway = (end, n) => ({ kind: "new-bend", spot: plus(end, course[n]).map((sum) => sum / 2), n: n + 1 });
    const roomy = ({ spot, n }) => gap(spot, course[n]) > plan.inches(2 * REACH.handle);
    return [...bends, ...course.slice(1).map(halfway).filter(roomy)];
  }
  // They stand towards the middle of the table, where there is room.
  const inwards = turned(minus([TABLE[0] / 2, TABLE[1] / 2], shape.middle), -shape.turn);
  const signs = inwards.map((value) => (value < 0 ? -1 : 1));
  const [x, y, clear] = [shape.wide / 2, shape.deep / 2, plan.inches(CLEAR)];
  const at = (across, down) => spotOn(shape, [signs[0] * across, signs[1] * down]);
  return [
    { kind: "resize", spot: at(x + clear / 2, y + clear / 2), to: at(x, y), signs },
    { kind: "turn", spot: at(Math.min(0, x - 1.5 * clear), y + 1.3 * clear), to: at(0, y) },
  ];
}

/** A drag that starts at `from`: of a handle of the picked piece, or of whichever piece is there. */
export function handle(tablet, from) {
  const { plan, screen } = tablet;
  const picked = screen.pieces.find((piece) => piece.name === tablet.picked);
  const [grip] = (picked ? handlesOf(plan, picked) : [])
    .filter(({ spot }) => gap(spot, from) <= plan.inches(REACH.handle))
    .sort((a, b) => gap(a.spot, from) - gap(b.spot, from));
  const onPicked = picked && gapTo(picked, from) <= (picked.course ? 0.9 : 0);
  if (grip && !(onPicked && picked.shape)) return changing(tablet, picked, from, CHANGES[grip.kind], grip);
  const piece = onPicked ? picked : pieceAt(tablet, from);
  return piece ? changing(tablet, piece, from, piece.course ? slide : carry) : null;
}

/** `change` gives the piece as it would be, the `words` for that, and the `fields` that make it so. */
function changing(tablet, piece, from, change, grip) {
  const { plan } = tablet;
  const changed = (spot) => change(plan.tape, piece, minus(spot, from), grip);
  return plan.dragOnTable(
    (spot) => {
      const { words, ...lie } = changed(spot);
      plan.say(`${piece.name}: ${words}`);
      return plan.ghostOf(lie);
    },
    (spot) => {
      tablet.pick(piece.name);
      tablet.enter("move_piece", { piece: piece.name, ...changed(spot).fields });
    },
  );
}

/** With its middle at whole units, unless an edge stops it. */
function settled(tape, shape, middle) {
  const snapped = tape.snappedSpot(middle);
  return { ...shape, middle: plus(snapped, backOnTable(outlineOf({ ...shape, middle: snapped }))) };
}

export function placeFields(tape, spot) {
  const [left, far] = onTable(spot).map((inches) => tape.figure(inches));
  return { left, far };
}

function carry(tape, piece, shift) {
  const shape = settled(tape, piece.shape, plus(piece.shape.middle, shift));
  return { shape, words: tape.measured(shape.middle), fields: placeFields(tape, shape.middle) };
}

/** The opposite corner stays where it is, as nearly as whole units allow. */
function resize(tape, { shape: was }, shift, { signs }) {
  const pull = turned(shift, -was.turn);
  const side = (inches, axis) =>
    tape.snapped(pull[axis]) ? Math.max(1 / tape.scale, tape.snapped(inches + signs[axis] * pull[axis])) : inches;
  const [wide, deep] = [was.wide, was.deep].map(side);
  const middle = spotOn(was, [(signs[0] * (wide - was.wide)) / 2, (signs[1] * (deep - was.deep)) / 2]);
  const shape = settled(tape, { ...was, wide, deep }, middle);
  const fields = { ...placeFields(tape, shape.middle), wide: tape.figure(wide), deep: tape.figure(deep) };
  return { shape, words: `${tape.length(wide)} wide and ${tape.length(deep)} deep`, fields };
}

function turn(tape, { shape: was }, shift, grip) {
  const bearing = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;
  const arm = minus(grip.spot, was.middle);
  const swept = ((bearing(plus(arm, shift)) - bearing(arm) + 540) % 360) - 180;
  const by = Math.round((was.turn + swept) / TURN_STEP) * TURN_STEP - was.turn;
  const shape = settled(tape, { ...was, turn: was.turn + by }, was.middle);
  const words = `turn it ${Math.abs(by)} degrees ${by < 0 ? "anti" : ""}clockwise`;
  return { shape, words, fields: { ...placeFields(tape, shape.middle), turn: by } };
}

const pointsField = (tape, spots) => spots.map((spot) => onTable(spot).map((inches) => tape.figure(inches)));

/** A road that runs from edge to edge slides along them. */
function slide(tape, piece, shift) {
  const step = shift.map((inches) => tape.snapped(inches));
  const moved = piece.course.map((spot) => plus(spot, step));
  const course = moved.map((spot) => plus(spot, backOnTable(moved)));
  return { course, spot: course[0], words: tape.measured(course[0]), fields: { through: pointsField(tape, course) } };
}

function bend(tape, piece, shift, grip) {
  const toEdge = (value, axis) => [0, TABLE[axis]].find((edge) => Math.abs(edge - value) <= EDGE_REACH) ?? value;
  const spot = tape.snappedSpot(onTable(plus(grip.spot, shift))).map(toEdge);
  const course = [...piece.course];
  course.splice(grip.n, grip.replaces ?? 0, spot);
  return { course, spot, words: tape.measured(spot), fields: { through: pointsField(tape, course) } };
}

const CHANGES = { resize, turn, bend, "new-bend": bend };

/** A finger's stroke: round a piece's edge, along a road or a stream, or over what is to be rubbed out. */
export function draw(tablet, from) {
  const { plan, brush } = tablet;
  const { ground } = brush;
  const stroke = [onTable(from)];
  const rubbed = () => [...new Set(filledIn(stroke).map((spot) => plan.map.nearestHex(plan.toMap(spot)).label))];
  const ghost = (spot) => {
    if (gap(onTable(spot), stroke.at(-1)) > 0.4) stroke.push(onTable(spot));
    plan.say(plan.tape.measured(stroke.at(-1)));
    if (ground === "open") return plan.tint(rubbed(), "aimed");
    return plan.ghostOf(LINES.includes(ground) ? { course: stroke } : { outline: stroke });
  };
  return plan.dragOnTable(ghost, (spot) => {
    const every = Math.ceil(stroke.length / (MOST_POINTS - 1));
    const through = pointsField(plan.tape, [...stroke.filter((_, n) => n % every === 0), spot]);
    tablet.enter("add_piece", ground === "open" ? { ground, hexes: rubbed() } : { ground, through });
  });
}

/** A quick finger skips hexes. */
function filledIn(stroke) {
  const stretch = (end, n) => {
    const steps = Math.ceil(gap(end, stroke[n]) / 1.5);
    const [dx, dy] = minus(end, stroke[n]).map((inches) => inches / steps);
    return Array.from({ length: steps }, (_, step) => minus(end, [dx * step, dy * step]));
  };
  return [stroke[0], ...stroke.slice(1).flatMap(stretch)];
}
