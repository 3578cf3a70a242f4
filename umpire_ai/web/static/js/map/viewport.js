// Panning and zooming by mouse, wheel and touch.

import { between, distance, RADIUS } from "./geometry.js";

const MARGIN = 28;
// A press that moves further is a drag. A finger slides more than a mouse.
const DRAG_PIXELS = { mouse: 7, finger: 16 };
// Pixels to a unit of the map: the most, the most at first, and the least at which a whole map is legible.
const CLOSEST = 3;
const ROOMY = 1.35;
const LEGIBLE = 0.66;
// With a mouse, counters may be this much smaller than the least, if the whole map is then in view.
const LEEWAY = matchMedia("(pointer: coarse)").matches ? 1 : 0.78;

export class Viewport {
  /** `ontap` and `onhover` are given a point of the map, and the pointer's event. `least` bounds the first scale.
   * `ongrab` is given the point pressed. If it returns `{move, drop, cancel}`, a drag goes to those and does not pan. */
  constructor(element, { ontap, onhover, ongrab, least, whole }) {
    Object.assign(this, {
      element,
      ontap,
      onhover,
      ongrab,
      least,
      whole,
      size: [1, 1],
      centre: [0, 0],
      scale: 1,
      pointers: new Map(),
    });
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.lift(event));
    element.addEventListener("pointercancel", (event) => this.release(event, false));
    element.addEventListener(
      "click",
      (event) => this.dragged || this.touched || ontap(this.toMap(spot(event)), event, false),
    );
    // Or the browser would add a click to a tap, and might take a quick drag for a fling and swallow the next tap.
    element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    new ResizeObserver(() => this.resized()).observe(element);
  }

  get box() {
    return this.element.getBoundingClientRect();
  }

  /** Whether what was last revealed is in the lower half of the picture. */
  get looksLow() {
    return this.focus?.[1] > this.centre[1];
  }

  /** The scales at which the map's width and its height fit. */
  get fits() {
    return [this.box.width, this.box.height].map((pixels, axis) => pixels / (this.size[axis] + 2 * MARGIN));
  }

  /** The whole map if it is legible so, or else its whole width. */
  get firstScale() {
    const whole = Math.min(...this.fits);
    if (this.surveying) return Math.min(whole, ROOMY);
    if (whole >= Math.max(LEGIBLE, LEEWAY * this.least)) return Math.min(whole, ROOMY);
    return clamp(this.whole ? whole : this.fits[0], this.least, ROOMY);
  }

  frame(size, focus) {
    Object.assign(this, { size, focus, adjusted: false });
    this.scale = this.firstScale;
    this.centre = focus ?? size.map((length) => length / 2);
    this.measure();
    this.apply();
  }

  /** While `on`, the map opens whole, however small that makes it. */
  survey(on) {
    if (on === Boolean(this.surveying)) return;
    this.surveying = on;
    this.frame(this.size, this.focus);
  }

  measure() {
    const { top, width, height } = this.box;
    this.seen = { width, height, middle: scrollY + top + height / 2 };
    return this.seen;
  }

  /** A bar that grows above the map does not move it. A screen that is turned keeps its centre, or finds the focus. */
  resized() {
    const before = this.seen;
    const { width, height } = this.measure();
    if (!width || !height) return;
    const sameWidth = width === before?.width && this.scale > 0;
    if (!sameWidth && !this.adjusted) return this.frame(this.size, this.focus);
    if (sameWidth) this.centre = [this.centre[0], this.centre[1] + (this.seen.middle - before.middle) / this.scale];
    this.scale = this.adjusted ? Math.max(this.scale, Math.min(...this.fits, ROOMY)) : this.firstScale;
    this.apply();
  }

  /** Whether the whole of the hex at this point is in the picture. */
  shows(at) {
    const { width, height } = this.box;
    const room = (pixels) => pixels / this.scale / 2 - RADIUS;
    return [width, height].every((pixels, axis) => Math.abs(at[axis] - this.centre[axis]) <= room(pixels));
  }

  /** Pans no further than it must. */
  reveal(at) {
    this.focus = at;
    const reach = [this.box.width, this.box.height].map((pixels) => Math.max(0, pixels / this.scale / 2 - 4 * RADIUS));
    this.centre = this.centre.map((value, axis) => clamp(value, at[axis] - reach[axis], at[axis] + reach[axis]));
    this.apply();
  }

  zoom(factor, about = this.centre) {
    const before = this.scale;
    this.scale = clamp(before * factor, Math.min(...this.fits, ROOMY), CLOSEST);
    this.centre = between(about, this.centre, before / this.scale);
    this.adjusted = true;
    this.apply();
  }

  toMap([x, y]) {
    const { left, top, width, height } = this.box;
    return [x - left - width / 2, y - top - height / 2].map((pixels, axis) => this.centre[axis] + pixels / this.scale);
  }

  /** In pixels from the element's corner. */
  toPixels(at) {
    return [this.box.width, this.box.height].map(
      (pixels, axis) => pixels / 2 + (at[axis] - this.centre[axis]) * this.scale,
    );
  }

  apply() {
    if (!this.box.width || !this.box.height || !this.scale) return;
    const span = [this.box.width / this.scale, this.box.height / this.scale];
    this.centre = this.centre.map((value, axis) => {
      const slack = Math.max(0, this.size[axis] / 2 + MARGIN - span[axis] / 2);
      return clamp(value, this.size[axis] / 2 - slack, this.size[axis] / 2 + slack);
    });
    this.element.setAttribute(
      "viewBox",
      [...this.centre.map((value, axis) => value - span[axis] / 2), ...span].join(" "),
    );
  }

  press(event) {
    selectNothing();
    if (event.isPrimary) this.pointers.clear();
    this.pointers.set(event.pointerId, spot(event));
    this.dragged = this.pointers.size > 1;
    this.touched = event.pointerType !== "mouse";
    this.held?.cancel();
    this.held = this.dragged ? null : this.ongrab(this.toMap(spot(event)));
  }

  /** A browser sends no click for a tap that slides, so a tap is taken here, at the place where the finger landed. */
  lift(event) {
    const landed = this.pointers.get(event.pointerId);
    this.release(event, this.dragged);
    if (landed && this.touched && !this.dragged) this.ontap(this.toMap(landed), event, true);
  }

  release(event, drops) {
    this.pointers.delete(event.pointerId);
    this.held?.cancel();
    if (drops) this.held?.drop(this.toMap(spot(event)));
    this.held = null;
  }

  move(event) {
    const [from, to] = [this.pointers.get(event.pointerId), spot(event)];
    if (!from || !event.buttons) {
      if (event.pointerType === "mouse") this.onhover(this.toMap(to), event);
    } else if (this.dragged || distance(from, to) > DRAG_PIXELS[this.touched ? "finger" : "mouse"]) {
      this.dragged = true;
      this.element.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, to);
      if (this.held) this.held.move(this.toMap(to));
      else this.drag(from, to, [...this.pointers].find(([id]) => id !== event.pointerId)?.[1]);
    }
  }

  drag(from, to, otherFinger) {
    if (otherFinger) {
      this.zoom(distance(to, otherFinger) / Math.max(1, distance(from, otherFinger)), this.toMap(otherFinger));
      return;
    }
    this.centre = this.centre.map((value, axis) => value - (to[axis] - from[axis]) / this.scale);
    this.adjusted = true;
    this.apply();
  }

  wheel(event) {
    event.preventDefault();
    this.zoom(1.002 ** -(event.deltaY * (event.deltaMode ? 30 : 1)), this.toMap(spot(event)));
  }
}

/** Until the pointer is lifted. WebKit would select all the text that a drag passes over, though the map allows none. */
function selectNothing() {
  const lifted = new AbortController();
  const { signal } = lifted;
  addEventListener("selectstart", (event) => event.preventDefault(), { signal });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => lifted.abort(), { signal });
}

const spot = (event) => [event.clientX, event.clientY];
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
