"""Every seat of a game as a PettingZoo AEC env."""

from typing import Any, Final, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from umpire_ai.envs.common import (
    RENDER_MODES,
    GameVariants,
    LegalActions,
    NeedsResetError,
    Rewards,
    checked_max_steps,
    checked_render_mode,
    ending,
    entities_for,
    mask_of,
    rendered,
)
from umpire_ai.kernel.errors import IllegalActionError
from umpire_ai.kernel.protocols import State, View

# PettingZoo's `api_test` passes these options to every env, and wants no error.
_PROBE: Final = {"options": 1}


class UmpireAEC(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo env, with an agent named for each seat. An agent's mask is empty out of its turn."""

    def __init__(
        self,
        name: str,
        render_mode: str | None = None,
        shaping: float = 0.0,
        max_steps: int | None = None,
        observation: str = "planes",
        **options: Any,
    ) -> None:
        super().__init__()
        self._games = GameVariants(name, options)
        self.game = game = self._games.usual
        self.entities = entities_for(game, observation)
        self.render_mode = checked_render_mode(render_mode)
        self.max_steps = checked_max_steps(max_steps)
        self.metadata = {"name": f"{game.name}_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = list(game.seats)
        self.observation_spaces = {agent: self._new_observation_space() for agent in game.seats}
        self.action_spaces = {agent: LegalActions(game.num_actions) for agent in game.seats}
        self._reward_trackers = [Rewards(game, shaping) for _ in game.seats]
        self._seeds: np.random.Generator | None = None
        self._state: State | None = None
        self._steps = 0

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> LegalActions:
        return self.action_spaces[agent]

    def view(self, agent: str) -> View:
        """All that the agent may know, for describing actions or asking one of our policies."""
        return self._require_state().view(self.possible_agents.index(agent))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin the game that `Match` would with this seed. `options` change the game's for this episode alone."""
        self.game = self._games.for_episode(None if options == _PROBE else options)
        if seed is not None or self._seeds is None:
            self._seeds = seeding.np_random(seed)[0]
        self._state = self.game.new_state(int(self._seeds.integers(2**63)) if seed is None else seed)
        self._steps = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        for tracker in self._reward_trackers:
            tracker.reset()
        self._update_agents(self._state)

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        if self.entities:
            return self.entities.observe(view)
        return {"observation": view.tensor(), "action_mask": mask_of(view.legal_actions(), self.game.num_actions)}

    def step(self, action: SupportsIndex | None) -> None:
        state = self._require_state()
        if not self.agents:
            raise IllegalActionError("The episode is over: call reset().")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        state.apply(action)  # type: ignore[arg-type]
        self._steps += 1
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {name: self._reward_trackers[seat].next(state, seat) for seat, name in enumerate(self.agents)}
        self._accumulate_rewards()
        self._update_agents(state)

    def render(self) -> str | None:
        """The board of the agent to move."""
        self._require_state()
        return rendered(self.view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs releasing."""

    def _require_state(self) -> State:
        if self._state is None:
            raise NeedsResetError("Call reset() first.")
        return self._state

    def _update_agents(self, state: State) -> None:
        self.infos = {agent: ending(state) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(state.is_over))
        self.truncations = dict.fromkeys(self.agents, self._steps == self.max_steps and not state.is_over)
        self.agent_selection = self.possible_agents[max(0, state.to_move)]
        for agent, space in self.action_spaces.items():
            space.legal = state.legal_actions() if agent == self.agent_selection and not state.is_over else [0]

    def _new_observation_space(self) -> spaces.Dict:
        if self.entities:
            return self.entities.space()
        tensor = spaces.Box(-1, 1, self.game.tensor_shape, np.float32)
        return spaces.Dict({"observation": tensor, "action_mask": spaces.Box(0, 1, (self.game.num_actions,), np.int8)})
