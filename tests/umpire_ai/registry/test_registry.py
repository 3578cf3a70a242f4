import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import umpire_ai as ua
from tests.toy import Toy
from umpire_ai.cli.app import load_commands
from umpire_ai.registry import finding
from umpire_ai.registry.construct import split_options

ROOT = Path(__file__).parents[3]
TOY = f"{ROOT / 'tests' / 'toy.py'}:Toy"
MINE = """
class First:
    def act(self, view):
        return view.legal_actions()[0]

class Seeded(First):
    def __init__(self, seed, depth=2):
        self.seed, self.depth = seed, depth

class Needy(First):
    def __init__(self, weights):
        pass
"""


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "policies.py"
    path.write_text(MINE, encoding="utf-8")
    return path


def python(code, folder, **more):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, **more)


def test_importing_loads_nothing_heavy():
    heavy = "numpy", "pydantic", "networkx", "ortools", "gymnasium", "rich", "typer", "scenarios", "policies"
    done = python(f"import sys, umpire_ai; print([m for m in {heavy} if m in sys.modules])", ROOT, text=True)
    assert done.stdout.strip() == "[]"


def test_the_version_is_the_distribution_s():
    assert f'version = "{ua.__version__}"' in (ROOT / "pyproject.toml").read_text(encoding="utf-8")


def test_installed_names_are_listed():
    assert "rhine-battle" in ua.list_games()
    assert {"doctrine", "random"} <= set(ua.list_policies())


def test_a_game_loads_by_module_or_path_and_validates_its_options():
    assert type(ua.load_game("tests.toy:Toy")) is Toy
    assert ua.load_game(TOY, turns="7").options["turns"] == 7
    assert ua.game_options(TOY)["properties"]["turns"]["default"] == 4


def test_a_plain_class_s_options_are_its_keywords(mine):
    assert ua.game_options(f"{mine}:Seeded")["properties"]["depth"] == {"type": "integer", "default": 2}


def test_a_seed_is_given_only_to_a_class_that_takes_it(mine):
    before = list(sys.path)
    assert not hasattr(ua.load_policy(f"{mine}:First", seed=5), "seed")
    policy = ua.load_policy(f"{mine}:Seeded", seed=5, depth=3)
    assert (policy.seed, policy.depth) == (5, 3)
    assert sys.path == before


def test_a_path_may_hold_colons_dots_and_spaces(tmp_path):
    folder = tmp_path / ("my bots v1.2 é" if sys.platform == "win32" else "C:my bots v1.2 é")
    folder.mkdir()
    (folder / "a.b.py").write_text(MINE, encoding="utf-8")
    assert ua.load_policy(f"{folder / 'a.b.py'}:Seeded").depth == 2


def test_an_object_loaded_by_path_unpickles_in_another_process(mine):
    blob = pickle.dumps(ua.load_policy(f"{mine}:Seeded", seed=41))
    done = python("import pickle, sys; print(pickle.load(sys.stdin.buffer).seed)", ROOT, input=blob)
    assert done.stdout.strip() == b"41"


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("randon", {}, "Did you mean 'random'"),
        ("zzz", {}, "Choose from: doctrine"),
        (None, {}, "named by a string"),
        ("random", {"seed": "x"}, "whole number"),
        ("{}", {}, "class too"),
        ("{}:Frist", {}, "Did you mean 'First'"),
        ("{}:First", {"depth": 1}, "It takes none"),
        ("{}:Seeded", {"dept": 1}, "Did you mean 'depth'"),
        ("{}:Needy", {}, "needs the option 'weights'"),
        ("nowhere.py:First", {}, "no file nowhere.py"),
        ("tests.toy:Known", {}, "not a policy: it has no act"),
    ],
)
def test_mistakes_are_named(mine, name, options, complaint):
    with pytest.raises(ua.OptionError, match=complaint):
        ua.load_policy(name and name.format(mine), **options)


def test_a_wrong_game_or_option_is_named():
    with pytest.raises(ua.OptionError, match="Did you mean 'rhine-battle'"):
        ua.load_game("rhine-batle")
    with pytest.raises(ua.OptionError, match="Did you mean 'turns'"):
        ua.load_game(TOY, turn=3)


def test_a_broken_file_is_reported_and_loads_once_mended(mine):
    mine.write_text("def (", encoding="utf-8")
    with pytest.raises(ua.PluginError, match="SyntaxError"):
        ua.load_policy(f"{mine}:First")
    mine.write_text(MINE, encoding="utf-8")
    assert ua.load_policy(f"{mine}:Seeded").depth == 2


@pytest.mark.parametrize(
    ("file", "call"),
    [
        ("policies.py", "load_policy('random')"),
        ("policies/__init__.py", "load_policy('random')"),
        ("scenarios.py", "load_game('rhine-battle')"),
        ("pathing.py", "load_game('rhine-battle')"),
    ],
)
def test_a_file_that_hides_our_package_is_named_and_not_run(tmp_path, file, call):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("print('ran')", encoding="utf-8")
    done = python(f"import umpire_ai; umpire_ai.{call}", tmp_path, text=True)
    assert f"{Path(file)} hides umpire-ai's own" in done.stderr
    assert done.stdout == ""


def test_a_stranger_s_entry_points_are_found_and_a_broken_command_spoils_no_other(tmp_path, monkeypatch):
    info = tmp_path / "extra-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: extra\nVersion: 1\n", encoding="utf-8")
    entries = "[umpire_ai.games]\ntoy = tests.toy:Toy\n[umpire_ai.commands]\nbroken = no_such_module:app\n"
    (info / "entry_points.txt").write_text(entries, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(finding, "_last_scan", {})
    for game in (ua.load_game("toy", turns=9), Toy(turns=9)):
        path = tmp_path / f"{id(game)}.umpire"
        ua.Match(game).save(path)
        assert ua.Match.load(path).game.turns == 9
        path.unlink()
    commands, app = load_commands(), typer.Typer()
    assert "rhine" in commands
    app.add_typer(commands["broken"], name="broken")
    error = CliRunner().invoke(app, ["broken", "force", "--points", "3"]).exception
    assert isinstance(error, ua.PluginError)
    assert "no_such_module" in str(error)


def test_matches_of_a_stranger_s_game_do_not_scan_the_installed_packages_again(tmp_path, monkeypatch):
    ua.list_games()
    monkeypatch.setattr(finding, "entry_points", lambda group: pytest.fail(f"{group} was scanned"))
    ua.Match(ua.load_game("tests.toy:Toy", turns=9)).save(tmp_path / "toy.umpire")
    assert ua.Match.load(tmp_path / "toy.umpire", game="tests.toy:Toy").game.turns == 9


@pytest.mark.parametrize(
    ("spec", "name", "options"),
    [
        ("search", "search", {}),
        ("search:playouts=200, seconds=0.5", "search", {"playouts": 200, "seconds": 0.5}),
        ("search:doctrine=my.module:Class", "search", {"doctrine": "my.module:Class"}),
        (r"C:\bots\a,b.py:Mine:sizes=[1,2],greedy=true", r"C:\bots\a,b.py:Mine", {"sizes": [1, 2], "greedy": True}),
    ],
)
def test_a_policys_name_may_end_in_options(spec, name, options):
    assert split_options(spec) == (name, options)
