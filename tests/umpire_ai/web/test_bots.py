"""Matches between computer players, and the options that a request may give them."""

import threading
import time

import pytest

import umpire_ai as ua
from tests.umpire_ai.web.helpers import API, Chair, create, live_match_of, sit
from umpire_ai.web import ai_pool, live_match

BOTS = ["random", "search:playouts=4"]


def test_a_match_between_bots_is_the_librarys_and_is_watched_from_either_seat(client):
    entry = create(client, "toy", BOTS, seed=3)
    chairs = [Chair(client, entry, seat) for seat in (0, 1)]
    standings = [chair.settled() for chair in chairs]
    played = ua.Match(ua.load_game("tests.toy:Toy"), 3, BOTS)
    played.advance()
    assert live_match_of(chairs[0]).match.decisions == played.decisions
    assert [each["board"] for each in standings] == [played.state.view(seat).board().to_dict() for seat in (0, 1)]


@pytest.fixture
def paused(client, monkeypatch):
    """A watcher of a match whose bots stop as soon as they are not being asked about."""
    monkeypatch.setattr(live_match, "UNWATCHED_SECONDS", -1)
    return sit(client, "toy", BOTS)


def test_bots_do_not_play_unwatched_and_go_on_when_watched(paused, monkeypatch):
    first = paused.get().json()
    assert paused.get(revision=first["revision"], wait=0.2).json() == first
    assert live_match_of(paused).match.decisions == []
    monkeypatch.undo()
    assert paused.settled()["status"] == "over"


def test_a_watcher_can_change_nothing(paused):
    before = paused.get().json()
    now = {"revision": before["revision"]}
    answers = [
        paused.post("/actions", decision=0, action=live_match_of(paused).match.state.legal_actions()[0]),
        paused.post("/auto", decision=0, span="game"),
        paused.post("/forms", form="rename", data={"name": "Mine"}, **now),
        *(paused.post(path, **now) for path in ("/undo", "/undo-request", "/concession")),
    ]
    assert {answer.status_code for answer in answers} == {409}
    assert paused.request("DELETE", "/auto").json() == before


def test_no_person_can_sit_down_in_a_watched_match(paused, client):
    address = f"{API}/matches/{paused.entry['id']}/players/1"
    assert "open to watchers" in client.put(address, json={"player": None}).json()["message"]
    assert client.put(address, json={"player": "random"}).json()["seats"][1]["player"] == "random"


def test_a_watchers_token_lapses_if_a_person_joins_from_outside(paused):
    assert paused.get().status_code == 200
    ua.Match.load(live_match_of(paused).path, game="tests.toy:Toy").set_player(1, None)
    assert {paused.get(path).status_code for path in ("", "/board.svg", "/diary", "/moments/1")} == {403}
    assert Chair(paused.client, paused.entry, 1).get().status_code == 200


def test_all_the_bots_matches_share_one_worker_and_a_person_does_not_wait_for_it(client, monkeypatch):
    thinking, release, act = [], threading.Event(), ai_pool.RemotePolicy.act

    def held(self, view, hurried=False):
        if view.game.max_decisions == slow:
            thinking.append(view)
            release.wait(30)
        return act(self, view, hurried)

    slow = ua.load_game("tests.toy:Toy", turns=2).max_decisions
    monkeypatch.setattr(ai_pool.RemotePolicy, "act", held)
    watchers = [sit(client, "toy", BOTS, options={"turns": 2}) for _ in range(3)]
    try:
        assert {each.get().json()["status"] for each in watchers} == {"thinking"}
        while not thinking:
            time.sleep(0.01)
        assert sit(client, "toy", [None, "random"], options={"turns": 3}).auto("game")["status"] == "over"
        assert len(thinking) == 1
    finally:
        release.set()
    assert {each.settled()["status"] for each in watchers} == {"over"}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("random", "search:playouts=9", (9, 5)),
        ("random", "search: playouts = 9, seconds = 0.5", (9, 0.5)),
        (None, "search:playouts=9", (9, ua.load_policy("search").seconds_with_a_person)),
    ],
)
def test_a_policy_with_options_always_has_a_time_cap(client, first, second, expected):
    chair = sit(client, "toy", [first, second])
    policy = ua.Match.load(live_match_of(chair).path, game="tests.toy:Toy").players[1]
    assert (policy.playouts, policy.seconds) == expected


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("search:doctrine=tests.toy:Toy", "does not let search take 'doctrine'"),
        ("search:playout=5", "Did you mean 'playouts'"),
        ("random:seconds=1", "its name alone"),
        ("tests.toy:Toy:playouts=1", "There is no opponent"),
        ("search:playouts=10001", "whole number from 0 to 10,000"),
        ("search:playouts=1.5", "whole number"),
        ("search:playouts=true", "whole number"),
        ("search:seconds=NaN", "from 0.001 to 5"),
        ("search:seconds=null", "from 0.001 to 5"),
        ("search:seconds=6", "from 0.001 to 5"),
    ],
)
def test_an_option_beyond_the_limits_is_refused(paused, client, player, words):
    answers = [
        client.post(f"{API}/matches", json={"game": "toy", "players": ["random", player]}),
        client.put(f"{API}/matches/{paused.entry['id']}/players/1", json={"player": player}),
    ]
    assert [(answer.status_code, words in answer.json()["message"]) for answer in answers] == [(422, True)] * 2


def test_the_catalogue_gives_each_opponents_limits(client):
    options = {each["name"]: each["options"] for each in client.get(f"{API}/games").json()["opponents"]}
    assert (options["doctrine"], set(options["search"])) == ({}, {"playouts", "seconds"})
    assert options["search"]["seconds"] == {"type": "number", "minimum": 0.001, "maximum": 5}


def test_elite_does_not_simulate_its_placement_when_no_person_plays(client):
    """That would begin at once, outside the shared worker, in a match that nobody is watching."""
    entry = create(client, "race-for-the-rhine", ["doctrine", "elite"], options={})
    assert ua.Match.load(live_match_of(Chair(client, entry)).path).game.options["placement"] == "thorough"
