"""What the counters and the prompts say."""

from scenarios.christmas.data.rulebook import AMERICANS
from tests.scenarios.christmas.table import Table


def board_of(table):
    return table.state.view(table.state.to_move).board()


def counters_of(table):
    return {counter.id: counter for counter in board_of(table).counters}


def test_a_vehicle_names_its_passengers_in_words():
    vehicle = counters_of(Table({"UH1": "C7", "U1": "UH1"}))["UH1"]
    assert (vehicle.factors, vehicle.status) == ("", ("carrying officer's squad U1",))


def test_fallen_figures_leave_hollow_pips():
    table = Table({"U4": "C7", "U5": "C8"})
    table.man("U4", regular=1)
    table.man("U5", machine_gun=1)
    table.man("AIR", regular=3)
    assert [counters_of(table)[id_].pips for id_ in ("U4", "U5", "U2", "AIR")] == [(1, 4), (1, 2), (4, 4), (3, 4)]


def test_each_target_wears_the_chance_of_hurting_it():
    table = Table({"U4": "C7", "W4": "E7"})
    table.pick("U4")
    # Of 81 rolls of four dice at 5+, 33 hit twice or more and 32 once. The Germans' camouflage saves a third of those.
    assert {id_: each.badge for id_, each in counters_of(table).items() if each.badge} == {"W4": "67%"}


def test_each_exit_is_named_for_its_side():
    names = {cell.label: cell.name for cell in board_of(Table({})).hexes}
    assert (names["A7"], names["Q7"]) == ("American exit", "German exit")


def test_the_prompts_give_the_odds_of_the_main_button():
    table = Table({"U4": "C7", "U3": "C8", "W4": "E7"})
    table.order("U4", "Fire at rifle squad W4")
    assert "So far, 4 dice at 5+: 67% to hurt W4" in board_of(table).prompt


def test_no_unit_is_asked_for_when_only_a_card_is_left():
    table = Table({})
    table.deal(AMERICANS, "take_cover")
    table.order("U2", "Stay put")
    assert board_of(table).prompt.startswith("Pick a card:")
