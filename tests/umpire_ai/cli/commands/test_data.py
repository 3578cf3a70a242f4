import codecs
import json
import pickle
import shutil
from pathlib import Path

import pytest

import umpire_ai as ua
from umpire_ai import arena, envs

GAME = "christmas-on-the-rhine"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.fixture
def mine(umpire):
    """A game of one round."""
    assert umpire("data", "export", GAME, "mine").status == 0
    edit(Path("mine/tables.toml"), "rounds = 8", "rounds = 1")
    return Path("mine")


@pytest.mark.parametrize("game", ua.list_games())
def test_an_export_has_the_comments_and_plays_as_shipped(umpire, game):
    names = json.loads(umpire("data", "export", game, "a/b", "--json").out)["files"]
    assert sorted(names) == sorted(path.name for path in Path("a/b").iterdir())
    assert "# " in Path("a/b/map.toml").read_text(encoding="utf-8")
    assert json.loads(umpire("data", "check", game, "a/b", "--json").out)["shipped"] == []
    assert ua.load_game(game, data=Path("a/b")).book is ua.load_game(game).book


def test_an_export_replaces_nothing(umpire, mine):
    (mine / "map.toml").unlink()
    refused = umpire("data", "export", GAME, "mine")
    assert (refused.status, "its own tables.toml" in refused.err) == (2, True)
    assert "rounds = 1" in (mine / "tables.toml").read_text() and not (mine / "map.toml").exists()
    (mine / "tables.toml").unlink()
    assert umpire("data", "export", GAME, "mine").status == 0
    assert "is a file" in umpire("data", "export", GAME, "mine/map.toml").err
    assert "no data files" in umpire("data", "export", "tests.toy:Toy", "toy").err


def test_a_missing_file_is_the_shipped_one(umpire, mine):
    (mine / "map.toml").rename(mine / "map.png")
    (mine / "tables.toml").rename(mine / "Tables.TOML")
    for name in ("notes.txt", "forces.toml.bak", "._forces.toml"):
        (mine / name).write_text("?")
    assert "As shipped: map.toml." in umpire("data", "check", GAME, "mine").out
    assert ua.load_game(GAME, data=mine).book.rounds == 1


@pytest.mark.parametrize("name", ["maps.toml", "map.toml.txt", "map.txt", "map", "map.tml", "map (1).toml"])
def test_a_misnamed_file_is_refused(umpire, mine, name):
    (mine / "map.toml").rename(mine / name)
    assert "Did you mean map.toml?" in umpire("simulate", GAME, "-o", "data=mine").err


@pytest.mark.parametrize(
    ("folder", "words"),
    [("absent", "no folder"), ("mine/map.toml", "is a file"), (".", "none of this game's"), ("", "name a folder")],
)
def test_a_wrong_folder_is_refused(umpire, mine, folder, words):
    run = umpire("data", "check", GAME, folder)
    assert (run.status, words in run.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [("#" * 1_000_001, "1 MB"), ("a = " + "[" * 40 + "]" * 40, "nested more than 32"), ("\nrows = [,", "column 9"),
     ("rows = 0x" + "f" * 5000, "digits long"), ("rows = 1944-12-24", "Write a list")],
    ids=range(5),
)  # fmt: skip
def test_an_unreadable_file_is_refused(umpire, mine, text, words):
    (mine / "map.toml").write_text(text)
    run = umpire("data", "check", GAME, "mine", "--json")
    assert (run.status, words in json.loads(run.out)["faults"][0]["problem"]) == (2, True)


def test_a_fault_has_its_file_line_key_and_fix(umpire, mine):
    edit(mine / "tables.toml", "stacking = 3", "stackng = 3")
    run, file = umpire("data", "check", GAME, "mine", "--json"), str(mine.absolute() / "tables.toml")
    problem = "There is no such key. Did you mean 'stacking'?"
    assert json.loads(run.out)["faults"] == [{"file": file, "line": 14, "key": "base.stackng", "problem": problem}]
    assert (run.status, run.err) == (2, f"umpire: {file}, line 14, base.stackng: {problem}\n")
    with pytest.raises(ua.DataError) as refusal:
        ua.load_game(GAME, data=mine)
    assert str(pickle.loads(pickle.dumps(refusal.value))) in run.err


def test_a_shipped_file_is_named_when_it_no_longer_fits(umpire, mine):
    (mine / "map.toml").unlink()
    edit(mine / "tables.toml", 'glyph = "="', 'glyph = "B"')
    assert "the shipped map.toml, line 11, rows (item 7): A7 is '='" in umpire("data", "check", GAME, "mine").err


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16"), (b"", "cp1252")])
def test_files_saved_on_windows_read_alike(mine, mark, encoding):
    edit(mine / "map.toml", "Castle ruin", "Château")
    wanted = ua.load_game(GAME, data=mine).scenario_data()
    for path in mine.iterdir():
        path.write_bytes(mark + path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert ua.load_game(GAME, data=mine).scenario_data() == wanted


def test_a_save_outlives_its_folder(umpire, mine):
    words = ("play", GAME, "-o", "data=mine", "--save", "game.umpire")
    assert umpire(*words, typed="auto\n").status == 0
    shutil.rmtree(mine)
    assert umpire(*words, typed="auto game\n").status == 0
    match = ua.Match.load("game.umpire")
    assert (match.game.book.rounds, match.state.is_over) == (1, True)
    assert umpire("replay", "game.umpire", "--verify").status == 0


def test_the_envs_play_it(mine):
    for env in (envs.make(GAME, data=mine), envs.make_aec(GAME, data=mine)):
        assert env.unwrapped.game.book.rounds == 1


def test_an_arena_keeps_its_data(umpire, mine):
    words = ("arena", GAME, "random", "doctrine", "--games", "2", "-o", "data=mine", "--out", "run")
    assert umpire(*words).status == 0
    edit(mine / "tables.toml", "rounds = 1", "rounds = 2")
    assert "the game's data has changed" in umpire(*words).err
    shutil.rmtree(mine)
    assert arena.replay("run", 0).game.book.rounds == 1


def test_play_says_what_it_did_not_read_and_that_a_save_keeps_its_files(umpire, tmp_path):
    roster = (Path(__file__).parents[4] / "examples" / "roster.csv").read_text(encoding="utf-8")
    (tmp_path / "mine.csv").write_text(roster.replace("teams", "teams,painted"), encoding="utf-8")
    words = ("play", "race-for-the-rhine", "-o", "roster=mine.csv", "--save", "game.umpire")
    started, resumed = umpire(*words).out, umpire(*words).out
    assert "Your roster: Columns not read: 'painted'." in started
    assert ("own copy of the roster" in started, "own copy of the roster" in resumed) == (False, True)


def test_a_save_given_as_the_game_is_pointed_to_its_flag(umpire):
    run = umpire("play", "game.umpire")
    assert (run.status, "play --save game.umpire" in run.err) == (2, True)
