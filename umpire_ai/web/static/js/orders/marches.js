// The destinations that counters have not yet reached. The browser keeps them, from turn to turn and over a reload.

const stepOf = (board) => JSON.stringify(board.spans);

export class Marches {
  constructor(seat) {
    this.key = `${seat.path}/marches`;
    /** Each has its `place`, `units`, `battle`, whether it is `halted`, and its last leg's `step` and `decision`. */
    this.all = JSON.parse(localStorage.getItem(this.key)) ?? [];
  }

  keep(all) {
    this.all = all.filter((march) => march.units.length);
    if (this.all.length) localStorage.setItem(this.key, JSON.stringify(this.all));
    else localStorage.removeItem(this.key);
  }

  forget(units) {
    this.keep(this.all.map((march) => ({ ...march, units: march.units.filter((unit) => !units.includes(unit)) })));
  }

  add(board, decision, place, units, halted) {
    this.keep([...this.all, { place, units, halted, battle: board.spans.battle, step: stepOf(board), decision }]);
  }

  /** To undo a leg is to call the march off. */
  rewind({ decision }) {
    this.keep(this.all.filter((march) => march.decision <= decision));
  }

  halt() {
    this.keep(this.all.map((march) => ({ ...march, halted: true })));
  }

  get underWay() {
    return this.all.some((march) => !march.halted);
  }

  /** Those that could take another leg now, each with only the units that can. */
  due({ board, group }) {
    if (this.all.some((march) => march.battle !== board.spans.battle)) this.keep([]);
    if (group?.verb !== "move") return [];
    return this.all
      .filter((march) => march.halted || march.step !== stepOf(board))
      .map((march) => ({ ...march, units: march.units.filter((unit) => group.units.includes(unit)) }))
      .filter((march) => march.units.length);
  }
}
