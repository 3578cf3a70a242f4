"""A review through the API."""

import time

from tests.umpire_ai.match.review.games import QUICK, second_try


def test_it_runs_in_the_background_and_its_mistake_can_be_seen_and_tried_again(fresh, tmp_path, monkeypatch):
    monkeypatch.setattr("umpire_ai.match.review.jobs.usual_effort", lambda: QUICK)
    second_try(tmp_path / "lost.umpire")
    [entry] = fresh.get("/api/v1/matches").json()["matches"]
    path = f"/api/v1/matches/{entry['id']}/seats/0/reviews"
    assert fresh.post(f"{path}/1").status_code == 401
    fresh.headers["authorization"] = f"Bearer {entry['seats'][0]['token']}"
    assert [each["score"] for each in fresh.get(path).json()["reviews"]] == [0]
    assert "no finished battle 2" in fresh.post(f"{path}/2").json()["message"]

    run = fresh.post(f"{path}/1").json()
    assert run["status"] in ("waiting", "running")
    while run["status"] in ("waiting", "running"):
        time.sleep(0.5)
        run = fresh.post(f"{path}/1").json()
    [mistake] = run["review"]["mistakes"]
    board = fresh.get(f"{path}/1/decisions/{mistake['decision']}").json()
    assert set(mistake["better_place"]["counters"]) < {counter["id"] for counter in board["counters"]}
    assert fresh.get(f"{path}/1/decisions/0").status_code == 422

    wish = {"decision": mistake["decision"], "key": "once"}
    again, repeated = (fresh.post(f"{path}/1/retries", json=wish).json() for _ in range(2))
    assert again == repeated and again["retry"] and not again["over"] and again["id"] != entry["id"]
    assert len(list(tmp_path.glob("*.umpire"))) == 2


def test_a_seat_cannot_fill_the_hosts_disk_with_second_tries(fresh, tmp_path, monkeypatch):
    monkeypatch.setattr("umpire_ai.web.routes.reviews.MOST_RETRIES", 1)
    decision = second_try(tmp_path / "lost.umpire").state.view(0).decision - 1
    [entry] = fresh.get("/api/v1/matches").json()["matches"]
    fresh.headers["authorization"] = f"Bearer {entry['seats'][0]['token']}"
    path = f"/api/v1/matches/{entry['id']}/seats/0/reviews/1/retries"
    answers = [fresh.post(path, json={"decision": decision, "key": key}) for key in "aab"]
    assert [answer.status_code for answer in answers] == [201, 201, 409]
    assert "restart" in answers[-1].json()["message"]
    assert len(list(tmp_path.glob("*.umpire"))) == 2
