// The list of saved games.

import { call, complain, freshKey } from "../api.js";
import { confirmed } from "../dialog.js";
import { button, fill, h, notice, playerTitle, pretty, seatPhrase } from "../dom.js";
import { reviewMatch } from "../review/link.js";
import { openMatch, showLinks } from "./links.js";
import { changePlayers } from "./players.js";

const PAGE = 6;
const MOST_MB = 32;

export class SavedGames {
  /** `onload` is given the newest games, whenever the list may have changed. */
  constructor(catalogue, token, onload) {
    this.onload = onload;
    this.titles = new Map(catalogue.games.map((game) => [game.name, game.title]));
    this.catalogue = catalogue;
    this.token = token;
    this.rows = h("ul.saves");
    const picker = h("input", { type: "file", hidden: true, onchange: () => this.import(picker) });
    this.more = button("Show older games", () => this.load(this.rows.children.length));
    const heading = h(
      "header",
      {},
      h("h2", {}, "Saved games"),
      button("Import a save", () => picker.click()),
      picker,
    );
    this.element = h("section.card.saved", {}, heading, this.rows, this.more);
  }

  async load(offset = 0) {
    const { matches, total } = await call("GET", "/matches", { token: this.token, query: { offset, limit: PAGE } });
    const none =
      !total && h("li.quiet", {}, "None yet. Every order is saved as you give it, so you can stop at any time.");
    fill(
      this.rows,
      offset ? [...this.rows.children] : [],
      matches.map((match) => this.row(match)),
      none,
    );
    this.more.hidden = offset + PAGE >= total;
    if (!offset) await this.onload(matches);
  }

  row(match) {
    const when = new Date(1000 * match.saved_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const discard = button("Delete", () => this.discard(match).catch(complain), { class: "plain" });
    if (match.fault)
      return h("li", {}, h("div", {}, h("b", {}, match.file), h("small.fault", {}, match.fault), discard));
    const players = match.seats.map((seat) => `${pretty(seat.name)}: ${playerTitle(seat.player)}`).join(", ");
    const reviewed = match.over && this.catalogue.games.some((game) => game.review && game.name === match.game);
    const winners = match.winners.map((seat) => seatPhrase(match.seats[seat].name)).join(" and ");
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("b", {}, this.titles.get(match.game) ?? match.game),
        h("span", {}, match.over ? `Finished: ${winners ? `victory for ${winners}` : "a draw"}` : match.title),
        h("small", {}, `${when}. ${players}`),
        reviewed && button("Open", () => openMatch(match), { class: "plain" }),
        button("Links", () => showLinks(match), { class: "plain" }),
        !match.over && button("Players", () => this.changePlayers(match), { class: "plain" }),
        button("Export", () => this.export(match).catch(complain), { class: "plain" }),
        discard,
      ),
      reviewed
        ? button("Review", () => reviewMatch(match))
        : button(match.over ? "Open" : "Resume", () => openMatch(match), { class: match.over ? null : "primary" }),
    );
  }

  async changePlayers(match) {
    await changePlayers(match, this.catalogue, this.token);
    await this.load();
  }

  async export(match) {
    const save = await call("GET", `/matches/${match.id}/save`, { token: this.token, raw: true });
    h("a", { href: URL.createObjectURL(save), download: match.file }).click();
  }

  async import(picker) {
    const [body] = picker.files;
    if (body?.size > MOST_MB * 2 ** 20) notice(`${body.name} is over ${MOST_MB} MB, so it is not a save.`, 8);
    else if (body)
      await call("POST", "/imports", { token: this.token, body, query: { key: freshKey() } }).catch(complain);
    picker.value = "";
    await this.load();
  }

  async discard(match) {
    const text = `${match.file} will move to the folder “deleted”, beside your saves.`;
    if (!(await confirmed("Delete this game?", text, "Delete"))) return;
    await call("DELETE", `/matches/${match.id}`, { token: this.token });
    await this.load();
  }
}
