"""Positions on a real table."""

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import GERMANS
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop.game import TABLE_FLOW
from scenarios.rhine.tabletop.position import Kit, Tabletop
from scenarios.rhine.tabletop.rules.instructions import instruct
from scenarios.rhine.tabletop.steps import forms
from tests.scenarios.rhine.battle.field import events


def before_a_battle(save):
    """Doctrine plays a person's campaign as far as the choice of where to fight its first battle."""
    game = ua.load_game("race-for-the-rhine", tabletop=True, placement="quick", company="british-armoured")
    match, doctrine = ua.Match(game, 2, [None, "regular"]), ua.load_policy("doctrine")
    while match.state.position.step != "venue":
        match.apply(doctrine.act(match.state.view(0)))
    match.save(save)


def on_the_table(battle, units="in", pieces=()):
    """With every visible platoon's models already in place."""
    battle.tabletop = Tabletop(Kit(units), tuple(pieces))
    instruct(battle)
    battle.journal.clear()
    return battle


def do(battle, *actions):
    for action in actions:
        assert action in TABLE_FLOW.legal(battle)
        TABLE_FLOW.advance(battle, action)


def order(battle, platoon, action):
    do(battle, act.SELECT + battle.platoons(platoon.side).index(platoon), action)


def enter(battle, form, **fields):
    forms.submit(battle, 0, form, fields)


def answer(battle, *words):
    """Tap the answers to one card after another."""
    for word in words:
        choices = TABLE_FLOW.choices(battle, TABLE_FLOW.legal(battle), GRID, False)
        do(battle, *[choice.action for choice in choices if choice.label == word] or [word])


def rolled(battle, **casualties):
    """Answer a roll card that harms."""
    enter(battle, "casualties", platoon=battle.tabletop.roll.target, **casualties)
    do(battle, act.DONE)


def card(battle):
    return told(battle, "card")[-1]


def end_german_turn(battle):
    """As far as the next card."""
    while battle.side == GERMANS and TABLE_FLOW.to_move(battle) == 1:
        do(battle, act.DONE)


def told(battle, kind="instruction"):
    return [event.text for event in events(battle, kind, seat=0)]
