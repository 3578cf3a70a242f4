// Undo, the hint, and handing over to the computer.

import { sheet } from "../dialog.js";
import { button, h } from "../dom.js";

const labelFor = (span) => (span === "battle" ? "Auto-resolve this battle" : `Finish this ${span} for me`);

export function toolbar(table) {
  const { commands, decision, seat, playback } = table;
  const tool = (label, key, onclick, able) => button(label, onclick, { "data-key": key, disabled: !able });
  return [
    tool("Undo", "undo", () => commands.undo(), seat.standing.undo !== "none" && !playback.running),
    tool("Hint", "hint", () => commands.askHint(), decision),
    tool("Play for me…", "auto", () => offerHandover(table), decision),
  ];
}

async function offerHandover(table) {
  const spans = Object.keys(table.decision.board.spans);
  const offers = [["decision", "Make this one decision"], ...spans.map((span) => [span, labelFor(span)])];
  const body = (close) =>
    h(
      "div.stack",
      {},
      offers.map((offer) => button(offer[1], () => close(offer), { class: "choice" })),
    );
  const chosen = await sheet({ title: "Let the computer play for you", body, buttons: [{ label: "Cancel" }] });
  if (chosen) await table.commands.handOver(...chosen);
}
