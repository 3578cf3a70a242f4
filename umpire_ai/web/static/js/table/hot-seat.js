// Sitting down at one seat, or at several that take turns at one screen.

import { button, fill, h, pretty } from "../dom.js";
import { Seat } from "./seat.js";
import { Table } from "./table.js";

export async function sitDown(page, catalogue, tokens) {
  const seats = new Map(tokens.map((token) => new Seat(token)).map((seat) => [seat.number, seat]));
  for (const seat of seats.values()) {
    await seat.open();
    seat.findPlace();
  }
  const [first] = seats.values();
  const game = catalogue.games.find((each) => each.name === first.standing.game) ?? { rule_pages: [] };
  const screens = game.screens ? await import(game.screens) : {};
  let seat = seats.get(first.awaited) ?? first;
  for (;;) {
    fill(page);
    await seat.open();
    if (seats.size > 1 && seat.standing.status !== "over") await curtain(page, seat);
    await seat.open();
    const next = await new Promise((pass) => new Table(page, { seat, game, screens, seats, pass }));
    seat = seats.get(next);
  }
}

/** Nothing of the last player's table is left in the page. */
function curtain(page, seat) {
  const name = pretty(seat.standing.seats[seat.number]);
  const title = `${name} to ${seat.standing.undo_request ? "answer" : "play"}`;
  document.title = title;
  return new Promise((lift) => {
    const ready = button(`Show the table to ${name}`, lift, { class: "primary large" });
    fill(
      page,
      h("main.curtain", {}, h("h1", {}, title), h("p", {}, "Make sure that nobody else can see the screen."), ready),
    );
    ready.focus();
  });
}
