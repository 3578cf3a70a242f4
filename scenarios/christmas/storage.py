"""The position as JSON. Units are stored under their ids."""

from typing import Any, Final

from scenarios.christmas.mission import STEPS, Mission, Terms
from scenarios.christmas.rulebook import Rulebook
from scenarios.christmas.setup import blank_mission
from scenarios.unported import dump_dice, fields_of, load_dice, values_of, with_fields, with_values

_MISSION: Final = (
    "round", "turn", "side", "initiative", "actions_left", "marker", "winner", "mines", "traps", "smoke", "card",
    "transfers_left", "pair",
)  # fmt: skip
_UNIT: Final = ("side", "hex", "carrier", "stance", "harm", "concealed", "extra_cover", "owed", "retreating", "rolls")
_ARMY: Final = ("command", "bid", "hand", "played", "passed", "dice_rolled", "pips")
_ACTIVATION: Final = (
    "unit", "points", "staged", "fires_first", "fired", "path", "trail", "boards", "exits", "in_view", "waived",
    "shot_by",
)  # fmt: skip
_ATTACK: Final = ("attacker", "target", "hex", "arm", "suppressive", "moving", "reacting", "supporters")


def dump_mission(mission: Mission) -> dict[str, Any]:
    return {
        **fields_of(mission, _MISSION),
        "step": STEPS[mission.step],
        "resume": STEPS[mission.resume],
        "dice": dump_dice(mission.dice),
        "units": {unit.id: [unit.profile.figures.copy(), *values_of(unit, _UNIT)] for unit in mission.units},
        "armies": [fields_of(army, _ARMY) for army in mission.armies],
        "activation": fields_of(mission.activation, _ACTIVATION),
        "attack": fields_of(mission.attack, _ATTACK),
    }


def load_mission(book: Rulebook, terms: Terms, stored: dict[str, Any]) -> Mission:
    mission = with_fields(blank_mission(book, terms, load_dice(stored["dice"])), _MISSION, stored)
    mission.step, mission.resume = STEPS.index(stored["step"]), STEPS.index(stored["resume"])
    for unit in mission.units:
        figures, *values = stored["units"][unit.id]
        if not with_values(unit, _UNIT, values).profile.vehicle:
            unit.profile = book.squad(unit.side, figures)
    for army, fields in zip(mission.armies, stored["armies"], strict=True):
        with_fields(army, _ARMY, fields)
    with_fields(mission.activation, _ACTIVATION, stored["activation"])
    with_fields(mission.attack, _ATTACK, stored["attack"])
    return mission
