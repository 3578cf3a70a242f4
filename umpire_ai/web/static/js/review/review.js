// The after-action review: a map beside the graph, the costliest decisions and the luck.

import { call, complain, freshKey, linkFor, Refusal } from "../api.js";
import { button, fill, h, pretty, svg } from "../dom.js";
import { HexMap } from "../map/hexmap.js";
import { drawOrders } from "./arrows.js";
import { Graph, turnStory } from "./graph.js";
import { reviewLink } from "./link.js";
import { change, luckWord, outcome, percent, severity, verdict, when } from "./words.js";

const POLL_MS = 600;
const METHOD = [
  "The graph is the umpire’s forecast, with nothing hidden. Each roll’s luck is how far it left you from where other " +
    "dice would have. The rest of each change is put down to both sides’ orders, so it includes whatever the " +
    "forecast had missed.",
  "Your orders are judged only by what you knew. Each is played out many times beside the computer’s suggestions, " +
    "with new dice and new guesses at what was hidden. The worst are tested again, and are listed only if that " +
    "confirms them. The chances beside an order are by what you knew, so they differ from the graph’s.",
];

/** The first of `tokens` is the seat whose review it is. */
export async function showReview(page, tokens, event) {
  const [match, number] = tokens[0].split(".");
  const path = `/matches/${match}/seats/${number}`;
  const ask = (method, more, body) => call(method, path + more, { token: tokens[0], body });
  const { reviews, over, no_retry } = await ask("GET", "/reviews");
  const entry = reviews.findLast(({ began }) => !event || began <= Number(event));
  const none = "There is nothing to review: this seat has not finished a game or a battle in this save.";
  if (!entry) throw new Refusal({ message: reviews.length ? "That battle belongs to an earlier save." : none });
  await new ReviewPage(page, { tokens, ask, reviews, entry, over, noRetry: no_retry }).follow();
}

class ReviewPage {
  constructor(page, settings) {
    Object.assign(this, settings, { path: `/reviews/${settings.entry.number}`, shown: 0 });
    this.map = new HexMap();
    this.orders = svg("g.review-orders");
    this.map.svg.append(this.orders);
    this.graph = new Graph((index) => this.showTurn(index));
    this.parts = {
      caption: h("p.review-caption", { "aria-live": "polite" }),
      choices: h("nav"),
      summary: h("div"),
      chart: h("div"),
      bar: h("progress", { max: 1, value: 0, "aria-label": "The review’s progress" }),
      doing: h("p", { role: "status" }),
      mistakes: h("section"),
      luck: h("section"),
    };
    const { caption, choices, summary, chart, bar, doing, mistakes, luck } = this.parts;
    this.working = h("div.review-working", {}, doing, bar);
    const title = `${outcome(this.entry.score)}: ${this.entry.title}`;
    document.title = `Review. ${title}`;
    const back = h("a", { href: linkFor(this.tokens) }, "‹ The game");
    const method = h(
      "details",
      {},
      h("summary", {}, "How this is worked out"),
      METHOD.map((text) => h("p", {}, text)),
    );
    const heading = h("h2", {}, title);
    const pane = h("div.review-pane", {}, heading, summary, chart, this.working, mistakes, luck, method);
    const stage = h("section.review-stage", { "aria-label": "The map" }, caption, this.map.element);
    const header = h("header.review-bar", {}, back, h("h1", {}, "After-action review"), choices);
    fill(page, h("div.after-action", {}, header, h("main", {}, stage, pane)));
    fill(choices, this.battles());
    this.showBoard(`/moments/${this.entry.ended}`, "The end.");
  }

  battles() {
    const option = ({ number, title, began }) =>
      h("option", { value: began, selected: number === this.entry.number }, title);
    const onchange = ({ target }) => location.assign(reviewLink(this.tokens, target.value));
    return this.reviews.length > 1 && h("select", { "aria-label": "Battle", onchange }, this.reviews.map(option));
  }

  /** The other seats at this screen. */
  sides({ seats }) {
    return this.tokens.slice(1).map((token) => {
      const href = reviewLink([token, ...this.tokens.filter((other) => other !== token)]);
      return h("a", { href }, `Review for ${pretty(seats[token.split(".")[1]])}`);
    });
  }

  async follow() {
    const { bar, doing } = this.parts;
    for (;;) {
      const { status, progress, review, fault } = await this.ask("POST", this.path);
      if (review && (!this.review || status === "done")) this.show(review, status === "done");
      if (status === "done") return this.working.remove();
      if (status === "failed") return fill(this.working, h("p.fault", { role: "alert" }, fault));
      bar.value = progress;
      const task = review ? "Playing out your orders, and others that you could have given…" : "Weighing the dice…";
      const words = status === "waiting" ? "Waiting for another review to finish…" : task;
      if (doing.textContent !== words) doing.textContent = words;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  show(review, done) {
    const { summary, chart, mistakes, luck } = this.parts;
    const first = !this.review;
    this.review = review;
    if (first) {
      const notes = review.notes.map((note) => h("p.quiet", {}, note));
      // Before the end, the next seat's review would show its secrets to this one's player.
      const sides = this.over && this.tokens.length > 1 && this.sides(review);
      fill(summary, h("p.lead", {}, verdict(review)), notes, sides && h("p.review-sides", {}, sides));
      fill(chart, this.graph.element);
      fill(luck, review.judged && this.luck());
    }
    this.graph.show(review);
    if (!done || !review.judged) return;
    const none = "No order of yours was shown to be a mistake. Any that the computer doubted were too close to call.";
    const cards = review.mistakes.map((mistake, rank) => this.card(mistake, rank));
    const count = ["Your orders", "Your costliest decision"][cards.length] ?? "Your costliest decisions";
    fill(mistakes, h("h3", {}, count), cards.length ? h("ol.review-mistakes", {}, cards) : h("p", {}, none));
    if (cards.length && !this.chosen) this.showMistake(review.mistakes[0], cards[0].firstChild);
  }

  card(mistake, rank) {
    const { played, better, reason, chance, cost, remark } = mistake;
    const line = (kind, label, text, share, why) =>
      h(`span.order-${kind}`, {}, h("b", {}, label), h("span", {}, text, why && h("small", {}, why)), percent(share));
    const face = h(
      "button.review-mistake",
      { type: "button", "aria-pressed": "false", onclick: () => this.showMistake(mistake, face) },
      h(
        "span.review-rank",
        {},
        h("i", {}, String(rank + 1)),
        h("b", {}, `${severity(mistake)}. ${when(this.review, mistake)}`),
        h("b", {}, change(-cost)),
      ),
      line("played", "Played", played, chance),
      line("better", "Better", better, chance + cost, reason),
      remark && h("small.quiet", {}, remark),
    );
    const key = freshKey();
    const again = button("Try again from here", () => this.tryAgain(mistake, key).catch(complain));
    const terms = "A new save, with new dice. This one is kept.";
    return h("li", {}, face, h("footer", {}, h("small", {}, this.noRetry || terms), !this.noRetry && again));
  }

  luck() {
    const { seats, seat, luck, rolls } = this.review;
    const side = (name, n) =>
      (luck[n] !== 0 || n === seat || seats.length === 2) &&
      h(
        "div",
        {},
        h("dt", {}, pretty(name), n === seat && " (you)"),
        h("dd", {}, h("b", {}, change(luck[n])), ` ${luckWord(luck[n])}`),
      );
    const row = (roll) => {
      const story = `${when(this.review, roll)}, after the roll. ${roll.text}`;
      const face = h(
        "button.review-roll",
        {
          type: "button",
          "aria-pressed": "false",
          onclick: () => this.choose(face, roll.turn, `/moments/${roll.moment}`, story),
        },
        h(roll.swing > 0 ? "b.good" : "b.bad", {}, change(roll.swing)),
        h("span", {}, `${when(this.review, roll)}. ${roll.text}`),
      );
      return face;
    };
    return [
      h("h3", {}, "Each side’s luck"),
      h("dl.review-luck", {}, seats.map(side)),
      rolls.length > 0 && [h("h3", {}, "The rolls that mattered most"), rolls.map(row)],
    ];
  }

  showTurn(index) {
    const { turn, moment } = this.review.turns[index];
    this.choose(null, turn, `/moments/${moment}`, `${turnStory(this.review, index)} The map shows how it ended.`);
  }

  async showMistake(mistake, face) {
    // An order such as a pass has no place on the map, and in the set-up its units may have none either.
    const placed = ({ hex, counters }) => hex || (counters.length > 0 && mistake.turn > 0);
    const caption = [
      `${when(this.review, mistake)}, as you saw it.`,
      placed(mistake.played_place) && [" ", h("b.order-played", {}, "Red"), " is what you played."],
      placed(mistake.better_place) && [" ", h("b.order-better", {}, "Green"), " is better."],
    ];
    const address = `${this.path}/decisions/${mistake.decision}`;
    if (await this.choose(face, mistake.turn, address, caption)) drawOrders(this.map, this.orders, mistake);
  }

  choose(face, turn, address, caption) {
    this.chosen = true;
    for (const each of document.querySelectorAll(".review-mistake, .review-roll")) {
      each.setAttribute("aria-pressed", each === face);
      each.closest("li")?.classList.toggle("chosen", each === face);
    }
    this.graph.select(this.review.turns.findIndex((each) => each.turn === turn));
    return this.showBoard(address, caption);
  }

  /** Resolves to whether the board is shown: a later click overtakes it. */
  async showBoard(address, caption) {
    const asked = ++this.shown;
    const board = await this.ask("GET", address).catch(complain);
    if (!board || asked !== this.shown) return false;
    fill(this.parts.caption, caption);
    fill(this.orders);
    this.map.show(board);
    this.map.reveal(board.focus);
    return true;
  }

  async tryAgain({ decision }, key) {
    const { seats } = await this.ask("POST", `${this.path}/retries`, { decision, key });
    location.assign(linkFor([seats[this.review.seat].token]));
  }
}
