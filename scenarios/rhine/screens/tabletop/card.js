// The third confirmation: a German platoon's card, and the answers to it.

import { tally } from "./casualties.js";
import { dragToCorrect } from "./corrections.js";
import { about } from "./parts.js";

// Each keeps its place, whether or not this card allows it.
const REFUSALS = ["Can't see", "Out of range", "Can't get there"];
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
        card.assault && [h("p.quiet", {}, "If you break off, drag your marker away."), casualties(german, target)],
      ],
    ],
    footer: h("div.answers", {}, [...REFUSALS, ...(card.assault ? SETBACKS : []), "Roll for me", "Done"].map(answer)),
    lines: [
      ["going", card.from, german.hex],
      ["going", german.hex, card.scoot],
      ["firing", german.hex, target?.hex],
    ],
    marked: [german.hex],
    grab: card.assault ? dragToCorrect(tablet) : undefined,
  };
}
