// The final result, and the proof that the dice were fixed before play.

import { complain } from "../api.js";
import { sheet } from "../dialog.js";
import { figure, h, playerTitle, pretty, seatPhrase } from "../dom.js";
import { showReplay } from "../journal/replay.js";
import { openReview } from "../review/link.js";

export const RESULT = "match_result";

export async function showResult(table) {
  const { journal, standing } = table.seat;
  const end = journal.findLastIndex((event) => event.kind === RESULT);
  const { winners } = journal[end].data;
  const names = winners.map((seat) => seatPhrase(standing.seats[seat])).join(" and ");
  const own = winners.includes(standing.seat) ? "Victory" : "Defeat";
  const title = winners.length ? (table.seats.size > 1 ? `Victory for ${names}` : own) : "A draw";
  const body = [
    ending(journal, end).map((event) => h(event.heading ? "p.lead" : "p", {}, event.text)),
    scores(standing, journal[end].data),
    proof(table.seat, journal[end].data),
  ];
  const buttons = [
    ...(table.screens.sequels?.(journal, table.kit) ?? []),
    ...(table.game.review ? [{ label: "Review the game", value: () => openReview(table) }] : []),
    { label: "Watch the replay", value: "replay" },
    { label: "New game", value: "new" },
    { label: "Close" },
  ];
  const next = await sheet({ title, body, buttons });
  if (next === "new") location.assign("/");
  if (next === "replay") showReplay(table);
  if (typeof next === "function") await next();
}

// The journal's closing lines if they tell the outcome, and otherwise the outcome's own text. Old saves have no text.
function ending(journal, end) {
  const { reason, text = "" } = journal[end].data;
  const since = journal.findLastIndex((event) => event.heading);
  const story =
    since < 0 ? [] : journal.slice(since, end).filter((event) => event.heading || event.kind === "final_score");
  if (story.some((event) => event.text.toLowerCase().includes(text.toLowerCase()))) return story;
  return [{ heading: true, text: sentence(text || pretty(reason)) }, ...story.filter((event) => !event.heading)];
}

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

function scores({ seats, players }, { winners, scores, forced_undos }) {
  const columns = forced_undos.some(Boolean) ? 3 : 2;
  const row = (name, seat) => {
    const cells = [playerTitle(players[seat]), figure(scores[seat]), String(forced_undos[seat])].slice(0, columns);
    return h(
      "tr",
      {},
      h("th", {}, pretty(name), winners.includes(seat) && " ★"),
      cells.map((cell) => h("td", {}, cell)),
    );
  };
  return h(
    "table",
    {},
    h(
      "tr",
      {},
      ["Side", "Played by", "Score", "Forced undos"].slice(0, columns + 1).map((name) => h("th", {}, name)),
    ),
    seats.map(row),
  );
}

function proof(seat, { seal, salt, seed }) {
  const verdict = h("p.verdict", { role: "status" }, "Playing the game again from its seed…");
  const tell = ({ seal_ok, matches, reason }) => {
    verdict.classList.add(seal_ok && matches !== false ? "sound" : "fault");
    verdict.textContent = reason;
  };
  seat.verification ??= seat.get("/verification");
  seat.verification.then(tell, complain);
  const fact = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, h("code", {}, value)));
  return [
    h("h3", {}, "The dice were sealed before play"),
    verdict,
    h(
      "details",
      {},
      h("summary", {}, "Check it yourself"),
      h("dl.proof", {}, Object.entries({ Seed: seed, Salt: salt, Seal: seal }).map(fact)),
      h("p.quiet", {}, "The seal, which opens your journal, is the SHA-256 of salt:seed."),
    ),
  ];
}
