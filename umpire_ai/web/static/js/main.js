// The address decides the page: seats' tokens open their table, ?game=&edit= a scenario's editor, and anything else
// the start page.

import { call, Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { showReview } from "./review/review.js";
import { showStart } from "./start/start.js";
import { sitDown } from "./table/hot-seat.js";

const page = document.getElementById("page");
const query = new URLSearchParams(location.search);
const tokens = query.getAll("token");
const seatTokens = tokens.filter((token) => token.split(".").length === 3);

// A key that is held down would give an order in every decision that follows.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);

try {
  if (tokens.length && !seatTokens.length) sessionStorage.setItem("host", tokens[0]);
  const token = seatTokens[0] ?? sessionStorage.getItem("host");
  const catalogue = await call("GET", "/games", { token });
  const game = catalogue.games.find((each) => each.editor && each.name === query.get("game"));
  if (seatTokens.length && query.has("review")) await showReview(page, seatTokens, query.get("review"));
  else if (seatTokens.length) await sitDown(page, catalogue, seatTokens);
  else if (!game || !query.has("edit")) await showStart(page, catalogue, token);
  else await (await import(game.editor)).edit(page, { catalogue, game, token }, query.get("edit"));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  const home = (seatTokens.length > 0 || query.has("edit")) && h("a", { href: "/" }, "Go to the start page");
  fill(page, h("main.curtain", {}, h("h1", {}, "This cannot be opened"), h("p", {}, error.message), home));
}
