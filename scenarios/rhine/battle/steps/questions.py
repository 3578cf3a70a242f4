"""The choices that interrupt a step: slipping away from fire, striking back, where to go, and which team falls."""

from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import BREAKING_OFF, CASUALTY, DISENGAGING, MELEE, UNDER_FIRE, Battle, Question
from scenarios.rhine.battle.rules.assault import break_off, counterattack, fall_back, refuges, unpinned
from scenarios.rhine.battle.rules.casualties import stand_ins, swap_casualty
from scenarios.rhine.battle.rules.movement import disengages, escapes, slip_away
from scenarios.rhine.battle.rules.reach import path_to
from scenarios.rhine.battle.rules.shooting import bursts_at, fire, open_fire
from scenarios.rhine.battle.steps.decision import Decision
from scenarios.rhine.battle.steps.facts import add_move, motivation_odds, order_by, skill_odds, team_facts
from scenarios.rhine.battle.steps.hints import move_hint, needs
from scenarios.rhine.battle.steps.warnings import mines_on
from scenarios.rhine.battle.table import GRID
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order


def asked(battle: Battle) -> Platoon:
    """The platoon that the first question is about."""
    return battle.numbered(battle.questions[0].side, battle.questions[0].number)


def opponent(battle: Battle) -> Platoon:
    return battle.numbered(1 - battle.questions[0].side, battle.questions[0].enemy)


def _take_question(battle: Battle) -> Question:
    question, battle.questions = battle.questions[0], battle.questions[1:]
    return question


class Interruption(Decision):
    def in_hand(self, battle: Battle) -> Platoon | None:
        return asked(battle)


def _answer(known: Battle, verb: int, odds: dict[str, float] | None) -> OrderFacts:
    order = order_by(known, asked(known), verb, 0)
    order["target"] = opponent(known).tag
    if odds is not None:
        order["odds"] = odds
    return order


def _take_the_shot(battle: Battle, firer: Platoon, platoon: Platoon) -> None:
    """BAT-8.4: the firer is committed, and loses its shot if the target is gone."""
    if platoon.on_table and bursts_at(battle, firer, platoon):
        fire(battle, firer, platoon)
        return
    if platoon.on_table:
        open_fire(battle, firer, platoon)
    battle.report(firer, "lost_shot", "BAT-8.4", "has lost its target.")


class UnderFire(Interruption):
    def legal(self, battle: Battle) -> list[int]:
        return [act.STAND, act.DISENGAGE]

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        platoon, firer = asked(battle), opponent(battle)
        question = _take_question(battle)
        platoon.warned = True
        hexes = escapes(battle, platoon, firer) if verb == act.DISENGAGE else []
        if hexes and disengages(battle, platoon, firer):
            if len(hexes) > 1:
                battle.questions += (Question(DISENGAGING, question.side, question.number, question.enemy),)
                return
            slip_away(battle, platoon, hexes[0])
        _take_the_shot(battle, firer, platoon)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        return Order(f"{asked(known)} {'stands its ground' if verb == act.STAND else 'tries to disengage'}", "Answer")

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return _answer(known, verb, None if verb == act.STAND else skill_odds(known, asked(known)))

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return "" if verb == act.STAND else needs(self.facts(known, verb, which))

    def prompt(self, known: Battle) -> str:
        return f"{opponent(known)} takes aim at {asked(known)}."


class Melee(Interruption):
    def legal(self, battle: Battle) -> list[int]:
        return [act.COUNTERATTACK, act.BREAK_OFF]

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        platoon, enemy, round_ = asked(battle), opponent(battle), _take_question(battle).detail
        if verb == act.COUNTERATTACK:
            counterattack(battle, platoon, enemy, round_)
        else:
            break_off(battle, platoon, enemy)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        if verb == act.BREAK_OFF:
            return Order(f"{asked(known)} breaks off", "Answer")
        return Order(f"{asked(known)} counterattacks", "Answer", at=opponent(known).hex)

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return _answer(known, verb, None if verb == act.BREAK_OFF else motivation_odds(known, asked(known)))

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return "" if verb == act.BREAK_OFF else f"{needs(self.facts(known, verb, which))}, or it breaks off"

    def prompt(self, known: Battle) -> str:
        return f"{asked(known)} is in close combat with {opponent(known)}."


class Retreat(Interruption):
    """Where a platoon goes to get away. It is asked only if there are several answers."""

    def hexes(self, battle: Battle) -> list[int]:
        raise NotImplementedError

    def legal(self, battle: Battle) -> list[int]:
        # In a sampled battle, the friends that were guessed may have taken every hex.
        return act.going_to(self.hexes(battle) or [asked(battle).hex])

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        return Order(f"{asked(known)} falls back to {GRID.label(which)}", "Fall back", hex=which)

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        order, platoon = order_by(known, asked(known), verb, which, "fall_back"), unpinned(asked(known))
        add_move(order, known, platoon, which, path_to(known, platoon, which) or ())
        return order

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return move_hint(known, unpinned(asked(known)), self.facts(known, verb, which))

    def warning(self, known: Battle, verb: int, which: int) -> str:
        platoon = unpinned(asked(known))
        return mines_on(known, platoon, path_to(known, platoon, which) or ()) if known.found else ""


class BreakingOff(Retreat):
    def hexes(self, battle: Battle) -> list[int]:
        return refuges(battle, asked(battle), opponent(battle))

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        platoon, enemy = asked(battle), opponent(battle)
        _take_question(battle)
        fall_back(battle, platoon, enemy, which)

    def prompt(self, known: Battle) -> str:
        return f"{asked(known)} breaks off from {opponent(known)}. Where does it go?"


class Disengaging(Retreat):
    def hexes(self, battle: Battle) -> list[int]:
        return escapes(battle, asked(battle), opponent(battle))

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        platoon, firer = asked(battle), opponent(battle)
        _take_question(battle)
        slip_away(battle, platoon, which)
        _take_the_shot(battle, firer, platoon)

    def prompt(self, known: Battle) -> str:
        return f"{asked(known)} disengages before {opponent(known)} fires. Where does it go?"


class Casualty(Interruption):
    def legal(self, battle: Battle) -> list[int]:
        return [act.TEAM + team for team in stand_ins(asked(battle), battle.questions[0].detail)]

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        swap_casualty(battle, asked(battle), _take_question(battle).detail, which)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        return Order(f"Lose 1 {asked(known).kind.teams[which].name} of {asked(known)}", "Team")

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return team_facts(known, asked(known), which, "lose_team")

    def prompt(self, known: Battle) -> str:
        return f"Which team of {asked(known)} falls?"


QUESTIONS: Final[dict[str, Decision]] = {
    UNDER_FIRE: UnderFire(),
    MELEE: Melee(),
    CASUALTY: Casualty(),
    BREAKING_OFF: BreakingOff(),
    DISENGAGING: Disengaging(),
}
