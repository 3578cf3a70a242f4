"""Each form's fields, whose descriptions the player sees, and finding the places, platoons and teams that they name."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from pathing import PathingError
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import MOST_TEAMS
from scenarios.rhine.tabletop.position import tabletop_of, visible
from scenarios.rhine.tabletop.tape import DEPTH, TO_AN_INCH, WIDTH, Spot, hex_at, length, spot
from umpire_ai import FormError
from umpire_ai.toolkit import counted

Name = Annotated[str, Field(min_length=1, max_length=40)]
Length = Annotated[float, Field(ge=0, le=200, allow_inf_nan=False)]
Size = Annotated[float, Field(ge=1, le=200, allow_inf_nan=False)]
Count = Annotated[StrictInt, Field(ge=0, le=MOST_TEAMS)]
Teams = Annotated[
    Count | Annotated[list[Count], Field(max_length=MOST_TEAMS)] | None,
    Field(description="How many, or the teams' numbers, as in [1,3]."),
]
Points = Annotated[StrictInt, Field(ge=0, le=10_000)]
Facing = Literal["north", "north-east", "south-east", "south", "south-west", "north-west"]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)


class OfPlatoon(Entry):
    platoon: Name = Field(description="Its counter's id.")


class Placed(Entry):
    """A hex, or else a measurement from the left edge and one from the far or the near edge."""

    hex: Name | None = None
    left: Length | None = None
    far: Length | None = None
    near: Length | None = None


class Deployed(Placed):
    """Say where the platoon in hand stands."""


class Moved(Placed, OfPlatoon):
    """Say what a platoon has done. Fields that are left out keep what was last entered."""

    doubled: bool | None = None
    dug_in: bool | None = None
    bogged: Count | None = Field(None, description="How many vehicles.")
    exited: bool | None = None
    mounted: bool | None = None


class Casualties(OfPlatoon):
    """Enter what your dice did to a platoon. Fields that are left out keep what was last entered."""

    by: Name | None = Field(None, description="Who did it; the likeliest if not given.")
    hits: Annotated[StrictInt, Field(ge=0, le=200)] | None = Field(None, description="Saved ones too. They may pin.")
    killed: Teams = None
    bailed: Teams = None
    bogged: Teams = None
    pinned: bool | None = None
    afresh: bool = Field(False, description="First take back all that was entered for this firer.")


class Declared(Entry):
    """Give an order that rolls dice. Its cards then give each score."""

    order: Literal["fire", "bombard", "smoke", "point-out", "assault", "air-strike", "clear"]
    platoon: Name | None = Field(None, description="Yours. An air strike has none.")
    target: Name = Field(description="A German platoon's id, or the hex to clear.")


class HeldFire(OfPlatoon):
    """Say that a platoon with a target did not fire, so that it stays gone to ground."""

    held: bool = True


class Correction(Placed, OfPlatoon):
    """The table differs: set a visible platoon right. Its kills, morale and points follow."""

    teams: Teams = None
    bailed: Teams = None
    bogged: Teams = None
    pinned: bool | None = None
    dug_in: bool | None = None
    mounted: bool | None = None
    moved: bool | None = None
    doubled: bool | None = None
    fired: bool | None = None
    facing: Facing | None = None
    gone: Literal["exited", "fled"] | None = None
    back: bool = Field(False, description="It has not fled or exited after all.")
    by: Name | None = Field(None, description="Who destroyed the teams that this strikes off, or those in `lost`.")
    lost: Teams = None
    destroyed: Points | None = Field(None, description="The points of the enemy that it has destroyed.")


class Marker(Placed):
    """The table differs: say which marker lies at a place."""

    marker: Literal["none", "mines", "wire", "obstacle", "allied-smoke", "german-smoke"]


class Result(Entry):
    """Give the last turn played, and the points that the Germans lost."""

    turn: Annotated[StrictInt, Field(ge=1, le=99)] | None = None
    german_points: Points | None = None


def spot_in(battle: Battle, entry: Placed) -> Spot | None:
    units, given = tabletop_of(battle).kit.units, [each is not None for each in (entry.left, entry.far, entry.near)]
    if not any(given):
        return None if entry.hex is None else spot(labelled(entry.hex))
    if entry.hex is not None or entry.left is None or sum(given) != 2:
        raise FormError("Give a hex, or else left with one of far and near.")
    left, depth = entry.left / TO_AN_INCH[units], (entry.far or entry.near or 0) / TO_AN_INCH[units]
    if round(left) > WIDTH or round(depth) > DEPTH:
        raise FormError(f"That is off the table, which is {length(WIDTH, units)} by {length(DEPTH, units)}.")
    return left, depth if entry.near is None else DEPTH - depth


def hex_in(battle: Battle, entry: Placed) -> int | None:
    place = spot_in(battle, entry)
    return None if place is None else hex_at(place)


def labelled(label: str) -> int:
    try:
        return GRID.parse(label)
    except PathingError as fault:
        raise FormError(str(fault)) from None


def platoon_named(battle: Battle, tag: str, on_table: bool = True) -> Platoon:
    """The platoon with that id. A hidden one has no id, so it is refused like one that does not exist."""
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
    """A bit mask of teams: the first `given` of `order`, or those of them that a list names."""
    if isinstance(given, int):
        if given > len(order):
            raise FormError(f"{platoon} has {counted(len(order), 'team')} that can be {what}, not {given}.")
        return sum(1 << team for team in order[:given])
    if wrong := [number for number in given if number - 1 not in order]:
        if not order:
            raise FormError(f"No team of {platoon} can be {what}.")
        able = ", ".join(str(team + 1) for team in sorted(order))
        raise FormError(f"Team {wrong[0]} of {platoon} cannot be {what}. Those that can: {able}.")
    return sum({1 << number - 1 for number in given})


def vehicles_of(platoon: Platoon, teams: int, armoured: bool) -> list[int]:
    sorts = platoon.kind.teams
    return [n for n in platoon.kind.members(teams) if sorts[n].armoured or (sorts[n].vehicle and not armoured)]


def given_in(entry: Entry, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(entry, name)) is not None}
