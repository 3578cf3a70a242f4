"""The position as a stack of planes, one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.christmas.actions import CARDS, MOST_COMMAND
from scenarios.christmas.ground import HEXES, POINT, Ground
from scenarios.christmas.mission import MARCHING, Mission
from scenarios.christmas.profiles import FOOT, ON_INFANTRY, SMALL_ARMS, TRACKS
from scenarios.christmas.rulebook import MOST_UNITS
from scenarios.christmas.schema import COLUMNS, ROWS
from scenarios.christmas.units import AIRMEN, FRESH, OP_FIRE, Unit

GROUND: Final = ("foot cost", "vehicle cost", "cover", "hill", "road", "own exit", "enemy exit")
MARKS: Final = ("mines", "tank traps", "smoke", "airmen", "control", "in hand", "attacked")
UNITS: Final = ("squads", "vehicles", "figures", "firepower", "fresh", "op fire", "harm", "concealed", "passengers")
PLANES: Final = (*GROUND, *MARKS, *[f"{side} {name}" for side in ("own", "enemy") for name in UNITS], "roster", "facts")
SHAPE: Final = (len(PLANES), ROWS, COLUMNS)
_MARK: Final = len(GROUND)
_OWN: Final = len(GROUND) + len(MARKS)


@lru_cache(maxsize=16)
def _ground(ground: Ground, seat: int) -> NDArray[np.float32]:
    thirds = [[value / 3 for value in table] for table in (ground.entry[FOOT], ground.entry[TRACKS], ground.cover)]
    exits = [[hex_ == ground.exits[side] for hex_ in range(HEXES)] for side in (seat, 1 - seat)]
    return np.array([*thirds, list(ground.high), [ground.map.on_road(h) for h in range(HEXES)], *exits], np.float32)


def mission_planes(mission: Mission, seat: int) -> NDArray[np.float32]:
    planes, airmen = np.zeros((len(PLANES), HEXES), np.float32), mission.airmen
    planes[:_MARK] = _ground(mission.ground, seat)
    for plane, hexes in enumerate((mission.mines, mission.traps, mission.smoke), _MARK):
        planes[plane, hexes] = 1
    if airmen.hex >= 0:
        planes[_MARK + 3 : _MARK + 5, airmen.hex] = airmen.profile.size / 4, _sign(airmen.side, seat)
    if mission.activation.unit >= 0 and mission.in_hand.hex >= 0:
        planes[_MARK + 5, mission.in_hand.hex] = 1
    if mission.attack.hex >= 0:
        planes[_MARK + 6, mission.attack.hex] = 1
    for unit in mission.units:
        if unit.hex >= 0 and unit.index != AIRMEN:
            first = _OWN + len(UNITS) * (unit.side != seat)
            planes[first : first + len(UNITS), unit.hex] += _on_the_map(unit)
    roster = [value for unit in mission.units for value in _in_the_roster(unit)]
    facts = _facts(mission, seat)
    planes[-2, : len(roster)], planes[-1, : len(facts)] = roster, facts
    return np.clip(planes, -1, 1, out=planes).reshape(SHAPE)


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


def _facts(mission: Mission, seat: int) -> list[float]:
    activation, attack, book = mission.activation, mission.attack, mission.book
    facts = [seat, mission.round / book.rounds, mission.actions_left / book.actions, mission.marker, mission.terms.fog]
    facts += [_sign(mission.side, seat), _sign(mission.initiative, seat), activation.points / (8 * POINT)]
    facts += [activation.staged, activation.fires_first, activation.fired, attack.suppressive, attack.arm / 2]
    facts += [mission.step == step for step in range(MARCHING)] + [mission.card == card for card in range(CARDS)]
    for army in (mission.armies[seat], mission.armies[1 - seat]):
        facts += [army.command / MOST_COMMAND, army.bid / MOST_COMMAND, army.passed, len(army.hand) / CARDS]
        facts += [cards.count(card) / 2 for cards in (army.hand, army.played) for card in range(CARDS)]
    for named in ([activation.unit], [attack.target], [attack.attacker, *attack.supporters]):
        facts += [index in named for index in range(MOST_UNITS)]
    return [*facts, (mission.pair + 1) / 36]
