// Bringing a file into a tick-list, by way of the review of what is read in it.

import { button, h } from "../dom.js";
import { fileControl, uploadOf } from "../fields.js";
import { FileReview } from "../start/file-review.js";

export class Importer {
  /** `take(stock, replaces)` is given what the file holds. */
  constructor(list, take) {
    Object.assign(this, { list, take, key: `import ${list.key}` });
    const [input, read] = fileControl();
    this.picker = Object.assign(input, { hidden: true, name: "import" });
    const ask = (file, answers) => list.review(file, answers);
    this.review = new FileReview({ name: "file", input, read }, ask, () => this.draw());
    this.fault = h("p.fault", { role: "alert" });
    this.add = button(`Add to my ${list.option}`, () => this.finish(false));
    this.replace = button(`Replace my ${list.option}`, () => this.finish(true), { class: "primary" });
    this.review.element.append(this.fault, h("footer", {}, this.add, this.replace));
    this.review.element.addEventListener("input", () => this.remember(this.review.typed()));
    input.addEventListener("change", () => {
      this.isTyped = false;
      this.draw();
      this.review.element.scrollIntoView({ block: "center" });
    });
    this.element = h("div", {}, input, this.review.element);
    const draft = JSON.parse(sessionStorage.getItem(this.key));
    if (draft) this.review.resume(draft);
    this.isTyped = draft?.isTyped;
    this.draw();
  }

  /** The same file may be chosen twice, and a picker says nothing of that unless it is empty. */
  choose() {
    this.picker.value = "";
    this.picker.click();
  }

  draw() {
    const { file, answers, edited, reading } = this.review;
    this.remember(file && { file, answers, edited });
    this.fault.textContent = "";
    // With nothing to replace, or only a name typed in, there is one thing to do.
    this.add.hidden = !reading;
    this.replace.hidden = !reading || Boolean(this.isTyped) || this.list.stock.size === 0;
    this.add.classList.toggle("primary", this.replace.hidden);
  }

  /** An import that is under way outlasts a reload. */
  remember(draft) {
    if (draft) sessionStorage.setItem(this.key, JSON.stringify({ ...draft, isTyped: this.isTyped }));
    else sessionStorage.removeItem(this.key);
  }

  async finish(replaces) {
    const { review } = this;
    const { turn } = review;
    await review.work;
    try {
      review.requireReady();
      const stock = await this.list.stockIn(review.read());
      // A second press finds the first one's work done.
      if (turn !== review.turn) return;
      review.drop();
      this.take(stock, replaces);
    } catch (error) {
      if (turn === review.turn) this.fault.textContent = error.message;
    }
  }

  /** One item, by any name that a file could give it. Resolves to what to tell the player, if it is not added. */
  async addByName(name) {
    const text = `item,count\n"${name.replaceAll('"', '""')}",1`;
    const file = uploadOf("name.csv", new TextEncoder().encode(text));
    const { ready, questions, faults, rows, notes } = await this.list.review(file, {});
    if (ready) {
      const stock = await this.list.stockIn(file);
      if (!stock.size) return notes.join(" ");
      this.take(stock, false);
    } else if (!questions.length) {
      return [...faults, ...rows.flatMap((row) => row.faults)].join(" ");
    } else if (!this.review.element.hidden) {
      return `${questions[0].text} Finish with the file first.`;
    } else {
      this.isTyped = true;
      this.review.resume({ file, answers: {}, edited: true });
      await this.review.work;
      this.review.element.scrollIntoView({ block: "center" });
    }
    return "";
  }
}
