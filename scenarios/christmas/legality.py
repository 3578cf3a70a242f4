"""The legal actions at each step."""

from scenarios.christmas import actions as act
from scenarios.christmas import mission as steps
from scenarios.christmas.activation import (
    assault_actions,
    attack_actions,
    may_activate,
    may_fire_and_move,
    may_prepare,
)
from scenarios.christmas.airmen import may_exit
from scenarios.christmas.assault import assault_supporters
from scenarios.christmas.cards import affordable, card_targets
from scenarios.christmas.casualties import owing
from scenarios.christmas.concealment import may_conceal
from scenarios.christmas.march import op_fire_actions
from scenarios.christmas.mission import Attack, Mission
from scenarios.christmas.movement import Reach, may_board
from scenarios.christmas.obstacles import may_clear
from scenarios.christmas.profiles import KINDS
from scenarios.christmas.retreat import next_to_retreat, ways_back
from scenarios.christmas.setup import deployments, figures_that_fit, next_base, next_to_deploy
from scenarios.christmas.shots import fire_supporters
from scenarios.christmas.transfers import pairs, swaps
from scenarios.christmas.units import FRESH, Unit


def legal_actions(mission: Mission) -> list[int]:
    step = mission.step
    if step <= steps.DEPLOY:
        actions = _setting_up(mission)
    elif step == steps.ORDERS:
        actions = _orders(mission)
    elif step == steps.IN_HAND:
        actions = _in_hand(mission, mission.in_hand)
    elif step == steps.MOVED:
        actions = _moved(mission, mission.in_hand)
    else:
        actions = _answers(mission) if step < steps.BIDDING else _between_rounds(mission)
    actions.sort()
    return actions


def supporters(mission: Mission, attack: Attack) -> list[Unit]:
    return fire_supporters(mission, attack) if attack.target >= 0 else assault_supporters(mission, attack)


def _setting_up(mission: Mission) -> list[int]:
    if mission.step == steps.MUSTER and (base := next_base(mission)) is not None:
        return [act.STANDARD, act.STANDARD_SQUADS, *[act.FIGURE + kind for kind in figures_that_fit(mission, base)]]
    unit = next_to_deploy(mission)
    assert unit is not None
    return [act.STANDARD, *deployments(mission, unit)]


def _orders(mission: Mission) -> list[int]:
    side = mission.side
    cards = [act.PLAY + card for card in set(affordable(mission, side)) if card_targets(mission, card, side)]
    return [act.DONE, *[act.PICK + unit.index for unit in mission.units if may_activate(mission, unit, side)], *cards]


def _moves(mission: Mission, unit: Unit) -> list[int]:
    reach = Reach(mission, unit, mission.activation.points)
    actions = [act.HEX + hex_ for hex_ in reach.hexes if reach.may_stop(hex_)]
    actions += [act.BOARD + each.index for each in mission.units if may_board(mission, reach, each)]
    return [act.EXIT, *actions] if may_exit(mission, reach) else actions


def _in_hand(mission: Mission, unit: Unit) -> list[int]:
    activation = mission.activation
    if activation.fires_first:
        return attack_actions(mission, unit, True)
    moves, attacks = _moves(mission, unit), attack_actions(mission, unit, False)
    if activation.staged:
        return moves
    actions = [act.DONE, *moves, *attacks, *assault_actions(mission, unit, activation.points)]
    if moves:
        actions.append(act.STAGES)
        if may_fire_and_move(mission, unit, activation.points) and attack_actions(mission, unit, True):
            actions.append(act.FIRE_FIRST)
    if unit.exposed and not unit.shaken:
        actions += [act.PREPARE] * may_prepare(unit) + [act.CONCEAL] * may_conceal(mission, unit)
        actions += [act.CLEAR] * may_clear(mission, unit)
    return actions


def _moved(mission: Mission, unit: Unit) -> list[int]:
    activation, actions = mission.activation, [act.DONE, *_moves(mission, unit)]
    if not activation.fired:
        actions += assault_actions(mission, unit, activation.points)
        if may_fire_and_move(mission, unit, activation.points):
            actions += attack_actions(mission, unit, True)
    return actions


def _answers(mission: Mission) -> list[int]:
    """To the questions that arise within an action."""
    step = mission.step
    if step == steps.SUPPORT:
        return [act.DONE, act.ALL_SUPPORT, *[act.PICK + unit.index for unit in supporters(mission, mission.attack)]]
    if step == steps.REACTING:
        return [act.DONE, *[act.WAIVE] * bool(mission.activation.path), *op_fire_actions(mission)]
    if step == steps.TARGETING:
        return card_targets(mission, mission.card, mission.side)
    if step == steps.FOLLOW_UP:
        return [act.DONE, act.HEX + mission.attack.hex]
    unit = owing(mission) if step == steps.CASUALTIES else next_to_retreat(mission)
    assert unit is not None
    if step == steps.CASUALTIES:
        return [act.FIGURE + kind for kind in range(KINDS) if unit.profile.figures[kind]]
    return [act.HEX + hex_ for hex_ in ways_back(mission, unit)]


def _between_rounds(mission: Mission) -> list[int]:
    if mission.step == steps.BIDDING:
        return [act.BID + points for points in range(mission.armies[mission.side].command + 1)]
    if mission.step == steps.TRANSFER:
        return [act.SWAP + which for which in swaps(mission, mission.pair)]
    ready = [unit for unit in mission.units if unit.side == mission.side and unit.stance == FRESH and may_prepare(unit)]
    return [act.DONE, *[act.PICK + unit.index for unit in ready], *[act.REGROUP + pair for pair in pairs(mission)]]
