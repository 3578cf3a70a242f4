"""The command line's words as platoons."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scenarios.rhine.battle.rules.gunnery.volley import Troops
from scenarios.rhine.data.profiles import MOTIVATIONS, SKILLS, PlatoonType
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import new_unit
from umpire_ai.files import named, quoted, suggestion, whole_number
from umpire_ai.kernel.errors import OptionError


class Party(NamedTuple):
    """A platoon that fires or is fired at."""

    troops: Troops
    motivation: int
    bailed: int  # a mask of its teams


def chosen(word: str, names: Mapping[str, str], what: str, otherwise: str = "") -> str:
    """The key that `word` stands for, where `names` gives each key's name."""
    key = named(word, names)
    if key is None:
        raise OptionError(f"There is no {what} {quoted(word)}. {suggestion(word, names, otherwise)}")
    return key


def one_of(word: str, words: Iterable[str], what: str) -> str:
    return chosen(word, {each: each for each in words}, what)


def usual_rating(book: Rulebook, kind: PlatoonType) -> tuple[int, int]:
    """Motivation and skill: in the first company that lists the type, or else as a German's."""
    for key, company in book.companies.items():
        if kind.key in company.most:
            unit = new_unit(book, key, kind, kind.name)
            return unit.motivation, unit.skill
    return MOTIVATIONS.index(kind.spec.motivation or "confident"), SKILLS.index(kind.spec.skill or "veteran")


def party(
    book: Rulebook,
    word: str,
    teams: str | None,
    mounted: bool,
    skill: str | None,
    motivation: str | None = None,
    bailed: int = 0,
) -> Party:
    names = {key: kind.name for key, kind in book.platoon_types.items()}
    kind = book.platoon_types[chosen(word, names, "platoon type", "See umpire rhine list.")]
    if mounted and not kind.transports:
        raise OptionError(f"{kind.key} has no transports, so it cannot be mounted.")
    body = kind.transports if mounted else kind.fighters
    nerve, training = usual_rating(book, kind)
    if skill is not None:
        training = SKILLS.index(one_of(skill, SKILLS, "skill"))
    if motivation is not None:
        nerve = MOTIVATIONS.index(one_of(motivation, MOTIVATIONS, "motivation"))
    troops = Troops(kind, body if teams is None else _teams(kind, body, teams), training)
    return Party(troops, nerve, _bailed(troops, bailed))


def _teams(kind: PlatoonType, body: int, text: str) -> int:
    """`3` is the first three of `body`; `firefly=1,sherman=1` picks by sort."""
    if "=" not in text:
        return _first(body, text, f"{kind.key} has")
    groups = {team.key: mask for team, mask in kind.groups if mask & body}
    names = {team.key: team.name for team, mask in kind.groups if mask & body}
    teams = 0
    for part in text.split(","):
        word, _, count = part.partition("=")
        key = chosen(word, names, f"{kind.key} team")
        if teams & groups[key]:
            raise OptionError(f"{key} is given twice in {quoted(text)}.")
        teams |= _first(groups[key], count, f"Of {key}, {kind.key} has")
    return teams


def _first(mask: int, text: str, subject: str) -> int:
    bits = [1 << n for n in range(mask.bit_length()) if mask >> n & 1]
    count = whole_number(text)
    if count is None or not 1 <= count <= len(bits):
        raise OptionError(f"{subject} {len(bits)} at most. Ask for 1 to {len(bits)} teams, not {quoted(text)}.")
    return sum(bits[:count])


def _bailed(troops: Troops, count: int) -> int:
    """Those that are hit first are taken to be the bailed ones."""
    line = troops.kind.members(troops.teams)
    if count and not troops.first.armoured:
        raise OptionError("Only armoured vehicles bail out, and the target is not that. Drop --bailed.")
    if not 0 <= count <= len(line):
        raise OptionError(f"--bailed must be from 0 to {len(line)}, the target's vehicles, not {count}.")
    return sum(1 << n for n in line[:count])
