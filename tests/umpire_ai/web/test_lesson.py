"""The lesson and the start page's pictures, through the API."""

from tests.umpire_ai.web.helpers import API, Chair
from umpire_ai.web.models import Standing


def test_the_lesson_is_coached_and_is_not_in_the_record(fresh):
    chair = Chair(fresh, fresh.post(f"{API}/matches", json={"game": "rhine-battle", "lesson": True}).json())
    standing = chair.settled()
    assert Standing.model_validate(standing, extra="forbid").coaching.action in [
        choice["action"] for choice in standing["board"]["choices"]
    ]
    chair.post("/concession", revision=standing["revision"])
    record = fresh.get(f"{API}/record").json()
    assert (record["games"], record["left_out"], record["lessons"]) == ([], ["1 lesson"], 0)


def test_a_lesson_that_cannot_be_had_is_refused(client):
    none = client.post(f"{API}/matches", json={"game": "toppling-the-reich", "lesson": True})
    assert (none.status_code, none.json()["message"]) == (404, "toppling-the-reich has no lesson.")
    mixed = client.post(f"{API}/matches", json={"game": "rhine-battle", "lesson": True, "players": [None, None]})
    assert "settles its own options and players" in mixed.json()["message"]


def test_the_lessons_picture_shows_no_german(client):
    board = client.get(f"{API}/games/rhine-battle/picture", params={"lesson": True}).json()
    assert [counter["side"] for counter in board["counters"]] == [0, 0, 0]
