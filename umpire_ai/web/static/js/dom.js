// Building elements. Strings become text nodes and never markup, so whatever a player typed stays text.

function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** `tag` may end in classes, as in `p.note.small`. */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  return dressed(document.createElement(name), { class: classes.join(" ") || null, ...attributes }, children);
}

export function svg(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  return dressed(element, { class: classes.join(" ") || null, ...attributes }, children);
}

/** Empty and false children are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Number.POSITIVE_INFINITY).filter(Boolean));
  return element;
}

const DOUBLE_CLICK_MS = 350;
let lastPress = { at: 0 };

/** Whether a click is the rest of a double click, and not a button pressed again on purpose. */
function isEcho({ detail, timeStamp, currentTarget }) {
  const name = currentTarget.ariaLabel ?? currentTarget.textContent;
  if (detail > 1 && (name !== lastPress.name || timeStamp - lastPress.at < DOUBLE_CLICK_MS)) return true;
  lastPress = { name, at: timeStamp };
  return false;
}

/** The second click of a double click does nothing: it would land on the next decision's button. */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", ...attributes, onclick: (event) => isEcho(event) || onclick(event) }, label);
}

export function pretty(name) {
  const words = String(name).replace(/(?<=\D)[-_]/g, " ");
  return words.replace(/\b(us|hq|nato)\b/g, (word) => word.toUpperCase()).replace(/^./, (first) => first.toUpperCase());
}

export const figure = (number) => number.toLocaleString("en");

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** Redraws, and gives the focus back to the control with the same `data-key`, or else to `fallback(before)`. */
export function keepingFocus(root, redraw, fallback) {
  const before = document.activeElement;
  redraw();
  if (before === document.body || (before?.isConnected && !before.disabled)) return;
  const twin = [...root.querySelectorAll("[data-key]")].find((each) => each.dataset.key === before?.dataset.key);
  (twin && !twin.disabled ? twin : fallback(before))?.focus({ preventScroll: true });
}

let noticeTimer;

/** A line at the foot of the page. Without `seconds` it stays until the next. */
export function notice(text, seconds = 0) {
  clearTimeout(noticeTimer);
  document.getElementById("notice").textContent = text;
  if (seconds) noticeTimer = setTimeout(() => notice(""), 1000 * seconds);
}
