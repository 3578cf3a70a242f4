// The form for a new game, made from the game's options and seats.

import { call, freshKey } from "../api.js";
import { fill, h, playerTitle, pretty } from "../dom.js";
import { fieldsOf, valuesOf } from "../fields.js";
import { picture } from "./cards.js";
import { FileReview } from "./file-review.js";
import { KeptField } from "./kept-field.js";
import { openMatch } from "./links.js";
import { suggestionFor } from "./record.js";

export class NewGame {
  /** `lists` gives and opens the tick-lists that do in place of files. */
  constructor(host, game, lists) {
    Object.assign(this, { catalogue: host.catalogue, token: host.token, game, lists });
    this.suggestion = suggestionFor(host, game);
    this.options = h("div.fields");
    this.advanced = h("div.fields");
    this.seats = h("div.fields");
    this.readings = h("div");
    this.fault = h("p.fault", { role: "alert" });
    this.seed = h("input", { type: "text", name: "seed", inputmode: "numeric", pattern: "[0-9]{1,39}" });
    this.start = h("button.primary.large", { disabled: true }, "Start the game");
    const more = h("details", {}, h("summary", {}, "More options"), this.advanced);
    const summary = h(
      "summary",
      {},
      game.options.properties?.tabletop ? "Options, and play on a real table" : "Options",
    );
    const about = [h("h2", { tabindex: -1 }, game.title), h("p.lead", {}, game.summary)];
    this.form = h(
      "form.card",
      { onsubmit: (event) => this.submit(event) },
      h("div.heading", {}, picture(host, game), h("div", {}, about)),
      this.seats,
      h("details", {}, summary, this.options, this.readings, more),
      this.fault,
      this.start,
    );
    for (const part of [this.options, this.advanced]) part.addEventListener("change", () => this.findSeats());
    this.form.addEventListener("change", () => this.drawKept());
    this.form.addEventListener("invalid", ({ target }) => unfold(target), true);
    this.drawOptions(game);
  }

  drawOptions(game) {
    this.fields = fieldsOf(game.options);
    const isKept = ({ name }) => game.options.properties[name].kept;
    const those = (advanced) =>
      this.fields.filter((field) => field.advanced === advanced && !isKept(field)).map((field) => field.element);
    const seed = h(
      "label.field",
      {},
      h("b", {}, "Seed"),
      this.seed,
      h("small", {}, "Fixes the dice. Random if empty."),
    );
    this.reviews = this.fields.filter((field) => field.reviewed).map((field) => this.reviewOf(field));
    this.kept = this.reviews.filter(isKept).map((review) => this.keptField(review));
    fill(
      this.readings,
      this.kept.map((field) => field.element),
      this.reviews.map((review) => review.element),
    );
    fill(this.options, those(false));
    fill(this.advanced, those(true), seed);
    this.findSeats();
  }

  keptField(review) {
    const list = this.lists.of(this.game, review.name);
    list.addEventListener("change", () => this.drawKept());
    list.refresh();
    return new KeptField(list, review, this.fields, () => this.lists.open(this.game, review.name));
  }

  drawKept() {
    for (const field of this.kept) field.draw();
  }

  reviewOf(field) {
    const path = `/games/${this.game.name}/files/${field.name}/reading`;
    const read = async (file, answers) => {
      const files = { ...(await this.plainFiles()), [field.name]: file };
      return call("POST", path, { token: this.token, body: { files, answers } });
    };
    const review = new FileReview(field, read, () => {
      this.drawKept();
      this.findSeats();
    });
    // A player's own data changes what the file means.
    for (const other of this.fields.filter((each) => each.isFile && !each.reviewed)) {
      other.input.addEventListener("change", () => review.reread());
    }
    return review;
  }

  plainFiles() {
    return valuesOf(this.fields.filter((field) => field.isFile && !field.reviewed));
  }

  /** A reviewed file is among them once it is ready to play. */
  async settings() {
    const options = await valuesOf(this.fields.filter((field) => !field.isFile));
    return { options, files: { ...(await this.plainFiles()), ...(await valuesOf(this.reviews)) } };
  }

  /** Options can change the seats, and the server checks them on the way. */
  findSeats() {
    const search = this.trying(async () => {
      const body = await this.settings();
      const names = await call("POST", `/games/${this.game.name}/seats`, { token: this.token, body });
      if (search !== this.search || String(names) === String(this.names)) return;
      this.names = names;
      const before = [...this.seats.querySelectorAll("select")].map((select) => select.value);
      // The first and last seats keep their players, and so do any between.
      const kept = (seat) => (seat === names.length - 1 ? before.at(-1) : before.slice(0, -1)[seat]);
      const usual = (seat) => (seat ? before.at(-1) || this.suggestion.level : "");
      fill(
        this.seats,
        names.map((name, seat) => this.seatField(name, seat, kept(seat) ?? usual(seat))),
      );
    });
    this.search = search;
  }

  seatField(name, seat, player) {
    const { opponents } = this.catalogue;
    const option = ({ name }) => h("option", { value: name, selected: name === player }, playerTitle(name));
    const group = (label, level) =>
      h("optgroup", { label }, opponents.filter((each) => each.level === level).map(option));
    const person = h("option", { value: "" }, "A person");
    const select = h("select", { name: `seat-${seat}` }, person, group("The computer", true), group("Policies", false));
    const note = h("small");
    const { level, why } = this.suggestion;
    const explain = () =>
      fill(
        note,
        opponents.find((each) => each.name === select.value)?.summary ?? "You, or a friend.",
        select.value === level && h("small", {}, `Suggested for you. ${why}`),
      );
    select.addEventListener("change", explain);
    return h("label.field", {}, h("b", {}, pretty(name)), select, explain());
  }

  async submit(event) {
    event.preventDefault();
    this.start.disabled = true;
    await Promise.all(this.reviews.map((review) => review.work));
    await this.search;
    await this.trying(async () => {
      for (const review of this.reviews) review.requireReady();
      const players = [...this.seats.querySelectorAll("select")].map((select) => select.value || null);
      const seed = this.seed.value || null;
      const { options, files } = await this.settings();
      Object.assign(files, await valuesOf(this.kept));
      const body = { options, files, game: this.game.name, players, seed, key: freshKey() };
      await openMatch(await call("POST", "/matches", { token: this.token, body }));
    });
  }

  async trying(work) {
    try {
      await work();
      this.fault.textContent = "";
    } catch (error) {
      this.fault.textContent = error.message;
    }
    this.start.disabled = false;
  }
}

/** A field that is folded away cannot say what is wrong with it. */
function unfold(field) {
  for (let part = field.closest("details"); part; part = part.parentElement.closest("details")) part.open = true;
}
