"""Moving figures between the squads of a stack (BASE-24, COR-30)."""

from scenarios.christmas.actions import NO_FIGURE
from scenarios.christmas.casualties import change_figures
from scenarios.christmas.mission import Mission
from scenarios.christmas.profiles import FIGURES, KINDS
from scenarios.christmas.rulebook import SQUADS
from scenarios.christmas.units import AIRMEN, FRESH, Unit


def squads_of(mission: Mission, side: int) -> list[Unit]:
    """Its six bases, which never include the airmen."""
    return [unit for unit in mission.units if unit.side == side and unit.index != AIRMEN and not unit.profile.vehicle]


def squads_in(mission: Mission, pair: int) -> tuple[Unit, Unit]:
    squads = squads_of(mission, mission.side)
    return squads[pair // SQUADS], squads[pair % SQUADS]


def pairs(mission: Mission) -> list[int]:
    if not mission.transfers_left:
        return []
    squads = squads_of(mission, mission.side)
    able = [
        n
        for n, unit in enumerate(squads)
        if unit.exposed and unit.stance == FRESH and not (unit.harm or unit.concealed)
    ]
    stacked = [a * SQUADS + b for a in able for b in able if a < b and squads[a].hex == squads[b].hex]
    return [pair for pair in stacked if swaps(mission, pair)]


def swaps(mission: Mission, pair: int) -> list[int]:
    """Each squad gives a figure or nothing, and neither may overfill its base."""
    first, second = squads_in(mission, pair)
    slots, most = [*[spec.slots for spec in mission.book.figures[0]], 0], mission.book.slots
    return [
        given * (KINDS + 1) + taken
        for given in _on_offer(first)
        for taken in _on_offer(second)
        if given != taken and second.profile.slots - most <= slots[taken] - slots[given] <= most - first.profile.slots
    ]


def _on_offer(unit: Unit) -> list[int]:
    return [*[kind for kind in range(KINDS) if unit.profile.figures[kind]], NO_FIGURE]


def swap_in_words(mission: Mission, which: int) -> str:
    first, second = squads_in(mission, mission.pair)
    gifts = [(first, second, which // (KINDS + 1)), (second, first, which % (KINDS + 1))]
    return " and ".join([f"{a.id} gives {b.id} one {FIGURES[kind]}" for a, b, kind in gifts if kind != NO_FIGURE])


def swap(mission: Mission, which: int) -> None:
    """A base that is left empty is taken off the map."""
    mission.tell("transfer", "BASE-24", f"{swap_in_words(mission, which)}.")
    first, second = squads_in(mission, mission.pair)
    for giver, taker, kind in [(first, second, which // (KINDS + 1)), (second, first, which % (KINDS + 1))]:
        if kind != NO_FIGURE:
            change_figures(mission, giver, kind, -1)
            change_figures(mission, taker, kind, 1)
    for unit in (first, second):
        if not unit.profile.size:
            unit.hex = -1
    mission.transfers_left -= 1
    mission.pair = -1
