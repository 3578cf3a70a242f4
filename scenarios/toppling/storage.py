"""The position as JSON. Units are stored under their ids."""

from typing import Any, Final

from scenarios.toppling.ground import HEXES
from scenarios.toppling.rulebook import Rulebook
from scenarios.toppling.war import STEPS, Battle, Terms, War
from scenarios.unported import dump_dice, fields_of, load_dice, values_of, with_fields, with_values

_WAR: Final = (
    "turn", "phasing", "side", "exploiting", "selected", "attacked", "asps", "air", "assets", "kills", "hard_winter",
    "herbstnebel", "rommel_ill", "westwall_breached", "railheads", "points", "waiting", "served",
)  # fmt: skip
_UNIT: Final = ("fate", "steps", "supplied", "moved", "fought", "exploits", "committed", "forwarded", "sent")
_BATTLE: Final = (
    "target", "attackers", "reserves", "excused", "oversupplied", "air", "assets", "rommel_left", "owed", "retreats",
)  # fmt: skip


def dump_war(war: War) -> dict[str, Any]:
    return {
        **fields_of(war, _WAR),
        "step": STEPS[war.step],
        "dice": dump_dice(war.dice),
        "units": {unit.listing.id: [unit.hex, *values_of(unit, _UNIT)] for unit in war.units},
        "battle": war.battle and fields_of(war.battle, _BATTLE),
        "control": "".join(["AG"[side] for side in war.control]),
    }


def load_war(book: Rulebook, terms: Terms, stored: dict[str, Any]) -> War:
    war = with_fields(War(book, terms, load_dice(stored["dice"])), _WAR, stored)
    war.step = STEPS.index(stored["step"])
    for unit in war.units:
        hex_, *values = stored["units"][unit.listing.id]
        war.put(unit, hex_)
        with_values(unit, _UNIT, values)
    war.battle = stored["battle"] and with_fields(Battle(-1, []), _BATTLE, stored["battle"])
    war.control = ["AG".index(stored["control"][hex_]) for hex_ in range(HEXES)]
    return war
