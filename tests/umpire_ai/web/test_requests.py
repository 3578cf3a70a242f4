"""The host's routes, the pages, and requests that are wrong."""

import base64
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

import umpire_ai as ua
from tests.umpire_ai.web.helpers import API, HOME, QUICK, Chair, create, live_match_of, sit
from umpire_ai.web import create_app

ROSTER = (Path(__file__).parents[3] / "examples/roster.csv").read_bytes()
BAD_BODIES = {
    "empty": b"",
    "cut short": b'{"decision": 0, "action":',
    "a list": b"[]",
    "not UTF-8": b'{"decision": "\xff"}',
    "a missing key": b'{"action": 1}',
    "a stray key": b'{"decision": 0, "action": 1, "seat": 1}',
    "a Boolean": b'{"decision": false, "action": true}',
    "NaN": b'{"decision": NaN, "action": 1}',
    "a huge number": b'{"decision": 0, "action": ' + b"9" * 5000 + b"}",
    "half a character": b'{"\\ud800": "\\ud800"}',
    "deep": b"[" * 200_000,
    "oversized": b'{"decision": 0, "action": 1}' + b" " * 2**20,
}


def upload(content, name="roster.csv"):
    return {"roster": {"name": name, "content": base64.b64encode(content).decode()}}


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", BAD_BODIES)
def test_a_bad_body_is_refused_and_changes_nothing(client, name):
    chair = sit(client)
    standing, folder = chair.settled(), live_match_of(chair).path.parent
    files, headers = files_in(folder), {"content-type": "application/json"}
    seat_paths = [chair.path + path for path in ("/actions", "/undo", "/forms", "/auto")]
    for path in [*seat_paths, f"{API}/matches", f"{API}/imports", f"{API}/games/rhine-battle/seats"]:
        answer = client.post(
            path, content=BAD_BODIES[name], headers=headers | (chair.headers if path in seat_paths else {})
        )
        assert answer.status_code in ((413,) if name == "oversized" and "imports" not in path else (400, 422))
        assert set(answer.json()) == {"error", "message"}
    assert (chair.settled(), files_in(folder)) == (standing, files)


def test_a_body_without_a_length_is_held_to_the_limit(client):
    assert client.post(f"{API}/matches", content=(b" " * 2**16 for _ in range(17))).status_code == 413


def test_nesting_is_counted_outside_strings_only(client):
    deep = []
    for _ in range(40):
        deep = [deep]
    answer = client.post(f"{API}/matches", json={"game": "toy", "options": {"x": deep}})
    assert "32 deep" in answer.json()["message"]
    assert create(client, "toy", [None, None], key='\\"' + "[" * 99)["game"] == "toy"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "rhine-batle"}, "Did you mean 'rhine-battle'"),
        ({"game": "tests.toy:Toy"}, "There is no game"),
        ({"players": [None, "policies.baselines:RandomPolicy"]}, "There is no opponent"),
        ({"players": []}, "2 players"),
        ({"players": [None]}, "2 players"),
        ({"options": {"points": 7}}, "points cannot be 7"),
        ({"options": {"roster": "examples/roster.csv"}}, "in files"),
        ({"files": upload(b"company,type\nus-armored,tigers\n", "../mine.csv")}, "_mine.csv, line 2"),
        ({"files": {"points": {"name": "a", "content": ""}}}, "takes no file"),
        ({"files": {"roster": {"name": "a", "content": "!!"}}}, "base 64"),
        ({"options": {"self": 1}}, "'self' is not known"),
        ({"seed": "soon"}, "seed"),
    ],
)
def test_a_wrong_new_match_says_why(fresh, tmp_path, change, words):
    answer = fresh.post(f"{API}/matches", json={"game": "rhine-battle", **change})
    assert answer.status_code in (404, 422)
    assert words in answer.json()["message"]
    assert list(tmp_path.glob("*.umpire")) == []


def test_an_uploaded_roster_is_played(client):
    counters = sit(client, "race-for-the-rhine", files=upload(ROSTER)).settled()["board"]["counters"]
    assert len([counter for counter in counters if counter["hex"] is None]) == len(ROSTER.splitlines()) - 1


def test_the_seats_follow_the_options(client):
    answer = client.post(f"{API}/games/race-for-the-rhine/seats", json={"options": {"forces": 2}})
    assert answer.json() == ["force-1", "force-2", "germans"]


def test_a_repeated_key_gives_the_same_match_even_after_a_restart(fresh, tmp_path):
    first = create(fresh, key="a")
    assert create(TestClient(create_app(tmp_path), base_url=HOME), key="a") == first
    assert create(fresh, key="b")["id"] != first["id"]
    assert fresh.get(f"{API}/matches").json()["total"] == 2


def test_an_exported_match_is_imported_whole_as_a_copy(client, fresh):
    chair = sit(client)
    standing = chair.choose()
    save = client.get(f"{API}/matches/{chair.entry['id']}/save").content
    copy = Chair(fresh, fresh.post(f"{API}/imports", content=save).json())
    assert copy.settled() == standing
    copy.choose()
    assert chair.settled() == standing
    cut = fresh.post(f"{API}/imports", content=save[: len(save) // 2])
    assert (cut.status_code, cut.json()["message"][:19]) == (422, "The save is damaged")


def test_the_list_has_the_terminals_saves_and_names_a_damaged_one(fresh, tmp_path):
    ua.Match(ua.load_game("rhine-battle", **QUICK), 1, [None, "regular"]).save(tmp_path / "mine.umpire")
    (tmp_path / "notes.umpire").write_text("not a save", encoding="utf-8")
    entries = {entry["file"]: entry for entry in fresh.get(f"{API}/matches").json()["matches"]}
    assert "not an umpire-ai save" in entries["notes.umpire"]["fault"]
    assert Chair(fresh, entries["mine.umpire"]).settled()["players"] == [None, "regular"]


def test_a_discarded_save_is_kept_aside(fresh, tmp_path):
    chair = sit(fresh)
    chair.choose()
    assert fresh.delete(f"{API}/matches/{chair.entry['id']}").status_code == 204
    assert chair.get().status_code == 404
    assert len(ua.Match.load(tmp_path / "deleted" / chair.entry["file"]).decisions) == 1


def test_a_match_started_in_the_same_second_does_not_take_a_discarded_ones_id(fresh, monkeypatch):
    monkeypatch.setattr("umpire_ai.match.save.folder.datetime", SimpleNamespace(now=lambda: datetime(2026, 1, 1)))
    first = sit(fresh)
    fresh.delete(f"{API}/matches/{first.entry['id']}")
    second = sit(fresh)
    assert fresh.delete(f"{API}/matches/{first.entry['id']}").status_code == 404
    assert (first.get().status_code, second.get().status_code) == (404, 200)


def test_a_name_comes_back_as_it_was_typed(client):
    chair = sit(client, "race-for-the-rhine")
    data = {"platoon": "Pa", "name": "<script>'\"&é"}
    answer = chair.post("/forms", revision=chair.choose()["revision"], form="rename", data=data)
    assert answer.headers["content-type"] == "application/json"
    assert data["name"] in [counter["name"] for counter in answer.json()["board"]["counters"]]


def test_every_rule_that_a_campaign_cites_has_a_text(client):
    rules = {rule["id"]: rule for rule in client.get(f"{API}/games/race-for-the-rhine/rules").json()}
    match = ua.play(ua.load_game("race-for-the-rhine", **QUICK), ["doctrine", "random"], 3)
    cited = {rule for event in match.journal() for rule in (event.rule, *event.also) if rule}
    assert len(cited) > 50
    assert cited <= set(rules)
    assert [part["heading"] for part in rules["RFR-11.1"]["parts"]] == ["Published rule", "Our ruling"]


def test_each_address_in_the_catalogue_is_served(client):
    game = next(game for game in client.get(f"{API}/games").json()["games"] if game["name"] == "rhine-battle")
    assert client.get(game["screens"]).headers["content-type"].startswith("text/javascript")
    pages = [client.get(address).text for address in game["rule_pages"]]
    assert 'href="race-for-the-rhine.md"' in pages[0]
    assert 'id="the-twelve-events"' in pages[1]
    assert 'href="../' not in "".join(pages)


@pytest.mark.parametrize("path", ["/static/%2e%2e/app.py", "/static/js", "/games/toy/screens/index.js", "/docs"])
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


def test_the_schema_types_every_response(client):
    schema = client.get("/openapi.json").json()
    assert set(schema["components"]["schemas"]["Board"]["properties"]) == set(ua.Board.__dataclass_fields__)
    for path, methods in schema["paths"].items():
        assert path.startswith(API)
        for operation in methods.values():
            bodies = [body for answer in operation["responses"].values() for body in answer.get("content", {}).values()]
            assert all(body["schema"] for body in bodies), path
