// Setting a platoon right: when the table differs, among the survivors, and for a battle played without the umpire.

import { about, chip, chips, choiceButton, isGerman, pickers } from "./parts.js";

const FACINGS = { "north-west": "↖", north: "↑", "north-east": "↗", "south-west": "↙", south: "↓", "south-east": "↘" };

export const dragToCorrect = (tablet) => (_, platoon) =>
  platoon &&
  tablet.plan.dragCounter(platoon.id, {}, (hex) => {
    tablet.pick(platoon.id);
    tablet.enter("correct", { platoon: platoon.id, hex: hex.label });
  });

export function correctionPanel(tablet) {
  const { kit } = tablet;
  const fielded = tablet.platoons((platoon) => platoon.place !== "waiting");
  const picked = fielded.find((platoon) => platoon.id === tablet.picked);
  return {
    prompt: "The table differs. Drag a marker to where its models are, or tap it.",
    body: [
      pickers(tablet, "Platoons", fielded),
      picked
        ? about(tablet, picked, teams(tablet, picked), picked.hex && states(tablet, picked))
        : kit.h("p.quiet", {}, "Nothing is rolled again."),
    ],
    footer: kit.button("Back to the battle", () => tablet.set({ differs: false }), { class: "primary" }),
    grab: dragToCorrect(tablet),
  };
}

export function survivorsPanel(tablet) {
  const { kit } = tablet;
  const side = (label, german) => [
    kit.h("h3", {}, label),
    strengths(tablet, (platoon) => isGerman(platoon) === german),
  ];
  return {
    body: kit.h(
      "p",
      {},
      "Tap any team that is wrong. The victory points, and the losses that a campaign carries on, are counted from these.",
    ),
    told: [side("Your survivors", false), side("German survivors", true)],
  };
}

export function resultPanel(tablet) {
  const { kit, board, screen } = tablet;
  const { h } = kit;
  const field = (label, name) =>
    number(kit, label, screen.result[name], (value) => tablet.enter("result", { [name]: value }));
  const endings = (group) => [
    h("h3", {}, group),
    board.choices.filter((choice) => choice.group === group).map((choice) => choiceButton(tablet, choice)),
  ];
  const kills = ({ id, destroyed }) =>
    number(kit, "Points that it destroyed", destroyed, (value) =>
      tablet.enter("correct", { platoon: id, destroyed: value }),
    );
  return {
    body: [
      field("The last turn played", "turn"),
      field("Points that the Germans lost", "german_points"),
      ["The Allies won", "The Allies lost"].map(endings),
    ],
    told: [
      screen.notes.map((note) => h("p.task", {}, note)),
      h("h3", {}, "Tap the teams that you lost"),
      strengths(tablet, () => true, kills),
    ],
  };
}

function number({ h }, label, value, onchange) {
  const changed = ({ target }) => onchange(Number(target.value));
  return h(
    "label.number",
    {},
    label,
    h("input", { type: "number", inputmode: "numeric", min: 0, value, onchange: changed }),
  );
}

function strengths(tablet, test, more = () => null) {
  const box = (platoon) =>
    about(
      tablet,
      platoon,
      chips(
        tablet,
        platoon.teams.map((team) => lost(tablet, platoon, team)),
      ),
      more(platoon),
    );
  return tablet.kit.h("div.strengths", {}, tablet.platoons(test).map(box));
}

/** Turns `state` on or off for one team, going by the platoon as it is when the entry's turn comes. */
function flip(tablet, { id }, team, state, field = state) {
  const flipped = (each) => each[state] !== (each.number === team.number);
  const numbers = () =>
    tablet
      .platoon(id)
      .teams.filter(flipped)
      .map((each) => each.number);
  tablet.enter("correct", () => ({ platoon: id, [field]: numbers() }));
}

function lost(tablet, platoon, team, label = team.name) {
  const attributes = { class: "chip loss", "aria-label": `${platoon.id} ${team.name} ${team.number} lost` };
  return chip(tablet, label, !team.alive, () => flip(tablet, platoon, team, "alive", "teams"), attributes);
}

function teams(tablet, platoon) {
  const { h } = tablet.kit;
  const stuck = (team, state) =>
    team.alive && chip(tablet, state, team[state], () => flip(tablet, platoon, team, state));
  const vehicle = (team) =>
    h(
      "div.team",
      {},
      h("span", {}, team.name),
      lost(tablet, platoon, team, "lost"),
      team.armoured && stuck(team, "bailed"),
      stuck(team, "bogged"),
    );
  const onFoot = platoon.teams.filter((team) => !team.vehicle);
  return [
    chips(
      tablet,
      onFoot.map((team) => lost(tablet, platoon, team)),
    ),
    platoon.teams.filter((team) => team.vehicle).map(vehicle),
  ];
}

function states(tablet, platoon) {
  const { kit } = tablet;
  const correct = (fields) => () => tablet.enter("correct", { platoon: platoon.id, ...fields });
  const flag = (label, name) => chip(tablet, label, platoon[name], correct({ [name]: !platoon[name] }));
  const face = ([facing, arrow]) =>
    chip(tablet, arrow, facing === platoon.facing, correct({ facing }), { "aria-label": `Faces ${facing}` });
  return [
    chips(
      tablet,
      platoon.can_be_pinned && [flag("Pinned", "pinned"), flag("Dug in", "dug_in")],
      platoon.teams.some((team) => team.transport && team.alive) && flag("Mounted", "mounted"),
      kit.button("Fled", correct({ gone: "fled" })),
    ),
    platoon.facing && chips(tablet, Object.entries(FACINGS).map(face)),
  ];
}
