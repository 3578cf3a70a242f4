"""The position as a stack of planes, one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.christmas.actions import CARDS, MOST_COMMAND
from scenarios.christmas.data.ground import HEXES, POINT, Ground
from scenarios.christmas.data.rulebook import FOOT, MOST_UNITS, ON_INFANTRY, SMALL_ARMS, TRACKS
from scenarios.christmas.data.schema import COLUMNS, ROWS
from scenarios.christmas.position import AIRMEN, FRESH, MARCHING, OP_FIRE, Position, Unit
from umpire_ai.toolkit import Planes

GROUND: Final = ("foot cost", "vehicle cost", "cover", "hill", "road", "own exit", "enemy exit")
MARKS: Final = ("mines", "tank traps", "smoke", "airmen", "control", "in hand", "attacked")
UNITS: Final = ("squads", "vehicles", "figures", "firepower", "fresh", "op fire", "harm", "concealed", "passengers")
PLANES: Final = (*GROUND, *MARKS, *[f"{side} {name}" for side in ("own", "enemy") for name in UNITS], "roster", "facts")


@lru_cache(maxsize=16)
def _ground(ground: Ground, seat: int) -> NDArray[np.float32]:
    thirds = [[value / 3 for value in table] for table in (ground.entry[FOOT], ground.entry[TRACKS], ground.cover)]
    exits = [[hex_ == ground.exits[side] for hex_ in range(HEXES)] for side in (seat, 1 - seat)]
    return np.array([*thirds, list(ground.high), [ground.map.on_road(h) for h in range(HEXES)], *exits], np.float32)


def observe(known: Position, seat: int, planes: Planes) -> None:
    airmen = known.airmen
    planes.block(GROUND[0], len(GROUND))[:] = _ground(known.ground, seat)
    for name, hexes in (("mines", known.mines), ("tank traps", known.traps), ("smoke", known.smoke)):
        planes[name][hexes] = 1
    if airmen.hex >= 0:
        planes["airmen"][airmen.hex] = airmen.profile.size / 4
        planes["control"][airmen.hex] = _sign(airmen.side, seat)
    if known.activation.unit >= 0 and known.in_hand.hex >= 0:
        planes["in hand"][known.in_hand.hex] = 1
    if known.attack.hex >= 0:
        planes["attacked"][known.attack.hex] = 1
    own, enemy = planes.block("own squads", len(UNITS)), planes.block("enemy squads", len(UNITS))
    for unit in known.units:
        if unit.hex >= 0 and unit.index != AIRMEN:
            (own if unit.side == seat else enemy)[:, unit.hex] += _on_the_map(unit)
    planes.write("roster", [value for unit in known.units for value in _in_the_roster(unit)])
    planes.write("facts", _facts(known, seat))


def _sign(side: int, seat: int) -> int:
    return 0 if side < 0 else 1 if side == seat else -1


def _on_the_map(unit: Unit) -> list[float]:
    """Those in one hex add up, a third each."""
    profile = unit.profile
    values = [not profile.vehicle, profile.vehicle, profile.size / 4, profile.dice(SMALL_ARMS, ON_INFANTRY, 1) / 8]
    values += [unit.stance == FRESH, unit.stance == OP_FIRE, unit.harm / 2, unit.concealed, unit.carrier >= 0]
    return [value / 3 for value in values]


def _in_the_roster(unit: Unit) -> list[float]:
    place = [(unit.hex % COLUMNS + 1) / COLUMNS, (unit.hex // COLUMNS + 1) / ROWS] if unit.hex >= 0 else [0, 0]
    state = [unit.stance / 2, unit.harm / 2, (unit.carrier + 1) / MOST_UNITS, unit.extra_cover / 2]
    return [*place, *state, *[count / 4 for count in unit.profile.figures]]


def _facts(known: Position, seat: int) -> list[float]:
    activation, attack, book = known.activation, known.attack, known.book
    facts = [seat, known.round / book.rounds, known.actions_left / book.actions, known.marker, known.options.fog]
    facts += [_sign(known.side, seat), _sign(known.initiative, seat), activation.points / (8 * POINT)]
    facts += [activation.staged, activation.fires_first, activation.fired, attack.suppressive, attack.arm / 2]
    facts += [known.step == step for step in range(MARCHING)] + [known.card == card for card in range(CARDS)]
    for army in (known.armies[seat], known.armies[1 - seat]):
        facts += [army.command / MOST_COMMAND, army.bid / MOST_COMMAND, army.passed, len(army.hand) / CARDS]
        facts += [cards.count(card) / 2 for cards in (army.hand, army.played) for card in range(CARDS)]
    for named in ([activation.unit], [attack.target], [attack.attacker, *attack.supporters]):
        facts += [index in named for index in range(MOST_UNITS)]
    return [*facts, (known.pair + 1) / 36]
