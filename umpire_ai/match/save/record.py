"""The service record: a person's results by game and opponent, and the level to play next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Final

from umpire_ai.defaults import LEVELS
from umpire_ai.match.players import CHANGED_OPPONENT, LESSON, SECOND_TRY
from umpire_ai.match.save.results import PEOPLE, Result, ResultShelf

# A game with one of these caveats says nothing of how a person fares against a level. Each has its words for one game
# and for several.
LEFT_OUT: Final = {
    SECOND_TRY: ("second try", "second tries"),
    LESSON: ("lesson", "lessons"),
    PEOPLE: ("game between people", "games between people"),
    CHANGED_OPPONENT: ("game whose opponent was changed", "games whose opponent was changed"),
}
_UNREADABLE: Final = ("save that cannot be read", "saves that cannot be read")


@dataclass(slots=True)
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass(slots=True)
class Line:
    opponent: str
    unaided: Tally = field(default_factory=Tally)
    aided: Tally = field(default_factory=Tally)
    """Games with a forced undo, or in which the computer gave any of the person's orders."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    level: str
    why: str


@dataclass(frozen=True, slots=True)
class GameResults:
    game: str
    lines: list[Line]
    """The levels from the easiest up, and then other opponents."""
    next: Suggestion


@dataclass(frozen=True, slots=True)
class ServiceRecord:
    games: list[GameResults]
    """Those with results, the last played first."""
    next: Suggestion
    """For any other game."""
    lessons: int
    """How many times a lesson has been won."""
    left_out: list[str]
    """What is not counted, such as `2 second tries`."""


def service_record(shelf: ResultShelf) -> ServiceRecord:
    found, unreadable = shelf.read()
    results = list(_once_each(found))
    by_game: dict[str, list[Result]] = defaultdict(list)
    left_out = Counter({_UNREADABLE: unreadable})
    for result in results:
        if reason := next((words for caveat, words in LEFT_OUT.items() if caveat in result.caveats), None):
            left_out[reason] += 1
        else:
            by_game[result.game] = [*by_game.pop(result.game, ()), result]
    games = [GameResults(game, _lines(own), suggestion(own)) for game, own in reversed(by_game.items())]
    lessons = sum(LESSON in result.caveats and result.verdict == "won" for result in results)
    counts = [f"{count} {words[count > 1]}" for words, count in left_out.most_common() if count]
    return ServiceRecord(games, _for_a_new_game(games), lessons, counts)


def _once_each(results: Iterable[Result]) -> Iterator[Result]:
    """A copy of a save is dropped. Any other game with dice that have been seen before is a second try."""
    seen, dice = set(), set()
    for result in results:
        if result not in seen:
            yield (
                replace(result, caveats=result.caveats | {SECOND_TRY}) if (result.game, result.seal) in dice else result
            )
        seen.add(result)
        dice.add((result.game, result.seal))


def _lines(results: list[Result]) -> list[Line]:
    opponents = {result.opponent for result in results}
    lines = {name: Line(name) for name in [*LEVELS, *sorted(opponents)] if name in opponents}
    for result in results:
        tally = lines[result.opponent].aided if result.caveats else lines[result.opponent].unaided
        setattr(tally, result.verdict, getattr(tally, result.verdict) + 1)
    return list(lines.values())


def suggestion(results: list[Result]) -> Suggestion:
    """From the last three games at the level last played. Only an unaided win counts as a win, but any loss counts."""
    played = [result for result in results if result.opponent in LEVELS]
    if not played:
        return Suggestion(LEVELS[0], "You have not finished this game against a level yet.")
    level = played[-1].opponent
    rank, name = LEVELS.index(level), level.capitalize()
    recent = [result for result in played if result.opponent == level][-3:]
    wins = [result for result in recent if result.verdict == "won" and not result.caveats]
    if recent[-1] in wins and (len(wins) > 1 or rank == 0):
        why = f"You beat {name}{' twice within three games' * (rank > 0)}."
        return Suggestion(LEVELS[min(rank + 1, len(LEVELS) - 1)], why)
    if rank and [result.verdict for result in recent[-2:]] == ["lost", "lost"]:
        return Suggestion(LEVELS[rank - 1], f"You lost your last 2 against {name}.")
    if rank == len(LEVELS) - 1:
        return Suggestion(level, f"{name} is the hardest level.")
    aided = recent[-1].verdict == "won" and recent[-1] not in wins
    unaided = ", with no forced undo or hand-over," * aided
    return Suggestion(level, f"Beat {name}{' twice in three games' * (rank > 0)}{unaided} to move up.")


def _for_a_new_game(games: list[GameResults]) -> Suggestion:
    if all(game.next.level == LEVELS[0] for game in games):
        return Suggestion(LEVELS[0], "It is the easiest level, for learning a game.")
    return Suggestion(LEVELS[1], f"This game is new to you, but you have got past {LEVELS[0].capitalize()} in another.")
