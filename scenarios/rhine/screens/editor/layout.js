// A draft's table: reading it, changing it, and showing it as a Board.

import { setAt, valueAt } from "./draft.js";
import { areaOf, areaText, hexOf, holds, labelOf, range, roadOf, roadText, tidy } from "./hexes.js";

export const SIDES = ["allies", "germans"];
export const ADJECTIVES = { allies: "Allied", germans: "German" };
export const ENTRIES = {
  allies: { name: "Allied entry", colour: "#1f4fa8", art: "trail", meaning: "reinforcements come on here" },
  germans: { name: "German entry", colour: "#8c1d18", art: "trail", meaning: "reinforcements come on here" },
};

const glyphsIn = (picture) =>
  picture
    .trim()
    .split("\n")
    .map((row) => [...row.replace(/\s/g, "")]);

const folded = (word) => word.toLowerCase().replace(/[^\p{L}\d]/gu, "");

export class Layout {
  constructor(draft, palette) {
    Object.assign(this, { draft, palette, open: palette.ground[0].glyph });
    const { columns, rows } = palette.schema.$defs.Ground.properties;
    this.limits = { columns: columns.anyOf[0], rows: rows.anyOf[0] };
  }

  /** The picture and roads: the scenario's own, or those that the umpire lays for it. */
  drawing(data) {
    return data.table?.picture?.trim() ? data.table : (this.draft.survey.drawing ?? { picture: this.open });
  }

  size(data) {
    const rows = glyphsIn(this.drawing(data).picture);
    const columns = Math.max(...rows.map((row) => row.length));
    return {
      columns: Math.min(columns, this.limits.columns.maximum),
      rows: Math.min(rows.length, this.limits.rows.maximum),
    };
  }

  glyphs(data, size = this.size(data)) {
    const rows = glyphsIn(this.drawing(data).picture);
    return range(0, size.rows - 1).map((row) =>
      range(0, size.columns - 1).map((column) => rows[row]?.[column] ?? this.open),
    );
  }

  roads(data) {
    return (this.drawing(data).roads ?? []).map((text) => ({ text, chain: roadOf(text, this.draft.survey.roads) }));
  }

  /** From here on the table is a drawn one. */
  draw(data, glyphs = this.glyphs(data), roads = this.drawing(data).roads) {
    setAt(data, ["table", "picture"], `${glyphs.map((row) => row.join(" ")).join("\n")}\n`);
    setAt(data, ["table", "roads"], roads);
    for (const key of ["seed", "columns", "rows"]) delete data.table[key];
  }

  /** Takes over a table that the umpire has generated. */
  copy(data, { picture, roads }) {
    this.draw(data, glyphsIn(picture), roads);
  }

  paint(data, labels, glyph) {
    const glyphs = this.glyphs(data);
    for (const { column, row } of labels.map((label) => hexOf(label))) glyphs[row][column] = glyph;
    this.draw(data, glyphs);
  }

  /** A road that starts where another ends goes on as that one. */
  addRoad(data, chain) {
    const roads = this.roads(data);
    const before = roads.find((road) => road.chain.at(-1) === chain[0]);
    const texts = roads.filter((road) => road !== before).map((road) => road.text);
    this.draw(data, undefined, [...texts, roadText([...(before?.chain.slice(0, -1) ?? []), ...chain])]);
  }

  /** The roads, without the hexes that `goes` picks. */
  roadsWithout(data, goes) {
    return this.roads(data).flatMap(({ text, chain }) => {
      if (!chain.some(goes)) return [text];
      const pieces = [[]];
      for (const label of chain) goes(label) ? pieces.push([]) : pieces.at(-1).push(label);
      return pieces.filter((piece) => piece.length > 1).map(roadText);
    });
  }

  /** Roads, zones and names are cropped, and exits follow the edge. Anything else left outside becomes a fault. */
  resize(data, size) {
    const isOff = (label) => !holds(size, hexOf(label) ?? { column: 0, row: 0 });
    const crop = (keys, labels) => setAt(data, keys, areaText(labels.filter((label) => !isOff(label))));
    if (data.table?.picture) this.draw(data, this.glyphs(data, size), this.roadsWithout(data, isOff));
    else data.table = { ...data.table, ...size };
    for (const side of SIDES.filter((each) => areaOf(data[each]?.zone).some(isOff)))
      crop([side, "zone"], areaOf(data[side].zone));
    const exits = areaOf(data.mission?.exit_hexes).map((label) => labelOf({ ...hexOf(label), row: size.rows - 1 }));
    crop(["mission", "exit_hexes"], exits);
    for (const label of Object.keys(data.table.places ?? {}).filter(isOff)) setAt(data, ["table", "places", label]);
  }

  /** A file may give a platoon's type by its name. */
  typeOf(side, { type }) {
    const types = this.palette.types[side];
    return ["key", "name"].map((by) => types.find((each) => folded(each[by]) === folded(type))).find(Boolean);
  }

  /** What has a hex of its own, the uppermost first. `keys` lead to the thing, and `covers` are all its hexes. */
  things(data) {
    const listed = (kind, ...keys) =>
      (valueAt(data, keys) ?? []).map((item, n) => ({ kind, item, keys: [...keys, n], label: tidy(item.at) }));
    const place = (label) => ({ kind: "place", keys: ["table", "places", label], label: tidy(label) });
    const things = [
      ...SIDES.flatMap((side) => listed("platoon", side, "platoons")),
      ...listed("objective", "mission", "objectives"),
      ...listed("work", "germans", "works"),
      ...SIDES.flatMap((side) => listed("entry", side, "reinforcements")),
      ...Object.keys(data.table?.places ?? {}).map(place),
    ];
    for (const thing of things.filter((each) => each.kind === "entry"))
      thing.label ??= this.draft.survey.entries?.[thing.keys[0]][thing.keys[2]]?.[0];
    const covers = ({ kind, label }) => (kind === "work" ? this.strip(label) : [label]);
    return things.filter((thing) => thing.label).map((thing) => ({ ...thing, covers: covers(thing) }));
  }

  /** The hexes of a work that is centred there. */
  strip(label) {
    const { column, row } = hexOf(label);
    const first = column - Math.floor(this.palette.work_length / 2);
    return range(Math.max(0, first), first + this.palette.work_length - 1).map((each) =>
      labelOf({ column: each, row }),
    );
  }

  /** A side's zone, and whether it is only the usual one. */
  zone(data, side) {
    const own = areaOf(data[side]?.zone);
    return own.length ? { labels: own, usual: false } : { labels: this.draft.survey.zones?.[side] ?? [], usual: true };
  }

  board(data) {
    const { palette } = this;
    const [size, things] = [this.size(data), this.things(data)];
    const chains = this.roads(data).map((road) => road.chain);
    const links = chains.flatMap((chain) => chain.slice(1).map((label, n) => [chain[n], label].sort().join(" ")));
    return {
      ...size,
      hexes: this.hexes(data, new Set(chains.flat()), things),
      legend: [...palette.ground, ...palette.looks, ...Object.values(ENTRIES)],
      roads: [...new Set(links)].map((link) => link.split(" ")),
      rivers: [],
      statuses: palette.statuses,
      edges: palette.edges,
      marks: this.marks(data, things),
      counters: things.filter((thing) => thing.kind === "platoon").map((thing) => this.counter(data, thing)),
    };
  }

  hexes(data, onRoad, things) {
    const names = new Map(
      things.filter(({ kind }) => kind === "place").map((each) => [each.label, valueAt(data, each.keys)]),
    );
    for (const { kind, label, item } of things) if (kind === "objective" && item.name) names.set(label, item.name);
    const turns = new Map(things.filter(({ kind }) => kind === "entry").map((each) => [each.label, each.item.turn]));
    const hex = (glyph, column, row) => {
      const label = labelOf({ column, row });
      let terrain = this.palette.ground.find((look) => look.glyph === glyph)?.name ?? "unknown ground";
      if (onRoad.has(label) && terrain === "stream") terrain = "bridge";
      if (onRoad.has(label) && glyph === this.open && this.draft.survey.causeways?.includes(label))
        terrain = "causeway";
      return {
        label,
        column,
        row,
        terrain,
        name: names.get(label) ?? "",
        badge: turns.has(label) && `+${turns.get(label)}`,
        note: turns.has(label) && `They come on turn ${turns.get(label)}`,
      };
    };
    return this.glyphs(data).flatMap((glyphs, row) => glyphs.map((glyph, column) => hex(glyph, column, row)));
  }

  marks(data, things) {
    const { survey } = this.draft;
    const kindOf = ({ kind, item, keys }) =>
      ({ objective: "key ground", work: item?.type, entry: ENTRIES[keys[0]]?.name })[kind];
    const marked = (labels, kind) => (kind ? labels.map((hex) => ({ hex, kind })) : []);
    const exits = data.mission?.exit_hexes ? areaOf(data.mission.exit_hexes) : (survey.exits ?? []);
    return [
      ...marked(exits, "exit"),
      ...marked(data.mission?.objectives?.length ? [] : (survey.key_ground ?? []), "key ground"),
      ...things.flatMap((thing) => marked(thing.covers, kindOf(thing))),
    ];
  }

  counter(data, { item, keys: [side, , n], label }) {
    const type = this.typeOf(side, item) ?? { name: item.type, listing: "" };
    const hidden = side === "germans" && (item.hidden ?? data.germans.hidden ?? true);
    return {
      id: String(n + 1),
      hex: label,
      side: SIDES.indexOf(side),
      name: item.name || type.name,
      symbol: type.symbol,
      label: type.label,
      figure: type.figure,
      pips: type.strength && !item.teams ? [Number(item.strength ?? type.strength), type.strength] : null,
      strength: item.teams ? "" : `${item.strength ?? type.strength ?? "?"}/${type.strength ?? "?"}`,
      status: [hidden && "hidden", item.dug_in && "dug in"].filter(Boolean),
      detail: "",
      selected: false,
    };
  }
}
