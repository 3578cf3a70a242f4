// Modal sheets.

import { button, h } from "./dom.js";

/** `body` may be a function of `close`. Resolves to the `value` of the button pressed; undefined on Escape. */
export function sheet({ title, body, wide, buttons = [{ label: "Close" }] }) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { class: wide ? "wide" : null, "aria-label": title });
    const close = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const last = (n) => (n === buttons.length - 1 ? { class: "primary", autofocus: true } : {});
    const row = buttons.map(({ label, value }, n) => button(label, () => close(value), last(n)));
    const content = h("div.sheet-body", {}, typeof body === "function" ? body(close) : body);
    dialog.append(h("h2", {}, title), content);
    if (row.length) dialog.append(h("footer", {}, row));
    dialog.addEventListener("close", () => close());
    document.body.append(dialog);
    dialog.showModal();
    // Only now, or it would take the first focus from a form's field. Keys can then scroll it.
    content.tabIndex = 0;
    content.scrollTop = 0;
  });
}

export function confirmed(title, text, label) {
  return sheet({ title, body: h("p", {}, text), buttons: [{ label: "Cancel" }, { label, value: true }] });
}
