// The game so far, on a slider.

import { complain } from "../api.js";
import { sheet } from "../dialog.js";
import { button, fill, h, pretty } from "../dom.js";
import { drawEvents } from "../map/effects.js";
import { HexMap } from "../map/hexmap.js";
import { Overlays } from "../overlays/overlays.js";
import { episodesIn } from "./episodes.js";
import { episodeLine, eventLine } from "./journal.js";

const STEP_MS = 700;

export async function showReplay(table) {
  const replay = new Replay(table);
  await sheet({ title: "Replay", wide: true, body: replay.element });
  clearInterval(replay.timer);
}

class Replay {
  constructor({ seat, rules }) {
    Object.assign(this, { seat, rules, map: new HexMap() });
    this.overlays = new Overlays(this.map);
    this.journal = seat.journal;
    this.moments = seat.moments.filter((events) => events <= seat.shown);
    const last = this.moments.length - 1;
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: last,
      value: 0,
      "aria-label": "Moment",
      oninput: () => this.show(),
    });
    this.play = button("Play", () => this.toggle());
    this.title = h("b");
    this.events = h("div.replay-events", { "aria-live": "polite", tabindex: 0 });
    const step = (sign, label, by) => h("button", { "aria-label": label, onclick: () => this.step(by) }, sign);
    const controls = h(
      "div.replay-controls",
      {},
      this.play,
      step("‹", "Back", -1),
      this.slider,
      step("›", "Forward", 1),
    );
    this.element = h(
      "div.replay",
      { onkeydown: (event) => event.target.matches("select") || this.overlays.shortcut(event) },
      h("header", {}, this.title, this.eyes()),
      this.map.element,
      controls,
      this.events,
    );
    this.show();
  }

  /** After the end there are no secrets. */
  eyes() {
    const { seats, seat, status } = this.seat.standing;
    if (status !== "over") return null;
    const options = seats.map((name, n) => h("option", { value: n, selected: n === seat }, pretty(name)));
    this.through = h("select", { onchange: () => this.show() }, options);
    return h("label", {}, "Seen by ", this.through);
  }

  step(by) {
    this.slider.stepUp(by);
    this.show();
  }

  toggle() {
    this.timer = this.timer
      ? clearInterval(this.timer)
      : setInterval(() => (this.slider.value === this.slider.max ? this.toggle() : this.step(1)), STEP_MS);
    this.play.textContent = this.timer ? "Pause" : "Play";
  }

  /** One board is fetched at a time, and then the latest that is wanted. */
  async show() {
    if (this.fetching) return;
    this.fetching = true;
    const [place, through] = [Number(this.slider.value), this.through?.value];
    const board = await this.seat.get(`/moments/${this.moments[place]}`, { through }).catch(complain);
    this.fetching = false;
    if (!board) return;
    this.title.textContent = board.title;
    this.map.show(board);
    const moment = this.moments[place];
    this.overlays.show(board, (path, query) => this.seat.get(path, { ...query, moment, through }));
    this.tell(this.moments[place - 1] ?? 0, moment);
    if (place !== Number(this.slider.value) || through !== this.through?.value) this.show();
  }

  /** The events from `first` to before `end`, in words and on the map. */
  tell(first, end) {
    const { map, journal } = this;
    const episodes = episodesIn(journal, first, end);
    const { clash } = episodes.findLast((episode) => episode.clash) ?? {};
    for (const label of clash ? [...clash.from, clash.to] : [map.board.focus]) map.reveal(label);
    // After a battle's last event, the board may be another map.
    const events = journal.slice(first, end);
    if (events.some(({ data }) => data.board) && !map.board.overlays.length) fill(map.layers.effects);
    else drawEvents(map, events, episodes);
    const lineOf = (event) => eventLine(event, this.rules);
    const told = ({ clash, events: all, indices }, n) =>
      clash ? episodeLine(episodes[n], lineOf) : all.filter((_, k) => indices[k] >= first).map(lineOf);
    fill(this.events, episodes.map(told));
    this.events.querySelector("details:only-child")?.setAttribute("open", "");
  }
}
