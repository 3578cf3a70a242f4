// The journal: each event with its dice, and the rule that it applied.

import { button, fill, h } from "../dom.js";
import { bulletinFor } from "./bulletins.js";

/** With `rules`, the rule's id opens its text. */
export function eventLine(event, rules) {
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
    event.text,
    " ",
    dice,
    " ",
    rule,
  );
}

export class Journal {
  constructor(table) {
    this.table = table;
    this.element = h("div.journal", { role: "log", tabindex: 0, "aria-label": "Journal" });
    this.following = true;
    this.element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      if (clientHeight && scrollTop !== this.scrolledTo) this.following = scrollHeight - scrollTop - clientHeight < 40;
    });
    new ResizeObserver(() => this.follow()).observe(this.element);
  }

  rewrite() {
    fill(
      this.element,
      Array.from({ length: this.table.seat.shown }, (_, index) => this.line(index)),
    );
    this.follow();
  }

  add(index) {
    this.element.append(this.line(index));
    this.follow();
  }

  line(index) {
    const line = eventLine(this.table.seat.journal[index], this.table.rules);
    const show = bulletinFor(this.table, index);
    if (show) line.append(" ", button("Open", show, { class: "plain" }));
    return line;
  }

  /** It keeps to the end, unless the player has scrolled back. */
  follow() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      if (!this.following) return;
      this.element.scrollTop = this.element.scrollHeight;
      this.scrolledTo = this.element.scrollTop;
    });
  }
}
