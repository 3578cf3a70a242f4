// After a battle: the secret map, the German force, the points, and the enemy's reasons.

import { againButtons, reviewButton } from "./again.js";
import { fighters, openingOf } from "./battles.js";

export function debrief(journal, index, kit) {
  const { h, mapOf } = kit;
  const { data, text } = journal[index];
  const result = journal.slice(0, index).findLast((event) => event.kind === "battle_result");
  const [secrets, , alliedLosses] = text.replace("Debrief. ", "").split("\n");
  const next = journal[index + 1];
  const account = [
    h("p", {}, secrets),
    h("h3", {}, "Victory points"),
    points(data.items, result.data.victory_points, kit),
    data.board && [h("h3", {}, "The German force"), germans(data, kit)],
    // Older saves have the Allies' losses only as a sentence.
    data.allies ? [h("h3", {}, "The Allied force"), allies(data.allies, kit)] : h("p", {}, alliedLosses),
    next?.kind === "reasons" && reasons(next.data.orders, kit),
  ];
  return {
    title: `Debrief: ${result.data.allied_win ? "an Allied victory" : "a German victory"}${fighters(openingOf(journal, index), kit)}`,
    wide: Boolean(data.board),
    buttons: [...againButtons(journal, index, kit), ...reviewButton(journal, index, kit)],
    body: [
      h("p.lead", {}, result.text),
      data.board ? h("div.debrief", {}, mapOf(data.board), h("div", {}, account)) : account,
    ],
  };
}

function points(items, total, { h, figure, pretty }) {
  const row = (name, value, cell = "td") =>
    h("tr", {}, h(cell, {}, pretty(name)), h(cell, {}, `${value > 0 ? "+" : ""}${figure(value)}`));
  return h(
    "table.account",
    {},
    items.map(({ item, points }) => row(item, points)),
    row("Total", total, "th"),
  );
}

/** A row for each platoon, and the totals. `about` gives the platoon's name and any columns that `more` names. */
function force(platoons, more, about, { h, figure }) {
  const row = (cell, cells) =>
    h(
      "tr",
      {},
      cells.map((content) => h(cell, {}, content)),
    );
  const total = (key) => figure(platoons.reduce((sum, platoon) => sum + platoon[key], 0));
  const line = (platoon) => {
    const [name, ...others] = about(platoon);
    const casualties = platoon.casualties && h("small", {}, `Lost ${platoon.casualties}`);
    return row("td", [
      [name, casualties],
      ...others,
      figure(platoon.points),
      platoon.lost ? figure(platoon.lost) : "–",
    ]);
  };
  return h(
    "table.account",
    {},
    row("th", ["Platoon", ...more, "Points", "Lost"]),
    platoons.map(line),
    row("th", ["Total", ...more.map(() => ""), total("points"), total("lost")]),
  );
}

/** Those that fled are not scored as lost, but the Germans no longer count them when they think of conceding. */
export function germans({ germans, board }, kit) {
  const fate = ({ name, hex, found }) => {
    const counter = board.counters.find((each) => each.name === name && each.hex === hex);
    return found ? (counter?.status.includes("fled") ? " (fled)" : "") : " (never found)";
  };
  return force(germans, ["Began"], (platoon) => [platoon.name + fate(platoon), platoon.hex], kit);
}

const allies = (platoons, kit) => force(platoons, [], ({ name }) => [name], kit);

function reasons(orders, { h }) {
  const line = ({ when, reason }, n) => [when !== orders[n - 1]?.when && h("h3", {}, when), h("p", {}, reason)];
  return h("details", {}, h("summary", {}, `Why the Germans gave their ${orders.length} orders`), orders.map(line));
}
