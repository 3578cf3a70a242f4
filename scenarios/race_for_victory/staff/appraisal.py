"""What fire is worth, in units' values."""

from typing import Final

from scenarios.race_for_victory.air import bombs, flak_shot, quarry_in
from scenarios.race_for_victory.artillery import shell
from scenarios.race_for_victory.assault import assault_dice, assault_need
from scenarios.race_for_victory.odds import Odds
from scenarios.race_for_victory.profiles import UnitType
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.shots import best_shot, can_fire, shot_between
from scenarios.race_for_victory.units import Unit

# What is left of a unit's value.
DISRUPTED: Final = 0.75
REDUCED: Final = 0.6
BOTH: Final = 0.45
COVERS: Final = 3
FURTHEST: Final = 70
_WHOLE: Final = 250


def health(unit: Unit) -> float:
    return (BOTH if unit.reduced else DISRUPTED) if unit.disrupted else REDUCED if unit.reduced else 1.0


def share_lost(odds: Odds, flies: bool, disrupted: bool, reduced: bool) -> float:
    if flies:
        return 0.6 * odds.one + 0.4 * odds.two
    if disrupted:
        return BOTH * odds.one if reduced else (DISRUPTED - BOTH) * odds.one + BOTH * odds.two
    if reduced:
        return (REDUCED - BOTH) * odds.one + BOTH * odds.two
    return (1 - DISRUPTED) * odds.one + (DISRUPTED - BOTH) * odds.two + BOTH * odds.three


def worth(race: Race, odds: Odds, target: Unit) -> float:
    return race.value_of(target) * share_lost(odds, target.kind.flies, target.disrupted, target.reduced)


def harm_table(race: Race, firer: UnitType, extra: int, moving: bool, empty: bool, target: Unit) -> bytes:
    """By distance and then cover, the share of the target that a shot should take, in 250ths."""
    key = ((firer.index * 256 + target.kind.index) * 8 + extra + 1) * 2 + int(firer.flies and race.rain)
    for flag in (moving, empty, target.disrupted, target.reduced, race.terms.he_only):
        key = 2 * key + int(flag)
    table = race.book.harms.get(key)
    if table is None:
        cells = bytearray(FURTHEST * COVERS)
        for cell in range((firer.longest + 1) * COVERS):
            shot = best_shot(race, firer, extra, moving, empty, target.kind, cell // COVERS, cell % COVERS)
            if shot is not None:
                cells[cell] = int(_WHOLE * share_lost(shot.odds, target.kind.flies, target.disrupted, target.reduced))
        table = race.book.harms[key] = bytes(cells)
    return table


def per_harm(race: Race, target: Unit) -> float:
    """The worth of 1 in a harm table."""
    return race.value_of(target) / _WHOLE


def best_target(race: Race, firer: Unit) -> tuple[int, float]:
    """Its index, or -1, and the shot's worth."""
    best, most = -1, 0.0
    for enemy in race.on_map(1 - firer.side) if can_fire(race, firer) else []:
        shot = shot_between(race, firer, enemy)
        if shot is not None and worth(race, shot.odds, enemy) > most:
            best, most = enemy.index, worth(race, shot.odds, enemy)
    return best, most


def _mean_hits(race: Race, units: list[Unit]) -> float:
    return sum([assault_dice(race, unit) * (7 - assault_need(race, unit)) / 6 for unit in units], 0.0)


def _loss(race: Race, units: list[Unit], hits: float) -> float:
    each = hits / len(units)
    return sum([race.value_of(unit) * min(health(unit), each * 0.33) for unit in units], 0.0)


def assault_gain(race: Race, attackers: list[Unit], hex_: int, prize: float) -> float:
    """A rough guess, from the mean hits of each side. `prize` is the worth of the hex."""
    defenders = race.ground_units_in(hex_)
    dealt, taken = _mean_hits(race, attackers), _mean_hits(race, defenders)
    wins = min(0.9, max(0.05, 0.35 + 0.3 * (dealt - taken)))
    return _loss(race, defenders, dealt) - _loss(race, attackers, taken) + wins * prize


def shelling_worth(race: Race, mission: int, hex_: int) -> float:
    return sum([worth(race, shell(race, mission, unit).odds, unit) for unit in race.ground_units_in(hex_)], 0.0)


def through_flak(race: Race, side: int, hex_: int) -> float:
    """The chance that an airstrike gets to attack."""
    chance = 1.0
    for gunner in race.on_ground(1 - side):
        shot = flak_shot(race, gunner, hex_)
        chance *= 1.0 if shot is None else 1 - shot.odds.one
    return chance


def bombing_worth(race: Race, side: int, hex_: int) -> float:
    """If the strike gets through."""
    target = quarry_in(race, side, hex_)
    shot = None if target is None else bombs(race, target)
    return 0.0 if target is None or shot is None else worth(race, shot.odds, target)
