"""What the map, the counters and the journal's lines say."""

import pytest

import umpire_ai as ua
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.rulebook import SOVIETS
from scenarios.race_for_victory.position import DESIGNATING
from scenarios.race_for_victory.rules.support import strike
from tests.scenarios.race_for_victory.field import Field, H


@pytest.mark.rule("RFV-06")
def test_nato_sees_the_sectors_while_it_shares_them_out():
    state = ua.load_game("race-for-victory").new_state(1)
    while act.DELEGATE in state.legal_actions():
        state.apply(act.DELEGATE)
    board = state.view(0).board()
    sector_of = {mark.hex: mark.kind for mark in board.marks if mark.kind.endswith("sector")}
    assert [sector_of[road] for road in ("A4", "A13", "A22")] == ["north sector", "middle sector", "south sector"]
    assert board.choices[0].label == "German in the north, British in the middle, US in the south"
    state.apply(board.choices[0].action)
    after = state.view(0).board()
    assert [cell.name for cell in after.hexes if cell.label in ("A4", "A22")] == ["German road", "US road"]
    assert not any(mark.kind.endswith("sector") for mark in after.marks)


def test_sentences_call_a_unit_what_its_counter_says():
    field = Field(Fa="C4", Da="C5", Na="C6", Ta="W4")
    labels = {counter.id: counter.label for counter in field.game.board(field.position, 0, ()).counters}
    assert [labels[id_] for id_ in ("Fa", "Da", "Na")] == ["Chieftain", "Challenger", "Leopard 1"]
    assert all(field[id_].title == f"{id_} ({label})" for id_, label in labels.items())


def test_an_airstrikes_line_names_its_victim():
    field = Field(Ta="W4")
    strike(field.position, 0, H("W4"))
    assert field.last("airstrike").data["clash"]["on"] == "Ta (T-72)"


def test_giving_a_chit_up_is_listed_last():
    field = Field(Ta="W4")
    field.position.ask(SOVIETS, DESIGNATING)
    choices = field.game.choices(field.position, field.legal(), False)
    labels = [choice.label for choice in field.game.board(field.position, SOVIETS, choices).choices]
    assert labels == ["Activate 1st Tank", "Set the chit aside"]
