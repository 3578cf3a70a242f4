// A tick-list that the server keeps, and this browser's changes to it.
//
// A change waits in localStorage until the server has it, so a reload or a dropped connection loses nothing.

import { call, Refusal } from "../api.js";
import { uploadOf } from "../fields.js";

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** It sends a `change` event whenever there is something new to show. */
export class KeptList extends EventTarget {
  constructor(game, option, token) {
    super();
    const { kept } = game.options.properties[option];
    Object.assign(this, {
      game,
      option,
      token,
      kept,
      key: `list ${kept.as}`,
      path: `/games/${game.name}/lists/${option}`,
    });
    Object.assign(this, { saved: null, fault: "", work: Promise.resolve() });
  }

  get unsent() {
    return JSON.parse(localStorage.getItem(this.key)) ?? { stock: {} };
  }

  set unsent(changes) {
    if (changes.unit || Object.keys(changes.stock).length) localStorage.setItem(this.key, JSON.stringify(changes));
    else localStorage.removeItem(this.key);
  }

  get isSaved() {
    return localStorage.getItem(this.key) === null;
  }

  /** The lots of each item that has any, by name. */
  get stock() {
    return new Map(Object.entries({ ...this.saved?.stock, ...this.unsent.stock }).filter(([, lots]) => lots.length));
  }

  get unit() {
    return this.unsent.unit ?? this.saved?.unit ?? "in";
  }

  /** `stock` has the new lots of some items. */
  change({ stock, unit }) {
    const { unsent } = this;
    this.unsent = { stock: { ...unsent.stock, ...stock }, unit: unit ?? unsent.unit };
    this.fault = "";
    this.dispatchEvent(new Event("change"));
    return this.inTurn(() => this.send());
  }

  /** Sends what is waiting, and fetches what another device has changed. */
  refresh() {
    return this.inTurn(async () => {
      this.fault = "";
      this.saved = await call("GET", this.path, { token: this.token });
      await this.send();
    });
  }

  inTurn(job) {
    this.work = this.work
      .then(job)
      .catch((error) => {
        if (!(error instanceof Refusal)) reportError(error);
        this.fault = error.message;
      })
      .then(() => this.dispatchEvent(new Event("change")));
    return this.work;
  }

  async send() {
    if (this.isSaved) return;
    const body = this.unsent;
    try {
      this.saved = await call("PATCH", this.path, { token: this.token, body });
    } catch (error) {
      // A change that is itself at fault would hold up every later one. One that met a full disk waits.
      if (["invalid", "malformed", "too_large"].includes(error.code)) this.forget(body);
      throw error;
    }
    this.forget(body);
  }

  forget(sent) {
    const { stock, unit } = this.unsent;
    const newer = Object.entries(stock).filter(([name, lots]) => !same(lots, sent.stock[name]));
    this.unsent = { stock: Object.fromEntries(newer), unit: unit === sent.unit ? undefined : unit };
  }

  /** As CSV. Throws if the server lacks a change. */
  async file() {
    await this.work;
    if (!this.isSaved) await this.refresh();
    if (!this.isSaved) throw new Error(`Your ${this.option} is not saved. ${this.fault}`);
    return call("GET", `${this.path}/file`, { token: this.token, raw: true });
  }

  async upload() {
    return uploadOf(`${this.option}.csv`, new Uint8Array(await (await this.file()).arrayBuffer()));
  }

  /** The server's reading of a file, with its questions. */
  review(file, answers) {
    const body = { files: { [this.option]: file }, answers };
    return call("POST", `/games/${this.game.name}/files/${this.option}/reading`, { token: this.token, body });
  }

  async stockIn(file) {
    return new Map(Object.entries(await call("POST", `${this.path}/stock`, { token: this.token, body: file })));
  }
}
