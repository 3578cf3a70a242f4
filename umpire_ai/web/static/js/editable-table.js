// A table whose cells the player can change, and whose rows can be added and removed. It knows nothing of any game.
//
// A column has `name` and `label`, and may have:
//   editable     Its cells are inputs. Those of the other columns are text that `annotate` keeps up to date.
//   numeric      It is narrow, and brings up a tablet's number pad.
//   once         It has one value for every row, and is shown above the table.
//   choices      The only values that it may have, with their labels.
//   suggestions  Values to offer while the player types.
// A row has `cells` by column, and may have `defaults`, which are shown in empty cells, and `faults`.

import { button, fill, h } from "./dom.js";

let lists = 0;

export class EditableTable {
  /** `onchange` is called after each change that the player makes. */
  constructor(onchange) {
    this.onchange = onchange;
    this.element = h("fieldset.editable");
    this.columns = [];
    this.rows = [];
  }

  set locked(locked) {
    this.element.disabled = locked;
  }

  /** Replaces all that is shown. */
  show(columns, rows) {
    this.columns = columns;
    this.lists = new Map(columns.filter((each) => each.suggestions?.length).map((each) => [each.name, listOf(each)]));
    const once = columns.filter((column) => column.once);
    this.shared = new Map(once.map((column) => [column.name, this.control(column, rows[0]?.cells[column.name])]));
    this.rows = rows.map((row) => this.rowOf(row.cells));
    this.body = h(
      "tbody",
      {},
      this.rows.map((row) => row.elements),
    );
    const headings = this.inRows().map((column) => h("th", { class: classOf(column), scope: "col" }, column.label));
    fill(
      this.element,
      once.map((column) => h("label.field", {}, h("b", {}, column.label), this.shared.get(column.name))),
      h("div", {}, h("table", {}, h("thead", {}, h("tr", {}, headings, h("td"))), this.body)),
      button("Add a row", () => this.add()),
      [...this.lists.values()],
    );
    this.annotate(columns, rows);
  }

  /** Brings the choices, worked-out cells, defaults and faults up to date, and leaves what the player typed. */
  annotate(columns, rows) {
    this.columns = columns;
    this.rows.forEach(({ controls, elements: [line, under] }, index) => {
      const { cells = {}, defaults = {}, faults = [] } = rows[index] ?? {};
      for (const column of this.inRows()) {
        const control = controls.get(column.name);
        if (!column.editable) control.value = cells[column.name] ?? "";
        else if (control.tagName === "SELECT") offer(control, column.choices, control.value);
        else control.placeholder = defaults[column.name] ?? "";
      }
      line.classList.toggle("faulty", faults.length > 0);
      under.hidden = faults.length === 0;
      under.firstChild.textContent = faults.join("\n");
    });
  }

  /** The editable cells of each row, by column. */
  values() {
    const names = this.columns.filter((column) => column.editable).map((column) => column.name);
    const cell = (row, name) => [name, (this.shared.get(name) ?? row.controls.get(name)).value];
    return this.rows.map((row) => Object.fromEntries(names.map((name) => cell(row, name))));
  }

  inRows() {
    return this.columns.filter((column) => !column.once);
  }

  add() {
    const row = this.rowOf({});
    this.rows.push(row);
    this.body.append(...row.elements);
    row.elements[0].querySelector("input, select").focus();
  }

  remove(row) {
    this.rows.splice(this.rows.indexOf(row), 1);
    for (const element of row.elements) element.remove();
    this.onchange();
  }

  rowOf(cells) {
    const columns = this.inRows();
    const row = { controls: new Map(columns.map((each) => [each.name, this.control(each, cells[each.name])])) };
    const line = h(
      "tr",
      {},
      columns.map((column) => h("td", { class: classOf(column) }, row.controls.get(column.name))),
      h(
        "td",
        {},
        button("×", () => this.remove(row), { "aria-label": "Remove the row", title: "Remove the row" }),
      ),
    );
    row.elements = [line, h("tr", { hidden: true }, h("td.fault", { colspan: columns.length + 1 }))];
    return row;
  }

  control(column, value = "") {
    if (!column.editable) return h("output", { "aria-live": "off" });
    const common = { "aria-label": column.label, onchange: () => this.onchange() };
    if (hasChoices(column)) return offer(h("select", common), column.choices, value);
    const list = this.lists.get(column.name)?.id;
    const inputmode = column.numeric ? "numeric" : null;
    return h("input", { type: "text", value, list, inputmode, autocomplete: "off", onkeydown: commit, ...common });
  }
}

const classOf = (column) => (column.numeric ? "numeric" : null);
const hasChoices = (column) => Object.keys(column.choices ?? {}).length > 0;

function listOf({ suggestions }) {
  return h(
    "datalist",
    { id: `suggestions-${++lists}` },
    suggestions.map((value) => h("option", { value })),
  );
}

/** A value that is not among the choices is kept, so that the player sees what is wrong. */
function offer(select, choices, value) {
  const pairs = Object.entries(choices);
  if (!pairs.some(([key]) => key === value)) pairs.unshift([value, value || "Choose one"]);
  // Options that are replaced close the list, which the player may have open.
  if (String(pairs) === String([...select.options].map((option) => [option.value, option.text]))) return select;
  return fill(
    select,
    pairs.map(([key, label]) => h("option", { value: key, selected: key === value }, label)),
  );
}

/** Enter ends the edit, and does not submit a form that the table is in. */
function commit(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.target.blur();
  event.target.focus();
}
