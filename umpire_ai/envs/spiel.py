"""Our games as OpenSpiel games. The dice are inside the state, so chance nodes only draw its seed."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import lru_cache
from math import prod
from typing import Any, Final

import numpy as np
import pyspiel

from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.protocols import Game, State, View

# A seed is drawn a byte at each chance node.
SEED_BYTES: Final = 4
OUTCOMES: Final = 256

Loaded = tuple[dict[str, Any], dict[str, Any]]
"""For a game that `pyspiel.load_game` made: the defaults of its parameters, and those that were given."""


def game_type(game: Game, defaults: dict[str, Any]) -> Any:
    seats, kinds = len(game.seats), pyspiel.GameType
    return kinds(
        short_name="umpire_" + re.sub(r"\W", "_", game.name),
        long_name=game.name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.SAMPLED_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if seats == 2 else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=seats,
        min_num_players=seats,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Its first state is the game that `Match` plays with `seed`, the next that of `seed + 1`, and so on.

    With no seed, each state draws its own at chance nodes, which is all that `rl_environment` can seed.
    """

    def __init__(self, game: Game, seed: int | None = 0, loaded: Loaded | None = None) -> None:
        seats = len(game.seats)
        sizes = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=OUTCOMES if seed is None else 0,
            num_players=seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if seats == 2 else None,
            max_game_length=game.max_decisions,
        )
        defaults, parameters = loaded or ({}, {})
        super().__init__(game_type(game, defaults), sizes, parameters)
        self._loaded = loaded
        self.rules = game
        self.draws_seeds = seed is None
        self.next_seed = 0 if seed is None else whole_seed(seed)
        self.opening = lru_cache(maxsize=2)(game.new_state)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, Unseeded(self) if self.draws_seeds else Seeded(self))

    def state_of(self, state: State) -> SpielState:
        """One of our states as OpenSpiel's, with no history."""
        return SpielState(self, Seeded(None, state))

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Observer:
        if params or (kind and (not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER)):
            raise OptionError("The only observation is a seat's own view, and it takes no parameters.")
        return Observer(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.rules, None if self.draws_seeds else self.next_seed, self._loaded)


class Seeded:
    """A state that takes its seed only once it is used.

    OpenSpiel makes a new state for every clone, and peeks at another whenever it wants a tensor's size.
    """

    def __init__(self, game: SpielGame | None, state: State | None = None) -> None:
        self._game = game
        self._state = state
        self._seed: int | None = None
        self.movers_view: View | None = None

    def peek(self) -> State:
        """The state, for reading only. This does not yet use up the seed."""
        if self._state is not None:
            return self._state
        assert self._game is not None
        if self._seed is None:
            self._seed = self._game.next_seed
            self._game.next_seed += 1
        return self._game.opening(self._seed)

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = self.peek().copy()
        return self._state

    def __del__(self) -> None:
        """A state that was only peeked at gives its seed back."""
        if self._state is None and self._game is not None and self._seed == self._game.next_seed - 1:
            self._game.next_seed -= 1

    def __deepcopy__(self, memo: dict[int, Any]) -> Seeded:
        return Seeded(None, self.state.copy())


class Unseeded:
    """A state whose seed is still being drawn. Whoever looks at it meanwhile sees the game of seed 0."""

    def __init__(self, game: SpielGame, drawn: bytes = b"") -> None:
        self._game, self.drawn = game, drawn

    def peek(self) -> State:
        return self._game.opening(0)

    @property
    def state(self) -> State:
        return self.peek().copy()

    def after(self, byte: int) -> Unseeded | Seeded:
        if not 0 <= byte < OUTCOMES:
            raise IllegalActionError(f"This is a chance node, whose outcomes are 0 to {OUTCOMES - 1}, not {byte}.")
        drawn = self.drawn + bytes([byte])
        if len(drawn) < SEED_BYTES:
            return Unseeded(self._game, drawn)
        return Seeded(None, self._game.opening(int.from_bytes(drawn)).copy())

    def __deepcopy__(self, memo: dict[int, Any]) -> Unseeded:
        return self


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, inner: Unseeded | Seeded | None) -> None:
        super().__init__(game)
        self._inner = inner

    @property
    def umpire(self) -> State:
        """Our state, secrets and all."""
        assert self._inner is not None
        return self._inner.state

    def peek(self) -> State:
        assert self._inner is not None
        return self._inner.peek()

    def view(self, player: int) -> View:
        return self.umpire.view(player)

    def current_player(self) -> int:
        if isinstance(self._inner, Unseeded):
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.umpire.is_over else self.umpire.to_move

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / OUTCOMES) for byte in range(OUTCOMES)] if isinstance(self._inner, Unseeded) else []

    def is_terminal(self) -> bool:
        return not isinstance(self._inner, Unseeded) and self.umpire.is_over

    def returns(self) -> list[float]:
        return self.umpire.returns()

    def observation_tensor(self, player: int | None = None) -> list[float]:
        """Read straight from the view, which is quicker than an observer. Unlike `peek`, it uses up the seed."""
        tensor: list[float] = self.view(self.current_player() if player is None else player).tensor().ravel().tolist()
        return tensor

    information_state_tensor = observation_tensor

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state that the player cannot tell from this one, with fresh dice and no history."""
        game: SpielGame = self.get_game()
        return game.state_of(self.view(player).sample(int(sampler() * 2**53)))

    def _legal_actions(self, player: int) -> list[int]:
        return self.umpire.legal_actions()

    def _apply_action(self, action: int) -> None:
        if isinstance(self._inner, Unseeded):
            self._inner = self._inner.after(action)
        elif self._inner is not None:
            self._inner.movers_view = None
            self.umpire.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if (
            not isinstance(self._inner, Seeded)
            or player != self.umpire.to_move
            or action not in self.umpire.legal_actions()
        ):
            return f"Action {action}"
        # A view words all its actions at once, so it is kept for the others.
        self._inner.movers_view = self._inner.movers_view or self.view(player)
        return self._inner.movers_view.describe(action)

    def __str__(self) -> str:
        return json.dumps(
            {"drawn": list(self._inner.drawn)} if isinstance(self._inner, Unseeded) else self.umpire.to_dict()
        )

    def __reduce__(self) -> tuple[Any, ...]:
        history = [(each.player, each.action) for each in self.full_history()]
        return _restored, (self.get_game(), None if isinstance(self._inner, Unseeded) else self.umpire, history)


def _restored(game: SpielGame, state: State | None, history: list[tuple[int, int]]) -> SpielState:
    """Unpickle a state. OpenSpiel's history grows only as actions are applied, so they are applied to an empty one."""
    twin = SpielState(game, None)
    for player, action in history:
        twin.current_player = lambda player=player: player  # type: ignore[method-assign, misc]
        twin.apply_action(action)
    twin.__dict__.pop("current_player", None)
    twin._inner = Unseeded(game, bytes(twin.history())) if state is None else Seeded(None, state)
    return twin


class Observer:
    """The information state is the observation: the view has what the seat has learnt, but not its order."""

    def __init__(self, game: Game) -> None:
        self.tensor = np.zeros(prod(game.tensor_shape), np.float32)
        self.dict = {"planes": self.tensor.reshape(game.tensor_shape)}

    def set_from(self, state: SpielState, player: int) -> None:
        self.dict["planes"][...] = state.peek().view(player).tensor()

    def string_from(self, state: SpielState, player: int) -> str:
        return json.dumps(state.view(player).to_dict(), separators=(",", ":"))
