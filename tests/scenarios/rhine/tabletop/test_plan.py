"""The terrain plan, and the player's collection."""

import re
from collections import Counter

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.table import GRID


def planning(seed=1, **options):
    return ua.Match(ua.load_game("rhine-battle", tabletop=True, placement="quick", **options), seed)


def terrain(match):
    return {cell.label: cell.terrain for cell in match.state.view(0).board().hexes if cell.terrain != "open"}


def bare():
    match = planning()
    match.submit(0, "remove_piece", {"piece": "all"})
    return match


def test_the_plan_is_the_screens_table_with_every_piece_named_and_measured():
    match = planning()
    screen = ua.load_game("rhine-battle", placement="quick").new_state(1).view(0).board()
    assert terrain(match) == {cell.label: cell.terrain for cell in screen.hexes if cell.terrain != "open"}
    pieces = [event for event in match.journal(0) if event.kind == "terrain"]
    assert {label for event in pieces for label in event.data["hexes"]} >= set(terrain(match))
    assert len({event.data["name"] for event in pieces}) == len(pieces)
    assert all(re.search(r"\d+ in from the left, \d+ in from the (far|near) edge\.$", e.text) for e in pieces)


def test_the_board_is_drawn_as_the_player_sees_it_from_the_near_edge():
    board = planning().state.view(0).board()
    first, last = board.hexes[0], board.hexes[-1]
    assert (first.column, first.row, first.label) == (0, 0, "AB16")
    assert first.note.endswith("1 in from the left, 1 in from the far edge")
    assert last.note.endswith("71 in from the left, 1 in from the near edge")


@pytest.mark.parametrize(("units", "scale"), [("in", 1), ("cm", 2.54)])
def test_a_piece_lies_where_it_is_measured(units, scale):
    match = planning(units=units)
    match.submit(0, "remove_piece", {"piece": "all"})
    size = {"left": 20, "far": 12, "wide": 12, "deep": 6}
    match.submit(0, "add_piece", {"ground": "woods", "name": "Big Wood"} | {k: v * scale for k, v in size.items()})
    wide, deep, left, far = (int(n) / scale for n in re.findall(r"\d+", match.journal(0)[-1].text))
    assert [left, far, wide, deep] == pytest.approx(list(size.values()), abs=2.5)
    assert set(terrain(match).values()) == {"woods"}


def test_pieces_are_moved_renamed_rubbed_out_and_undone():
    match = bare()
    match.submit(0, "add_piece", {"ground": "rise", "hexes": ["C3", "C4", "C5"]})
    match.submit(0, "move_piece", {"piece": "mill", "hex": "H10", "name": "<b>Hill 60"})
    assert terrain(match) == dict.fromkeys(["H9", "H10", "H11"], "rise")
    match.submit(0, "add_piece", {"ground": "open", "hexes": ["H9"]})
    assert set(terrain(match)) == {"H10", "H11"}
    match.submit(0, "remove_piece", {"piece": "<b>Hill 60"})
    assert terrain(match) == {}
    match.undo(0, choices_only=True)
    assert set(terrain(match)) == {"H10", "H11"}


def test_a_road_joins_up_its_hexes():
    match = bare()
    match.submit(0, "add_piece", {"ground": "road", "hexes": ["C1", "C16"]})
    assert set(match.state.view(0).board().roads) == {(f"C{row}", f"C{row + 1}") for row in range(1, 16)}


@pytest.mark.parametrize(
    ("form", "fields", "message"),
    [
        ("add_piece", {"ground": "wood", "hex": "C3"}, "Did you mean 'woods'"),
        ("add_piece", {"ground": "road", "hex": "C3"}, "needs hexes"),
        ("add_piece", {"ground": "pond", "left": 36, "far": 24, "wide": 60}, "too much impassable"),
        ("add_piece", {"ground": "pond", "hexes": [GRID.label(8 * 28 + n) for n in range(28)]}, "cut off"),
        ("add_piece", {"ground": "mud", "hex": "C3", "name": "a\x1b[2J"}, "printed"),
        ("move_piece", {"piece": "Nowhere", "hex": "C3"}, "no one piece"),
        ("moved", {"platoon": "HQ"}, "add_piece"),
    ],
)
def test_a_bad_edit_is_refused(form, fields, message):
    match = bare()
    with pytest.raises(ua.UmpireError, match=message):
        match.submit(0, form, fields)
    assert terrain(match) == {}


@pytest.mark.rule("RFR-15.1")
def test_the_germans_deploy_in_secret_on_the_table_as_edited():
    match = bare()
    match.submit(0, "add_piece", {"ground": "pond", "left": 36, "far": 10, "wide": 24, "deep": 10})
    assert not any(german.on_table for german in match.state.position.germans)
    match.apply(act.DONE)
    germans = match.state.position.germans
    assert all(german.on_table and GRID.label(german.hex) not in terrain(match) for german in germans)
    assert all(counter.side == 0 for counter in match.state.view(0).board().counters)


@pytest.fixture
def collection(tmp_path):
    def write(*rows):
        path = tmp_path / "collection.csv"
        path.write_text("\n".join(["item,count", *rows]), encoding="utf-8")
        return path

    return write


def test_a_collection_limits_the_force_and_the_terrain_and_is_kept_in_the_save(collection, tmp_path):
    path = collection("infantry,80", "StuG,20", "PaK 40,4", "woods,3", "road,1")
    match = planning(collection=path, prepared=False)
    match.save(tmp_path / "game.umpire")
    path.unlink()
    match = ua.Match.load(tmp_path / "game.umpire")
    pieces = Counter(event.data["ground"] for event in match.journal(0) if event.kind == "terrain")
    assert pieces["road"] == 1 and 0 < pieces["woods"] <= 3 and len(pieces) == 2
    teams = [team for german in match.state.position.germans for team in german.kind.teams if team.kind != "infantry"]
    assert {team.key for team in teams} <= {"stug", "pak-40", "tractor"}
    assert "stand_ins" not in [event.kind for event in match.journal(0)]


def test_a_shortfall_is_said_alike_whatever_the_force_and_stand_ins_are_named_at_the_reveal(collection):
    options = {"collection": collection("Panzer IV,2", "infantry,4"), "sector": "panzer", "terrain": "open"}
    notices = {e.text for seed in range(3) for e in planning(seed, **options).journal(0) if e.kind == "stand_ins"}
    assert len(notices) == 1
    game = ua.load_game("rhine-battle", tabletop=True, placement="quick", **options)
    journal = ua.play(game, ["doctrine", "doctrine"], 1).journal(0)
    assert any(re.search(r"This is .*; use ", event.text) for event in journal)


def test_a_collection_needs_the_table(collection):
    with pytest.raises(ua.UmpireError, match="add tabletop=true"):
        ua.load_game("rhine-battle", collection=collection("StuG,2"))
