"""Building squads and deploying (COR-03 to 07, 12). The Germans set up first."""

from scenarios.christmas.actions import BOARD, HEX
from scenarios.christmas.cards import draw
from scenarios.christmas.casualties import change_figures
from scenarios.christmas.ground import GRID, distance, label
from scenarios.christmas.mission import DEPLOY, MUSTER, Army, Mission, Terms
from scenarios.christmas.movement import OPEN, access, has_seat
from scenarios.christmas.profiles import AMERICANS, GERMANS, KINDS, SIDES
from scenarios.christmas.rounds import begin_round
from scenarios.christmas.rulebook import Rulebook
from scenarios.christmas.transfers import squads_of
from scenarios.christmas.units import Unit
from umpire_ai.kernel.dice import Dice


def blank_mission(book: Rulebook, terms: Terms, dice: Dice) -> Mission:
    """The airmen are on the objective, and the bases are empty."""
    units = [Unit(index, each.id, each.side, each.profile) for index, each in enumerate(book.listings)]
    mission = Mission(book, terms, dice, units, [Army(), Army()])
    mission.airmen.hex = book.ground.objective
    for side in (AMERICANS, GERMANS):
        for squad in squads_of(mission, side):
            squad.profile = book.squad(side, [0] * KINDS)
    return mission


def open_mission(mission: Mission) -> None:
    text = f"Christmas Eve, 1944: four airmen from a B-17 lie up in the woods at {label(mission.airmen.hex)}"
    mission.tell("set_up", "COR-12 COR-02 COR-07", text, heading=True)
    for side in (AMERICANS, GERMANS):
        for _ in range(mission.book.starting_cards):
            draw(mission, side)


def next_base(mission: Mission) -> Unit | None:
    for squad in squads_of(mission, mission.side):
        if squad.profile.slots < mission.book.slots:
            return squad
    return None


def pool(mission: Mission) -> list[int]:
    """How many figures of each kind are not yet on a base."""
    squads, listings = squads_of(mission, mission.side), mission.book.listings
    return [
        sum([listings[squad.index].profile.figures[kind] - squad.profile.figures[kind] for squad in squads])
        for kind in range(KINDS)
    ]


def figures_that_fit(mission: Mission, base: Unit) -> list[int]:
    """Every slot must be filled in the end, so room is kept for the crews."""
    book, left = mission.book, pool(mission)
    slots = [spec.slots for spec in book.figures[mission.side]]
    crews = sum([left[kind] for kind in range(KINDS) if slots[kind] == 2])
    later = sum([book.slots // 2 for squad in squads_of(mission, mission.side) if squad.index > base.index])
    free = [book.slots - base.profile.slots - slots[kind] for kind in range(KINDS)]
    return [
        kind
        for kind in range(KINDS)
        if left[kind] and free[kind] >= 0 and crews - int(slots[kind] == 2) <= later + free[kind] // 2
    ]


def add_figure(mission: Mission, kind: int) -> None:
    base = next_base(mission)
    assert base is not None
    change_figures(mission, base, kind, 1)
    if next_base(mission) is None:
        mission.step = DEPLOY


def standard_figure(mission: Mission) -> int:
    """One that the standard squad has and this one lacks, or else any that fits."""
    base = next_base(mission)
    assert base is not None
    fitting, wanted = figures_that_fit(mission, base), mission.book.listings[base.index].profile.figures
    return ([kind for kind in fitting if wanted[kind] > base.profile.figures[kind]] or fitting)[-1]


def next_to_deploy(mission: Mission) -> Unit | None:
    """Vehicles first, so that squads can start in them."""
    waiting = [unit for unit in mission.units if unit.side == mission.side and unit.hex < 0]
    waiting = [unit for unit in waiting if unit.profile.vehicle] or waiting
    return waiting[0] if waiting else None


def deployments(mission: Mission, unit: Unit) -> list[int]:
    """As actions."""
    entry = mission.ground.entry[unit.profile.mobility]
    hexes = [hex_ for hex_ in mission.ground.zones[unit.side] if entry[hex_] and access(mission, unit, hex_) == OPEN]
    return [BOARD + each.index for each in mission.units if has_seat(mission, unit, each)] + [HEX + h for h in hexes]


def standard_deployment(mission: Mission) -> int:
    """The next unit's standard place, or else the nearest hex to it."""
    unit = next_to_deploy(mission)
    assert unit is not None
    legal, place = deployments(mission, unit), mission.book.listings[unit.index].place
    carriers = [each for each in mission.units if each.id == place]
    if carriers and BOARD + carriers[0].index in legal:
        return BOARD + carriers[0].index
    wanted = carriers[0].hex if carriers else GRID.parse(place)
    return min([(distance(action - HEX, wanted), action) for action in legal if action >= HEX])[1]


def deploy(mission: Mission, action: int) -> None:
    unit = next_to_deploy(mission)
    assert unit is not None
    unit.carrier = -1 if action >= HEX else action - BOARD
    unit.hex = action - HEX if action >= HEX else mission.units[unit.carrier].hex
    if next_to_deploy(mission) is not None:
        return
    mission.tell("deployed", f"COR-0{5 + mission.side} COR-03 COR-04", f"The {SIDES[mission.side]} have deployed.")
    if mission.side == GERMANS:
        mission.side, mission.step = AMERICANS, MUSTER
    else:
        begin_round(mission)


def standard_squads(mission: Mission) -> None:
    while mission.step == MUSTER:
        add_figure(mission, standard_figure(mission))


def standard_set_up(mission: Mission) -> None:
    standard_squads(mission)
    while mission.step == DEPLOY:
        deploy(mission, standard_deployment(mission))
