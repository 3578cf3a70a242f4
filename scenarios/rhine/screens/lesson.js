// The lesson opens with a welcome in place of the briefing, and its coach does the debrief.

const inLesson = (kit) => Boolean(kit.standing().coaching);

export const isCoachsToTell = (event, kit) => inLesson(kit) && event.kind === "debrief";

export function welcome(journal, kit) {
  if (!inLesson(kit)) return null;
  const { h } = kit;
  const [{ summary }, { lines }] = ["scenario", "orders"].map(
    (kind) => journal.find((each) => each.kind === kind).data,
  );
  const help =
    "Your coach speaks in the blue box, and points at what to click. You are free to do something else. " +
    "Point at or tap any word with a dotted line, such as pinned, to learn what it means.";
  return { title: "A first lesson", body: [h("p.lead", {}, summary), h("p", {}, lines[0]), h("p", {}, help)] };
}
