// A lesson's coach: its card at the head of the orders, its pointer, and the sheet that ends the lesson.

import { complain } from "../api.js";
import { sheet } from "../dialog.js";
import { button, fill, h, svg } from "../dom.js";
import { outline, place } from "../map/geometry.js";
import { DONE } from "../orders/choices.js";
import { startLesson } from "../start/cards.js";
import { showResult } from "../table/result.js";

export class Coach {
  constructor(table) {
    this.table = table;
    this.pointer = svg("g.coach-pointer");
    this.words = h("div", { role: "status" });
  }

  get coaching() {
    return this.table.seat.standing.coaching;
  }

  /** The order that the coach advises, if the player can give it now. */
  get choice() {
    return this.table.decision?.board.choices.find((choice) => choice.action === this.coaching.action);
  }

  /** Call it once the map, the prompt and the orders are drawn. */
  draw() {
    const { root, parts, playback, map } = this.table;
    if (!this.coaching) return;
    root.classList.add("with-coach");
    // What the coach says may tell of events that are still to be shown.
    if (!playback.running) this.said = this.coaching;
    const { choice, said } = this;
    map.svg.append(fill(this.pointer));
    if (!said) return;
    const waiting = playback.running && (playback.mine ? "Let us see how that goes." : "Watch what happens.");
    const how = choice && this.pointAt(choice);
    const lines = waiting
      ? h("p.quiet", {}, waiting)
      : [said.news && h("p.news", {}, said.news), h("p.advice", {}, said.advice), how && h("p.how", {}, how)];
    const over = !waiting && this.table.seat.standing.status === "over";
    const next = over && this.sequels().map(({ label, value }) => button(label, value));
    const card = [subjects(said), fill(this.words, lines), next && h("div.stack", {}, next.reverse())];
    const below = parts.orders.querySelector(":scope > :not(.hint)");
    parts.orders.insertBefore(h("section.coach", { "aria-label": "Your coach" }, card), below);
  }

  /** Marks what to click, and says so. */
  pointAt(choice) {
    const { map, mapOrders, parts, commands, groups } = this.table;
    const give = (label, attributes) =>
      button(label, () => commands.choose(choice), { "data-key": "coach", ...attributes });
    if (groups.chosen) return "Press Cancel first, to order one platoon at a time.";
    if (choice.group === DONE) {
      const control = parts.prompt.querySelector("[data-key=hold]") ?? parts.prompt.querySelector("[data-key=main]");
      control.classList.add("pointed");
      return `Press “${control.textContent}”, above the map.`;
    }
    const label = choice.hex || choice.counter ? mapOrders.placeOf(choice) : null;
    if (!label) return give(choice.label, { class: "primary" });
    const arrow = svg("path.arrow", { d: "M0-30L-13-48H-5V-64H5V-48H13Z" });
    const ring = svg("path.halo", { d: outline([0, 0], 33) });
    fill(this.pointer, svg("g", { transform: place(map.centres.get(label)), "data-points-at": label }, ring, arrow));
    if (choice !== this.revealed) map.reveal(label);
    this.revealed = choice;
    const touch = matchMedia("(pointer: coarse)").matches;
    const rest = choice.data.verb === "select" ? ", to pick it up first" : touch ? ", and again to confirm" : "";
    const thing = choice.hex ? "hex" : choice.data.verb === "select" ? "platoon" : "enemy";
    return [
      `${touch ? "Tap" : "Click"} the ${thing} under the arrow${rest}. `,
      give("Do it for me", { class: "plain" }),
    ];
  }

  /** Buttons for what may come after the lesson, the likeliest last. */
  sequels() {
    const { table } = this;
    const { game } = table.seat.standing;
    const again = () => startLesson(game, sessionStorage.getItem("host")).catch(complain);
    const won = Object.values(this.coaching.subjects).at(-1);
    return [
      won
        ? { label: "Fight a full battle", value: () => location.assign(`/#${game}`) }
        : { label: "Try the lesson again", value: again },
      table.game.review && { label: "Review this battle", value: () => table.kit.review() },
    ].filter(Boolean);
  }

  async showEnding() {
    const { subjects: met, news, advice } = this.coaching;
    const missed = Object.keys(met).filter((name) => !met[name]);
    const won = Object.values(met).at(-1);
    const body = [
      subjects({ subjects: met }),
      h("p.lead", {}, news),
      h("p", {}, advice),
      won &&
        h("p", {}, "A full battle has more platoons. “Move all” gives them one destination, and Hint gives advice."),
      won && missed.length > 0 && h("p.quiet", {}, `Still to try: ${missed.join(" and ").toLowerCase()}.`),
    ];
    const buttons = [
      { label: "See the score", value: () => showResult(this.table) },
      { label: "All games", value: () => location.assign("/") },
      ...this.sequels(),
    ];
    await (await sheet({ title: won ? "Lesson won" : "The lesson is over", body, buttons }))?.();
  }
}

function subjects({ subjects: met, subject }) {
  const item = (name) =>
    h(
      met[name] ? "li.met" : "li",
      { "aria-current": name === subject ? "step" : null, "aria-label": met[name] ? `${name}: done` : null },
      name,
    );
  return h("ol.subjects.no-terms", { "aria-label": "The lesson’s subjects" }, Object.keys(met).map(item));
}
