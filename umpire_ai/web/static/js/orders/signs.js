// Signs on the map for orders that no marked hex or ringed counter stands for.

import { svg } from "../dom.js";
import { centreOf, outline, place, point } from "../map/geometry.js";

// By edge: the turn from pointing south, and whether a hex lies on it.
const EDGES = [
  [0, (hex, board) => hex.row === board.rows - 1],
  [180, (hex) => hex.row === 0],
  [90, (hex) => hex.column === 0],
  [-90, (hex, board) => hex.column === board.columns - 1],
];

export const isExit = (choice) => choice.data.verb === "exit" && Boolean(choice.at);

const hexOf = (board, label) => board.hexes.find((hex) => hex.label === label);
const edgeOf = (board, choice) => EDGES.find(([, holds]) => holds(hexOf(board, choice.at), board));

/** A click anywhere on the edge by which a counter can leave may mean that it should. */
export const leavesBy = (board, choice, hex) => isExit(choice) && Boolean(edgeOf(board, choice)?.[1](hex, board));

export function signs(board) {
  const shared = board.choices.filter((choice) => choice.at && !isExit(choice)).map((choice) => choice.at);
  const ring = (label) => svg("path.order-place", { d: outline(centreOf(hexOf(board, label)), 28) });
  return [[...new Set(shared)].map(ring), board.choices.filter(isExit).map((choice) => arrow(board, choice))];
}

function arrow(board, choice) {
  const [turn] = edgeOf(board, choice) ?? [0];
  const transform = `${place(centreOf(hexOf(board, choice.at)))} rotate(${turn}) translate(0 35)`;
  return svg(
    "g.way-out",
    { "data-at": choice.at, "data-action": choice.action, transform },
    svg("path", { d: "M-26-15H26V3H37L0 20-37 3H-26Z" }),
    svg("text", { transform: `translate(0 -4) rotate(${turn === 180 ? 180 : 0})` }, "Leave"),
  );
}

/** A line from each marching counter to a pennant at its destination. */
export function pennants(board, marches) {
  return marches.map(({ place: label, units }) => {
    const end = centreOf(hexOf(board, label));
    const starts = board.counters.filter((counter) => counter.hex && units.includes(counter.id));
    const d = starts.map((counter) => `M${point(centreOf(hexOf(board, counter.hex)))}L${point(end)}`).join("");
    const pennant = svg("path.pennant", { d: "M0 10V-22L20-14 0-6", transform: place(end) });
    return starts.length > 0 && svg("g.destination", {}, svg("path", { d }), pennant);
  });
}
