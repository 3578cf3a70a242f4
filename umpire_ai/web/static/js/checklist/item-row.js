// One item of a tick-list: its tick, and the count and size of each of its lots.

import { button, fill, h, keepingFocus, svg } from "../dom.js";
import { same } from "./kept-list.js";

export const LARGEST_COUNT = 9999;
const TO_AN_INCH = { in: 1, cm: 2.54 };
const SMALLEST_SIDE = 0.1;

export class ItemRow {
  /** `onchange(lots, typing)` is called with each change. While the player types, `typing` is the box. */
  constructor(item, onchange) {
    Object.assign(this, { item, onchange, lots: [] });
    this.tick = h("input", { type: "checkbox", onchange: () => this.toggle() });
    const swatch =
      item.colour &&
      svg("svg", { "aria-hidden": "true" }, svg("rect", { fill: item.colour, width: "100%", height: "100%" }));
    const name = h("span", {}, h("b", {}, item.label), item.note && h("small", {}, item.note));
    this.lines = h("div.lots");
    this.fault = h("small.fault", { role: "alert" });
    this.element = h(
      item.sides.length ? "div.item.sized" : "div.item",
      { role: "group", "aria-label": item.label },
      h("label", {}, this.tick, swatch, name),
      this.lines,
      this.fault,
    );
  }

  /** Boxes that already say the same are left alone, since the player may be typing in one. */
  show(lots, unit) {
    if (unit === this.unit && same(lots, this.lots)) return;
    Object.assign(this, { lots, unit });
    this.draw();
  }

  draw() {
    const { item, lots } = this;
    this.tick.checked = lots.length > 0;
    this.element.classList.toggle("ticked", lots.length > 0);
    this.fault.textContent = "";
    const another = item.sides.length > 0 && lots.length > 0 && this.anotherButton();
    keepingFocus(
      this.lines,
      () =>
        fill(
          this.lines,
          lots.map((_, at) => this.line(at)),
          another,
        ),
      () => null,
    );
  }

  anotherButton() {
    const add = () => this.set([...this.lots, { count: 1, sides: [], unit: this.unit }]);
    return button("Another size", add, { class: "plain", "data-key": "another" });
  }

  /** An item that is ticked again gets back what it had. */
  toggle() {
    if (!this.tick.checked) this.before = this.lots;
    this.set(this.tick.checked ? (this.before ?? [{ count: this.item.usual, sides: [], unit: this.unit }]) : []);
  }

  set(lots) {
    this.lots = lots;
    this.draw();
    this.onchange(lots);
  }

  /** A lot of none is taken out. */
  changed(at, changes) {
    return this.lots.map((lot, n) => (n === at ? { ...lot, ...changes } : lot)).filter((lot) => lot.count > 0);
  }

  line(at) {
    const step = (sign, by, name) => {
      const press = () => this.set(this.changed(at, { count: Math.min(LARGEST_COUNT, this.lots[at].count + by) }));
      return button(sign, press, { "aria-label": name, "data-key": `${at} ${name}` });
    };
    const remove = () => this.set(this.changed(at, { count: 0 }));
    return h(
      "div.lot",
      {},
      h("div.stepper", {}, step("−", -1, "One fewer"), this.countBox(at), step("+", 1, "One more")),
      this.item.sides.length > 0 && this.sizeBoxes(at),
      this.lots.length > 1 && button("Remove", remove, { class: "plain" }),
    );
  }

  countBox(at) {
    const box = this.box("Count", at, "numeric", () => String(this.lots[at].count));
    const read = () => {
      const count = /^\s*[0-9]+\s*$/.test(box.value) ? Number(box.value) : 0;
      if (count >= 1 && count <= LARGEST_COUNT) return { count };
      throw new RangeError("Give a count from 1 to 9,999, or untick it.");
    };
    return this.following(box, at, read);
  }

  sizeBoxes(at) {
    const { sides } = this.item;
    const boxes = sides.map(({ label }, n) => this.box(label, at, "decimal", () => this.figure(this.lots[at], n)));
    // A piece with only one side given is square.
    const hint = () => {
      for (const box of boxes) box.placeholder = boxes.find((each) => each.value)?.value ?? "any";
    };
    const read = () => ({
      sides: this.measures(boxes.map((box) => box.value.trim()).filter(Boolean)),
      unit: this.unit,
    });
    const parts = boxes.map((box, n) => [n > 0 && "×", this.following(box, at, read)]);
    hint();
    return h("div.size", { oninput: hint, onfocusout: hint }, parts, h("span", {}, this.unit));
  }

  figure(lot, side) {
    const measure = lot.sides[side];
    if (measure === undefined || lot.unit === this.unit) return String(measure ?? "");
    const converted = (measure / TO_AN_INCH[lot.unit]) * TO_AN_INCH[this.unit];
    return String(Math.max(SMALLEST_SIDE, Number(converted.toFixed(1))));
  }

  /** Either side may be the longer. */
  measures(texts) {
    const sides = texts.map((text) =>
      /^([0-9]+[.,]?|[0-9]*[.,][0-9]{1,2})$/.test(text) ? Number(text.replace(",", ".")) : 0,
    );
    if (sides.some((side) => side < SMALLEST_SIDE)) throw new RangeError("Give a size as a number, such as 12 or 4.5.");
    const most = this.item.sides.map((side) => Number((side.most_inches * TO_AN_INCH[this.unit]).toFixed(1)));
    if (sides.length && (Math.max(...sides) > most[0] || Math.min(...sides) > most.at(-1))) {
      throw new RangeError(`One piece may be at most ${most.join(" × ")} ${this.unit}.`);
    }
    return sides;
  }

  box(label, at, inputmode, text) {
    const attributes = { type: "text", inputmode, autocomplete: "off", enterkeyhint: "done", maxlength: 8 };
    const box = h("input", { ...attributes, value: text(), "aria-label": label, "data-key": `${at} ${label}` });
    box.addEventListener("focus", () => box.select());
    box.addEventListener("keydown", (event) => event.key === "Enter" && box.blur());
    return box;
  }

  /** Each keystroke that makes sense is saved. If the box is left making none, it goes back to what it was. */
  following(box, at, read) {
    let before = { lots: this.lots, text: box.value };
    let fault = "";
    const take = (lots) => {
      this.lots = lots;
      this.onchange(lots, box);
    };
    box.addEventListener("focus", () => (before = { lots: this.lots, text: box.value }));
    box.addEventListener("input", () => {
      try {
        take(this.changed(at, read()));
        fault = "";
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        if (!same(before.lots, this.lots)) take(before.lots);
        fault = error.message;
      }
      box.setAttribute("aria-invalid", String(Boolean(fault)));
      // An empty box or a nought may be on the way to a good figure.
      this.fault.textContent = /^[0.,]*$/.test(box.value) ? "" : fault;
    });
    box.addEventListener("blur", () => {
      if (!fault || !box.isConnected) return;
      box.value = before.text;
      box.removeAttribute("aria-invalid");
      this.fault.textContent = `${fault} It is back as it was.`;
      fault = "";
    });
    return box;
  }
}
