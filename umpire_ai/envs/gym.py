"""One seat of a game as a Gymnasium env."""

import re
from typing import Any, Final, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from umpire_ai.envs import common
from umpire_ai.envs.common import GameVariants, LegalActions, NeedsResetError, Observation, Rewards
from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.protocols import Policy, State, View
from umpire_ai.match.players import seat_players
from umpire_ai.registry import list_games

_ENTRY_POINT: Final = "umpire_ai.envs.gym:UmpireEnv"
# Gymnasium's default wrappers would hide `action_masks`.
_UNWRAPPED: Final[dict[str, Any]] = {"order_enforce": False, "disable_env_checker": True}


class UmpireEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One seat of a game as a Gymnasium env. The observation is that seat's tensor."""

    metadata = {"render_modes": common.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        seat: int = 0,
        opponent: str | Policy = "doctrine",
        render_mode: str | None = None,
        shaping: float = 0.0,
        max_steps: int | None = None,
        **options: Any,
    ) -> None:
        if opponent is None:
            raise OptionError("The opponent is a policy or a policy's name, not None.")
        self._games = GameVariants(name, options)
        self.game = self._games.usual
        self.seat = seat_index(seat, self.game.seats)
        self.opponent = opponent
        self.render_mode = common.checked_render_mode(render_mode)
        self.max_steps = common.checked_max_steps(max_steps)
        self._rewards = Rewards(self.game, shaping)
        self._steps = 0
        self.observation_space = gymnasium.spaces.Box(-1, 1, self.game.tensor_shape, np.float32)
        self._actions = LegalActions(self.game.num_actions)
        self.action_space: Any = self._actions
        self._players = self._seat_opponents(0)
        self._state: State | None = None
        self._running = False
        kwargs = {"name": name, "seat": seat, "opponent": opponent, "render_mode": render_mode, **options}
        kwargs |= {"shaping": shaping, "max_steps": max_steps}
        self.spec = EnvSpec(_env_id(self.game.name), _ENTRY_POINT, kwargs=kwargs, **_UNWRAPPED)

    @property
    def view(self) -> View:
        """All that the learner may know, for describing actions or asking another policy."""
        if self._state is None:
            raise NeedsResetError("Call reset() first.")
        return self._state.view(self.seat)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin the game that `Match` would with this seed, and play on to the learner's first decision.

        `options` change the game's options for this episode alone.
        """
        self.game = self._games.for_episode(options)
        super().reset(seed=seed)
        self._running = False
        game_seed = int(self.np_random.integers(2**63)) if seed is None else seed
        self._players = self._seat_opponents(game_seed)
        self._state = self.game.new_state(game_seed)
        self._actions.note_reset()
        self._rewards.reset()
        self._steps = 0
        self._advance(self._state)
        self._running = True
        return self.view.tensor(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        state = self._state
        if state is None:
            raise NeedsResetError("Call reset() first.")
        if not self._running:
            raise IllegalActionError("The episode is over: call reset().")
        number = legal_action(self._actions.refreshed(action), self._actions.legal)
        self._running = False
        if not state.is_over:
            state.apply(number)
            self._advance(state)
        self._steps += 1
        view, terminated = state.view(self.seat), bool(state.is_over)
        truncated = self._steps == self.max_steps and not terminated
        self._running = not (terminated or truncated)
        return view.tensor(), self._rewards.next(state, self.seat, view), terminated, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. Once the game is over, that is 0 alone."""
        return common.mask_of(self._actions.legal, self.game.num_actions).astype(np.bool_)

    def render(self) -> Any:
        return common.rendered(self.view, self.render_mode) if self.render_mode else None

    def _seat_opponents(self, seed: int) -> tuple[Policy | None, ...]:
        seats = self.game.seats
        return seat_players(seats, seed, [None if n == self.seat else self.opponent for n in range(len(seats))])

    def _advance(self, state: State) -> None:
        while not state.is_over and (policy := self._players[state.to_move]) is not None:
            state.apply(policy.act(state.view(state.to_move)))
        self._actions.legal = [0] if state.is_over else state.legal_actions()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": common.mask_of(self._actions.legal, self.game.num_actions)}


def register_games() -> None:
    for name in list_games():
        if _env_id(name) not in gymnasium.registry:
            gymnasium.register(_env_id(name), _ENTRY_POINT, kwargs={"name": name}, **_UNWRAPPED)


def _env_id(name: str) -> str:
    return "umpire_ai/" + re.sub(r"[^\w.-]", "-", name) + "-v0"
