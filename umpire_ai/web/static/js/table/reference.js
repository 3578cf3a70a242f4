// The lists beside the journal: every counter, and the key to the map.

import { button, groupBy, h, pretty, svg } from "../dom.js";
import { mark, tile } from "../map/art.js";
import { counterIcon, flag, flagsOf } from "../map/counters.js";
import { counterFacts } from "../map/facts.js";
import { sideOf } from "./choices.js";

export function forces({ map, seat }, board) {
  const find = (counter) => {
    map.reveal(counter.hex);
    map.point(board.hexes.find((hex) => hex.label === counter.hex));
  };
  const row = (counter) =>
    counter.hex
      ? button(counterFacts(counter), () => find(counter), { class: "row", "data-key": `find-${counter.id}` })
      : h("div.row", {}, counterFacts(counter));
  const sides = groupBy(board.counters, (counter) =>
    counter.side === sideOf(seat.standing) ? "Your side" : "The enemy, as known",
  );
  return [...sides].map(([name, counters]) => [h("h3", {}, name), counters.map(row)]);
}

export function mapKey(board) {
  const picture = (content, viewBox = "-31 -31 62 62") => svg("svg.icon", { viewBox, "aria-hidden": "true" }, content);
  const entry = (icon, name, meaning) =>
    h("div.counter-facts.row", {}, icon, h("div", {}, h("b", {}, pretty(name)), h("small", {}, meaning)));
  const terrains = new Set(board.hexes.map((hex) => hex.terrain));
  const shown = board.counters.filter((counter) => counter.hex);
  const statuses = new Set(shown.flatMap(flagsOf).map((status) => status.replace(/ \d+$/, "")));
  const badged = board.hexes.find((hex) => hex.badge && hex.note);
  return [
    board.legend.map((look) =>
      entry(picture(terrains.has(look.name) ? tile(look) : mark(look)), look.name, look.meaning),
    ),
    badged &&
      h(
        "p.row.quiet",
        {},
        `A number in a hex is explained when you point at it. ${badged.badge} in ${badged.label}: ${badged.note}.`,
      ),
    [...groupBy(shown, (counter) => counter.symbol)].map(([symbol, [first]]) =>
      entry(counterIcon({ symbol, side: first.side }), symbol),
    ),
    [...statuses].map((status) => entry(picture(flag(status), "-12 -12 24 24"), status)),
  ];
}
