"""Who is to move, and playing on to the next decision."""

from scenarios.christmas import mission as steps
from scenarios.christmas.attacks import retreat_by_routine
from scenarios.christmas.casualties import owing
from scenarios.christmas.legality import legal_actions
from scenarios.christmas.march import march_on
from scenarios.christmas.mission import Mission
from scenarios.christmas.orders import perform
from scenarios.christmas.rounds import end_action


def to_move(mission: Mission) -> int:
    step = mission.step
    if step == steps.OVER:
        return -1
    if step == steps.CASUALTIES and (unit := owing(mission)) is not None:
        return unit.side
    defends = step == steps.REACTING or step == steps.RETREAT or (step == steps.SUPPORT and mission.attack.reacting)
    return 1 - mission.side if defends else mission.side


def apply(mission: Mission, action: int) -> None:
    advance(mission, action)
    # Whether a side has any choice at ORDERS depends on its hand, so it is always asked.
    while mission.step not in (steps.ORDERS, steps.OVER) and len(legal := legal_actions(mission)) == 1:
        advance(mission, legal[0])


def advance(mission: Mission, action: int) -> None:
    """Play the action and the umpire's own steps. The next question may have only one answer."""
    perform(mission, action)
    while mission.step != steps.OVER and mission.step != steps.CASUALTIES:
        step = mission.step
        if mission.terms.choose_losses and owing(mission) is not None:
            mission.resume, mission.step = step, steps.CASUALTIES
        elif step == steps.MARCHING:
            march_on(mission)
        elif step == steps.ACTED:
            end_action(mission)
        elif step != steps.RETREAT or not retreat_by_routine(mission):
            return
