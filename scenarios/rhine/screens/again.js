// After a battle: its review and, for the host, fighting it again or taking its set-up into the editor.

import { call, complain, freshKey } from "/static/js/api.js";
import { uploadOf } from "/static/js/fields.js";
import { openMatch } from "/static/js/start/links.js";
import { isRivals, openingOf } from "./battles.js";
import { editorLink } from "./editor/library.js";

const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** Buttons for a sheet, about the battle whose debrief is that event of the journal. */
export function againButtons(journal, index, { match, seat }) {
  const token = sessionStorage.getItem("host");
  // A battle that was played without the umpire has no map.
  if (!journal[index]?.data.board || !(token || isLocal)) return [];
  const post = (path, body) => call("POST", path, { token, body: { ...body, key: freshKey() } });
  const setUp = () => call("GET", `/matches/${match}/set-up`, { token, query: { seat, event: index } });
  const fight = async () => {
    const { text, ...rest } = await setUp();
    const files = { scenario: uploadOf("again.toml", new TextEncoder().encode(text)) };
    await openMatch(await post("/matches", { ...rest, files }));
  };
  const edit = async () => {
    const { text, game } = await setUp();
    location.assign(editorLink(game, (await post(`/games/${game}/scenarios`, { text })).name));
  };
  return [
    { label: "Edit as a scenario", value: () => edit().catch(complain) },
    { label: "Fight this again", value: () => fight().catch(complain) },
  ];
}

/** A battle of one's own, unless only its result was entered. */
export function reviewButton(journal, index, kit) {
  const offered = journal[index].data.board && !isRivals(openingOf(journal, index), kit);
  return offered ? [{ label: "Review the battle", value: () => kit.review(index) }] : [];
}

/** For the game's result. A campaign's battles each have them in their own debrief. */
export function sequels(journal, kit) {
  const debrief = journal.findLastIndex((event) => event.kind === "debrief");
  return kit.standing().game === "rhine-battle" ? againButtons(journal, debrief, kit) : [];
}
