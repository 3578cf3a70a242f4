"""The second confirmation: casualties from the player's own dice."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import FLED
from scenarios.rhine.battle.position import OVER, SHOOTING
from scenarios.rhine.tabletop.game import TABLE_FLOW, board_of
from scenarios.rhine.tabletop.rules import losses
from tests.scenarios.rhine.battle.field import COMBINED, ally, events, field, german, rolling
from tests.scenarios.rhine.tabletop.table import do, enter, on_the_table, order, rolled, told


def firefight(enemy="panzers", **state):
    battle = field(step=SHOOTING)
    firers = ally(battle, "tanks", "N4"), ally(battle, "troop", "P4"), ally(battle, "rifles", "A1")
    target = german(battle, enemy, "N9", **state)
    german(battle, "panther", "AB16")
    return on_the_table(battle), target, firers


@pytest.mark.rule("RFR-24.7")
def test_kills_and_bails_stand_as_entered_and_are_credited():
    battle, panzers, (tanks, troop, _) = firefight()
    enter(battle, "casualties", platoon="G0", by="A1", killed=[2])
    enter(battle, "casualties", platoon="G0", by="A0", bailed=[3])
    assert panzers.alive == 0b111
    with rolling(battle):
        losses.confirm(battle)
        TABLE_FLOW.play_on(battle)
    assert (panzers.alive, panzers.bailed, troop.kills, tanks.kills) == (0b101, 0b100, 100, 0)


def test_an_entry_can_be_changed_until_it_is_confirmed():
    battle, rifles, _ = firefight("rifles")
    enter(battle, "casualties", platoon="G0", by="A0", killed=5)
    enter(battle, "casualties", platoon="G0", by="A0", pinned=True)
    enter(battle, "casualties", platoon="G0", by="A0", killed=1)
    # It fails to rally.
    with rolling(battle, 1):
        do(battle, act.DONE)
    assert (rifles.alive.bit_count(), rifles.pinned) == (5, True)
    assert told(battle) == []


def test_two_firers_counts_add_up():
    battle, rifles, _ = firefight("rifles")
    enter(battle, "casualties", platoon="G0", by="A0", killed=1)
    enter(battle, "casualties", platoon="G0", by="A1", killed=2)
    do(battle, act.DONE)
    assert rifles.alive.bit_count() == 3


@pytest.mark.rule("BAT-9.1")
def test_morale_follows_and_the_player_is_told_to_take_the_platoon_off():
    battle, rifles, _ = firefight("rifles")
    enter(battle, "casualties", platoon="G0", killed=4)
    with rolling(battle, 3):
        do(battle, act.DONE)
    assert rifles.place == FLED and told(battle) == ["rifles (G0) has fled: take it off the table."]


@pytest.mark.rule("BAT-2.7")
def test_the_passengers_of_a_wrecked_transport_get_a_card():
    battle, riders, _ = firefight("half-tracked", mounted=True)
    enter(battle, "casualties", platoon="G0", killed=1)
    do(battle, act.DONE)
    assert (len(battle.tabletop.roll.teams), battle.tabletop.roll.need) == (2, 3)
    # The platoon fails to rally.
    with rolling(battle, 1):
        rolled(battle, killed=1)
    assert told(battle) == [
        "half-tracked (G0): mark it pinned; dismount it, and take its empty transports off the table."
    ]
    assert riders.alive.bit_count() == 4


@pytest.mark.rule("BAT-3.2")
def test_a_platoon_with_a_target_has_fired_unless_it_held_its_fire():
    battle, _, (tanks, troop, rifles) = firefight()
    enter(battle, "held_fire", platoon="A1")
    do(battle, act.DONE)
    assert [platoon.gone_to_ground for platoon in (tanks, troop, rifles)] == [False, True, True]


def test_fire_that_is_only_assumed_turns_nobody():
    battle = field(step=SHOOTING)
    tanks = ally(battle, "tanks", "N9")
    german(battle, "panzers", "N4")
    facing = tanks.facing
    do(on_the_table(battle), act.DONE)
    assert (tanks.fired, tanks.facing) == (True, facing)


@pytest.mark.rule("BAT-4.1")
def test_a_platoon_whose_dice_the_player_rolled_neither_fires_again_nor_charges():
    battle, _, (tanks, troop, _) = firefight("big rifles")
    enter(battle, "casualties", platoon="G0", by="A0", killed=1)
    assert act.SELECT + 0 not in TABLE_FLOW.legal(battle)
    order(battle, troop, act.HOLD)
    assert act.SELECT + 0 not in TABLE_FLOW.legal(battle) and tanks.stood_to_fire


def test_an_order_to_fire_at_a_platoon_just_entered_as_dead_is_dropped():
    battle, panzers, (tanks, *_) = firefight()
    do(battle, act.SELECT + 0)
    enter(battle, "casualties", platoon="G0", by="A1", killed=3)
    with rolling(battle):
        do(battle, act.FIRE + panzers.number)
    assert len(events(battle, "order_dropped")) == 1 and not tanks.done


def test_the_umpire_rolls_for_any_platoon_that_is_given_an_order():
    battle, panzers, (tanks, *_) = firefight()
    # One hit of six, a failed save, and a passed firepower test.
    with rolling(battle, 6, 1, 1, 1, 1, 1, 1, 6):
        order(battle, tanks, act.FIRE + panzers.number)
    assert told(battle) == ["panzers (G0): remove 1 Panzer IV."] and battle.step == SHOOTING


def test_fire_is_asked_for_even_where_the_hexes_allow_none():
    battle = field()
    ally(battle, "rifles", "A1"), german(battle, "rifles", "AB16")
    do(on_the_table(battle), act.DONE)
    assert (battle.step, TABLE_FLOW.legal(battle)) == (SHOOTING, [act.DONE])


@pytest.mark.rule("RFR-18.2", "RFR-18.6", "RFR-21.1")
def test_the_score_waits_for_the_survivors_and_counts_their_correction():
    battle, _, _ = firefight()
    enter(battle, "casualties", platoon="G0", killed=3)
    enter(battle, "casualties", platoon="G1", killed=1)
    do(battle, act.DONE)
    assert (battle.step, battle.result, TABLE_FLOW.to_move(battle)) == (OVER, None, 0)
    enter(battle, "correct", platoon="A0", teams=2)
    do(battle, act.DONE)
    assert (battle.result.reason, battle.result.german_losses, battle.result.allied_losses) == (
        "germans_destroyed",
        490,
        100,
    )
    (debrief,) = events(battle, "debrief")
    assert {"rule": "RFR-18.6", "item": "German losses less Allied losses", "points": 390} in debrief.data["items"]
    assert [counter["hex"] for counter in debrief.data["board"]["counters"]] == ["N9", "AB16"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"killed": 4}, "3 teams that can be killed"),
        ({"killed": [4]}, "Team 4 of panzers .G0. cannot be killed"),
        ({"pinned": True}, "cannot be pinned"),
        ({"killed": 3, "bailed": [1]}, "No team of panzers .G0. can be bailed out"),
        ({"killed": 1, "by": "G1"}, "which of yours fired"),
        ({"killed": True}, "killed"),
    ],
)
def test_a_bad_entry_is_refused(fields, message):
    battle, *_ = firefight()
    with pytest.raises(ua.UmpireError, match=message):
        enter(battle, "casualties", platoon="G0", **fields)
    assert battle.tabletop.losses == ()


@pytest.mark.rule("BAT-3.2")
def test_a_shot_that_only_the_table_allows_has_scores_as_at_a_concealed_target():
    battle = field({"N6": "woods"}, step=SHOOTING)
    ally(battle, "tanks", "N4"), german(battle, "panzers", "N9", moved=True)
    (panzers,) = [
        each
        for each in board_of(on_the_table(battle), 0, (ua.Choice(0, "Fired", "Done"),)).screen["platoons"]
        if "shots" in each
    ]
    assert panzers["shots"]["A0"]["lines"][1].startswith("6 dice of 75mm (range 32 in), hitting on 5+: anti-tank 10")


@pytest.mark.rule("BAT-2.3")
def test_fire_by_a_platoon_that_doubled_is_warned_of_once():
    battle, _, (tanks, *_) = firefight()
    tanks.doubled = True
    enter(battle, "casualties", platoon="G0", by="A0", killed=1)
    enter(battle, "casualties", platoon="G0", by="A0", killed=2)
    assert told(battle, "warning") == [
        "tanks (A0) moved at the double, so it may not fire. What you enter is accepted all the same."
    ]


def test_the_likely_firer_is_of_the_force_that_is_firing():
    battle = field(step=SHOOTING, **COMBINED)
    ally(battle, "rifles", "A1"), ally(battle, "tanks", "N4", seat=1), german(battle, "panzers", "N9")
    enter(on_the_table(battle), "casualties", platoon="G0", killed=1)
    assert battle.tabletop.losses[0].by == "A0"
