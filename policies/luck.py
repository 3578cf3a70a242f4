"""How much of a game's result was luck, as in MIVAT and AIVAT.

An action's luck is the value of the position that it led to, less the mean value of those that it leads to with other
dice. That is zero on average, however poor the valuation, so a score less its luck is still a fair score. Two things
make it so:

- The copies draw as the real game does: fresh dice and, in a Rhine battle, a length that fits all that has been seen.
- Whether an action counts is settled on a further copy, so it cannot depend on how the real dice fall, or the copies'.
"""

from collections.abc import Callable
from statistics import fmean
from typing import Any, Final

from policies.doctrine import adviser_for
from scenarios.rhine.battle.knowledge import lengths
from scenarios.rhine.battle.position import Battle
from umpire_ai import Dice
from umpire_ai.toolkit import Umpire

Value = Callable[[Umpire[Any]], float]
"""The score that the first seat can expect, from 0 to 1."""

COPIES: Final = 12


def score_of(state: Umpire[Any]) -> float:
    """The first seat's score in a finished game of two: 1, 0, or a half for a draw."""
    first, second = state.returns()
    return 0.5 if first == second else float(first > second)


def valuation(game: str) -> Value | None:
    """Search's opinion of a position. It has none of the campaign, nor of other people's games."""
    adviser = adviser_for(game, 0)
    if adviser is None or game == "race-for-the-rhine":
        return None

    def value(state: Umpire[Any]) -> float:
        return score_of(state) if state.is_over else (1 + adviser.evaluate(blind(state), 0)) / 2

    return value


def blind(state: Umpire[Any]) -> Umpire[Any]:
    """Without a battle's secret length. If that showed in a value, the same luck would be counted at every action."""
    if isinstance(state.position, Battle) and state.position.result is None:
        state = state.copy()
        possible = sorted(lengths(state.position))
        state.position.turn_limit, state.position.night_turns = possible[len(possible) // 2]
    return state


def apply_with_luck(state: Umpire[Any], action: int, value: Value, seed: object) -> float:
    """Apply the action, and return the first seat's luck in it. `seed` gives the copies their dice."""
    usual = usual_value(state, action, value, seed)
    state.apply(action)
    return 0.0 if usual is None else value(state) - usual


def usual_value(state: Umpire[Any], action: int, value: Value, seed: object) -> float | None:
    """The mean value after the action, with other dice. None if no luck comes into it."""
    if not _is_chancy(state, action, seed):
        return None
    # The copies take the lengths in turn, from a random start.
    start = Dice.seeded(seed, "length").below(2**30)
    return fmean(value(_tried(state, action, Dice.seeded(seed, "copy", n), start + n)) for n in range(COPIES))


def _is_chancy(state: Umpire[Any], action: int, seed: object) -> bool:
    """Whether a copy rolls dice, or ends a turn of a Rhine battle, which tells something of its length."""
    if getattr(state.position, "resiting", None) is not None:
        return False  # Each copy that closed the muster would simulate the placement again.
    dice = Dice.seeded(seed, "probe")
    probe = _tried(state, action, dice, Dice.seeded(seed, "probe's length").below(2**30))
    timed = isinstance(state.position, Battle) and (probe.is_over or probe.position.turn != state.position.turn)
    return timed or dice.state != dice.origin


def _tried(state: Umpire[Any], action: int, dice: Dice, length: int) -> Umpire[Any]:
    twin = with_dice(state, dice, length)
    twin.apply(action)
    return twin


def with_dice(state: Umpire[Any], dice: Dice, length: int) -> Umpire[Any]:
    """A copy with those dice. Any number will do for `length`, which picks one that a Rhine battle could have."""
    twin = state.copy()
    twin.position.dice = dice
    if isinstance(twin.position, Battle):
        possible = lengths(twin.position)
        twin.position.turn_limit, twin.position.night_turns = possible[length % len(possible)]
    return twin
