// The start page.

import { fill, h } from "../dom.js";
import { newGameForm } from "./new-game.js";
import { savedGames } from "./saved.js";

export async function showStart(page, catalogue, token) {
  const saved = await savedGames(catalogue, token);
  fill(
    page,
    h(
      "header.masthead",
      {},
      h("img", { src: "/static/icon.svg", alt: "" }),
      h("h1", {}, "Umpire"),
      h("p", {}, "It keeps the secrets, rolls the dice and plays the enemy."),
    ),
    h("main.start", {}, newGameForm(catalogue, token), saved),
  );
}
