// The Rhine games' own screens in the browser.

import { battleBriefing, dayBriefing } from "./briefings.js";
import { debrief } from "./debrief.js";
import { companies, muster, roster } from "./rosters.js";

const SCREENS = { company: companies, roster, muster };

const style = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: new URL("screens.css", import.meta.url),
});
document.head.append(style);

export const screen = (board, kit) => SCREENS[board.screen.name]?.(board, kit);

export const bulletins = { random_event: dayBriefing, briefing: battleBriefing, debrief };

export { passesOver } from "./battles.js";
