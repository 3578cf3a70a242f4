// Sorting a board's choices by how they are given.

import { button, groupBy, h } from "../dom.js";
import { isExit } from "./signs.js";

export const DONE = "Done";

export const sideOf = (standing) => Number(standing.seat === standing.seats.length - 1);

/** The board's choices, and those that there would be with the counter in hand put down. */
export const choicesIn = (standing) => [...standing.board.choices, ...standing.instead];

// The groups of choices that strike whatever is in their hex.
const STRIKES = ["Target", "Assault", "Storm"];

/** By counter's id: `target` if it can be attacked, `ready` if it has an order, or `engaged` if that is to leave an attack. */
export function rolesIn(standing) {
  const choices = choicesIn(standing);
  const roleOf = ({ id, hex, side }) => {
    const named = choices.filter((choice) => choice.counter === id);
    const struck = choices.some((choice) => choice.hex === hex && STRIKES.includes(choice.group));
    if (side !== sideOf(standing)) return (named.length > 0 || struck) && "target";
    // A counter that neither side holds is drawn as the first side's.
    if (named.some(({ data }) => ["fire", "suppress"].includes(data.verb) && data.target === id)) return "target";
    return named.length > 0 && (named.some(({ data }) => data.verb === "hold_back") ? "engaged" : "ready");
  };
  const roles = standing.board.counters.map((counter) => [counter.id, counter.hex && roleOf(counter)]);
  return new Map(roles.filter(([, role]) => role));
}

/** The groups of choices that are given by clicking a hex. Strikes come last, so that a move keeps its colour. */
export const hexGroups = (board) =>
  groupBy(
    board.choices
      .filter((choice) => choice.hex)
      .sort((a, b) => STRIKES.includes(a.group) - STRIKES.includes(b.group) || a.group.localeCompare(b.group)),
    (choice) => choice.group,
  );

export function choiceButton(table, choice, icon) {
  const label = [icon, h("span", {}, choice.label, choice.hint && h("small", {}, choice.hint))];
  const advised = table.hint?.actions[0] === choice.action;
  const attributes = {
    class: ["choice", advised && "advised", isExit(choice) && "leaves"].filter(Boolean).join(" "),
    "data-key": choice.action,
    "data-group": choice.group,
  };
  return button(label, () => table.commands.choose(choice), attributes);
}
