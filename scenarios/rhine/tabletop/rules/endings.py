"""The end of a battle at the table. It is judged again on the survivors as the player has corrected them."""

from scenarios.rhine.battle.platoon import GERMANS
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import morale, turn, victory
from scenarios.rhine.tabletop.position import Stop, tabletop_of
from scenarios.rhine.tabletop.rules.instructions import tell_confirmed


def score_or_play_on(battle: Battle) -> None:
    stop = tabletop_of(battle).stop
    if ending := _ending_now(battle):
        victory.score(battle, ending, victory.losses(battle, GERMANS, victory.ENDINGS[ending][0]))
    elif stop is not None:
        _play_on(battle, stop)


def _ending_now(battle: Battle) -> str | None:
    """How the battle ends on the corrected facts, if it does. A sudden win by the other side would have come first."""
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
