"""Playing a game through, with the checks that are cheap enough for every decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.protocols import Game, Policy, State
from umpire_ai.match.players import Player, seat_players
from umpire_ai.testing.faults import blaming, checking, require, require_same
from umpire_ai.testing.portraits import stored

_MEMBERS = ("name", "seats", "num_actions", "tensor_shape", "max_decisions", "new_state", "state_from_dict")


@dataclass(frozen=True, slots=True)
class Played:
    game: Game
    seed: int
    actions: list[int]
    ending: Any
    """The stored final state."""


def check_description(game: Game) -> None:
    missing = [member for member in _MEMBERS if not hasattr(game, member)]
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
    require(all(a < b for a, b in pairwise(legal)), "legality", "the legal actions are not ascending")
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
