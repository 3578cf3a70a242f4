// The bar that says what is being asked, how to answer, and has the button that goes on.

import { complain } from "../api.js";
import { button, h, pretty } from "../dom.js";
import { undoPrompt } from "../table/consent.js";
import { showResult } from "../table/result.js";
import { rolesIn } from "./choices.js";
import { doneChoice } from "./list.js";
import { isExit } from "./signs.js";
import { replanChoice } from "./staff.js";

const main = (label, onclick) => button(label, onclick, { class: "primary", "data-key": "main" });

const click = () => (matchMedia("(pointer: coarse)").matches ? "Tap" : "Click");

const allShown = (seat) => seat.standing.status === "over" && seat.shown === seat.journal.length;

export function promptBar(table) {
  const asking = table.seat.standing.undo_request && !table.playback.running;
  const [prompt, advice, ...buttons] = asking ? undoPrompt(table) : table.decision ? deciding(table) : watching(table);
  // Skip stands where no order's button ever does, so that a late click on it gives none.
  const { playback } = table;
  const showing = playback.running && !playback.mine && !playback.skipping && !allShown(table.seat);
  const skip = showing && button("Skip ahead", () => playback.skip());
  return [
    skip,
    h(
      buttons.filter(Boolean).length > 2 ? "div.over-buttons" : "div",
      { role: "status" },
      h("b", {}, prompt),
      h("span", {}, advice),
    ),
    buttons,
  ];
}

function deciding(table) {
  const { commands, groups } = table;
  const { board, instead, group } = table.decision;
  if (groups.chosen) return groups.prompt(click());
  const done = doneChoice(board);
  const order = (choice) => main(choice.label, () => commands.choose(choice));
  // Only among people is such a step asked. If it ended by itself, they could tell it from one in which fire was held.
  if (done && board.choices.length === 1 && !done.confirm && !board.screen.name && !Object.keys(board.forms).length)
    return ["You can do nothing in this step.", "That is your secret, so end it in your own time.", order(done)];
  // While the page picks the counters up, the main button still ends the step.
  const end = commands.inTurn && doneChoice({ choices: instead });
  const hold = () =>
    button(group.verb === "fire" ? "Hold fire" : "Stay", () => commands.choose(done), {
      "data-key": "hold",
      title: done.label,
    });
  const flip = () => {
    table.mapWanted = !table.mapWanted;
    table.redraw();
  };
  return [
    board.prompt || "Choose.",
    table.screenShown ? "" : howToAnswer(table),
    table.hasScreen && button(table.mapWanted ? "Back to the list" : "See the map", flip, { "data-key": "flip" }),
    groups.allButton(),
    end
      ? hold()
      : !table.screenShown && commands.holding && button("Back", () => commands.putDown(), { "data-key": "back" }),
    (end || done) && order(end || done),
  ];
}

function howToAnswer(table) {
  const { board } = table.decision;
  const roles = [...rolesIn(table.decision).values()];
  const picked = table.decision.instead.length > 0;
  const boards = board.choices.some((choice) => choice.group === "Board");
  const things = [
    board.choices.some(isExit) && "the arrow to leave the map",
    replanChoice(board) && "where the whole formation should go",
    !replanChoice(board) &&
      board.choices.some((choice) => choice.group === "Formation" && choice.at) &&
      "the formation's objective",
    roles.includes("ready") && !picked && (boards ? "a vehicle to board" : "one of your counters with a gold ring"),
    roles.includes("target") && "an enemy with a red dashed ring",
    board.choices.some((choice) => choice.hex) && "a marked hex",
    roles.includes("ready") && picked && !board.choices.some(isExit) && "another counter",
  ].filter(Boolean);
  return things.length ? `${click()} ${things.join(", or ")}.` : "Choose from the list of orders.";
}

function watching(table) {
  const { seat, playback } = table;
  const { status, fault, delegated, to_move, seats, board } = seat.standing;
  const mover = pretty(seats[to_move] ?? "");
  const resume = delegated
    ? button("Take command", () => seat.takeBack().catch(complain), { "data-key": "command" })
    : table.groups.haltButton();

  if (playback.running && !allShown(seat))
    return [playback.mine ? "Carrying out your order" : playback.heading, "", resume];
  if (fault) return ["Play has stalled.", fault, resume];
  if (status === "over")
    return [board.prompt || "The game is over.", "", main("See the result", () => showResult(table))];
  if (status === "thinking")
    return [
      delegated ? "The computer is playing for you…" : `${mover} ${mover.endsWith("s") ? "are" : "is"} thinking…`,
      "",
      resume,
    ];
  const pass = table.seats.has(to_move) && main(`Pass the screen to ${mover}`, () => table.passTo(to_move));
  const elsewhere = "Their orders will appear here. If they have left, the host can give their seat to the computer.";
  return [`${mover} to play.`, pass ? "Your table will be hidden." : elsewhere, resume, pass];
}
