"""The brain's orders where a sensible wargamer's is plain, and the reasons that it gives."""

import pytest

import umpire_ai as ua
from policies.brain.advice import reason_for, shortlist
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import EXITED, GERMANS
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT, SHOOTING
from scenarios.rhine.battle.rules import reach
from scenarios.rhine.battle.table import GRID
from tests.scenarios.rhine.battle.field import ally, at, do, field, german
from umpire_ai.toolkit import Umpire


def considered(battle, platoon=None):
    """The shortlist, the best first, for the platoon or for the choice of one."""
    if platoon is not None:
        do(battle, act.SELECT + battle.platoons(platoon.side).index(platoon))
    known = knowledge.redact(battle, FLOW.to_move(battle))
    return [candidate.actions[0] for candidate in shortlist(known, FLOW.legal(battle), 7)]


@pytest.mark.parametrize("step", [MOVEMENT, ASSAULT])
def test_no_order_that_takes_a_gun_out_of_its_pit_is_even_considered(step):
    battle = field(side=GERMANS, step=step)
    ally(battle, "five tanks", "N7")
    gun = german(battle, "pak", "C12", dug_in=True, hidden=True)
    assert considered(battle, gun) == [act.HOLD] and len(FLOW.legal(battle)) > 1


@pytest.mark.rule("BAT-12.2")
def test_it_disputes_key_ground_that_has_been_taken_and_says_so():
    battle = field(side=GERMANS, mission="objectives")
    battle.turn, place = 4, battle.mission.key_ground[0]
    ally(battle, "tanks", GRID.label(place))
    rifles = german(battle, "rifles", GRID.label(place + 3), dug_in=True)
    order = considered(battle, rifles)[0]
    assert GRID.distance(order - act.GO, place) == 1
    reason = reason_for(battle, FLOW.legal(battle), order)
    assert reason == f"the enemy must not be left in possession of the field at {GRID.label(place)}"


@pytest.mark.rule("RFR-18.4")
def test_the_last_platoon_that_is_needed_leaves():
    battle = field(road=True)
    battle.turn = 5
    ally(battle, "tanks", "A1").leave(EXITED)
    ally(battle, "tanks", "C3")
    runner = ally(battle, "tanks", "N15")
    german(battle, "pak", "U12")
    assert considered(battle, runner)[0] == act.EXIT


def regulars_order(battle):
    return ua.load_policy("regular").act(Umpire(ua.load_game("rhine-battle"), battle, [0, 0]).view(0))


@pytest.mark.rule("RFR-18.4")
def test_a_gun_leaves_by_the_exit_even_from_its_pit():
    battle = field(road=True)
    ally(battle, "tanks", "A1").leave(EXITED)
    ally(battle, "tanks", "C3")
    ally(battle, "pak", "N16", dug_in=True)
    german(battle, "pak", "U12")
    do(battle, act.SELECT + 2)
    assert regulars_order(battle) == act.EXIT


def test_aircraft_strike_although_no_ally_is_on_the_table():
    battle = field(step=SHOOTING)
    battle.flight, target = 2, german(battle, "panzers", "N12")
    assert regulars_order(battle) == act.STRIKE + target.number


def test_tanks_go_round_known_mines():
    battle = field(road=True)
    tanks = ally(battle, "tanks", "N6")
    german(battle, "rifles", "N15")
    battle.works = {at(f"{column}8"): "mines" for column in "MNO"}
    battle.found = tuple(sorted(battle.works))
    path = reach.path_to(battle, tanks, considered(battle, tanks)[0] - act.GO)
    assert GRID.row(path[-1]) > 5 and not set(path) & set(battle.found)


def test_it_fires_at_what_it_can_hurt():
    battle = field(step=SHOOTING)
    tanks = ally(battle, "tanks", "N7")
    german(battle, "nest", "P14")
    panzers = german(battle, "panzers", "N11")
    assert considered(battle, tanks)[0] == act.FIRE + panzers.number


def test_search_is_offered_the_choice_of_who_fires_first_only_if_it_matters():
    def choices(targets):
        battle = field(step=SHOOTING)
        for column in "MO":
            ally(battle, "tanks", f"{column}7")
        for column in targets:
            german(battle, "panzers", f"{column}11")
        return len(considered(battle))

    assert (choices("N"), choices("NP")) == (1, 2)


def test_search_is_offered_both_springing_an_ambush_and_waiting():
    battle = field(step=SHOOTING, side=GERMANS)
    tanks = ally(battle, "tanks", "N5")
    assert set(considered(battle, german(battle, "pak", "N12", hidden=True))) == {act.HOLD, act.FIRE + tanks.number}


@pytest.mark.parametrize("options", [{"mission": "strongpoint", "prepared": True}, {"mission": "defence"}])
def test_every_reason_is_a_whole_sentence_in_a_commanders_words(options):
    state, regular, reasons = ua.load_game("rhine-battle", **options).new_state(2), ua.load_policy("regular"), set()
    while not state.is_over:
        view = state.view(state.to_move)
        state.apply(action := regular.act(view))
        if sentence := regular.explain(view, action):
            assert sentence.startswith(f"{view.describe(action)}: ")
            reasons.add(sentence.removeprefix(view.describe(action)))
    assert len(reasons) > 10
    assert not [reason for reason in reasons if any(word in reason for word in ("{", "playout", "None", ": -", "_"))]
