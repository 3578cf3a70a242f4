"""What another front-end relies on: compression, pictures, forces, pages from other origins, and the schema."""

import gzip
from concurrent.futures import ThreadPoolExecutor, wait
from xml.etree import ElementTree

import pytest
from fastapi.testclient import TestClient

import umpire_ai as ua
from scenarios.rhine import generate_force
from tests.umpire_ai.web.helpers import API, HOME, create, live_match_of, sit
from umpire_ai.web import create_app
from umpire_ai.web.catalogue import GameCatalogue

PAGE = "http://localhost:5173"
FROM_PAGE = {"origin": PAGE}
PREFLIGHT = {"access-control-request-method": "POST", "access-control-request-headers": "authorization,content-type"}
ALLOWED = "access-control-allow-origin"


def as_sent(chair, encoding, **query):
    headers = chair.headers | {"accept-encoding": encoding}
    with chair.client.stream("GET", chair.path, headers=headers, params=query) as answer:
        return b"".join(answer.iter_raw())


def test_a_standing_is_compressed_for_those_who_ask_even_after_a_wait(client):
    chair = sit(client)
    revision = chair.settled()["revision"]
    plain, packed = as_sent(chair, "identity"), as_sent(chair, "gzip")
    assert gzip.decompress(packed) == plain
    assert len(packed) < len(plain) / 5
    assert as_sent(chair, "gzip", revision=revision, wait=0.01) == packed


def test_the_picture_is_the_seats_own_board(client):
    chair = sit(client)
    moment, match = chair.settled()["moments"][-1], live_match_of(chair).match
    answer = chair.get("/board.svg")
    assert answer.headers["content-type"] == "image/svg+xml"
    assert answer.text == match.state.view(0).board().to_svg() != match.state.view(1).board().to_svg()
    then = ua.Board.from_dict(chair.get(f"/moments/{moment}").json())
    chair.choose()
    assert chair.get("/board.svg", moment=moment).text == then.to_svg()
    assert chair.get("/board.svg", moment=9999).status_code == 404


def test_a_name_in_the_picture_stays_text(client):
    chair, name = sit(client, "toy", [None, None]), "</title><script>\"'&é</script>"
    chair.post("/forms", revision=chair.settled()["revision"], form="rename", data={"name": name})
    parts = list(ElementTree.fromstring(chair.get("/board.svg").content).iter())
    assert any(name in (part.text or "") for part in parts)
    assert not any(part.tag.endswith("script") for part in parts)


@pytest.mark.rule("RFR-12.2")
def test_a_force_is_the_librarys(client):
    answer = client.post(f"{API}/games/rhine-battle/forces", json={"points": 900, "sector": "parachute", "seed": "7"})
    assert answer.json() == generate_force(900, "parachute", seed=7)


@pytest.mark.parametrize(
    ("game", "change", "status", "words"),
    [
        ("rhine-battle", {"points": 10_001}, 422, "10000"),
        ("race-for-the-rhine", {"sector": "panser"}, 422, "Did you mean 'panzer'"),
        ("rhine-battle", {"options": {"data": "."}}, 422, "not as a path"),
        ("toy", {}, 404, "no force generator"),
    ],
)
def test_a_wrong_force_says_why(client, game, change, status, words):
    answer = client.post(f"{API}/games/{game}/forces", json={"points": 900, "sector": "panzer", **change})
    assert (answer.status_code, words in answer.json()["message"]) == (status, True)


def test_a_queue_for_forces_does_not_hold_up_a_seat(client):
    """There are more requests than the server has threads."""
    chair, context = sit(client, "toy", [None, None]), client.app.state.context
    body = {"points": 900, "sector": "none"}
    with ThreadPoolExecutor(46) as callers:
        with context.pool.spare:
            queue = [callers.submit(client.post, f"{API}/games/rhine-battle/forces", json=body) for _ in range(45)]
            wait(queue, timeout=0.5)
            assert callers.submit(chair.get).result(timeout=60).status_code == 200
            assert not any(each.done() for each in queue)
        assert {each.result().status_code for each in queue} == {422}


def allowing(folder, *origins, **more):
    app = create_app(folder, allow_origins=origins, games=["tests.toy:Toy"], **more)
    return TestClient(app, base_url=HOME, raise_server_exceptions=False)


def test_no_other_page_is_allowed_by_default(client):
    for answer in (client.get(f"{API}/games", headers=FROM_PAGE), client.options("/", headers=FROM_PAGE | PREFLIGHT)):
        assert (answer.status_code, answer.headers.get(ALLOWED)) == (403, None)


def test_an_allowed_page_plays_and_no_other_does(tmp_path):
    client = allowing(tmp_path, PAGE)
    assert client.options(f"{API}/matches", headers=FROM_PAGE | PREFLIGHT).headers[ALLOWED] == PAGE
    assert create(client, "toy", [None, None], headers=FROM_PAGE)["game"] == "toy"
    assert client.get("/", headers={"origin": HOME}).status_code == 200
    others = ["http://localhost:5174", "https://localhost:5173", "http://localhost", f"{PAGE}.example.test", "null"]
    for headers in [*({"origin": each} for each in others), FROM_PAGE | {"host": "example.test"}]:
        for answer in (client.get("/", headers=headers), client.options("/", headers=headers | PREFLIGHT)):
            assert (answer.status_code, answer.headers.get(ALLOWED)) == (403, None)


def test_an_allowed_page_needs_the_same_tokens_and_can_read_every_refusal(tmp_path, monkeypatch):
    client = allowing(tmp_path, PAGE, host="127.0.0.1")
    host = FROM_PAGE | {"authorization": f"Bearer {client.app.state.context.tokens.issue('host')}"}
    monkeypatch.setattr(GameCatalogue, "catalogue", lambda _: 1 / 0)
    answers = [
        client.options(f"{API}/matches", headers=FROM_PAGE | PREFLIGHT),
        client.get(f"{API}/matches", headers=host),
        client.get(f"{API}/matches", headers=FROM_PAGE),
        client.get(f"{API}/matches/x/seats/0", headers=host),
        client.post(f"{API}/matches", content=bytes(2**21), headers=host),
        client.get(f"{API}/games", headers=host),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 401, 403, 413, 500]
    assert {answer.headers[ALLOWED] for answer in answers} == {PAGE}
    assert not any("access-control-allow-credentials" in answer.headers for answer in answers)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("HTTP://LocalHost:5173/", PAGE),
        ("https://example.test:443", "https://example.test"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("http://[::1]", "http://[::1]"),
        ("https://bücher.test", "https://xn--bcher-kva.test"),
    ],
)
def test_an_origin_is_matched_as_a_browser_spells_it(tmp_path, typed, sent):
    assert allowing(tmp_path, typed).get("/", headers={"origin": sent}).headers[ALLOWED] == sent


@pytest.mark.parametrize(
    "typed",
    ["*", "null", "", "localhost:5173", "http://*.test", f"{PAGE}/game", "file://", "http://a@b", "http://a:70000"],
)
def test_what_is_not_one_origin_is_refused(tmp_path, typed):
    with pytest.raises(ua.OptionError, match="is not an origin"):
        create_app(tmp_path, allow_origins=[typed])


def test_the_schema_closes_the_servers_sets_and_leaves_a_games_open(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert client.get("/nowhere").json()["error"] in schemas["Problem"]["properties"]["error"]["enum"]
    for part in ("Board", "Hex", "Look", "Mark", "Counter", "Choice", "Event"):
        assert "'enum'" not in str(schemas[part])
