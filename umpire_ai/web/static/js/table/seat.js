// One seat's line to the server: its standing, and its copy of its journal.

import { call, complain, Refusal } from "../api.js";
import { notice } from "../dom.js";

export const TOO_EARLY = "The last order was still being carried out, so this one was not given.";
export const TOO_LATE = "Play had moved on, so that order was not given.";

export class Seat {
  constructor(token) {
    const [match, number] = token.split(".");
    Object.assign(this, { token, number: Number(number), path: `/matches/${match}/seats/${number}` });
    this.journal = [];
    this.moments = [];
    /** How many events the player has been shown. */
    this.shown = 0;
    /** Called with `{mine, rewound}` whenever the standing changes. */
    this.onchange = () => {};
  }

  get asked() {
    return { decision: this.standing.decision, revision: this.standing.revision };
  }

  /** The seat for which play waits: one that must answer a request for an undo, or else the one to move. */
  get awaited() {
    return this.standing.undo_request?.waiting_for[0] ?? this.standing.to_move;
  }

  /** Nothing can change until this player acts. */
  get alone() {
    const { players, status } = this.standing;
    return status === "over" || (status === "yours" && players.length === 2 && players.some(Boolean));
  }

  /** The browser remembers how far the player has read, so that a reload loses no news. */
  bookmark(shown = this.bookmarked) {
    this.bookmarked = shown;
    const { decision, delegated } = this.standing;
    localStorage.setItem(this.path, JSON.stringify({ shown, decision, delegated }));
  }

  /** A new game is told from its beginning. One that has been played on elsewhere is not told again. */
  findPlace() {
    const mark = JSON.parse(localStorage.getItem(this.path));
    const { decision } = this.standing;
    const holds = mark && (mark.delegated || mark.decision === decision) && [0, ...this.moments].includes(mark.shown);
    this.shown = holds ? mark.shown : decision ? this.journal.length : 0;
    this.bookmark(this.shown);
  }

  get(path, query) {
    return call("GET", this.path + path, { token: this.token, query });
  }

  async open() {
    this.take(await this.get("", { cursor: this.standing?.cursor }));
  }

  /** An `implied` order is the page's own, and is undone with the player's last. */
  act(action, implied = false) {
    return this.send("POST", "/actions", { ...this.asked, action, implied });
  }

  orderGroup(units, place) {
    return this.send("POST", "/group-orders", { revision: this.standing.revision, units, place });
  }

  putDown() {
    return this.send("POST", "/put-down", { revision: this.standing.revision });
  }

  undo(force) {
    return this.send("POST", "/undo", { revision: this.standing.revision, force });
  }

  askUndo() {
    return this.send("POST", "/undo-request", { revision: this.standing.revision });
  }

  answerUndo(agree) {
    return this.send("POST", "/undo-answer", { revision: this.standing.revision, agree });
  }

  concede() {
    return this.send("POST", "/concession", { revision: this.standing.revision });
  }

  submit(form, data) {
    return this.send("POST", "/forms", { revision: this.standing.revision, form, data });
  }

  handOver(span) {
    return this.send("POST", "/auto", { ...this.asked, span });
  }

  takeBack() {
    return this.send("DELETE", "/auto");
  }

  refresh() {
    this.refreshing = this.send("GET", "");
    return this.refreshing;
  }

  /** One request at a time, so that answers cannot cross. Resolves to the answer, or false if it is dropped. */
  async send(method, path, body) {
    const players = method !== "GET" && !body?.implied;
    const dropped = (why) => {
      if (players) notice(why, 6);
      return false;
    };
    // An order given as a tablet wakes must not be lost to the refresh.
    if (this.sending) await this.refreshing?.catch(() => {});
    if (this.sending) return dropped(TOO_EARLY);
    this.stopListening();
    let finish;
    this.sending = new Promise((resolve) => (finish = resolve));
    try {
      const query = { cursor: this.standing.cursor };
      const answer = await call(method, this.path + path, { token: this.token, body, query });
      this.take(answer, players && method === "POST");
      return answer;
    } catch (error) {
      if (error.code !== "stale") throw error;
      await this.open();
      return dropped(TOO_LATE);
    } finally {
      this.sending = null;
      finish();
      this.listen();
    }
  }

  /** While anyone else can change the match, a request waits at the server for news. */
  async listen() {
    if (this.listener || this.away || this.alone) return;
    this.listener = new AbortController();
    const { signal } = this.listener;
    const { cursor, revision } = this.standing;
    try {
      const news = await call("GET", this.path, { token: this.token, query: { cursor, revision }, signal });
      if (signal.aborted) return;
      this.listener = null;
      this.take(news);
      this.listen();
    } catch (error) {
      if (error instanceof Refusal || !signal.aborted) complain(error);
    }
  }

  stopListening() {
    this.listener?.abort();
    this.listener = null;
  }

  take(standing, mine = false) {
    if (standing.revision === this.standing?.revision) return;
    const rewound = standing.first_event < this.journal.length || standing.decision < this.standing?.decision;
    this.journal = [...this.journal.slice(0, standing.first_event), ...standing.events];
    this.moments = [...this.moments.filter((events) => events <= standing.first_event), ...standing.moments];
    this.standing = standing;
    if (rewound) this.shown = this.journal.length;
    if (this.bookmarked !== undefined) this.bookmark(rewound ? this.shown : this.bookmarked);
    this.onchange({ mine, rewound });
  }
}
