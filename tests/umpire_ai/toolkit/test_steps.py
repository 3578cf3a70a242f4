"""A game in plain Python, on the toolkit's classes, which may be compiled."""

from dataclasses import dataclass, field, replace

import pytest

import umpire_ai as ua
from pathing import HexGrid
from umpire_ai import toolkit as kit
from umpire_ai.testing import ConformanceError, check_game
from umpire_ai.toolkit.storage import fields, named

VERBS = kit.Verbs()
HALT, MARCH = VERBS.add(), VERBS.add(3)


@dataclass
class Column(kit.Position):
    step: str = "march"
    side: int = 0
    miles: int = 0
    halts: list = field(default_factory=list)
    challenged: bool = False


class March(kit.Step):
    """One or two miles, but only one from the second milestone."""

    def legal(self, column):
        return [MARCH + 1] if column.miles == 2 else [MARCH + 2, MARCH + 1]

    def skips(self, column):
        return True

    def apply(self, column, verb, miles):
        column.miles, column.step, column.challenged = column.miles + miles, "rest", column.miles + miles == 4

    def describe(self, known, verb, miles):
        return kit.Order(f"March {miles}", target="S1", hex=miles)

    def hint(self, known, verb, miles):
        return f"to {known.miles + miles}"

    def prompt(self, known):
        return "How far?"


class Challenge(kit.Step):
    def who(self, column):
        return 1

    def legal(self, column):
        return [HALT]

    def apply(self, column, verb, which):
        column.challenged = False


def rest(column):
    column.halts.append(column.miles)
    column.tell("rest", f"A rest of {column.dice.roll()} hours.", rule="R-1 R-2", to=(0,), miles=column.miles)
    column.step = "march"


class Road(kit.Flow):
    def current(self, column):
        return Challenge() if column.challenged else super().current(column)

    def check(self, column):
        if column.miles >= 5:
            column.step = "over"


class Marching(kit.Rules):
    name, seats, max_decisions = "marching", ("column", "sentry"), 9
    grid, planes = HexGrid(3, 2), ("miles", "facts")
    flow = Road(VERBS, {"march": March(), "rest": kit.Automatic(rest), "over": None})

    def new_position(self):
        return Column()

    def outcome(self, column):
        return ua.Outcome((0,) if column.miles == 5 else (), "arrived", (0, 0), "It has arrived")

    def board(self, known, seat, choices):
        return ua.Board("Road", 3, 2, kit.hexes_of(self.grid, ["road"] * 6), (ua.Look("road", "#999999", "=", ""),))

    def observe(self, known, seat, planes):
        planes["miles"][known.miles] = 7
        planes.write("facts", [0.5, -3])


def after(*actions, journal=None):
    state = Marching().new_state(1, journal)
    for action in actions:
        state.apply(action)
    return state


def test_the_umpire_takes_its_own_steps_and_the_lone_actions_that_may_be_skipped():
    state = after(MARCH + 2)
    assert (state.position.halts, state.legal_actions()) == ([2, 3], [MARCH + 1, MARCH + 2])
    assert state.view(0).decision == 1


def test_a_playout_is_left_the_lone_action():
    column = after().position
    Marching.flow.advance(column, MARCH + 2)
    assert (column.halts, Marching.flow.legal(column)) == ([2], [MARCH + 1])


def test_an_interruption_is_asked_even_with_one_answer_and_then_play_resumes():
    state = after(MARCH + 2, MARCH + 1)
    assert (state.to_move, state.legal_actions(), state.position.halts) == (1, [HALT], [2, 3])
    state.apply(HALT)
    assert (state.to_move, state.position.halts) == (0, [2, 3, 4])


@pytest.mark.parametrize(("last", "returns"), [(1, [1, -1]), (2, [0, 0])])
def test_a_check_ends_the_game_before_the_next_step(last, returns):
    state = after(MARCH + 2, MARCH + 1, HALT, MARCH + last)
    assert (state.legal_actions(), state.position.halts, state.returns()) == ([], [2, 3, 4], returns)
    assert state.view(1).board().prompt == "It has arrived."


def test_only_the_seat_to_move_is_shown_the_steps_choices_and_prompt():
    mine, theirs = [after(MARCH + 1).view(seat).board() for seat in (0, 1)]
    assert (mine.prompt, mine.choices[0]) == ("How far?", ua.Choice(MARCH + 1, "March 1", "Orders", "S1", "B1", "to 2"))
    assert (theirs.prompt, theirs.choices) == ("", ())


def test_an_event_has_its_rules_its_dice_and_its_seats():
    after(MARCH + 1, journal=(journal := []))
    (event,) = journal
    assert (event.rule, event.also, event.seen_by, event.data) == ("R-1", ("R-2",), (0,), {"miles": 1})
    assert event.text == f"A rest of {event.rolls[0]} hours."


def test_a_copy_shares_neither_lists_nor_journal():
    state = after(MARCH + 1, journal=(journal := []))
    state.copy().apply(MARCH + 2)
    assert (state.position.halts, len(journal)) == ([1], 1)


def test_the_planes_are_shaped_and_cut_to_range():
    assert after(MARCH + 2).view(0).tensor().tolist() == [[[0, 0, 0], [1, 0, 0]], [[0.5, -1, 0], [0, 0, 0]]]


def test_an_authors_slips_are_named():
    state = after(MARCH + 2, MARCH + 1)
    with pytest.raises(NotImplementedError, match="Challenge needs a method describe"):
        state.view(1).describe(HALT)
    with pytest.raises(ua.PluginError, match=r"no step 'mrach'. It has \['march'"):
        Marching.flow.to_move(Column(step="mrach"))
    with pytest.raises(ua.PluginError, match="Did you mean 'miles'"):
        kit.Planes(Marching.planes, Marching.grid)["mile"]
    with pytest.raises(ua.OptionError, match="no options, so leave out fog"):
        Marching(fog=True)


def changed(base, **members):
    return type(base.__name__, (base,), members)


def marching_by(**members):
    steps = {"march": changed(March, **members)(), "rest": kit.Automatic(rest), "over": None}
    return changed(Marching, flow=Road(VERBS, steps))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (changed(Marching, flow={}), r"no num_actions \('dict' object has no attribute 'verbs'\)"),
        (changed(Marching, flow=kit.Flow(VERBS, {"march": kit.Automatic(id)})), "stuck at the step 'march'"),
        (marching_by(legal=lambda *_: [HALT], apply=lambda *_: None), "stuck at the step 'march'"),
        # A compiled build refuses these two in its own words.
        (marching_by(legal=lambda *_: (1, 2)), "March.legal must return a list|list object expected"),
        (marching_by(describe=lambda *_: "On"), "March.describe must return an Order|Order object expected"),
        (marching_by(describe=lambda *_: kit.Order("On", hex="B1")), r"a number, such as grid.parse\('B1'\)"),
        (changed(Marching, new_position=lambda _: Column), "new_position must return an object"),
        (changed(Marching, new_position=lambda _: None), "new_position must return an object"),
        (changed(Marching, board=lambda game, *_: kit.hexes_of(game.grid, "abc")), "6 hexes, but terrain .* for 3"),
        (changed(Marching, observe=lambda *given: given[-1].write("facts", [0] * 7)), "room for 6 facts, not 7"),
        (changed(Marching, storage=fields(halt=named("ab"))), "codec for 'halt'.* Did you mean 'halts'"),
    ],
)
def test_check_game_names_an_authors_mistake(game, cause):
    with pytest.raises(ConformanceError, match=cause):
        check_game(game(), games=1)


def test_a_wrong_step_outcome_options_or_stored_field_is_named():
    with pytest.raises(ua.PluginError, match=r"step 'march' is <class .* as in Move\(\)"):
        kit.Flow(VERBS, {"march": March})
    with pytest.raises(ua.PluginError, match="winners are a tuple of seats"):
        changed(Marching, outcome=lambda *_: ua.Outcome(0, "arrived", (0, 0)))().returns(Column())
    with pytest.raises(ua.PluginError, match="subclass of pydantic's BaseModel"):
        changed(Marching, Options=Column)()
    state = after()
    state.position.challenged = None
    with pytest.raises(ua.DataError, match="in challenged, a NoneType is stored in place of a bool"):
        state.game.state_from_dict(state.to_dict())


def test_a_game_that_declares_no_facts_has_those_of_its_orders_and_board():
    class Watched(Marching):
        def board(self, known, seat, choices):
            sentry = ua.Counter("S1", "B2", 1, "Sentry", "infantry", "3/4", ("dug in",), selected=bool(choices))
            inn = ua.Look("The Inn", "#999999", "$", art="goal")
            road = super().board(known, seat, choices)
            return replace(road, legend=(*road.legend, inn), marks=(ua.Mark("C1", inn.name),), counters=(sentry,))

    view = Watched().new_state(1).view(0)
    assert view.orders() == [
        {"action": MARCH + 1, "verb": "march", "target": "S1", "hex": "B1"},
        {"action": MARCH + 2, "verb": "march", "target": "S1", "hex": "C1"},
    ]
    assert view.units() == [
        {"id": "S1", "side": 1, "mine": False, "hex": "B2", "name": "Sentry", "symbol": "infantry", "teams": 3}
        | {"state": ["dug_in"], "in_hand": True}
    ]
    goals = [{"kind": "the_inn", "hex": "C1"}]
    assert view.situation() == {"step": "march", "side": 0, "columns": 3, "rows": 2, "goals": goals, "numbers": {}}
    board = view.board()
    assert [part.data for part in (*board.counters, *board.choices)] == view.units() + view.orders()
