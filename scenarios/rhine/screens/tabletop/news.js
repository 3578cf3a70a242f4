// What the umpire has said since the player last confirmed something.

const STARTS = ["table", "briefing"];
// An instruction or the card says the same in inches, or the player has just entered it.
const ECHOES =
  "confirmed move halt straggler deploy reveal works_found drift card terrain terrain_removed stand_ins warning correction opposition".split(
    " ",
  );

const UNDONE = ["casualties", "destroyed", "platoon_morale"];

const TASKS_IN_SIGHT = 2;

const isOwnDeployment = ({ data }) => data.side === "allies" && data.step === "deployment";

export function news({ kit, screen }) {
  const { h, eventLine } = kit;
  const journal = kit.journal();
  const starts = ({ kind, data }) =>
    STARTS.includes(kind) || (kind === "confirmed" && data.seat === kit.standing().seat);
  const recent = journal.slice(journal.findLastIndex(starts) + 1);
  const instructions = recent.filter((event) => event.kind === "instruction" && !isOwnDeployment(event));
  // A platoon that is put back need not be taken off first.
  const outdated = ({ data }, n) =>
    instructions.slice(n + 1).some((later) => later.data.back && later.data.platoon === data.platoon);
  const tasks = instructions.filter((event, n) => !outdated(event, n));
  // Nor does what was said of its losses and its flight hold any longer.
  const undone = ({ kind, data }, n) =>
    UNDONE.includes(kind) &&
    recent.slice(n + 1).some((later) => later.data.back && later.data.platoon === data.platoon);
  const rulings = recent.filter(
    (event, n) => event.kind !== "instruction" && !ECHOES.includes(event.kind) && !undone(event, n),
  );
  const lines = () => tasks.map((event) => h("p.task", {}, event.text));
  const show = () => kit.sheet({ title: "On the table", body: lines(), wide: true });
  const seeAll = tasks.length > TASKS_IN_SIGHT && kit.button("See them all", show);
  return [
    screen.notes.map((note) => h("p.task", {}, note)),
    tasks.length > 0 && [h("h3", {}, `On the table: ${tasks.length} to do`, seeAll), lines()],
    rulings.length > 0 && h("div.rulings", {}, h("h3", {}, "The umpire"), rulings.map(eventLine)),
  ];
}

/** This battle's events, the latest at the foot. */
export function showJournal(kit) {
  const journal = kit.journal();
  const lines = journal.slice(journal.findLastIndex((event) => event.kind === "battle")).map(kit.eventLine);
  kit.sheet({ title: "Journal", body: lines, wide: true });
  lines.at(-1).scrollIntoView();
}
