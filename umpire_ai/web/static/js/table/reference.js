// The lists beside the journal: every counter, and the key to the map.

import { button, groupBy, h, pretty, svg } from "../dom.js";
import { mark, tile } from "../map/art.js";
import { counterSample, statusesOf } from "../map/counters.js";
import { cardBody, counterLine, statusPicture } from "../map/facts.js";
import { sideOf } from "../orders/choices.js";

export function forces({ map, seat }, board) {
  const find = (counter) => {
    map.reveal(counter.hex);
    map.point(
      board.hexes.find((hex) => hex.label === counter.hex),
      counter.id,
    );
  };
  const row = (counter) =>
    counter.hex
      ? button(counterLine(counter), () => find(counter), { class: "row", "data-key": `find-${counter.id}` })
      : h(
          "details.row",
          {},
          h("summary", {}, counterLine(counter)),
          h("div.unit-card", {}, cardBody(counter, board.statuses)),
        );
  const sides = groupBy(board.counters, (counter) =>
    counter.side === sideOf(seat.standing) ? "Your side" : "The enemy, as known",
  );
  return [...sides].map(([name, counters]) => [h("h3", {}, name), counters.map(row)]);
}

// A sample in the key is a counter from the map with nothing on it.
const PLAIN = { status: [], selected: false, badge: "", facing: null };

export function mapKey(board) {
  const picture = (content, viewBox = "-31 -31 62 62") => svg("svg.icon", { viewBox, "aria-hidden": "true" }, content);
  const entry = (icon, name, meaning) =>
    h("div.counter-facts.row", {}, icon, h("div", {}, h("b", {}, pretty(name)), h("small", {}, meaning)));
  const terrains = new Set(board.hexes.map((hex) => hex.terrain));
  const shown = board.counters.filter((counter) => counter.hex);
  const snowy = board.weather?.includes("snow");
  const statuses = groupBy(
    shown.flatMap((counter) => statusesOf(counter, board.statuses)),
    (status) => status.name,
  );
  const sample = (role, change) => counterSample({ ...shown[0], ...PLAIN, ...change }, role);
  const rings = () => [
    [sample(), "A counter", "Its name, and the id that the journal uses. A hollow pip is a team or step lost."],
    [sample("ready"), "Gold ring", "You can give it an order."],
    [sample(null, { selected: true }), "Blue ring", "It is the one in hand."],
    [sample("target", { label: "Enemy", id: "", colour: "" }), "Red dashed ring", "You can attack it."],
  ];
  const picturesOf = ([status]) =>
    status.icon && status.name !== "attacking" ? statusPicture(status) : sample(null, { status: [status.name] });
  const badged = board.hexes.find((hex) => hex.badge && hex.note);
  return [
    shown.length > 0 && rings().map((each) => entry(...each)),
    [...statuses].map(([name, all]) => entry(picturesOf(all), name, all[0].meaning)),
    board.legend.map((look) =>
      entry(picture(terrains.has(look.name) ? tile(look, snowy) : mark(look)), look.name, look.meaning),
    ),
    badged &&
      h(
        "p.row.quiet",
        {},
        `A number in a hex is explained when you point at it. ${badged.badge} in ${badged.label}: ${badged.note}.`,
      ),
  ];
}
