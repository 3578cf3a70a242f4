// Asking the server about whatever is pointed at, without flooding it.

import { Refusal } from "../api.js";

// A pointer that only passes over a hex asks nothing.
const SETTLE_MS = 30;

/** It keeps the answers for one board, and has one request under way at a time. */
export class Asker {
  /** `onanswer()` is called when there is more to draw. */
  constructor(onanswer) {
    Object.assign(this, { onanswer, answers: new Map(), wanted: [] });
  }

  /** `get(path, query)` asks about the board that is now shown. Without it, nothing is asked. */
  reset(get) {
    Object.assign(this, { get, answers: new Map(), wanted: [] });
  }

  /** The answers to these `[path, query]` requests. One that has yet to come is undefined, and is asked for. */
  need(requests) {
    const answers = requests.map((request) => this.answers.get(JSON.stringify(request)));
    this.wanted = requests.filter((_, n) => answers[n] === undefined);
    clearTimeout(this.timer);
    if (this.wanted.length) this.timer = setTimeout(() => this.ask(), SETTLE_MS);
    return answers;
  }

  async ask() {
    const { get, answers } = this;
    const [request] = this.wanted;
    if (this.busy || !get || !request) return;
    this.busy = true;
    try {
      answers.set(JSON.stringify(request), await get(...request));
    } catch (error) {
      // Play has moved on, and a new board is on its way.
      answers.set(JSON.stringify(request), null);
      if (!(error instanceof Refusal)) throw error;
    } finally {
      this.busy = false;
      this.onanswer();
    }
  }
}
