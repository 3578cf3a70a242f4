"""Search in the Rhine games: positions with one right answer."""

import pytest

import umpire_ai as ua
from policies.doctrine.rhine.campaign import chance_to_win, planned_order
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import EXITED, GERMANS
from scenarios.rhine.battle.position import MUSTER, SHOOTING
from scenarios.rhine.campaign import actions as on_map
from scenarios.rhine.campaign.position import REFIT
from scenarios.rhine.data.rulebook import shipped
from scenarios.rhine.forces.roster import ready_roster
from tests.scenarios.rhine.battle.field import ally, field, german
from tests.scenarios.rhine.campaign import helpers as h
from umpire_ai.toolkit import Umpire


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("level", ["veteran", "elite"])
def test_it_fires_at_the_one_platoon_that_can_still_break_through(level, seed):
    """Two exits are needed and one is made. The dearer troop is bogged far back; the lone tank leaves next turn.

    The Germans have nothing to fear from the troop, even when they turn their backs on it.
    """
    battle = field(step=SHOOTING, side=GERMANS)
    battle.turn = 7
    ally(battle, "tanks", "A1").leave(EXITED)
    ally(battle, "five tanks", "N7", bogged=31, facing=0)
    runner = ally(battle, "tank", "R15")
    german(battle, "king tiger", "N11")
    battle.selected = 0
    view = Umpire(ua.load_game("rhine-battle"), battle, [0, 0]).view(1)
    assert ua.load_policy(level, seed, playouts=80).act(view) == act.FIRE + runner.number


def fielded_by(name, **options):
    """On an open edge, where nothing but the number of exits speaks against a weak platoon."""
    game = ua.load_game("rhine-battle", placement="quick", company="us-armored-infantry", mission="open-edge")
    state = game.new_state(1)
    policy = ua.load_policy(name, **options)
    while state.position.step == MUSTER:
        state.apply(policy.act(state.view(0)))
    return sum(platoon.kind.counts for platoon in state.position.allies)


@pytest.mark.rule("RFR-18.4")
@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_it_leaves_out_a_fifth_platoon_that_would_make_three_exits_of_two(level):
    assert (fielded_by("doctrine"), fielded_by(level)) == (5, 4)


def plan(campaign):
    return planned_order(campaign, 0, h.legal(campaign), 0).action


def test_the_plan_goes_through_the_cleared_hex_and_not_the_held_one():
    for cleared in ("G1", "G3"):
        campaign = h.start(at="F1" if cleared == "G1" else "F3")
        campaign.cleared = (h.hex_at(cleared),)
        h.to_route(campaign)
        h.do(campaign, plan(campaign))
        assert h.where(campaign) == cleared


@pytest.mark.parametrize(("day", "fights"), [(1, False), (6, True)])
def test_a_wrecked_force_avoids_battle_unless_it_is_the_last_chance(day, fights):
    campaign = h.start(at="F2", contact=[1])
    for slot in (h.ABLE, h.BAKER, h.SPARE, h.SPARE_2):
        h.cut(campaign, slot, 1)
    campaign.day = day
    h.march(campaign, "G2")
    assert (plan(campaign) != on_map.AVOID) == fights


def test_it_replaces_lost_tanks_and_then_stops_buying():
    campaign = h.start()
    for slot in (h.ABLE, h.BAKER):
        h.cut(campaign, slot, 3)
    h.rest(campaign)
    while campaign.step == REFIT:
        h.do(campaign, plan(campaign))
    assert [campaign.forces[0].roster[slot].strength for slot in (h.ABLE, h.BAKER)] == [4, 4]
    assert campaign.forces[0].bank == -200


def test_the_odds_fall_with_losses_and_with_the_larger_battle():
    book = shipped()
    roster = ready_roster(book, "us-armored")
    odds = [
        chance_to_win(book, [force], size, "farm", "fair")
        for force, size in [(roster, 1500), (roster, 2100), (roster[:2], 2100)]
    ]
    assert 1 > odds[0] > odds[1] > odds[2] > 0


def test_it_searches_the_battles_of_a_race_for_any_seat():
    state = ua.load_game("race-for-the-rhine", forces=3, placement="quick").new_state(2)
    search, doctrine, overrides = ua.load_policy("search", playouts=30), ua.load_policy("doctrine"), set()
    while not state.is_over and not {2, 3} <= overrides:
        view = state.view(state.to_move)
        action = search.act(view) if view.seat > 1 and view.seat not in overrides else doctrine.act(view)
        if view.known.battle is not None and action != doctrine.act(view):
            overrides.add(view.seat)
        state.apply(action)
    assert {2, 3} <= overrides


def test_on_one_table_a_regular_attacks_by_more_than_one_way():
    state = ua.load_game("rhine-battle", placement="quick").new_state(5)
    while state.position.step == MUSTER:
        state.apply(ua.load_policy("regular").act(state.view(0)))
    assert len({ua.load_policy("regular", seed).act(state.view(0)) for seed in range(8)}) > 2
