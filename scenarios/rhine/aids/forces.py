"""A German force from the Force Generator, as plain data."""

import secrets
from os import PathLike
from typing import TypedDict

from scenarios.rhine.aids.lookup import book_in, one_of, usual_rating, whole
from scenarios.rhine.battle.display.units import rated
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces import generator
from umpire_ai import WeaponFacts
from umpire_ai.toolkit import derive_seed


class ForcePlatoon(TypedDict):
    """From `name` on, the keys are those of a unit in `view.units()`, for the platoon out of its transports."""

    type: str
    role: str
    models: dict[str, int]
    """How many it has of each team, transports included, by the team's key."""
    armoured: bool
    name: str
    symbol: str
    teams: int
    points: int
    move: int
    armour: int
    side_armour: int
    range: int
    anti_tank: int
    weapons: list[WeaponFacts]
    barrage_range: int
    skill: int
    morale: int


class Force(TypedDict):
    budget: int
    spent: int
    archetype: str
    platoons: list[ForcePlatoon]


def generate_force(
    points: int, sector: str, *, seed: int | None = None, data: str | PathLike[str] | None = None
) -> Force:
    """A legal German force of up to `points` for that kind of sector, as JSON-safe data.

    Without a `seed`, each call gives a new one. `data` is a folder of your own data files.
    """
    return force_from(book_in(data), points, sector, seed)


def force_from(book: Rulebook, points: int, sector: str, seed: int | None) -> Force:
    force = rolled(book, points, sector, seed)
    platoons = [_platoon(book, draft) for draft in force.platoons]
    return {"budget": force.budget, "spent": force.spent, "archetype": force.archetype, "platoons": platoons}


def rolled(book: Rulebook, points: int, sector: str, seed: int | None, number: int = 0) -> generator.GermanForce:
    """A seed gives a series of forces, and this is the one with that `number`."""
    seed = secrets.randbits(128) if seed is None else whole(seed, "seed")
    sector = one_of(sector, book.armoured_percent, "sector")
    return generator.generate_force(book, whole(points, "points"), sector, derive_seed(seed, "force", number))


def _platoon(book: Rulebook, draft: generator.Draft) -> ForcePlatoon:
    kind, fighters = draft.kind, draft.teams & draft.kind.fighters
    unit, (morale, skill) = rated(kind, draft.teams, fighters), usual_rating(book, kind)
    return {
        "type": kind.key,
        "role": kind.role,
        "models": {team.key: (group & draft.teams).bit_count() for team, group in kind.groups if group & draft.teams},
        "armoured": kind.armoured,
        "name": kind.name,
        "symbol": kind.symbol,
        "teams": fighters.bit_count(),
        "points": draft.points,
        "move": kind.on_foot.open,
        "armour": unit["armour"],
        "side_armour": unit["side_armour"],
        "range": unit["range"],
        "anti_tank": unit["anti_tank"],
        "weapons": [weapon.copy() for weapon in unit["weapons"]],
        "barrage_range": unit["barrage_range"],
        "skill": skill,
        "morale": morale,
    }
