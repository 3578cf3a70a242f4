import base64
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

import scenarios.christmas
from tests.umpire_ai.web.helpers import API, sit

GAME = "christmas-on-the-rhine"
SHIPPED = Path(scenarios.christmas.__file__).parent / "data"
MAP = (SHIPPED / "map.toml").read_bytes()


def upload(name, content):
    return {"files": {"data": {"name": name, "content": base64.b64encode(content).decode()}}}


def zipped(members):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return upload("mine.zip", buffer.getvalue())


@pytest.mark.parametrize(
    "body",
    [
        upload("map.toml", MAP.replace(b"Castle ruin", b"Abbey")),
        zipped({"mine/": b"", "../../map.toml": MAP.replace(b"Castle ruin", b"Abbey"), "__MACOSX/._map.toml": b"?"}),
    ],
)
def test_uploaded_data_is_played(client, body):
    assert "Abbey" in [hex_["name"] for hex_ in sit(client, GAME, options={}, **body).settled()["board"]["hexes"]]


def test_the_catalogue_offers_data_as_an_upload(client):
    games = {game["name"]: game for game in client.get(f"{API}/games").json()["games"]}
    assert games[GAME]["options"]["properties"]["data"]["format"] == "file-path"


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ({"options": {"data": str(SHIPPED)}}, "Send data in files"),
        (zipped({"map.toml": MAP.replace(b'"I7"', b'"Z7"')}), "mine.zip/map.toml, line 19, objective: Z7 is off"),
        (zipped({"map.toml": b"#" * 5_000_000}), "mine.zip/map.toml is over the limit of 1 MB"),
        (zipped({"a/map.toml": MAP, "b/map.toml": MAP}), "mine.zip has a name twice"),
        (zipped({f"{number}.txt": b"" for number in range(31)}), "mine.zip has a name twice, or over 30"),
        (upload("map.tmx", b'<map tilewidth="32"/>'), "upload/map.tmx is a Tiled map"),
        (zipped({"town.tmj": b'{"tiledversion": "1.10"}', "forces.toml": b""}), "mine.zip/town.tmj is a Tiled map"),
        (upload("army.ros", b"<roster/>"), "upload/army.ros is a BattleScribe roster"),
        (upload("mine.zip", b"PK"), "mine.zip cannot be unpacked"),
        (upload("../maps.toml", MAP), "upload/_maps.toml is not one of"),
    ],
)
def test_wrong_data_is_refused_without_the_hosts_paths(client, body, start):
    answer = client.post(f"{API}/games/{GAME}/seats", json=body)
    assert answer.status_code == 422
    assert answer.json()["message"].replace("\\", "/").startswith(start)
