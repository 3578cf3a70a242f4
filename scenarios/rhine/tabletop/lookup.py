"""Finding the places, platoons and teams that a form names. Each raises FormError if there is none."""

from typing import Any

from pathing import PathingError
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop import entries
from scenarios.rhine.tabletop.records import tabletop_of, visible
from scenarios.rhine.tabletop.tape import DEPTH, TO_AN_INCH, WIDTH, Spot, hex_at, length, spot
from umpire_ai.kernel.errors import FormError
from umpire_ai.toolkit import counted


def spot_in(battle: Battle, entry: entries.Placed) -> Spot | None:
    units, given = tabletop_of(battle).kit.units, [each is not None for each in (entry.left, entry.far, entry.near)]
    if not any(given):
        return None if entry.hex is None else spot(labelled(entry.hex))
    if entry.hex is not None or entry.left is None or sum(given) != 2:
        raise FormError("Give a hex, or else left with one of far and near.")
    left, depth = entry.left / TO_AN_INCH[units], (entry.far or entry.near or 0) / TO_AN_INCH[units]
    if round(left) > WIDTH or round(depth) > DEPTH:
        raise FormError(f"That is off the table, which is {length(WIDTH, units)} by {length(DEPTH, units)}.")
    return left, depth if entry.near is None else DEPTH - depth


def hex_in(battle: Battle, entry: entries.Placed) -> int | None:
    place = spot_in(battle, entry)
    return None if place is None else hex_at(place)


def labelled(label: str) -> int:
    try:
        return GRID.parse(label)
    except PathingError as fault:
        raise FormError(str(fault)) from None


def platoon_named(battle: Battle, tag: str, on_table: bool = True) -> Platoon:
    """A hidden platoon has no id, so it is refused just as one that does not exist."""
    platoons = {platoon.tag.casefold(): platoon for platoon in visible(battle)}
    if tag.casefold() not in platoons:
        raise FormError(f"There is no platoon {tag!r}. Use one of: {', '.join(p.tag for p in platoons.values())}.")
    platoon = platoons[tag.casefold()]
    if on_table and not platoon.on_table:
        raise FormError(f"{platoon} is not on the table.")
    return platoon


def own_platoon(battle: Battle, tag: str) -> Platoon:
    platoon = platoon_named(battle, tag)
    if platoon.seat != battle.acting_seat:
        raise FormError(f"{platoon} is not yours. If it is in the wrong place, correct it.")
    return platoon


def teams_named(platoon: Platoon, given: int | list[int], order: list[int], what: str) -> int:
    """A count takes the first so many of `order`, and a list may name any of them."""
    if isinstance(given, int):
        if given > len(order):
            raise FormError(f"{platoon} has {counted(len(order), 'team')} that can be {what}, not {given}.")
        return sum(1 << team for team in order[:given])
    if wrong := [number for number in given if number - 1 not in order]:
        able = ", ".join(str(team + 1) for team in sorted(order)) or "none"
        raise FormError(f"Team {wrong[0]} of {platoon} cannot be {what}. Those that can: {able}.")
    return sum({1 << number - 1 for number in given})


def vehicles_of(platoon: Platoon, teams: int, armoured: bool) -> list[int]:
    sorts = platoon.kind.teams
    return [n for n in platoon.kind.members(teams) if sorts[n].armoured or (sorts[n].vehicle and not armoured)]


def given_in(entry: entries.Entry, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(entry, name)) is not None}
