// The text of the rules that an event cites.

import { call } from "../api.js";
import { sheet } from "../dialog.js";
import { button, h } from "../dom.js";

const ID = /([A-Z]+-\d+[a-z]?(?:\.\d+)?)/;

export class Rules {
  constructor(seat, game) {
    Object.assign(this, { seat, game });
  }

  async show(ids) {
    const { token, standing } = this.seat;
    this.book ??= new Map(
      (await call("GET", `/games/${standing.game}/rules`, { token })).map((rule) => [rule.id, rule]),
    );
    await sheet({
      title: ids.length > 1 ? "The rules applied" : "The rule applied",
      body: ids.map((id) => this.text(id)),
    });
  }

  text(id) {
    const rule = this.book.get(id);
    if (!rule) return h("p", {}, `This game has no text for ${id}.`);
    const part = ({ heading, text }) => h("p", {}, h("b", {}, `${heading}. `), this.linked(text));
    return h("section.rule-text", {}, h("h3", {}, `${id} · ${rule.section}`), rule.parts.map(part));
  }

  linked(text) {
    return text
      .split(ID)
      .map((part) => (this.book.has(part) ? button(part, () => this.show([part]), { class: "rule" }) : part));
  }
}
