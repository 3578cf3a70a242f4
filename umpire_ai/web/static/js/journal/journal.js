// The journal. An attack, or a run of routine, is one line that opens to each event, its dice and its rule.

import { button, fill, h } from "../dom.js";
import { drawAttacks } from "../map/effects.js";
import { bulletinFor } from "./bulletins.js";
import { Episodes, goesOn, outcomeOf } from "./episodes.js";

// A shorter run is left as it is.
const LEAST_RUN = 3;
// Within so many pixels of the end, the player is reading the newest line.
const NEAR_THE_END = 40;

/** With `rules`, the rule's id opens its text. */
export function eventLine(event, rules) {
  if (event.kind === "match_seal") return sealLine(event);
  const dice =
    event.rolls.length > 0 &&
    h(
      "span.dice",
      { role: "img", "aria-label": `Dice: ${event.rolls.join(", ")}` },
      event.rolls.map((roll) => h("i", {}, String(roll))),
    );
  const rule =
    rules && event.rule && button(event.rule, () => rules.show([event.rule, ...event.also]), { class: "rule" });
  return h(
    event.heading ? "p.event.heading" : "p.event",
    { "data-kind": event.kind },
    // The result's sheet has these long numbers.
    event.text.replace(` The seed was ${event.data.seed} and the salt ${event.data.salt}.`, ""),
    " ",
    dice,
    " ",
    rule,
  );
}

function sealLine({ kind, data }) {
  const why = "Every roll was fixed before play. When the game ends, you can check them against this seal: ";
  const lines = [h("summary", {}, "The dice are sealed"), h("p", {}, why, h("code", {}, data.seal))];
  return h("details.event.episode", { "data-kind": kind }, lines);
}

function headline(episode) {
  const { clash, routine, events } = episode;
  const { score, harm, attacker } = outcomeOf(episode);
  const title = clash
    ? [h("b", {}, clash.by), ` ${clash.verb} `, h("b", {}, clash.on)]
    : `${routine.title} (${events.length})`;
  const chips = [
    score && h("span.chip", {}, score),
    harm.map((text) => h(clash ? "span.chip.harm" : "span.chip.news", {}, text)),
    attacker.length > 0 && h("span.chip.news", {}, `attacker: ${attacker.join(", ")}`),
  ];
  return [title, chips.flat().map((chip) => chip && [" ", chip])];
}

/** `lineOf(event, index)` draws one event. */
export function episodeLine(episode, lineOf) {
  const { clash, routine, events, indices } = episode;
  const lines = events.map((event, n) => lineOf(event, indices[n]));
  if (!clash && !(routine && events.length >= LEAST_RUN)) return h(routine ? "div.routine" : "div.lone", {}, lines);
  const tag = clash ? `details.episode.attack.side-${clash.side}` : "details.episode.routine";
  return h(tag, {}, h("summary", {}, headline(episode)), lines);
}

export class Journal {
  constructor(table) {
    this.table = table;
    this.newest = button("Newest ↓", () => this.catchUp(), { class: "newest", hidden: true });
    this.lines = h("div.journal-lines");
    this.element = h("div.journal", { role: "log", tabindex: 0, "aria-label": "Journal" }, this.lines, this.newest);
    this.episodes = new Episodes();
    this.following = true;
    this.element.addEventListener("scroll", () => this.scrolled());
    new ResizeObserver(() => this.follow()).observe(this.element);
  }

  rewrite() {
    const { journal, shown } = this.table.seat;
    this.episodes = new Episodes(journal.slice(0, shown));
    fill(
      this.lines,
      this.episodes.list.map((episode) => this.draw(episode)),
    );
    this.follow();
  }

  /** Returns the event's episode. */
  add(index) {
    const before = this.episodes.list.at(-1);
    const { journal } = this.table.seat;
    const episode = this.episodes.add(journal[index], index);
    episode.unfinished = goesOn(episode, journal, index);
    const drawn = episode.element;
    if (drawn) drawn.replaceWith(this.draw(episode));
    else this.lines.append(this.draw(episode));
    if (before?.routine && before !== episode) before.element.toggleAttribute("open", Boolean(before.opened));
    this.follow();
    return episode;
  }

  /** A run stays open for as long as it is the newest thing. */
  draw(episode) {
    const element = episodeLine(episode, (event, index) => this.line(event, index));
    element.toggleAttribute(
      "open",
      element.matches("details") &&
        (episode.opened ?? Boolean(episode.routine && episode === this.episodes.list.at(-1))),
    );
    const summary = element.querySelector("summary");
    summary?.addEventListener("click", () => this.toggled(episode, !element.open));
    if (episode.clash)
      for (const name of ["pointerenter", "focus"]) summary.addEventListener(name, () => this.recall(episode));
    episode.element = element;
    return element;
  }

  line(event, index) {
    const line = eventLine(event, this.table.rules);
    const show = bulletinFor(this.table, index);
    if (show) line.append(" ", button("Open", show, { class: "plain" }));
    return line;
  }

  /** Bringing what is opened into view is not scrolling back. */
  toggled(episode, opened) {
    episode.opened = opened;
    requestAnimationFrame(() => {
      if (opened) episode.element.scrollIntoView({ block: "nearest" });
      this.scrolledTo = this.element.scrollTop;
    });
  }

  /** Draws the attack on the map again, if it is of this turn or the one before. */
  recall(episode) {
    const { seat, map, playback } = this.table;
    const since = seat.journal.slice(episode.indices[0], seat.shown).filter((event) => event.heading);
    if (!playback.running && since.length <= 1) drawAttacks(map, [episode]);
  }

  get size() {
    return `${this.element.clientWidth}x${this.element.clientHeight}`;
  }

  /** Only the player's own scrolling ends the following. The browser scrolls it too, when it or its lines
   * change size. */
  scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    if (!clientHeight || this.frame || scrollTop === this.scrolledTo || this.size !== this.sizeShown) return;
    this.following = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    this.newest.hidden = this.following;
  }

  catchUp() {
    this.following = true;
    this.newest.hidden = true;
    this.follow();
  }

  /** It keeps to the end, unless the player has scrolled back. */
  follow() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.frame = null;
      this.sizeShown = this.size;
      if (!this.following) return;
      this.element.scrollTop = this.element.scrollHeight;
      this.scrolledTo = this.element.scrollTop;
    });
  }
}
