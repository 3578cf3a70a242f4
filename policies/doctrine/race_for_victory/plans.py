"""Doctrine's action at each step, and its reason. It orders whole formations, and leaves their units to the staff."""

from typing import Final

from policies.doctrine.race_for_victory.combat import best_aim_points, best_designations, in_contact
from policies.doctrine.race_for_victory.evaluation import evaluate, level_value
from policies.doctrine.race_for_victory.movement import goals_for, posture_for, total_strength
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.rulebook import HE_MISSION, HEAVY_MISSION, KEPT_MISSIONS, NATO
from scenarios.race_for_victory.position import Position
from scenarios.race_for_victory.rules.command import ready_units
from scenarios.race_for_victory.rules.march import automatic_firer
from scenarios.race_for_victory.rules.staff import costs_to, hand_to_staff, staff_action
from scenarios.race_for_victory.rules.victory import victory_level
from scenarios.race_for_victory.steps.flow import FLOW

_POSTURE_REASONS: Final = ("no enemy is near", "the odds or the clock call for it", "it cannot afford losses", "")
_STEP_REASONS: Final = {
    at.SECTORS: "that puts the strongest nation nearest to the bridgehead",
    at.SORTING: "shells do more than smoke",
    at.DESIGNATING: "it has most to gain for the risk",
    at.IN_HAND: "it does most towards the formation's objective",
    at.AIMING: "it should do most harm there",
    at.REACTING: "the shot is good enough to give up watching for",
    at.REQUESTS: "it is in contact",
    at.TRUCE: "playing on promises no better",
}


def choose_action(position: Position) -> int:
    step = position.step
    if step == at.ORDERS:
        return _for_formation(position)
    if step == at.OBJECTIVE:
        return act.HEX + goals_for(position, position.acting)[0].hex
    if step == at.AIMING:
        return act.HEX + hexes[0] if (hexes := best_aim_points(position)) else act.DONE
    if step == at.DESIGNATING:
        return act.DESIGNATE + best_designations(position)[0]
    if step == at.IN_HAND:
        return _for_unit(position)
    if step == at.REACTING:
        firer = automatic_firer(position, position.in_hand)
        return act.DONE if firer is None else act.PICK + firer.index
    return _between_turns(position) if position.turn else _sectors(position) if step == at.SECTORS else act.DELEGATE


def _for_formation(position: Position) -> int:
    formation = position.acting
    if not ready_units(position):
        return act.DONE
    if not position.replanned and goals_for(position, formation)[0].hex != formation.objective:
        return act.REPLAN
    return act.ORDER + posture_for(position, formation)


def _for_unit(position: Position) -> int:
    """For a unit that a person has selected: what the staff would do with it under doctrine's order."""
    trial = position.copy()
    formation = trial.acting
    if formation.objective < 0:
        formation.objective = goals_for(trial, formation)[0].hex
    hand_to_staff(trial, posture_for(trial, formation))
    return staff_action(trial)


def _between_turns(position: Position) -> int:
    if position.step == at.SORTING:
        return act.SMOKE_SHARE
    if position.step == at.TRUCE:
        lead = (level_value(victory_level(position)) - evaluate(position)) * (1 if position.side == NATO else -1)
        return act.AGREE if lead >= 0 else act.DONE
    legal = FLOW.legal(position)
    for mission in (HEAVY_MISSION, HE_MISSION):
        for formation in position.formations:
            action = act.REQUEST + KEPT_MISSIONS * formation.kind.index + mission
            if action in legal and in_contact(position, formation):
                return action
    return act.DONE


def _sectors(position: Position) -> int:
    """The strongest nation gets the road that is nearest to the bridgehead."""
    costs, entries = costs_to(position, position.ground.bridgehead[0]), position.ground.entries
    armies = [[unit for unit in position.units if unit.listing.formation.nation == nation] for nation in range(3)]
    strengths = [total_strength(position, units) for units in armies]
    delays = [sum([strengths[n] * costs[entries[sectors[n]]] for n in range(3)], 0.0) for sectors in act.ALLOTMENTS]
    return act.ALLOT + delays.index(min(delays))


def play_until(position: Position, clock: int) -> None:
    """Play both sides by doctrine until the game's count of drawn chits reaches `clock`."""
    while position.step != at.OVER and position.clock < clock:
        FLOW.perform(position, choose_action(position))
        FLOW.play_on(position)


def reason_for(position: Position, action: int) -> str:
    """Why doctrine chose the action. It is empty for routine ones."""
    verb, which = act.VERBS.split(action)
    if verb not in (act.ORDER, act.REPLAN) and position.step != at.OBJECTIVE:
        return "" if verb == act.DONE else _STEP_REASONS.get(position.step, "")
    formation = position.acting
    objective = formation.objective if verb == act.ORDER else which if verb == act.HEX else -1
    purposes = [f"its task is {goal.why}" for goal in goals_for(position, formation) if goal.hex == objective]
    return ", and ".join([*purposes, _POSTURE_REASONS[which]] if verb == act.ORDER else purposes)
