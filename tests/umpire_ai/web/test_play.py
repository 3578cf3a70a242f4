"""Playing through the API."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

import umpire_ai as ua
from tests.umpire_ai.web.helpers import API, HOME, QUICK, Chair, create, live_match_of, sit
from umpire_ai.match.save.store import SaveFile
from umpire_ai.web import ai_pool, create_app, live_match
from umpire_ai.web.models import Standing


def saved(chair):
    return ua.Match.load(live_match_of(chair).path)


def test_a_match_over_http_is_the_match_that_the_library_plays(client):
    chair = sit(client, seed=4)
    end = chair.auto("game")
    match, stand_in = ua.Match(ua.load_game("rhine-battle", **QUICK), 4, [None, "doctrine"]), ua.load_policy("doctrine")
    while not match.state.is_over:
        match.apply(stand_in.act(match.state.view(0)))
        match.advance()
    assert end["events"] == [event.to_dict() for event in match.journal(0)]
    assert "reasons" in [event["kind"] for event in end["events"]]
    assert Standing.model_validate(end, extra="forbid").status == "over"
    assert chair.get("/verification").json()["matches"] is True


def test_a_repeated_order_is_carried_out_once(client):
    chair = sit(client)
    action = chair.settled()["board"]["choices"][0]["action"]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: chair.post("/actions", decision=0, action=action), range(6)))
    assert {(answer.status_code, answer.json()["decision"]) for answer in answers} == {(200, 1)}
    assert [decision.action for decision in saved(chair).decisions] == [action]


@pytest.mark.parametrize("decision", [0, 2])
def test_an_order_for_another_decision_is_stale(client, decision):
    chair = sit(client)
    legal = chair.choose()["board"]["choices"][0]["action"]
    answer = chair.post("/actions", decision=decision, action=legal)
    assert (answer.status_code, answer.json()["error"]) == (409, "stale")
    assert len(saved(chair).decisions) == 1


def test_an_order_from_a_window_that_missed_an_undo_is_stale(client):
    chair = sit(client)
    first, second, third = [choice["action"] for choice in chair.settled()["board"]["choices"][:3]]
    old = chair.post("/actions", decision=0, action=first).json()
    chair.post("/undo", revision=old["revision"])
    new = chair.post("/actions", decision=0, action=second).json()
    answers = [chair.post("/actions", decision=1, action=third, revision=each["revision"]) for each in (old, new, new)]
    assert [answer.status_code for answer in answers] == [409, 200, 200]
    assert len(saved(chair).decisions) == 2


def test_a_repeated_undo_goes_back_once(client):
    chair = sit(client)
    chair.choose()
    standing = chair.choose()
    assert standing["undo"] == "silent"
    assert [chair.post("/undo", revision=standing["revision"]).status_code for _ in range(2)] == [200, 409]
    assert chair.settled()["decision"] == 1


def test_an_undo_past_dice_must_be_forced_and_resends_the_journal(client):
    chair = sit(client)
    chair.auto("turn")
    standing = chair.auto("turn")
    assert standing["undo"] == "forced"
    assert chair.post("/undo", revision=standing["revision"]).json()["error"] == "undo_needs_force"
    assert chair.get(cursor=standing["cursor"]).json()["events"] == []
    chair.post("/undo", revision=standing["revision"], force=True)
    after = chair.get(cursor=standing["cursor"]).json()
    assert after["first_event"] == 0
    assert 0 < len(after["events"]) < len(standing["events"])
    assert saved(chair).forced_undos == (1, 0)


def test_a_cursor_gives_only_later_events_and_each_moment_has_its_board(client):
    chair = sit(client)
    before = chair.auto("step")
    whole = chair.auto("step")
    news = chair.get(cursor=before["cursor"]).json()
    assert before["events"] + news["events"] == whole["events"]
    boards = [chair.get(f"/moments/{moment}").json() for moment in news["moments"]]
    # Each deployment puts one more counter on the table.
    placed = [sum(c["side"] == 0 and c["hex"] is not None for c in board["counters"]) for board in boards]
    assert placed[:3] == [1, 2, 3]
    assert chair.get("/moments/99999").status_code == 404


def test_a_handover_ends_with_its_span(client):
    chair = sit(client)
    assert chair.auto("decision")["decision"] == 1
    assert [chair.auto("turn")["board"]["spans"]["turn"] for _ in range(2)] == ["1", "2"]
    refused = chair.post("/auto", decision=chair.settled()["decision"], span="week")
    assert refused.status_code == 422
    assert "battle" in refused.json()["message"]


def test_a_player_can_take_command_again(client):
    chair = sit(client, "race-for-the-rhine")
    assert chair.post("/auto", decision=0, span="game").json()["delegated"] == "game"
    assert chair.request("DELETE", "/auto").json()["delegated"] is None
    assert chair.settled()["status"] == "yours"


def test_a_hint_is_legal_and_changes_nothing(client):
    chair = sit(client)
    before = chair.settled()
    hint = chair.get("/hint", decision=0).json()
    assert hint["actions"][0] in [choice["action"] for choice in before["board"]["choices"]]
    assert chair.settled() == before


def test_a_waiting_seat_hears_of_the_other_persons_order(client):
    entry = create(client, players=[None, None])
    allies, germans = Chair(client, entry, 0), Chair(client, entry, 1)
    before = germans.settled()
    assert (before["status"], before["board"]["choices"]) == ("waiting", [])
    assert germans.get(revision=before["revision"], wait=0.05).json() == before
    with ThreadPoolExecutor(1) as pool:
        news = pool.submit(germans.get, revision=before["revision"])
        allies.choose()
    assert news.result().json()["revision"] != before["revision"]


def test_a_strangers_game_plays_with_no_doctrine(client):
    assert sit(client, "toy", [None, "random"]).auto("game")["status"] == "over"


def test_a_new_server_resumes_with_the_same_links_and_plays_the_computers_move(fresh, tmp_path):
    entry = create(fresh, players=["doctrine", None])
    assert ua.Match.load(tmp_path / entry["file"]).decisions == []
    with TestClient(create_app(tmp_path), base_url=HOME) as later:
        standing = Chair(later, entry, 1).settled()
    assert standing["status"] == "yours"
    assert Chair(fresh, entry, 1).settled() == standing


def test_orders_given_in_the_terminal_are_found(client):
    chair = sit(client)
    chair.settled()
    match = saved(chair)
    match.apply(match.state.legal_actions()[0])
    assert chair.choose()["decision"] == 2


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="It kills a process by a POSIX signal.")
def test_play_goes_on_after_a_worker_dies(fresh):
    chair = sit(fresh)
    os.kill(fresh.app.state.context.pool.run(os.getpid), signal.SIGKILL)
    assert chair.auto("decision")["decision"] == 1


def test_a_failing_opponent_stalls_play_without_telling_why_and_is_tried_again(client, monkeypatch):
    def fail(*_):
        raise RuntimeError("Panthers at K12")

    monkeypatch.setattr(live_match, "RETRY_SECONDS", 0)
    chair = Chair(client, create(client, players=["doctrine", None]), 1)
    with monkeypatch.context() as broken:
        broken.setattr(ai_pool.RemotePolicy, "act", fail)
        while chair.get().json()["fault"] is None:
            pass
    while (standing := chair.get().json())["status"] != "yours":
        pass
    assert standing["fault"] is None
    assert "Panthers at K12" not in "".join(chair.texts)


def test_a_full_disk_is_in_every_standing_and_play_goes_on_when_there_is_room(client, monkeypatch):
    def write_change(file, old, new):
        file.path.touch()  # A transaction that is rolled back has still written to the file.
        raise ua.SaveError("The disk is full.")

    chair = sit(client, "toy", [None, "random"], options={"turns": 50})
    with monkeypatch.context() as full:
        full.setattr(live_match, "RETRY_SECONDS", 0)
        full.setattr(SaveFile, "write_change", write_change)
        standing = chair.post("/auto", decision=0, span="turn").json()
        for _ in range(20):
            standing = standing if standing["fault"] else chair.get(revision=standing["revision"], wait=0.2).json()
        told = [(each["fault"], each["delegated"]) for each in (chair.get().json() for _ in range(20))]
        assert told == [("The disk is full.", "turn")] * 20
    while (standing := chair.get().json())["status"] != "yours":
        pass
    assert (standing["fault"], standing["board"]["spans"]["turn"]) == (None, "2")


def test_the_record_shows_that_a_game_was_handed_over(fresh):
    sit(fresh, "christmas-on-the-rhine", (None, "random"), options={}).auto("decision")
    (entry,) = fresh.get(f"{API}/matches").json()["matches"]
    chair = Chair(fresh, entry)
    chair.post("/concession", revision=chair.settled()["revision"])
    (line,) = fresh.get(f"{API}/record").json()["games"][0]["lines"]
    assert (line["aided"]["lost"], line["unaided"]["lost"]) == (1, 0)
