"""Requests that are nearly right. Each must succeed, or be refused with a 4xx."""

import base64
import errno
import json
import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.forgery import mutated
from tests.ordeal import require_clean
from tests.umpire_ai.web.helpers import API, QUICK, sit

ROSTER = base64.b64encode((Path(__file__).parents[3] / "examples/roster.csv").read_bytes()).decode()
EXAMPLES = int(os.environ.get("UMPIRE_EXAMPLES", "15"))
HOST_BODIES = {
    "/games/rhine-battle/forces": {"points": 500, "sector": "panzer", "seed": 1},
    "/matches": {"game": "toy", "players": [None, None], "seed": 1, "key": "k", "options": {"turns": 3}, "files": {}},
    "/games/race-for-the-rhine/seats": {
        "options": {"forces": 2, "pool": 1, "company": "british-armoured", "silent_detection": True, **QUICK},
        "files": {"roster": {"name": "roster.csv", "content": ROSTER}},
    },
}
SEAT_BODIES = {
    "/actions": lambda now: {"decision": now["decision"], "action": now["board"]["choices"][0]["action"]},
    "/undo": lambda now: {"force": True},
    "/forms": lambda now: {"form": "rename", "data": {"platoon": "Pa", "name": "Red"}},
    "/auto": lambda now: {"decision": now["decision"], "span": "decision"},
}
seeded = settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)
SPLICES = st.none() | st.none() | st.tuples(st.integers(0, 200), st.integers(0, 3), st.binary(max_size=3))


def post(client, path, body, seed, splice, headers):
    content = json.dumps(body if splice else mutated(body, Random(seed))).encode()
    if splice:
        at, cut, junk = splice[0] % len(content), *splice[1:]
        content = content[:at] + junk + content[at + cut :]
    return require_clean(client.post(path, content=content, headers={"content-type": "application/json", **headers}))


@pytest.mark.parametrize("route", HOST_BODIES)
@seeded
@given(seed=st.integers(), splice=SPLICES)
def test_a_hosts_request(client, route, seed, splice):
    post(client, API + route, HOST_BODIES[route], seed, splice, {})


@pytest.fixture(scope="module")
def chair(client):
    return sit(client, "race-for-the-rhine", [None, None])


@pytest.mark.parametrize("route", SEAT_BODIES)
@seeded
@given(seed=st.integers(), splice=SPLICES)
def test_a_seats_request_changes_nothing_if_it_is_refused(chair, route, seed, splice):
    before = chair.settled()
    body = {"revision": before["revision"], **SEAT_BODIES[route](before)}
    if post(chair.client, chair.path + route, body, seed, splice, chair.headers).is_error:
        assert chair.settled() == before
    while (now := chair.settled())["undo"] != "none":
        chair.post("/undo", revision=now["revision"], force=True)


def test_an_upload_to_a_full_disk_is_refused(client, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", full)
    answer = client.post(f"{API}/imports", content=b"x")
    assert (answer.status_code, "No space" in answer.json()["message"]) == (409, True)


def test_an_uploaded_save_may_be_at_most_32_mb(client):
    assert client.post(f"{API}/imports", content=(bytes(2**20) for _ in range(33))).status_code == 413
