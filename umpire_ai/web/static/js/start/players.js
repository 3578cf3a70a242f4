// The host's sheet for giving a seat to the computer, and back. It shows nothing of the game.

import { call } from "../api.js";
import { sheet } from "../dialog.js";
import { h, playerTitle, pretty } from "../dom.js";

export function changePlayers(match, catalogue, token) {
  const fault = h("p.fault", { role: "alert" });
  const levels = catalogue.opponents.filter((each) => each.level).map((each) => each.name);
  const field = (seat, number) => {
    let player = seat.player ?? "";
    const names = [...new Set(["", ...levels, player])];
    const option = (name) => h("option", { value: name, selected: name === player }, playerTitle(name));
    const onchange = async () => {
      try {
        await call("PUT", `/matches/${match.id}/players/${number}`, { token, body: { player: select.value || null } });
        [player, fault.textContent] = [select.value, ""];
      } catch (error) {
        [select.value, fault.textContent] = [player, error.message];
      }
    };
    const select = h("select", { onchange }, names.map(option));
    return h("label.field", {}, h("b", {}, pretty(seat.name)), seat.conceded ? "Has conceded" : select);
  };
  const advice =
    "If someone has left, give their seat to the computer, which plays on at once. The journal tells everyone, and the player's own link can take command again.";
  const body = [h("p", {}, advice), h("div.fields", {}, match.seats.map(field)), fault];
  return sheet({ title: "Players", body, buttons: [{ label: "Done" }] });
}
