// What the game read in an uploaded file: its questions to answer, and a table to correct before play.

import { button, fill, h, keepingFocus } from "../dom.js";
import { EditableTable } from "../editable-table.js";
import { uploadOf } from "../fields.js";

export class FileReview {
  /** `ask(file, answers)` gets the server's reading. `onread` is called after each one. */
  constructor(field, ask, onread) {
    Object.assign(this, { field, ask, onread, name: field.name, turn: 0 });
    this.table = new EditableTable(() => this.edit());
    this.questions = h("div");
    this.summary = h("p", { role: "status" });
    this.faults = h("p.fault", { role: "alert" });
    this.notes = h("small.lines");
    const drop = button("Do without it", () => this.drop(), { class: "plain" });
    const parts = [
      h("header", {}, h("h3", {}, `Your ${field.name}, as it is read`), drop),
      this.questions,
      this.table.element,
    ];
    const attributes = { hidden: true, "aria-label": `Your ${field.name}` };
    this.element = h("section.review", attributes, parts, this.summary, this.faults, this.notes);
    field.input.addEventListener("change", () => this.open());
  }

  /** The file to play with, as a field gives it. Undefined unless it is ready. */
  read() {
    if (!this.reading?.ready) return undefined;
    if (!Object.keys(this.answers).length) return this.file;
    return this.asFile(this.reading.rows.map((row) => row.cells));
  }

  requireReady() {
    if (this.element.hidden || this.reading?.ready) return;
    this.element.scrollIntoView({ block: "start" });
    const task = this.isAsking() ? "Answer the questions about" : "Correct";
    throw new Error(`${task} your ${this.name} first, or do without it.`);
  }

  isAsking() {
    return Boolean(this.reading?.questions.some((question) => question.answer === null));
  }

  open() {
    const [chosen] = this.field.input.files;
    Object.assign(this, { answers: {}, edited: false, file: undefined, reading: undefined });
    this.element.hidden = !chosen;
    this.table.element.hidden = true;
    this.load(() => this.field.read());
  }

  /** Takes up a review with its `file`, its `answers`, and whether it was `edited`. */
  resume({ file, answers, edited }) {
    Object.assign(this, { file, answers, edited, reading: undefined });
    this.element.hidden = false;
    this.reread();
  }

  drop() {
    this.field.input.value = "";
    this.open();
  }

  reread() {
    if (this.file) this.load(() => this.file);
  }

  answer(id, choice) {
    this.answers[id] = choice;
    this.reread();
  }

  /** The table, which has the answers so far written into it, in the file's place. */
  typed() {
    return { answers: {}, edited: true, file: this.asFile(this.table.values()) };
  }

  edit() {
    Object.assign(this, this.typed());
    this.load(() => this.file, true);
  }

  /** Only the latest reading is shown. `work` ends when it is. */
  load(getFile, inPlace = false) {
    const turn = ++this.turn;
    const reading = async () => {
      const file = await getFile();
      if (turn !== this.turn || !file) return undefined;
      this.file = file;
      return this.ask(file, this.answers);
    };
    this.work = reading()
      .catch((error) => ({ columns: [], rows: [], questions: [], notes: [], faults: [error.message] }))
      .then((result) => {
        if (turn !== this.turn) return;
        this.reading = result;
        if (result) this.draw(inPlace);
        this.onread();
      });
  }

  draw(inPlace) {
    const { columns, rows, questions, summary, faults, notes } = this.reading;
    if (columns.length) this.drawTable(columns, rows, inPlace);
    this.table.element.hidden = !columns.length && !this.edited;
    // An edit would drop the file's open questions, and with them the cells that they are about.
    this.table.locked = this.isAsking() && !this.edited;
    const cards = questions.map((question) => this.questionCard(question));
    keepingFocus(
      this.questions,
      () => fill(this.questions, cards),
      () => this.questions.querySelector("button"),
    );
    fill(this.summary, h("b", {}, summary), this.isAsking() && " This may change with your answers.");
    this.faults.textContent = faults.join("\n");
    this.notes.textContent = notes.join("\n");
  }

  drawTable(columns, rows, inPlace) {
    // A cell is typed in until the game can say what its choices are.
    const shape = (all) => String(all.map((column) => Object.keys(column.choices).length > 0));
    if (!inPlace || shape(columns) !== shape(this.table.columns)) return this.table.show(columns, rows);
    const byLine = new Map(rows.map((row) => [row.line, row]));
    this.table.annotate(
      columns,
      this.table.rows.map((_, index) => byLine.get(index + 2)),
    );
  }

  questionCard({ id, where, text, choices, answer }) {
    const choice = ([key, label]) =>
      button(label, () => this.answer(id, key), { "aria-pressed": String(key === answer), "data-key": `${id} ${key}` });
    return h(
      answer === null ? "div.question.open" : "div.question",
      { role: "group", "aria-label": text },
      !this.edited && h("small", {}, where),
      text[0].toUpperCase() + text.slice(1),
      h("div", {}, Object.entries(choices).map(choice)),
    );
  }

  /** CSV, with a header and then a line for each row. */
  asFile(rows) {
    const names = this.table.columns.filter((column) => column.editable).map((column) => column.name);
    const line = (cells) => cells.map((cell) => `"${cell.replace(/\s/g, " ").replaceAll('"', '""')}"`).join(",");
    const text = [names, ...rows.map((row) => names.map((name) => row[name]))].map(line).join("\n");
    return uploadOf(`${this.name}.csv`, new TextEncoder().encode(text));
  }
}
