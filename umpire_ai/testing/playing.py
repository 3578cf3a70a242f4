"""Playing a game through with the cheap checks, then again to see that the same seed gives the same game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Final

from umpire_ai.kernel.dice import Dice, derive_seed
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, Policy, State
from umpire_ai.match.journal import listen, start
from umpire_ai.match.players import Player, seat_players
from umpire_ai.testing.faults import FaultError, blaming, checking, require, require_same, through_json
from umpire_ai.testing.snapshots import events_snapshot, reachable, stored, view_snapshots

_MEMBERS = ("name", "seats", "num_actions", "tensor_shape", "max_decisions", "new_state", "state_from_dict")


@dataclass(frozen=True, slots=True)
class Played:
    game: Game
    seed: int
    actions: list[int]
    ending: Any
    """The stored final state."""


def check_description(game: Game) -> None:
    missing = []
    for member in _MEMBERS:
        try:
            getattr(game, member)
        except AttributeError as fault:
            # A property fails for want of something else, as the toolkit's `num_actions` does without a `flow`.
            missing.append(member if fault.name in (member, None) else f"{member} ({fault})")
    require(not missing, "protocol", f"the game has no {', '.join(missing)}")
    named = isinstance(game.seats, tuple) and all(isinstance(seat, str) for seat in game.seats)
    require(named and 0 < len(set(game.seats)) == len(game.seats), "protocol", "seats is not a tuple of names")


def play_through(game: Game, seed: int, policies: Sequence[Player] | None) -> Played:
    players = seat_players(game.seats, seed, policies)
    dice = Dice.seeded("check_game", seed)
    actions: list[int] = []
    made = [0] * len(game.seats)
    with checking(game, seed, 0):
        state = game.new_state(seed)
    while True:
        with checking(game, seed, len(actions)):
            _check_views(state, made)
            if state.is_over:
                _check_ending(game, state)
                return Played(game, seed, actions, stored(state))
            require(len(actions) < game.max_decisions, "termination", "the game goes on past max_decisions")
            _check_turn(game, state)
            action = _choose(state, players[state.to_move], dice)
            made[state.to_move] += 1
            state.apply(action)
            actions.append(action)


def _choose(state: State, policy: Policy | None, dice: Dice) -> int:
    if policy is None:
        return dice.pick(state.legal_actions())
    with blaming("policy", f"the policy of seat {state.to_move}"):
        action = policy.act(state.view(state.to_move))
    require(action in state.legal_actions(), "policy", f"the policy chose the illegal action {action!r}")
    return int(action)


def _check_turn(game: Game, state: State) -> None:
    require(state.to_move in range(len(game.seats)), "legality", f"to_move is {state.to_move!r}, not a seat")
    legal = state.legal_actions()
    require(legal, "legality", "no action is legal before the end")
    plain = isinstance(legal, list) and all(type(action) is int for action in legal)
    require(plain, "legality", "legal_actions() is not a list of plain ints")
    require(
        all(a < b for a, b in pairwise(legal)), "legality", "the legal actions are not ascending, or one is repeated"
    )
    require(legal[0] >= 0 and legal[-1] < game.num_actions, "legality", "an action is outside num_actions")
    require(state.outcome is None, "outcome", "there is an outcome before the end")
    require_same(list(state.returns()), [0] * len(game.seats), "outcome", "returns() before the end")


def _check_views(state: State, made: list[int]) -> None:
    for seat, count in enumerate(made):
        view = state.view(seat)
        require((view.seat, view.to_move) == (seat, state.to_move), "view", "its seat or to_move is wrong")
        legal = state.legal_actions() if seat == state.to_move else []
        require_same(view.legal_actions(), legal, "legality", f"the legal actions in seat {seat}'s view")
        require_same(view.decision, count, "leak", f"View.decision must count only seat {seat}'s own decisions")


def _check_ending(game: Game, state: State) -> None:
    outcome, returns = state.outcome, list(state.returns())
    require(state.to_move == -1, "outcome", "to_move is not -1 at the end")
    require(not state.legal_actions(), "legality", "an action is legal after the end")
    require(outcome is not None and outcome.reason, "outcome", "the game ends with no outcome or no reason")
    assert outcome is not None
    seats = len(game.seats)
    require(len(returns) == len(outcome.scores) == seats, "outcome", "returns and scores need one value a seat")
    require(all(-1 <= value <= 1 for value in returns), "outcome", f"the returns {returns} are outside [-1, 1]")
    ahead = [seat for seat, value in enumerate(returns) if value > 0]
    require_same(sorted(outcome.winners), ahead, "outcome", "the winners are not the seats with returns above 0")
    require(seats != 2 or abs(sum(returns)) < 1e-6, "outcome", f"the returns {returns} do not sum to zero")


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
                traced.states[number], traced.views[number] = stored(state), view_snapshots(game, state)
                require(getattr(state.copy(), "journal", None) is None, "copy", "a copy has a journal")
            if number < last:
                events = listen(state)
                follow(played, state, number)
                traced.events.append(_check_events(game, events))
            elif traced.states[last] != played.ending:
                explain_divergence(played, last)
    return traced


def follow(played: Played, state: State, number: int) -> None:
    """Repeat decision `number` of the game that was played."""
    if played.actions[number] not in state.legal_actions():
        explain_divergence(played, number)
    state.apply(played.actions[number])


def explain_divergence(played: Played, number: int) -> None:
    """Two runs of one game differ by decision `number`. Find out why, and raise that fault."""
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
    return events_snapshot(events)


def has_chance(game: Game, seed: int) -> bool:
    state = game.new_state(seed)
    view = state.view(0)
    holds_dice = any(isinstance(item, Dice) for item in reachable(state, game))
    return holds_dice or any(stored(view.sample(0)) != stored(view.sample(n)) for n in range(1, 8))


def check_seed_matters(game: Game, seed: int) -> None:
    """It is not enough for the state to store the seed: the same way of playing must see a difference."""
    for number in range(_OTHER_SEEDS):
        other = derive_seed("another seed", seed, number)
        if any(
            a != b for a, b in zip(_what_is_seen(game, seed, number), _what_is_seen(game, other, number), strict=False)
        ):
            return
    raise FaultError("seed", "different seeds give the same game (if it has no chance, pass chance=False)")


def _what_is_seen(game: Game, seed: int, style: int) -> Iterator[Any]:
    state, dice = game.new_state(seed), Dice.seeded("style", style)
    for _ in range(game.max_decisions + 1):
        known = [(state.view(seat).to_dict(), state.secrets(seat)) for seat in range(len(game.seats))]
        yield through_json(known, "a view or a secret"), state.outcome
        if state.is_over:
            return
        state.apply(dice.pick(state.legal_actions()))
