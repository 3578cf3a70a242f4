// What a player may leave to a formation's staff: the way to an objective, and the choice of artillery missions.

import { button, notice } from "../dom.js";
import { offerButton } from "./groups.js";

const withVerb = (board, verb) => board.choices.filter((choice) => choice.data.verb === verb);

export const replanChoice = (board) => withVerb(board, "replan")[0];

/** Makes the hex the formation's objective, and then offers the orders that take it there. */
export async function sendTo(table, hex) {
  const { seat, routine, mapOrders } = table;
  const isThere = (choice) => choice.hex === hex.label;
  const set = await routine.during(async () => {
    if (!(await seat.act(replanChoice(seat.standing.board).action))) return false;
    const choice = seat.standing.board.choices.find(isThere);
    if (!choice) notice(`${hex.label} cannot be an objective. Choose a marked hex.`, 6);
    return choice && seat.act(choice.action, true);
  });
  if (set && table.decision) mapOrders.offerAll(hex, null);
}

/** Every mission is HE, and every formation asks Supreme HQ for more, the likeliest first. */
function usualMission(board) {
  const requests = withVerb(board, "request").sort((a, b) => b.data.odds.success - a.data.odds.success);
  return requests[0] ?? withVerb(board, "choose_smoke").find((choice) => choice.data.amount === 0);
}

const keyOf = (seat) => `${seat.path}/missions`;

/** The routine's task, if the staff answers this question. */
export function staffTask(seat, board) {
  const choice = localStorage.getItem(keyOf(seat)) && usualMission(board);
  return choice && (() => seat.act(choice.action, true));
}

/** To hand those questions to the staff for the rest of the game, or to take them back. */
export function staffButton(table, board) {
  const key = keyOf(table.seat);
  const leave = () => {
    localStorage.setItem(key, "staff");
    table.routine.during(staffTask(table.seat, board));
  };
  const hint = "You are not asked again. It takes HE, and asks Supreme HQ for all that it can.";
  return usualMission(board) && offerButton({ label: "Leave missions to the staff", hint, give: leave });
}

export function takeBackButton(table) {
  const takeBack = () => {
    localStorage.removeItem(keyOf(table.seat));
    table.redraw();
  };
  return (
    localStorage.getItem(keyOf(table.seat)) && button("Choose missions myself again", takeBack, { class: "plain" })
  );
}
