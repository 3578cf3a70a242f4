"""The data files, loaded: every number, list and map that a game is played with."""

import json
from functools import cache, lru_cache
from typing import Any, final

from scenarios.rhine.data.profiles import MOTIVATIONS, SKILLS, Pace, PlatoonType, Team, Weapon
from scenarios.rhine.data.schema import Files, hexes
from umpire_ai import DataError
from umpire_ai.toolkit import Detection
from umpire_ai.toolkit.data import shipped_data_file, validated


@final
class Rulebook:
    """Get one from `shipped` or `rulebook_from`. They give the same object for the same data, so caches are shared."""

    def __init__(self, spec: Files, text: str) -> None:
        self.text = text
        self.guide = spec.guide
        self.mechanics = spec.mechanics
        self.map = spec.map
        self.missions = spec.missions.missions
        self.campaign_missions = spec.missions.campaign
        self.nations = spec.allies.nations
        self.companies = spec.allies.companies
        self.generator = spec.germans.generator
        self.armoured_percent = spec.germans.armoured_percent
        try:
            self.platoon_types = _platoon_types(spec)
        except KeyError as missing:
            raise DataError(f"The Rhine data refers to {missing}, which it does not define.") from None
        self.german_types = tuple(self.platoon_types[key] for key in spec.germans.platoons)
        ratings = spec.mechanics.ratings
        self.to_hit = tuple(ratings.to_hit[name] for name in SKILLS)
        self.skill_test = tuple(ratings.skill[name] for name in SKILLS)
        self.motivation_test = tuple(ratings.motivation[name] for name in MOTIVATIONS)
        # Playouts read these very often, so they are copied out of the pydantic models.
        self.long_range = spec.mechanics.shooting.long_range
        self.pinning_hits = spec.mechanics.shooting.pinning_hits
        self.night_cap = spec.mechanics.movement.night_cap
        # BAT-7.2: the hexes seen at night, for each face of the die.
        self.night_sight = tuple([hexes(pips * spec.mechanics.movement.night_sight_per_pip) for pips in range(1, 7)])
        self.stormtrooper = spec.mechanics.movement.stormtrooper
        self.charge = spec.mechanics.assault.charge
        scores = spec.guide.detection
        self.detection = Detection(scores.in_the_open, scores.in_cover, scores.first_twitch)

    def __reduce__(self) -> tuple[Any, ...]:
        return rulebook_from, (self.text,)


def _platoon_types(spec: Files) -> dict[str, PlatoonType]:
    weapons = {key: Weapon(weapon) for key, weapon in spec.teams.weapons.items()}
    paces = {key: Pace(pace) for key, pace in spec.mechanics.mobility.items()}
    teams = {key: Team(key, spec.teams, weapons, paces, spec.mechanics.shooting.saves) for key in spec.teams.teams}
    platoons = {**spec.allies.platoons, **spec.germans.platoons}
    return {key: PlatoonType(key, platoon, teams) for key, platoon in platoons.items()}


@lru_cache(maxsize=16)
def rulebook_from(text: str) -> Rulebook:
    """`text` is a JSON object of the files' contents, by file name."""
    return shipped() if text == shipped().text else _parsed(text)


@cache
def shipped() -> Rulebook:
    return _parsed(json.dumps({name: shipped_data_file("scenarios.rhine", name) for name in Files.model_fields}))


def _parsed(text: str) -> Rulebook:
    return Rulebook(validated(Files, json.loads(text), "The Rhine data", DataError), text)
