"""The odds of a battle before the Germans are rolled up: a logistic model, with its weights in prospects.toml."""

from collections.abc import Sequence
from math import exp, log
from statistics import mean
from typing import Final

from policies.doctrine.rhine.weights import WEIGHTS, read_numbers
from scenarios.rhine.battle.position import murky
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import VETERAN, Roster, Unit

FEATURES: Final = ("bias", "points_ratio", "large", "armour", "trained", "farm", "woodland", "urban", "murk", "rain")
FITTED: Final = read_numbers("prospects.toml")


def chance_to_win(book: Rulebook, rosters: Sequence[Roster], size: int, landscape: str, weather: str | None) -> float:
    """With no `weather`, it is a day yet to come."""
    values = features(book, rosters, size, landscape, weather)
    return 1 / (1 + exp(-sum(FITTED[name] * value for name, value in zip(FEATURES, values, strict=True))))


def features(book: Rulebook, rosters: Sequence[Roster], size: int, landscape: str, weather: str | None) -> list[float]:
    """In the order of FEATURES."""
    fielded = [share for roster in rosters for share in _fielded(roster, size)]
    points = 1 + sum(value for _, value in fielded)
    enemy = mean((book.guide.budget.alone if len(rosters) == 1 else book.guide.budget.combined)[size])
    days = [weather] if weather else book.guide.weather_by_die
    return [
        1.0,
        log(points / enemy),
        log(enemy / 1000),
        sum(value for unit, value in fielded if unit.kind.armoured) / points,
        sum(value for unit, value in fielded if unit.skill < VETERAN) / points,
        *[float(landscape == name) for name in ("farm", "woodland", "urban")],
        sum(murky(day) for day in days) / len(days),
        sum(day == "rain" for day in days) / len(days),
    ]


def _fielded(roster: Roster, size: int) -> list[tuple[Unit, float]]:
    """Roughly what doctrine would field, with each platoon's points. The last may count in part."""
    fit = [unit for unit in roster if unit.kind.role == "hq" or (unit.kind.counts and unit.strength >= unit.kind.least)]
    fit.sort(key=lambda unit: (unit.kind.role != "hq", -WEIGHTS.fielding.get(unit.kind.symbol, 1.0), -unit.skill))
    shares, room = [], float(size)
    for unit in fit:
        shares.append((unit, min(room, unit.value)))
        room -= shares[-1][1]
    return shares
