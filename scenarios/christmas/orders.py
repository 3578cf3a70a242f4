"""Carrying out a legal action."""

from scenarios.christmas import actions as act
from scenarios.christmas import attacks, cards, rounds, setup
from scenarios.christmas import mission as steps
from scenarios.christmas.casualties import change_figures, owing
from scenarios.christmas.concealment import conceal
from scenarios.christmas.march import set_off
from scenarios.christmas.mission import Activation, Mission
from scenarios.christmas.obstacles import clear
from scenarios.christmas.retreat import next_to_retreat, retreat
from scenarios.christmas.transfers import swap
from scenarios.christmas.units import OP_FIRE, Unit


def perform(mission: Mission, action: int) -> None:
    step = mission.step
    verb, which = act.VERBS.split(action)
    if step <= steps.DEPLOY:
        _set_up(mission, verb, which)
    elif step == steps.ORDERS:
        _begin_action(mission, verb, which)
    elif step <= steps.MOVED:
        _command(mission, verb, which)
    elif step <= steps.REACTING:
        _join_in(mission, verb, which)
    elif step < steps.BIDDING:
        _answer(mission, verb, which)
    else:
        _between_rounds(mission, verb, which)


def _set_up(mission: Mission, verb: int, which: int) -> None:
    if verb == act.STANDARD:
        setup.standard_set_up(mission)
    elif verb == act.STANDARD_SQUADS:
        setup.standard_squads(mission)
    elif verb == act.FIGURE:
        setup.add_figure(mission, which)
    else:
        setup.deploy(mission, verb + which)


def _begin_action(mission: Mission, verb: int, which: int) -> None:
    if verb == act.PICK:
        mission.activation, mission.step = Activation(which, mission.units[which].movement), steps.IN_HAND
    elif verb == act.PLAY:
        cards.pay_for(mission, which)
        mission.step = steps.TARGETING
    else:
        rounds.pass_round(mission)


def _command(mission: Mission, verb: int, which: int) -> None:
    activation = mission.activation
    if verb == act.HEX:
        set_off(mission, which)
    elif verb == act.BOARD:
        activation.boards = which
        set_off(mission, mission.units[which].hex)
    elif verb == act.EXIT:
        activation.exits = True
        set_off(mission, mission.ground.exits[mission.side])
    elif verb == act.ATTACK:
        attacks.declare(mission, attacks.fire_meant(mission, which))
    elif verb == act.ASSAULT:
        attacks.declare(mission, attacks.assault_meant(mission, which))
    elif verb == act.FIRE_FIRST:
        activation.fires_first = True
    elif verb == act.STAGES:
        activation.staged = True
    else:
        _stay(mission, mission.in_hand, verb)


def _stay(mission: Mission, unit: Unit, verb: int) -> None:
    if verb == act.PREPARE:
        _prepare(mission, unit)
    elif verb == act.CONCEAL:
        conceal(mission, unit)
    elif verb == act.CLEAR:
        clear(mission, unit)
    elif mission.step == steps.IN_HAND and mission.journal is not None:
        mission.tell("hold", "BASE-3", f"{unit.does('stay')} put.", counter=unit.id)
    mission.step = steps.ACTED


def _prepare(mission: Mission, unit: Unit) -> None:
    unit.stance = OP_FIRE
    if mission.journal is not None:
        mission.tell("prepare", "BASE-10", f"{unit.does('prepare')} op fire.", counter=unit.id)


def _join_in(mission: Mission, verb: int, which: int) -> None:
    """Support for an attack, or op fire at a mover."""
    if verb == act.ATTACK:
        attacks.declare(mission, attacks.fire_meant(mission, which))
    elif verb == act.PICK:
        mission.attack.supporters.append(which)
        attacks.declare(mission, mission.attack)
    elif mission.step == steps.SUPPORT:
        if verb == act.ALL_SUPPORT:
            mission.attack = attacks.fully_supported(mission, mission.attack)
        attacks.resolve(mission)
    else:
        mission.activation.in_view, mission.activation.waived = False, verb == act.WAIVE
        mission.step = steps.MARCHING


def _answer(mission: Mission, verb: int, which: int) -> None:
    step = mission.step
    if step == steps.CASUALTIES and (unit := owing(mission)) is not None:
        change_figures(mission, unit, which, -1)
        unit.owed -= 1
        mission.step = mission.resume
    elif step == steps.RETREAT and (unit := next_to_retreat(mission)) is not None:
        retreat(mission, unit, which)
    else:
        mission.step = steps.ACTED
        if verb == act.PICK:
            cards.play_on_unit(mission, mission.units[which])
        elif step == steps.TARGETING:
            cards.play_on_hex(mission, which)
        elif verb == act.HEX:
            attacks.follow_up(mission)


def _between_rounds(mission: Mission, verb: int, which: int) -> None:
    if verb == act.BID:
        rounds.bid(mission, which)
    elif verb == act.PICK:
        _prepare(mission, mission.units[which])
    elif verb == act.REGROUP:
        mission.pair, mission.step = which, steps.TRANSFER
    elif verb == act.SWAP:
        swap(mission, which)
        mission.step = steps.STATUS
    else:
        rounds.end_status(mission)
