// From a match to its seats.

import { linkFor } from "../api.js";
import { sheet } from "../dialog.js";
import { button, h, pretty } from "../dom.js";

const held = (match) => match.seats.filter((seat) => seat.token);

/** A seat whose person is away is not opened for anyone else. */
function present(match) {
  const people = held(match).filter((seat) => seat.player === null);
  return people.length ? people : held(match);
}

const open = (seats) => location.assign(linkFor(seats.map((seat) => seat.token)));

export async function openMatch(match) {
  if (present(match).length === 1) open(present(match));
  else await showLinks(match);
}

/** The ways to use this screen. If only the computer plays, it shows one seat. */
function uses(seats) {
  if (seats.length > 1 && seats.every((seat) => seat.player !== null))
    return seats.map((seat) => ({ label: `Watch ${pretty(seat.name)}`, value: [seat] }));
  return [{ label: seats.length > 1 ? "Take turns on this screen" : "Play here", value: seats }];
}

export async function showLinks(match) {
  const seats = held(match);
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const advice = "For another device, start umpire serve --host 0.0.0.0, and open this page by the address it prints.";
  const body = [
    h("p", {}, "Each link opens one seat, and shows only what that seat may know."),
    seats.map(linkRow),
    local && h("p.quiet", {}, advice),
  ];
  const chosen = await sheet({ title: "Seats", body, buttons: [{ label: "Close" }, ...uses(present(match))] });
  if (chosen) open(chosen);
}

function linkRow(seat) {
  const href = location.origin + linkFor([seat.token]);
  const text = h("input", {
    readonly: true,
    value: href,
    "aria-label": `Link for ${seat.name}`,
    onfocus: () => text.select(),
  });
  const copy = ({ target }) => {
    text.select();
    // The newer clipboard is not offered to plain HTTP pages.
    if (document.execCommand("copy")) target.textContent = "Copied";
  };
  return h(
    "div.seat-link",
    {},
    h("b", {}, pretty(seat.name)),
    text,
    button("Copy", copy),
    h("a", { href, target: "_blank" }, "Open"),
  );
}
