// Undo, the hint, and handing over to the computer.

import { sheet } from "../dialog.js";
import { button, h } from "../dom.js";

const LABELS = { battle: "Auto-resolve this battle", game: "Play to the end of the game" };
const labelFor = (span) => LABELS[span] ?? `Finish this ${span} for me`;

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
  const spans = new Set([...Object.keys(table.decision.board.spans), "game"]);
  const offers = [["decision", "Make this one decision"], ...[...spans].map((span) => [span, labelFor(span)])];
  const body = (close) =>
    h(
      "div.stack",
      {},
      offers.map((offer) => button(offer[1], () => close(offer), { class: "choice" })),
    );
  const buttons = [{ label: "Concede…", value: "concede" }, { label: "Cancel" }];
  const chosen = await sheet({ title: "Let the computer play for you", body, buttons });
  if (chosen === "concede") await table.commands.concede();
  else if (chosen) await table.commands.handOver(...chosen);
}
