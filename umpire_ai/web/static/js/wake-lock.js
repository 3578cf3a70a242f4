// Keeping the screen on while the player's hands are on the table and not on the tablet.
//
// Browsers offer a wake lock only to HTTPS pages and to localhost, and a tablet on the home network has neither. But
// they also keep the screen on for a live video, as in a call. So failing a lock, the page films a canvas of its own.

import { h } from "./dom.js";

const FRAME_MS = 1000;
// Every browser on an iPad is WebKit, which counts only a video that has sound and is not muted.
const NEEDS_SOUND = navigator.vendor.startsWith("Apple");

let wanted = false;
let lock = null;
let asking = false;
let film = null;

export function stayAwake(wish) {
  if (wish === wanted) return;
  wanted = wish;
  settle();
}

// A page that is hidden loses its lock, and some browsers give one, or play a video, only after a touch.
document.addEventListener("visibilitychange", settle);
for (const name of ["touchend", "click"]) document.addEventListener(name, touched, true);

function touched() {
  if (film && NEEDS_SOUND) addSilence();
  settle();
}

async function settle() {
  if (wanted && !lock && !asking && !document.hidden && navigator.wakeLock) await ask();
  if (!wanted) lock?.release();
  if (wanted && !lock && !document.hidden) roll();
  else cut();
}

/** A device that is saving its battery may refuse. */
async function ask() {
  asking = true;
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  asking = false;
  lock?.addEventListener("release", () => {
    lock = null;
  });
}

function roll() {
  film ??= newFilm();
  if (film.video.paused) film.video.play().catch(() => {});
}

function newFilm() {
  const canvas = h("canvas", { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, canvas.width, canvas.height);
  // It must be in view to count, so it is a dot in a corner.
  const video = h("video.awake", { playsinline: true, "aria-hidden": "true" });
  paint();
  Object.assign(video, { muted: true, srcObject: canvas.captureStream() });
  document.body.append(video);
  paint();
  return { video, timer: setInterval(paint, FRAME_MS) };
}

/** Sound can start only within a touch. */
function addSilence() {
  const { video } = film;
  if (!film.sound) {
    // Where the browser lets it, this leaves the player's music playing.
    if (navigator.audioSession) navigator.audioSession.type = "ambient";
    film.sound = new AudioContext();
    const silence = film.sound.createMediaStreamDestination().stream;
    video.srcObject = new MediaStream([...video.srcObject.getTracks(), ...silence.getTracks()]);
  }
  film.sound.resume().catch(() => {});
  video.muted = false;
  roll();
}

function cut() {
  if (!film) return;
  clearInterval(film.timer);
  film.sound?.close();
  for (const track of film.video.srcObject.getTracks()) track.stop();
  film.video.srcObject = null;
  film.video.remove();
  film = null;
}
