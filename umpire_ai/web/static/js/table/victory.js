// How the seat wins and how that stands: a line that is always in sight, and opens to the terms in full.

import { sheet } from "../dialog.js";
import { button, h } from "../dom.js";

/** Nothing, if the board has no `victory`. */
export function victoryLine({ victory }) {
  if (!victory) return null;
  const words = [
    h("span.aim", {}, h("b", {}, "To win:"), " ", victory.aim),
    " ",
    h("span.stands", {}, victory.standing),
  ];
  return button(words, () => showTerms(victory), {
    class: "victory",
    "data-key": "victory",
    "aria-haspopup": "dialog",
  });
}

export function showTerms({ aim, standing, terms }) {
  const term = ([rule, stands]) => h("li", {}, rule, stands && h("b", {}, stands));
  return sheet({
    title: "How to win",
    body: [h("p.lead", {}, `${aim}.`), h("p", {}, `${standing}.`), h("ul.terms", {}, terms.map(term))],
  });
}
