// The third confirmation: a German platoon's card, and the answers to it.

import { tally } from "./casualties.js";
import { dragToCorrect } from "./corrections.js";
import { about, chips } from "./parts.js";

// Each keeps its place, whether or not this card allows it.
const ANSWERS = ["Can't see", "Out of range", "Can't get there", "Roll for me", "Done"];
const SETBACKS = ["Driven back", "It broke off"];

export function cardPanel(tablet) {
  const { kit, board, screen } = tablet;
  const { h } = kit;
  const { card } = screen;
  const [german, target] = [card.platoon, card.target].map((id) => tablet.platoon(id));
  const answer = (label) => {
    const choice = board.choices.find((each) => each.label === label);
    return kit.button(label, () => tablet.choose(choice), {
      disabled: !choice,
      class: label === "Done" ? "primary" : null,
    });
  };
  const casualties = (platoon, by) => about(tablet, platoon, tally(tablet, platoon, by.id));
  return {
    prompt: `Orders for ${german.counter.name} (${german.id})`,
    body: [
      h(
        "div.orders-card",
        {},
        card.lines.map((line) => h("p", {}, line)),
      ),
      "casualties" in board.forms && [
        h("h3", {}, "Casualties, if you roll"),
        casualties(target, german),
        card.assault && [
          casualties(german, target),
          h("p.quiet", {}, "If you broke off, drag your marker away and tap Done. If the Germans gave way, say how:"),
          chips(tablet, SETBACKS.map(answer)),
        ],
      ],
    ],
    footer: h("div.answers", {}, ANSWERS.map(answer)),
    lines: [
      ["going", card.from, german.hex],
      ["going", german.hex, card.scoot],
      ["firing", german.hex, target?.hex],
    ],
    marked: [german.hex],
    grab: card.assault ? dragToCorrect(tablet) : undefined,
  };
}
