// A card: a German platoon's orders, a roll to make, or both, with the answers to it.

import { tally } from "./casualties.js";
import { about, rollLines } from "./parts.js";

// Each keeps its place, whether or not this card allows it.
const REFUSALS = ["Can't see", "Out of range", "Can't get there"];

export function cardPanel(tablet) {
  const { kit, board, screen } = tablet;
  const { h } = kit;
  const { card, roll } = screen;
  const [actor, target] = [roll?.platoon ?? card.platoon, roll?.target ?? card.target].map((id) => tablet.platoon(id));
  const german = card && tablet.platoon(card.platoon);
  const answer = (label, kind) => {
    const choice = board.choices.find((each) => each.label === label);
    return kit.button(label, () => tablet.choose(choice), { disabled: !choice, class: kind });
  };
  const scores = roll?.answers.length > 0;
  return {
    prompt: german ? `Orders for ${german.counter.name} (${german.id})` : roll.title,
    body: [
      h("div.orders-card", {}, rollLines(tablet, card?.lines ?? roll.lines)),
      roll?.marks.length > 0 && [
        about(tablet, target, tally(tablet, target, roll)),
        h("p.quiet", {}, "Roll, tap what happened, and then Done. If nothing did, just tap Done."),
      ],
    ],
    footer: [
      card &&
        h(
          "div.answers",
          {},
          REFUSALS.map((label) => answer(label)),
        ),
      scores &&
        h(
          "div.answers.scores",
          {},
          roll.answers.map((label) => answer(label, "primary")),
        ),
      h("div.answers", {}, answer("Roll for me"), !scores && answer("Done", "primary")),
    ],
    lines: [
      ["going", card?.from, german?.hex],
      ["going", german?.hex, card?.scoot ?? card?.charge],
      ["firing", actor?.hex, target?.hex],
    ],
    marked: [(german ?? actor ?? target).hex].filter(Boolean),
  };
}
