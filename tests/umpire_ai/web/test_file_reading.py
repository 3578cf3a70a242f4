import base64

import pytest
from fastapi.testclient import TestClient

from scenarios.rhine.games.base import PACKAGE
from tests.umpire_ai.web.helpers import API, HOME
from umpire_ai.web import create_app

ROSTER = "Company,Platoon,No.\nbritish-armoured,Squadron HQ,2\n" + ",Sherman Troop,3\n" * 4 + ",Sherman Troop,2\n"


def upload(name, text):
    return {"name": name, "content": base64.b64encode(text.encode()).decode()}


def reading(client, text, option="roster", answers=None, **files):
    body = {"files": {option: upload("mine.csv", text), **files}, "answers": answers or {}}
    return client.post(f"{API}/games/rhine-battle/files/{option}/reading", json=body)


def test_a_question_is_asked_and_its_answer_followed(client):
    first = reading(client, ROSTER).json()
    (question,) = first["questions"]
    assert (first["ready"], question["where"], question["answer"]) == (False, "mine.csv, line 1", None)
    second = reading(client, ROSTER, answers={question["id"]: "teams"}).json()
    assert [row["cells"]["points"] for row in second["rows"]] == ["150", "250", "250", "250", "250", "150"]
    assert (second["ready"], "1,300" in second["summary"]) == (True, True)
    assert not reading(client, ROSTER, answers={question["id"]: "nonsense"}).json()["ready"]


def test_no_match_starts_while_a_question_is_open(client):
    answer = client.post(f"{API}/matches", json={"game": "rhine-battle", "files": {"roster": upload("a.csv", ROSTER)}})
    assert (answer.status_code, "'No.' (C1)" in answer.json()["message"]) == (422, True)


def test_a_fault_is_with_its_row_or_else_with_the_file(client):
    read = reading(client, ROSTER.replace("No.", "Teams").replace("Sherman Troop,2", "Shermn Troop,2")).json()
    assert [row["line"] for row in read["rows"] if row["faults"]] == [7]
    assert read["faults"] == ["mine.csv: A British Armoured Squadron must have 5 of sherman-troop, and this has 4."]


def test_an_unreadable_file_has_only_its_fault(client):
    read = reading(client, '<roster battleScribeVersion="2.03"/>', "collection").json()
    assert (read["ready"], read["columns"]) == (False, [])
    assert read["faults"][0].startswith("mine.csv is a BattleScribe roster")


def test_uploaded_data_bears_on_the_reading(client):
    allies = (PACKAGE / "data" / "allies.toml").read_text(encoding="utf-8").replace("Sherman Troop", "Grizzly Troop")
    text = ROSTER.replace("No.", "Teams").replace("Sherman", "Grizzly")
    assert not reading(client, text).json()["ready"]
    assert reading(client, text, data=upload("allies.toml", allies)).json()["ready"]


@pytest.mark.parametrize(
    ("path", "status"),
    [("rhine-battle/files/data", 404), ("toy/files/roster", 404), ("rhine-battle/files/roster", 422)],
)
def test_a_wrong_request_is_refused(client, path, status):
    assert client.post(f"{API}/games/{path}/reading", json={}).status_code == status


def test_a_seat_may_not_have_files_read(tmp_path):
    app = create_app(tmp_path, host="127.0.0.1")
    token = app.state.context.tokens.issue("guest")
    with TestClient(app, base_url=HOME, headers={"authorization": f"Bearer {token}"}) as guest:
        assert reading(guest, ROSTER).status_code == 403
