"""The special moves: recce slipping away from fire, and the German stormtrooper move."""

from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.detection import reveal
from scenarios.rhine.battle.morale import skill_test
from scenarios.rhine.battle.movement import tell_move, travel
from scenarios.rhine.battle.own_dice import DISENGAGE
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.reach import Path, destinations, path_to
from scenarios.rhine.battle.table import GRID, HEXES, NOWHERE


def escape_route(battle: Battle, platoon: Platoon, enemy: Platoon, unseen: bool = False) -> Path | None:
    """The move that takes the platoon furthest from `enemy`, out of its sight first if `unseen`."""
    seen, now = battle.table.sight.row(enemy.hex), GRID.distance(enemy.hex, platoon.hex)
    best, merit = NOWHERE, 0
    for hex_ in destinations(battle, platoon):
        distance = GRID.distance(enemy.hex, hex_)
        score = (HEXES if unseen and not seen[hex_] else 0) + 2 * distance + battle.table.conceals[hex_]
        if distance > now and score >= merit:
            best, merit = hex_, score
    return None if best == NOWHERE else path_to(battle, platoon, best)


def can_disengage(battle: Battle, platoon: Platoon, firer: Platoon) -> bool:
    """BAT-8.4: once in a step."""
    if not platoon.kind.recce or platoon.warned or platoon.doubled:
        return False
    return escape_route(battle, platoon, firer) is not None


def disengage(battle: Battle, platoon: Platoon, firer: Platoon) -> None:
    """BAT-8.4: on a skill test it pulls back before the shots, and gives up its own next shooting."""
    path = escape_route(battle, platoon, firer, unseen=True)
    if path is None or not skill_test(battle, platoon, DISENGAGE, firer):
        battle.report(platoon, "disengage", "BAT-8.4 RFR-17.1", "is too slow to disengage.")
        return
    platoon.evaded = True
    tell_move(battle, platoon, path, "BAT-8.4 RFR-17.1", "disengages")
    travel(battle, platoon, path)


def may_stormtroop(platoon: Platoon) -> bool:
    """BAT-10.1."""
    if platoon.side != GERMANS or not platoon.alive & 1 or platoon.doubled or platoon.pinned or platoon.bombarded:
        return False
    return not (platoon.sort == "gun" and platoon.fired)


def stormtrooper_test(battle: Battle, platoon: Platoon) -> bool:
    passed = skill_test(battle, platoon)
    battle.report(platoon, "stormtrooper", "BAT-10.1", "{} its stormtrooper test.", "passes" if passed else "fails")
    return passed


def stormtroop(battle: Battle, platoon: Platoon, path: Path) -> None:
    """BAT-10.1: a skill test for a short move in the Assault step."""
    if not stormtrooper_test(battle, platoon):
        return
    reveal(battle, platoon, "RFR-17.5", "On the move")
    tell_move(battle, platoon, path, "BAT-10.1", "slips")
    travel(battle, platoon, path)
