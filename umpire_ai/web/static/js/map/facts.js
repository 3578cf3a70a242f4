// A counter's card, and what a player learns by pointing at a hex.

import { capitalised, h, pretty, svg } from "../dom.js";
import { counterIcon, statusesOf, statusIcon } from "./counters.js";

// A value this short is set among the figures, side by side.
const SHORT = 8;

export const statusPicture = (status) =>
  svg("svg.status-icon", { viewBox: "-6.5 -6.5 13 13", "aria-hidden": "true" }, status.icon && statusIcon(status));

function strengthOf({ factors, factors_note, pips, label, strength }) {
  if (factors) return factors_note || factors;
  if (!pips) return label ? "" : strength;
  return `Strength ${pips[0]}${pips[0] < pips[1] ? ` of ${pips[1]}` : ""}`;
}

function heading(counter, more) {
  const name = [h("b", {}, counter.name), " ", counter.id && h("span.tag", {}, counter.id)];
  const facts = h("small", {}, [strengthOf(counter), ...more].filter(Boolean).join(", "));
  return h("div.counter-facts", {}, counterIcon(counter), h("div", {}, name, facts));
}

/** Its picture, name and id, and a line of its strength and statuses. */
export const counterLine = (counter) => heading(counter, counter.status);

function table(kind, [headings, ...rows]) {
  const heading = (text) => h("th", { scope: "col" }, text);
  const cell = (text, n) =>
    kind === "weapons" && !n ? h("th", { scope: "row" }, capitalised(text)) : h("td", {}, text);
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  return h(`table.${kind}`, {}, h("thead", {}, h("tr", {}, headings.map(heading))), h("tbody", {}, body));
}

/** What lies under the heading. A counter whose game gives no `card` has its `detail`. */
export function cardBody(counter, key) {
  const { card = [], weapons = [] } = counter;
  const isFigure = ([name, value]) => value.length <= SHORT && name !== "Teams";
  const [figures, others] = [true, false].map((wanted) => card.filter((pair) => isFigure(pair) === wanted));
  const row = ([name, value]) => h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, value));
  const status = (each) =>
    h("li", {}, statusPicture(each), h("span", {}, h("b", {}, pretty(each.text)), ` ${each.meaning}`));
  return [
    figures.length > 0 &&
      table(
        "figures",
        [0, 1].map((part) => figures.map((pair) => pair[part])),
      ),
    weapons.length > 1 && table("weapons", weapons),
    others.length > 0 && h("table.rows", {}, h("tbody", {}, others.map(row))),
    !card.length && counter.detail && h("p", {}, counter.detail),
    counter.status.length > 0 && h("ul.statuses", {}, statusesOf(counter, key).map(status)),
  ];
}

/** `key` is the board's `statuses`. */
export const unitCard = (counter, key) => h("div.unit-card", {}, heading(counter, []), cardBody(counter, key));

/** Nobody can scroll a card that follows the mouse. One too tall for the map is set tighter, and then loses its tables. */
export function keepWithinMap(facts) {
  const fit = () => {
    facts.classList.remove("tight", "brief");
    if (!facts.hasChildNodes()) return;
    for (const name of ["tight", "brief"])
      if (facts.offsetTop + facts.offsetHeight > facts.parentElement.clientHeight) facts.classList.add(name);
  };
  new MutationObserver(fit).observe(facts, { childList: true, subtree: true });
}

/** One counter has its whole card: the one `pointed` at, or else the top one. That in hand has its card elsewhere. */
export function hexFacts(board, hex, pointed) {
  const meaning = (name) => {
    const said = board.legend.find((look) => look.name === name)?.meaning;
    return said ? `${pretty(name)}: ${said}` : pretty(name);
  };
  const counters = board.counters.filter((counter) => counter.hex === hex.label);
  const chief = counters.find((counter) => counter.id === pointed) ?? counters.find((counter) => !counter.selected);
  const facts = (counter) =>
    counter === chief && !counter.selected ? unitCard(counter, board.statuses) : counterLine(counter);
  const lines = [
    meaning(hex.terrain),
    board.roads.some((pair) => pair.includes(hex.label)) && pretty(board.road_name ?? "road"),
    ...board.marks.filter((mark) => mark.hex === hex.label).map((mark) => meaning(mark.kind)),
    hex.note,
  ];
  return [
    counters.map((counter) => [counter.note && h("p.offer", {}, counter.note), facts(counter)]),
    h("p", {}, h("b", {}, `${hex.label} ${hex.name}`.trim()), ` ${lines.filter(Boolean).join(". ")}.`),
  ];
}
