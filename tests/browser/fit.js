// Run in a page, it lists all that does not fit: a control that is clipped or covered even when it has been scrolled
// to, anything that scrolls sideways by accident, and an order list too small to use.
() => {
  const SLACK = 1.5;
  const USABLE = 110;
  // In Firefox and WebKit, a scrollbar floats over so many pixels at the right or the foot of a list.
  const BAR = 22;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = new Set();
  const scrolled = new Map([[window, [scrollX, scrollY]]]);
  const nameOf = (element) => {
    const words = element.getAttribute("aria-label") ?? (element.name || element.textContent);
    return `${[element.localName, ...element.classList].join(".")} "${words.trim().slice(0, 30)}"`;
  };
  const isShown = (element) =>
    element.getClientRects().length > 0 &&
    getComputedStyle(element).visibility === "visible" &&
    !element.closest("details:not([open]) > :not(summary)");
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  // A link in running text may be broken over two lines.
  const boxOf = (element) => element.getClientRects()[0];

  /** The ancestors that cut off their contents, nearest first. */
  function framesOf(element) {
    const frames = [];
    for (let each = element; each !== root; ) {
      each = (getComputedStyle(each).position === "absolute" && each.offsetParent) || each.parentElement;
      if (getComputedStyle(each).overflow !== "visible") frames.push(each);
    }
    return frames;
  }

  /** As a person can: `scrollIntoView` would also move what has `overflow: hidden`. */
  function scrollToSee(element, frames) {
    for (const frame of frames) {
      if (!scrolled.has(frame)) scrolled.set(frame, [frame.scrollLeft, frame.scrollTop]);
      const [box, outer, style] = [boxOf(element), frame.getBoundingClientRect(), getComputedStyle(frame)];
      if (scrolls(style.overflowY)) frame.scrollTop += (box.top + box.bottom - outer.top - outer.bottom) / 2;
      if (scrolls(style.overflowX)) frame.scrollLeft += (box.left + box.right - outer.left - outer.right) / 2;
    }
    if (root === document.body) scrollBy(0, (boxOf(element).top + boxOf(element).bottom - innerHeight) / 2);
  }

  function faultOf(control, frames) {
    let { left, top, right, bottom } = boxOf(control);
    const screen = { left: 0, top: 0, right: document.documentElement.clientWidth, bottom: innerHeight };
    for (const frame of [...frames, null]) {
      const outer = frame?.getBoundingClientRect() ?? screen;
      // What is taller than a list that scrolls is read a part at a time.
      if (frame && scrolls(getComputedStyle(frame).overflowY) && outer.height >= USABLE && bottom - top > outer.height)
        ({ top, bottom } = outer);
      if (Math.max(outer.left - left, outer.top - top, right - outer.right, bottom - outer.bottom) > SLACK)
        return "is clipped";
    }
    if (control.localName === "button" && control.scrollWidth > control.clientWidth + SLACK)
      return "is too narrow for its words";
    if (getComputedStyle(control).pointerEvents === "none") return;
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    for (const spot of [
      [x, y],
      [left + 3, y],
      [right - 3, y],
      [x, top + 3],
      [x, bottom - 3],
    ]) {
      const found = document.elementFromPoint(...spot);
      const outer = found?.getBoundingClientRect();
      const atEdge = outer && ((spot[0] > x && outer.right - spot[0] < BAR) || (spot[1] > y && outer.bottom - spot[1] < BAR));
      const onScrollbar = atEdge && frames.includes(found);
      if (!control.contains(found) && !onScrollbar) return `is covered by ${found && nameOf(found)}`;
    }
  }

  function check(control) {
    const frames = framesOf(control);
    if (!faultOf(control, frames)) return;
    scrollToSee(control, frames);
    const fault = faultOf(control, frames);
    if (fault) faults.add(`${nameOf(control)} ${fault}`);
  }

  // An open menu is meant to cover what is under it.
  const scope = root.querySelector('.bar [aria-expanded="true"] + nav, .map-menu:not(:empty)') ?? root;
  for (const control of scope.querySelectorAll("a[href], button, input, select, summary, textarea"))
    if (isShown(control)) check(control);
  for (const [frame, place] of scrolled) frame.scrollTo(...place);

  const page = document.documentElement;
  if (document.querySelector("#page > .table") && page.scrollHeight > page.clientHeight + SLACK)
    faults.add("the table is taller than the screen");
  for (const part of [page, ...document.querySelectorAll("dialog, .sheet-body, .screen, .dock :is([role=region], [role=log])")])
    if (part.scrollWidth > part.clientWidth + SLACK) faults.add(`${part.className || part.localName} scrolls sideways`);
  if (root.localName === "dialog" && root.scrollHeight > root.clientHeight + SLACK) faults.add("dialog overflows");
  for (const list of root.querySelectorAll(".table:not(.with-screen) .orders"))
    if (isShown(list) && list.clientHeight < USABLE) faults.add(`the order list is ${list.clientHeight} px high`);
  return [...faults];
};
