// A seat's whole screen. It lays out the parts, and redraws them when the standing changes.

import { call, complain } from "../api.js";
import { button, capitalised, fill, h, keepingFocus, notice } from "../dom.js";
import { Journal } from "../journal/journal.js";
import { Playback } from "../journal/playback.js";
import { showReplay } from "../journal/replay.js";
import { Coach } from "../learn/coach.js";
import { Glossary } from "../learn/glossary.js";
import { Groups } from "../orders/groups.js";
import { orderList } from "../orders/list.js";
import { MapOrders } from "../orders/map-orders.js";
import { promptBar } from "../orders/prompt.js";
import { Routine } from "../orders/routine.js";
import { Overlays } from "../overlays/overlays.js";
import { Paths } from "../overlays/paths.js";
import { openReview } from "../review/link.js";
import { stayAwake } from "../wake-lock.js";
import { Commands } from "./commands.js";
import { Dock } from "./dock.js";
import { Header } from "./header.js";
import { showHelp } from "./help.js";
import { kitFor } from "./kit.js";
import { forces, mapKey } from "./reference.js";
import { Rules } from "./rules.js";
import { toolbar } from "./toolbar.js";
import { victoryLine } from "./victory.js";

export class Table {
  /** `seats` are all that this screen holds, and `pass(number)` hands it to another of them. */
  constructor(page, { seat, game, screens, seats, pass }) {
    Object.assign(this, { seat, game, screens, seats, pass, hint: null, mapWanted: false });
    this.rules = new Rules(seat, game);
    this.glossary = new Glossary(this);
    this.coach = new Coach(this);
    this.commands = new Commands(this);
    this.routine = new Routine(this);
    this.groups = new Groups(this);
    this.mapOrders = new MapOrders(this);
    this.map = this.mapOrders.map;
    this.overlays = new Overlays(this.map);
    this.paths = new Paths(this);
    this.kit = kitFor(this);
    this.journal = new Journal(this);
    this.playback = new Playback(this);
    fill(page, this.layout());
    this.dock.arrange();
    this.watch();
    this.showBoard(seat.standing.board);
    this.playback.begin();
  }

  layout() {
    const names = ["victory", "panels", "prompt", "screen", "orders", "toolbar", "forces", "key"];
    this.parts = Object.fromEntries(names.map((name) => [name, h(`div.${name}`)]));
    const { prompt, screen, forces, key } = this.parts;
    this.parts.concede = button("Concede", () => this.commands.concede());
    this.parts.review = button("Review", () => openReview(this));
    const links = [
      this.game.rule_pages.slice(0, 1).map((href) => h("a", { href, target: "_blank" }, "Rules")),
      button("Replay", () => showReplay(this)),
      button("Diary", () => this.saveDiary().catch(complain)),
      this.parts.concede,
      this.parts.review,
      button("Help", () => showHelp(this)),
    ];
    this.header = new Header(this, links);
    this.dock = new Dock(this.parts, { Journal: this.journal.element, Forces: forces, Key: key });
    this.parts.companion = h("div.companion");
    this.map.element.append(this.playback.caption);
    this.root = h(
      "div.table",
      {},
      this.header.element,
      h("main", {}, prompt, h("div.stage", {}, this.map.element, screen)),
      this.dock.element,
      this.parts.companion,
    );
    return this.root;
  }

  async saveDiary() {
    const page = await call("GET", `${this.seat.path}/diary`, { token: this.seat.token, raw: true });
    h("a", { href: URL.createObjectURL(page), download: "diary.html" }).click();
  }

  watch() {
    this.leaving = new AbortController();
    const { signal } = this.leaving;
    this.glossary.watch(signal);
    const wake = () => document.hidden || this.seat.refresh().catch(complain);
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("resize", () => this.refit(), { signal });
    this.header.watch(signal);
    this.paths.watch(this.root);
    addEventListener("keydown", (event) => this.commands.shortcut(event), { signal });
    this.seat.onchange = (change) => {
      this.hint = null;
      if (change.rewound && !change.mine)
        notice("An order has been taken back at another screen. The journal says what went.", 12);
      if (change.rewound) this.groups.marches.rewind(this.seat.standing);
      this.playback.catchUp(change);
    };
    this.seat.away = false;
    this.seat.listen();
  }

  /** A menu on the map would be left behind by its hex. */
  refit() {
    this.dock.arrange();
    this.fillDock();
    this.mapOrders.closeMenu();
  }

  passTo(number) {
    this.leaving.abort();
    Object.assign(this.seat, { away: true, onchange: () => {} });
    this.seat.stopListening();
    this.pass(number);
  }

  /** The standing, if the player has seen all that led to it and has a decision to make. */
  get decision() {
    const { standing } = this.seat;
    const showing = this.playback.running || this.routine.busy;
    return !showing && standing.status === "yours" && !standing.undo_request ? standing : null;
  }

  /** Any board, with nothing to click. */
  showBoard(board, roles) {
    this.header.show(board.title);
    const fact = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, capitalised(value)));
    const list = (panel) => h(panel.wide ? "dl.strip" : "dl", { "aria-label": panel.title }, panel.rows.map(fact));
    fill(this.parts.panels, [...board.panels].sort((a, b) => a.wide - b.wide).map(list));
    fill(this.parts.victory, victoryLine(board));
    this.map.show(board, roles);
    fill(this.parts.forces, forces(this, board));
    fill(this.parts.key, mapKey(board));
  }

  redraw() {
    if (!this.playback.running && this.routine.takesOver()) return;
    keepingFocus(
      this.root,
      () => this.draw(),
      (before) => this.nextFocus(before),
    );
  }

  nextFocus(before) {
    if (!this.screenShown) return this.map.svg;
    const orders = [...this.parts.screen.querySelectorAll("[data-group]:enabled")];
    return (
      orders.find((each) => each.dataset.group === before?.dataset.group) ?? this.parts.prompt.querySelector("button")
    );
  }

  /** A game's companion takes the whole page, and stays there while others move. Returns whether there is one. */
  drawCompanion(board) {
    const { companion, prompt } = this.parts;
    const element = (!this.seat.standing.undo_request && this.screens.companion?.(board, this.kit)) || null;
    if (element !== companion.firstChild) fill(companion, element);
    this.root.classList.toggle("with-companion", Boolean(element));
    stayAwake(Boolean(element));
    if (element) {
      this.header.show(board.title);
      fill(prompt);
    }
    return Boolean(element);
  }

  draw() {
    const { standing } = this.seat;
    const { prompt, screen, orders } = this.parts;
    this.root.dataset.status = this.playback.running ? "showing" : standing.status;
    this.parts.concede.hidden = standing.status === "over" || standing.players[standing.seat] !== null;
    this.parts.review.hidden = standing.status !== "over" || !this.game.review;
    this.header.show();
    if (this.drawCompanion(standing.board)) return;
    const custom = this.decision && this.screens.screen?.(standing.board, this.kit);
    this.mapWanted &&= Boolean(custom);
    Object.assign(this, { hasScreen: Boolean(custom), screenShown: Boolean(custom) && !this.mapWanted });
    const scrolled = screen.scrollTop;
    fill(screen, this.screenShown && custom).scrollTop = scrolled;
    this.root.classList.toggle("with-screen", this.screenShown);
    if (!this.playback.running) this.mapOrders.show(standing.board);
    this.overlays.show(standing.board, !this.playback.running && ((path, query) => this.seat.get(path, query)));
    fill(prompt, promptBar(this));
    fill(orders, orderList(this));
    this.coach.draw();
    fill(this.parts.toolbar, toolbar(this));
    if (this.decision) this.bringIntoView(standing);
    this.fillDock();
  }

  fillDock() {
    // One's own order is carried out in a moment, and the list is back.
    if (!(this.playback.running && this.playback.mine)) this.dock.showInstead(this.decision ? "Situation" : "Journal");
  }

  /** A new screen opens at its top, and so do a new list of orders and a hint. */
  bringIntoView({ board, revision }) {
    const now = {
      screen: [board.title, board.screen.name].join(),
      hint: this.hint,
      revision,
      flipped: this.screenShown,
    };
    const changed = (name) => now[name] !== this.inView?.[name];
    if (changed("screen")) this.parts.screen.scrollTop = 0;
    if (["revision", "hint", "flipped"].some(changed)) this.dock.showOrders();
    if (changed("hint")) this.parts.screen.querySelector("[data-advised]")?.scrollIntoView({ block: "center" });
    if (changed("revision")) this.keepOrdersInSight(board);
    this.inView = now;
  }

  /** A small map may show none of the counters that can be given an order. */
  keepOrdersInSight({ counters, choices }) {
    const { centres, viewport } = this.map;
    const named = new Set(choices.map((choice) => choice.counter));
    const places = counters.filter((each) => each.hex && (each.selected || named.has(each.id))).map((each) => each.hex);
    if (!places.some((label) => viewport.shows(centres.get(label)))) this.map.reveal(places[0]);
  }
}
