"""What is stored cannot change without a new version. docs/migrations.md says what to do when one of these fails."""

import tomllib

import pytest

import umpire_ai as ua
from tests.make_saves import EXPORTS
from tests.stored.kept import samples
from tests.stored.shapes import families, listing_path, shape_of

FAMILIES = families()


@pytest.mark.parametrize("family", FAMILIES)
def test_the_shape_is_that_of_its_version(family, tmp_path):
    listed = listing_path(family, FAMILIES[family][0]).read_text(encoding="utf-8").splitlines()
    assert shape_of(FAMILIES[family], tmp_path) == listed


@pytest.mark.parametrize("family", FAMILIES)
def test_an_export_names_the_present_version(family, tmp_path):
    game = FAMILIES[family][0]
    versions = {tomllib.loads(path.read_text("utf-8")).get("version") for path in game.data_files.export(tmp_path)}
    assert versions == {game.migrations.version} == {game.new_state(1).to_dict()["version"]}


@pytest.mark.parametrize("export", [folder for folder in samples("data") if folder.name in EXPORTS], ids=str)
def test_a_released_file_that_has_changed_is_kept_under_its_version(export):
    data = ua.load_game(export.facts).data_files
    for path in export.path.iterdir():
        released = tomllib.loads(path.read_text("utf-8"))
        kept = tomllib.loads(data.shipped_at(path.stem, released.get("version", 1)).text)
        assert kept | {"version": 0} == released | {"version": 0}, path.name
