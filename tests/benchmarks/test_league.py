"""Each style has the habits that it is named for, and leaves doctrine as it was."""

from copy import deepcopy
from statistics import fmean

import pytest

import umpire_ai as ua
from benchmarks.trials.league import HELD_OUT, STYLES, TRAINING, depth, off_centre
from policies.doctrine.rhine.weights import WEIGHTS
from scenarios.rhine.battle.platoon import ALLIES


def start(**options):
    return ua.load_game(
        "rhine-battle", **{"placement": "quick", "light": "day", "company": "british-infantry", **options}
    ).new_state(2)


def allies_at(turn, style, **options):
    """The Allied fighting platoons as that turn begins, with the battle."""
    state, players = start(**options), [STYLES[style](0), ua.load_policy("doctrine")]
    while state.position.turn < turn:
        state.apply(players[state.to_move].act(state.view(state.to_move)))
    return state.position, [platoon for platoon in state.position.on_table(ALLIES) if platoon.kind.counts]


def mean_depth(turn, style, **options):
    return fmean(
        depth(platoon, platoon.start if turn == 1 else platoon.hex) for platoon in allies_at(turn, style, **options)[1]
    )


def test_no_held_out_style_shares_a_habit_with_another_style():
    habits = [habit for style in STYLES.values() for habit in (style(0).attack, style(0).defence)]
    assert not set(TRAINING) & set(HELD_OUT)
    assert [habits.count(habit) for habit in habits] == [1] * 14


@pytest.mark.parametrize("style", STYLES)
def test_a_style_departs_from_doctrine_in_both_seats_and_leaves_its_weights_alone(style):
    state, usual, departed = start(placement="policy"), deepcopy(WEIGHTS), set()
    player, doctrine = STYLES[style](0), ua.load_policy("doctrine", 0)
    while len(departed) < 2 and not state.is_over:
        view = state.view(state.to_move)
        action = player.act(view)
        departed |= {view.seat} if action != doctrine.act(view) else set()
        state.apply(action)
    assert (departed, usual) == ({0, 1}, WEIGHTS)


def test_flankers_start_on_one_wing_and_a_pincer_on_both():
    def across(style):
        battle, platoons = allies_at(1, style)
        return sorted(off_centre(battle, platoon.start) for platoon in platoons)

    flankers, pincer = across("flanking"), across("pincer")
    assert flankers[0] > 0.5 or flankers[-1] < -0.5
    assert pincer[0] < -0.25 < 0.25 < pincer[-1]


def test_a_rush_outruns_an_attack_behind_a_barrage():
    assert mean_depth(2, "rushing") > mean_depth(2, "artillery-first") + 1


def test_a_forward_defence_starts_ahead_of_a_deep_one():
    assert mean_depth(1, "rushing", mission="defence") > mean_depth(1, "cautious", mission="defence") + 1


def test_artillery_first_and_infantry_first_field_more_of_their_own_arm():
    guns, foot = ([p.kind.symbol for p in allies_at(1, arm)[1]] for arm in ("artillery-first", "infantry-first"))
    assert guns.count("artillery") > foot.count("artillery")
    assert foot.count("infantry") > guns.count("infantry")
