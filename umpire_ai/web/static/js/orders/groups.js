// One order for several counters: choosing them, giving it, and saying what came of it.

import { button, h, notice } from "../dom.js";
import { counterIcon } from "../map/counters.js";
import { Marches } from "./marches.js";

const NOTES_SECONDS = 12;

export const offerButton = ({ label, hint, give }, icon) =>
  button([icon, h("span", {}, label, hint && h("small", {}, hint))], give, { class: "choice" });

export class Groups {
  constructor(table) {
    Object.assign(this, { table, seat: table.seat, marches: new Marches(table.seat), gathered: null });
  }

  /** Who may be ordered together now. */
  get open() {
    return this.table.decision?.group;
  }

  /** The ids of the counters that the player has gathered for this decision; null if not gathering. */
  get chosen() {
    return this.gathered && this.gathered.standing === this.table.decision ? this.gathered.units : null;
  }

  /** Who an order to all is for. */
  get everyone() {
    return this.open?.units.filter((unit) => !this.open.resting.includes(unit)) ?? [];
  }

  get inHand() {
    return this.open?.units.filter((unit) => this.counter(unit).selected) ?? [];
  }

  counter(id) {
    return this.seat.standing.board.counters.find((counter) => counter.id === id);
  }

  /** With null, the player goes back to ordering one at a time. */
  gather(units) {
    if (units && !(this.open?.units.length > 1)) return notice("No order can be given to several counters now.", 4);
    this.gathered = units && { standing: this.table.decision, units };
    this.table.redraw();
  }

  /** If the game has nobody for an order to all, the group begins with the counter in hand. */
  gatherAll() {
    this.gather(this.everyone.length ? this.everyone : this.inHand);
  }

  toggle(id) {
    const units = this.chosen ?? this.inHand.filter((unit) => unit !== id);
    this.gather(units.includes(id) ? units.filter((unit) => unit !== id) : [...units, id]);
  }

  /** The board with the gathered counters in hand, and their roles. */
  shown(board) {
    const { chosen, open } = this;
    const plain = (counter) => ({ ...counter, selected: chosen.includes(counter.id), badge: "", note: "" });
    const targets = Object.keys(open.targets).filter((id) => this.firers(chosen, id).length);
    const others = open.units.filter((id) => !chosen.includes(id));
    const roles = new Map([...others.map((id) => [id, "ready"]), ...targets.map((id) => [id, "target"])]);
    return [
      { ...board, counters: board.counters.map(plain), choices: open.verb === "deploy" ? board.choices : [] },
      roles,
    ];
  }

  firers(units, target) {
    return units.filter((unit) => this.open.targets[target]?.includes(unit));
  }

  /** What the units could be told to do about the hex, each as `{label, hint, give}`. */
  offers(units, hex, clicked) {
    if (!this.open || !units.length) return [];
    if (this.open.verb !== "fire") return [this.offer(units, hex.label)];
    const here = Object.keys(this.open.targets).filter((id) => this.counter(id).hex === hex.label);
    return (here.includes(clicked) ? [clicked] : here)
      .filter((id) => this.firers(units, id).length)
      .map((id) => this.offer(this.firers(units, id), id));
  }

  offer(units, place) {
    const { verb } = this.open;
    const named = (id) => `${this.counter(id).name} (${id})`;
    const who = [named(units[0]), "both"][units.length - 1] ?? `all ${units.length}`;
    const label = {
      deploy: () => `Deploy ${who} around ${place}`,
      move: () => `Send ${who} towards ${place}`,
      fire: () => `Fire at ${named(place)} with ${who}`,
    }[verb]();
    return { label, units, hint: units.length > 1 ? units.join(", ") : "", give: () => this.give(units, place) };
  }

  give(units, place) {
    if (!this.table.decision) return this.table.commands.tooEarly();
    return this.table.routine.during(() => this.send(units, place));
  }

  async send(units, place) {
    const { board, group } = this.seat.standing;
    this.marches.forget(units);
    const report = await this.seat.orderGroup(units, place);
    if (!report) return;
    const stopped = !group.quiet || report.onward.some((unit) => !report.ordered.includes(unit));
    this.marches.add(board, report.decision, place, report.onward, stopped);
    this.notes = report.notes;
  }

  /** Tells what was left undone, once the player has seen the order carried out. */
  report() {
    if (this.notes?.length) notice(this.notes.join(" "), NOTES_SECONDS);
    this.notes = null;
  }

  /** A task that takes a march on, if one is due and all is quiet. Otherwise the marches wait for the player. */
  marchOn(standing) {
    const march = this.marches.due(standing).find((each) => !each.halted);
    if (!march) return null;
    if (standing.group.quiet) return () => this.send(march.units, march.place);
    this.marches.halt();
    const { found } = standing.group;
    const few = found.length > 2 ? `${found[0]} and ${found.length - 1} more` : found.join(" and ");
    if (few) notice(`The march to ${march.place} has halted: you have found ${few}.`, 8, true);
    return null;
  }

  /** For the list of orders: each enemy at which several could fire. */
  volleys() {
    return Object.keys(this.open?.targets ?? {})
      .map((target) => [this.firers(this.everyone, target), target])
      .filter(([firers]) => firers.length > 1)
      .map(([firers, target]) => offerButton(this.offer(firers, target), counterIcon(this.counter(target))));
  }

  /** For the top of the list of orders. */
  haltedMarches() {
    const row = ({ place, units }) => {
      const label = h("span", {}, `Carry on towards ${place}`, h("small", {}, units.join(", ")));
      const cancel = () => {
        this.marches.forget(units);
        this.table.redraw();
      };
      return h(
        "div.march",
        {},
        button(label, () => this.give(units, place), { class: "choice", "data-key": `march-${place}` }),
        button("Cancel", cancel, { "aria-label": `Cancel the march to ${place}` }),
      );
    };
    return this.marches.due(this.table.decision).map(row);
  }

  haltButton() {
    const halt = () => {
      this.marches.halt();
      this.table.redraw();
    };
    return this.marches.underWay && button("Halt the march", halt, { "data-key": "halt" });
  }

  allButton() {
    const { open, everyone } = this;
    const label = { deploy: "Deploy", move: "Move", fire: "Fire" }[open?.verb];
    const text =
      everyone.length > 1
        ? `${label} ${everyone.length > 2 ? `all ${everyone.length}` : "both"}…`
        : `${label} several…`;
    return open?.units.length > 1 && button(text, () => this.gatherAll(), { "data-key": "all" });
  }

  /** The prompt, its advice and its buttons, while the player gathers counters. */
  prompt(click) {
    const { chosen, open } = this;
    const who = chosen.length === 1 ? `${this.counter(chosen[0]).name} (${chosen[0]})` : `these ${chosen.length}`;
    const change = `${click} a counter to add it or leave it out.`;
    const [question, advice] = {
      deploy: [`Where do ${who} deploy?`, `${click} a marked hex. They form up around it.`],
      move: [`A destination for ${who}?`, `${click} any hex, however far. ${change}`],
      fire: [`A target for ${who}?`, `${click} an enemy with a red dashed ring. ${change}`],
    }[open.verb];
    return [
      chosen.length ? question : "Who is to be ordered?",
      chosen.length ? advice : `${click} each counter with a gold ring that you want.`,
      open.verb !== "deploy" &&
        chosen.length > 0 &&
        button("Leave all out", () => this.gather([]), { "data-key": "none" }),
      button("Back", () => this.gather(null), { "data-key": "all" }),
    ];
  }
}
