"""Every game's counters have a name, a silhouette, pips and a card, and a key to their statuses."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle.display.board import counter_of
from scenarios.rhine.battle.display.counters import face_of
from scenarios.rhine.design.forces import types_of
from tests.scenarios.rhine.battle.field import ally, field
from umpire_ai.render.figures import FIGURES
from umpire_ai.render.symbols import ICONS

QUICK = {"placement": "random"}
GAMES = {
    "rhine-battle": QUICK,
    "race-for-the-rhine": QUICK,
    "christmas-on-the-rhine": {},
    "race-for-victory": {},
    "toppling-the-reich": {},
}


def boards_of(name):
    game = ua.load_game(name, **GAMES[name])
    match = ua.Match(game, seed=2, players=["random"] * len(game.seats))
    for decision in range(240):
        if match.state.is_over:
            return
        if decision % 20 == 0:
            yield match.state.view(0).board()
        match.step()


@pytest.mark.parametrize("name", GAMES)
def test_each_counter_on_the_map_can_be_read(name):
    seen = [(board, counter) for board in boards_of(name) for counter in board.counters if counter.hex]
    assert seen
    for board, counter in seen:
        assert 1 < len(counter.label) <= 10
        assert counter.figure in ("", *FIGURES)
        assert counter.card
        assert len({len(row) for row in counter.weapons}) <= 1
        if counter.pips:
            assert counter.pips[0] == counter.data["teams"] <= counter.pips[1]
        for status in counter.status:
            assert any(f"{status} ".startswith(f"{each.name} ") and each.meaning for each in board.statuses), status
        assert {each.icon for each in board.statuses} <= {"", *ICONS}


def test_every_rhine_platoon_has_a_short_name_and_a_figure_that_is_drawn():
    book = ua.load_game("rhine-battle").book
    faces = {key: face_of(kind) for side in (0, 1) for key, kind in types_of(book, side).items()}
    assert [face for face in faces.values() if len(face[0]) > 10 or face[1] not in ("", *FIGURES)] == []
    assert (faces["pak-40s"], faces["panther-hq"]) == (("PaK 40", "anti-tank gun"), ("HQ", "panther"))
    assert face_of(types_of(book, 0)["rifle-platoon"], riding=True) == ("Rifles", "half-track")


def test_a_card_gives_the_figures_of_the_data_files():
    battle = field()
    counter = counter_of(battle, ally(battle, "troop", "N2"))
    # Two Shermans and a Firefly, whose guns fire 2 dice each to 32 inches, at 3 inches a hex.
    assert counter.weapons[0] == ("Weapon", "Range", "Dice", "Anti-tank", "Firepower")
    assert {("75mm", "11", "4", "10", "3+"), ("17-pdr", "11", "2", "13", "3+")} < set(counter.weapons)
    assert (dict(counter.card)["Teams"], counter.pips) == ("2 Shermans and 1 Firefly", (3, 3))


@pytest.mark.parametrize(("weather", "shown"), [("fair", ()), ("snow", ("snow",)), ("fog", ("fog",))])
def test_a_battles_weather_is_on_its_board(weather, shown):
    match = ua.Match(ua.load_game("rhine-battle", weather=weather, **QUICK), seed=1)
    assert match.state.view(0).board().weather == shown
