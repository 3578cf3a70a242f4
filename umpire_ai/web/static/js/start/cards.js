// The ways into a game that the start page leads with.

import { call, complain, freshKey } from "../api.js";
import { button, fill, h, playerTitle, svg } from "../dom.js";
import { centreOf, distance } from "../map/geometry.js";
import { HexMap } from "../map/hexmap.js";
import { openMatch } from "./links.js";

// How much of a map its picture shows, in the map's own units.
const [WIDTH, HEIGHT] = [520, 420];

/** The newest unfinished game that a person is playing, if there is one. */
export function continueBar({ catalogue }, matches) {
  const match = matches.find((each) => !each.over && each.seats.some((seat) => seat.token && seat.player === null));
  if (!match) return null;
  const title = catalogue.games.find((game) => game.name === match.game)?.title ?? match.game;
  const opponents = [...new Set(match.seats.map((seat) => seat.player).filter(Boolean))].map(playerTitle).join(" and ");
  const when = new Date(1000 * match.saved_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const game = match.title.includes(title) ? "" : `${title}. `;
  const about = `${game}${opponents ? `Against ${opponents}` : "Between people"}. Saved ${when}.`;
  return h(
    "section.card",
    { "aria-label": "Your last game" },
    h("div", {}, h("h2", {}, match.title), h("small", {}, about)),
    button("Continue", () => openMatch(match), { class: "primary large" }),
  );
}

export async function startLesson(game, token) {
  await openMatch(await call("POST", "/matches", { token, body: { game, lesson: true, key: freshKey() } }));
}

/** It stands out until the lesson has been won, or any other game finished. */
export function lessonCard(host, game) {
  const words = h("div");
  const start = async ({ currentTarget }) => {
    currentTarget.disabled = true;
    await startLesson(game.name, host.token).catch(complain);
    currentTarget.disabled = false;
  };
  const draw = () => {
    const { lessons, games } = host.record;
    const isNew = !lessons && !games.length;
    fill(
      words,
      h("span.kicker", {}, lessons ? "✓ Lesson won" : "New here? Start with this"),
      h("h2", {}, "A first lesson"),
      h("p", {}, game.lesson),
      button(lessons ? "Take it again" : "Start the lesson", start, { class: isNew ? "primary large" : "large" }),
    );
  };
  return { element: h("section.lead-card", {}, picture(host, game, true), words), draw };
}

export function gameCard(host, game) {
  const href = `#${game.name}`;
  if (!game.featured)
    return h("a.game", { href }, picture(host, game), h("b", {}, game.title), h("small", {}, game.summary));
  const words = [
    h("span.kicker", {}, game.featured),
    h("h2", {}, game.title),
    h("p", {}, game.summary),
    h("a.button", { href }, "Start a new game"),
  ];
  return h("section.lead-card", {}, picture(host, game), h("div", {}, words));
}

/** Part of the game's opening board. It is drawn when it first comes into sight. */
export function picture({ token }, game, lesson = false) {
  const frame = h("span.game-picture", { "aria-hidden": "true" });
  const watcher = new IntersectionObserver(async (sightings) => {
    if (!sightings.some((each) => each.isIntersecting)) return;
    watcher.disconnect();
    const board = await call("GET", `/games/${game.name}/picture`, { token, query: { lesson } }).catch(() => null);
    if (board?.hexes.length) fill(frame, cropped(board));
  });
  watcher.observe(frame);
  return frame;
}

/** About the counters if there are any, and otherwise about the board's focus or its middle. */
function cropped(board) {
  const taken = board.counters.map((counter) => counter.hex).filter(Boolean);
  const held = new Set(taken.length ? taken : [board.focus]);
  const [all, manned] = [board.hexes, board.hexes.filter((hex) => held.has(hex.label))].map((each) =>
    each.map(centreOf),
  );
  const box = [WIDTH, HEIGHT].map((wanted, axis) => {
    const [places, sights] = [all, manned.length ? manned : all].map((points) => points.map((at) => at[axis]));
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const length = Math.min(wanted, most - least) || wanted;
    const middle = sights.reduce((sum, each) => sum + each) / sights.length;
    return [Math.max(least, Math.min(most - length, middle - length / 2)), length];
  });
  const [[x, width], [y, height]] = box;
  const isNear = (hex) => distance(centreOf(hex), [x + width / 2, y + height / 2]) < Math.hypot(width, height) / 2 + 40;
  const map = new HexMap();
  map.show({ ...board, hexes: board.hexes.filter(isNear), edges: {} });
  const attributes = { viewBox: `${x} ${y} ${width} ${height}`, preserveAspectRatio: "xMidYMid slice" };
  return svg("svg", attributes, [...map.svg.children]);
}
