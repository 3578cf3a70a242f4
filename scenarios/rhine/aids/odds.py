"""The exact odds of one platoon's fire at another, away from any table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from numbers import Real
from os import PathLike
from typing import Any, Final, NamedTuple

from scenarios.rhine.aids.lookup import book_in, chosen, one_of, usual_rating, whole
from scenarios.rhine.battle.rules.gunnery.odds import Odds, pass_odds, volley_odds
from scenarios.rhine.battle.rules.gunnery.volley import Burst, Shot, Troops, volley
from scenarios.rhine.data import schema
from scenarios.rhine.data.profiles import MOTIVATIONS, SKILLS, PlatoonType, Team
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai import OptionError
from umpire_ai.files import named, quoted, whole_number

USUAL_INCHES: Final = 12
FARTHEST_HEXES: Final = 100
MOST_OF_A_TEAM: Final = 12

Teams = int | Mapping[str, int] | str | None
"""A number of teams, or numbers by sort. Either may be text, as the command line has it: `3`, `firefly=1,sherman=1`."""


@dataclass(frozen=True)
class FireOdds:
    """What one volley may do to a target that is seen."""

    outcomes: dict[tuple[int, int], Fraction]
    """The chance of each (teams destroyed, vehicles newly bailed out) that can happen."""
    any_destroyed: Fraction
    mean_destroyed: Fraction
    mean_bailed: Fraction
    pinned: Fraction
    seen: Fraction
    """The chance of seeing a target that has not fired. It is 1 by day."""
    hexes: int
    dice: list[dict[str, Any]]
    """For each sort that fires: the `weapon`, its `dice`, the score they `need`, and whether they `reroll`."""
    futile: str | None
    """Why the fire can do nothing, if it cannot."""
    firing: "Firing" = field(repr=False, compare=False)


def fire_odds(
    firer: str,
    target: str,
    *,
    inches: float | None = None,
    hexes: int | None = None,
    firer_teams: Teams = None,
    firer_skill: str | None = None,
    firer_mounted: bool = False,
    moving: bool = False,
    pinned: bool = False,
    no_fuel: bool = False,
    target_teams: Teams = None,
    target_skill: str | None = None,
    target_motivation: str | None = None,
    mounted: bool = False,
    bailed: int = 0,
    led: bool = False,
    concealed: bool = False,
    gone_to_ground: bool = False,
    bulletproof: bool = False,
    dug_in: bool = False,
    flank: bool = False,
    doubled: bool = False,
    night: bool = False,
    data: str | PathLike[str] | None = None,
) -> FireOdds:
    """The exact odds of one volley of direct fire. Each side is a platoon type or a team, by its key or its name.

    The conditions are the flags of `umpire rhine odds`, which docs/rhine-aids.md explains.
    """
    book = book_in(data)
    firers = _combatant(book, firer, firer_teams, firer_mounted, firer_skill)
    firers = firers._replace(troops=firers.troops._replace(dry=bool(no_fuel)))
    targets = _combatant(book, target, target_teams, mounted, target_skill, target_motivation, bailed)
    shot = Shot(
        distance=_range_in_hexes(inches, hexes),
        moving=bool(moving),
        pinned=bool(pinned) and not firers.troops.first.armoured,
        concealed=bool(concealed or dug_in or night),
        gone_to_ground=bool(gone_to_ground),
        bulletproof=bool(bulletproof or dug_in),
        flank=bool(flank),
        doubled=bool(doubled),
    )
    return _worked_out(Firing(book, firers, targets, shot, bool(led), bool(night)))


def _worked_out(firing: "Firing") -> FireOdds:
    odds = firing.odds
    return FireOdds(
        outcomes={outcome: chance for outcome, chance in odds.outcomes.items() if chance},
        any_destroyed=odds.any_destroyed,
        mean_destroyed=odds.mean_destroyed,
        mean_bailed=odds.mean_bailed,
        pinned=odds.pinned,
        seen=firing.seen,
        hexes=firing.shot.distance,
        dice=[{"weapon": b.weapon.name, "dice": b.dice, "need": b.need, "reroll": b.reroll} for b in firing.bursts],
        futile=firing.futile,
        firing=firing,
    )


class Combatant(NamedTuple):
    """A platoon that fires or is fired at."""

    troops: Troops
    motivation: int
    bailed: int  # a mask of its teams


class Firing(NamedTuple):
    """One platoon firing at another."""

    book: Rulebook
    firer: Combatant
    target: Combatant
    shot: Shot
    led: bool = False
    night: bool = False

    @property
    def bursts(self) -> tuple[Burst, ...]:
        return volley(self.book, self.firer.troops, self.target.troops, self.shot)

    @property
    def odds(self) -> Odds:
        """The odds, given that the target is seen."""
        nerve = pass_odds(self.book.motivation_test[self.target.motivation], self.led)
        return volley_odds(self.book, self.bursts, self.target.troops, self.target.bailed, nerve)

    @property
    def seen(self) -> Fraction:
        """BAT-7.2: the chance of seeing a target that has not fired."""
        pip = self.book.mechanics.movement.night_sight_per_pip
        faces = [face for face in range(1, 7) if not self.night or schema.hexes(face * pip) >= self.shot.distance]
        return Fraction(len(faces), 6)

    @property
    def futile(self) -> str | None:
        """Why the fire can do nothing, if it cannot."""
        if self.bursts:
            return None
        firers = self.firer.troops
        reach = max(firers.kind.teams[n].range for n in firers.kind.members(firers.teams))
        if not reach:
            return "the firer has no weapon for direct fire"
        if self.shot.distance > reach:
            return f"the target is out of range, as the firer reaches {reach} hexes at most"
        plain = self.shot._replace(moving=False, pinned=False, concealed=False)
        if volley(self.book, firers, self.target.troops._replace(skill=0), plain):
            return "it would need 7 or more to hit"
        if self.target.troops.first.armoured:
            return f"no weapon in range can beat the target's {'side' if self.shot.flank else 'front'} armour"
        return "no weapon in range can hurt infantry or guns"


def _combatant(
    book: Rulebook,
    word: str,
    teams: Teams,
    mounted: bool,
    skill: str | None,
    motivation: str | None = None,
    bailed: int = 0,
) -> Combatant:
    listed, team = _named(book, word)
    if mounted and (team or not listed.transports):
        raise OptionError(f"{(team or listed).key} has no transports, so it cannot be mounted.")
    if team is None:
        kind, body = listed, _teams(listed, listed.transports if mounted else listed.fighters, teams)
    else:
        kind = _massed(listed, team)
        body = _teams(kind, dict(kind.groups)[team], 1 if teams is None else teams)
    nerve, training = usual_rating(book, listed)
    if skill is not None:
        training = SKILLS.index(one_of(skill, SKILLS, "skill"))
    if motivation is not None:
        nerve = MOTIVATIONS.index(one_of(motivation, MOTIVATIONS, "motivation"))
    troops = Troops(kind, body, training)
    return Combatant(troops, nerve, _bailed(troops, whole(bailed, "bailed")))


def _named(book: Rulebook, word: str) -> tuple[PlatoonType, Team | None]:
    """The platoon type of that name. Failing that, the team, with the first type that has it."""
    types = {key: kind.name for key, kind in book.platoon_types.items()}
    teams = {team.key: (kind, team) for kind in reversed(book.platoon_types.values()) for team in kind.teams}
    is_type = isinstance(word, str) and named(word, types)
    names = types if is_type else types | {key: team.name for key, (_, team) in teams.items()}
    key = chosen(word, names, "platoon type or team", "See umpire rhine list.")
    return teams[key] if key in teams and not is_type else (book.platoon_types[key], None)


@lru_cache(maxsize=256)
def _massed(listed: PlatoonType, team: Team) -> PlatoonType:
    """A platoon with as many of the team as may be asked for. A transport needs a passenger, who takes no part."""
    passengers = [listed.first_of(listed.fighters)] if "transport" in team.traits else []
    counts = {each.key: 1 for each in passengers} | {team.key: MOST_OF_A_TEAM}
    spec = listed.spec.model_copy(update={"name": team.name, "teams": counts, "prices": {}})
    return PlatoonType(team.key, spec, {each.key: each for each in (*passengers, team)})


def _teams(kind: PlatoonType, body: int, wanted: Teams) -> int:
    """The teams that are `wanted` from `body`. A number takes the first so many."""
    if wanted is None:
        return body
    parts: list[tuple[str, object]]
    if isinstance(wanted, Mapping) and wanted:
        parts = list(wanted.items())
    elif isinstance(wanted, str) and "=" in wanted:
        parts = [part.partition("=")[::2] for part in wanted.split(",")]
    else:
        return _first(body, wanted, f"{kind.key} has")
    groups = {team.key: mask for team, mask in kind.groups if mask & body}
    names = {team.key: team.name for team, mask in kind.groups if mask & body}
    teams = 0
    for word, count in parts:
        key = chosen(word, names, f"{kind.key} team")
        if teams & groups[key]:
            raise OptionError(f"{key} is given twice in {quoted(str(wanted))}.")
        teams |= _first(groups[key], count, f"Of {key}, {kind.key} has")
    return teams


def _first(mask: int, wanted: object, subject: str) -> int:
    bits, text = [1 << n for n in range(mask.bit_length()) if mask >> n & 1], str(wanted)
    count = whole_number(text)
    if count is None or not 1 <= count <= len(bits):
        raise OptionError(f"{subject} {len(bits)} at most. Ask for 1 to {len(bits)} teams, not {quoted(text)}.")
    return sum(bits[:count])


def _bailed(troops: Troops, count: int) -> int:
    """A mask of `count` bailed vehicles. They are taken to be those that are hit first."""
    line = troops.kind.members(troops.teams)
    if count and not troops.first.armoured:
        raise OptionError("Only armoured vehicles bail out, and the target is not that. Drop `bailed`.")
    if not 0 <= count <= len(line):
        raise OptionError(f"`bailed` must be from 0 to {len(line)}, the target's vehicles, not {count}.")
    return sum(1 << n for n in line[:count])


def _range_in_hexes(inches: float | None, hexes: int | None) -> int:
    if inches is not None and hexes is not None:
        raise OptionError("Give the range with `inches` or with `hexes`, not both.")
    if hexes is not None:
        if not 1 <= whole(hexes, "hexes") <= FARTHEST_HEXES:
            raise OptionError(f"`hexes` must be from 1 to {FARTHEST_HEXES}, not {hexes}.")
        return int(hexes)
    most = FARTHEST_HEXES * schema.INCHES_A_HEX
    if inches is not None and not (isinstance(inches, Real) and 0 < inches <= most):
        raise OptionError(f"`inches` must be over 0 and at most {most}, not {repr(inches)[:60]}.")
    return schema.hexes(inches or USUAL_INCHES)
