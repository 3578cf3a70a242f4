"""Choosing from a platoon's menus by habit. The weights are in habits.toml."""

from math import exp
from typing import Final, final

from policies.doctrine.rhine.instinct.attacking import charge_menu, escape_menu, shooting_menu
from policies.doctrine.rhine.instinct.menu import Menu
from policies.doctrine.rhine.instinct.moving import deployment_menu, move_menu
from policies.doctrine.rhine.instinct.routes import atlas_of
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.battle import ASSAULT, DEPLOYMENT, SHOOTING, UNDER_FIRE, Battle
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.questions import opponent
from umpire_ai.kernel.dice import Dice

NO_HABIT: Final = -1
# While learning, orders with a smaller share of the best one's chance are never tried.
UNTRIED: Final = 0.01
GRAINS: Final = 2**30


def menus_for(battle: Battle, platoon: Platoon, thorough: bool) -> list[Menu]:
    """A later menu applies if the one before gives HOLD."""
    atlas = atlas_of(battle.table)
    if battle.questions:
        question = battle.questions[0]
        return [escape_menu(battle, atlas, platoon, opponent(battle, question))] if question.kind == UNDER_FIRE else []
    if battle.step == DEPLOYMENT:
        menus = [deployment_menu(battle, atlas, platoon)]
    elif battle.step == SHOOTING:
        menus = [shooting_menu(battle, atlas, platoon)]
    elif battle.step == ASSAULT:
        menus = [charge_menu(battle, atlas, platoon), move_menu(battle, atlas, platoon, thorough)]
    else:
        menus = [move_menu(battle, atlas, platoon, thorough)]
    return [menu for menu in menus if menu is not None]


@final
class Lesson:
    """An order that was tried, by how its features differed from those of the average order."""

    def __init__(self, battle: Battle, side: int, menu: Menu, difference: list[float]) -> None:
        self.habit = menu.habit
        self.side = side
        self.player_turns = 2 * battle.turn + battle.side - 1 if battle.turn else 0  # begun so far
        self.numbers = menu.circumstances + difference


@final
class Habits:
    """With `dice` it experiments, as `tuning` needs: the scores are log-odds, and each choice leaves a lesson."""

    def __init__(self, weights: dict[str, list[list[float]]], dice: Dice | None = None) -> None:
        self.weights = weights
        self.dice = dice
        self.lessons: list[Lesson] = []

    def order_for(self, battle: Battle, platoon: Platoon) -> int:
        order = NO_HABIT
        for menu in menus_for(battle, platoon, False):
            scores = menu.scores(self.weights[menu.habit])
            choice = _best(scores) if self.dice is None else self._try(battle, platoon, menu, scores, self.dice)
            order = menu.actions[choice]
            if order != act.HOLD:
                break
        return order

    def _try(self, battle: Battle, platoon: Platoon, menu: Menu, scores: list[float], dice: Dice) -> int:
        best = scores[_best(scores)]
        odds = [(n, chance) for n, score in enumerate(scores) if (chance := exp(score - best)) > UNTRIED]
        total = sum([chance for _, chance in odds], 0.0)
        roll, choice = total * dice.below(GRAINS) / GRAINS, 0
        for n, chance in odds:
            choice = n if roll >= 0 else choice
            roll -= chance
        if len(odds) > 1:
            difference = menu.features[choice]
            for n, chance in odds:
                share = chance / total
                difference = [left - share * part for left, part in zip(difference, menu.features[n])]  # noqa: B905
            self.lessons.append(Lesson(battle, platoon.side, menu, difference))
        return choice


def _best(scores: list[float]) -> int:
    best = 0
    for n in range(1, len(scores)):
        if scores[n] > scores[best]:
            best = n
    return best
