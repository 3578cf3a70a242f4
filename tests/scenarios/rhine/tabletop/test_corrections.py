"""The table differs."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import works
from scenarios.rhine.battle.battle import OVER, SHOOTING
from scenarios.rhine.battle.platoon import DESTROYED, GERMANS, ON_TABLE
from scenarios.rhine.tabletop import decisions
from tests.scenarios.rhine.battle.field import ally, at, events, field, german, rolling
from tests.scenarios.rhine.tabletop.table import do, enter, on_the_table, order, told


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
    # Nor does a morale test follow.
    do(battle, act.DONE)
    assert events(battle, "platoon_morale") == []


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
    assert (battle.tabletop.card, decisions.to_move(battle), panzers.fired) == (None, 1, False)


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
