// What the page does for the player unasked: it picks up the next counter, and goes on with a march.

import { complain } from "../api.js";
import { h } from "../dom.js";
import { staffTask } from "./staff.js";

const isWanted = () => localStorage.getItem("routine") !== "off";

export function routineSetting() {
  const note = () => localStorage.setItem("routine", box.checked ? "on" : "off");
  const box = h("input", { type: "checkbox", checked: isWanted(), onchange: note });
  return h("label.routine", {}, box, "Pick up the next platoon for me");
}

export class Routine {
  constructor(table) {
    Object.assign(this, { table, seat: table.seat, busy: false, settled: null });
    /** A lesson clears this, to have the player do everything. */
    this.allowed = true;
  }

  get active() {
    return this.allowed && isWanted();
  }

  /** Starts whatever the decision calls for. Returns whether the player must wait for something under way. */
  takesOver() {
    const standing = this.table.decision;
    if (!standing || standing === this.settled) return this.busy;
    this.settled = standing;
    const task =
      this.table.groups.marchOn(standing) ||
      staffTask(this.seat, standing.board) ||
      (this.active && this.pickUp(standing));
    // The request that brought this standing may not have wound up yet.
    if (task) this.during(() => Promise.resolve(this.seat.sending).then(task));
    return this.busy;
  }

  /** No decision is shown between the requests of one task. */
  async during(task) {
    this.busy = true;
    this.table.root.dataset.status = "showing";
    try {
      return await task().catch(complain);
    } finally {
      this.busy = false;
      this.table.redraw();
    }
  }

  pickUp({ group, board }) {
    const pick = board.choices.find((choice) => choice.data.verb === "select" && choice.counter === group?.in_turn[0]);
    return pick && (() => this.seat.act(pick.action, true));
  }

  /** Puts the counter in hand down, and leaves the player with none. */
  putDown() {
    return this.during(async () => {
      await this.seat.putDown();
      this.settled = this.seat.standing;
    });
  }
}
