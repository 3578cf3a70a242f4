// Showing new events one step at a time, before the player is asked anything.

import { Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { act, drawAttacks } from "../map/effects.js";
import { RESULT, showResult } from "../table/result.js";
import { showBulletin } from "./bulletins.js";
import { eventLine } from "./journal.js";

export const PACES = { Slow: 1.8, Normal: 1, Fast: 0.4, "All at once": 0 };
export const pace = () => PACES[localStorage.getItem("pace")] ?? PACES.Normal;

const READING_MS = 900;
const GLANCE_MS = 250;
const CAPTION_LINES = 3;
// When the turn comes back, so many of the latest attacks are drawn together.
const RECAP = 6;

export class Playback {
  constructor(table) {
    Object.assign(this, { table, seat: table.seat, running: false, skipping: false, wake: () => {} });
    this.attacks = new Set();
    this.caption = h("div.caption", { "aria-hidden": "true" });
  }

  /** The part of the game that is being shown. */
  get heading() {
    return (
      this.seat.journal.slice(0, this.seat.shown + 1).findLast((event) => event.heading)?.text ?? "The game begins"
    );
  }

  async begin() {
    const { seat, table } = this;
    const ended = seat.standing.status === "over" && seat.shown === seat.journal.length;
    this.skipping = seat.shown === 0;
    this.running = true;
    if (seat.shown && seat.shown < seat.journal.length) table.showBoard(await this.boardAt(seat.shown));
    this.running = false;
    await this.catchUp({ rewound: true });
    if (ended) await showResult(table);
  }

  skip() {
    this.skipping = true;
    this.wake();
  }

  async catchUp({ mine, rewound }) {
    const { seat, table } = this;
    if (mine || rewound) this.clear();
    if (mine || rewound) this.attacks.clear();
    if (rewound) table.journal.rewrite();
    if (mine) this.ownUntil = seat.journal.length;
    if (this.running) return;
    this.running = true;
    while (seat.shown < seat.journal.length) {
      await this.showMoment(seat.moments.find((events) => events > seat.shown));
      seat.bookmark(seat.shown);
    }
    this.running = false;
    if (seat.standing.status !== "thinking") this.skipping = false;
    table.redraw();
    if (table.decision && this.attacks.size) drawAttacks(table.map, [...this.attacks].slice(-RECAP));
  }

  clear() {
    fill(this.caption);
    fill(this.table.map.layers.effects);
  }

  async showMoment(end) {
    const { seat, table } = this;
    const quick = this.skipping || !pace() || [seat.shown, end - 1].every((index) => this.passesOver(index));
    this.mine = end <= this.ownUntil;
    table.redraw();
    const after = quick ? null : await this.boardAt(end);
    this.clear();
    fill(table.map.layers.offers);
    if (!this.mine || quick) table.map.point(null);
    while (seat.shown < Math.min(end, seat.journal.length)) await this.showEvent(seat.shown++, after);
    if (after) table.showBoard(after);
  }

  async showEvent(index, after) {
    const { seat, table } = this;
    const event = seat.journal[index];
    const episode = table.journal.add(index);
    if (this.passesOver(index)) return;
    // An event with a board of its own ends a battle, and its attacks have no place on the next map.
    if (event.data.board) this.attacks.clear();
    else if (episode.clash) this.attacks.add(episode);
    if (after && !this.skipping && event.kind !== RESULT && !event.data.board) {
      fill(this.caption, [...this.caption.children].slice(1 - CAPTION_LINES), eventLine(event));
      const acting = act(table.map, event, episode, after, (ms) => this.pause(ms));
      this.caption.classList.toggle("high", table.map.viewport.looksLow);
      await acting;
      const routine = !event.rolls.length && !event.reveals && !event.heading;
      const repeated = event.kind === seat.journal[index - 1]?.kind && !event.rolls.length && !event.data.hex;
      if (!this.mine) await this.pause(routine || repeated ? GLANCE_MS : READING_MS);
    }
    if (event.kind === RESULT) table.redraw();
    // A fault in a game's own sheet must not stop the game.
    await showBulletin(table, index, () => this.setScene(index)).catch(reportError);
  }

  /** The game may say that an event is only for the journal. */
  passesOver(index) {
    return this.table.screens.passesOver?.(this.seat.journal, index, this.table.kit);
  }

  /** A bulletin is read over the board that it is about. */
  async setScene(index) {
    this.clear();
    this.table.showBoard(await this.boardAt(this.seat.moments.find((events) => events > index)));
  }

  async boardAt(events) {
    const { seat } = this;
    if (events === seat.journal.length) return seat.standing.board;
    try {
      return await seat.get(`/moments/${events}`);
    } catch (error) {
      // Another seat's undo may have taken the moment back.
      if (!(error instanceof Refusal)) throw error;
      return seat.standing.board;
    }
  }

  pause(ms) {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (this.skipping) resolve();
      else setTimeout(resolve, ms * pace());
    });
  }
}
