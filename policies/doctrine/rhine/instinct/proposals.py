"""The orders that an elite tries: doctrine's best, and the best by habit."""

from typing import Final

from policies.doctrine import Order
from policies.doctrine.rhine.instinct.habits import Habits, menus_for
from policies.doctrine.rhine.instinct.menu import Menu
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.battle import DEPLOYMENT, Battle
from scenarios.rhine.battle.decisions import in_hand
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop.decisions import is_report

BY_DOCTRINE: Final = 4
BY_HABIT: Final = 4
# An order whose score is this far below the best is not worth a playout.
HOPELESS: Final = 5.0
REASONS: Final = {
    act.HOLD: "it does best to wait",
    act.DIG_IN: "it has time to get under cover",
    act.GO: "it is the best ground in reach",
    act.FIRE: "it is the target that matters most",
    act.BOMBARD: "it is the target that matters most",
    act.SMOKE: "blinding it saves more than shells would kill",
    act.CHARGE: "it is worth the risk",
    act.STAND: "the fire is not worth giving ground for",
    act.DISENGAGE: "the fire would cost more than the ground",
}


def elite_orders(battle: Battle, legal: list[int], habits: Habits, doctrines: list[Order]) -> list[Order]:
    """All are `legal`, which may be fewer than the screen rules allow. Where no habit applies, they are doctrine's."""
    actions = [] if is_report(battle) else _by_habit(battle, set(legal), habits)
    if not actions:
        return doctrines
    tried = {order.action for order in doctrines[:BY_DOCTRINE]}
    by_habit = [Order(action, REASONS[act.VERBS.split(action)[0]]) for action in actions if action not in tried]
    return doctrines[:BY_DOCTRINE] + by_habit


def _by_habit(battle: Battle, legal: set[int], habits: Habits) -> list[int]:
    """The first is the one that a playout would give, but for weighing every hex."""
    platoon = in_hand(battle)
    actions: list[int] = []
    if platoon is None or not (platoon.on_table or battle.step == DEPLOYMENT):
        return actions
    for menu in menus_for(battle, platoon, True):
        best = _best_of(menu, habits, legal)
        actions = best + actions if actions[:1] == [act.HOLD] else actions + best
    return list(dict.fromkeys(actions))[:BY_HABIT]


def _best_of(menu: Menu, habits: Habits, legal: set[int]) -> list[int]:
    scores = menu.scores(habits.weights[menu.habit])
    ranked = sorted([(-scores[n], action) for n, action in enumerate(menu.actions) if action in legal])
    # The first platoon to deploy sets the axis of the attack.
    apart = 3 if menu.habit == "deploy" else 1
    best: list[int] = []
    for cost, action in ranked:
        if cost - ranked[0][0] < HOPELESS and not any(_alike(action, other, apart) for other in best):
            best.append(action)
    return best


def _alike(action: int, other: int, apart: int) -> bool:
    return min(action, other) >= act.GO and GRID.distance(action - act.GO, other - act.GO) <= apart
