// The sheets that open a day and a battle.

import { fighters, isGerman, isRivals, openingOf } from "./battles.js";

const MORNING = ["weather", "random_event", "surprise_check"];

export function dayBriefing(journal, index, { h, eventLine }) {
  const { day } = journal[index].data;
  const today = (kind) => journal.filter((event) => event.kind === kind && event.data.day === day);
  const part = (kind, n) =>
    today(kind).length > 0 && [h("h3", {}, ["Weather", "News", "The enemy"][n]), today(kind).map(eventLine)];
  const advice = "Each hex of the map shows its chance of contact, in percent. The goal is any hex with a gold border.";
  return {
    title: `${today("day")[0].text}: the briefing`,
    body: [MORNING.map(part), day === 1 && h("p.quiet", {}, advice)],
  };
}

const OPENINGS = {
  contact: "The Germans are hidden until they are spotted, move or fire.",
  scenario: "Any Germans who hide stay hidden until they are spotted, move or fire.",
  surprise: "The whole Allied force fights. The Germans are hidden until they are spotted, move or fire.",
  counterattack: "The whole Allied force fights, and the Germans form up in plain sight.",
};

export function battleBriefing(journal, index, kit) {
  const { h, eventLine, figure, pretty } = kit;
  const { size, sector, terrain, weather, light, allied_air, mission, goals, turns } = journal[index].data;
  const opening = openingOf(journal, index);
  const facts = {
    ...(mission && { Mission: mission }),
    Germans: sector,
    Ground: terrain,
    Weather: weather,
    Light: light,
    "Air cover": allied_air,
    ...(!opening.text.includes(figure(size)) && { "Allied points": figure(size) }),
  };
  // Only a scenario has these, and a seat's journal has only its own orders.
  const [scenario, orders] = ["scenario", "orders"].map((kind) => journal.find((event) => event.kind === kind)?.data);
  // The briefings of a save that is older than missions have no goals.
  const goal = goals?.[isGerman(kit) ? 1 : 0] ?? "";
  const secret = Number(turns) ? `The battle lasts ${turns} turns.` : "Only the umpire knows which turn is the last.";
  const hiding = OPENINGS[orders ? "scenario" : opening.data.cause];
  const battle = [
    !isRivals(opening, kit) && goal && h("p.lead", {}, goal),
    h(
      "dl.tiles",
      {},
      Object.entries(facts).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, pretty(value)))),
    ),
    eventLine(journal[index]),
    !isRivals(opening, kit) && h("p", {}, `${hiding} ${secret}`),
  ];
  const title = opening.text + fighters(opening, kit);
  return orders ? { title, wide: true, body: withStory(battle, scenario ?? {}, orders, kit) } : { title, body: battle };
}

function withStory(battle, { summary, credits }, orders, { h }) {
  const story = [
    summary && h("p.lead.lines", {}, summary),
    h("h3", {}, "Your orders"),
    orders.lines.map((text) => h("p.lines", {}, text)),
  ];
  const sources = credits && [h("h3", {}, "Credits"), h("small.lines", {}, credits)];
  return h("div.scenario-briefing", {}, h("div", {}, story, sources), h("div", {}, battle));
}
