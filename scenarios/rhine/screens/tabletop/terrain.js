// The terrain plan's panel: the picked piece, the pieces still in the box, and the grounds that can be drawn.

import { TABLE } from "./footprints.js";
import { draw, handle, handlesOf, LINES, pieceAt, placeFields, TURN_STEP } from "./handling.js";
import { chip, chips } from "./parts.js";

// In inches: what a tap lays.
const USUAL = { wide: 6, deep: 4 };

/** `tablet.brush` is the ground to draw, with the size of a piece from the box if it is one. */
export function terrainPanel(tablet) {
  const { kit, screen, brush, plan } = tablet;
  const piece = screen.pieces.find((each) => each.name === tablet.picked);
  const line = (text, n) =>
    chip(tablet, text, screen.pieces[n] === piece, () => tablet.set({ picked: screen.pieces[n].name, brush: null }), {
      class: "piece",
    });
  plan.handles = () => (piece ? handlesOf(plan, piece) : []);
  if (plan.tape) sayWhere(plan, piece);
  return {
    body: piece ? pieceBox(tablet, piece) : [screen.notes.map((note) => kit.h("p", {}, note)), tools(tablet)],
    told: screen.set_up.terrain.map(line),
    marked: piece?.hexes,
    grab: (at) => {
      tablet.pressed = at;
      if (brush?.size)
        return plan.dragOnTable(
          (spot) => aim(plan, spot),
          (spot) => lay(tablet, spot),
        );
      return (brush ? draw : handle)(tablet, plan.toSpot(at));
    },
    tap: (hex) => {
      // The keyboard gives a hex and no point.
      const { map } = plan;
      const near = tablet.pressed && map.nearestHex(tablet.pressed).label === hex.label;
      const spot = plan.toSpot(near ? tablet.pressed : map.centres.get(hex.label));
      if (!brush) pick(tablet, pieceAt(tablet, spot));
      else if (brush.ground === "open") tablet.enter("add_piece", { ground: "open", hexes: [hex.label] });
      else if (LINES.includes(brush.ground)) plan.say(advice(brush));
      else lay(tablet, spot);
    },
  };
}

function pick(tablet, piece) {
  tablet.pick(piece?.name ?? null);
  tablet.parts.body.scrollTop = 0;
  if (piece) sayWhere(tablet.plan, piece);
  const line = tablet.parts.news.querySelector("[aria-pressed=true]");
  line?.scrollIntoView({ block: "nearest" });
}

function sayWhere(plan, piece) {
  plan.say(piece?.shape ? `${piece.name}: ${plan.tape.measured(piece.shape.middle)}` : (piece?.name ?? ""));
}

function aim(plan, spot) {
  plan.say(plan.tape.measured(spot));
  return plan.ghostOf({ spot: plan.tape.snappedSpot(spot) });
}

/** The new piece is picked, ready to be turned or resized. */
function lay(tablet, spot) {
  const { tape } = tablet.plan;
  const { ground, wide, deep } = { ...USUAL, ...tablet.brush };
  const before = tablet.screen.pieces.length;
  const size = { wide: Math.max(1, tape.figure(wide)), deep: Math.max(1, tape.figure(deep)) };
  tablet.enter("add_piece", { ground, ...size, ...placeFields(tape, tape.snappedSpot(spot)) });
  tablet.inTurn(() => {
    const added = tablet.screen.pieces[before];
    if (added) tablet.set({ picked: added.name, brush: null });
  });
}

function advice(brush) {
  if (!brush) return "Drag a piece to move it. Tap it to turn or resize it.";
  if (brush.size) return "Tap the plan where its middle goes.";
  if (brush.ground === "open") return "Rub over the ground that is to be open.";
  if (LINES.includes(brush.ground)) return `Draw the ${brush.ground} from one end to the other.`;
  return "Draw round its edge, or tap the plan for a small one.";
}

function tools(tablet) {
  const { kit, screen, brush } = tablet;
  const { h } = kit;
  const tool = (label, own) => {
    const inUse = own?.ground === brush?.ground && own?.size === brush?.size;
    return chip(tablet, label, inUse, () => tablet.set({ brush: own, picked: null }));
  };
  const drawing = (ground) => tool(kit.pretty(ground), { ground });
  const spare = (lot) => tool(`${kit.pretty(lot.ground)} ${lot.size} (${lot.count})`, lot);
  const clear = kit.button("Clear the table", () => tablet.enter("remove_piece", { piece: "all" }), {
    disabled: !screen.pieces.length,
  });
  return [
    h("p.advice", {}, advice(brush)),
    chips(
      tablet,
      tool("Move", null),
      screen.grounds.filter((ground) => ground !== "open").map(drawing),
      tool("Rub out", { ground: "open" }),
      clear,
    ),
    screen.box.length > 0 && [h("h3", {}, "Still in your box"), chips(tablet, screen.box.map(spare))],
  ];
}

function pieceBox(tablet, piece) {
  const { kit, screen } = tablet;
  const { h } = kit;
  const help = piece.shape
    ? `The white hexes count as ${piece.ground}. ${piece.covering}`
    : `The umpire follows the white hexes. Drag a dot to bend it. ${piece.covering}`;
  return h(
    "section.about.picked-piece",
    {},
    h("p", {}, screen.set_up.terrain[screen.pieces.indexOf(piece)]),
    piece.shape && steppers(tablet, piece),
    chips(
      tablet,
      piece.shape && reshapers(tablet, piece),
      kit.button("Put down", () => tablet.pick(null)),
      kit.button(piece.shape ? "Type it in" : "Rename", () => typeIn(tablet, piece)),
      kit.button("Remove", () => tablet.enter("remove_piece", { piece: piece.name })),
    ),
    h("small", {}, help),
  );
}

function steppers(tablet, { name, shape }) {
  const { kit, plan } = tablet;
  const { h, button } = kit;
  // Quick presses add up, so each is worked out when its turn comes.
  const now = () => tablet.screen.pieces.find((piece) => piece.name === name)?.shape ?? shape;
  const change = (fields) => tablet.enter("move_piece", () => ({ piece: name, ...fields() }));
  const side = (key) => (sign) => ({ [key]: Math.max(1, Math.round(plan.tape.figure(now()[key])) + sign) });
  const row = (label, less, more, fields) =>
    h(
      "div.stepper",
      {},
      h("b", {}, label),
      button("−", () => change(() => fields(-1)), { "aria-label": less }),
      button("+", () => change(() => fields(1)), { "aria-label": more }),
    );
  return h(
    "div.steppers",
    {},
    row("Width", "Narrower", "Wider", side("wide")),
    row("Depth", "Shallower", "Deeper", side("deep")),
    row("Turn", "Turn anticlockwise", "Turn clockwise", (sign) => ({ turn: sign * TURN_STEP })),
  );
}

function reshapers(tablet, { name, shape }) {
  const change = (label, fields) =>
    tablet.kit.button(label, () => tablet.enter("move_piece", { piece: name, ...fields }));
  return [
    change("Quarter turn", { turn: 90 }),
    shape.form === "rounded"
      ? change("Square corners", { shape: "rectangle" })
      : change("Round corners", { shape: "rounded" }),
  ];
}

async function typeIn(tablet, { name, shape }) {
  const { kit, plan } = tablet;
  const at = tablet.screen.pieces.findIndex((piece) => piece.name === name);
  const figure = (inches) => Math.round(10 * plan.tape.figure(inches)) / 10;
  const unasked = (...names) => ({ piece: name, ...Object.fromEntries(names.map((key) => [key, null])) });
  if (shape) {
    const [left, far] = shape.middle.map(figure);
    const near = figure(TABLE[1] - shape.middle[1]);
    const values = {
      name,
      left,
      ...(far <= near ? { far } : { near }),
      wide: figure(shape.wide),
      deep: figure(shape.deep),
    };
    await kit.fillIn("move_piece", values, unasked("hex", "through", "shape", "turn"));
  } else {
    const fields = ["hex", "left", "far", "near", "wide", "deep", "turn", "shape", "through"];
    await kit.fillIn("move_piece", { name }, unasked(...fields));
  }
  if (!tablet.screen.pieces.some((piece) => piece.name === name)) tablet.pick(tablet.screen.pieces[at]?.name ?? null);
}
