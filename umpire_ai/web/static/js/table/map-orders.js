// Giving orders on the map.

import { button, fill, h, svg } from "../dom.js";
import { centreOf, outline } from "../map/geometry.js";
import { HexMap } from "../map/hexmap.js";
import { choiceButton, hexGroups, rolesIn, sideOf } from "./choices.js";

const MENU_GAP = 26;
// A hex is then 44 pixels high.
const FINGER_SCALE = 0.85;

export class MapOrders {
  constructor(table) {
    this.table = table;
    const offer = (choice) => h("p.offer", {}, h("b", {}, choice.label), choice.hint && h("small", {}, choice.hint));
    this.map = new HexMap({
      least: matchMedia("(pointer: coarse)").matches ? FINGER_SCALE : 0,
      onpick: (hex, touched) => this.pick(hex, touched),
      offersAt: (hex) => this.choicesAt(hex).map(offer),
    });
    this.menu = h("div.map-menu", { role: "group", "aria-label": "Orders here" });
    this.map.element.append(this.menu);
    this.map.svg.addEventListener("pointerdown", () => {
      this.askedAbout = this.menu.hasChildNodes() && this.menuHex;
      this.closeMenu();
    });
  }

  show(board) {
    const { decision, hint } = this.table;
    this.closeMenu();
    this.table.showBoard(board, decision ? rolesIn(decision) : undefined);
    this.map.offer([...hexGroups(board).values()].map((choices) => choices.map((choice) => choice.hex)));
    const advised = this.placeOf(board.choices.find((choice) => choice.action === hint?.actions[0]));
    if (advised) this.map.layers.offers.append(svg("path.advice", { d: outline(this.map.centres.get(advised), 33) }));
    // The map follows the play, but stays where the player has put it while the focus does.
    const focus = advised ?? board.focus;
    if (decision && focus !== this.focus) this.map.reveal(focus);
    this.focus = focus;
  }

  placeOf(choice) {
    return choice && (choice.hex ?? this.map.board.counters.find((counter) => counter.id === choice.counter)?.hex);
  }

  choicesAt(hex) {
    return (this.table.decision?.board.choices ?? []).filter((choice) => this.placeOf(choice) === hex.label);
  }

  /** A click gives the one order there. Where there are several, or a finger cannot hover for the odds, it asks. */
  pick(hex, touched) {
    const { commands, decision, playback } = this.table;
    if (!decision) return playback.running && playback.skip();
    const choices = this.choicesAt(hex);
    const here = decision.board.counters.filter((counter) => counter.hex === hex.label);
    // No finger will move off the hex to clear its facts.
    if (touched && choices.length) this.map.point(null);
    const others = commands.holding ? here.filter((counter) => this.mayReplace(counter, decision)) : [];
    if (here.some((counter) => counter.selected))
      choices.push(...decision.board.choices.filter((choice) => !this.placeOf(choice)));
    const picksUp = rolesIn(decision).get(choices[0]?.counter) === "ready";
    const asks = here.some((counter) => counter.selected) || (touched && !picksUp && this.askedAbout !== hex.label);
    if (choices.length === 1 && !others.length && !asks) return commands.choose(choices[0]);
    if (!choices.length && others.length === 1) return commands.switchTo(others[0]);
    return this.openMenu(hex, [
      ...choices.map((choice) => choiceButton(this.table, choice)),
      ...others.map((counter) =>
        button(`Pick ${counter.name} (${counter.id}) instead`, () => commands.switchTo(counter), { class: "choice" }),
      ),
    ]);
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
    const top = y + MENU_GAP + height < viewport.box.height ? y + MENU_GAP : y - MENU_GAP - height;
    this.menu.style.left = `${Math.max(4, Math.min(viewport.box.width - width - 4, x - width / 2))}px`;
    this.menu.style.top = `${Math.max(4, top)}px`;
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
    const { choices = [], hexes = [] } = this.table.decision?.board ?? {};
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
