"""Building squads and deploying (COR-03 to 07, 12). The Germans set up first."""

from scenarios.christmas.actions import BOARD, HEX
from scenarios.christmas.data.ground import GRID, distance, label
from scenarios.christmas.data.rulebook import AMERICANS, GERMANS, KINDS, SIDES
from scenarios.christmas.position import DEPLOY, MUSTER, Position, Unit
from scenarios.christmas.rules.cards import draw
from scenarios.christmas.rules.casualties import change_figures
from scenarios.christmas.rules.movement import OPEN, access, has_seat
from scenarios.christmas.rules.rounds import begin_round


def open_game(position: Position) -> None:
    text = f"Christmas Eve, 1944: four airmen from a B-17 lie up in the woods at {label(position.airmen.hex)}"
    position.tell("set_up", "COR-12 COR-02 COR-07", text, heading=True)
    for side in (AMERICANS, GERMANS):
        for _ in range(position.book.starting_cards):
            draw(position, side)


def _unfilled(position: Position) -> list[Unit]:
    return [squad for squad in position.squads_of(position.side) if squad.profile.slots < position.book.slots]


def next_base(position: Position) -> Unit:
    return _unfilled(position)[0]


def pool(position: Position) -> list[int]:
    """How many figures of each kind are not yet on a base."""
    squads, listings = position.squads_of(position.side), position.book.listings
    return [
        sum([listings[squad.index].profile.figures[kind] - squad.profile.figures[kind] for squad in squads])
        for kind in range(KINDS)
    ]


def figures_that_fit(position: Position, base: Unit) -> list[int]:
    """Every slot must be filled in the end, so room is kept for the crews."""
    book, left = position.book, pool(position)
    slots = [spec.slots for spec in book.figures[position.side]]
    crews = sum([left[kind] for kind in range(KINDS) if slots[kind] == 2])
    later = sum([book.slots // 2 for squad in position.squads_of(position.side) if squad.index > base.index])
    free = [book.slots - base.profile.slots - slots[kind] for kind in range(KINDS)]
    return [
        kind
        for kind in range(KINDS)
        if left[kind] and free[kind] >= 0 and crews - int(slots[kind] == 2) <= later + free[kind] // 2
    ]


def add_figure(position: Position, kind: int) -> None:
    change_figures(position, next_base(position), kind, 1)
    if not _unfilled(position):
        position.step = DEPLOY


def standard_figure(position: Position) -> int:
    """One that the standard squad has and this one lacks, or else any that fits."""
    base = next_base(position)
    fitting, wanted = figures_that_fit(position, base), position.book.listings[base.index].profile.figures
    return ([kind for kind in fitting if wanted[kind] > base.profile.figures[kind]] or fitting)[-1]


def _undeployed(position: Position) -> list[Unit]:
    return [unit for unit in position.units if unit.side == position.side and unit.hex < 0]


def next_to_deploy(position: Position) -> Unit:
    """Vehicles first, so that squads can start in them."""
    waiting = _undeployed(position)
    return ([unit for unit in waiting if unit.profile.vehicle] or waiting)[0]


def deployments(position: Position, unit: Unit) -> list[int]:
    """As actions."""
    entry = position.ground.entry[unit.profile.mobility]
    hexes = [hex_ for hex_ in position.ground.zones[unit.side] if entry[hex_] and access(position, unit, hex_) == OPEN]
    return [BOARD + each.index for each in position.units if has_seat(position, unit, each)] + [HEX + h for h in hexes]


def standard_deployment(position: Position) -> int:
    """The next unit's standard place, or else the nearest hex to it."""
    unit = next_to_deploy(position)
    legal, place = deployments(position, unit), position.book.listings[unit.index].place
    carriers = [each for each in position.units if each.id == place]
    if carriers and BOARD + carriers[0].index in legal:
        return BOARD + carriers[0].index
    wanted = carriers[0].hex if carriers else GRID.parse(place)
    return min([(distance(action - HEX, wanted), action) for action in legal if action >= HEX])[1]


def deploy(position: Position, action: int) -> None:
    unit = next_to_deploy(position)
    unit.carrier = -1 if action >= HEX else action - BOARD
    unit.hex = action - HEX if action >= HEX else position.units[unit.carrier].hex
    if _undeployed(position):
        return
    position.tell("deployed", f"COR-0{5 + position.side} COR-03 COR-04", f"The {SIDES[position.side]} have deployed.")
    if position.side == GERMANS:
        position.side, position.step = AMERICANS, MUSTER
    else:
        begin_round(position)


def standard_squads(position: Position) -> None:
    while position.step == MUSTER:
        add_figure(position, standard_figure(position))


def standard_set_up(position: Position) -> None:
    standard_squads(position)
    while position.step == DEPLOY:
        deploy(position, standard_deployment(position))
