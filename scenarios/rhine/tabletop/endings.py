"""The end of a battle at the table. It is judged again on the survivors as the player has corrected them."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import morale, turn, victory
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.debrief import debrief
from scenarios.rhine.battle.platoon import GERMANS
from scenarios.rhine.tabletop.instructions import tell_confirmed
from scenarios.rhine.tabletop.records import Stop, tabletop_of
from scenarios.rhine.tabletop.view import from_the_near_edge


def close(battle: Battle, action: int) -> bool:
    """Score the battle, unless its ending no longer holds. Returns whether play goes on."""
    tabletop = tabletop_of(battle)
    if tabletop.result_only:
        battle.turn = tabletop.last_turn
        victory.score(battle, list(victory.ENDINGS)[action - act.ENDING], tabletop.german_points)
    elif ending := _ending_now(battle):
        victory.score(battle, ending, victory.losses(battle, GERMANS, victory.ENDINGS[ending][0]))
    else:
        assert tabletop.stop is not None
        _play_on(battle, tabletop.stop)
        return True
    debrief(battle, lambda board: from_the_near_edge(board, tabletop))
    return False


def _ending_now(battle: Battle) -> str | None:
    """An ending that needs no Starting step would have come first, which matters if the other side wins by it."""
    ending, sudden = tabletop_of(battle).ending, victory.sudden_ending(battle)
    if sudden and victory.ENDINGS[sudden][0] != victory.ENDINGS[ending][0]:
        return sudden
    return ending if _holds(battle, ending) else sudden


def _holds(battle: Battle, ending: str) -> bool:
    stop = tabletop_of(battle).stop
    if ending in (victory.ALLIED_MORALE, victory.GERMAN_MORALE):
        commander_is_back = stop is not None and stop.leaderless and morale.commander_of(battle, battle.side)
        return morale.company_below_half(battle, battle.side) and not commander_is_back
    return ending in (victory.TIME, victory.WITHDRAWAL) or (ending == victory.CONCESSION and victory.untenable(battle))


def _play_on(battle: Battle, stop: Stop) -> None:
    tabletop = tabletop_of(battle)
    tell_confirmed(battle, battle.encounter.forces[0].seat, "The survivors are right", reveals=True)
    battle.tell("battle_resumed", "", "With those survivors the battle is not over after all. Play on.")
    battle.step, tabletop.ending, tabletop.stop = stop.step, "", None
    if stop.moment == victory.AFTER_STEP:
        turn.next_step(battle)
    elif stop.moment == victory.AT_START:
        turn.start_turn(battle)
