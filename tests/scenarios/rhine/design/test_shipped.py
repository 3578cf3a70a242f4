"""The scenarios that come with the game. Their balance is for benchmarks/scenarios.py."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle.rules.setup.terrain import table_with
from scenarios.rhine.design import library
from scenarios.rhine.design.reading import from_file
from tests.scenarios.rhine.conformance import check_game

NAMES = sorted(path.stem for path in library.SHIPPED.glob("*.toml"))
DOCTRINE = ["doctrine", "doctrine"]


def test_there_are_six_and_the_lesson_is_first():
    lesson, *others = library.listing()
    assert len(others) == 5
    assert all(lesson["columns"] * lesson["rows"] < other["columns"] * other["rows"] for other in others)
    for force in from_file(library.find(lesson["name"])).forces:
        assert len(force.platoons) <= 4
        assert not force.reinforcements


@pytest.mark.parametrize("name", NAMES)
def test_it_credits_its_sources_and_keeps_most_germans_secret(name):
    design = from_file(library.find(name))
    assert "://" in design.credits
    assert "our own impression" in design.credits
    assert all(force.briefing for force in design.forces)
    placed = [bool(platoon.at) for platoon in design.germans.platoons]
    assert sum(placed) < len(placed) / 4


@pytest.mark.parametrize("name", NAMES)
def test_it_passes_check_game(name):
    game = ua.load_game("rhine-battle", scenario=name, placement="random")
    check_game(game, games=1, policies=DOCTRINE, checkpoints=2, samples=1)


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_at_the_table_on_pieces_that_make_its_map(name):
    match = ua.Match(ua.load_game("rhine-battle", scenario=name, tabletop=True), 1, DOCTRINE)
    battle = match.state.position
    pieces = battle.tabletop.pieces
    laid = table_with(battle.book, [(piece.ground, piece.hexes) for piece in pieces], battle.table.frame)
    on_screen = ua.Match(ua.load_game("rhine-battle", scenario=name, placement="random"), 1).state.position.table
    assert laid.picture == on_screen.picture
    assert set(laid.map.roads) == set(on_screen.map.roads)
    assert len(pieces) <= 36
    while not match.state.is_over:
        match.step()
    assert "battle_result" in [event.kind for event in match.journal(0)]
