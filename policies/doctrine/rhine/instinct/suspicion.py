"""Where hidden Germans are likely to be, given how they are known to choose their ground."""

from typing import Final

from policies.doctrine.rhine.instinct.routes import centrality
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.table import COLUMNS
from umpire_ai.kernel.dice import Dice

# Each platoon takes the likeliest of this many hexes.
DRAWS: Final = 7
FIRING_LINE: Final = 11.5
REAR: Final = 14.0


def resite(battle: Battle, dice: Dice) -> None:
    """Move a sampled world's hidden platoons, which `sample` scatters over the whole German half."""
    zone = battle.table.zones[GERMANS]
    for platoon in battle.germans:
        if platoon.hidden and platoon.on_table:
            taken = [other.hex for other in battle.allies + battle.germans]
            drawn = [hex_ for hex_ in [zone[dice.below(len(zone))] for _ in range(DRAWS)] if hex_ not in taken]
            site = max([(_appeal(platoon, hex_), hex_) for hex_ in [platoon.hex, *drawn]])[1]
            platoon.hex = platoon.start = platoon.parked = site


def _appeal(platoon: Platoon, hex_: int) -> float:
    """Armour and guns keep to the middle, and batteries and commanders on foot at the back."""
    armour = platoon.sort == "armour"
    rear = platoon.kind.battery > 0 or (platoon.kind.role == "hq" and not armour)
    astray = abs(hex_ // COLUMNS - (REAR if rear else FIRING_LINE))
    return (4.0 if armour else 2.5 if platoon.sort == "gun" else 0.5) * centrality(hex_) - astray
