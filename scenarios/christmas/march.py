"""Carrying out a move, hex by hex (BASE-6, 9, 10)."""

from scenarios.christmas.actions import attack_action
from scenarios.christmas.activation import assault_actions, may_fire_and_move
from scenarios.christmas.airmen import leave_the_map, may_exit
from scenarios.christmas.concealment import reveal, reveal_the_found
from scenarios.christmas.ground import label
from scenarios.christmas.mission import ACTED, MARCHING, MOVED, REACTING, Mission
from scenarios.christmas.movement import OPEN, Reach, access, may_board, place
from scenarios.christmas.obstacles import set_off_mines
from scenarios.christmas.profiles import GERMANS, MACHINE_GUNS, SMALL_ARMS
from scenarios.christmas.shots import may_fire, may_target, shot
from scenarios.christmas.units import AIRMEN, OP_FIRE, Unit


def set_off(mission: Mission, goal: int) -> None:
    unit, activation = mission.in_hand, mission.activation
    reach = Reach(mission, unit, activation.points)
    activation.path, activation.trail = reach.path_to(goal), [unit.hex]
    activation.points -= reach.costs[goal]
    mission.step = MARCHING


def march_on(mission: Mission) -> None:
    """One more hex, unless the enemy may fire into this one first."""
    unit, activation = mission.in_hand, mission.activation
    if activation.in_view and op_fire_actions(mission):
        tell_move(mission)
        mission.step = REACTING
    elif activation.path:
        activation.in_view = False
        enter(mission, unit, activation.path.pop(0))
        activation.in_view = not activation.waived
    else:
        activation.in_view = False
        tell_move(mission)
        _arrive(mission, unit)


def enter(mission: Mission, unit: Unit, hex_: int) -> None:
    if unit.carrier >= 0:
        if mission.journal is not None:
            text = f"{unit.does('get')} down from {mission.units[unit.carrier].title}."
            mission.tell("dismount", "COR-24" if unit.index == AIRMEN else "BASE-9", text, counter=unit.id)
        unit.carrier = -1
        return
    place(mission, unit, hex_)
    mission.activation.trail.append(hex_)
    reveal_the_found(mission)
    if hex_ in mission.mines:
        tell_move(mission)
        mission.step = ACTED
        set_off_mines(mission, unit)


def op_fire_actions(mission: Mission) -> list[int]:
    """The enemy's shots at the mover. There are none where it could not stop."""
    mover, actions = mission.in_hand, list[int]()
    for unit in mission.units:
        if unit.stance != OP_FIRE or unit.side == mover.side or unit.index in mission.activation.shot_by:
            continue
        if may_target(unit, mover) and may_fire(mission, unit):
            for arm in (SMALL_ARMS, MACHINE_GUNS):
                for suppressive in (False, True):
                    if shot(mission, unit, unit.hex, mover, arm, suppressive, False)[0]:
                        actions.append(attack_action(unit.index, arm, suppressive))
    return actions if actions and access(mission, mover, mover.hex) == OPEN else []


def tell_move(mission: Mission) -> None:
    unit, trail = mission.in_hand, mission.activation.trail
    if mission.journal is not None and len(trail) > 1:
        rules = "BASE-6" if unit.index != AIRMEN else "COR-20 COR-26" if unit.side == GERMANS else "COR-22 COR-26"
        load = " and ".join([rider.title for rider in mission.units if rider.carrier == unit.index])
        text = f"{unit.does('move')} to {label(unit.hex)}{', carrying ' + load if load else ''}."
        mission.tell("move", rules, text, counter=unit.id, path=[label(hex_) for hex_ in trail])
    mission.activation.trail = [unit.hex]


def _arrive(mission: Mission, unit: Unit) -> None:
    activation = mission.activation
    if activation.exits:
        leave_the_map(mission)
    elif activation.boards >= 0:
        reveal(mission, unit)
        unit.carrier, mission.step = activation.boards, ACTED
        if mission.journal is not None:
            text = f"{unit.does('board')} {mission.units[unit.carrier].title}."
            mission.tell("board", "COR-24" if unit.index == AIRMEN else "BASE-9", text, counter=unit.id)
    else:
        mission.step = MOVED if activation.staged or _could_do_more(mission, unit) else ACTED


def _could_do_more(mission: Mission, unit: Unit) -> bool:
    """Whether it could attack the enemy from here, or board or exit here."""
    points = mission.activation.points
    if not mission.activation.fired:
        if assault_actions(mission, unit, points):
            return True
        if may_fire_and_move(mission, unit, points) and any(
            target.side == 1 - unit.side
            and may_target(unit, target)
            and shot(mission, unit, unit.hex, target, SMALL_ARMS, False, True)[0]
            for target in mission.units
        ):
            return True
    here = [other for other in mission.units if other.hex == unit.hex and other.profile.vehicle and other is not unit]
    if not here and unit.index != AIRMEN:
        return False
    reach = Reach(mission, unit, points)
    return may_exit(mission, reach) or any(may_board(mission, reach, vehicle) for vehicle in here)
