"""The evaluation ranks positions as a wargamer would, and knows no secret."""

import pytest

import umpire_ai as ua
from policies.brain.commander import Commander
from policies.brain.evaluation import value_of
from policies.brain.scoring import STYLES
from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, GERMANS
from tests.scenarios.rhine.battle.field import ally, field, german


def test_it_prefers_being_further_on_and_less_opposed_and_is_zero_sum():
    def value(row, guns):
        battle = field()
        battle.turn, battle.turn_limit = 5, 6
        for column in "LNP":
            ally(battle, "tanks", f"{column}{row}")
        for column in "MOQK"[:guns]:
            german(battle, "panzers", f"{column}15")
        assert value_of(battle, ALLIES) == -value_of(battle, GERMANS)
        return value_of(battle, ALLIES)

    assert -1 < value(3, 4) < value(12, 4) < value(12, 3) < value(12, 1) < 1


def on_turn_two(mission, seed):
    battle = ua.load_game("rhine-battle", placement="quick", mission=mission).new_state(seed).position
    Commander(battle, [STYLES[0]] * 2).play(until=4)
    return battle


@pytest.mark.parametrize("side", [ALLIES, GERMANS])
@pytest.mark.parametrize("mission", ["breakthrough", "objectives", "strongpoint", "defence", "rearguard"])
def test_losing_its_best_platoon_is_bad_for_either_side(mission, side):
    battle = on_turn_two(mission, 3)
    before = value_of(battle, side)
    max(battle.on_table(side), key=lambda platoon: platoon.value).leave(DESTROYED)
    assert value_of(battle, side) < before


@pytest.mark.rule("RFR-11.2")
def test_it_ignores_the_secret_length_and_the_dice():
    battle = on_turn_two("breakthrough", 1)
    values = set()
    for battle.turn_limit in (6, 7, 8):
        battle.dice.roll()
        values.add(value_of(battle, ALLIES))
    assert len(values) == 1
