// Whose battle an event belongs to.

/** The `battle` event that opened it. */
export const openingOf = (journal, index) => journal.slice(0, index + 1).findLast((event) => event.kind === "battle");

export const isGerman = ({ seat, seats }) => seat === seats.length - 1;

export const isRivals = (opening, kit) => !isGerman(kit) && !opening.data.seats.includes(kit.seat);

/** Such as " (Force 2)", in a race. */
export const fighters = ({ data }, { seats, pretty }) =>
  seats.length > 2 ? ` (${data.seats.map((seat) => pretty(seats[seat])).join(" and ")})` : "";

function isAtTheTable(journal, index) {
  const mark = journal.slice(0, index + 1).findLast((event) => ["table", "battle_result"].includes(event.kind));
  return mark?.kind === "table";
}

/** A rival's battle is left to the journal, and one on the real table to the tablet. Campaign events all have a day. */
export function passesOver(journal, index, kit) {
  if (isAtTheTable(journal, index) && !isGerman(kit)) return true;
  const opening = openingOf(journal, index);
  const { kind, data } = journal[index];
  return kit.seats.length > 2 && !("day" in data) && kind !== "match_result" && opening && isRivals(opening, kit);
}
