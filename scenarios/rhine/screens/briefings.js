// The sheets that open a day and a battle.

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

export function battleBriefing(journal, index, { h, eventLine, figure, pretty }) {
  const { size, surprise, sector, terrain, weather, light, allied_air } = journal[index].data;
  const facts = {
    Enemy: sector,
    Ground: terrain,
    Weather: weather,
    Light: light,
    "Air cover": allied_air,
    "Allied points": figure(size),
  };
  const advice = [
    surprise ? "The whole Allied force fights." : "The Germans are hidden until they are spotted, move or fire.",
    "The Allies win by breaking them, or by getting half their fighting platoons off the far edge.",
    "Only the umpire knows which turn is the last.",
  ];
  return {
    title: journal.slice(0, index).findLast((event) => event.kind === "battle").text,
    body: [
      h(
        "dl.tiles",
        {},
        Object.entries(facts).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, pretty(value)))),
      ),
      eventLine(journal[index]),
      h("p", {}, advice.join(" ")),
    ],
  };
}
