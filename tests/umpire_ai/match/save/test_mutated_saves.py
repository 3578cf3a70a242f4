"""Saves that are wrong inside. benchmarks/damage.py tries thousands more."""

import shutil
from random import Random

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

import umpire_ai as ua
from tests import ordeal
from tests.forgery import HARMS, forge_record, forge_step
from tests.make_saves import SAMPLES
from tests.toy import Toy, ToyState
from tests.umpire_ai.web.helpers import HOME, Chair
from umpire_ai.cli import main
from umpire_ai.web import create_app

GAMES = st.sampled_from(ua.list_games())


@pytest.fixture(scope="module")
def harmed(tmp_path_factory):
    path = tmp_path_factory.mktemp("harmed") / "game.umpire"

    def save(game, harm, seed):
        shutil.copy(SAMPLES / f"{game}-format-1.umpire", path)
        HARMS[harm](path, Random(seed))
        return path

    return save


@pytest.mark.parametrize("harm", HARMS)
@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(game=GAMES, seed=st.integers())
def test_a_mutated_save_is_played_or_refused(harmed, harm, game, seed):
    ordeal.in_python(harmed(game, harm, seed), Random(seed), decisions=3)


@pytest.fixture
def save(tmp_path):
    match = ua.Match(Toy(), 1, [None, "random"])
    match.save(tmp_path / "game.umpire")
    match.apply(match.state.legal_actions()[0])
    return match.path


def load(path):
    return ua.Match.load(path, game=Toy())


def forge(path, at=-1, **known):
    forge_step(path, at, "snapshot", lambda stored: stored | {"known": stored["known"] | known})


def test_a_position_that_cannot_be_drawn_is_refused_at_once(save):
    forge(save, scout=99)
    with pytest.raises(ua.SaveError, match=r"game.umpire is damaged: toy fails on it \(IndexError\)"):
        load(save)


def test_an_earlier_such_position_is_not_gone_back_to(save):
    forge(save, 0, scout=99)
    match = load(save)
    for going_back in (lambda: match.undo(0), match.moments(0)[0].state):
        with pytest.raises(ua.SaveError, match="damaged"):
            going_back()
    assert len(match.decisions) == len(load(save).decisions) == 1


def test_asking_about_an_undo_to_a_position_that_cannot_be_played_blames_the_save(save):
    forge(save, 0, scout="lost")
    with pytest.raises(ua.SaveError, match="damaged"):
        load(save).can_undo(0, choices_only=True)


def test_a_position_that_fails_only_in_play_blames_the_save_and_stays_as_it_was(save):
    forge_step(save, -1, "snapshot", lambda stored: stored | {"made": ["none", "none"]})
    match, before = load(save), save.read_bytes()
    with pytest.raises(ua.SaveError, match="is damaged"):
        match.apply(match.state.legal_actions()[0])
    assert (len(match.decisions), save.read_bytes()) == (1, before)


@pytest.mark.parametrize(("versions", "error"), [(None, ZeroDivisionError), (["older"], ua.SaveError)])
def test_a_fault_in_the_code_is_not_blamed_on_a_save_that_can_be_cleared(save, monkeypatch, versions, error):
    forge_record(save, "head", lambda head: head | {"versions": versions or head["versions"]})
    monkeypatch.setattr(ToyState, "search", lambda self, order: 1 / 0)
    match = load(save)
    with pytest.raises(error):
        match.apply(match.state.legal_actions()[0])


def with_event(path, **event):
    forge_step(path, -1, "body", lambda step: step | {"events": [step["events"][0] | event]})


@pytest.mark.parametrize("command", [["play", "tests.toy:Toy", "--save"], ["replay", "--game", "tests.toy:Toy"]])
def test_the_terminal_blames_the_save_for_an_event_that_it_cannot_draw(save, capsys, command):
    with_event(save, data={"board": load(save).state.view(0).board().to_dict() | {"columns": "five"}})
    assert main([*command, str(save)]) == 2
    assert "is damaged" in capsys.readouterr().err


def test_the_server_does_so_too(save):
    with_event(save, data={"board": load(save).state.view(0).board().to_dict() | {"columns": "five"}})
    client = TestClient(create_app(save.parent, games=["tests.toy:Toy"]), base_url=HOME)
    answer = Chair(client, client.get("/api/v1/matches").json()["matches"][0]).get("/diary")
    assert (answer.status_code, "is damaged" in answer.json()["message"]) == (409, True)


@pytest.mark.parametrize(
    "event",
    [{"kind": "reasons", "data": {"battle": "A", "orders": [3]}}, {"data": {"a": float("nan")}}],
    ids=["reasons", "NaN"],
)
def test_an_event_that_no_game_could_have_written_is_refused(save, event):
    with_event(save, **event)
    with pytest.raises(ua.SaveError, match="not in the form"):
        load(save)


def test_half_a_character_stops_neither_the_list_of_saves_nor_a_diary(save):
    forge_step(save, 0, "body", lambda step: step | {"events": [step["events"][0] | {"text": "\ud800"}]})
    forge_record(save, "head", lambda head: head | {"players": [None, {"name": "\ud800"}]})
    client = TestClient(create_app(save.parent, games=["tests.toy:Toy"]), base_url=HOME)
    assert Chair(client, client.get("/api/v1/matches").json()["matches"][0]).get("/diary").status_code == 200
