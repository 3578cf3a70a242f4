"""Several people over HTTP: nobody destroys or blocks another's play."""

import pytest

import umpire_ai as ua
from tests.umpire_ai.cli.drill import Drill
from tests.umpire_ai.web.helpers import API, QUICK, Chair, create, live_match_of
from umpire_ai.web.live_match import LiveMatch


def chairs(client, game="toy", players=(None, None), **more):
    entry = create(client, game, players, **more)
    return [Chair(client, entry, seat) for seat, player in enumerate(players) if player is None]


def race(client):
    return chairs(client, "race-for-the-rhine", (None, None, "doctrine"), seed=11, options={**QUICK, "forces": 2})


def now(chair, path, **body):
    return chair.post(path, revision=chair.get().json()["revision"], **body)


def give(chair, seat, player):
    return chair.client.put(f"{API}/matches/{chair.entry['id']}/players/{seat}", json={"player": player})


def saved(chair):
    return ua.Match.load(live_match_of(chair).path, game=live_match_of(chair).match.game)


@pytest.mark.parametrize("force", [False, True])
def test_an_undo_of_the_other_persons_company_is_refused_with_or_without_force(client, force):
    first, second = race(client)
    first.choose()
    second.choose()
    answer = now(first, "/undo", force=force)
    assert len(saved(first).decisions) == 2
    assert (answer.status_code, answer.json()["error"]) == (409, "undo_needs_consent")
    assert first.settled()["undo"] == "consent"


@pytest.mark.parametrize(("agree", "left"), [(True, 0), (False, 2)])
def test_the_other_person_is_told_what_would_go_and_decides(client, agree, left):
    first, second = race(client)
    first.choose()
    second.choose()
    company = saved(first).decisions[1].sentence.rstrip(".")
    assert now(first, "/undo-request").json()["undo_request"] == {"seat": 0, "waiting_for": [1]}
    assert now(first, "/undo-answer", agree=True).json()["error"] == "no_undo"
    assert f'your last decision, "{company}"' in second.settled()["events"][-1]["text"]
    assert now(second, "/undo-answer", agree=agree).json()["undo_request"] is None
    assert len(saved(first).decisions) == left


def test_the_computer_does_not_play_on_while_a_request_is_open(client):
    entry = create(client, "race-for-the-rhine", (None, None, "doctrine", "doctrine"), options={**QUICK, "forces": 3})
    first, second = Chair(client, entry, 0), Chair(client, entry, 1)
    match = ua.Match.load(live_match_of(first).path)
    for _ in range(2):
        match.apply(match.state.legal_actions()[0])
    match.ask_undo(0)
    assert (first.get().json()["status"], first.get().json()["to_move"]) == ("waiting", 2)
    now(second, "/undo-answer", agree=False)
    assert first.settled()["status"] == "yours"


def test_a_secret_decision_does_not_show_in_the_offer_of_an_undo(client):
    allies, germans = chairs(client, "rhine-battle")
    while allies.auto("step")["status"] == "yours":
        pass
    before = allies.settled()
    assert germans.choose("(")["status"] == "yours"
    assert allies.settled() == before


def test_a_finished_game_stays_finished(client):
    allies, _ = chairs(client, options={"give_up": True})
    allies.choose()
    assert allies.choose("Give up")["undo"] == "none"
    answers = now(allies, "/undo", force=True), now(allies, "/undo-request")
    assert [answer.json()["error"] for answer in answers] == ["no_undo", "no_undo"]


def test_the_host_gives_an_absent_persons_seat_to_the_computer_and_they_take_it_back(client):
    allies, germans = chairs(client, options={"turns": 50})
    allies.choose()
    assert allies.choose("Wait")["status"] == "waiting"
    entry = give(allies, 1, "random").json()
    assert [seat["player"] for seat in entry["seats"]] == [None, "random"] and "sniper" not in str(entry)
    assert (allies.settled()["status"], germans.settled()["delegated"]) == ("yours", "game")
    assert now(germans, "/concession").status_code == 409
    assert germans.request("DELETE", "/auto").json()["players"] == [None, None]
    assert saved(allies).player_names == (None, None)


def test_giving_away_the_only_persons_seat_opens_no_other(client):
    (allies,) = chairs(client, players=(None, "random"))
    assert [bool(seat["token"]) for seat in give(allies, 0, "random").json()["seats"]] == [True, False]
    assert allies.settled()["status"] == "over"


def test_only_the_host_changes_a_player_and_only_to_one_that_can_play(client):
    allies, _ = chairs(client)
    address = f"{API}/matches/{allies.entry['id']}/players/1"
    assert client.put(address, json={"player": "random"}, headers=allies.headers).status_code == 403
    assert [give(allies, *wish).status_code for wish in [(1, "doctrine"), (1, "tests.toy:Toy"), (2, None)]] == [422] * 3
    refused = client.post(f"{API}/matches", json={"game": "toy", "players": [None, "doctrine"]})
    assert (refused.status_code, "doctrine cannot play toy" in refused.text) == (422, True)


def test_conceding_ends_the_match_and_opens_the_seal(client):
    allies, germans = chairs(client)
    assert now(germans, "/concession").json()["status"] == "over"
    end = allies.settled()
    assert (end["board"]["choices"], end["events"][-1]["data"]["winners"]) == ([], [0])
    assert allies.get("/verification").json()["matches"] is True
    assert client.get(f"{API}/matches/{allies.entry['id']}").json()["over"] is True


def test_a_race_goes_on_without_the_one_who_concedes(client):
    first, second = race(client)
    now(first, "/concession")
    assert second.settled()["status"] == "yours"
    assert first.request("DELETE", "/auto").json()["players"][0] is not None


@pytest.mark.parametrize(
    ("players", "options", "placement"),
    [
        ([None, None], {}, "player"),
        (["doctrine", None], {}, "player"),
        ([None, None], {"placement": "thorough"}, "thorough"),
        ([None, "doctrine"], {}, "thorough"),
        ([None, "elite"], {}, "simulated"),
        ([None, "elite"], {"placement": "quick"}, "quick"),
    ],
)
def test_a_person_in_the_german_seat_deploys_unless_told_otherwise(client, players, options, placement):
    entry = create(client, "race-for-the-rhine", players, options=options)
    person = Chair(client, entry, 1 if placement == "player" else 0)
    assert (person.settled()["board"]["choices"][-1]["label"] == "Let the umpire place the rest") == (
        placement == "player"
    )
    assert live_match_of(person).match.game.options["placement"] == placement


@pytest.mark.parametrize(("germans", "decisions"), [(None, 2), ("random", 3)], ids=["away", "computer"])
def test_someone_who_is_away_cannot_watch_a_lone_action_being_taken_unasked(tmp_path, germans, decisions):
    match = ua.Match(Drill(), 1, [None, germans])
    match.set_player(1, "random")
    match.save(tmp_path / "drill.umpire")
    live = LiveMatch(match.path, lambda path: match, pool=None)
    with live.visit(0):
        for _ in ("pick", "order"):
            live.act(0, 0, match.state.legal_actions()[0], implied=False)
    assert len(match.decisions) == decisions
