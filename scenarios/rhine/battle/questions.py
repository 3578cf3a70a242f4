"""The choices that interrupt a step: slipping away from fire, striking back, and which team falls."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.assault import break_off, counterattack
from scenarios.rhine.battle.battle import CASUALTY, MELEE, Battle, Question
from scenarios.rhine.battle.casualties import stand_ins, swap_casualty
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.recce import disengage
from scenarios.rhine.battle.shooting import bursts_at, fire, open_fire


def asked(battle: Battle, question: Question) -> Platoon:
    return battle.numbered(question.side, question.number)


def opponent(battle: Battle, question: Question) -> Platoon:
    return battle.numbered(1 - question.side, question.enemy)


def answers(battle: Battle, question: Question) -> list[int]:
    if question.kind == CASUALTY:
        return [act.TEAM + team for team in stand_ins(asked(battle, question), question.detail)]
    return [act.COUNTERATTACK, act.BREAK_OFF] if question.kind == MELEE else [act.STAND, act.DISENGAGE]


def answer(battle: Battle, action: int) -> None:
    question, battle.questions = battle.questions[0], battle.questions[1:]
    platoon = asked(battle, question)
    if question.kind == CASUALTY:
        swap_casualty(battle, platoon, question.detail, action - act.TEAM)
    elif action == act.COUNTERATTACK:
        counterattack(battle, platoon, opponent(battle, question), question.detail)
    elif action == act.BREAK_OFF:
        break_off(battle, platoon, opponent(battle, question))
    else:
        _face_fire(battle, platoon, opponent(battle, question), action == act.DISENGAGE)


def _face_fire(battle: Battle, platoon: Platoon, firer: Platoon, slips_away: bool) -> None:
    """BAT-8.4: the firer is committed, and loses its shot if the target is gone."""
    platoon.warned = True
    if slips_away:
        disengage(battle, platoon, firer)
    if platoon.on_table and bursts_at(battle, firer, platoon):
        fire(battle, firer, platoon)
        return
    if platoon.on_table:
        open_fire(battle, firer, platoon)
    battle.report(firer, "lost_shot", "BAT-8.4", "has lost its target.")
