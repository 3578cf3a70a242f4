// The plan of the real table: the map with a grid of measurements, large markers, and things being dragged.

import { holds, outlineOf, TABLE, Tape } from "./footprints.js";

const COUNTER_SCALE = 1.3;
// In units of the map: a finger this near to a marker has it.
const FINGER = 46;
const SQUARES = { in: 12, cm: 30 };
// In units of the map: the table's left and right edges cut off the points of the outermost hexes.
const POINTS = 7.5;
const ROAD = "#f3e5bb";
const SIGNS = { resize: "M-5 -5L5 5M-5 0V-5H0M5 0V5H0", turn: "M5 2A5.4 5.4 0 1 1 3.4 -4.2M4.6 -8V-3.4H0" };

let cloths = 0;

export class Plan {
  constructor(kit, gestures = {}) {
    this.kit = kit;
    this.map = new kit.HexMap({ ...gestures, whole: true, asksFirst: false, counterScale: COUNTER_SCALE });
    // Orders go by the markers' tags, which a terrain name must not cover.
    this.map.layers.pieces.before(this.map.layers.names);
    Object.assign(this, { picked: kit.svg("g.picked"), handles: () => [] });
    this.map.layers.effects.before(this.picked);
    const zoomed = () => this.picked.querySelector(".grips")?.replaceWith(this.grips());
    new MutationObserver(zoomed).observe(this.map.svg, { attributeFilter: ["viewBox"] });
    this.readout = kit.h("p.readout");
    this.element = kit.h("div.plan", {}, this.map.element, this.readout);
  }

  /** `lines` are `[kind, from, to]`, by the hexes' labels. `marked` hexes are tinted. */
  show(board, { picked, lines = [], marked = [] } = {}) {
    const { kit, map } = this;
    // With no label, a marker has its tag in large letters, and orders go by that.
    const counters = board.counters.map((each) => ({ ...each, selected: each.id === picked, badge: "", label: "" }));
    const planning = board.screen.phase === "plan";
    const piece = planning && board.screen.pieces.find((each) => each.name === picked);
    Object.assign(this, { screen: board.screen, tape: new Tape(board.screen) });
    map.show({ ...board, counters, edges: {}, weather: [], light: "" });
    if (!map.layers.ground.querySelector(".cloth")) map.layers.ground.prepend(this.cloth(board));
    if (!counters.some((counter) => counter.hex)) kit.fill(map.layers.names, this.names(board.screen));
    map.layers.marks.prepend(this.terrain(board));
    const drawn = lines.filter(([, from, to]) => from && to && from !== to);
    kit.fill(
      map.layers.offers,
      this.squares(),
      this.tint(marked),
      drawn.map((line) => this.line(...line)),
    );
    const guides = piece?.shape && this.guides(piece.shape.middle);
    kit.fill(this.picked, piece && [this.lie(piece, "picked-outline"), guides, this.grips()]);
  }

  /** From a point of the map to inches from the left and the far edge, and back. */
  toSpot([x, y]) {
    const [width, height] = this.kit.sizeOf(this.map.board);
    return [((x - POINTS) / (width - 2 * POINTS)) * TABLE[0], (y / height) * TABLE[1]];
  }

  toMap([left, far]) {
    const [width, height] = this.kit.sizeOf(this.map.board);
    return [POINTS + (left / TABLE[0]) * (width - 2 * POINTS), (far / TABLE[1]) * height];
  }

  /** What so many pixels of the screen come to on the table. */
  inches(pixels) {
    return this.toSpot([0, pixels / this.map.viewport.scale])[1];
  }

  path(spots) {
    return `M${spots.map((spot) => this.toMap(spot)).join("L")}`;
  }

  lie({ shape, course, outline = shape && outlineOf(shape) }, kind, attributes = {}) {
    const d = outline ? `${this.path(outline)}Z` : this.path(course);
    return this.kit.svg(`path.${kind}.${outline ? "area" : "course"}`, { d, ...attributes });
  }

  /** The real pieces, over the umpire's hexes. */
  terrain({ legend, screen }) {
    const colour = (ground) => legend.find((look) => look.name === ground)?.colour;
    const real = (piece) => {
      if (piece.shape) return this.lie(piece, "real", { fill: colour(piece.ground) });
      return [this.lie(piece, "banks"), this.lie(piece, "bed", { stroke: colour(piece.ground) ?? ROAD })];
    };
    const roadsLast = [...screen.pieces].sort((a, b) => (a.ground === "road") - (b.ground === "road"));
    return this.kit.svg("g.terrain", {}, roadsLast.map(real));
  }

  /** With no markers in the way, each name is at its piece's true middle. */
  names({ pieces, crossings }) {
    const name = ({ label, shape, heart }) => {
      const [x, y] = shape ? this.toMap(shape.middle) : this.map.centres.get(heart);
      return this.kit.svg("text.place-name", { x, y: y + 6 }, label);
    };
    const sign = ({ kind, middle }) => {
      const [x, y] = this.toMap(middle);
      return this.kit.svg("text.place-name.crossing", { x, y: y + 6 }, kind);
    };
    return [pieces.map(name), crossings.map(sign)];
  }

  /** The hexes leave a ragged edge, and the real table has none. */
  cloth({ legend }) {
    const d = `${this.path([[0, 0], [TABLE[0], 0], TABLE, [0, TABLE[1]]])}Z`;
    const { svg } = this.kit;
    const id = `table-edge-${++cloths}`;
    this.map.layers.ground.setAttribute("clip-path", `url(#${id})`);
    const fill = legend.find((look) => look.name === "open")?.colour;
    return svg("g.cloth", {}, svg("clipPath", { id }, svg("path", { d })), svg("path", { d, fill }));
  }

  /** The two tapes that place a spot. */
  guides([left, far]) {
    const { svg } = this.kit;
    const edge = far <= TABLE[1] / 2 ? 0 : TABLE[1];
    const label = (spot, inches) => {
      const [x, y] = this.toMap(spot);
      return svg("text", { x, y: y + 8 }, this.tape.length(inches));
    };
    const d = this.path([
      [0, far],
      [left, far],
      [left, edge],
    ]);
    const depth = Math.abs(edge - far);
    return svg(
      "g.guides",
      {},
      svg("path", { d }),
      left > 8 && label([3, far], left),
      depth > 5 && label([left, Math.abs(edge - 1.5)], depth),
    );
  }

  /** The picked piece's handles, at one size on the screen. */
  grips() {
    const { svg } = this.kit;
    const grip = ({ kind, spot, to }) => [
      to && svg("path.tie", { d: this.path([to, spot]) }),
      svg(
        `g.grip.${kind}`,
        { transform: `translate(${this.toMap(spot)}) scale(${1 / this.map.viewport.scale})` },
        svg("circle", { r: kind in SIGNS ? 14 : 9 }),
        kind in SIGNS && svg("path", { d: SIGNS[kind] }),
      ),
    ];
    return svg("g.grips", {}, this.handles().map(grip));
  }

  /** A piece as it would lie, the hexes whose middles it would cover, and the tapes to it. */
  ghostOf({ shape, course, outline = shape && outlineOf(shape), spot = shape?.middle }) {
    const covered = [...this.map.centres].filter(([, at]) => outline && holds(outline, this.toSpot(at)));
    return [
      this.tint(
        covered.map(([label]) => label),
        "aimed",
      ),
      (outline || course) && this.lie({ course, outline }, "picked-outline"),
      spot && this.guides(spot),
    ];
  }

  /** As `drag`, but `ghost` and `drop` are given inches. The picked piece's own tapes are hidden meanwhile. */
  dragOnTable(ghost, drop) {
    const show = (...ghosts) => {
      this.kit.fill(this.map.layers.effects, ghosts);
      this.picked.classList.toggle("away", ghosts.length > 0);
    };
    return { move: (at) => show(ghost(this.toSpot(at))), cancel: () => show(), drop: (at) => drop(this.toSpot(at)) };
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
    const across = marks(size[0]).map((left) => [this.toMap([left / this.tape.scale, 0])[0], left]);
    const fromFar = marks(size[1]).filter((far) => far <= size[1] / 2);
    const fromNear = fromFar.filter((near) => size[1] - 2 * near > SQUARES[units] / 2);
    const down = [
      ...fromFar.map((far) => [(far / size[1]) * height, far]),
      ...fromNear.map((near) => [(1 - near / size[1]) * height, near]),
    ];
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
