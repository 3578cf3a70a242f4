// Calls to the server. Each is safe to repeat, so a dropped connection is simply tried again.

import { notice } from "./dom.js";

// Starting a match, or giving an order that starts a battle, may wait for the enemy to deploy.
const MAY_BE_SLOW = /^\/matches$|\/actions$/;
const PATIENCE = 1500; // milliseconds

export class Refusal extends Error {
  constructor({ error, message }) {
    super(message);
    this.code = error;
  }
}

export async function call(method, path, { token, body, query, signal, raw } = {}) {
  const given = Object.entries(query ?? {}).filter(([, value]) => value != null && value !== "");
  const address = `/api/v1${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
  const isFile = body instanceof Blob;
  const headers = { "content-type": isFile ? "application/octet-stream" : "application/json" };
  if (token) headers.authorization = `Bearer ${token}`;
  const request = { method, headers, signal, body: isFile ? body : JSON.stringify(body) };
  const [response, content] = await persist(address, request, method === "POST" && MAY_BE_SLOW.test(path));
  if (response.ok && raw) return content;
  const text = await content.text();
  if (response.ok) return text ? JSON.parse(text) : null;
  throw new Refusal(JSON.parse(text));
}

/** Says that the request was heard, if the answer is long in coming. */
async function patiently(answer) {
  let told = false;
  const timer = setTimeout(() => {
    told = true;
    notice("One moment: the umpire is still working on it.", 0, true);
  }, PATIENCE);
  try {
    return await answer;
  } finally {
    clearTimeout(timer);
    if (told) notice("");
  }
}

async function persist(address, request, mayBeSlow) {
  for (let tries = 0; ; tries++) {
    try {
      const response = await (mayBeSlow ? patiently(fetch(address, request)) : fetch(address, request));
      const content = await response.blob();
      if (tries > 1) notice("");
      return [response, content];
    } catch (error) {
      if (request.signal?.aborted) throw error;
      if (tries) notice("The umpire does not answer. Your game is saved: start umpire again, and play goes on.");
      await new Promise((resolve) => setTimeout(resolve, Math.min(2000, 250 * 2 ** tries)));
    }
  }
}

/** Shows a refusal to the player. Any other error is a fault of ours. */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  notice(error.message, 8);
}

export const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const linkFor = (tokens) => `/?${new URLSearchParams(tokens.map((token) => ["token", token]))}`;
