// The terrain plan: drag a piece to move it, or draw a new one with a finger.

import { chip, chips } from "./parts.js";

const LINES = ["road", "stream"];

export function terrainPanel(tablet) {
  const { kit, screen, brush } = tablet;
  const { h } = kit;
  const piece = screen.pieces.find((each) => each.name === tablet.picked);
  const tool = (ground) =>
    chip(tablet, ground === "open" ? "Rub out" : kit.pretty(ground ?? "Move"), ground === brush, () =>
      tablet.set({ brush: ground, picked: null }),
    );
  const line = (text, n) =>
    chip(tablet, text, screen.pieces[n] === piece, () => tablet.set({ picked: screen.pieces[n].name, brush: null }), {
      class: "piece",
    });
  return {
    body: [
      screen.notes.map((note) => h("p", {}, note)),
      h("h3", {}, brush ? "Draw on the plan with a finger" : "Drag a piece, or choose one to draw"),
      chips(tablet, [null, ...screen.grounds.slice(1), screen.grounds[0]].map(tool)),
      piece
        ? pieceBox(tablet, piece)
        : chips(
            tablet,
            kit.button("Clear the table", () => tablet.enter("remove_piece", { piece: "all" })),
          ),
    ],
    told: screen.set_up.terrain.map(line),
    marked: piece?.hexes,
    grab: (at) => (brush ? draw(tablet, at) : carry(tablet, at)),
    tap: (hex) => (brush ? add(tablet, [hex.label]) : tablet.pick(pieceAt(screen, hex)?.name)),
  };
}

function pieceBox(tablet, piece) {
  const { kit, screen } = tablet;
  const { name } = piece;
  const rename = () =>
    kit.fillIn("move_piece", { name }, { piece: name, hex: null, left: null, far: null, near: null });
  return kit.h(
    "section.about",
    {},
    kit.h("p", {}, screen.set_up.terrain[screen.pieces.indexOf(piece)]),
    chips(
      tablet,
      kit.button("Remove", () => tablet.enter("remove_piece", { piece: name })),
      kit.button("Rename", rename),
    ),
  );
}

/** The topmost, and a road only where there is nothing else. */
function pieceAt({ pieces }, hex) {
  const here = pieces.filter((piece) => piece.hexes.includes(hex.label));
  return here.findLast((piece) => piece.ground !== "road") ?? here.at(-1);
}

function carry(tablet, from) {
  const { plan } = tablet;
  const { map } = plan;
  const start = map.nearestHex(from);
  const piece = pieceAt(tablet.screen, start);
  if (!piece) return null;
  const shift = (hex) => map.centres.get(hex.label).map((value, axis) => value - map.centres.get(start.label)[axis]);
  const heart = (hex) => map.nearestHex(map.centres.get(piece.heart).map((value, axis) => value + shift(hex)[axis]));
  const ghost = (_, hex) => {
    plan.say(`${piece.name}: ${heart(hex).note.split(": ").at(-1)}`);
    return plan.tint(piece.hexes, "aimed", shift(hex));
  };
  return plan.drag(ghost, (hex) => {
    tablet.pick(piece.name);
    tablet.enter("move_piece", { piece: piece.name, hex: heart(hex).label });
  });
}

function draw(tablet, from) {
  const { plan } = tablet;
  const hexes = [plan.map.nearestHex(from).label];
  const ghost = (_, hex) => {
    // A finger that wavers back along a road takes that stretch up again.
    const again = hexes.indexOf(hex.label);
    if (again < 0) hexes.push(hex.label);
    else if (LINES.includes(tablet.brush) && again >= hexes.length - 3) hexes.length = again + 1;
    plan.say(hex.note.split(": ").at(-1));
    return plan.tint(hexes, "aimed");
  };
  return plan.drag(ghost, () => add(tablet, hexes));
}

const add = (tablet, hexes) => tablet.enter("add_piece", { ground: tablet.brush, hexes });
