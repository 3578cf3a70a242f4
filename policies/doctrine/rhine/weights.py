"""What doctrine cares about. The numbers are in weights.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Stance:
    """How one side weighs a hex. Everything is in points of expected loss."""

    fire_next_turn: float
    danger: float
    cover: float
    bogging: float
    assault: float
    cohesion: float
    closing: float
    stay_hidden: float
    stay_dug_in: float


@dataclass(frozen=True)
class Weights:
    allies: Stance
    germans: Stance
    progress: float
    urgency: float
    idle_progress: float
    spare_runners: int
    route_risk: float
    works: float
    hold_fire: float
    return_fire: float
    stop_runners: float
    silence: float
    pin: float
    smoke: float
    watch: float
    fielding: dict[str, float]
    battle_days: float
    weakest_odds: float


def _load() -> Weights:
    numbers = tomllib.loads((files(__package__) / "weights.toml").read_text(encoding="utf-8"))
    return Weights(**{**numbers, "allies": Stance(**numbers["allies"]), "germans": Stance(**numbers["germans"])})


WEIGHTS = _load()
