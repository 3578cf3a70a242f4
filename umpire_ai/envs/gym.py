"""One seat of a game as a Gymnasium env."""

import re
from collections.abc import Sequence
from typing import Any, Final, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from umpire_ai.envs import common
from umpire_ai.envs.common import GameVariants, LegalActions, NeedsResetError, Observation, Rewards
from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.protocols import Policy, State, View
from umpire_ai.match.players import policy_record, seat_players
from umpire_ai.registry import list_games

Opponents = str | Policy | Sequence[str | Policy]
ObsType = TypeVar("ObsType")
ActType = TypeVar("ActType")

# Gymnasium's default wrappers would hide `action_masks`.
_UNWRAPPED: Final[dict[str, Any]] = {"order_enforce": False, "disable_env_checker": True}


class SeatEnv(gymnasium.Env[ObsType, ActType]):
    """The episodes of one seat against its opponents, whatever it observes and however it gives its orders."""

    metadata = {"render_modes": common.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        seat: int,
        opponent: Opponents,
        render_mode: str | None,
        shaping: float,
        max_steps: int | None,
        options: dict[str, Any],
    ) -> None:
        self._games = GameVariants(name, options)
        self.game = self._games.usual
        self.seat = seat_index(seat, self.game.seats)
        self.opponent = opponent
        self.render_mode = common.checked_render_mode(render_mode)
        self.max_steps = common.checked_max_steps(max_steps)
        self._rewards = Rewards(self.game, shaping)
        self._steps = 0
        self._opponents = _listed(opponent)
        for each in self._opponents:  # A wrong name is refused now, and not when it is first drawn.
            self._seat_opponent(each, 0)
        self._state: State | None = None
        self._running = False
        self._keywords = {"name": name, "seat": seat, "opponent": opponent, "render_mode": render_mode, **options}
        self._keywords |= {"shaping": shaping, "max_steps": max_steps}

    @property
    def view(self) -> View:
        """All that the learner may know, for describing actions or asking another policy."""
        if self._state is None:
            raise NeedsResetError("Call reset() first.")
        return self._state.view(self.seat)

    def render(self) -> Any:
        return common.rendered(self.view, self.render_mode) if self.render_mode else None

    def _spec(self, name: str, **keywords: Any) -> EnvSpec:
        return EnvSpec(_env_id(name), _entry_point(type(self)), kwargs=self._keywords | keywords, **_UNWRAPPED)

    def _begin(self, seed: int | None, options: dict[str, Any] | None) -> State:
        self.game = self._games.for_episode(options)
        super().reset(seed=seed)
        self._running = False
        game_seed = int(self.np_random.integers(2**63)) if seed is None else seed
        self._seat_opponent(self._opponents[derive_seed("opponent", game_seed) % len(self._opponents)], game_seed)
        self._state = state = self._new_state(game_seed)
        self._rewards.reset()
        self._steps = 0
        self._advance(state)
        self._running = True
        return state

    def _new_state(self, seed: int) -> State:
        return self.game.new_state(seed)

    def _seat_opponent(self, opponent: str | Policy, seed: int) -> None:
        seats = self.game.seats
        self._players = seat_players(seats, seed, [None if n == self.seat else opponent for n in range(len(seats))])
        record = None if isinstance(opponent, str) else policy_record(opponent)
        self._opponent_name = record.name if record else opponent

    def _under_way(self) -> State:
        if self._state is None:
            raise NeedsResetError("Call reset() first.")
        if not self._running:
            raise IllegalActionError("The episode is over: call reset().")
        return self._state

    def _play(self, state: State, action: int) -> None:
        """If an opponent raises an error, the episode stays stopped."""
        self._running = False
        state.apply(action)
        self._advance(state)

    def _advance(self, state: State) -> None:
        while not state.is_over and (policy := self._players[state.to_move]) is not None:
            state.apply(policy.act(state.view(state.to_move)))

    def _end_step(self, state: State, view: View) -> tuple[float, bool, bool]:
        """The step's reward, and whether it has terminated or truncated the episode."""
        self._steps += 1
        terminated = bool(state.is_over)
        truncated = self._steps == self.max_steps and not terminated
        self._running = not (terminated or truncated)
        return self._rewards.next(state, self.seat, view), terminated, truncated

    def _info(self, state: State) -> dict[str, Any]:
        return {"opponent": self._opponent_name, **common.ending(state)}


class UmpireEnv(SeatEnv[Observation, SupportsIndex]):
    """One seat of a game as a Gymnasium env, with numbered actions."""

    def __init__(
        self,
        name: str,
        seat: int = 0,
        opponent: Opponents = "doctrine",
        render_mode: str | None = None,
        shaping: float = 0.0,
        max_steps: int | None = None,
        observation: str = "planes",
        **options: Any,
    ) -> None:
        super().__init__(name, seat, opponent, render_mode, shaping, max_steps, options)
        self.entities = common.entities_for(self.game, observation)
        planes = gymnasium.spaces.Box(-1, 1, self.game.tensor_shape, np.float32)
        self.observation_space = self.entities.space() if self.entities else planes
        self._actions = LegalActions(self.game.num_actions)
        self.action_space: Any = self._actions
        self.spec = self._spec(self.game.name, observation=observation)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin the game that `Match` would with this seed, and play on to the learner's first decision.

        `options` change the game's options for this episode alone.
        """
        state = self._begin(seed, options)
        self._actions.note_reset()
        return self._observe(self.view), self._info(state)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        state = self._under_way()
        number = legal_action(self._actions.refreshed(action), self._actions.legal)
        if not state.is_over:
            self._play(state, number)
        view = state.view(self.seat)
        return self._observe(view), *self._end_step(state, view), self._info(state)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. Once the game is over, that is 0 alone."""
        return common.mask_of(self._actions.legal, self.game.num_actions).astype(np.bool_)

    def _observe(self, view: View) -> Observation:
        if self.entities is None:
            return view.tensor()
        return self.entities.observe(view) | {"action_mask": self.action_masks().view(np.int8)}

    def _advance(self, state: State) -> None:
        super()._advance(state)
        self._actions.legal = [0] if state.is_over else state.legal_actions()

    def _info(self, state: State) -> dict[str, Any]:
        return {"action_mask": common.mask_of(self._actions.legal, self.game.num_actions), **super()._info(state)}


def _listed(opponent: Opponents) -> list[str | Policy]:
    listed = list(opponent) if isinstance(opponent, Sequence) and not isinstance(opponent, str) else [opponent]
    if not listed or any(each is None for each in listed):
        raise OptionError(f"The opponent is a policy, a policy's name or a list of them, not {opponent!r}.")
    return listed


def register_games() -> None:
    for name in list_games():
        if _env_id(name) not in gymnasium.registry:
            gymnasium.register(_env_id(name), _entry_point(UmpireEnv), kwargs={"name": name}, **_UNWRAPPED)


def _entry_point(kind: type) -> str:
    return f"{kind.__module__}:{kind.__name__}"


def _env_id(name: str) -> str:
    return "umpire_ai/" + re.sub(r"[^\w.-]", "-", name) + "-v0"
