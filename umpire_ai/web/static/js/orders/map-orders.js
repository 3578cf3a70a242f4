// Giving orders on the map.

import { fill, h, notice, svg } from "../dom.js";
import { centreOf, outline } from "../map/geometry.js";
import { HexMap } from "../map/hexmap.js";
import { choiceButton, choicesIn, hexGroups, rolesIn, sideOf } from "./choices.js";
import { offerButton } from "./groups.js";
import { isExit, leavesBy, pennants, signs } from "./signs.js";
import { replanChoice, sendTo } from "./staff.js";

const MENU_GAP = 26;
// A counter is then 44 pixels wide: enough for its name to be read, and for a finger.
const LEAST_SCALE = 1;
// A plain click on an enemy fires, and never gives one of these. They are in its menu, and in the list.
const SECONDARY = ["smoke", "spot", "air_strike"];

export class MapOrders {
  constructor(table) {
    this.table = table;
    this.map = new HexMap({
      least: LEAST_SCALE,
      onpick: (hex, touched, event) => this.pick(hex, touched, event),
      offersAt: (hex) => this.offersAt(hex),
    });
    this.menu = h("div.map-menu", { role: "group", "aria-label": "Orders here" });
    this.map.element.append(this.menu);
    this.map.svg.addEventListener("pointerdown", () => {
      this.askedAbout = this.menu.hasChildNodes() && this.menuHex;
      this.closeMenu();
    });
    this.map.svg.addEventListener("contextmenu", (event) => this.list(event));
  }

  show(asked) {
    const { decision, hint, groups, seat } = this.table;
    const [board, roles] = groups.chosen ? groups.shown(asked) : [asked, decision ? rolesIn(decision) : undefined];
    this.closeMenu();
    this.table.showBoard(board, roles);
    this.map.element.classList.toggle("gathering", Boolean(groups.chosen));
    this.map.offer([...hexGroups(board).values()].map((choices) => choices.map((choice) => choice.hex)));
    this.map.layers.offers.append(
      svg("g", {}, signs(board), decision && pennants(board, groups.marches.due(decision))),
    );
    groups.report();
    const advised = this.placeOf(board.choices.find((choice) => choice.action === hint?.actions[0]));
    if (advised) this.map.layers.offers.append(svg("path.advice", { d: outline(this.map.centres.get(advised), 33) }));
    // The map follows the play, but stays where the player has put it while the focus does.
    const focus = advised ?? board.focus;
    if (!(decision || seat.standing.delegated) || focus === this.focus) return;
    this.map.reveal(focus);
    this.focus = focus;
  }

  placeOf(choice) {
    const counter = this.map.board.counters.find((each) => each.id === choice?.counter);
    return choice && (choice.hex ?? counter?.hex ?? choice.at);
  }

  /** A way off the map comes first. */
  choicesAt(hex) {
    const { decision, groups } = this.table;
    if (!decision || groups.chosen) return [];
    const isHere = (choice) =>
      [this.placeOf(choice), choice.at].includes(hex.label) || leavesBy(decision.board, choice, hex);
    return choicesIn(decision)
      .filter(isHere)
      .sort((a, b) => isExit(b) - isExit(a));
  }

  /** What a click on the hex would do, to show among its facts. */
  offersAt(hex) {
    const { groups } = this.table;
    const offer = ({ label, hint }) => h("p.offer", {}, h("b", {}, label), hint && h("small", {}, hint));
    return (groups.chosen ? groups.offers(groups.chosen, hex) : this.choicesAt(hex)).map(offer);
  }

  /** A click gives the one order there. Where there are several, or a finger cannot hover for the odds, it asks. */
  pick(hex, touched, event) {
    const { commands, decision, groups } = this.table;
    if (!decision) return this.notNow();
    const clicked = event.target.closest("[data-counter]")?.dataset.counter;
    const action = event.target.closest("[data-action]")?.dataset.action;
    const sure = !touched || this.askedAbout === hex.label;
    if (groups.chosen || (event.shiftKey && groups.open)) return this.pickForGroup(hex, clicked, sure);
    const choices = this.choicesAt(hex).filter((choice) => !action || `${choice.action}` === action);
    const plain = action ? choices[0] : this.plainChoice(choices, hex, touched ? null : clicked);
    // No finger will move off the hex to clear its facts.
    if (touched && choices.length) this.map.point(null);
    if (plain && (sure || rolesIn(decision).get(plain.counter) === "ready")) return commands.choose(plain);
    const others = this.replacements(hex);
    if (!choices.length && others.length === 1 && !this.holds(hex)) return commands.switchTo(others[0]);
    if (sure && !choices.length && this.lacksObjective) return sendTo(this.table, hex);
    return this.offerAll(hex, clicked) || touched || this.refuse(hex);
  }

  /** The choice that a click on the hex, or on the `clicked` counter in it, must mean. */
  plainChoice(choices, hex, clicked) {
    const aimed = choices.some((choice) => choice.counter === clicked && clicked);
    const meant = choices.filter((choice) => !aimed || [null, clicked].includes(choice.counter));
    if ((this.holds(hex) && !aimed) || this.replacements(hex).length) return null;
    // An attacker is not held back by a stray click.
    if (meant.some((choice) => this.map.roles.get(choice.counter) === "engaged")) return null;
    const inHand = this.map.board.counters.some((counter) => counter.selected);
    const chief = inHand ? meant.filter((choice) => !SECONDARY.includes(choice.data.verb)) : meant;
    if (chief.length !== 1 || isExit(chief[0])) return null;
    return chief[0].at !== hex.label || (aimed && chief[0].counter === clicked) ? chief[0] : null;
  }

  /** Whether a formation waits to be told where to go. One that has an objective asks before it takes another. */
  get lacksObjective() {
    const { board } = this.table.decision;
    return Boolean(replanChoice(board)) && !board.choices.some((choice) => choice.at);
  }

  holds(hex) {
    return this.map.board.counters.some((counter) => counter.selected && counter.hex === hex.label);
  }

  /** In a game with groups, the standing's choices `instead` say who may be picked. */
  replacements(hex) {
    const { commands, decision } = this.table;
    const here = decision.board.counters.filter((counter) => counter.hex === hex.label);
    return commands.holding && !decision.group ? here.filter((counter) => this.mayReplace(counter, decision)) : [];
  }

  /** Opens a menu of every order that the hex has, if it has any. */
  offerAll(hex, clicked) {
    const { commands, decision } = this.table;
    const choices = this.choicesAt(hex);
    const own = (choice) => !choices.includes(choice) && (!this.placeOf(choice) || isExit(choice));
    if (this.holds(hex)) choices.push(...decision.board.choices.filter(own));
    const instead = (counter) => ({
      label: `Pick ${counter.name} (${counter.id}) instead`,
      give: () => commands.switchTo(counter),
    });
    const offers = [...this.replacements(hex).map(instead), ...this.groupOffers(hex, clicked, choices)];
    if (replanChoice(decision.board) && !choices.length)
      offers.push({ label: `Send the formation to ${hex.name || hex.label}`, give: () => sendTo(this.table, hex) });
    const buttons = [
      ...choices.map((choice) => choiceButton(this.table, choice)),
      ...offers.map((offer) => offerButton(offer)),
    ];
    this.openMenu(hex, buttons);
    return buttons.length > 0;
  }

  /** For the counter in hand if the hex is beyond it, for each other that could fire there, and for all. */
  groupOffers(hex, clicked, choices) {
    const { open, inHand, everyone } = this.table.groups;
    if (!open || this.holds(hex)) return [];
    const served = choices.some((choice) => choice.hex || ["fire", "bombard"].includes(choice.data.verb));
    const alone = served ? [] : { deploy: [], move: inHand, fire: open.units }[open.verb];
    const offers = (units) => this.table.groups.offers(units, hex, clicked);
    return [...alone.flatMap((unit) => offers([unit])), ...offers(everyone).filter((offer) => offer.units.length > 1)];
  }

  /** While gathering, or with Shift: one's own counter joins or leaves the group, and anything else is its goal. */
  pickForGroup(hex, clicked, sure) {
    const { groups } = this.table;
    const own = groups.open.units.filter((id) => groups.counter(id).hex === hex.label);
    if (own.includes(clicked)) return groups.toggle(clicked);
    const units = groups.chosen ?? groups.everyone;
    const toggle = (id) => ({
      label: `${units.includes(id) ? "Leave out" : "Add"} ${id}`,
      give: () => groups.toggle(id),
    });
    const offers = [...own.map(toggle), ...groups.offers(units, hex, clicked)];
    if (offers.length === 1 && sure) return offers[0].give();
    if (offers.length)
      return this.openMenu(
        hex,
        offers.map((offer) => offerButton(offer)),
      );
    return notice(units.length ? `None of them can fire at anything in ${hex.label}.` : "Choose a counter first.", 4);
  }

  refuse(hex) {
    const { counters } = this.table.decision.board;
    const [held, there] = [counters.find((each) => each.selected), counters.find((each) => each.hex === hex.label)];
    const named = (counter) => `${counter.name} (${counter.id})`;
    const own = there?.side === sideOf(this.table.decision);
    if (own) notice(`${named(there)} can be given no order now.`, 4);
    else if (held) notice(`${named(held)} has no order for ${there ? named(there) : hex.label}.`, 4);
    else notice(`There is no order for ${hex.label} now.`, 4);
  }

  /** A click hurries whatever is being shown. If that is the player's own order, it was probably meant as the next. */
  notNow() {
    const { commands, playback, routine } = this.table;
    if (routine.busy || (playback.running && playback.mine)) commands.tooEarly();
    if (playback.running) playback.skip();
  }

  /** The right button lists a hex's orders, and gives none. */
  list(event) {
    const { cursor } = this.map;
    if (!cursor || !this.table.decision) return;
    if (this.table.groups.chosen) this.pickForGroup(cursor, null, false);
    else this.offerAll(cursor, event.target.closest("[data-counter]")?.dataset.counter);
    if (this.menu.hasChildNodes()) event.preventDefault();
  }

  mayReplace(counter, standing) {
    return counter.side === sideOf(standing) && !counter.selected && !counter.status.includes("acted");
  }

  openMenu(hex, buttons) {
    if (!buttons.length) return;
    fill(this.menu, buttons);
    this.menuHex = hex.label;
    const { viewport } = this.map;
    const [x, y] = viewport.toPixels(centreOf(hex));
    const { offsetWidth: width, offsetHeight: height } = this.menu;
    // If there is room, it keeps clear of the path from the counter in hand.
    const from = this.map.pieces.get(this.map.board.counters.find((counter) => counter.selected)?.id)?.at;
    const start = from ? viewport.toPixels(from)[1] : y;
    const clear = [Math.max(y, start) + MENU_GAP, Math.min(y, start) - MENU_GAP - height];
    const tops = [...(start > y ? clear.reverse() : clear), y + MENU_GAP];
    const top = tops.find((each) => each >= 0 && each + height < viewport.box.height);
    // One that fits neither above the hex nor below it stands beside it.
    const beside = x < viewport.box.width / 2 ? x + 2 * MENU_GAP : x - 2 * MENU_GAP - width;
    const within = (place, room) => `${Math.max(4, Math.min(room - 4, place))}px`;
    this.menu.style.left = within(top === undefined ? beside : x - width / 2, viewport.box.width - width);
    this.menu.style.top = within(top ?? y - height / 2, viewport.box.height - height);
    buttons[0].focus({ preventScroll: true });
  }

  /** Returns whether one was open. */
  closeMenu() {
    const wasOpen = this.menu.hasChildNodes();
    if (this.menu.contains(document.activeElement)) this.map.svg.focus({ preventScroll: true });
    fill(this.menu);
    return wasOpen;
  }

  /** Moves the cursor to the next place with an order: counters if any have one, and else hexes. */
  next() {
    if (!this.table.decision) return;
    const [choices, { hexes }] = [choicesIn(this.table.decision), this.map.board];
    const ofCounters = choices.filter((choice) => choice.counter && this.placeOf(choice));
    const labels = [
      ...new Set((ofCounters.length ? ofCounters : choices).map((choice) => this.placeOf(choice))),
    ].filter(Boolean);
    const label = labels[(labels.indexOf(this.map.cursor?.label) + 1) % labels.length];
    if (!label) return;
    this.map.reveal(label);
    this.map.point(hexes.find((hex) => hex.label === label));
    this.map.svg.focus({ preventScroll: true });
  }
}
