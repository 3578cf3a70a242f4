"""The table differs."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, FLED, GERMANS, ON_TABLE
from scenarios.rhine.battle.position import MOVEMENT, OVER, SHOOTING
from scenarios.rhine.battle.rules import works
from scenarios.rhine.tabletop.game import TABLE_FLOW
from tests.scenarios.rhine.battle.field import ally, at, events, field, german, rolling
from tests.scenarios.rhine.tabletop.table import do, end_german_turn, enter, on_the_table, order, rolled, told


def position(**facts):
    battle = field(**facts)
    tanks, panzers = ally(battle, "tanks", "N5"), german(battle, "panzers", "N10")
    ally(battle, "rifles", "A1")
    hidden = german(battle, "pak", "D12", hidden=True)
    return on_the_table(battle), tanks, panzers, hidden


def test_a_correction_sets_place_strength_and_state_and_rolls_nothing():
    battle, tanks, panzers, _ = position()
    with rolling(battle):
        enter(battle, "correct", platoon="G0", hex="P11", teams=1, bailed=1, facing="north-west")
        enter(battle, "correct", platoon="A0", teams=[1, 3], bogged=[3])
    assert (panzers.hex, panzers.alive.bit_count(), panzers.bailed, panzers.hidden) == (
        at("P11"),
        1,
        panzers.alive,
        False,
    )
    assert (tanks.alive, tanks.bogged, tanks.moved) == (0b101, 0b100, False)


@pytest.mark.rule("BAT-9.1")
@pytest.mark.parametrize(("strengths", "tests"), [([1], 1), ([2], 0), ([1, 3], 0)])
def test_a_platoon_that_is_corrected_to_below_half_takes_its_test(strengths, tests):
    battle, *_ = position()
    for teams in strengths:
        enter(battle, "correct", platoon="G0", teams=teams)
    do(battle, act.DONE)
    assert len(events(battle, "platoon_morale")) == tests


def wrong_flight(alone=False):
    """Four of six teams are struck off by mistake, and the platoon flees."""
    battle = field(step=SHOOTING)
    tanks, rifles = ally(battle, "tanks", "N5"), german(battle, "rifles", "N9")
    ally(battle, "troop", "P5")
    if not alone:
        german(battle, "panzers", "AB16"), german(battle, "pak", "A16")
    enter(on_the_table(battle), "casualties", platoon="G0", by="A0", killed=4)
    with rolling(battle, 1):
        do(battle, act.DONE)
    battle.dice = ua.Dice.seeded(1)
    end_german_turn(battle)
    assert (rifles.place, tanks.kills) == (FLED, 80)
    return battle, tanks, rifles


@pytest.mark.rule("BAT-9.1", "RFR-24.7")
@pytest.mark.parametrize(("teams", "kills"), [(6, 0), (3, 60)])
def test_a_platoon_that_fled_for_wrong_casualties_comes_back_and_the_kills_go(teams, kills):
    battle, tanks, rifles = wrong_flight()
    enter(battle, "correct", platoon="G0", teams=teams)
    assert (rifles.place, rifles.hex, tanks.kills) == (ON_TABLE, at("N9"), kills)
    assert told(battle)[-1].startswith("rifles (G0) had no morale test to take, so it has not fled. Put it back, to")


def test_one_that_is_still_below_half_stays_fled_unless_the_player_says_otherwise():
    battle, _, rifles = wrong_flight()
    enter(battle, "correct", platoon="G0", teams=1)
    enter(battle, "correct", platoon="G0", teams=2)
    assert rifles.place == FLED
    enter(battle, "correct", platoon="G0", back=True)
    assert rifles.hex == at("N9")


@pytest.mark.rule("RFR-24.7")
def test_kills_follow_the_teams_to_whoever_is_credited():
    battle, tanks, _ = wrong_flight()
    troop = battle.allies[1]
    enter(battle, "correct", platoon="G0", teams=1)
    assert (tanks.kills, troop.kills) == (100, 0)
    enter(battle, "correct", platoon="G0", by="A1", lost=2)
    assert (tanks.kills, troop.kills) == (60, 40)
    enter(battle, "correct", platoon="G1", teams=2, by="A1")
    enter(battle, "correct", platoon="G0", teams=6)
    assert (tanks.kills, troop.kills) == (0, 100)


@pytest.mark.rule("BAT-9.1")
def test_losses_that_are_taken_back_in_the_step_call_for_no_test():
    battle, tanks, panzers, _ = position(step=SHOOTING, side=GERMANS)
    tanks.alive = 0b001
    order(battle, panzers, act.FIRE + 0)
    do(battle, act.HOLD)
    rolled(battle, bailed=1)
    order(battle, german(battle, "stug", "P10"), act.FIRE + 0)
    do(battle, act.HOLD)
    enter(battle, "correct", platoon="A0", bailed=0)
    do(battle, act.DONE, act.DONE)
    assert battle.step != SHOOTING and events(battle, "platoon_morale") == []


@pytest.mark.rule("RFR-18.2")
def test_a_battle_that_a_wrong_flight_ended_goes_on():
    battle, _, rifles = wrong_flight(alone=True)
    assert (battle.step, battle.tabletop.ending) == (OVER, "germans_destroyed")
    enter(battle, "correct", platoon="G0", teams=6)
    do(battle, act.DONE)
    assert (battle.result, battle.side, battle.step, rifles.hex) == (None, GERMANS, MOVEMENT, at("N9"))
    assert len(events(battle, "turn")) == 1


@pytest.mark.rule("BAT-9.3")
@pytest.mark.parametrize(("restored", "reason"), [(True, None), (False, "allied_morale")])
def test_a_company_that_should_not_have_tested_has_not_broken(restored, reason):
    battle, *_ = position(step=SHOOTING, side=GERMANS)
    ally(battle, "rifles", "C1")
    on_the_table(battle)
    battle.allies[0].leave(FLED), battle.allies[1].leave(FLED)
    end_german_turn(battle)
    assert battle.tabletop.ending == "allied_morale"
    enter(battle, "correct", platoon="A0", back=restored)
    do(battle, act.DONE)
    assert (battle.result and battle.result.reason, battle.turn, battle.side) == (reason, 2, ALLIES)
    assert battle.step == (MOVEMENT if restored else OVER)


@pytest.mark.rule("RFR-18.4")
def test_an_exit_can_be_taken_back_and_the_win_goes_with_it():
    battle, tanks, *_ = position()
    enter(battle, "correct", platoon="A0", hex="C15")
    enter(battle, "moved", platoon="A0", exited=True)
    do(battle, act.DONE)
    assert battle.tabletop.ending == "breakthrough"
    enter(battle, "correct", platoon="A0", back=True)
    do(battle, act.DONE)
    assert (battle.result, tanks.hex, battle.step) == (None, at("C15"), SHOOTING)


@pytest.mark.rule("RFR-18.4", "RFR-20.2")
def test_an_exit_that_was_forgotten_turns_a_defeat_into_a_win():
    battle, tanks, *_ = position(step=SHOOTING, side=GERMANS)
    tanks.hex, battle.turn = at("C16"), battle.turn_limit
    end_german_turn(on_the_table(battle))
    assert battle.tabletop.ending == "time"
    enter(battle, "correct", platoon="A0", gone="exited")
    do(battle, act.DONE)
    assert battle.result.reason == "breakthrough"


@pytest.mark.rule("BAT-3.2")
def test_whether_a_platoon_moved_or_fired_can_be_set_right():
    battle, tanks, *_ = position()
    enter(battle, "correct", platoon="A0", doubled=True, fired=True)
    assert (tanks.moved, tanks.doubled, tanks.gone_to_ground) == (True, True, False)
    enter(battle, "correct", platoon="A0", moved=False, doubled=False, fired=False)
    assert tanks.gone_to_ground


def test_markers_can_be_put_down_and_taken_up_without_finding_hidden_ones():
    battle, *_ = position()
    works.build(battle, works.MINES, at("D8"))
    for hex_, marker in (("N7", "wire"), ("N7", "german-smoke"), ("D8", "none"), ("P7", "mines"), ("P7", "none")):
        enter(battle, "marker", hex=hex_, marker=marker)
    assert battle.tabletop.markers == ((at("N7"), "smoke"), (at("N7"), "wire"))
    assert battle.works[at("D8")] == works.MINES and told(battle) == []
    assert "there is German smoke" in told(battle, "correction")[1]
    assert "there are mines" in told(battle, "correction")[3]


def test_a_destroyed_platoon_can_be_put_back_where_it_fell():
    battle, _, panzers, _ = position()
    enter(battle, "correct", platoon="G0", teams=0)
    assert panzers.place == DESTROYED
    enter(battle, "correct", platoon="G0", teams=3)
    assert (panzers.place, panzers.hex, panzers.wrecks) == (ON_TABLE, at("N10"), ())


def test_a_correction_finds_neither_hidden_germans_nor_mines():
    battle, tanks, _, hidden = position()
    works.build(battle, works.MINES, at("D12"))
    with rolling(battle):
        enter(battle, "correct", platoon="A0", hex="D12")
    assert (tanks.hex, hidden.hidden, battle.found) == (at("D12"), True, ())
    assert hidden.hex != tanks.hex and [event.kind for event in events(battle, seat=0)] == ["correction"]


def test_a_hidden_platoon_cannot_be_named():
    battle, *_ = position()
    for name in ("", "?2", "gb", "pak"):
        with pytest.raises(ua.UmpireError, match=r"Use one of: A0, A1, G0\.$|at least 1 character"):
            enter(battle, "correct", platoon=name, teams=0)


@pytest.mark.rule("BAT-3.2")
def test_the_card_in_hand_is_worded_afresh():
    battle, _, panzers, _ = position(step=SHOOTING, side=GERMANS)
    order(battle, panzers, act.FIRE + 0)
    do(battle, act.HOLD)
    with rolling(battle):
        enter(battle, "correct", platoon="A0", hex="N3")
        enter(battle, "correct", platoon="G0", teams=2)
    assert [text.split("\n")[2][:46] for text in told(battle, "card")] == [
        "6 dice of 7.5cm (range 32 in), hitting on 4+: ",
        "6 dice of 7.5cm (range 32 in), hitting on 5+: ",
        "4 dice of 7.5cm (range 32 in), hitting on 5+: ",
    ]


def test_a_card_whose_target_is_gone_is_withdrawn():
    battle, _, panzers, _ = position(step=SHOOTING, side=GERMANS)
    order(battle, panzers, act.FIRE + 0)
    do(battle, act.HOLD)
    enter(battle, "correct", platoon="A0", teams=0)
    assert (battle.tabletop.card, TABLE_FLOW.to_move(battle), panzers.fired) == (None, 1, False)


@pytest.mark.rule("RFR-20.3")
def test_a_correction_can_end_the_battle_once_it_is_confirmed():
    battle, *_ = position()
    enter(battle, "correct", platoon="A0", teams=0)
    enter(battle, "correct", platoon="A1", gone="fled")
    do(battle, act.DONE)
    assert (battle.step, battle.tabletop.ending) == (OVER, "allies_spent")


def test_striking_off_every_german_in_sight_does_not_show_whether_any_is_hidden():
    def shown(any_hidden):
        battle, *_, hidden = position()
        if not any_hidden:
            battle.germans.remove(hidden)
        enter(battle, "correct", platoon="G0", teams=0)
        return battle.step, [event.text for event in events(battle, seat=0)]

    assert shown(True) == shown(False)


def test_infantry_too_is_put_back_where_it_fell():
    battle, *_ = position()
    for fields in ({"hex": "C7"}, {"teams": 0}, {"teams": 2}):
        enter(battle, "correct", platoon="A1", **fields)
    assert battle.allies[1].hex == at("C7")


def test_casualties_on_a_withdrawn_card_do_not_pass_to_the_next():
    battle, _, panzers, _ = position(step=SHOOTING, side=GERMANS)
    order(battle, panzers, act.FIRE + 0)
    do(battle, act.HOLD)
    enter(battle, "casualties", platoon="A0", killed=1)
    enter(battle, "correct", platoon="A0", teams=0)
    assert battle.tabletop.losses == ()


@pytest.mark.rule("BAT-9.1")
def test_a_weak_platoon_that_fled_for_one_wrong_casualty_comes_back():
    battle = field(step=SHOOTING)
    ally(battle, "tanks", "N5"), german(battle, "panzers", "AB16"), german(battle, "pak", "A16")
    rifles = german(battle, "big rifles", "N9", alive=0b1111)
    enter(on_the_table(battle), "casualties", platoon="G2", killed=1)
    with rolling(battle, 1):
        do(battle, act.DONE)
    battle.dice = ua.Dice.seeded(1)
    end_german_turn(battle)
    assert rifles.place == FLED
    enter(battle, "correct", platoon="G2", teams=4)
    assert rifles.hex == at("N9")


@pytest.mark.rule("BAT-9.2")
def test_a_sole_survivor_that_was_not_alone_comes_back():
    battle, *_ = position(step=SHOOTING, side=GERMANS)
    rifles = battle.allies[1]
    rifles.alive = 1
    with rolling(on_the_table(battle), 1):
        end_german_turn(battle)
    assert rifles.place == FLED
    enter(battle, "correct", platoon="A1", teams=2)
    assert rifles.hex == at("A1")


@pytest.mark.parametrize(("count", "kills"), [(7, 2), (6, 2), (8, 1)])
def test_a_count_is_of_the_teams_on_the_table_with_the_entered_casualties_gone(count, kills):
    battle = field(step=SHOOTING)
    tanks, rifles = ally(battle, "tanks", "N5"), german(battle, "big rifles", "N9")
    enter(on_the_table(battle), "casualties", platoon="G0", killed=[1, 2])
    enter(battle, "correct", platoon="G0", teams=count)
    do(battle, act.DONE)
    assert (rifles.alive.bit_count(), tanks.kills) == (count, pytest.approx(kills * 100 / 9))


def test_casualties_stand_though_their_firer_is_struck_off():
    battle, tanks, panzers, _ = position(step=SHOOTING)
    enter(battle, "casualties", platoon="G0", by="A0", killed=1)
    enter(battle, "correct", platoon="A0", gone="fled")
    do(battle, act.DONE)
    assert (panzers.alive.bit_count(), tanks.kills) == (2, 100)
