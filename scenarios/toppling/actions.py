"""The action numbers. Saves and trained agents depend on them, so add new verbs only at the end."""

from typing import Final

from scenarios.toppling.data.ground import HEXES
from scenarios.toppling.data.rulebook import MOST_UNITS
from umpire_ai.toolkit import Verbs

VERBS: Final = Verbs()
DONE: Final = VERBS.add(name="done")  # end a segment, stay put, decline or roll the die
DECLARE: Final = VERBS.add(name="herbstnebel")  # Herbstnebel
ATTRITION: Final = VERBS.add(name="attrition")
PAY: Final = VERBS.add(name="oversupply")  # an ASP, to oversupply an attack or to help the railways
AIR: Final = VERBS.add(name="air_support")
ASSETS: Final = VERBS.add(name="armour_assets")
PICK: Final = VERBS.add(
    MOST_UNITS, name="select"
)  # a unit, to move, hold back, lose a step, advance or take a replacement
DISPATCH: Final = VERBS.add(MOST_UNITS, name="dispatch")  # a reserve, from an army HQ to the battle
FORWARD: Final = VERBS.add(MOST_UNITS, name="forward")  # a reserve, from a higher HQ to an army HQ
LEAD: Final = VERBS.add(MOST_UNITS, name="lead")  # a reserve, to the battle with Rommel
HEX: Final = VERBS.add(HEXES, name="move")  # a hex, to deploy in, move to, attack or repair
