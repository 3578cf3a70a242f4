"""One order for several units, on staged battles."""

import pytest

import umpire_ai as ua
from pathing import label_distance
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.position import SHOOTING
from scenarios.rhine.battle.rules.works import MINES
from scenarios.rhine.games.battle import RhineBattle
from tests.scenarios.rhine.battle.field import ally, at, field, german
from umpire_ai.match.groups import group_of, instead_of_pick, order_group


def staged(battle):
    class Staged(RhineBattle):
        def set_up(self, seed, journal):
            battle.keep_journal(journal)
            return battle

    return ua.Match(Staged(), 1, [None, "random"])


def column(*labels, kind="tanks", **facts):
    """One platoon stays far behind, so that the step does not end."""
    battle = field(**facts)
    for label in (*labels, "A1"):
        ally(battle, kind, label)
    german(battle, "pak", "AB16", hidden=True)
    return battle


def places(match):
    return {unit["id"]: unit["hex"] for unit in match.state.view(0).units() if unit["mine"]}


def test_each_goes_as_far_as_it_can_and_one_undo_takes_it_all_back():
    match = staged(column("N1", "N2", "M1"))
    before = places(match)
    report = order_group(match, 0, ["A0", "A1", "A2"], "N14")
    after = places(match)
    assert (report.ordered, report.onward, report.notes) == (["A1", "A0", "A2"], ["A1", "A0", "A2"], [])
    # Tanks move 4 hexes in the open, and nobody goes at the double unasked.
    assert [label_distance(before[unit], after[unit]) for unit in before] == [4, 4, 4, 0]
    assert all(label_distance(before[unit], "N14") - label_distance(after[unit], "N14") >= 3 for unit in report.ordered)
    match.undo(0)
    assert places(match) == before
    assert not match.can_undo(0, force=True)


def test_those_who_reach_the_place_have_arrived():
    report = order_group(staged(column("N1", "N2")), 0, ["A0", "A1"], "N4")
    assert (report.ordered, report.onward) == (["A1", "A0"], [])


@pytest.mark.rule("BAT-2.9")
def test_it_stops_when_something_is_found_and_one_forced_undo_is_counted():
    battle = column("N8", "N7", "N6")
    german(battle, "rifles", "N12", hidden=True)
    match = staged(battle)
    report = order_group(match, 0, ["A0", "A1", "A2"], "N12")
    assert (report.ordered, report.onward) == (["A0"], ["A1", "A2"])
    assert report.notes == [
        "You have found rifles (ga), so the order stops there. It was not given to tanks (A1), tanks (A2)."
    ]
    assert (places(match)["A1"], places(match)["A2"]) == ("N7", "N6")
    with pytest.raises(ua.UndoNeedsForceError):
        match.undo(0)
    match.undo(0, force=True)
    assert (places(match)["A0"], match.forced_undos) == ("N8", (1, 0))


def test_what_is_hidden_does_not_change_the_orders():
    given = []
    for hidden in ("O12", "C15"):
        battle = column("N5", "N4")
        german(battle, "pak", hidden, hidden=True)
        battle.works = {at(hidden) + 1: MINES}
        match = staged(battle)
        group = group_of(match.state.view(0))
        given.append((group, order_group(match, 0, ["A0", "A1"], "O15"), match.decisions))
    assert given[0] == given[1]


def test_it_keeps_out_of_known_mines_even_when_sent_into_them():
    battle = column("N5")
    battle.works, battle.found = {at("N6"): MINES}, (at("N6"),)
    match = staged(battle)
    report = order_group(match, 0, ["A0"], "N6")
    assert (report.ordered, report.notes) == ([], ["tanks (A0) stays, since mines or obstacles are in its way."])
    assert match.decisions == []


def test_vehicles_go_round_a_wood_and_do_not_leave_the_bogged_behind():
    wood = {f"{letter}{row}": "woods" for letter in "MNO" for row in (4, 5, 6)}
    battle = column("N3", "F3", ground=wood)
    battle.allies[1].bogged = 1
    match = staged(battle)
    report = order_group(match, 0, ["A0", "A1"], "N9")
    (move,) = [event for event in match.journal(0) if event.kind == "move"]
    assert not set(move.data["path"]) & set(wood)
    assert label_distance(move.data["path"][-1], "N9") < label_distance("N3", "N9")
    assert report.notes == ["tanks (A1) stays, since it would leave vehicles behind."]


@pytest.mark.rule("BAT-2.8")
def test_those_sent_to_an_exit_leave_by_it_if_they_can():
    match = staged(column("N14", "N9", "B1", "C1", road=True))
    report = order_group(match, 0, ["A0", "A1"], "N16")
    assert (places(match)["A0"], report.onward) == (None, ["A1"])


@pytest.mark.rule("BAT-2.13")
def test_one_that_waits_at_a_guarded_exit_is_told_why():
    battle = column("N16", "B1", road=True)
    german(battle, "flak", "N14")
    german(battle, "pak", "O15", hidden=True)
    match = staged(battle)
    assert "; exit shut by G0; " in match.state.view(0).board().victory.standing
    report = order_group(match, 0, ["A0", "A1"], "N16")
    assert report.notes == ["tanks (A0) cannot leave while the road is guarded by flak (G0)."]


def test_the_exit_is_offered_at_the_edge():
    match = staged(column("N14", road=True))
    match.apply(act.SELECT)
    choices = {choice.action: choice for choice in match.state.view(0).board().choices}
    assert choices[act.EXIT].at in ("M16", "N16", "O16")
    assert choices[act.GO + at("N16")].hint == "stops at the exit, and cannot leave until next turn"
    assert choices[act.GO + at("K16")].hint == "no exit here"


def test_all_fire_who_can_until_the_target_is_gone():
    battle = field(step=SHOOTING)
    for label in ("M8", "N8", "O8", "L8", "P8", "A1"):
        ally(battle, "five tanks", label)
    german(battle, "flak", "N10")
    german(battle, "king tiger", "AB16", hidden=True)
    german(battle, "rifles", "N16")
    match = staged(battle)
    group = group_of(match.state.view(0))
    assert group.targets["G0"] == ["A0", "A1", "A2", "A3", "A4"]
    report = order_group(match, 0, group.targets["G0"], "G0")
    assert 0 < len(report.ordered) < 5
    assert report.notes[0].startswith("Nobody else can fire at flak (G0), so the order stops there.")
    assert {each.sentence for each in match.decisions[1::2]} == {"Fire at flak (G0)"}


def test_an_order_to_all_leaves_out_those_with_something_to_lose():
    battle = column("N1", kind="rifles")
    battle.allies[0].dug_in = True
    ally(battle, "hq", "N8")
    group = group_of(staged(battle).state.view(0))
    assert (group.units, group.resting, group.in_turn) == (("A0", "A1", "A2"), ("A0",), ("A1", "A2"))


def test_undo_passes_over_a_pick_that_the_page_made():
    match = staged(column("N1", "M1"))
    match.apply(act.SELECT, implied=True)
    assert not match.can_undo(0, force=True)
    match.apply(act.GO + at("N3"))
    match.apply(act.SELECT + 1, implied=True)
    assert [choice.label for choice in instead_of_pick(match, 0)] == ["Order tanks (A2)", "End the movement step"]
    match.undo(0)
    assert (places(match)["A0"], len(match.decisions)) == ("N1", 1)
    order_group(match, 0, ["A1"], "M3")
    assert [each.sentence for each in match.decisions] == ["Order tanks (A1)", "Move tanks (A1) to M3"]
    assert instead_of_pick(match, 0) == ()


@pytest.mark.parametrize(
    ("units", "place", "message"),
    [
        ([], "N5", "at least one"),
        (["Zz"], "N5", "Zz cannot move now. These can: A0, A1"),
        (["A0"], "Z99", "no hex Z99"),
    ],
)
def test_a_bad_order_is_refused_and_changes_nothing(units, place, message):
    match = staged(column("N1"))
    with pytest.raises(ua.IllegalActionError, match=message):
        order_group(match, 0, units, place)
    assert match.decisions == []


def test_corps_are_sent_to_one_place_in_toppling():
    match = ua.Match(ua.load_game("toppling-the-reich"), 1, [None, "random"])
    while match.advance() or group_of(match.state.view(0)) is None:
        match.apply(match.state.legal_actions()[0])
    before, group = places(match), group_of(match.state.view(0))
    goal = before[group.units[0]]
    far = sorted(group.units, key=lambda unit: -label_distance(before[unit], goal))[:3]
    report = order_group(match, 0, far, goal)
    assert sorted(report.ordered) == sorted(far)
    assert all(label_distance(places(match)[unit], goal) < label_distance(before[unit], goal) for unit in far)
