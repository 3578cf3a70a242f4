"""What is kept from both sides alike. knowledge.py adds what only the Germans know."""

from scenarios.rhine.battle.platoon import GERMANS, WAITING
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.table import NOWHERE
from umpire_ai import Dice


def without_secrets(battle: Battle, side: int) -> Battle:
    """A copy without the dice and, until the battle is over, without its length or the other side's script."""
    known = battle.copy()
    known.dice, known.resiting = Dice(), None
    if known.tabletop is not None:
        known.tabletop.rewind = None
    if battle.result is not None:
        return known
    # RFR-11.2: not even the Germans know how long the battle lasts.
    known.turn_limit = 0
    if battle.light == "dusk":
        known.night_turns = 0
    _hide_script(known, side)
    return known


def _hide_script(known: Battle, side: int) -> None:
    """BAT-14.5: a side knows only its own reinforcements, and only its own posts until they are taken up."""
    script = known.script
    if script is None:
        return
    script = script._replace(reserves=tuple(known.to_come(side)))
    known.script = script if side == GERMANS else script._replace(in_sight=(), posted=())
    for ally in known.allies if side == GERMANS else ():
        if ally.place == WAITING:
            ally.start, ally.dug_in = NOWHERE, False
