"""Hiding units on a map of your own, and detecting them. See docs/library.md."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral, Real
from typing import Any, Final, TypeVar

import numpy as np

from pathing import CostTable, Flood, HexMap, Mobility, SightTable
from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import OptionError
from umpire_ai.optimise.placement import Approach, Mix, Piece, attack_lanes, maximin_layouts, quick_layouts
from umpire_ai.toolkit.detection import Detection

__all__ = ["Battlefield", "Detection", "Unit"]

MOST_UNITS: Final = 100
MOST_MOBILITIES: Final = 4
MOST_TOLLS: Final = 20_000_000
"""The sorts of unit, times the sites, times the map's hexes."""
HEAVIEST: Final = 1000
WATCH: Final = 0.1
"""What a hex that a unit sees, but cannot reach, is worth beside one that it can fire on."""
LANES: Final = 24


@dataclass(eq=False)
class Unit:
    """A unit that hides, or one that seeks. Distances are in hexes. Subclass it to add facts of your own."""

    name: str
    range: int
    sight: int | None = None
    """How far it sees. By default, as far as its range."""
    weight: float = 1.0
    """The movement cost that an attacker would pay to avoid one hex of its fire."""
    hex: int | None = None
    """None while it is off the map."""
    turns_in_range: int = 0
    """`Battlefield.twitch` counts these."""

    def __post_init__(self) -> None:
        for key, hexes in (("range", self.range), ("sight", _sight(self))):
            if not _is_whole(hexes) or hexes < 0:
                raise OptionError(f"The {key} of {self.name!r} must be a whole number, 0 or more, not {hexes!r}.")
        _require_weight(self.weight, f"The weight of {self.name!r}")


U = TypeVar("U", bound=Unit)


class Battlefield:
    """A map, with the terrains that block sight and those that give cover. It holds no units, so games can share it."""

    def __init__(self, hexmap: HexMap, blocking: Collection[str] = (), cover: Collection[str] = ()) -> None:
        if not isinstance(hexmap, HexMap):
            raise OptionError(f"A battlefield needs a pathing.HexMap, not {type(hexmap).__name__}.")
        if any(isinstance(each, str) or not isinstance(each, Collection) for each in (blocking, cover)):
            raise OptionError("Give `blocking` and `cover` as sets of terrains, such as {'woods'}.")
        self.hexmap = hexmap
        self._sight = SightTable(hexmap, blocking)
        self._covered = [terrain in cover for terrain in hexmap.terrain]

    def sees(self, unit: Unit, hex: int) -> bool:
        """Whether the hex is within the unit's sight, with nothing in the way. A unit off the map sees nothing."""
        there = self._checked(hex, "The hex")
        if unit.hex is None:
            return False
        here = self._hex_of(unit)
        return self.hexmap.grid.distance(here, there) <= _sight(unit) and self._sight.sees(here, there)

    def layouts(
        self,
        units: Sequence[Unit],
        *,
        sites: Iterable[int],
        starts: Iterable[int],
        goals: Iterable[int],
        seed: int,
        mobility: Mobility | Sequence[Mobility] | None = None,
        cover_worth: float = 1.0,
        quick: bool = False,
    ) -> Mix:
        """Layouts of the units among `sites`, mixed so that no route from `starts` to `goals` is cheap.

        The attacker moves by the `mobility`, or whichever of several suits him. By default every step costs 1.
        A site in cover is worth `cover_worth` hexes of the unit's fire. With `quick`, no solver is used.
        """
        _require_weight(cover_worth, "`cover_worth`")
        ends = self._hexes(starts, "starts"), self._hexes(goals, "goals")
        if shared := set(ends[0]) & set(ends[1]):
            raise OptionError(f"{self.hexmap.grid.label(min(shared))} is both a start and a goal. Keep them apart.")
        neighbours = self.hexmap.grid.neighbours
        tables = [CostTable(neighbours, partial(way.step_cost, self.hexmap)) for way in self._mobilities(mobility)]
        approaches = [Approach(table, *ends) for table in tables]
        pieces = self._pieces(units, self._hexes(sites, "sites"), len(approaches), cover_worth)
        if not any(set(Flood(table, ends[0]).hexes) & set(ends[1]) for table in tables):
            raise OptionError("No route leads from a start to a goal. Check that `mobility` names the map's terrains.")
        if quick:
            return quick_layouts(pieces, approaches, attack_lanes(approaches, LANES), seed=whole_seed(seed))
        return maximin_layouts(pieces, approaches, seed=whole_seed(seed))

    def hide(
        self,
        units: Sequence[U],
        *,
        sites: Iterable[int],
        starts: Iterable[int],
        goals: Iterable[int],
        seed: int,
        mobility: Mobility | Sequence[Mobility] | None = None,
        cover_worth: float = 1.0,
        quick: bool = False,
    ) -> list[U]:
        """Copies of the units, each with its `hex` set, from one of the `layouts`."""
        mix = self.layouts(
            units,
            sites=sites,
            starts=starts,
            goals=goals,
            seed=seed,
            mobility=mobility,
            cover_worth=cover_worth,
            quick=quick,
        )
        return [replace(unit, hex=h, turns_in_range=0) for unit, h in zip(units, mix.draw(seed), strict=True)]

    def spot(
        self, hidden: Iterable[U], seekers: Iterable[Unit], dice: Dice, scores: Detection, *, by_range: bool = False
    ) -> list[U]:
        """Roll one die for each hidden unit that any seeker sees, and give those that are found.

        With `by_range`, a unit is instead rolled for if any seeker is within that unit's own range, seen or not.
        """
        _require_dice(dice, scores)
        seeking, found = self._on_map(seekers), []
        for unit, here in self._on_map(hidden):
            if by_range:
                tested = any(self.hexmap.grid.distance(here, there) <= unit.range for _, there in seeking)
            else:
                tested = any(self.sees(seeker, here) for seeker, _ in seeking)
            if tested and dice.passes(scores.to_spot(self._covered[here])):
                found.append(unit)
        return found

    def twitch(self, hidden: Iterable[U], seekers: Iterable[Unit], dice: Dice, scores: Detection) -> list[U]:
        """Roll one die for each hidden unit that is in any seeker's range, and give those that betray themselves.

        Call it once a turn, since it counts each unit's `turns_in_range`. A turn out of range starts that again.
        """
        _require_dice(dice, scores)
        seeking, found = self._on_map(seekers), []
        for unit, here in self._on_map(hidden):
            if not any(self.hexmap.grid.distance(here, there) <= seeker.range for seeker, there in seeking):
                unit.turns_in_range = 0
                continue
            if dice.passes(scores.to_twitch(unit.turns_in_range)):
                found.append(unit)
            unit.turns_in_range += 1
        return found

    def _on_map(self, units: Iterable[U]) -> list[tuple[U, int]]:
        """With their hexes, and in that order, so that the order of several finds says nothing of the roster."""
        if not isinstance(units, Iterable):
            raise OptionError("Give `hidden` and `seekers` as lists of Unit, even if there is only one.")
        placed = [(unit, self._hex_of(unit)) for unit in units if unit.hex is not None]
        return sorted(placed, key=lambda pair: pair[1])

    def _hex_of(self, unit: Unit) -> int:
        return self._checked(unit.hex, f"The hex of {unit.name!r}")

    def _checked(self, h: Any, subject: str) -> int:
        if not _is_whole(h) or not 0 <= h < self.hexmap.grid.size:
            advice = " grid.parse() turns a label into one." * isinstance(h, str)
            raise OptionError(f"{subject} must be a number from 0 to {self.hexmap.grid.size - 1}, not {h!r}.{advice}")
        return int(h)

    def _hexes(self, hexes: Iterable[int], name: str) -> list[int]:
        listed = (
            list(dict.fromkeys(self._checked(h, f"Each of `{name}`") for h in hexes))
            if isinstance(hexes, Iterable)
            else []
        )
        if not listed:
            raise OptionError(f"Give `{name}` as a list of one or more hexes.")
        return listed

    def _mobilities(self, given: Mobility | Sequence[Mobility] | None) -> Sequence[Mobility]:
        if given is None:
            return [Mobility(dict.fromkeys(self.hexmap.terrain, 1), river=0)]
        several = given if isinstance(given, Sequence) else [given]
        if not 0 < len(several) <= MOST_MOBILITIES or not all(isinstance(each, Mobility) for each in several):
            raise OptionError(f"Give `mobility` as a pathing.Mobility, or a list of 1 to {MOST_MOBILITIES} of them.")
        return several

    def _pieces(self, units: Sequence[Unit], sites: list[int], approaches: int, cover_worth: float) -> list[Piece]:
        """A piece for each unit. Units with the same numbers share one."""
        grid = self.hexmap.grid
        sorts = _sorts(units, len(sites), grid.size)
        seen = np.array([np.frombuffer(self._sight.row(site), dtype=np.bool_) for site in sites])
        ranges = np.array([list(grid.distances(site)) for site in sites], dtype=np.int16)
        merits = cover_worth * np.array([self._covered[site] for site in sites])
        pieces = {}
        for sort in dict.fromkeys(sorts):
            reach, sight, weight = sort
            worth = np.where(ranges <= reach, np.float32(weight), np.float32(weight * WATCH))
            toll = worth * (seen & (ranges <= sight))
            tolls = np.broadcast_to(toll, (approaches, *toll.shape))
            pieces[sort] = Piece(str(sort), sites, tolls, merit=weight * merits)
        return [pieces[sort] for sort in sorts]


def _sorts(units: Sequence[Unit], sites: int, hexes: int) -> list[tuple[int, int, float]]:
    """Each unit's range, sight and weight, once the units are known to be within the limits."""
    if not isinstance(units, Sequence) or not all(isinstance(unit, Unit) for unit in units):
        raise OptionError("Give `units` as a list of Unit.")
    if not 0 < len(units) <= MOST_UNITS:
        raise OptionError(f"Give 1 to {MOST_UNITS} units to hide, not {len(units):,}.")
    if len(units) > sites:
        raise OptionError(f"Each unit needs a site of its own: give {len(units)} sites or more, not {sites}.")
    sorts = [(min(unit.range, hexes), min(_sight(unit), hexes), float(unit.weight)) for unit in units]
    if (tolls := len(set(sorts)) * sites * hexes) > MOST_TOLLS:
        raise OptionError(
            f"The sorts of unit, times the sites, times the map's hexes, come to {tolls:,}, and the limit is "
            f"{MOST_TOLLS:,}. Give fewer sites, or make more units alike."
        )
    return sorts


def _sight(unit: Unit) -> int:
    return unit.range if unit.sight is None else unit.sight


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _require_dice(dice: object, scores: object) -> None:
    if not isinstance(dice, Dice):
        raise OptionError(f"`dice` must be an umpire_ai.Dice, such as Dice(7), not {type(dice).__name__}.")
    if not isinstance(scores, Detection):
        raise OptionError(f"`scores` must be a Detection, such as Detection(5, 6), not {type(scores).__name__}.")


def _require_weight(value: Any, subject: str) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= HEAVIEST):
        raise OptionError(f"{subject} must be a number from 0 to {HEAVIEST:,}, not {value!r}.")
