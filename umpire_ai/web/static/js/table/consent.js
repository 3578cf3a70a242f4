// The prompt bar while a request for an undo is open. It stands in for all orders, so it cannot be missed.

import { complain } from "../api.js";
import { button, pretty } from "../dom.js";

/** The prompt, the advice and the buttons. No key, and no button where the main one was, agrees. */
export function undoPrompt(table) {
  const { seat } = table;
  const { undo_request: request, seats } = seat.standing;
  const told = seat.journal.findLast((event) => event.kind === "match_undo" && event.data.stage === "asked").text;
  const answer = (label, agree, attributes) => button(label, () => seat.answerUndo(agree).catch(complain), attributes);
  const primary = { class: "primary", "data-key": "main" };
  if (request.waiting_for.includes(seat.number)) {
    const question = `${pretty(seats[request.seat])} would like to undo. Do you agree?`;
    return [question, told, answer("Agree to the undo", true), answer("Refuse", false, primary)];
  }
  const here = request.waiting_for.find((number) => table.seats.has(number));
  return [
    `Waiting for ${request.waiting_for.map((number) => pretty(seats[number])).join(" and ")} to answer.`,
    told,
    request.seat === seat.number && answer("Withdraw the request", false),
    here !== undefined && button(`Pass the screen to ${pretty(seats[here])}`, () => table.passTo(here), primary),
  ];
}
