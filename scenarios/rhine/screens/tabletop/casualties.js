// The player's fire and assaults, and marking the casualties of the player's own dice.

import { about, chip, chips, isGerman, isOnTable, markers, orderButtons, pickers, rollLines } from "./parts.js";

const HELP = {
  armoured:
    "Deal the hits down this list, one a vehicle, and round again. For each, add a die to the armour. Over the anti-tank: no harm. Equal: a firepower pass bails it out. Less: a pass kills it, and a failure bails it out.",
  soft: "Deal the hits to the teams in this order, one each, and round again.",
};

export function firedPanel(tablet) {
  const { kit, screen } = tablet;
  const standing = tablet.platoons(isOnTable);
  const picked = standing.find((platoon) => platoon.id === tablet.picked);
  const hexOf = (id) => tablet.platoon(id).hex;
  const advice = "Tap a German platoon that you fire at. For smoke, a bombardment or the umpire's dice, tap your own.";
  return {
    body: [
      pickers(tablet, "Germans", standing.filter(isGerman)),
      picked ? (isGerman(picked) ? germanBox : ownBox)(tablet, picked) : kit.h("p.quiet", {}, advice),
      orderButtons(tablet, null, screen.air_strikes),
      pickers(
        tablet,
        "Your platoons",
        standing.filter((platoon) => platoon.orders?.length),
      ),
    ],
    lines: screen.losses.map(({ by, platoon }) => ["firing", hexOf(by), hexOf(platoon)]),
  };
}

export function assaultPanel(tablet) {
  const able = tablet.platoons((platoon) => platoon.orders?.length);
  return {
    body: able.map((platoon) => about(tablet, platoon, orderButtons(tablet, platoon.id, platoon.orders))),
    lines: able.flatMap(({ hex, orders }) => orders.map(({ target }) => ["firing", hex, tablet.platoon(target).hex])),
  };
}

function germanBox(tablet, target) {
  const { h } = tablet.kit;
  const firers = tablet.platoons((platoon) => isOnTable(platoon) && !isGerman(platoon));
  const by = tablet.firer ?? target.likely_firer;
  const roll = target.shots[by];
  const firer = tablet.platoon(by);
  const orders = (order) => {
    const open = firer.orders?.filter((each) => each.order === order && each.target === target.id) ?? [];
    return orderButtons(tablet, by, open);
  };
  return about(
    tablet,
    target,
    markers(tablet, "Who fires", firers, by, (id) => credit(tablet, target.id, id)),
    firer.doubt && h("p.warning", {}, firer.doubt),
    roll?.kind === "barrage" && [
      orders("bombard"),
      h("p", {}, "A bombardment must range in first. These scores are for one that did so at the first try:"),
    ],
    roll
      ? [h("div.orders-card", {}, rollLines(tablet, roll.lines)), tally(tablet, target, roll, true)]
      : [h("p", {}, "It is recce, and may slip away. Declare the shot before you roll."), orders("fire")],
  );
}

function ownBox(tablet, platoon) {
  const hold = () => tablet.enter("held_fire", { platoon: platoon.id, held: !platoon.held });
  return about(
    tablet,
    platoon,
    orderButtons(tablet, platoon.id, platoon.orders ?? []),
    platoon.may_hold && chips(tablet, chip(tablet, "Held fire", platoon.held, hold)),
  );
}

/** A button for each thing that the roll can do to each team, in the order in which they are hit, and for the hits. */
export function tally(tablet, target, roll, undeclared = false) {
  const { h } = tablet.kit;
  const mark = (label, fate, number, name) => {
    const entry = entryWith(tablet, target.id, roll.platoon, { fate, number });
    const text = entry && undeclared && fate !== "hits" ? [label, h("small", {}, `by ${entry.by}`)] : label;
    const onclick = () => toggle(tablet, target.id, roll.platoon, { fate, number });
    return chip(tablet, text, entry, onclick, { class: "chip loss", "aria-label": name ?? label });
  };
  const teams = roll.teams.map((number) => target.teams.find((team) => team.number === number));
  const fates = roll.marks.filter((fate) => fate !== "pinned");
  const ofTeam = (team, fate, label) => mark(label, fate, team.number, `${team.name} ${team.number} ${fate}`);
  const row = (team) =>
    h(
      "div.team",
      {},
      h("span", {}, team.name, team.bailed && h("small", {}, "bailed out")),
      fates.map((fate) => !(fate === "bailed" && team.bailed) && ofTeam(team, fate, fate)),
    );
  const hits = Array.from({ length: roll.most_hits + 1 }, (_, n) => n).slice(undeclared ? 0 : 1);
  const hit = (n) => mark(hitsLabel(n, roll.most_hits), "hits", n, `${n} hit${n === 1 ? "" : "s"}`);
  const dealt = ["volley", "barrage", "mines"].includes(roll.kind) && fates.includes("bailed");
  const tokens = teams.map((team) => ofTeam(team, "killed", team.name));
  return [
    roll.most_hits > 1 && h("h3", {}, "Hits, saved or not"),
    h("div.chips.hits", {}, hits.map(hit), roll.marks.includes("pinned") && mark("Pinned", "pinned")),
    fates.join() === "killed" ? [h("h3", {}, "Killed"), chips(tablet, tokens)] : teams.map(row),
    !["passengers", "bogging"].includes(roll.kind) && h("p.quiet", {}, dealt ? HELP.armoured : HELP.soft),
  ];
}

function hitsLabel(hits, most) {
  if (most > 1) return hits === most ? `${hits}+` : String(hits);
  return hits ? "Hit, but saved" : "No effect";
}

const isCount = (fate) => fate === "hits" || fate === "pinned";

const holds = (entry, { fate, number }) =>
  isCount(fate) ? entry[fate] === (number ?? true) : entry[fate].includes(number);

/** A team's mark may be any firer's, but each firer has its own hits. */
const entryWith = ({ screen }, platoon, by, mark) =>
  screen.losses.find(
    (each) => each.platoon === platoon && holds(each, mark) && (!isCount(mark.fate) || each.by === by),
  );

/** The form that adds the mark to what `by` has done, or takes it away. */
function withMark({ screen }, platoon, by, { fate, number }, on) {
  const blank = { killed: [], bailed: [], bogged: [] };
  const entry = screen.losses.find((each) => each.platoon === platoon && each.by === by) ?? blank;
  const form = { ...entry, platoon, by: by || null, afresh: true };
  if (isCount(fate)) return { ...form, [fate]: on ? (number ?? true) : null };
  for (const each of Object.keys(blank)) form[each] = entry[each].filter((team) => team !== number);
  if (on) form[fate].push(number);
  return form;
}

function toggle(tablet, platoon, by, mark) {
  if (!tablet.firer) tablet.batch.push({ ...mark, by });
  tablet.enter("casualties", () => {
    const entry = entryWith(tablet, platoon, by, mark);
    return withMark(tablet, platoon, entry?.by ?? by, mark, !entry);
  });
}

/** The firer may be named before its teams are tapped, or after. */
function credit(tablet, platoon, by) {
  const { batch, kit } = tablet;
  const moves = batch.length > 0 && tablet.platoon(platoon).shots[by];
  tablet.set({ firer: by, batch: [] });
  for (const mark of moves ? batch : []) {
    tablet.inTurn(async () => {
      const entry = entryWith(tablet, platoon, mark.by, mark);
      if (!entry || entry.by === by) return;
      await kit.submit("casualties", withMark(tablet, platoon, entry.by, mark, false));
      await kit.submit("casualties", withMark(tablet, platoon, by, mark, true));
    });
  }
}
