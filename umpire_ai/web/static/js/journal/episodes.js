// Sorting events into episodes by their kinds and data: an attack with its results, a run of routine, or one event.

const words = (text) => new Set(text.split(" "));

// These tell the results of the attack before them.
const RESULTS = words(
  "casualties casualty pinned destroyed passengers medics fuel cover suppressed damaged overflow airmen_stay " +
    "helicopter_hit helicopter_ammo bridge reserve combat step_loss eliminated retreat advance " +
    "bogging straggler barrier halt hot_meal",
);
// These may come in the middle of an attack, and keep lines of their own.
const ASIDES = words("reveal works_found city westwall hq chits_out missions_revert");
// These attacks go on for as long as the events cite their own section of the rules.
const PROCEDURES = words("assault attack air_strike airstrike ranging");
// The attacks that may be a part of one of those.
const BLOWS = words("fire melee combat bombardment");
// In these the attacker may suffer too.
const TWO_WAY = words("assault attack");

const ROUTINES = Object.entries({
  Movement: "move bogging halt straggler drift mount dismount board load unload dig_in stormtrooper",
  "Rallying and repairs": "rally freeing remount recovery recover straggler reload",
  Deployment: "deploy",
  "Tests to spot hidden Germans": "detection_test",
  "Checks for arrivals": "arrival_check",
  "Artillery missions": "missions request",
  "Support weapons": "support_weapon",
  Railways: "railhead rail_repair",
  Replacements: "replacement",
}).map(([title, kinds]) => ({ title, kinds: words(kinds) }));

/** An episode has its `events`, their `indices` in the journal, and an attack's `clash` or a `routine`. */
export class Episodes {
  constructor(events = []) {
    this.list = [];
    for (const [index, event] of events.entries()) this.add(event, index);
  }

  /** Returns the episode that the event joined or began. */
  add(event, index) {
    const episode = this.ongoing(event) ?? this.begin(event);
    episode.events.push(event);
    episode.indices.push(index);
    return episode;
  }

  ongoing(event) {
    if (this.attack && isPartOf(this.attack.events[0], event)) return this.attack;
    if (!ASIDES.has(event.kind)) this.attack = null;
    const last = this.list.at(-1);
    return last?.routine?.kinds.has(event.kind) ? last : null;
  }

  begin({ kind, data: { clash } }) {
    const episode = { events: [], indices: [], clash, routine: ROUTINES.find(({ kinds }) => kinds.has(kind)) };
    if (clash) this.attack = episode;
    this.list.push(episode);
    return episode;
  }
}

/** The episodes that have an event from `first` to before `end`, as far as they had come by then. */
export const episodesIn = (journal, first, end) =>
  new Episodes(journal.slice(0, end)).list.filter(({ indices }) => indices.at(-1) >= first);

const sectionOf = ({ rule }) => rule?.split(".")[0];

function isPartOf(first, event) {
  const goesOn = PROCEDURES.has(first.kind) && event.kind !== first.kind && sectionOf(event) === sectionOf(first);
  return RESULTS.has(event.kind) || (goesOn && (!event.data.clash || BLOWS.has(event.kind)));
}

/** Whether more of the attack is told after the journal's event at `index`. */
export function goesOn({ clash, events }, journal, index) {
  let next = index + 1;
  while (ASIDES.has(journal[next]?.kind) && !isPartOf(events[0], journal[next])) next++;
  return Boolean(clash) && next < journal.length && isPartOf(events[0], journal[next]);
}

export const isTwoWay = (episode) => TWO_WAY.has(episode.events[0].kind);

// By kind, what an event says of its unit. A pair is a count and its words.
const EFFECTS = {
  casualties: ({ destroyed, bailed }) => [
    [destroyed, "lost"],
    [bailed, "bailed out"],
  ],
  passengers: (data) => [[data.destroyed_teams.length, "lost"]],
  bogging: ({ bogged }) => [[bogged, "bogged"]],
  step_loss: () => [[1, "step lost", "steps lost"]],
  pinned: () => ["pinned"],
  destroyed: () => ["destroyed"],
  eliminated: () => [[1, "eliminated"]],
  captured: () => ["teams captured"],
  repelled: () => ["driven back"],
  halt: () => ["halted"],
  smoke: ({ laid }) => [laid && "smoke laid"],
  bridge: ({ falls, hits }) => [falls ? "the bridge falls" : [hits, "hit on the bridge", "hits on the bridge"]],
  flak: ({ downed, turned_back }) => [[downed, "aircraft shot down"], turned_back && "turned back by flak"],
  arrival_check: ({ arrives, formation }) => [arrives && `${formation} arriving`],
};

function effectsOf({ kind, data }, clash) {
  if (Object.hasOwn(EFFECTS, kind)) return EFFECTS[kind](data);
  if (kind === "combat" || kind === "reserve") return [];
  if (clash && data.path) return [data.path.at(-1) === clash.to ? "takes the hex" : "falls back"];
  return [clash && data.result];
}

/** Counts are added up, and nothing is said twice. */
function summed(effects) {
  const totals = new Map();
  for (const effect of effects.filter(Boolean)) {
    const [count, one, many = one] = Array.isArray(effect) ? effect : [null, effect];
    if (count === null) totals.set(one, { text: one });
    else if (count) {
      const total = count + (totals.get(one)?.total ?? 0);
      totals.set(one, { total, text: `${total} ${total === 1 ? one : many}` });
    }
  }
  return [...totals.values()].map(({ text }) => text);
}

const unitOf = ({ data }) => data.counter ?? data.platoon ?? data.unit;

/** What came of an episode so far, in phrases: the `score`, the `harm` done, and what befell the `attacker`. */
export function outcomeOf(episode) {
  const { events, clash } = episode;
  const attackers =
    clash && isTwoWay(episode) ? [unitOf(events[0]), ...events.flatMap(({ data }) => data.attackers ?? [])] : [];
  const isOwn = (event) => Boolean(unitOf(event)) && attackers.includes(unitOf(event));
  const told = (some) => summed(some.flatMap((event) => effectsOf(event, clash)));
  const [harm, attacker] = [told(events.filter((event) => !isOwn(event))), told(events.filter(isOwn))];
  return { score: clash ? scoreOf(episode, harm.length + attacker.length > 0) : "", harm, attacker };
}

function scoreOf(episode, harmed) {
  const { events, unfinished } = episode;
  const harmless = !harmed && !unfinished;
  const combat = events.find(({ kind }) => kind === "combat")?.data;
  if (combat) return `at ${combat.column}`;
  if (!events.some(({ rolls }) => rolls.length)) return "";
  if (events.some(({ data }) => data.ranged_in === false)) return "off target";
  const volley = events.find(({ kind, data }) => "hits" in data && (data.clash || kind === "bombardment"));
  const hits = isTwoWay(episode) ? 0 : volley?.data.hits;
  if (hits) return `${hits} ${hits === 1 ? "hit" : "hits"}${harmless ? ", no harm" : ""}`;
  return harmless ? "no effect" : "";
}
