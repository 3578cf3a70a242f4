// The forms for a side's force: its platoons with their running total, its reinforcements and its works.

import { sheet } from "/static/js/dialog.js";
import { figure, fill, groupBy, h, pretty } from "/static/js/dom.js";
import { counterIcon } from "/static/js/map/counters.js";
import { append, setAt, valueAt } from "./draft.js";
import { columns, pathOf } from "./form.js";
import { ADJECTIVES, SIDES } from "./layout.js";

const ROLLED = "Rolled";
const GROUPS = {
  hq: "Headquarters",
  "anti-air": "Anti-aircraft",
  "anti-tank": "Anti-tank",
  engineer: "Engineers",
  bunker: "Bunkers",
  medical: "Services",
  recovery: "Services",
};

export function forcePanel(editor, side) {
  const { form, draft } = editor;
  const [platoons, waves] = ["platoons", "reinforcements"].map((key) => [side, key]);
  const addWave = () => draft.change((data) => append(data, waves, { turn: 3 }));
  return [
    h("p.total", { "data-side": side, role: "status" }),
    form.part("div", [side], side === "allies" ? alliedSettings(editor) : germanSettings(editor)),
    h("h3", {}, "On the table"),
    form.list(platoons, (keys, item, n) => platoon(editor, keys, item, String(n + 1))),
    h(
      "p",
      {},
      form.add(platoons, "Add platoons", () => recruit(editor, platoons)),
    ),
    h("h3", {}, "Reinforcements"),
    form.list(waves, (keys, _, n) => wave(editor, keys, n)),
    h("p", {}, form.add(waves, "Add reinforcements", addWave)),
    side === "germans" && works(editor),
    h("h3", {}, "Deployment"),
    form.text([side, "zone"], "Zone", { usual: `The usual one. Use the ${ADJECTIVES[side]} zone tool.` }),
    columns(
      form.flag([side, "dug_in"], "Infantry and guns dug in", side === "allies" ? "As usual" : ROLLED),
      form.number([side, "estimate"], "Points, as the enemy is told", { usual: "About the truth" }),
      side === "allies" && form.flag([side, "supplied"], "Supplied", "As usual"),
      side === "germans" && [
        form.flag([side, "hidden"], "Hidden", "Yes, as usual"),
        form.flag([side, "prepared"], "A prepared position", "As usual"),
      ],
    ),
  ];
}

function alliedSettings({ form, layout }) {
  const options = Object.entries(layout.palette.companies).map(([key, { name }]) => [key, name]);
  const isListed = form.value(["allies", "platoons"])?.length && form.value(["allies", "points"]) === undefined;
  const note = "The player chooses a force to this budget, unless you list the platoons.";
  return [
    form.choice(["allies", "company"], "Company", { usual: ROLLED, options }),
    !isListed && form.number(["allies", "points"], "Points to choose from", { usual: "1500", note }),
  ];
}

function germanSettings({ form }) {
  const usual = form.value(["germans", "platoons"])?.length ? "None" : ROLLED;
  const note = "The umpire draws these in secret, on top of any that you list.";
  return [
    columns(
      form.choice(["germans", "sector"], "Sector", { usual: ROLLED }),
      form.text(["germans", "division"], "Division", { longest: 60 }),
    ),
    form.number(["germans", "points"], "Points for the umpire to draw", { usual, note }),
  ];
}

/** Only a platoon that starts on the table has a `tag`. */
function platoon({ form, layout }, keys, item, tag) {
  const [side] = keys;
  const type = layout.typeOf(side, item);
  const at = (key) => [...keys, key];
  const name = item.name || type?.name || item.type;
  const where =
    tag && (item.at ? `at ${item.at}` : side === "allies" ? "the player deploys it" : "the umpire places it");
  const facts = [
    item.name && type?.name,
    item.teams ? "chosen teams" : item.strength && `strength ${item.strength}`,
    item.skill,
    where,
  ].filter(Boolean);
  const summary = [
    counterIcon({ id: tag, side: SIDES.indexOf(side), symbol: type?.symbol, label: type?.label, figure: type?.figure }),
    h("span", {}, h("b", {}, name), h("small", {}, pretty(facts.join(", ")))),
    h("output", { "data-cost": pathOf(keys) }),
  ];
  const options = layout.palette.types[side].map((each) => [each.key, each.name]);
  const retype = (key) =>
    form.draft.change((data) => {
      setAt(data, at("type"), key);
      for (const stale of ["teams", "strength"]) setAt(data, at(stale));
    });
  const fields = columns(
    form.choice(at("type"), "Type", { options, value: type?.key ?? item.type, set: retype }),
    form.text(at("name"), "Name", { longest: 40, usual: type?.name }),
    form.number(at("strength"), "Fighting teams", { usual: type?.strength, most: type?.strength }),
    tag && form.hex(at("at"), "Fixed hex", { usual: "Free" }),
    form.choice(at("skill"), "Skill", { usual: "As usual" }),
    form.choice(at("motivation"), "Motivation", { usual: "As usual" }),
    tag && form.flag(at("dug_in"), "Dug in", "As its side"),
    tag && (side === "germans" || "hidden" in item) && form.flag(at("hidden"), "Hidden", "As its side"),
  );
  const team = ({ key, name, most }) => form.number([...at("teams"), key], name, { most, usual: `Up to ${most}` });
  const note = h("small", {}, "In place of Fighting teams. Once you give one, those left empty are absent.");
  const teams = type && form.fold(pathOf(at("teams")), "Choose its teams by sort", note, columns(type.teams.map(team)));
  return form.part("div.entry.platoon", keys, form.fold(pathOf(keys), summary, fields, teams), form.remove(keys, name));
}

function wave(editor, keys, n) {
  const { form } = editor;
  const at = (key) => [...keys, key];
  return form.part(
    "div.wave",
    keys,
    h("header", {}, h("b", {}, `Group ${n + 1}`), form.remove(keys, `group ${n + 1}`)),
    columns(
      form.number(at("turn"), "Turn", { empty: 1 }),
      form.choice(at("edge"), "Edge", { usual: form.value(at("at")) ? "Its hex's" : "Their own" }),
      form.hex(at("at"), "Entry hex", { usual: "A road" }),
      (keys[0] === "germans" || form.value(at("points")) !== undefined) &&
        form.number(at("points"), "Points to draw", { usual: "None" }),
    ),
    form.list(at("platoons"), (each, item) => platoon(editor, each, item)),
    h(
      "p",
      {},
      form.add(at("platoons"), `Add to group ${n + 1}`, () => recruit(editor, at("platoons"))),
    ),
  );
}

function works({ form, draft }) {
  const keys = ["germans", "works"];
  const work = (each, { at, count }, n) =>
    form.part(
      "div.entry",
      each,
      form.choice([...each, "type"], "Work"),
      (!at || count > 1) && form.number([...each, "count"], "How many", { usual: "1" }),
      form.hex([...each, "at"], "Hex", { usual: "Free" }),
      form.remove(each, `work ${n + 1}`),
    );
  const add = () => draft.change((data) => append(data, keys, { type: "mines" }));
  return [
    h("h3", {}, "Works"),
    form.list(keys, work),
    h("p", {}, form.add(keys, "Add a work for the umpire to site", add)),
  ];
}

/** A sheet of the side's army list, which stays open while platoons are added to the list at `keys`. */
async function recruit({ draft, layout, form }, keys) {
  const [side] = keys;
  const { types, companies } = layout.palette;
  const listed = () => valueAt(draft.data, keys) ?? [];
  const total = h("p.total", { "data-side": side, role: "status" });
  const counts = new Map(types[side].map((type) => [type, h("span.count")]));
  const show = () => {
    for (const [type, count] of counts)
      count.textContent = listed().filter((item) => layout.typeOf(side, item) === type).length || "";
    showCosts(total.parentNode, draft);
  };
  const add = (type) =>
    draft.change((data) => {
      if (listed().length >= form.shape(keys).maxItems) return;
      append(data, keys, { type: type.key });
      if (side === "germans" || keys.length > 2) return;
      setAt(data, ["allies", "points"]);
      data.allies.company ??= Object.keys(companies).find((key) => companies[key].types.includes(type.key));
    });
  const choice = (type) =>
    h(
      "button.choice",
      { type: "button", onclick: () => add(type), "aria-label": `${type.name}, ${type.points} points` },
      counterIcon({ side: SIDES.indexOf(side), symbol: type.symbol, label: type.label, figure: type.figure }),
      h("span", {}, h("b", {}, type.name), h("small", {}, type.listing)),
      counts.get(type),
      h("output", {}, figure(type.points)),
    );
  const canCome = (type) => keys.length === 2 || !["hq", "medical", "bunker"].includes(type.role);
  const own = companies[draft.data[side]?.company];
  const groupOf = (type) =>
    own && !own.types.includes(type.key) ? "From other companies" : (GROUPS[type.symbol] ?? pretty(type.symbol));
  const groups = [...groupBy(types[side].filter(canCome), groupOf)].sort(
    ([a], [b]) => a.startsWith("From") - b.startsWith("From"),
  );
  const body = [total, groups.map(([name, those]) => [h("h3", {}, name), h("div.army-list", {}, those.map(choice))])];
  const shown = new AbortController();
  for (const name of ["edit", "review"]) draft.addEventListener(name, show, { signal: shown.signal });
  const closed = sheet({ title: `Add ${ADJECTIVES[side]} platoons`, wide: true, body, buttons: [{ label: "Done" }] });
  show();
  await closed;
  shown.abort();
}

/** Fills in the points under `root`, as the server last counted them. */
export function showCosts(root, { costs, data }) {
  for (const output of root.querySelectorAll("[data-cost]"))
    output.textContent = figure(valueAt(costs, JSON.parse(output.dataset.cost)) ?? "");
  for (const total of root.querySelectorAll(".total")) {
    const { side } = total.dataset;
    const [own, enemy] = [costs[side], costs[SIDES.find((each) => each !== side)]];
    if (!own || !data) {
      fill(total, h("small", {}, "The points are counted once the faults are mended."));
      continue;
    }
    const start = own.start
      ? `${figure(own.start)} points`
      : side === "allies"
        ? "The player's choice"
        : "A rolled force";
    const against = enemy.start > 0 && h("small", {}, `Enemy: ${figure(enemy.start + enemy.later)}`);
    fill(total, h("span", {}, h("b", {}, start), own.later > 0 && ` and ${figure(own.later)} to come`), against);
  }
}
