"""The same seed and actions give the same game, journal or no journal; another seed gives another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from umpire_ai.kernel.dice import Dice, derive_seed
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.journal import listen, start
from umpire_ai.testing.faults import FaultError, checking, require, require_same, through_json
from umpire_ai.testing.playing import Played
from umpire_ai.testing.portraits import portraits, stored, told
from umpire_ai.testing.reach import reachable

_OTHER_SEEDS: Final = 20


@dataclass(frozen=True, slots=True)
class Trace:
    """A game played again with its journal on."""

    states: dict[int, Any]
    """By checkpoint, as are the views."""
    views: dict[int, Any]
    events: list[Any]
    """Those of each decision."""


def trace(played: Played, checkpoints: int) -> Trace:
    game, last = played.game, len(played.actions)
    chosen = {last * part // (checkpoints - 1) for part in range(checkpoints)}
    traced = Trace({}, {}, [])
    with checking(game, played.seed, 0):
        state, events = start(game, played.seed)
        _check_events(game, events)
    for number in range(last + 1):
        with checking(game, played.seed, number):
            if number in chosen:
                traced.states[number], traced.views[number] = stored(state), portraits(game, state)
                require(getattr(state.copy(), "journal", None) is None, "copy", "a copy has a journal")
            if number < last:
                events = listen(state)
                follow(played, state, number)
                traced.events.append(_check_events(game, events))
            elif traced.states[last] != played.ending:
                explain_divergence(played, last)
    return traced


def follow(played: Played, state: State, number: int) -> None:
    """Make decision `number` again."""
    if played.actions[number] not in state.legal_actions():
        explain_divergence(played, number)
    state.apply(played.actions[number])


def explain_divergence(played: Played, number: int) -> None:
    """Two runs have parted by decision `number`: raise the fault that says why."""
    plain = _replay(played, number, journal=False)
    for _ in range(3):
        again = _replay(played, number, journal=False)
        require_same(again, plain, "repeatability", "the same seed and actions give different games")
    require_same(_replay(played, number, journal=True), plain, "journal", "keeping a journal changes the game")
    raise FaultError("detachment", "looking at a state changes the game, or else the game is not repeatable")


def _replay(played: Played, number: int, journal: bool) -> Any:
    state = start(played.game, played.seed)[0] if journal else played.game.new_state(played.seed)
    for action in played.actions[:number]:
        if action not in state.legal_actions():
            break
        state.apply(action)
    return stored(state)


def _check_events(game: Game, events: list[Event]) -> Any:
    for event in events:
        require(isinstance(event, Event) and event.kind and event.text, "journal", f"{event!r} says nothing")
        seen = isinstance(event.seen_by, tuple) and set(event.seen_by) <= set(range(len(game.seats)))
        require(seen, "journal", f"the seen_by of a {event.kind!r} event is not a tuple of seats")
    return told(events)


def has_chance(game: Game, seed: int) -> bool:
    state = game.new_state(seed)
    view = state.view(0)
    holds_dice = any(isinstance(item, Dice) for item in reachable(state, game))
    return holds_dice or any(stored(view.sample(0)) != stored(view.sample(n)) for n in range(1, 8))


def check_seed_matters(game: Game, seed: int) -> None:
    """It is not enough for the state to store the seed: the same way of playing must see a difference."""
    for number in range(_OTHER_SEEDS):
        other = derive_seed("another seed", seed, number)
        if any(a != b for a, b in zip(_course(game, seed, number), _course(game, other, number), strict=False)):
            return
    raise FaultError("seed", "different seeds give the same game (if it has no chance, pass chance=False)")


def _course(game: Game, seed: int, style: int) -> Iterator[Any]:
    state, dice = game.new_state(seed), Dice.seeded("style", style)
    for _ in range(game.max_decisions + 1):
        known = [(state.view(seat).to_dict(), state.secrets(seat)) for seat in range(len(game.seats))]
        yield through_json(known, "a view or a secret"), state.outcome
        if state.is_over:
            return
        state.apply(dice.pick(state.legal_actions()))
