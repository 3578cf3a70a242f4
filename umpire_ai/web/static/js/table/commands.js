// What the player can do, whether by button, map or key.

import { complain, Refusal } from "../api.js";
import { confirmed, sheet } from "../dialog.js";
import { button, h, notice, pretty } from "../dom.js";
import { fieldsOf, valuesOf } from "../fields.js";
import { showHelp } from "./help.js";

// Longer spans than these are confirmed first, and are not shown step by step.
const SHORT_SPANS = 2;

const UNDO_WARNINGS = {
  forced: [
    "Force an undo?",
    "That order could have shown you dice or a secret. The same orders will get the same rolls, and the undo is counted in the result.",
    "Undo anyway",
  ],
  consent: [
    "Ask for an undo?",
    "Play has passed to another person since your last order, so the undo needs their consent. They are told what they would lose.",
    "Ask them",
  ],
};

export class Commands {
  constructor(table) {
    this.table = table;
    this.seat = table.seat;
  }

  async choose(choice) {
    const asked = this.table.decision;
    if (
      choice.confirm &&
      !(await confirmed(`${choice.label}?`, choice.warning || choice.hint || "Please confirm this order.", "Confirm"))
    )
      return false;
    return asked !== null && asked === this.table.decision && this.seat.act(choice.action).catch(complain);
  }

  /** Whether a counter has been picked up, and can be put down again. */
  get holding() {
    const standing = this.table.decision;
    return standing?.undo === "silent" && standing.board.counters.some((counter) => counter.selected);
  }

  async switchTo(counter) {
    if (!(await this.seat.undo(false).catch(complain))) return;
    const choices = this.seat.standing.board.choices.filter((choice) => choice.counter === counter.id);
    if (choices.length === 1) await this.choose(choices[0]);
  }

  async undo() {
    const { undo, revision } = this.seat.standing;
    if (undo === "none" || this.table.playback.running) return;
    if (Object.hasOwn(UNDO_WARNINGS, undo) && !(await confirmed(...UNDO_WARNINGS[undo]))) return;
    if (revision !== this.seat.standing.revision) notice("Play has moved on meanwhile, so nothing was undone.", 8);
    else await (undo === "consent" ? this.seat.askUndo() : this.seat.undo(undo === "forced")).catch(complain);
  }

  async concede() {
    const text = "You give up the whole game. This cannot be undone.";
    const buttons = [{ label: "Concede", value: true }, { label: "Play on" }];
    if (!(await sheet({ title: "Concede the game?", body: h("p", {}, text), buttons }))) return;
    // Another seat's move may outdate the first try, and changes nothing about the wish.
    const give = () => this.seat.concede();
    await give()
      .then((done) => done || give())
      .catch(complain);
  }

  async askHint() {
    const { table } = this;
    const asked = table.decision;
    if (!asked || table.hint) return;
    table.hint = { text: "Thinking…", actions: [] };
    table.redraw();
    const hint = await this.seat.get("/hint", { decision: asked.decision }).catch(complain);
    if (asked !== table.decision) return;
    table.hint = hint;
    table.redraw();
  }

  async follow(hint) {
    for (const action of hint.actions) {
      const choice = this.table.decision?.board.choices.find((each) => each.action === action);
      if (!choice || !(await this.choose(choice))) return;
    }
  }

  async handOver(span, label) {
    const long = span === "game" || Object.keys(this.seat.standing.board.spans).indexOf(span) >= SHORT_SPANS;
    const text =
      "The computer gives your orders, by the same rules and with the same dice. You can take command again at any time.";
    if (long && !(await confirmed(`${label}?`, text, "Go on"))) return;
    this.table.playback.skipping = long;
    await this.seat.handOver(span).catch(complain);
  }

  /** `fixed` values are sent as they are, and have no field. */
  fillIn(name, values = {}, fixed = {}) {
    const schema = this.seat.standing.board.forms[name];
    const fields = fieldsOf(schema, values).filter((field) => !(field.name in fixed));
    const fault = h("p.fault", { role: "alert" });
    const send = async (event, close) => {
      event.preventDefault();
      try {
        if (await this.seat.submit(name, { ...(await valuesOf(fields)), ...fixed })) close();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        fault.textContent = error.message;
      }
    };
    const body = (close) =>
      h(
        "form",
        { onsubmit: (event) => send(event, close) },
        h("p", {}, schema.description),
        fields.map((field) => field.element),
        fault,
        h("footer", {}, button("Cancel", close), h("button.primary", {}, "Save")),
      );
    return sheet({ title: pretty(name), body, buttons: [] });
  }

  shortcut(event) {
    const { table } = this;
    const busy = document.querySelector("dialog") || event.target.matches("input, select");
    if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const keys = {
      escape: () =>
        table.mapOrders.closeMenu() || (table.playback.running ? table.playback.skip() : this.holding && this.undo()),
      u: () => this.undo(),
      g: () => table.glossary.show(),
      h: () => this.askHint(),
      n: () => table.mapOrders.next(),
      d: () => table.parts.prompt.querySelector(".primary")?.click(),
      "?": () => showHelp(table),
    };
    if (!Object.hasOwn(keys, event.key.toLowerCase())) return;
    event.preventDefault();
    keys[event.key.toLowerCase()]();
  }
}
