// The page on which the player ticks what they own. It knows nothing of any game: the server says what may be ticked.

import { complain } from "../api.js";
import { button, fill, h, notice } from "../dom.js";
import { Importer } from "./importer.js";
import { ItemRow, LARGEST_COUNT } from "./item-row.js";
import { same } from "./kept-list.js";

const UNITS = { in: "Inches", cm: "Centimetres" };

export class ChecklistScreen {
  /** `list` has been fetched. `leave` goes back to the start page. */
  constructor(list, leave) {
    Object.assign(this, { list, rows: new Map(), past: [] });
    this.importer = new Importer(list, (stock, replaces) => this.take(stock, replaces));
    this.summary = h("p.lead");
    this.state = h("span.state", { role: "status" });
    this.fault = h("p.fault", { role: "alert" });
    this.undoButton = button("Undo", () => this.undo());
    this.clearButton = button("Untick all", () => this.take(new Map(), true));
    this.exportButton = button("Export", () => this.export().catch((error) => notice(error.message, 8)));
    this.units = Object.entries(UNITS).map(([unit, label]) =>
      button(label, () => list.change({ unit }), { value: unit }),
    );
    this.grids = list.saved.groups.map((group) =>
      h(group.items.some((item) => item.sides.length) ? "div.items.wide" : "div.items"),
    );
    const done = button("Done", leave, { class: "primary" });
    const tools = [button("Import a file", () => this.importer.choose()), this.exportButton, this.clearButton];
    this.element = h(
      "div.checklist",
      {},
      h("header", {}, h("div", {}, h("h1", {}, `My ${list.option}`), this.state, this.undoButton, done), this.fault),
      h(
        "main",
        {},
        h("div.tools", {}, this.summary, h("nav", {}, tools)),
        this.importer.element,
        list.saved.groups.map((group, at) => this.card(group, this.grids[at])),
      ),
    );
    list.addEventListener("change", () => this.draw());
    this.draw();
  }

  card(group, grid) {
    const units = grid.matches(".wide") && h("div.units", { role: "group", "aria-label": "Sizes are in" }, this.units);
    const heading = h("div", {}, h("h2", {}, group.title), group.note && h("small", {}, group.note));
    const more = group.suggestions.length > 0 && this.nameForm(group.suggestions);
    return h("section.card", { "aria-label": group.title }, h("header", {}, heading, units), grid, more);
  }

  nameForm(suggestions) {
    const id = `names-${this.list.kept.as}`;
    const box = h("input", { type: "text", list: id, maxlength: 100, autocomplete: "off", "aria-label": "Its name" });
    const fault = h("p.fault", { role: "alert" });
    const add = async (event) => {
      event.preventDefault();
      const name = box.value.trim();
      box.value = "";
      if (name) fault.textContent = (await this.importer.addByName(name).catch(complain)) ?? "";
      if (fault.textContent) box.value ||= name;
    };
    const names = h(
      "datalist",
      { id },
      suggestions.map((value) => h("option", { value })),
    );
    box.placeholder = "Type a name";
    return h("form", { onsubmit: add }, box, names, h("button", {}, "Add"), fault);
  }

  draw() {
    const { list } = this;
    const { stock, unit, saved, isSaved } = list;
    saved.groups.forEach((group, at) => {
      // A row stays once it is there, so that an item that was unticked by mistake can be ticked again.
      for (const item of group.items.filter(({ name }) => !this.rows.has(name))) {
        this.rows.set(item.name, new ItemRow(item, (lots, typing) => this.change([[item.name, lots]], typing)));
        this.grids[at].append(this.rows.get(item.name).element);
      }
    });
    for (const [name, row] of this.rows) row.show(stock.get(name) ?? [], unit);
    for (const each of this.units) each.setAttribute("aria-pressed", String(each.value === unit));
    this.summary.textContent = saved.summary;
    this.state.textContent = isSaved ? (list.fault ? "" : "Saved") : list.fault ? "Not saved" : "Saving…";
    fill(this.fault, list.fault || saved.fault, list.fault && !isSaved && button("Try again", () => list.refresh()));
    this.undoButton.disabled = this.past.length === 0;
    this.clearButton.disabled = this.exportButton.disabled = stock.size === 0;
  }

  /** `changes` are pairs of a name and its lots. All that is typed in one box is one step to undo. */
  change(changes, typing) {
    const { stock } = this.list;
    if (!typing || typing !== this.typing) this.past.push(changes.map(([name]) => [name, stock.get(name) ?? []]));
    this.typing = typing;
    this.list.change({ stock: Object.fromEntries(changes) });
  }

  undo() {
    this.typing = null;
    this.list.change({ stock: Object.fromEntries(this.past.pop()) });
  }

  take(stock, replaces) {
    const held = this.list.stock;
    if (replaces) return this.change([...[...held.keys()].map((name) => [name, []]), ...stock]);
    this.change([...stock].map(([name, lots]) => [name, lots.reduce(added, held.get(name) ?? [])]));
    this.rows.get([...stock.keys()][0])?.element.scrollIntoView({ block: "center" });
  }

  async export() {
    h("a", { href: URL.createObjectURL(await this.list.file()), download: `${this.list.option}.csv` }).click();
  }
}

/** Lots of one size add up. */
function added(lots, lot) {
  const size = ({ sides, unit }) => [[...sides].sort(), sides.length && unit];
  const twin = lots.find((each) => same(size(each), size(lot)) && each.count + lot.count <= LARGEST_COUNT);
  return twin
    ? lots.map((each) => (each === twin ? { ...twin, count: twin.count + lot.count } : each))
    : [...lots, lot];
}
