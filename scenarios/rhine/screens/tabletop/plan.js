// The plan of the real table: the map with a grid of measurements, large markers, and things being dragged.

const COUNTER_SCALE = 1.4;
// In units of the map: a finger this near to a marker has it.
const FINGER = 46;
const SQUARES = { in: 12, cm: 30 };

export class Plan {
  constructor(kit, gestures = {}) {
    this.kit = kit;
    this.map = new kit.HexMap({ ...gestures, whole: true, asksFirst: false, counterScale: COUNTER_SCALE });
    // Orders go by the markers' tags, which a terrain name must not cover.
    this.map.layers.pieces.before(this.map.layers.names);
    this.readout = kit.h("p.readout");
    this.element = kit.h("div.plan", {}, this.map.element, this.readout);
  }

  /** `lines` are `[kind, from, to]`, by the hexes' labels. `marked` hexes are tinted. */
  show(board, { picked, lines = [], marked = [] } = {}) {
    const { kit, map } = this;
    const counters = board.counters.map((counter) => ({ ...counter, selected: counter.id === picked, badge: "" }));
    this.screen = board.screen;
    map.show({ ...board, counters, edges: {} });
    const drawn = lines.filter(([, from, to]) => from && to && from !== to);
    kit.fill(
      map.layers.offers,
      this.squares(),
      this.tint(marked),
      drawn.map((line) => this.line(...line)),
    );
  }

  say(text) {
    this.readout.textContent = this.kit.pretty(text.slice(0, 1)) + text.slice(1);
  }

  /** Lines at every foot, numbered from the left edge and from the nearer long edge. */
  squares() {
    const { svg } = this.kit;
    const { size, units } = this.screen;
    const [width, height] = this.kit.sizeOf(this.map.board);
    const marks = (length) =>
      Array.from({ length: Math.floor(length / SQUARES[units] - 0.1) }, (_, n) => SQUARES[units] * (n + 1));
    const across = marks(size[0]).map((left) => [(left / size[0]) * width, left]);
    const down = marks(size[1]).map((far) => [(far / size[1]) * height, Math.round(Math.min(far, size[1] - far))]);
    const d = [...across.map(([x]) => `M${x} 0V${height}`), ...down.map(([y]) => `M0 ${y}H${width}`)].join("");
    const text = (x, y, words, anchor = "middle") => svg(`text.${anchor}`, { x, y }, String(words));
    return svg(
      "g.squares",
      {},
      svg("path", { d }),
      across.map(([x, left]) => [text(x, -7, left), text(x, height + 21, left)]),
      down.map(([y, depth]) => text(-1, y + 6, depth, "end")),
      text(0, -7, "Far edge (north)", "start"),
      text(0, height + 21, `Your edge (${units})`, "start"),
    );
  }

  tint(labels, kind = "marked", [dx, dy] = [0, 0]) {
    const { kit, map } = this;
    const d = labels.map((label) => kit.outline(map.centres.get(label))).join("");
    return kit.svg(`path.${kind}`, { d, transform: `translate(${dx} ${dy})` });
  }

  line(kind, from, to) {
    const { svg } = this.kit;
    const [a, b] = [from, to].map((label) => this.map.centres.get(label));
    return svg(
      `g.${kind}`,
      {},
      svg("path", { d: `M${a}L${b}` }),
      svg("circle", { cx: a[0], cy: a[1], r: 9 }),
      svg("circle", { cx: b[0], cy: b[1], r: 9 }),
    );
  }

  /** In a stack, the one that is already picked. */
  counterNear(at, picked) {
    const { pieces, board } = this.map;
    const gap = (id) => Math.hypot(...pieces.get(id).at.map((value, axis) => value - at[axis]));
    const hexOf = (id) => board.counters.find((counter) => counter.id === id)?.hex;
    const [nearest] = [...pieces.keys()].filter((id) => gap(id) <= FINGER).sort((a, b) => gap(a) - gap(b));
    return nearest && hexOf(nearest) === hexOf(picked) ? picked : nearest;
  }

  /** A drag that shows `ghost(at, hex)` under the finger, and gives `drop` the hex where it ends. */
  drag(ghost, drop) {
    const { kit, map } = this;
    return {
      move: (at) => kit.fill(map.layers.effects, ghost(at, map.nearestHex(at))),
      cancel: () => kit.fill(map.layers.effects),
      drop: (at) => drop(map.nearestHex(at)),
    };
  }

  /** `reach` is tinted meanwhile, and the distance from `start` is read out. */
  dragCounter(id, { start, reach = [] }, drop) {
    const { kit, map } = this;
    const twin = map.pieces.get(id).element.cloneNode(true);
    twin.querySelector("[data-counter]").removeAttribute("data-counter");
    const ghost = (at, hex) => {
      twin.setAttribute("transform", `translate(${at})`);
      this.say(start ? `${this.distance(start, hex.label)}, to stand ${hex.note}` : hex.note);
      return [
        this.tint(reach),
        this.tint([hex.label], "aimed"),
        start && this.line("going", start, hex.label),
        kit.svg("g.ghost", {}, twin),
      ];
    };
    return this.drag(ghost, drop);
  }

  distance(from, to) {
    const [a, b] = [from, to].map((label) => this.map.centres.get(label));
    const whole = this.kit.sizeOf(this.map.board);
    const sides = this.screen.size.map((length, axis) => ((b[axis] - a[axis]) / whole[axis]) * length);
    return `${Math.round(Math.hypot(...sides))} ${this.screen.units}`;
  }
}
