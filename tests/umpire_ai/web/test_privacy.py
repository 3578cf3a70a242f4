"""A seat is sent only what it may know, and only its own token opens it."""

import json
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient

from tests.umpire_ai.web.helpers import API, HOME, Chair, create, live_match_of, sit
from umpire_ai.web import create_app

SEED = 271828182845904523536028747135266249
SEAT_ROUTES = [
    ("GET", "", None),
    ("GET", "/hint?decision=0", None),
    ("GET", "/moments/1", None),
    ("GET", "/verification", None),
    ("GET", "/diary", None),
    ("GET", "/board.svg", None),
    ("GET", "/overlays/sight?hex=A1", None),
    ("GET", "/paths/0", None),
    ("POST", "/actions", {"decision": 0, "action": 0}),
    ("POST", "/group-orders", {"revision": "x", "units": ["Ta"], "place": "A1"}),
    ("POST", "/put-down", {"revision": "x"}),
    ("POST", "/undo", {"revision": "x"}),
    ("POST", "/undo-request", {"revision": "x"}),
    ("POST", "/undo-answer", {"revision": "x", "agree": True}),
    ("POST", "/concession", {"revision": "x"}),
    ("POST", "/forms", {"revision": "x", "form": "rename", "data": {}}),
    ("POST", "/auto", {"decision": 0, "span": "game"}),
    ("DELETE", "/auto", None),
    ("GET", "/reviews", None),
    ("POST", "/reviews/1", None),
    ("GET", "/reviews/1/decisions/0", None),
    ("POST", "/reviews/1/retries", {"decision": 0}),
]


def ask_everything(chair):
    """Good requests and bad, none of which changes the match."""
    standing = chair.settled()
    now = {"decision": standing["decision"]}
    answers = [
        chair.get(),
        chair.get("/board.svg"),
        chair.get("/overlays/sight", hex="N14"),
        chair.get("/overlays/enemy-guns"),
        chair.get(cursor=standing["cursor"]),
        chair.get(f"/moments/{standing['moments'][-1]}"),
        chair.get(f"/moments/{standing['moments'][-1]}", through=1),
        chair.get("/verification"),
        chair.post("/actions", action=99_999, **now),
        chair.post("/actions", action=0, decision=9999),
        chair.post("/auto", span="?", **now),
        chair.post("/forms", revision=standing["revision"], form="?", data={}),
    ]
    assert [answer.status_code for answer in answers] == [*[200] * 6, 403, 409, 422, 409, 422, 422]
    # The length is that of the compressed answer.
    return [(answer.text, answer.headers["content-length"]) for answer in answers]


@pytest.mark.rule("RFR-11.2", "RFR-15.1")
def test_no_response_holds_a_hidden_platoon_the_length_or_the_seed(client):
    chair, hidden = sit(client, seed=SEED), 0
    match = None
    for _ in range(3):
        chair.auto("turn")
        ask_everything(chair)
        match = live_match_of(chair).match
        germans = match.state.position.germans
        hidden += sum(platoon.hidden for platoon in germans)
        unseen = {p.name for p in germans if p.hidden} - {p.name for p in germans if not p.hidden}
        text = "".join(chair.texts)
        assert [name for name in unseen if f'"{name}' in text or f"{name} (" in text] == []
        board = chair.settled()["board"]
        assert sum(counter["side"] == 1 for counter in board["counters"]) == sum(not p.hidden for p in germans)
        assert "5 to 8" in board["victory"]["standing"]
    assert hidden > 0
    for secret in (str(SEED), match.salt, "turn_limit", "will last", "budget", '"reason"'):
        assert secret not in text + json.dumps(chair.entry)
    # The same words are found once they are no longer secret.
    end = json.dumps(chair.auto("game"))
    assert all(secret in end for secret in (str(SEED), match.salt, "turn_limit", "budget", '"reason"'))
    assert chair.get(f"/moments/{chair.settled()['moments'][0]}", through=1).status_code == 200


@pytest.mark.rule("RFR-11.2", "RFR-15.1")
def test_responses_are_the_same_to_the_byte_whatever_the_secrets(client):
    chair = sit(client, seed=2)
    chair.auto("turn")
    chair.auto("turn")
    store = live_match_of(chair).match._store
    truth, answers = store.history.state, ask_everything(chair)
    worlds = [truth.view(0).sample(seed) for seed in range(4)]
    for name in ("turn_limit", "hidden_platoons", "dice"):
        assert any(world.secrets(0)[name] != truth.secrets(0)[name] for world in worlds)
    for world in worlds:
        last = replace(store.history.steps[-1], snapshot=world)
        store.history = replace(store.history, state=world, steps=(*store.history.steps[:-1], last))
        assert ask_everything(chair) == answers


def test_a_secret_decision_changes_nothing_that_the_other_seat_is_sent(client):
    entry = create(client, players=[None, None], options={"placement": "policy"})
    allies, germans = Chair(client, entry, 0), Chair(client, entry, 1)
    before = allies.settled()
    assert germans.choose("Deploy")["decision"] == 1
    assert allies.settled() == before


@pytest.mark.parametrize(("method", "path", "body"), SEAT_ROUTES)
def test_a_seat_opens_only_to_its_own_token(client, method, path, body):
    entry, other = (create(client, "toy", [None, None]) for _ in range(2))
    own = entry["seats"][0]["token"]
    others = [entry["seats"][1]["token"], other["seats"][0]["token"], own[:-1], own.replace(".0.", ".1."), "host.0"]
    address = Chair(client, entry).path + path
    for token in others:
        assert (
            client.request(method, address, json=body, headers={"authorization": f"Bearer {token}"}).status_code == 403
        )
    assert client.request(method, address, json=body).status_code == 401
    assert Chair(client, entry).settled()["decision"] == 0


def test_those_are_all_the_seat_routes(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert sum(len(methods) for path, methods in paths.items() if "{seat}" in path) == len(SEAT_ROUTES)


def test_the_computers_seat_has_no_token(client):
    assert create(client)["seats"][1]["token"] is None


def test_a_seats_token_is_not_the_hosts(client):
    chair = sit(client, "toy", [None, None])
    match = f"/matches/{chair.entry['id']}"
    for method, path in [("GET", f"{match}/save"), ("GET", match), ("DELETE", match), ("GET", "/matches")]:
        assert client.request(method, API + path, headers=chair.headers).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"host": "127.0.0.1.example.test"},
        {"host": "example.test@127.0.0.1"},
        {"host": "192.0.2.7"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(fresh, tmp_path, headers):
    assert fresh.get("/", headers=headers).status_code == 403
    assert fresh.post(f"{API}/matches", json={"game": "rhine-battle"}, headers=headers).status_code == 403
    assert list(tmp_path.glob("*.umpire")) == []


def test_our_own_host_and_origin_are_let_in(client):
    assert client.get("/", headers={"host": "localhost:8765", "origin": "http://localhost:8765"}).status_code == 200


def test_on_a_network_everything_needs_a_token(tmp_path):
    app = create_app(tmp_path, host="127.0.0.1")
    client, host = TestClient(app, base_url=HOME), {"authorization": f"Bearer {app.state.context.tokens.issue('host')}"}
    pages = ["/", "/static/js/main.js", "/openapi.json", f"{API}/games"]
    assert {client.get(path).status_code for path in [*pages, f"{API}/matches", "/?token=host.0"]} == {401}
    entry = create(client, headers=host)
    # A seat's link opens the pages, but none of the host's routes.
    assert client.get("/", params={"token": entry["seats"][0]["token"]}).status_code == 200
    assert {client.get(path).status_code for path in pages} == {200}
    save = f"{API}/matches/{entry['id']}/save"
    guest = {"authorization": f"Bearer {client.cookies['umpire-guest']}"}
    assert [client.get(save, headers=headers).status_code for headers in ({}, guest, host)] == [401, 403, 200]
    by_name = [client.get("/", headers={**host, "host": name}).status_code for name in ("192.0.2.7:80", "example.test")]
    assert by_name == [200, 403]
