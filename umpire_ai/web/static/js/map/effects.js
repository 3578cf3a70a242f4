// Showing events on the map. An event's data may name a `platoon` or `counter`, a `target`, a `hex` and a `path`.

import { fill, svg } from "../dom.js";
import { isTwoWay, outcomeOf } from "../journal/episodes.js";
import { arrow, labels, legible } from "../overlays/drawing.js";
import { outline, place, point, RADIUS } from "./geometry.js";

const STEP_MS = 130;
const SHOT_MS = 550;

/** `episode` is the event's, as far as it has come. `after` is the board that the event leads to.
 * `pause(ms)` waits at the player's speed. */
export async function act(map, { data }, episode, after, pause) {
  const actor = pieceFor(map, data.counter ?? data.platoon, after, data.path?.[0] ?? data.hex);
  const target = pieceFor(map, data.target, after);
  const path = centresOf(map, data.path);
  const at = map.centres.get(episode.clash?.to ?? data.hex) ?? target?.at ?? actor?.at;
  for (const origin of centresOf(map, data.clash?.from)) map.viewport.reveal(origin);
  if (at) map.viewport.reveal(path.at(-1) ?? at);
  if (actor && path.length > 1) await march(map, actor, path, pause);
  if (episode.clash) {
    drawAttacks(map, [episode], data.clash);
    if (data.clash) await pause(SHOT_MS);
  } else if (at && path.length < 2) {
    if (actor && map.centres.has(data.hex)) moveTo(actor, at);
    map.layers.effects.append(svg("path.flash", { d: outline(at) }));
  }
}

const centresOf = (map, hexes) =>
  Array.isArray(hexes) ? hexes.map((label) => map.centres.get(label)).filter(Boolean) : [];

/** A counter that is not yet on the map appears where it is first seen. */
function pieceFor(map, id, after, label) {
  const counter = after.counters.find((each) => each.id === id);
  const at = map.centres.get(label ?? counter?.hex);
  if (counter && at && !map.pieces.has(id)) map.put(counter, at);
  return map.pieces.get(id);
}

function moveTo(piece, at) {
  piece.at = at;
  piece.element.setAttribute("transform", place(at));
}

const track = (path) => svg("path.line.track", { d: `M${path.map(point).join("L")}` });

async function march(map, piece, path, pause) {
  fill(map.layers.effects, track(path));
  piece.element.classList.add("marching");
  for (const at of path.slice(1)) {
    moveTo(piece, at);
    await pause(STEP_MS);
  }
}

/** Draws attacks from firer to target, each with what came of it. `blow` is the clash that is being struck now. */
export function drawAttacks(map, episodes, blow = null) {
  const attacks = episodes.filter(({ clash }) => map.centres.has(clash?.to));
  const lines = attacks.map((episode) => {
    const declared = episode.events.findLast(({ kind }) => kind === "combat")?.data.clash ?? episode.clash;
    const reply = blow && blow.side !== declared.side && map.centres.has(blow.to) && strike(map, blow, "tracer");
    return [strike(map, declared, isTwoWay(episode) ? "charge" : "tracer"), reply];
  });
  const results = attacks.map((episode) => resultOf(map, episode)).filter(({ text }) => text);
  fill(map.layers.effects, svg(blow ? "g.attacks.fresh" : "g.attacks", {}, lines, labels(map, results)));
}

/** A still picture of some events: the tracks of the moves, and the attacks. */
export function drawEvents(map, events, episodes) {
  drawAttacks(map, episodes);
  const paths = events.map(({ data }) => centresOf(map, data.path)).filter((path) => path.length > 1);
  map.layers.effects.prepend(...paths.map(track));
}

function strike(map, clash, manner) {
  const to = map.centres.get(clash.to);
  const origins = centresOf(map, clash.from).filter((from) => from !== to);
  const ends = manner === "charge" ? [10, 12] : [18, 22];
  return [
    origins.map((from) => arrow(map, [from, to], `${manner}.side-${clash.side}`, ends, manner === "charge" ? 20 : 12)),
    manner === "tracer" && burst(to),
  ];
}

function resultOf(map, episode) {
  const { score, harm, attacker } = outcomeOf(episode);
  const own = attacker.length ? `attacker: ${attacker.join(", ")}` : "";
  const text = [harm.join(", "), own].filter(Boolean).join("; ") || score;
  const at = map.centres.get(episode.clash.to);
  // It goes on the side away from the attacker, so as not to hide the arrow.
  const fromAbove = centresOf(map, episode.clash.from).some(([, y]) => y < at[1]);
  const gap = (RADIUS * 0.8 + 10 * legible(map)) * (fromAbove ? 1 : -1);
  return { text, classes: harm.length ? "harm" : "harmless", about: at, at: [at[0], at[1] + gap] };
}

/** Only its outline, so that the target can still be read. */
function burst(at) {
  const spike = (n) =>
    [Math.cos((n * Math.PI) / 12), Math.sin((n * Math.PI) / 12)].map((part) => part * (n % 2 ? 24 : 33));
  const d = `M${Array.from({ length: 24 }, (_, n) => point(spike(n))).join("L")}Z`;
  return svg("g", { transform: place(at) }, svg("path.burst", { d }));
}
