// The tablet beside the real table: a plan to drag markers on, the umpire's instructions, and one thing to confirm.

import { cardPanel } from "./card.js";
import { assaultPanel, firedPanel } from "./casualties.js";
import { correctionPanel, survivorsPanel } from "./corrections.js";
import { deployPanel, movedPanel } from "./moves.js";
import { news, showJournal } from "./news.js";
import { choiceButton, orderPanel, waitingPanel } from "./parts.js";
import { Plan } from "./plan.js";
import { resultPanel } from "./result.js";
import { showSetUp } from "./set-up.js";
import { terrainPanel } from "./terrain.js";

/** Each gives `{body, footer, grab, tap, lines}`, or some of them. */
const PANELS = {
  plan: terrainPanel,
  deploy: deployPanel,
  moved: movedPanel,
  fired: firedPanel,
  assault: assaultPanel,
  card: cardPanel,
  order: orderPanel,
  waiting: waitingPanel,
  survivors: survivorsPanel,
  result: resultPanel,
};

// For so long after an answer, and after the next card comes, the panel takes no taps.
const SETTLE_MS = 500;

export class Tablet {
  constructor(kit) {
    const { h } = kit;
    Object.assign(this, { kit, queue: Promise.resolve() });
    this.plan = new Plan(kit, { ongrab: (at) => this.grab(at), onpick: (hex) => this.tap(hex) });
    this.parts = { news: h("div.news"), prompt: h("h2"), body: h("div.body"), footer: h("footer"), tools: h("nav") };
    const { news, prompt, body, footer, tools } = this.parts;
    prompt.setAttribute("aria-live", "polite");
    news.tabIndex = body.tabIndex = 0;
    this.aside = h("aside", {}, prompt, body, footer);
    const ignore = (event) => this.isSettling && event.stopPropagation();
    this.aside.addEventListener("click", ignore, true);
    this.element = h("div.tablet", {}, h("div.lay", {}, this.plan.element, news), this.aside, tools);
  }

  show(board) {
    const { phase } = board.screen;
    const stage = [board.title, phase, phase === "card" && this.kit.standing().decision].join();
    if (stage !== this.stage) this.begin(stage);
    Object.assign(this, { board, screen: board.screen });
    this.draw();
    return this.element;
  }

  begin(stage) {
    Object.assign(this, { stage, picked: null, firer: null, batch: [], brush: null, differs: false, kept: null });
    this.settle();
    this.plan.say("");
    this.element.scrollTop = this.parts.body.scrollTop = this.parts.news.scrollTop = 0;
  }

  /** So that a second tap never lands on the next card. */
  settle() {
    this.aside.classList.add("settling");
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.aside.classList.remove("settling"), SETTLE_MS);
  }

  get isSettling() {
    return this.aside.classList.contains("settling");
  }

  set(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  draw() {
    const { kit, screen, board, parts } = this;
    this.panel = (this.differs ? correctionPanel : PANELS[screen.phase])(this);
    const { prompt, body, footer, lines, marked, told } = this.panel;
    this.element.dataset.phase = this.differs ? "differs" : screen.phase;
    const { snapped } = screen;
    const shifts = snapped ? [["overlong", snapped.from, snapped.to]] : [];
    this.plan.show(board, { picked: this.picked, lines: [...(lines ?? []), ...shifts], marked });
    parts.prompt.textContent = prompt ?? (screen.prompt || board.prompt);
    const hint = kit.hint() && kit.h("p.hint", {}, kit.hint().text);
    refill(kit, parts.news, told ?? news(this));
    refill(kit, parts.body, hint, snapped && kit.h("p.warning", {}, snapped.text), body);
    kit.fill(parts.footer, footer ?? (this.done && choiceButton(this, this.done, { class: "primary" })));
    kit.fill(parts.tools, this.tools());
    if (hint && kit.hint() !== this.hinted) hint.scrollIntoView({ block: "center" });
    this.hinted = kit.hint();
  }

  tools() {
    const { kit, board, differs } = this;
    const corrects = "correct" in board.forms && !["survivors", "result"].includes(this.screen.phase);
    const withdraw = board.choices.find((choice) => choice.group === "Withdraw");
    return [
      kit.toolbar(),
      kit.button("The table differs", () => this.set({ differs: !differs }), {
        "aria-pressed": String(differs),
        disabled: !corrects,
      }),
      this.screen.phase !== "result" && kit.button("Set-up map", () => showSetUp(this)),
      board.victory && kit.button("How to win", () => kit.showTerms(board.victory)),
      kit.button("Journal", () => showJournal(kit)),
      withdraw && kit.button("Withdraw", () => this.choose(withdraw)),
    ];
  }

  get done() {
    return this.board.choices.find((choice) => choice.group === "Done");
  }

  platoon(id) {
    const platoon = this.screen.platoons.find((each) => each.id === id);
    return platoon && { ...platoon, counter: this.board.counters.find((counter) => counter.id === id) };
  }

  platoons(test = () => true) {
    return this.screen.platoons.map(({ id }) => this.platoon(id)).filter(test);
  }

  pick(id) {
    if (id !== this.picked) this.set({ picked: id, firer: null, batch: [] });
  }

  grab(at) {
    this.touched = this.plan.counterNear(at, this.picked);
    return this.panel.grab?.(at, this.touched && this.platoon(this.touched)) ?? null;
  }

  tap(hex) {
    this.plan.say(hex.note);
    if (this.panel.tap) this.panel.tap(hex);
    else if (this.touched) this.pick(this.touched);
  }

  /** Entries go one at a time, so that none is lost to a quick finger. `fields` may be a function, to be asked then. */
  enter(form, fields) {
    this.inTurn(() => this.kit.submit(form, typeof fields === "function" ? fields() : fields));
  }

  /** It is dropped if the decision has gone by the time that its turn comes. */
  async choose(choice) {
    const { kit } = this;
    const { decision } = kit.standing();
    if (
      choice.confirm &&
      !(await kit.confirmed(`${choice.label}?`, choice.warning || "This ends the battle.", "Confirm"))
    )
      return;
    this.settle();
    this.inTurn(() => decision === kit.standing().decision && kit.act(choice.action));
  }

  inTurn(job) {
    this.queue = this.queue.then(job).catch(reportError);
  }
}

/** A part that is kept from one drawing to the next is left in place, so that it keeps the focus. */
function refill(kit, element, ...children) {
  const [only, ...more] = children.filter(Boolean);
  if (more.length === 0 && element.children.length === 1 && element.firstChild === only) return;
  const { scrollTop } = element;
  kit.fill(element, children).scrollTop = scrollTop;
}
