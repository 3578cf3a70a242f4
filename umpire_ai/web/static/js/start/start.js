// The start page, and the pages that open from it. The address's #GAME is a new game's set-up, and #GAME/OPTION one of
// its tick-lists.

import { call } from "../api.js";
import { KeptList } from "../checklist/kept-list.js";
import { ChecklistScreen } from "../checklist/screen.js";
import { fill, h, notice } from "../dom.js";
import { continueBar, gameCard, lessonCard } from "./cards.js";
import { NewGame } from "./new-game.js";
import { recordCard, suggestionFor } from "./record.js";
import { SavedGames } from "./saved.js";

/** `host` has the `catalogue`, the host's `token` and, once it has come, the service `record`. */
export async function showStart(page, catalogue, token) {
  const host = { catalogue, token };
  const [resume, lead, record] = [h("div.resume"), h("div.lead-cards"), h("div")];
  const first = catalogue.games.filter((game) => game.featured);
  const lessons = catalogue.games.filter((game) => game.lesson).map((game) => lessonCard(host, game));
  fill(
    lead,
    lessons.map((lesson) => lesson.element),
    first.map((game) => gameCard(host, game)),
  );
  const saved = new SavedGames(catalogue, token, async (matches) => {
    host.record = await call("GET", "/record", { token });
    fill(resume, continueBar(host, matches));
    fill(record, recordCard(host));
    for (const lesson of lessons) lesson.draw();
  });
  // The Back button can restore this page as it was left.
  addEventListener("pageshow", (event) => event.persisted && saved.load());
  const shelfOf = async (game) =>
    (await import(game.editor)).shelf({ catalogue, game, token, level: () => suggestionFor(host, game).level });
  const [, ...shelves] = await Promise.all([
    saved.load(),
    ...catalogue.games.filter((each) => each.editor).map(shelfOf),
  ]);
  const others = catalogue.games.filter((game) => !first.includes(game)).map((game) => gameCard(host, game));
  const more = others.length > 0 && h("section.card", {}, h("h2", {}, "More games"), h("div.games", {}, others));
  const home = h("main.start", {}, resume, lead, shelves, more, h("div.past", {}, saved.element, record));
  await new Pages(page, host, h("div", {}, masthead(), home)).follow();
}

function masthead() {
  return h(
    "header.masthead",
    {},
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("h1", {}, "Umpire"),
    h("p", {}, "It keeps the secrets, rolls the dice and plays the enemy."),
  );
}

/** A page is only hidden while another is open, so a form stays as it was filled in. */
class Pages {
  constructor(page, host, home) {
    Object.assign(this, { page, host, home, lists: new Map(), made: new Map(), scrolled: new Map() });
    home.hidden = true;
    fill(page, home);
    addEventListener("hashchange", () => this.follow());
    const refresh = () => document.hidden || Promise.all([...this.lists.values()].map((list) => list.refresh()));
    document.addEventListener("visibilitychange", refresh);
  }

  /** Games that keep a list under one name share it. */
  of(game, option) {
    const name = game.options.properties[option].kept.as;
    if (!this.lists.has(name)) this.lists.set(name, new KeptList(game, option, this.host.token));
    return this.lists.get(name);
  }

  open(game, option) {
    this.cameFromSetUp = true;
    location.hash = `${game.name}/${option}`;
  }

  /** From a list to its game's set-up. After a reload there may be none to go back to. */
  async leave() {
    if (this.cameFromSetUp) return history.back();
    history.replaceState(null, "", location.hash.split("/")[0]);
    await this.follow();
    this.shown.querySelector("details").open = true;
  }

  async follow() {
    const { hash } = location;
    const [name, option] = hash.slice(1).split("/");
    const game = this.host.catalogue.games.find((each) => each.name === name);
    const list = game?.options.properties?.[option]?.kept && (await this.listPage(this.of(game, option)));
    if (hash !== location.hash) return;
    const shown = list || (game ? this.once(game, () => this.setUpPage(game)) : this.home);
    const before = this.shown;
    this.scrolled.set(before, scrollY);
    this.shown = shown;
    for (const part of this.page.children) part.hidden = part !== shown;
    document.title = game ? `${game.title}: a new game` : "Umpire";
    scrollTo(0, list ? 0 : (this.scrolled.get(shown) ?? 0));
    if (before === this.home) shown.querySelector("h2[tabindex]")?.focus({ preventScroll: true });
  }

  once(key, make) {
    if (!this.made.has(key)) this.page.append(this.made.set(key, make()).get(key));
    return this.made.get(key);
  }

  setUpPage(game) {
    const back = h("a", { href: "#" }, "‹ All games");
    return h(
      "div.set-up-page",
      {},
      masthead(),
      h("main.start.set-up", {}, back, new NewGame(this.host, game, this).form),
    );
  }

  async listPage(list) {
    await list.refresh();
    if (!list.saved) return notice(list.fault, 8);
    return this.once(list, () => new ChecklistScreen(list, () => this.leave()).element);
  }
}
