// The note that explains a term. Pointing or focus shows it, and a click, a tap or Enter pins it with its links.
// A term on a button is the button's, so there it takes a long press, and the note is never in the way of a click.

import { fill, h } from "../dom.js";

const DWELL_MS = 400;
const HOLD_MS = 500;
const GAP = 6;

export class Tip {
  /** `explain(element, pinned)` gives the note for a term, or for all the terms in an element. */
  constructor(explain, signal) {
    this.explain = explain;
    this.element = h("div.term-tip.no-terms", { id: "term-tip", role: "tooltip" });
    const on = (name, handler) => addEventListener(name, handler.bind(this), { signal, capture: true });
    on("pointerover", this.pointed);
    on("pointerdown", this.pressed);
    for (const name of ["pointerup", "pointercancel"]) on(name, () => clearTimeout(this.timer));
    on("click", this.clicked);
    on("contextmenu", (event) => this.holding && event.preventDefault());
    on("focusin", this.focused);
    on("keydown", this.keyed);
    on("scroll", ({ target }) => this.anchor && target.contains(this.anchor) && this.place());
    on("resize", this.hide);
    signal.addEventListener("abort", () => this.hide());
  }

  pointed({ target, pointerType }) {
    if (pointerType !== "mouse" || this.pinned) return;
    this.hide();
    if (target.matches("dfn")) this.soon(DWELL_MS, () => this.show(target));
  }

  pressed({ target, pointerType }) {
    this.held = false;
    this.holding = pointerType !== "mouse" && buttonWithTerms(target);
    if (!this.element.contains(target) && target !== this.anchor) this.hide();
    if (!this.holding) return;
    this.soon(HOLD_MS, () => {
      this.held = true;
      this.show(this.holding);
    });
  }

  clicked(event) {
    const { target } = event;
    if (this.held) {
      this.held = false;
      event.stopPropagation();
    } else if (target.matches("dfn") && !target.closest("button")) this.toggle(target);
    else if (target.closest("button")) setTimeout(() => this.hide());
  }

  focused({ target }) {
    if (this.element.contains(target) || target === this.anchor || !target.matches(":focus-visible")) return;
    this.hide();
    if (target.matches("dfn")) this.show(target);
    else if (buttonWithTerms(target)) this.soon(2 * DWELL_MS, () => this.show(target));
  }

  keyed(event) {
    const { key, target } = event;
    this.held = false;
    if (key === "Escape" && this.anchor) {
      if (this.element.contains(target)) this.anchor.focus();
      this.hide();
    } else if (key === "Enter" && target.matches("dfn")) {
      this.show(target, true);
      this.element.querySelector("button")?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  soon(ms, work) {
    clearTimeout(this.timer);
    this.timer = setTimeout(work, ms);
  }

  toggle(anchor) {
    if (this.pinned && anchor === this.anchor) this.hide();
    else this.show(anchor, true);
  }

  show(anchor, pinned = false) {
    this.hide();
    if (!anchor.isConnected) return;
    Object.assign(this, { anchor, pinned });
    anchor.setAttribute("aria-describedby", this.element.id);
    this.element.classList.toggle("pinned", pinned);
    // Only what is in a modal sheet shows above it.
    (anchor.closest("dialog") ?? document.body).append(fill(this.element, this.explain(anchor, pinned)));
    this.place();
  }

  /** Above the term, where a finger does not hide it, unless there is no room. */
  place() {
    const { left, top, bottom } = this.anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const within = (value, most) => `${Math.max(GAP, Math.min(value, most - GAP))}px`;
    style.left = within(left, document.documentElement.clientWidth - width);
    style.top = within(top > height + 2 * GAP ? top - height - GAP : bottom + GAP, innerHeight - height);
  }

  hide() {
    clearTimeout(this.timer);
    this.anchor?.removeAttribute("aria-describedby");
    Object.assign(this, { anchor: null, pinned: false });
    this.element.remove();
  }

  dropIfStranded() {
    if (this.anchor && !this.anchor.isConnected) this.hide();
  }
}

function buttonWithTerms(target) {
  const button = target.closest("button");
  return button?.querySelector("dfn") ? button : null;
}
