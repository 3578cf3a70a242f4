// On the form for a new game: the tick-list that does in place of a file, and whether this game will use it.

import { button, fill, h, pretty } from "../dom.js";

export class KeptField {
  /** `review` is that of a file for this game alone, and `fields` are all the form's. `open` shows the list. */
  constructor(list, review, fields, open) {
    const named = (name) => fields.find((field) => field.name === name)?.input;
    Object.assign(this, { list, review, name: list.option, when: named(list.kept.when), unit: named(list.kept.unit) });
    this.use = h("input", { type: "checkbox", checked: true, name: `use-${this.name}` });
    this.choice = h("label.field.tick", {}, h("b", {}, "Use it in this game"), this.use);
    this.summary = h("p");
    this.remark = h("small");
    this.fault = h("p.fault");
    this.open = button("", open);
    const file = h("details", {}, h("summary", {}, "Use a file for this game only"), review.field.element);
    const heading = h("header", {}, h("h3", {}, `My ${this.name}`), this.open);
    const parts = [heading, this.summary, this.fault, this.choice, this.remark, file];
    this.element = h("section.kept", { "aria-label": `My ${this.name}` }, parts);
    this.unit?.addEventListener("change", () => (this.unit = null));
    this.draw();
  }

  get isOffered() {
    return this.list.stock.size > 0 && (this.when?.checked ?? true) && this.review.element.hidden;
  }

  draw() {
    const { list, when } = this;
    const isEmpty = list.stock.size === 0;
    this.open.textContent = isEmpty ? "Tick what I own" : "Change it";
    this.summary.textContent = list.saved?.summary;
    this.fault.textContent = list.fault || list.saved?.fault;
    this.choice.hidden = !this.isOffered;
    this.element.classList.toggle("used", this.isOffered && this.use.checked);
    const why = this.review.element.hidden
      ? when && `It is used when ${pretty(when.name)} is ticked.`
      : "The file is used in its place.";
    fill(this.remark, !isEmpty && !this.isOffered && why);
    // The game measures as the list does, until the player chooses otherwise.
    const option = [...(this.unit?.options ?? [])].find((each) => each.dataset.value === list.unit);
    if (option) option.selected = true;
  }

  /** The list as a file, if the game is to use it. */
  async read() {
    await this.list.work;
    return this.isOffered && this.use.checked ? this.list.upload() : undefined;
  }
}
