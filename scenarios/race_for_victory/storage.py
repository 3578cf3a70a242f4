"""The position as JSON. Units and formations are stored under their ids and names."""

from typing import Any, Final

from scenarios.race_for_victory.race import STEPS, March, Race, Terms
from scenarios.race_for_victory.rulebook import Rulebook
from scenarios.race_for_victory.setup import blank_race
from scenarios.unported import dump_dice, fields_of, load_dice, values_of, with_fields, with_values

_RACE: Final = (
    "turn", "side", "cup", "draws", "clock", "end_chits", "fog_until", "rain_until", "stock", "active", "selected",
    "posture", "waypoint", "replanned", "may_call", "mission", "air_chit", "offer", "agreed", "sectors", "bridge_hits",
    "fallen", "wrecks",
)  # fmt: skip
_UNIT: Final = (
    "place", "hex", "reduced", "disrupted", "spent", "done", "moved", "used", "empty", "rider", "tally", "due",
)  # fmt: skip
_FORMATION: Final = ("arrived", "hq", "host", "missions", "unsorted", "asked", "activations", "objective")
_MARCH: Final = ("path", "trail", "haven", "assault", "exits", "exposed", "waived")
_TO_DIGITS: Final = bytes.maketrans(b"\0\1\2", b"012")
_FROM_DIGITS: Final = bytes.maketrans(b"012", b"\0\1\2")


def dump_race(race: Race) -> dict[str, Any]:
    return {
        **fields_of(race, _RACE),
        "step": STEPS[race.step],
        "dice": dump_dice(race.dice),
        "units": {unit.listing.id: [unit.kind.support, *values_of(unit, _UNIT)] for unit in race.units},
        "formations": {each.kind.name: values_of(each, _FORMATION) for each in race.formations},
        "march": race.march and fields_of(race.march, _MARCH),
        "holders": race.holders.translate(_TO_DIGITS).decode("ascii"),
        "air_due": [list(due) for due in race.air_due],
        "smoke": [list(screen) for screen in race.smoke],
    }


def load_race(book: Rulebook, terms: Terms, stored: dict[str, Any]) -> Race:
    race = with_fields(blank_race(book, terms, load_dice(stored["dice"])), _RACE, stored)
    race.step = STEPS.index(stored["step"])
    for unit in race.units:
        support, *values = stored["units"][unit.listing.id]
        with_values(unit, _UNIT, values).kind = unit.kind.armed[support]
    for formation in race.formations:
        with_values(formation, _FORMATION, stored["formations"][formation.kind.name])
    race.march = stored["march"] and with_fields(March([], -1, -1, False), _MARCH, stored["march"])
    race.holders = bytearray(stored["holders"], "ascii").translate(_FROM_DIGITS)
    race.air_due = [(side, due) for side, due in stored["air_due"]]
    race.smoke = [(hex_, until) for hex_, until in stored["smoke"]]
    race.redraw_clutter()
    return race
