"""Who is to move, and playing on to the next decision."""

from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.actions import DELEGATE
from scenarios.race_for_victory.cup import draw
from scenarios.race_for_victory.legality import legal_actions
from scenarios.race_for_victory.march import march_on
from scenarios.race_for_victory.orders import perform
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.staff.officer import set_up_action, staff_action
from scenarios.race_for_victory.turn import begin_turn, end_turn


def to_move(race: Race) -> int:
    return -1 if race.step == steps.OVER else race.side


def apply(race: Race, action: int) -> None:
    if action == DELEGATE:
        step, side = race.step, race.side
        while race.step == step and race.side == side:
            perform(race, set_up_action(race))
    else:
        perform(race, action)
    play_on(race)


def play_on(race: Race) -> None:
    while race.step != steps.OVER:
        step = race.step
        if step == steps.MARCHING:
            march_on(race)
        elif step == steps.DRAW:
            draw(race)
        elif step == steps.DAWN:
            begin_turn(race)
        elif step == steps.DUSK:
            end_turn(race)
        elif race.posture >= 0 and step != steps.REACTING:
            perform(race, staff_action(race))
        elif (only := _only_action(race)) >= 0:
            perform(race, only)
        else:
            return


def _only_action(race: Race) -> int:
    """The one legal action, or -1 if there is a choice. Nothing is secret, so any such step can be skipped."""
    if race.step == steps.OBJECTIVE:
        return -1
    legal = legal_actions(race)
    return legal[0] if len(legal) == 1 else -1
