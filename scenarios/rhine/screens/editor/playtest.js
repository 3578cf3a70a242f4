// The playtest's panel: its settings, its progress, and its result. The server runs it, so it outlasts a reload.

import { complain, freshKey } from "/static/js/api.js";
import { sheet } from "/static/js/dialog.js";
import { button, figure, fill, h } from "/static/js/dom.js";
import { columns } from "./form.js";
import { playerChoice } from "./offer.js";

const GAMES = [4, 20, 50, 200, 1000, 5000];
const USUAL = { games: 200, player: "doctrine" };
const POLL_MS = 400;

const percent = (share) => `${Math.round(100 * share)}%`;

export class Playtest {
  constructor(editor) {
    Object.assign(this, { editor, draft: editor.draft, library: editor.library, run: null });
    const option = (count) => h("option", { value: count, selected: count === USUAL.games }, figure(count));
    this.games = h("select", {}, GAMES.map(option));
    this.players = ["Allies", "Germans"].map(() => playerChoice(editor.library.catalogue, USUAL.player));
    const field = (label, select) => h("label.field", {}, h("b", {}, label), select);
    this.start = button("Run the playtest", () => this.begin(false).catch(complain), { class: "primary" });
    this.seek = button("Find an even battle", () => this.begin(true).catch(complain));
    this.cancel = button("Cancel the playtest", () => this.stop().catch(complain));
    this.outcome = h("div.outcome");
    this.element = h(
      "div",
      {},
      h(
        "p.quiet",
        {},
        "The computer plays both sides many times, to show whether the battle is even. Doctrine is quick, and the levels above it take far longer.",
      ),
      columns(
        field("Allied player", this.players[0]),
        field("German player", this.players[1]),
        field("Games", this.games),
      ),
      h("p.actions", {}, this.start, this.seek, this.cancel),
      this.outcome,
    );
    this.draft.addEventListener("status", () => this.draw());
  }

  async begin(balance) {
    if (!(await this.editor.isReady())) return;
    const players = this.players.map((each) => each.value);
    const body = { games: Number(this.games.value), players, balance, key: freshKey() };
    this.show(await this.library.about(this.draft.name, "POST", "/playtest", { body }));
  }

  async stop() {
    this.cancel.disabled = true;
    this.show(await this.library.about(this.draft.name, "DELETE", "/playtest"));
  }

  async follow() {
    const { run } = this;
    const { name } = this.draft;
    const now = await this.library.about(name, "GET", "/playtest");
    if (run !== this.run) return;
    if (name !== this.draft.name) return this.follow();
    const lost = run && { status: "failed", fault: "The server was stopped. Run the playtest again." };
    this.show(now ?? lost);
  }

  show(run) {
    this.run = run;
    clearTimeout(this.timer);
    if (run?.status === "running") this.timer = setTimeout(() => this.follow().catch(complain), POLL_MS);
    else this.cancel.disabled = false;
    this.draw();
  }

  draw() {
    const { run } = this;
    this.start.hidden = run?.status === "running";
    this.seek.hidden = this.start.hidden;
    this.cancel.hidden = !this.start.hidden;
    const views = {
      running: () => [
        h("progress", { max: run.total, value: run.done }),
        h("p", {}, `${figure(run.done)} of ${figure(run.total)} games`),
      ],
      cancelled: () => h("p", { role: "status" }, "The playtest was cancelled."),
      failed: () => h("p.fault", { role: "alert" }, run.fault),
      done: () => this.result(run),
    };
    fill(this.outcome, run && views[run.status]());
  }

  result({ result, revision, report }) {
    const { allied_wins: share, low, high } = result;
    const [wins, doubt] = [h("i.wins"), h("i.doubt")];
    wins.style.width = percent(share);
    Object.assign(doubt.style, { left: percent(low), width: percent(high - low) });
    const read = () =>
      sheet({ title: "Playtest report", wide: true, body: h("iframe.report", { src: report, title: "The report" }) });
    const ending = ([name, count]) => h("tr", {}, h("td", {}, result.ending_texts[name]), h("td", {}, figure(count)));
    const isStale = revision !== this.draft.revision || !this.draft.isSaved;
    const warnings = [isStale && "You have changed the scenario since this playtest.", ...result.warnings];
    return [
      warnings.map((text) => text && h("p.stale", {}, text)),
      h("p.lead", { role: "status" }, result.headline),
      h("div.balance", { "aria-hidden": "true" }, wins, doubt),
      result.balance && this.evenBattle(result.balance, isStale),
      h(
        "p.actions",
        {},
        button("Read the full report", read),
        h("a", { href: report, download: `${this.draft.name}-playtest.html` }, "Save it"),
      ),
      h(
        "table",
        {},
        h("tr", {}, h("th", {}, "Ending"), h("th", {}, "Games")),
        Object.entries(result.endings).map(ending),
      ),
      result.findings.map((text) => h("p", {}, text)),
    ];
  }

  /** What the search for an even battle found. Undo takes its change back. */
  evenBattle({ headline, warnings, data }, isStale) {
    return [
      h("p", {}, h("b", {}, headline)),
      warnings.map((text) => h("p", {}, text)),
      data &&
        !isStale &&
        h(
          "p",
          {},
          button("Use that German force", () => this.draft.push({ data })),
        ),
    ];
  }
}
