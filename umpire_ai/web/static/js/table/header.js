// The bar at the top, and the tab's title: which side you are, whose turn it is, and where the game stands.

import { fill, h, pretty } from "../dom.js";
import { sideOf } from "../orders/choices.js";

export class Header {
  constructor(table, links) {
    Object.assign(this, { table, title: h("h1"), side: h("b.own-side"), turn: h("b.whose-turn") });
    const home = h("a.home", { href: "/", "aria-label": "Games" }, "‹", h("span", {}, " Games"));
    this.opener = h("button.menu", { "aria-label": "Menu", "aria-expanded": "false" }, "☰");
    const standing = h("div.standing", {}, this.side, this.turn, this.title);
    this.element = h("header.bar", {}, home, standing, this.opener, h("nav", { "aria-label": "This game" }, links));
  }

  /** Where the links are a menu, any click or Escape closes it. */
  watch(signal) {
    const { opener } = this;
    const isOpen = () => opener.getAttribute("aria-expanded") === "true";
    const open = (wanted) => opener.setAttribute("aria-expanded", String(wanted));
    const leave = (event) => {
      if (event.key !== "Escape" || !isOpen()) return;
      event.stopPropagation();
      open(false);
      opener.focus();
    };
    addEventListener("click", ({ target }) => open(target === opener && !isOpen()), { signal });
    // A tap on the map sends no click.
    addEventListener("pointerdown", ({ target }) => this.element.contains(target) || open(false), { signal });
    addEventListener("keydown", leave, { signal, capture: true });
  }

  show(title = this.title.textContent) {
    const { standing } = this.table.seat;
    const role = standing.players[standing.seat] === null ? "You" : "Watching";
    const [side, turn] = [`${role}: ${pretty(standing.seats[standing.seat])}`, whoseTurn(this.table)];
    this.side.textContent = side;
    this.side.dataset.side = sideOf(standing);
    this.turn.textContent = turn;
    this.turn.classList.toggle("yours", turn.startsWith("Your"));
    // Where room is short, the name of the game or the battle gives way to the turn and the step.
    const name = title.match(/^.*?, (?=(turn|day) \d)|^.*?[:,] /)?.[0] ?? "";
    fill(this.title, h("span.game-name", {}, name), h("span", {}, title.slice(name.length))).title = title;
    document.title = [turn, side, title].join(" · ");
  }
}

function whoseTurn({ seat, playback }) {
  const { status, seats, undo_request, fault } = seat.standing;
  const behind = seat.shown < seat.journal.length && !playback.mine;
  const yours = seat.awaited === seat.number;
  if (status === "over") return behind ? "The last moves" : "Game over";
  if (fault) return "Play has stalled";
  if (undo_request) return yours ? "Your answer" : `${pretty(seats[seat.awaited])} to answer`;
  if (status === "yours") return behind ? "Your turn next" : "Your turn";
  return yours ? "Computer to play" : `${pretty(seats[seat.awaited] ?? "umpire")} to play`;
}
