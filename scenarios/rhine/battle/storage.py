"""A battle as JSON. The keys are stored in saves: a change here needs a new schema version and a migration."""

from typing import Any, Final

from scenarios.rhine.battle.battle import Battle, Question, Result
from scenarios.rhine.battle.encounter import Contingent, Encounter, HouseRules, Purse
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.table import table_from_dict
from scenarios.rhine.rulebook import Rulebook
from scenarios.rhine.tabletop.records import Tabletop
from umpire_ai.kernel.dice import Dice

_PLATOON_SCALARS: Final = (
    "name", "side", "seat", "teams", "skill", "motivation", "slot", "number", "tag", "place", "hex", "start",
    "facing", "parked", "fielded", "alive", "bailed", "bogged", "captured", "patched", "dug_in", "pinned", "mounted",
    "turns_in_range", "tested", "kills", "drops", "done", "held", "moved", "doubled", "fired", "stood_to_fire",
    "bombarded", "changes", "spotted", "sight", "evaded", "exposed", "hits", "failed_saves", "rerolls", "shaken",
    "warned",
)  # fmt: skip
_BATTLE_SCALARS: Final = (
    "turn_limit", "night_turns", "light", "nightfall", "turn", "side", "step", "acting", "selected", "begun",
    "smoke_first", "allied_air", "german_fighters", "air_dice", "fighter_dice", "flight",
)  # fmt: skip


def dump_battle(battle: Battle) -> dict[str, Any]:
    encounter = battle.encounter
    forces = [force._asdict() for force in encounter.forces]
    return {
        "encounter": {**encounter._asdict(), "forces": forces, "house": encounter.house._asdict()},
        "table": battle.table.to_dict(),
        "purse": battle.purse._asdict() if battle.purse else None,
        "result": battle.result._asdict() if battle.result else None,
        "tabletop": battle.tabletop and battle.tabletop.to_dict(),
        **dump_play(battle),
    }


def dump_play(battle: Battle) -> dict[str, Any]:
    """All that an order can change."""
    return {
        "dice": str(battle.dice.state),
        "allies": [_dump_platoon(platoon) for platoon in battle.allies],
        "germans": [_dump_platoon(platoon) for platoon in battle.germans],
        "questions": [question._asdict() for question in battle.questions],
        "works": [[hex_, work] for hex_, work in sorted(battle.works.items())],
        "found": list(battle.found),
        "unsited": list(battle.unsited),
        "smoke": [list(screen) for screen in battle.smoke],
        "hot_meals": list(battle.hot_meals),
        **{name: getattr(battle, name) for name in _BATTLE_SCALARS},
    }


def load_battle(book: Rulebook, stored: dict[str, Any]) -> Battle:
    forces = tuple(Contingent(**force) for force in stored["encounter"]["forces"])
    house = HouseRules(**stored["encounter"]["house"])
    encounter = Encounter(**{**stored["encounter"], "forces": forces, "house": house})
    battle = Battle(book, encounter, table_from_dict(book, stored["table"]), Dice.from_state(int(stored["dice"])))
    battle.allies, battle.germans = (
        [Platoon(book.platoon_types[platoon["kind"]], "", 0, 0, 0, 0, 0) for platoon in stored[side]]
        for side in ("allies", "germans")
    )
    battle.purse = Purse(**stored["purse"]) if stored["purse"] else None
    battle.result = Result(**stored["result"]) if stored["result"] else None
    battle.tabletop = stored["tabletop"] and Tabletop.from_dict(stored["tabletop"])
    restore_play(battle, stored)
    return battle


def restore_play(battle: Battle, stored: dict[str, Any]) -> None:
    """Put the battle, and each of its platoons, back as `dump_play` found them."""
    battle.dice.state = int(stored["dice"])
    for platoon, facts in zip(battle.allies + battle.germans, stored["allies"] + stored["germans"], strict=True):
        _restore_platoon(platoon, facts)
    battle.questions = tuple(Question(**question) for question in stored["questions"])
    battle.works = dict(stored["works"])
    battle.found = tuple(stored["found"])
    battle.unsited = tuple(stored["unsited"])
    battle.smoke = tuple((hex_, side) for hex_, side in stored["smoke"])
    battle.hot_meals = tuple(stored["hot_meals"])
    for name in _BATTLE_SCALARS:
        setattr(battle, name, stored[name])


def _dump_platoon(platoon: Platoon) -> dict[str, Any]:
    return {
        "kind": platoon.kind.key,
        "wrecks": [list(wreck) for wreck in platoon.wrecks],
        "attached": list(platoon.attached),
        **{name: getattr(platoon, name) for name in _PLATOON_SCALARS},
    }


def _restore_platoon(platoon: Platoon, stored: dict[str, Any]) -> None:
    platoon.wrecks = tuple((team, hex_) for team, hex_ in stored["wrecks"])
    platoon.attached = tuple(stored["attached"])
    for name in _PLATOON_SCALARS:
        setattr(platoon, name, stored[name])
