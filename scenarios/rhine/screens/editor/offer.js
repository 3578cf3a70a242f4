// One scenario on offer: its picture, and the sheet that starts it.

import { call, freshKey } from "/static/js/api.js";
import { sheet } from "/static/js/dialog.js";
import { button, fill, h, playerTitle, pretty, svg } from "/static/js/dom.js";
import { fieldsOf, valuesOf } from "/static/js/fields.js";
import { mark } from "/static/js/map/art.js";
import { centreOf, place, sizeOf } from "/static/js/map/geometry.js";
import { ground, names } from "/static/js/map/ground.js";
import { openMatch } from "/static/js/start/links.js";

/** The table with its objectives and exits. The server has left out all that is secret. */
export async function pictureOf(library, name) {
  const board = await library.about(name, "GET", "/picture");
  if (!board) return null;
  const centres = new Map(board.hexes.map((hex) => [hex.label, centreOf(hex)]));
  const looks = new Map(board.legend.filter((look) => look.art).map((look) => [look.name, look]));
  const sign = (each) => svg("g", { transform: place(centres.get(each.hex)) }, mark(looks.get(each.kind)));
  const [width, height] = sizeOf(board);
  return svg(
    "svg",
    { viewBox: `15 26 ${width - 30} ${height - 52}`, role: "img", "aria-label": `The table of ${board.title}` },
    ground({ ...board, edges: {} }, centres),
    board.marks.filter((each) => looks.has(each.kind)).map(sign),
    names(board),
  );
}

export function playerChoice(catalogue, chosen, attributes = {}) {
  const option = ({ name }) => h("option", { value: name, selected: name === chosen }, playerTitle(name));
  const group = (label, level) =>
    h("optgroup", { label }, catalogue.opponents.filter((each) => each.level === level).map(option));
  return h("select", attributes, group("The computer", true), group("Policies", false));
}

/** `more` are the library's buttons for it, each with a `label` and a function as its `value`. */
export async function offer(library, entry, more = []) {
  const figure = h("figure.scenario-picture");
  const draw = (picture) => (picture ? fill(figure, picture) : figure.remove());
  pictureOf(library, entry.name).then(draw, () => draw(null));
  const fact = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const about = [
    entry.summary && h("p.lead.lines", {}, entry.summary),
    h("dl.outline", {}, Object.entries(entry.facts).map(fact)),
    entry.ok ? startForm(library, entry) : h("p.fault", {}, "It has faults. Edit it to see them."),
  ];
  const body = h("div.scenario-offer", {}, figure, h("div", {}, about));
  const chosen = await sheet({ title: entry.title, wide: true, body, buttons: [...more, { label: "Close" }] });
  await chosen?.();
}

function startForm({ catalogue, game, token, level }, entry) {
  const opponent = playerChoice(catalogue, level());
  opponent.append(h("option", { value: "" }, "A person"));
  const isOpen = ({ name, isFile }) => !isFile && !entry.settled.includes(name);
  const fields = fieldsOf(game.options).filter(isOpen);
  const fault = h("p.fault", { role: "alert" });
  const start = async (side) => {
    form.disabled = true;
    try {
      const players = entry.seats.map((_, seat) => (seat === side ? null : opponent.value || null));
      const options = { ...(await valuesOf(fields)), scenario: entry.name };
      const body = { game: game.name, options, players, key: freshKey() };
      await openMatch(await call("POST", "/matches", { token, body }));
    } catch (error) {
      fault.textContent = error.message;
    }
    form.disabled = false;
  };
  const those = (first) => fields.filter(({ name }) => (name === "tabletop") === first).map((each) => each.element);
  const side = (name, seat) => button(`Play the ${pretty(name)}`, () => start(seat), { class: "primary large" });
  const form = h(
    "fieldset.scenario-start",
    {},
    h("label.field", {}, h("b", {}, "Against"), opponent),
    those(true),
    h("div.sides", {}, entry.seats.map(side)),
    fault,
    h("details", {}, h("summary", {}, "What the scenario leaves open"), h("div.fields", {}, those(false))),
  );
  return form;
}
