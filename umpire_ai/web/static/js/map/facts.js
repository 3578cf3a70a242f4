// What a player learns by pointing at a hex.

import { h, pretty } from "../dom.js";
import { counterIcon } from "./counters.js";

export function counterFacts(counter) {
  const facts = [counter.strength, ...counter.status].join(", ");
  const words = [h("b", {}, counter.name), ` ${facts}`, h("small", {}, counter.detail)];
  return h("div.counter-facts", {}, counterIcon(counter), h("div", {}, words));
}

export function hexFacts(board, hex) {
  const meaning = (name) => {
    const said = board.legend.find((look) => look.name === name)?.meaning;
    return said ? `${pretty(name)}: ${said}` : pretty(name);
  };
  const counters = board.counters.filter((counter) => counter.hex === hex.label);
  const lines = [
    meaning(hex.terrain),
    board.roads.some((pair) => pair.includes(hex.label)) && pretty(board.road_name ?? "road"),
    ...board.marks.filter((mark) => mark.hex === hex.label).map((mark) => meaning(mark.kind)),
    hex.note,
  ];
  return [
    counters.map((counter) => [counter.note && h("p.offer", {}, counter.note), counterFacts(counter)]),
    h("p", {}, h("b", {}, `${hex.label} ${hex.name}`.trim()), ` ${lines.filter(Boolean).join(". ")}.`),
  ];
}
