// Sorting a board's choices by how they are given.

import { button, groupBy, h } from "../dom.js";
import { isExit } from "../orders/signs.js";

export const DONE = "Done";

export const sideOf = (standing) => Number(standing.seat === standing.seats.length - 1);

/** The board's choices, and those that there would be with the counter in hand put down. */
export const choicesIn = (standing) => [...standing.board.choices, ...standing.instead];

/** By counter's id: `target` for an enemy, and `ready` for one's own that has an order, or `engaged` if it is attacking. */
export function rolesIn(standing) {
  const [choices, { counters }] = [choicesIn(standing), standing.board];
  const named = counters.filter((counter) => counter.hex && choices.some((choice) => choice.counter === counter.id));
  const own = (counter) => (counter.status.includes("attacking") ? "engaged" : "ready");
  return new Map(named.map((counter) => [counter.id, counter.side === sideOf(standing) ? own(counter) : "target"]));
}

/** The groups of choices that are given by clicking a hex. */
export const hexGroups = (board) =>
  groupBy(
    board.choices.filter((choice) => choice.hex).sort((a, b) => a.group.localeCompare(b.group)),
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
