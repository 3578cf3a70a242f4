// Setting things right: when the table differs, and among the survivors.

import { about, chip, chips, isGerman, markers, pickers } from "./parts.js";

const FACINGS = { "north-west": "↖", north: "↑", "north-east": "↗", "south-west": "↙", south: "↓", "south-east": "↘" };
const MARKERS = {
  mines: "Mines",
  wire: "Wire",
  obstacle: "Tank obstacles",
  "allied-smoke": "Your smoke",
  "german-smoke": "German smoke",
  none: "Take one up",
};

export const dragToCorrect = (tablet) => (_, platoon) =>
  platoon &&
  tablet.plan.dragCounter(platoon.id, {}, (hex) => {
    tablet.pick(platoon.id);
    tablet.enter("correct", { platoon: platoon.id, hex: hex.label });
  });

export function correctionPanel(tablet) {
  const { kit, brush } = tablet;
  const { h } = kit;
  const fielded = tablet.platoons((platoon) => platoon.place !== "waiting");
  const picked = !brush && fielded.find((platoon) => platoon.id === tablet.picked);
  const marker = ([name, label]) =>
    chip(tablet, label, name === brush, () => tablet.set({ brush: name === brush ? null : name }));
  return {
    prompt: brush ? "Tap the plan where it lies." : "The table differs. Drag a platoon to its models, or tap it.",
    body: [
      pickers(tablet, "Platoons", fielded),
      picked
        ? about(tablet, picked, teams(tablet, picked), credits(tablet, picked), states(tablet, picked))
        : h("p.quiet", {}, "Kills, morale and points follow what you set. Nothing is rolled again."),
      h("h3", {}, "Markers"),
      chips(tablet, Object.entries(MARKERS).map(marker)),
    ],
    footer: kit.button("Back to the battle", () => tablet.set({ differs: false, brush: null }), { class: "primary" }),
    grab: brush ? undefined : dragToCorrect(tablet),
    tap: brush ? (hex) => tablet.enter("marker", { hex: hex.label, marker: brush }) : undefined,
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
      "Tap any team that is wrong. The victory points, and the losses that a campaign carries on, are counted from these. If the battle should not have ended, it goes on.",
    ),
    told: [side("Your survivors", false), side("German survivors", true)],
  };
}

function strengths(tablet, test) {
  const box = (platoon) =>
    about(tablet, platoon, lostTeams(tablet, platoon), platoon.id === tablet.picked && credits(tablet, platoon));
  return tablet.kit.h("div.strengths", {}, tablet.platoons(test).map(box));
}

export const lostTeams = (tablet, platoon) =>
  chips(
    tablet,
    platoon.teams.map((team) => lost(tablet, platoon, team)),
    leaving(tablet, platoon),
  );

/** Who destroyed the teams that have just been struck off, or else all that it has lost. */
function credits(tablet, platoon) {
  const fallen = platoon.teams.filter((team) => !team.alive);
  const recent = fallen.filter((team) => tablet.batch.includes(team.number));
  const teams = recent.length ? recent : fallen;
  const enemies = tablet.platoons((other) => isGerman(other) !== isGerman(platoon) && other.place !== "with others");
  const credit = (by) => tablet.enter("correct", { platoon: platoon.id, by, lost: teams.map((team) => team.number) });
  const chosen = teams.every((team) => team.lost_to === teams[0].lost_to) && teams[0]?.lost_to;
  return teams.length > 0 && markers(tablet, "Destroyed by", enemies, chosen, credit);
}

/** Each can be taken back by tapping it again. */
function leaving(tablet, platoon) {
  const way = (label, gone) => {
    const entry = platoon.place === gone ? { back: true } : { gone };
    const attributes = { class: "chip leaving", "aria-label": `${platoon.id} ${gone}` };
    const onclick = () => tablet.enter("correct", { platoon: platoon.id, ...entry });
    return chip(tablet, label, platoon.place === gone, onclick, attributes);
  };
  const present = !["destroyed", "with others"].includes(platoon.place);
  const mayExit = tablet.screen.has_exits && !isGerman(platoon) && tablet.screen.phase !== "result";
  return present && [way("Fled", "fled"), mayExit && way("Exited", "exited")];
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
  const text = !team.alive && team.lost_to ? [label, tablet.kit.h("small", {}, `by ${team.lost_to}`)] : label;
  const strike = () => {
    tablet.pick(platoon.id);
    tablet.batch.push(team.number);
    flip(tablet, platoon, team, "alive", "teams");
  };
  return chip(tablet, text, !team.alive, strike, attributes);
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
  if (!platoon.hex) return chips(tablet, leaving(tablet, platoon));
  const correct = (fields) => () => tablet.enter("correct", { platoon: platoon.id, ...fields });
  const flag = (label, name) => chip(tablet, label, platoon[name], correct({ [name]: !platoon[name] }));
  const face = ([facing, arrow]) =>
    chip(tablet, arrow, facing === platoon.facing, correct({ facing }), { "aria-label": `Faces ${facing}` });
  return [
    chips(
      tablet,
      platoon.can_be_pinned && [flag("Pinned", "pinned"), flag("Dug in", "dug_in")],
      platoon.teams.some((team) => team.transport && team.alive) && flag("Mounted", "mounted"),
      [flag("Has moved", "moved"), flag("Doubled", "doubled"), flag("Has fired", "fired")],
      leaving(tablet, platoon),
    ),
    platoon.facing && chips(tablet, Object.entries(FACINGS).map(face)),
  ];
}
