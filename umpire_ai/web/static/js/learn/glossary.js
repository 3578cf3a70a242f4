// The game's terms explain themselves wherever they appear. The page is watched for new text, so nothing that draws
// text need know of this.

import { call, complain } from "../api.js";
import { sheet } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { Tip } from "./tip.js";

const ORDER = "button:is(.choice, .row, [data-group])";
const LEFT_ALONE = `umpire-text, svg, a, code, label, select, textarea, summary, output, h1, h2, [aria-hidden="true"],
  .bar, #notice, .no-terms, dialog table, button:not(${ORDER})`;
// A term is underlined once in each part of the page, and in the journal once in so many lines.
const JOURNAL_GAP = 15;

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

export class Glossary {
  constructor(table) {
    Object.assign(this, { table, terms: [], spellings: new Map(), lastLine: new Map() });
  }

  /** Until `signal` aborts. */
  async watch(signal) {
    const { token, standing } = this.table.seat;
    this.terms = (await call("GET", `/games/${standing.game}/glossary`, { token }).catch(complain)) ?? [];
    if (!this.terms.length || signal.aborted) return;
    for (const term of this.terms) for (const spelling of term.spellings) this.spellings.set(spelling, term);
    const longestFirst = [...this.spellings.keys()].sort((a, b) => b.length - a.length).map(escaped);
    this.pattern = new RegExp(`(^|[^\\w-])(${longestFirst.join("|")})(?![\\w'’-])`, "gi");
    this.tip = new Tip((element, pinned) => this.termsIn(element).map((term) => this.entry(term, pinned)), signal);
    const observer = new MutationObserver((changes) => {
      for (const { addedNodes, target } of changes) if (target instanceof HTMLElement) this.markAll(addedNodes);
      observer.takeRecords();
      this.tip.dropIfStranded();
    });
    this.markAll(document.body.childNodes);
    observer.observe(document.body, { childList: true, subtree: true });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  markAll(nodes) {
    for (const node of [...nodes].filter((each) => each.isConnected)) for (const text of textsIn(node)) this.mark(text);
  }

  /** The pieces stay in one element, or a flex or grid parent would lay each out by itself. */
  mark(text) {
    const parent = text.parentElement;
    const pieces = [];
    let from = 0;
    for (const { 1: before, 2: word, index } of text.data.matchAll(this.pattern)) {
      const inName =
        /^[A-Z][a-z]/.test(word) && /^ [A-Z][a-z]/.test(text.data.slice(index + before.length + word.length));
      const term = this.spellings.get(word) ?? (inName ? null : this.spellings.get(word.toLowerCase()));
      if (!term) continue;
      pieces.push(text.data.slice(from, index + before.length), h("dfn", { "data-term": term.name }, word));
      from = index + before.length + word.length;
    }
    if (!pieces.length) return;
    const whole = h("umpire-text", {}, pieces, text.data.slice(from));
    text.replaceWith(whole);
    const canTakeFocus = !parent.closest("button, .hex-facts");
    for (const word of whole.children) {
      if (!this.isFirst(word)) continue;
      word.className = "first";
      if (canTakeFocus) word.tabIndex = 0;
    }
  }

  isFirst(word) {
    const name = word.dataset.term;
    const line = word.closest(".journal-lines > *");
    if (!line) {
      const part = word.closest(
        "dialog, .hex-facts, .coach, .prompt, .orders, .screen, .companion, section, .table > *",
      );
      return !part?.querySelector(`dfn.first[data-term="${CSS.escape(name)}"]`);
    }
    const last = this.lastLine.get(name);
    let earlier = line;
    for (let gap = 0; earlier && gap < JOURNAL_GAP; gap++, earlier = earlier.previousElementSibling)
      if (earlier === last) return false;
    this.lastLine.set(name, line);
    return true;
  }

  termsIn(element) {
    const words = element.matches("dfn") ? [element] : [...element.querySelectorAll("dfn")];
    const names = new Set(words.map((word) => word.dataset.term));
    return this.terms.filter((term) => names.has(term.name));
  }

  entry({ name, means, rules }, withRules) {
    const read = () => this.table.rules.show(rules);
    const link = withRules && rules.length > 0 && button("Read the rule", read, { class: "rule" });
    return h("p", {}, h("b", {}, name[0].toUpperCase() + name.slice(1)), " ", means, " ", link);
  }

  /** Every term, beginning with those that are on the screen. */
  show() {
    const inSight = [...document.querySelectorAll("dfn")].filter(isInSight).flatMap((word) => this.termsIn(word));
    const list = h("div.glossary");
    const search = h("input", { type: "text", "aria-label": "Find a term", placeholder: "Find a term" });
    const draw = () => {
      const wanted = search.value.trim().toLowerCase();
      const found = this.terms.filter((term) => term.spellings.some((each) => each.toLowerCase().includes(wanted)));
      const group = (title, here) => {
        const terms = found.filter((term) => inSight.includes(term) === here);
        return terms.length > 0 && [h("h3", {}, title), terms.map((term) => this.entry(term, true))];
      };
      const none = !found.length && h("p.quiet", {}, "There is no such term. The rules may have it.");
      fill(list, group("On the screen now", true), group("From A to Z", false), none);
    };
    search.addEventListener("input", draw);
    draw();
    return sheet({ title: "Glossary", body: h("div.no-terms", {}, search, list) });
  }
}

function textsIn(root) {
  const element = root instanceof Element ? root : root.parentElement;
  if (element.closest(LEFT_ALONE)) return [];
  if (root instanceof Text) return [root];
  const sift = (node) =>
    node instanceof Text
      ? NodeFilter.FILTER_ACCEPT
      : node.matches(LEFT_ALONE)
        ? NodeFilter.FILTER_REJECT
        : NodeFilter.FILTER_SKIP;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, sift);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts;
}

function isInSight(word) {
  const { top, bottom, width } = word.getBoundingClientRect();
  const frame = word.closest(".journal")?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
  return width > 0 && bottom > frame.top && top < frame.bottom;
}
