"""Doctrine's answer to each kind of decision in a battle."""

from policies.doctrine import Order
from policies.doctrine.rhine import aims, estimates, movement
from policies.doctrine.rhine.combat import air_order, shooting_orders
from policies.doctrine.rhine.movement import movement_order
from policies.doctrine.rhine.setup import deployment_order, muster_order
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import (
    ASSAULT,
    DEPLOYMENT,
    DISENGAGING,
    HIDING,
    MELEE,
    MUSTER,
    SHOOTING,
    UNDER_FIRE,
    Battle,
)
from scenarios.rhine.battle.rules.gunnery.estimates import worth
from scenarios.rhine.battle.rules.mission.victory import REASONS, WITHDRAWAL
from scenarios.rhine.battle.rules.sight import body_of
from scenarios.rhine.battle.steps import questions
from scenarios.rhine.battle.steps.flow import in_hand
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop.steps.flow import is_report


def battle_order(battle: Battle, legal: list[int], seed: int) -> Order:
    if battle.tabletop is not None and is_report(battle):
        return _report(legal)
    platoon = in_hand(battle)
    if battle.step == MUSTER:
        return muster_order(battle, legal)
    if battle.step in (HIDING, DEPLOYMENT):
        return deployment_order(battle, platoon, legal, seed)
    if platoon is None:
        return _next_platoon(battle, legal)
    if act.TEAM <= legal[0] < act.GO:
        least_missed = min(legal, key=lambda action: platoon.kind.hit_order.index(action - act.TEAM))
        return Order(least_missed, "it is the least missed")
    if battle.questions:
        return _retreat(battle, legal) if legal[0] >= act.GO else _answer(battle, platoon)
    if platoon.kind.role == "medical":
        return _medic_order(battle, platoon, legal)
    if battle.step == SHOOTING:
        return shooting_orders(battle, platoon, legal)[0]
    return _assault_order(battle, platoon, legal) if battle.step == ASSAULT else movement_order(battle, platoon, legal)


def _report(legal: list[int]) -> Order:
    """An answer about the real table, which doctrine can neither see nor roll dice on."""
    if act.ROLL in legal:
        return Order(act.ROLL, "the umpire can roll the dice")
    if act.DONE in legal:
        return Order(act.DONE, "it knows of nothing that differs on the table")
    return Order(act.ENDING + REASONS.index(WITHDRAWAL), "it has played no such battle")


def _next_platoon(battle: Battle, legal: list[int]) -> Order:
    if act.WITHDRAW in legal and movement.hopeless(battle):
        return Order(act.WITHDRAW, "the battle cannot be won, and the force is worth saving")
    platoons = battle.platoons(battle.side)
    ready = [action for action in legal if act.VERBS.split(action)[0] == act.SELECT]
    if strikes := [action for action in legal if act.VERBS.split(action)[0] == act.STRIKE]:
        return air_order(battle, strikes)
    return Order(min(ready, key=lambda pick: _precedence(battle, platoons[pick - act.SELECT]), default=act.DONE), "")


def _precedence(battle: Battle, platoon: Platoon) -> tuple[bool, bool, int]:
    """Smoke must be fired first, and recce points out targets. The leaders move first, and make room."""
    if battle.step == SHOOTING:
        return not platoon.kind.battery, not platoon.kind.recce, platoon.hidden
    return not platoon.kind.counts, False, -platoon.hex if platoon.side == ALLIES else platoon.hex


def _retreat(battle: Battle, legal: list[int]) -> Order:
    """Far from the enemy, and then in cover. If it disengages, to be unseen comes first."""
    enemy, disengaging = questions.opponent(battle), battle.questions[0].kind == DISENGAGING

    def merit(action: int) -> tuple[bool, int, int]:
        hex_ = action - act.GO
        unseen = disengaging and not battle.table.sight.sees(enemy.hex, hex_)
        return unseen, 2 * GRID.distance(enemy.hex, hex_) + battle.table.conceals[hex_], hex_

    return Order(max(legal, key=merit), "it gets well clear of the enemy")


def _answer(battle: Battle, platoon: Platoon) -> Order:
    question = battle.questions[0]
    enemy = questions.opponent(battle)
    if question.kind == UNDER_FIRE:
        share = (
            estimates.fire_value(battle, enemy, platoon) / estimates.priority(battle, platoon) / worth(body_of(platoon))
        )
        leaving = aims.attacks(battle, platoon) and aims.turns_needed(battle, platoon) <= 1
        if share > (0.45 if leaving else 0.2):
            return Order(act.DISENGAGE, "the fire would cost more than the ground")
        return Order(act.STAND, "the fire is not worth giving ground for")
    assert question.kind == MELEE
    trapped = platoon.sort == "gun" or not platoon.can_move
    if trapped or estimates.strike_loss(battle, platoon, enemy) >= 0.6 * estimates.strike_loss(battle, enemy, platoon):
        return Order(act.COUNTERATTACK, "it cannot get away" if trapped else "it can give as good as it gets")
    return Order(act.BREAK_OFF, "it would lose more than it took")


def _medic_order(battle: Battle, medics: Platoon, legal: list[int]) -> Order:
    busy = sum(battle.numbered(ALLIES, number).on_table for number in medics.attached)
    if busy >= medics.alive.bit_count():
        return Order(act.HOLD, "every medic has a platoon")
    return Order(
        max(legal[1:], key=lambda a: battle.numbered(ALLIES, a - act.ATTACH).value), "it has the most men to save"
    )


def _assault_order(battle: Battle, platoon: Platoon, legal: list[int]) -> Order:
    charges = [action for action in legal if act.VERBS.split(action)[0] == act.CHARGE]
    values = [
        estimates.assault_value(battle, platoon, battle.numbered(1 - platoon.side, a - act.CHARGE)) for a in charges
    ]
    if values and max(values) > 0:
        return Order(charges[values.index(max(values))], "the assault should take more than it costs")
    if len(legal) > len(charges) + 1:
        return movement_order(battle, platoon, [action for action in legal if action not in charges])
    return Order(act.HOLD, "an assault would cost more than it took")
