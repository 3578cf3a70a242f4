// The decision's choices as a list, under the hint.

import { button, groupBy, h, pretty, svg } from "../dom.js";
import { counterIcon } from "../map/counters.js";
import { counterFacts } from "../map/facts.js";
import { offerSign } from "../map/hexmap.js";
import { choiceButton, DONE, hexGroups } from "./choices.js";

const MOST_HEXES_LISTED = 6;

export function orderList(table) {
  const board = table.decision?.board;
  if (!board || table.screenShown) return board && hintBox(table);
  const groups = groupBy(
    board.choices.filter((choice) => choice !== doneChoice(board)),
    (choice) => choice.group,
  );
  const onMap = [...hexGroups(board).keys()];
  const order = (name) => (onMap.includes(name) ? onMap.indexOf(name) : onMap.length);
  const forms = Object.keys(board.forms).map((name) =>
    button(`${pretty(name)}…`, () => table.commands.fillIn(name), { class: "plain" }),
  );
  const inHand = board.counters
    .filter((counter) => counter.selected)
    .map((counter) => h("div.in-hand", {}, counterFacts(counter)));
  return [
    hintBox(table),
    [...groups].sort(([a], [b]) => order(a) - order(b)).map(([name, choices]) => group(table, name, choices)),
    inHand,
    forms,
  ];
}

/** The one that the prompt's main button gives. */
export const doneChoice = (board) => board.choices.find((choice) => choice.group === DONE);

function group(table, name, choices) {
  const { board } = table.decision;
  const hexes = choices.filter((choice) => choice.hex);
  const kind = [...hexGroups(board).keys()].indexOf(name) % 3;
  const sign = () =>
    svg("svg.icon", { viewBox: "-32 -32 64 64", "aria-hidden": "true" }, svg(`g.offer-${kind}`, {}, offerSign()));
  const icon = (choice) => {
    const counter = board.counters.find((each) => each.id === choice.counter);
    return choice.hex ? sign() : counter && counterIcon(counter);
  };
  const many = hexes.length > MOST_HEXES_LISTED;
  return [
    many && h("p.on-map", {}, sign(), h("span", {}, h("b", {}, name), h("small", {}, "Any hex with this mark"))),
    choices.filter((choice) => !(many && choice.hex)).map((choice) => choiceButton(table, choice, icon(choice))),
  ];
}

function hintBox(table) {
  const { hint } = table;
  const follow = () => button("Do that", () => table.commands.follow(hint), { "data-key": "follow" });
  return hint && h("div.hint", { role: "status" }, h("p", {}, hint.text), hint.actions.length > 0 && follow());
}
