"""Games as reinforcement-learning environments. See docs/envs.md.

Importing this registers each installed game with Gymnasium, as `umpire_ai/<name>-v0`.
"""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from umpire_ai.envs.entities import Entities
from umpire_ai.envs.gym import Opponents, UmpireEnv, register_games
from umpire_ai.envs.text.env import TextEnv
from umpire_ai.kernel.errors import PluginError
from umpire_ai.registry import training_game

if TYPE_CHECKING:
    from umpire_ai.envs.aec import UmpireAEC
    from umpire_ai.envs.spiel import SpielGame

__all__ = ["Entities", "TextEnv", "UmpireEnv", "make", "make_aec", "make_openspiel", "make_text"]


def make(
    name: str,
    seat: int = 0,
    opponent: Opponents = "doctrine",
    *,
    render_mode: str | None = None,
    shaping: float = 0.0,
    max_steps: int | None = None,
    observation: str = "planes",
    **options: Any,
) -> UmpireEnv:
    """A Gymnasium env in which the learner plays `seat`, and `opponent` every other seat.

    From a list of opponents, one is drawn for each episode. The `observation` is `planes` or `entities`.
    """
    return UmpireEnv(name, seat, opponent, render_mode, shaping, max_steps, observation, **options)


def make_text(
    name: str,
    seat: int = 0,
    opponent: Opponents = "doctrine",
    *,
    render_mode: str | None = None,
    shaping: float = 0.0,
    max_steps: int | None = None,
    patience: int = 8,
    **options: Any,
) -> TextEnv:
    """As `make`, in words. After `patience` replies in a row that give no order, the umpire gives a passive one."""
    return TextEnv(name, seat, opponent, render_mode, shaping, max_steps, patience, **options)


def make_aec(
    name: str,
    *,
    render_mode: str | None = None,
    shaping: float = 0.0,
    max_steps: int | None = None,
    observation: str = "planes",
    **options: Any,
) -> UmpireAEC:
    """A PettingZoo env with an agent for each seat."""
    from umpire_ai.envs.aec import UmpireAEC

    return UmpireAEC(name, render_mode, shaping, max_steps, observation, **options)


def make_openspiel(name: str, *, seed: int | None = None, **options: Any) -> SpielGame:
    """A `pyspiel.Game`, whose states draw their seeds at chance nodes, or else take them in turn from `seed` on."""
    require_openspiel()
    from umpire_ai.envs.spiel import SpielGame

    return SpielGame(training_game(name, options), seed)


def require_openspiel() -> None:
    if find_spec("pyspiel") is None:
        raise PluginError('This needs OpenSpiel: pip install "umpire-ai[research]".')


register_games()
