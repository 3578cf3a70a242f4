"""Games as reinforcement-learning environments.

Importing this registers each installed game with Gymnasium, as `umpire_ai/<name>-v0`.
"""

from typing import Any

from umpire_ai.envs.gym import UmpireEnv, register_games
from umpire_ai.kernel.protocols import Policy

__all__ = ["UmpireEnv", "make"]


def make(
    name: str, seat: int = 0, opponent: str | Policy = "doctrine", render_mode: str | None = None, **options: Any
) -> UmpireEnv:
    """A Gymnasium env in which the learner plays `seat`, and `opponent` every other seat."""
    return UmpireEnv(name, seat, opponent, render_mode, **options)


register_games()
