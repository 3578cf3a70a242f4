// What the player can do, whether by button, map or key.

import { complain, Refusal } from "../api.js";
import { confirmed, sheet } from "../dialog.js";
import { button, h, notice, pretty } from "../dom.js";
import { fieldsOf, valuesOf } from "../fields.js";
import { showHelp } from "./help.js";
import { TOO_EARLY, TOO_LATE } from "./seat.js";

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
    if (!asked) return this.tooEarly();
    if (
      choice.confirm &&
      !(await confirmed(`${choice.label}?`, choice.warning || choice.hint || "Please confirm this order.", "Confirm"))
    )
      return false;
    if (asked !== this.table.decision) return notice(TOO_LATE, 6);
    if (choice.data.verb === "move") this.table.groups.marches.forget([choice.data.unit]);
    if (!asked.instead.includes(choice)) return this.seat.act(choice.action).catch(complain);
    // A pick in place of the page's own is no order yet, so Undo passes over it too.
    const implied = choice.data.verb === "select" && this.inTurn;
    return this.table.routine.during(async () => (await this.seat.putDown()) && this.seat.act(choice.action, implied));
  }

  tooEarly() {
    notice(TOO_EARLY, 4);
  }

  /** Whether a counter has been picked up, and can be put down again. */
  get holding() {
    const standing = this.table.decision;
    if (standing?.group) return standing.instead.length > 0;
    return standing?.undo === "silent" && standing.board.counters.some((counter) => counter.selected);
  }

  /** Whether the page is picking the counters up, one after another. */
  get inTurn() {
    return this.table.routine.active && this.table.decision?.group?.in_turn.length > 0;
  }

  putDown() {
    return this.table.decision.group ? this.table.routine.putDown() : this.undo();
  }

  async switchTo(counter) {
    if (!(await this.seat.undo(false).catch(complain))) return;
    const choices = this.seat.standing.board.choices.filter((choice) => choice.counter === counter.id);
    if (choices.length === 1) await this.choose(choices[0]);
    else if (!choices.length) notice(`${counter.name} (${counter.id}) can be given no order now.`, 6);
  }

  async undo() {
    const { undo, revision } = this.seat.standing;
    if (this.table.playback.running || this.table.routine.busy) return this.tooEarly();
    if (undo === "none") return notice("There is nothing to undo.", 4);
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
      if (!choice) return notice("The rest of that advice no longer applies.", 6);
      if (!(await this.choose(choice))) return;
    }
  }

  async handOver(span, label) {
    const long = span === "game" || Object.keys(this.seat.standing.board.spans).indexOf(span) >= SHORT_SPANS;
    const text =
      "The computer gives your orders, by the same rules and with the same dice. You can take command again at any time.";
    if (long && !(await confirmed(`${label}?`, text, "Go on"))) return;
    this.table.playback.skipping = long;
    this.table.groups.marches.halt();
    await this.seat.handOver(span).catch(complain);
  }

  /** `fixed` values are sent as they are, and have no field. */
  fillIn(name, values = {}, fixed = {}) {
    const schema = this.seat.standing.board.forms[name];
    const fields = fieldsOf(schema, values).filter((field) => !(field.name in fixed));
    const hasFields = Object.keys(schema.properties ?? {}).length > 0;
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
        h("footer", {}, button("Cancel", close), h("button.primary", {}, hasFields ? "Save" : pretty(name))),
      );
    return sheet({ title: pretty(name), body, buttons: [] });
  }

  escape() {
    const { mapOrders, playback, groups } = this.table;
    if (mapOrders.closeMenu()) return;
    if (playback.running) playback.skip();
    else if (groups.chosen) groups.gather(null);
    else if (this.holding) this.putDown();
  }

  shortcut(event) {
    const { table } = this;
    const busy = document.querySelector("dialog") || event.target.matches("input, select");
    if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const keys = {
      escape: () => this.escape(),
      a: () => table.decision && (table.groups.chosen ? table.groups.gather(null) : table.groups.gatherAll()),
      w: () => table.parts.prompt.querySelector("[data-key=hold]")?.click(),
      u: () => this.undo(),
      g: () => table.glossary.show(),
      h: () => this.askHint(),
      n: () => table.mapOrders.next(),
      d: () => table.parts.prompt.querySelector(".primary")?.click(),
      "?": () => showHelp(table),
    };
    if (table.overlays.shortcut(event) || !Object.hasOwn(keys, event.key.toLowerCase())) return;
    event.preventDefault();
    keys[event.key.toLowerCase()]();
  }
}
