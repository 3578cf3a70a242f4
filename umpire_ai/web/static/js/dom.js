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

const DOUBLE_MS = 350;
const DOUBLE_PIXELS = 24;
const STEPPER = /^[-+−]$/;
// The last time that a finger or pen was lifted; null once a mouse or a key has been used.
let lastTap = null;
let lastPress = { at: 0 };

function noteTap({ pointerType, timeStamp: at, clientX: x, clientY: y }) {
  const second = lastTap && at - lastTap.at < DOUBLE_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_PIXELS;
  lastTap = pointerType === "mouse" ? null : { at, x, y, second };
}

addEventListener("pointerup", noteTap, true);
addEventListener("keydown", () => (lastTap = null), true);

/** Whether this is the second of a double click or tap. WebKit counts clicks but not taps, so those are timed. */
export const isSecond = (event) =>
  lastTap ? lastTap.second && event.timeStamp - lastTap.at < DOUBLE_MS : event.detail > 1;

/** Whether a press is the rest of a double click or tap, and not a button pressed again on purpose. */
function isEcho(event) {
  const { currentTarget, timeStamp } = event;
  const name = currentTarget.getAttribute("aria-label") ?? currentTarget.textContent;
  const unhurried = timeStamp - lastPress.at >= DOUBLE_MS;
  const meant = name === lastPress.name && (unhurried || STEPPER.test(currentTarget.textContent));
  if (isSecond(event) && !meant) return true;
  lastPress = { name, at: timeStamp };
  return false;
}

/** The second of a double click or tap does nothing: it would land on the next decision's button.
 * A button labelled + or − counts every press. */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", ...attributes, onclick: (event) => isEcho(event) || onclick(event) }, label);
}

export function pretty(name) {
  const words = String(name).replace(/(\D)[-_]+/g, "$1 ");
  return capitalised(words.replace(/\b(us|hq|nato)\b/g, (word) => word.toUpperCase()));
}

export const capitalised = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** A seat's name within a sentence: "the Germans", "NATO" or "Force 1". */
export const seatPhrase = (name) => (name.endsWith("s") ? `the ${pretty(name)}` : pretty(name));

/** Who plays a seat: a policy's name, perhaps with options, or nothing for a person. */
export function playerTitle(name) {
  const bare = name?.includes("=") ? name.split(":")[0] : name;
  return bare === "ismcts" ? "Tree search" : pretty(bare || "a person");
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

const noticeLine = document.getElementById("notice");
let noticeTimer;

/** In a game it lies on the map, clear of the buttons, and in the half that the counter in hand is not in. */
function placeNotice() {
  const stage = document.querySelector(".table:not(.with-companion) .stage");
  const [frame, held] = [stage, stage?.querySelector(".counter.selected")].map((each) => each?.getBoundingClientRect());
  noticeLine.classList.toggle("high", Boolean(held) && held.top > frame.top + frame.height / 2);
  const parent = stage ?? document.body;
  if (noticeLine.parentNode !== parent) parent.append(noticeLine);
}

/** A line over the page. Without `seconds` it stays until the next. A `calm` one tells of nothing wrong. */
export function notice(text, seconds = 0, calm = false) {
  clearTimeout(noticeTimer);
  placeNotice();
  noticeLine.classList.toggle("calm", calm);
  noticeLine.textContent = text;
  if (seconds) noticeTimer = setTimeout(() => notice(""), 1000 * seconds);
}
