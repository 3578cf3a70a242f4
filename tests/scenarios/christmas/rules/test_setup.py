"""The forces, the map and the decks."""

from collections import Counter

import pytest

import umpire_ai as ua
from scenarios.christmas.data.ground import label
from scenarios.christmas.position import DEPLOY, ORDERS
from tests.scenarios.christmas.table import NAME, Table

LISTED = [7, 7, 2, 2, 2]  # regulars, elites, officers, mortars, machine guns


def set_up(seed, at_random=True):
    """The first legal action is the standard set-up, and the next the standard squads."""
    state, dice = ua.load_game(NAME).new_state(seed, []), ua.Dice.seeded(seed)
    while state.position.step != ORDERS:
        legal = state.legal_actions()
        own = legal[1:] if state.position.step == DEPLOY else legal[2:]
        state.apply(dice.pick(own) if at_random else legal[0])
    return state


@pytest.mark.rule("COR-03", "COR-04", "COR-05", "COR-06")
@pytest.mark.parametrize("seed", range(12))
def test_however_the_squads_are_built_and_placed_they_are_the_listed_forces_in_their_zones(seed):
    position = set_up(seed, at_random=seed > 0).position
    for side, columns, vehicles in [(0, "BC", {"half-track": 2}), (1, "OP", {"half-track": 2, "truck": 1})]:
        units = [unit for unit in position.units if unit.side == side]
        squads = [unit.profile.figures for unit in units if not unit.profile.vehicle]
        assert [sum(counts) for counts in zip(*squads, strict=True)] == LISTED
        assert [sum(figures) + figures[3] + figures[4] for figures in squads] == [4] * 6
        assert Counter(unit.profile.name.split()[-1] for unit in units if unit.profile.vehicle) == vehicles
        assert all(label(unit.hex)[0] in columns for unit in units)
        assert max(Counter(unit.hex for unit in units if unit.carrier < 0).values()) <= 3


def test_the_standard_set_up_finishes_one_that_was_begun():
    state = ua.load_game(NAME).new_state(1)
    for words in ("Add one mortar crew", "Add one officer", "Use the standard set-up"):
        view = state.view(1)
        state.apply(next(action for action in view.legal_actions() if view.describe(action) == words))
    squads = [unit for unit in state.position.units if unit.side == 1 and not unit.profile.vehicle]
    assert (state.to_move, squads[0].profile.figures[2:4]) == (0, [1, 1])
    assert all(unit.hex >= 0 and unit.profile.slots == 4 for unit in squads)


@pytest.mark.rule("COR-01")
def test_the_germans_open_and_the_sides_take_three_actions_in_turn():
    state, seats = set_up(1, at_random=False), []
    for _ in range(9):
        seats.append(state.to_move)
        state.apply(state.legal_actions()[1])
        state.apply(0)
    assert seats == [1, 1, 1, 0, 0, 0, 1, 1, 1]


@pytest.mark.rule("COR-01", "COR-02", "COR-07", "COR-08", "COR-09", "COR-42")
def test_eight_idle_rounds_bring_eight_cards_each_no_reinforcements_and_a_draw():
    state = set_up(2, at_random=False)
    before = [(unit.id, unit.hex) for unit in state.position.units]
    assert [len(army.hand) for army in state.position.armies] == [1, 1]
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    control = [event.data for event in state.journal if event.kind == "airmen_control"]
    assert [(each["round"], each["controller"]) for each in control] == [(n, None) for n in range(1, 9)]
    assert (state.outcome.winners, state.outcome.reason, state.returns()) == ((), "time", [0, 0])
    assert [(unit.id, unit.hex) for unit in state.position.units] == before
    assert state.journal[-1].data["hands"] == {
        "americans": [name for name in ("Steady, Men", "Rally", "Take Cover", "Second Wind") for _ in "12"],
        "germans": [name for name in ("Sniper", "Harassing Fire", "Barrage", "Smoke") for _ in "12"],
    }


@pytest.mark.rule("COR-02")
def test_the_stream_can_be_entered_only_by_the_bridge():
    table = Table({"U4": "B7"}, game=ua.load_game(NAME)).pick("U4")
    assert {place for place in table.moves() if place[0] == "A"} == {"A7"}


@pytest.mark.rule("COR-12", "COR-29")
def test_the_airmen_are_four_regulars_of_their_own_colour_on_the_objective():
    state = set_up(3)
    counters = state.view(0).board().counters
    assert [(each.id, each.hex, each.strength) for each in counters if each.colour] == [("AIR", "I7", "4")]
    assert state.position.airmen.profile.figures == [4, 0, 0, 0, 0]
