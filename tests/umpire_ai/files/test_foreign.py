import zipfile
from io import BytesIO

import pytest

import umpire_ai as ua
from umpire_ai.files.text import refuse_foreign_files

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
ROS = f'{DECLARATION}<roster id="1" name="Mine" battleScribeVersion="2.03"><costs/></roster>'.encode()
TMX = f'{DECLARATION}<map version="1.10" orientation="hexagonal" width="2" tilewidth="32"><layer/></map>'.encode()
TMJ = b'{ "height":2,\n "layers":[{"data":[1, 2]}],\n "tiledversion":"1.10.2",\n "type":"map" }'


def zipped(name, content):
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


FILES = {
    "army.ros": (ROS, "a BattleScribe roster"),
    "army.rosz": (zipped("My army.ros", ROS), "a BattleScribe roster"),
    "army.json": (b'\xef\xbb\xbf{"roster": {"battleScribeVersion": 2.03}}', "a BattleScribe roster"),
    "renamed.xlsx": (zipped("army.ros", ROS), "a BattleScribe roster"),
    "long.ros": (ROS + b" " * 1_000_000, "a BattleScribe roster"),
    "map.tmx": (TMX, "a Tiled map"),
    "map.tmj": (TMJ, "a Tiled map"),
    "rhine.json": (TMJ, "a Tiled map"),
    "map.toml": (TMX, "a Tiled map"),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("option", ["roster", "collection"])
def test_another_programs_file_is_refused_for_what_it_is(tmp_path, option, name):
    content, what = FILES[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ua.DataError, match=f"{name} is {what}"):
        ua.load_game("rhine-battle", tabletop=True, **{option: tmp_path / name})


def test_an_open_document_is_not_called_damaged(tmp_path):
    (tmp_path / "a.ods").write_bytes(zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"))
    with pytest.raises(ua.DataError, match=r"OpenDocument.*Save it as \.xlsx"):
        ua.load_game("rhine-battle", roster=tmp_path / "a.ods")


@pytest.mark.parametrize("name", FILES)
def test_one_that_is_alone_in_a_data_folder_is_refused(tmp_path, name):
    content, what = FILES[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ua.DataError, match=f"{name} is {what}"):
        refuse_foreign_files([tmp_path / name], [], ["map", "forces"])


def test_beside_data_it_is_refused_only_in_place_of_a_missing_file(tmp_path):
    (tmp_path / "sketch.tmx").write_bytes(TMX)
    (tmp_path / "forces.ros").write_bytes(ROS)
    (tmp_path / "scans").mkdir()
    paths, names = sorted(tmp_path.iterdir()), ["map", "forces"]
    refuse_foreign_files(paths, names, names)
    with pytest.raises(ua.DataError, match="Tiled"):
        refuse_foreign_files(paths, ["forces"], names)
    with pytest.raises(ua.DataError, match="BattleScribe"):
        refuse_foreign_files(paths, ["map"], names)
