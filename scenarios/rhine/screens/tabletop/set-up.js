// The set-up map: all that is needed to lay the table, or to put the models back next week. It prints.

import { Plan } from "./plan.js";

const PARTS = { models: "Models", markers: "Markers", terrain: "Terrain" };

export function showSetUp({ kit, board }) {
  const { h } = kit;
  const plan = new Plan(kit);
  plan.show(board);
  const part = ([name, title]) => {
    const lines = board.screen.set_up[name];
    return (
      lines.length > 0 && [
        h("h3", {}, title),
        h(
          "ul",
          {},
          lines.map((line) => h("li", {}, line)),
        ),
      ]
    );
  };
  const body = (close) => [
    h("div.set-up", {}, plan.element, Object.entries(PARTS).map(part)),
    h(
      "footer",
      {},
      kit.button("Print", () => window.print()),
      kit.button("Close", close, { class: "primary" }),
    ),
  ];
  return kit.sheet({ title: `Set-up map. ${board.title}`, body, wide: true, buttons: [] });
}
