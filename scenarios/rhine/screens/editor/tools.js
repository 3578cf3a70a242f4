// What a tap or a drag on the map does.
//
// A tool has a `name`, a `hint` and an `icon`. Either it has `tap(label)`, or it has `covers(trail)`, which gives the hexes
// that a stroke through the `trail` would change, and `apply(data, labels, trail)`. `grabs(label)` may let a drag pan.

import { pretty, svg } from "/static/js/dom.js";
import { mark, tile } from "/static/js/map/art.js";
import { outline } from "/static/js/map/geometry.js";
import { append, setAt, valueAt } from "./draft.js";
import { areaOf, areaText, block, hexOf, holds, labelOf, neighbours } from "./hexes.js";
import { ADJECTIVES, SIDES } from "./layout.js";
import { askFor } from "./shelf.js";

const drawn = (d, more = {}) => svg("path.line", { d, stroke: "#26241c", "stroke-width": 4, ...more });

export function toolsFor(editor) {
  const { palette } = editor.layout;
  const look = (name) => palette.looks.find((each) => each.name === name);
  const onGrass = (...parts) => [tile(palette.ground[0]), parts];
  const works = palette.schema.$defs.Work.properties.type.enum;
  return {
    Handle: [mover(editor), eraser(editor)],
    Ground: [...palette.ground.map((each) => brush(editor, each)), road(editor, onGrass)],
    Battle: [
      ...SIDES.map((side) => zone(editor, side, onGrass)),
      objective(editor, onGrass(mark(look("key ground")))),
      exit(editor, onGrass(mark(look("exit")))),
      ...works.map((type) => work(editor, type, onGrass(mark(look(type))))),
      namer(editor, onGrass(svg("text.place-name", { y: 4, transform: "scale(2.2)" }, "Aa"))),
    ],
  };
}

function mover(editor) {
  const thingAt = (label) => editor.layout.things(editor.draft.data).find((thing) => thing.covers.includes(label));
  return {
    name: "Move",
    hint: "Drag a platoon, an objective, a work, an entry or a name. Tap one to see its settings. Drag the ground to pan.",
    icon: drawn("M0-24V24M-24 0H24M-8-16L0-24 8-16M-8 16L0 24 8 16M-16-8L-24 0-16 8M16-8L24 0 16 8"),
    grabs: thingAt,
    tap: (label) => thingAt(label) && editor.showField(thingAt(label).keys),
    covers: (trail) => (thingAt(trail[0])?.kind === "work" ? editor.layout.strip(trail.at(-1)) : trail.slice(-1)),
    apply(data, _, trail) {
      const [{ kind, keys }, to] = [thingAt(trail[0]), trail.at(-1)];
      if (kind === "place") {
        if (valueAt(data, ["table", "places", to])) return;
        setAt(data, ["table", "places", to], valueAt(data, keys));
        setAt(data, keys);
      } else setAt(data, [...keys, "at"], to);
      if (kind === "entry") setAt(data, [...keys, "edge"]);
    },
  };
}

function eraser({ layout }) {
  return {
    name: "Erase",
    hint: "Rub out objectives, works and names, and free platoons. A stroke that meets none of those rubs out roads.",
    icon: drawn("M-22 8L2-18 22 0 2 20H-10ZM-10-5L11 11M2 20H24"),
    covers: (trail) => trail,
    apply(data, labels) {
      const isHit = (label) => labels.includes(label);
      const hit = layout.things(data).filter(({ kind, covers }) => kind !== "entry" && covers.some(isHit));
      for (const { kind, keys } of hit.reverse()) setAt(data, kind === "platoon" ? [...keys, "at"] : keys);
      if (!hit.length && layout.roads(data).some(({ chain }) => chain.some(isHit)))
        layout.draw(data, undefined, layout.roadsWithout(data, isHit));
    },
  };
}

function brush(editor, look) {
  const { layout, draft } = editor;
  const around = (label) => neighbours(hexOf(label)).filter((hex) => holds(editor.canvas.board, hex));
  const patchOf = (start) => {
    const glyphs = layout.glyphs(draft.data);
    const glyphAt = ({ column, row }) => glyphs[row][column];
    const patch = new Set([start]);
    for (const label of patch)
      for (const hex of around(label)) if (glyphAt(hex) === glyphAt(hexOf(start))) patch.add(labelOf(hex));
    return [...patch];
  };
  const brushes = {
    "One hex": (trail) => trail,
    Wide: (trail) => [...new Set(trail.flatMap((label) => [label, ...around(label).map(labelOf)]))],
    Fill: (trail) => patchOf(trail[0]),
  };
  return {
    name: pretty(look.name),
    hint: `${pretty(look.name)}: ${look.meaning}. Tap or drag to paint.`,
    icon: tile(look),
    look,
    brushes: Object.keys(brushes),
    covers: (trail) => brushes[editor.brush ?? "One hex"](trail),
    apply: (data, labels) => layout.paint(data, labels, look.glyph),
  };
}

function road({ layout }, onGrass) {
  const d = "M-22 13Q4 6 0-26";
  /** Going back over a stroke takes it up again. */
  const withoutLoops = (trail) => {
    const way = [];
    for (const label of trail) way.splice(way.includes(label) ? way.indexOf(label) : way.length, way.length, label);
    return way;
  };
  return {
    name: "Road",
    hint: "Drag to lay a road. Over a stream it makes a bridge.",
    icon: onGrass(svg("path.line.verge", { d }), svg("path.line.road", { d })),
    isLine: true,
    covers: withoutLoops,
    apply: (data, chain) => chain.length > 1 && layout.addRoad(data, chain),
  };
}

/** A stroke that starts within the area takes its hexes out, and any other adds them. */
function toggled(data, keys, labels, start) {
  const area = areaOf(valueAt(data, keys));
  setAt(
    data,
    keys,
    areaText(area.includes(start) ? area.filter((each) => !labels.includes(each)) : [...area, ...labels]),
  );
}

function zone(_, side, onGrass) {
  return {
    name: `${ADJECTIVES[side]} zone`,
    hint: `Drag a block in which the ${pretty(side)} deploy. Start within their zone to take a block out of it.`,
    icon: onGrass(
      svg(
        `g.zone.${side}`,
        {},
        ["area", "border"].map((part) => svg(`path.${part}`, { d: outline([0, 0], 27) })),
      ),
    ),
    covers: (trail) => block(hexOf(trail[0]), hexOf(trail.at(-1))),
    apply: (data, labels, trail) => toggled(data, [side, "zone"], labels, trail[0]),
  };
}

function exit(editor, icon) {
  const onEdge = (label) => ({ ...hexOf(label), row: editor.canvas.board.rows - 1 });
  return {
    name: "Exit",
    hint: "Tap or drag along the German edge, to choose where platoons may leave. These replace the mission's own exits.",
    icon,
    covers: (trail) => block(onEdge(trail[0]), onEdge(trail.at(-1))),
    apply(data, labels, trail) {
      toggled(data, ["mission", "exit_hexes"], labels, labelOf(onEdge(trail[0])));
      setAt(data, ["mission", "exits"]);
    },
  };
}

export function addObjective(data, label) {
  append(data, ["mission", "objectives"], { at: label });
  for (const key of ["key_ground", "key_rows"]) setAt(data, ["mission", key]);
}

/** A tap puts one down, or takes up the one that is there. */
function placer({ draft, layout }, kind, add) {
  return (label) =>
    draft.change((data) => {
      const there = layout.things(data).find((thing) => thing.kind === kind && thing.covers.includes(label));
      if (there) setAt(data, there.keys);
      else add(data, label);
    });
}

function objective(editor, icon) {
  const hint = "Tap to place an objective, or to remove one. Name it under Mission.";
  return { name: "Objective", hint, icon, tap: placer(editor, "objective", addObjective) };
}

function work(editor, type, icon) {
  const hint = `Tap to place German ${type === "obstacle" ? "obstacles" : type}, or to remove a work. Under Germans, you can leave works for the umpire to site.`;
  const add = (data, at) => append(data, ["germans", "works"], { type, at });
  return { name: pretty(type), hint, icon, tap: placer(editor, "work", add) };
}

function namer({ draft, layout }, icon) {
  const tap = async (label) => {
    const there = layout
      .things(draft.data)
      .find((each) => ["objective", "place"].includes(each.kind) && each.label === label);
    const keys = there?.kind === "objective" ? [...there.keys, "name"] : (there?.keys ?? ["table", "places", label]);
    const name = await askFor(`The place at ${label}`, "Name", valueAt(draft.data, keys), 40);
    if (name !== undefined) draft.set(keys, name);
  };
  return { name: "Name", hint: "Tap a hex to name it.", icon, tap };
}
