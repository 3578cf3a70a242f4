"""A rough measure of how a battle stands, from what one side knows, for shaping a learner's reward."""

from scenarios.rhine.battle import victory
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.platoon import ALLIES, EXITED, GERMANS
from scenarios.rhine.battle.table import GRID, ROWS


def allied_potential(battle: Battle) -> float:
    """From -1 to 1: half for the ground covered by the platoons needed for a breakthrough, and half for losses."""
    runners = [p for p in battle.allies if (p.on_table or p.place == EXITED) and victory.fit_to_break_through(p)]
    covered = sorted([GRID.row(p.hex) / ROWS if p.on_table else 1.0 for p in runners], reverse=True)
    needed = victory.exits_needed(battle)
    net = victory.losses(battle, GERMANS, False) - victory.losses(battle, ALLIES, False)
    return (sum(covered[:needed], 0.0) / needed + max(-1.0, min(1.0, net / battle.encounter.size))) / 2
