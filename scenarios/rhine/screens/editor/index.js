// The Rhine battle's scenarios in the browser: their shelf on the start page, and their editor.

import { complain } from "/static/js/api.js";
import { Library } from "./library.js";
import { Shelf } from "./shelf.js";

const href = new URL("editor.css", import.meta.url);
const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
const styled = new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
document.head.append(link);

/** `host` has the `catalogue`, the `game` the host's `token`, and a function for the `level` to offer. */
export async function shelf(host) {
  const shelf = new Shelf(new Library(host));
  await Promise.all([shelf.load().catch(complain), styled]);
  return shelf.element;
}

export async function edit(page, host, name) {
  const [{ openEditor }] = await Promise.all([import("./editor.js"), styled]);
  await openEditor(page, new Library(host), name);
}
