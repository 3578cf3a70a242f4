// The service record: results by game and opponent, and the level to play next.

import { h, playerTitle, pretty } from "../dom.js";

const VERDICTS = ["won", "drawn", "lost"];

/** The level for a new game, and why. */
export const suggestionFor = ({ record }, game) =>
  (record.games.find((each) => each.game === game.name) ?? record).next;

export function recordCard({ catalogue, record }) {
  const aided = record.games.some((game) => game.lines.some((line) => VERDICTS.some((name) => line.aided[name])));
  const notes = [
    !record.games.length && "Finish a game against the computer, and your results by level appear here.",
    aided && "Games in brackets were aided: you forced an undo, or the computer gave some of your orders.",
    record.left_out.length > 0 && `Not counted: ${record.left_out.join(", ")}.`,
  ];
  const offered = (results) => catalogue.games.find((game) => game.name === results.game);
  return h(
    "section.card.record",
    {},
    h("h2", {}, "Service record"),
    record.games.map((results) => gameTable(results, offered(results))),
    notes.map((note) => note && h("p.quiet", {}, note)),
  );
}

function gameTable({ game: name, lines, next }, game) {
  const cell = (line, verdict) =>
    h(
      "td",
      {},
      String(line.unaided[verdict]),
      line.aided[verdict] > 0 && h("span.quiet", {}, ` (+${line.aided[verdict]})`),
    );
  const row = (line) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, playerTitle(line.opponent)),
      VERDICTS.map((verdict) => cell(line, verdict)),
    );
  const headings = [game?.title ?? pretty(name), ...VERDICTS.map(pretty)].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return [
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines.map(row))),
    game && h("p", {}, h("a", { href: `#${name}` }, `Play ${pretty(next.level)} next`), `. ${next.why}`),
  ];
}
