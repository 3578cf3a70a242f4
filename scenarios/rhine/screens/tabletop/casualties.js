// The second confirmation, and entering the casualties of the player's own dice.

import { dragToCorrect } from "./corrections.js";
import { about, chip, chips, choiceButton, isGerman, isOnTable, markers, pickers } from "./parts.js";

const ADVICE = {
  fired: "Tap a German platoon that was hit, or one of yours for the umpire to roll its fire.",
  assault:
    "Tap your platoon, and the umpire fights the assault, with any hidden defenders. With your own dice, the Germans counterattack whenever they pass the test: enter both sides' casualties, and drag the markers.",
};

export function firedPanel(tablet) {
  const { kit, board, screen } = tablet;
  const standing = tablet.platoons(isOnTable);
  const picked = standing.find((platoon) => platoon.id === tablet.picked);
  const strikes = board.choices.filter((choice) => choice.group === "Air strike");
  const hexOf = (id) => tablet.platoon(id).hex;
  return {
    body: [
      pickers(tablet, "Germans", standing.filter(isGerman)),
      picked ? (isGerman(picked) ? germanBox : ownBox)(tablet, picked) : kit.h("p.quiet", {}, ADVICE[screen.phase]),
      strikes.map((choice) => choiceButton(tablet, choice)),
    ],
    lines: screen.losses.map(({ by, platoon }) => ["firing", hexOf(by), hexOf(platoon)]),
    grab: screen.phase === "assault" ? dragToCorrect(tablet) : undefined,
  };
}

function germanBox(tablet, target) {
  const firers = tablet.platoons((platoon) => isOnTable(platoon) && !isGerman(platoon));
  const by = tablet.firer ?? target.likely_firer;
  return about(
    tablet,
    target,
    tally(tablet, target, by),
    markers(tablet, "Who did it", firers, by, (id) => credit(tablet, target.id, id)),
  );
}

function ownBox(tablet, platoon) {
  const { kit, board, screen } = tablet;
  const order = board.choices.find((choice) => choice.counter === platoon.id);
  const hold = () => tablet.enter("held_fire", { platoon: platoon.id, held: !platoon.held });
  return about(
    tablet,
    platoon,
    chips(
      tablet,
      kit.button("Roll for me", () => tablet.choose(order), { disabled: !order }),
      screen.phase === "fired" && platoon.may_hold && chip(tablet, "Held fire", platoon.held, hold),
    ),
    screen.phase === "assault" && tally(tablet, platoon, platoon.likely_firer),
  );
}

/** A button for each thing that can befall each team, and one for pinning. */
export function tally(tablet, target, by) {
  const { h } = tablet.kit;
  const mark = (label, fate, number, attributes) => {
    const entry = entryWith(tablet, target.id, fate, number);
    const text = entry
      ? [label, h("small", {}, number && label !== fate ? `${fate} by ${entry.by}` : `by ${entry.by}`)]
      : label;
    return chip(tablet, text, entry, () => toggle(tablet, target.id, by, { fate, number }), attributes);
  };
  const named = (team, fate) => ({ "aria-label": `${team.name} ${team.number} ${fate}`, class: "chip loss" });
  const vehicle = (team) =>
    h(
      "div.team",
      {},
      h("span", {}, team.name, team.bailed && h("small", {}, "bailed out")),
      mark("killed", "killed", team.number, named(team, "killed")),
      !team.bailed && mark("bailed", "bailed", team.number, named(team, "bailed")),
    );
  const teams = target.teams.filter((team) => team.alive && (team.body || tablet.screen.card?.assault));
  const soft = teams
    .filter((team) => !team.armoured)
    .map((team) => mark(team.name, "killed", team.number, named(team, "killed")));
  return [
    teams.filter((team) => team.armoured).map(vehicle),
    chips(tablet, soft, target.can_be_pinned && !target.pinned && mark("Pinned", "pinned", 0, { class: "chip loss" })),
  ];
}

const holds = (entry, fate, number) => (fate === "pinned" ? entry.pinned : entry[fate].includes(number));

const entryWith = ({ screen }, platoon, fate, number) =>
  screen.losses.find((entry) => entry.platoon === platoon && holds(entry, fate, number));

/** The form that adds the mark to what `by` has done, or takes it away. */
function withMark({ screen }, platoon, by, { fate, number }, on) {
  const entry = screen.losses.find((each) => each.platoon === platoon && each.by === by) ?? { killed: [], bailed: [] };
  if (fate === "pinned") return { platoon, by, pinned: on };
  const [killed, bailed] = [entry.killed, entry.bailed].map((numbers) => numbers.filter((each) => each !== number));
  const teams = { killed, bailed };
  if (on) teams[fate].push(number);
  return { platoon, by, ...teams };
}

function toggle(tablet, platoon, by, mark) {
  if (!tablet.firer) tablet.batch.push(mark);
  tablet.enter("casualties", () => {
    const entry = entryWith(tablet, platoon, mark.fate, mark.number);
    return withMark(tablet, platoon, entry?.by ?? by, mark, !entry);
  });
}

/** The firer may be named before its teams are tapped, or after. */
function credit(tablet, platoon, by) {
  const { batch, kit } = tablet;
  tablet.set({ firer: batch.length ? null : by, batch: [] });
  for (const mark of batch) {
    tablet.inTurn(async () => {
      const entry = entryWith(tablet, platoon, mark.fate, mark.number);
      if (!entry || entry.by === by) return;
      await kit.submit("casualties", withMark(tablet, platoon, entry.by, mark, false));
      await kit.submit("casualties", withMark(tablet, platoon, by, mark, true));
    });
  }
}
