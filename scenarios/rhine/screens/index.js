// The Rhine games' own screens in the browser.

import { passesOver as isRivalsNews } from "./battles.js";
import { battleBriefing, dayBriefing } from "./briefings.js";
import { debrief } from "./debrief.js";
import { isCoachsToTell, welcome } from "./lesson.js";
import { companies, muster, roster } from "./rosters.js";
import { Tablet } from "./tabletop/tablet.js";

const SCREENS = { company: companies, roster, muster };

for (const name of ["screens.css", "tabletop.css"]) {
  const href = new URL(name, import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

export const screen = (board, kit) => SCREENS[board.screen.name]?.(board, kit);

const tablets = new WeakMap();

export function companion(board, kit) {
  // Another person's turn is left to the usual screen, which can pass the device on.
  if (board.screen.name !== "tabletop" || kit.standing().status === "waiting") return null;
  if (!tablets.has(kit)) tablets.set(kit, new Tablet(kit));
  return tablets.get(kit).show(board);
}

const briefing = (journal, index, kit) => welcome(journal, kit) ?? battleBriefing(journal, index, kit);

export const bulletins = { random_event: dayBriefing, briefing, debrief };

export { sequels } from "./again.js";

export const passesOver = (journal, index, kit) =>
  isCoachsToTell(journal[index], kit) || isRivalsNews(journal, index, kit);
