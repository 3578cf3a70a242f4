// How to use the table, and its one setting.

import { sheet } from "../dialog.js";
import { h } from "../dom.js";
import { PACES, pace } from "../journal/playback.js";
import { routineSetting } from "../orders/routine.js";

const KEYS = [
  ["N", "Go to the next counter or hex that has an order"],
  ["Arrows, Enter", "Move the cursor on the map, and give the order there"],
  ["A", "Give all your counters one order. Shift and a click does so too, or adds a counter"],
  ["W", "The platoon in hand stays, or holds its fire"],
  ["D", "Press the main button"],
  ["Esc", "Put a counter down, or skip ahead"],
  ["U, H", "Undo; ask for a hint"],
  ["S, E", "Show or hide sight; the enemy’s guns or zones"],
  ["G", "Open the glossary"],
  ["+, −", "Zoom"],
];

export async function showHelp({ game, glossary }) {
  const options = Object.entries(PACES).map(([name, value]) => h("option", { selected: value === pace() }, name));
  const setting = h("select", { onchange: () => localStorage.setItem("pace", setting.value) }, options);
  const body = [
    h(
      "p",
      {},
      "The bar above the map says what to do next. Click a counter, and then where it should go or what it should hit. Point at anything to learn about it; on a tablet, tap it.",
    ),
    h(
      "p",
      {},
      "Drag to pan, and scroll or pinch to zoom. A counter shows its id, its arm and its strength, and an arrowhead shows which way it faces. A rule’s id in the journal opens its text. Every order is saved at once.",
    ),
    h(
      "p",
      {},
      "A word with a dotted line explains itself: point at it, tap it or Tab to it. If it is on a button, hold your finger there.",
    ),
    h(
      "table",
      {},
      KEYS.map(([key, use]) => h("tr", {}, h("th", {}, key), h("td", {}, use))),
    ),
    h("label.field", {}, h("b", {}, "Show moves and fire"), setting),
    routineSetting(),
    game.rule_pages.length > 0 &&
      h("p", {}, h("a", { href: game.rule_pages[0], target: "_blank" }, "The rules of this game")),
  ];
  const buttons = [...(glossary.terms.length ? [{ label: "Glossary", value: true }] : []), { label: "Close" }];
  if (await sheet({ title: "How to play", body, buttons })) await glossary.show();
}
