"""A playout keeps to the real rules, and to what each side knows."""

import pytest

import umpire_ai as ua
from policies.brain.commander import Commander
from policies.brain.scoring import CIRCUMSTANCES, NAMES, STYLES
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.position import RECCE, SHOOTING
from tests.scenarios.rhine.battle.field import ally, field, german
from umpire_ai.files.folders import shipped_toml

SETTINGS = [
    {},
    {"points": 2100, "mission": "rearguard"},
    {"prepared": True, "choose_losses": "allies", "mission": "strongpoint"},
    {"weather": "fog", "placement": "policy"},
    {"surprise": True},
    {"scenario": "kranenburg"},
]


def commander_of(battle, shared_luck=False):
    return Commander(battle, [STYLES[0], STYLES[-1]], shared_luck)


def next_actions(state):
    """What the commander does next, as actions of the public API. A platoon that holds needs none."""
    battle, legal = state.position, state.legal_actions()
    commander = commander_of(battle)
    if battle.questions or not (battle.turn or battle.step == RECCE):
        return [commander.answer(legal)]
    while (platoon := commander.next_platoon()) is not None:
        if battle.selected < 0 and (strikes := [action for action in legal if act.STRIKE <= action < act.CHARGE]):
            return [commander.weigh(platoon, strikes, False).best]
        order = commander.order_for(platoon)
        if battle.selected >= 0:
            return [order]
        if order != act.HOLD:
            return [act.SELECT + battle.platoons(battle.side).index(platoon), order]
        platoon.held = True
    return [act.DONE]


def story(battle):
    platoons = [(p.place, p.hex, p.alive, p.bailed, p.number, p.kills) for p in battle.allies + battle.germans]
    return battle.result, battle.dice.state, platoons


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", SETTINGS)
def test_a_playout_is_a_game_that_could_be_played_by_legal_actions(options, seed):
    state = ua.load_game("rhine-battle", **{"placement": "quick"} | options).new_state(seed)
    quick = state.position.copy()
    commander_of(quick).play()
    while not state.is_over:
        for action in next_actions(state):
            state.apply(action)
    assert story(state.position) == story(quick)


@pytest.mark.rule("RFR-11.2", "RFR-15.1")
@pytest.mark.parametrize("mission", ["breakthrough", "objectives", "strongpoint"])
def test_its_orders_ignore_hidden_germans_and_the_battles_length(mission):
    state, checked = ua.load_game("rhine-battle", placement="quick", prepared=True, mission=mission).new_state(1), 0
    while not state.is_over:
        imagined = state.view(state.to_move).sample(checked)
        actions = next_actions(state)
        assert next_actions(imagined) == actions
        checked += 1
        for action in actions:
            state.apply(action)
    assert checked > 50


def test_with_shared_luck_a_platoons_dice_do_not_depend_on_earlier_rolls():
    def hits(shared, earlier):
        battle = field(step=SHOOTING)
        ally(battle, "big rifles", "N7")
        german(battle, "big rifles", "N9")
        battle.dice.successes(earlier, 4)
        battle.dice.take_rolls()
        commander_of(battle, shared).play(until=3)
        return next(event.rolls for event in battle.journal if event.kind == "fire")

    assert hits(True, 0) == hits(True, 3)
    assert hits(False, 0) != hits(False, 3)


def test_each_style_fights_differently():
    start, stories = ua.load_game("rhine-battle", placement="quick").new_state(2).position, []
    for style in STYLES:
        Commander(battle := start.copy(), [style, style], True).play()
        stories.append(repr(story(battle)))
    assert len(set(stories)) == len(STYLES) > 2


def test_the_files_fit_the_features_and_circumstances():
    table = shipped_toml("policies.brain", "weights.toml")
    assert list(table) == NAMES and {len(row) for row in table.values()} == {2 * len(CIRCUMSTANCES)}
    assert {name for style in shipped_toml("policies.brain", "styles.toml").values() for name in style} <= set(NAMES)
