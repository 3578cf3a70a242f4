// The decision's choices as a list, under the hint.

import { button, groupBy, h, pretty, svg } from "../dom.js";
import { counterIcon } from "../map/counters.js";
import { unitCard } from "../map/facts.js";
import { offerSign } from "../map/hexmap.js";
import { choiceButton, DONE, hexGroups } from "./choices.js";
import { isExit } from "./signs.js";
import { staffButton, takeBackButton } from "./staff.js";

const MOST_HEXES_LISTED = 6;

export function orderList(table) {
  const board = table.decision?.board;
  if (!board || table.screenShown) return board && hintBox(table);
  if (table.groups.chosen) return gathered(table);
  // Other counters are picked on the map, unless they are not on it.
  const placed = (choice) => board.counters.some((counter) => counter.id === choice.counter && counter.hex);
  const others = table.decision.instead.filter((choice) => !(choice.data.verb === "select" && placed(choice)));
  const listed = [...board.choices, ...others].filter(
    (choice) => choice.group !== DONE || isSecondDone(table.decision, choice),
  );
  const groups = groupBy(
    listed.filter((choice) => !givesUp(choice)),
    (choice) => choice.group,
  );
  const onMap = [...hexGroups(board).keys()];
  const order = (name) =>
    groups.get(name).some(isExit) ? -1 : onMap.includes(name) ? onMap.indexOf(name) : onMap.length;
  const forms = Object.keys(board.forms).map((name) =>
    button(`${pretty(name)}…`, () => table.commands.fillIn(name), { class: "plain" }),
  );
  const inHand = board.counters
    .filter((counter) => counter.selected)
    .map((counter) => h("div.in-hand", {}, unitCard(counter, board.statuses)));
  return [
    hintBox(table),
    table.groups.haltedMarches(),
    staffButton(table, board),
    [...groups].sort(([a], [b]) => order(a) - order(b)).map(([name, choices]) => group(table, name, choices)),
    table.groups.volleys(),
    inHand,
    forms,
    takeBackButton(table),
    listed.filter(givesUp).map((choice) => choiceButton(table, choice)),
  ];
}

/** It goes last in the list, out of the way of a slip. */
const givesUp = (choice) => choice.data.verb === "withdraw";

/** The one that the prompt's main button gives. */
export const doneChoice = (board) => board.choices.find((choice) => choice.group === DONE);

const isSecondDone = ({ board }, choice) => board.choices.includes(choice) && choice !== doneChoice(board);

/** Each counter that could join the group, to tick or untick. */
function gathered({ groups }) {
  const row = (id) => {
    const [counter, chosen] = [groups.counter(id), groups.chosen.includes(id)];
    const label = [
      counterIcon(counter),
      h("span", {}, `${counter.name} (${id})`, !chosen && h("small", {}, "Left out")),
    ];
    const attributes = { class: "choice", "aria-pressed": `${chosen}`, "data-key": id };
    return button(label, () => groups.toggle(id), { ...attributes, disabled: groups.open.verb === "deploy" });
  };
  return groups.open.units.map(row);
}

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
  // A few moves at the double are not listed where the plain moves are not.
  const alike = board.choices.filter(({ hex, data }) => hex && data.verb === "move" && hexes[0]?.data.verb === "move");
  const many = Math.max(hexes.length, alike.length) > MOST_HEXES_LISTED;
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
