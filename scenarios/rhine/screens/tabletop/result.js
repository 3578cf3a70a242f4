// The result of a battle that was played without the umpire. What is in the boxes is what is scored.

import { lostTeams } from "./corrections.js";
import { choiceButton } from "./parts.js";

/** A figure that keeps what is typed until the umpire has taken it, and shows why if it was refused. */
class Figure {
  constructor(tablet, label, form, current) {
    const { h } = tablet.kit;
    Object.assign(this, { tablet, form, current, edited: false });
    const edit = () => Object.assign(this, { edited: true });
    const send = () => tablet.inTurn(() => this.send());
    this.input = h("input", { type: "text", inputmode: "numeric", oninput: edit, onchange: send });
    this.fault = h("p.warning", { role: "alert" });
    this.element = h("div", {}, h("label.number", {}, label, this.input), this.fault);
  }

  show() {
    if (!this.edited) this.input.value = this.current();
  }

  /** Whether the umpire has what the box shows. */
  async send() {
    const typed = this.input.value;
    if (!this.edited) return true;
    const digits = typed.trim().replace(/^(\d{1,2})[,. ](\d{3})$/, "$1$2");
    const refuse = ({ message }) => this.complain(message);
    if (!/^\d{1,9}$/.test(digits)) return this.complain("Type a whole number.");
    if (!(await this.tablet.kit.submit(...this.form(Number(digits)), refuse))) return false;
    this.edited = this.input.value !== typed;
    this.complain("");
    return true;
  }

  complain(message) {
    this.fault.textContent = message;
    this.input.setAttribute("aria-invalid", String(Boolean(message)));
    return false;
  }
}

/** Made once, so that no box loses its text or its focus when the umpire answers. */
class ResultSheet {
  constructor(tablet) {
    const { h } = tablet.kit;
    Object.assign(this, { tablet, figures: [], teams: new Map() });
    const total = (label, name) =>
      this.figure(
        label,
        (value) => ["result", { [name]: value }],
        () => tablet.screen.result[name],
      );
    const totals = [total("The last turn played", "turn"), total("Points that the Germans lost", "german_points")];
    this.told = h(
      "div",
      {},
      tablet.screen.notes.map((note) => h("p.task", {}, note)),
      h("h3", {}, "Tap the teams that you lost"),
      h(
        "div.strengths",
        {},
        tablet.platoons().map((platoon) => this.platoonBox(platoon)),
      ),
    );
    this.choices = h("div.endings");
    this.body = h("div", {}, totals, this.choices);
  }

  figure(label, form, current) {
    this.figures.push(new Figure(this.tablet, label, form, current));
    return this.figures.at(-1).element;
  }

  platoonBox({ id, counter }) {
    const { h } = this.tablet.kit;
    const kills = this.figure(
      "Points that it destroyed",
      (destroyed) => ["correct", { platoon: id, destroyed }],
      () => this.tablet.platoon(id).destroyed,
    );
    this.teams.set(id, h("div"));
    return h("section.about", {}, h("b", {}, `${counter.name} (${id})`), this.teams.get(id), kills);
  }

  endings(group) {
    const { tablet } = this;
    const end = (choice) => tablet.inTurn(async () => void ((await this.allSent()) && tablet.choose(choice)));
    const choices = tablet.board.choices.filter((choice) => choice.group === group);
    return [tablet.kit.h("h3", {}, group), choices.map((choice) => choiceButton(tablet, choice, undefined, end))];
  }

  /** The platoons' figures go first, since they may raise the Germans' losses. */
  async allSent() {
    const refused = [];
    for (const figure of [...this.figures].reverse()) if (!(await figure.send())) refused.push(figure);
    refused[0]?.input.focus();
    return refused.length === 0;
  }

  show() {
    const { kit, board } = this.tablet;
    // The buttons too are kept, or leaving a box would replace the one that is being tapped.
    if (board.choices.length !== this.choices.querySelectorAll("button").length)
      kit.fill(this.choices, this.endings("The Allies won"), this.endings("The Allies lost"));
    for (const figure of this.figures) figure.show();
    for (const [id, element] of this.teams) {
      const platoon = this.tablet.platoon(id);
      const state = JSON.stringify([platoon.place, platoon.teams]);
      if (state !== element.dataset.state) kit.fill(element, lostTeams(this.tablet, platoon)).dataset.state = state;
    }
    return { body: this.body, told: this.told };
  }
}

export function resultPanel(tablet) {
  tablet.kept ??= new ResultSheet(tablet);
  return tablet.kept.show();
}
