"""What the player may enter at the table: each form's fields. Their descriptions are shown to the player."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from scenarios.rhine.profiles import MOST_TEAMS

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
