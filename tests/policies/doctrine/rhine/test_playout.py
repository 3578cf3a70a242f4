"""The playout commander keeps to the real rules and to what each side knows; the evaluation is sane."""

import pytest

import umpire_ai as ua
from policies.doctrine.rhine.evaluation import _log_odds_of, logistic, value_of
from policies.doctrine.rhine.playout.commander import Commander
from policies.doctrine.rhine.playout.weights import PLAYOUT_WEIGHTS
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, EXITED, GERMANS
from scenarios.rhine.battle.position import RECCE, SHOOTING
from scenarios.rhine.battle.steps.flow import in_hand
from tests.scenarios.rhine.battle.field import ally, field, german

SETTINGS = [{}, {"points": 2100}, {"prepared": True, "choose_losses": "allies"}, {"weather": "fog"}, {"surprise": True}]


def next_action(state, picked=act.DONE):
    """What the commander does next, as an action of the public API. It goes once down the roster, from `picked`."""
    battle, legal = state.position, state.legal_actions()
    commander = Commander(battle, PLAYOUT_WEIGHTS, False)
    if battle.questions:
        return commander.answer()
    if not battle.turn and battle.step != RECCE:
        return commander.preparation()
    if (platoon := in_hand(battle)) is not None:
        return commander.order_for(platoon)
    if (strike := commander.air_order()) != act.DONE:
        return strike
    return next((action for action in legal if picks_a_platoon(action) and action > picked), act.DONE)


def picks_a_platoon(action):
    return act.VERBS.split(action)[0] == act.SELECT


def play_a_step(state):
    def step():
        return state.position.turn, state.position.side, state.position.step

    begun, picked = step(), act.DONE
    while step() == begun:
        state.apply(action := next_action(state, picked))
        picked = action if picks_a_platoon(action) else picked


def story(battle):
    platoons = [(p.place, p.hex, p.alive, p.bailed, p.number, p.kills) for p in battle.allies + battle.germans]
    return battle.result, battle.dice.state, platoons


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", SETTINGS)
def test_a_playout_is_a_game_that_could_be_played_by_legal_actions(options, seed):
    state = ua.load_game("rhine-battle", placement="quick", **options).new_state(seed)
    quick = state.position.copy()
    Commander(quick, PLAYOUT_WEIGHTS, False).play()
    while not state.is_over:
        play_a_step(state)
    assert story(state.position) == story(quick)


@pytest.mark.parametrize("seed", range(3))
def test_its_orders_ignore_hidden_germans_and_the_battles_length(seed):
    state, checked = ua.load_game("rhine-battle", placement="quick", prepared=True).new_state(seed), 0
    while not state.is_over:
        action = next_action(state)
        assert next_action(state.view(state.to_move).sample(checked)) == action
        checked += 1
        state.apply(action)
    assert checked > 50


def test_with_shared_luck_a_platoons_dice_do_not_depend_on_earlier_rolls():
    def hits(shared, earlier):
        battle = field(step=SHOOTING)
        ally(battle, "big rifles", "N7")
        german(battle, "big rifles", "N9")
        battle.dice.successes(earlier, 4)
        battle.dice.take_rolls()
        Commander(battle, PLAYOUT_WEIGHTS, shared).play(until=3)
        return next(event.rolls for event in battle.journal if event.kind == "fire")

    assert hits(True, 0) == hits(True, 3)
    assert hits(False, 0) != hits(False, 3)


def test_the_chance_of_enough_runners_is_exact():
    # At least two of three: 0.5 * 0.4 + 0.5 * 0.6 * 0.2 + 0.5 * 0.4 * 0.2 = 0.3, before the model's margin of 0.01.
    assert logistic(_log_odds_of(2, [0.5, 0.4, 0.2])) == pytest.approx(0.31 / 1.02)


def test_the_evaluation_prefers_being_further_on_and_less_opposed_and_is_zero_sum():
    def value(row, guns, exited=False):
        battle = field()
        battle.turn, battle.turn_limit = 5, 6
        tanks = [ally(battle, "tanks", f"{column}{row}") for column in "LNP"]
        for column in "MOQK"[:guns]:
            german(battle, "panzers", f"{column}15")
        if exited:
            tanks[0].leave(EXITED)
        assert value_of(battle, ALLIES) == -value_of(battle, GERMANS)
        return value_of(battle, ALLIES)

    assert -1 < value(3, 4) < value(12, 4) < value(12, 1) < value(12, 1, exited=True) < 1
