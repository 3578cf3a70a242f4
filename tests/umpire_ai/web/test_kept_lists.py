"""The collection that the server keeps, through its routes."""

import base64
import csv
import errno
import io
import os
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import umpire_ai as ua
from scenarios.rhine.collection.holdings import Collection, Models, Pieces
from scenarios.rhine.collection.reading import read_collection
from scenarios.rhine.data.rulebook import shipped
from tests.umpire_ai.web.helpers import API, HOME
from umpire_ai.web import create_app

LIST = f"{API}/games/rhine-battle/lists/collection"
EXAMPLE = Path(__file__).parents[3] / "examples" / "collection.csv"
# As the first release with lists wrote it.
STORED = '{"version": 1, "unit": "cm", "stock": {"woods": [{"count": 2, "sides": [30.0, 15.0], "unit": "cm"}]}}'


def lot(count, *sides, unit="in"):
    return {"count": count, "sides": list(sides), "unit": unit}


def change(client, stock, **more):
    return client.patch(LIST, json={"stock": stock, **more})


def upload(content, name="mine.csv"):
    return {"name": name, "content": base64.b64encode(content).decode()}


def stock_in(client, content):
    return client.post(f"{LIST}/stock", json=upload(content)).json()


def read_back(client, folder):
    (folder / "out.csv").write_bytes(client.get(f"{LIST}/file").content)
    return read_collection(shipped(), folder / "out.csv").collection


@pytest.fixture
def file(tmp_path):
    (tmp_path / "lists").mkdir()
    return tmp_path / "lists" / "rhine-collection.json"


def test_it_outlasts_the_server_is_shared_by_both_games_and_starts_a_match(fresh, tmp_path):
    change(fresh, {"Panzer IV": [lot(5)], "Tiger": [lot(1)], "woods": [lot(2, 6, 10)]}, unit="cm")
    change(fresh, {"Tiger": [], "road": [lot(4, 30, unit="cm")]})
    with TestClient(create_app(tmp_path), base_url=HOME) as later:
        kept = later.get(f"{API}/games/race-for-the-rhine/lists/collection").json()
        assert (kept["unit"], kept["summary"]) == ("cm", "5 models and 6 pieces of terrain.")
        files = {"collection": upload(later.get(f"{LIST}/file").content)}
        new = {"game": "rhine-battle", "options": {"tabletop": True, "placement": "quick"}, "files": files}
        save = later.post(f"{API}/matches", json=new).json()["file"]
    terrain = Pieces("road", 4, 300), Pieces("woods", 2, 254, 152)
    assert ua.Match.load(tmp_path / save).game.kit.collection == Collection((Models("panzer-iv", 5),), terrain)


def test_the_first_format_is_read(fresh, file):
    file.write_text(STORED, encoding="utf-8")
    kept = fresh.get(LIST).json()
    assert (kept["unit"], kept["stock"], kept["fault"]) == ("cm", {"woods": [lot(2, 30, 15, unit="cm")]}, None)


def test_every_model_and_ground_can_be_ticked(fresh, tmp_path):
    items = [item for group in fresh.get(LIST).json()["groups"] for item in group["items"]]
    largest = {item["name"]: [lot(9999, *[side["most_inches"] for side in item["sides"]])] for item in items}
    assert change(fresh, largest).json()["stock"] == largest
    collection, book = read_back(fresh, tmp_path), shipped()
    teams = {team.key for kind in book.german_types for team in kind.teams}
    assert {models.team for models in collection.models} == teams | {"infantry"}
    assert {pieces.ground for pieces in collection.terrain} == {*book.mechanics.ground, "road"} - {"open"}


@pytest.mark.parametrize(
    ("stock", "free"),
    [({"observer": [lot(1)], "woods": [lot(1)]}, "Germans may field any"), ({"StuG": [lot(1)]}, "table may have any")],
)
def test_the_summary_says_what_is_left_free(fresh, stock, free):
    summary = change(fresh, stock).json()["summary"]
    assert (free in summary, summary.count("may")) == (True, 1)


def test_the_example_is_imported_in_its_own_units_and_exported_alike(fresh, tmp_path):
    stock = stock_in(fresh, EXAMPLE.read_bytes())
    assert (stock["woods"], stock["rise"]) == ([lot(3, 8, 6), lot(2, 12, 8)], [lot(2, 30, 20, unit="cm")])
    assert fresh.get(LIST).json()["stock"] == {}
    change(fresh, stock)
    assert read_back(fresh, tmp_path) == read_collection(shipped(), EXAMPLE).collection


def test_any_size_survives_import_and_export_to_the_millimetre(fresh, tmp_path):
    rng = random.Random(1)
    sizes = {(rng.randint(600, 1829), rng.randint(1, 599)) for _ in range(300)}
    text = "item,count,size\n" + "".join(f"woods,1,{length} x {width} mm\n" for length, width in sizes)
    change(fresh, stock_in(fresh, text.encode()))
    assert {(each.length_mm, each.width_mm) for each in read_back(fresh, tmp_path).terrain} == sizes


def test_an_export_is_safe_in_a_spreadsheet_and_reads_back_the_same(fresh, tmp_path):
    names = ["=SUM(9)", "+Maus", "-Maus", "@Maus", 'Zoë\'s "Ratte", big;=1', "a|b", "E" * 100, "Brummbär"]
    names += ["Panter", "Sherman", "wall", "item", "Maus x3", "10 cm figures"]
    rows = [("item", "count"), *((f"{name} (stand-in)", 2) for name in names)]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    stock = stock_in(fresh, text.getvalue().encode())
    assert change(fresh, stock).status_code == 200
    assert read_back(fresh, tmp_path) == Collection(tuple(sorted(Models(name, 2) for name in names)))
    exported = fresh.get(f"{LIST}/file").content
    assert stock_in(fresh, exported) == stock
    for separator in ",;":
        cells = [
            cell for row in csv.reader(exported.decode("utf-8-sig").splitlines(), delimiter=separator) for cell in row
        ]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize(
    ("stock", "said"),
    [
        ({"woods": [lot(1, 80, 6)]}, "larger than the table"),
        ({"road": [lot(1, 12, 2)]}, "is no length"),
        ({"Tiger": [lot(1, 3)]}, "only terrain has a size"),
        ({"Tiger": [lot(10_000)]}, "from 0 to 9,999"),
        ({"Tiger": [lot(0)]}, "greater than or equal to 1"),
        ({"Pz IV": [lot(1)]}, "no item called 'Pz IV'"),
        ({"Sherman": [lot(1)]}, "no item called 'Sherman'"),
        ({"Total (stand-in)": [lot(1)]}, "no item called 'Total (stand-in)'"),
        ({"a\nb (stand-in)": [lot(1)]}, "is no name"),
        ({"woods": [lot(1)] * 1000}, "at most 1,000 lines"),
    ],
)
def test_a_change_that_could_not_start_a_game_is_refused_whole(fresh, stock, said):
    change(fresh, {"StuG": [lot(3)]})
    answer = change(fresh, {"Panther": [lot(2)], **stock} if len(str(stock)) < 200 else stock)
    assert (answer.status_code, said in answer.json()["message"]) == (422, True)
    assert fresh.get(LIST).json()["stock"] == {"StuG": [lot(3)]}


def test_a_file_with_an_open_question_is_not_taken(fresh):
    assert stock_in(fresh, b"item,count\nPanter,3")["message"].startswith("mine.csv, line 2: 'Panter'")


def test_changes_from_several_devices_at_once_are_all_kept(fresh):
    names = ["Tiger", "Panther", "StuG", "Marder", "Puma", "Wespe", "woods", "road"]
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(lambda name: change(fresh, {name: [lot(2)]}), names))
    assert fresh.get(LIST).json()["stock"] == {name: [lot(2)] for name in names}


def test_a_full_disk_leaves_the_old_list(fresh, file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    change(fresh, {"StuG": [lot(3)]})
    monkeypatch.setattr(os, "fsync", full)
    answer = change(fresh, {"StuG": [lot(4)]})
    assert (answer.status_code, "No space left" in answer.json()["message"]) == (409, True)
    assert (fresh.get(LIST).json()["stock"], list(file.parent.iterdir())) == ({"StuG": [lot(3)]}, [file])


def test_a_file_that_is_not_understood_is_named_and_never_overwritten(fresh, file):
    texts = [STORED[:50], STORED.replace('"version": 1', '"version": 2'), ""]
    for text in texts:
        file.write_text(text, encoding="utf-8")
        assert file.name in fresh.get(LIST).json()["fault"]
        assert fresh.get(f"{LIST}/file").status_code == 409
        assert change(fresh, {"StuG": [lot(3)]}).json()["fault"] is None
    assert [path.read_text(encoding="utf-8") for path in sorted(file.parent.glob("*set-aside*"))] == texts


def test_only_the_host_may_use_it(tmp_path):
    app = create_app(tmp_path, host="127.0.0.1")
    host, seat = ({"authorization": f"Bearer {app.state.context.tokens.issue(each)}"} for each in ("host", "a.0"))
    requests = [("GET", "", None), ("PATCH", "", {}), ("GET", "/file", None), ("POST", "/stock", upload(b"item,count"))]
    with TestClient(app, base_url=HOME) as client:
        for method, path, body in requests:
            answers = [client.request(method, LIST + path, json=body, headers=each) for each in ({}, seat, host)]
            assert [answer.status_code for answer in answers] == [401, 403, 200]


@pytest.mark.parametrize("path", ["rhine-battle/lists/roster", "toy/lists/collection", "chess/lists/collection"])
def test_only_a_kept_option_has_a_list(client, path):
    assert client.get(f"{API}/games/{path}").status_code == 404
