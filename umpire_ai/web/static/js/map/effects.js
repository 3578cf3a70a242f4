// Showing an event on the map. Its data may name a `platoon` or `counter`, a `target`, a `hex` and a `path`.

import { fill, svg } from "../dom.js";
import { outline, place, point } from "./geometry.js";

const STEP_MS = 130;
const SHOT_MS = 550;

/** `after` is the board that the event leads to. `pause(ms)` waits at the player's speed. */
export async function act(map, { data }, after, pause) {
  const actor = pieceFor(map, data.counter ?? data.platoon, after, data.path?.[0] ?? data.hex);
  const target = pieceFor(map, data.target, after);
  const path = Array.isArray(data.path) ? data.path.map((label) => map.centres.get(label)).filter(Boolean) : [];
  const at = map.centres.get(data.hex) ?? target?.at ?? actor?.at;
  if (at) map.viewport.reveal(path.at(-1) ?? at);
  if (actor && path.length > 1) {
    await march(map, actor, path, pause);
  } else if (target) {
    fill(map.layers.effects, actor && tracer(actor.at, target.at), burst(target.at));
    await pause(SHOT_MS);
  } else if (at) {
    if (actor && map.centres.has(data.hex)) moveTo(actor, at);
    map.layers.effects.append(svg("path.flash", { d: outline(at) }));
  }
}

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

async function march(map, piece, path, pause) {
  fill(map.layers.effects, svg("path.line.track", { d: `M${path.map(point).join("L")}` }));
  piece.element.classList.add("marching");
  for (const at of path.slice(1)) {
    moveTo(piece, at);
    await pause(STEP_MS);
  }
}

const tracer = (from, to) => svg("path.line.tracer", { d: `M${point(from)}L${point(to)}` });

function burst(at) {
  const spike = (n) =>
    [Math.cos((n * Math.PI) / 8), Math.sin((n * Math.PI) / 8)].map((part) => part * (n % 2 ? 11 : 27));
  const d = `M${Array.from({ length: 16 }, (_, n) => point(spike(n))).join("L")}Z`;
  return svg("g", { transform: place(at) }, svg("path.burst", { d }));
}
