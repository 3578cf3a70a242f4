"""Moving figures between the squads of a stack (BASE-24, COR-30)."""

from scenarios.christmas.actions import NO_FIGURE
from scenarios.christmas.data.rulebook import FIGURES, KINDS, SQUADS
from scenarios.christmas.position import FRESH, Position, Unit
from scenarios.christmas.rules.casualties import change_figures


def squads_in(position: Position, pair: int) -> tuple[Unit, Unit]:
    squads = position.squads_of(position.side)
    return squads[pair // SQUADS], squads[pair % SQUADS]


def pairs(position: Position) -> list[int]:
    if not position.transfers_left:
        return []
    squads = position.squads_of(position.side)
    able = [
        n
        for n, unit in enumerate(squads)
        if unit.exposed and unit.stance == FRESH and not (unit.harm or unit.concealed)
    ]
    stacked = [a * SQUADS + b for a in able for b in able if a < b and squads[a].hex == squads[b].hex]
    return [pair for pair in stacked if swaps(position, pair)]


def swaps(position: Position, pair: int) -> list[int]:
    """Each squad gives a figure or nothing, and neither may overfill its base."""
    first, second = squads_in(position, pair)
    slots, most = [*[spec.slots for spec in position.book.figures[0]], 0], position.book.slots
    return [
        given * (KINDS + 1) + taken
        for given in _on_offer(first)
        for taken in _on_offer(second)
        if given != taken and second.profile.slots - most <= slots[taken] - slots[given] <= most - first.profile.slots
    ]


def _on_offer(unit: Unit) -> list[int]:
    return [*[kind for kind in range(KINDS) if unit.profile.figures[kind]], NO_FIGURE]


def swap_in_words(position: Position, which: int) -> str:
    first, second = squads_in(position, position.pair)
    gifts = [(first, second, which // (KINDS + 1)), (second, first, which % (KINDS + 1))]
    return " and ".join([f"{a.id} gives {b.id} one {FIGURES[kind]}" for a, b, kind in gifts if kind != NO_FIGURE])


def swap(position: Position, which: int) -> None:
    """A base that is left empty is taken off the map."""
    position.tell("transfer", "BASE-24", f"{swap_in_words(position, which)}.")
    first, second = squads_in(position, position.pair)
    for giver, taker, kind in [(first, second, which // (KINDS + 1)), (second, first, which % (KINDS + 1))]:
        if kind != NO_FIGURE:
            change_figures(position, giver, kind, -1)
            change_figures(position, taker, kind, 1)
    for unit in (first, second):
        if not unit.profile.size:
            unit.hex = -1
    position.transfers_left -= 1
    position.pair = -1
