"""The commands, their flags, and the keys of the JSON that they print or keep."""

import io
import json
import shlex
import shutil
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import umpire_ai as ua
from tests.promises.listing import line
from tests.promises.shapes import value_lines
from tests.umpire_ai.match.review.games import second_try
from umpire_ai.cli import main
from umpire_ai.cli.app import _app

EXAMPLES = Path(__file__).parents[2] / "examples"
SHORT = "christmas-on-the-rhine"
# By subject, the arguments of runs that between them show every key. They run in order, in one folder.
RUNS = {
    "list": [""],
    "simulate": [f"{SHORT} --players random --seed 1 --save over.umpire"],
    "simulate --games": [f"2 {SHORT} --players random --seed 1"],
    "replay": ["over.umpire --verify", "table.umpire"],
    "record": ["--saves ."],
    "review": ["blunder.umpire --effort 0.01"],
    "arena": [f"{SHORT} random rogue.py:Rogue --games 2 --out run"],
    "arena --suites": [""],
    "data export": [f"{SHORT} mine"],
    "data check": [f"{SHORT} mine", f"{SHORT} wrong"],
    "rhine force": ["--points 600 --sector panzer --seed 1"],
    "rhine odds": ["pak-40s sherman-troop --night", "sherman-troop pak-40s", "rifle-platoon tigers --hexes 20"],
    "rhine list": [""],
    "rhine roster": ["roster.csv"],
    "rhine collection": ["collection.csv"],
    "rhine set-up": ["table.umpire"],
    "rhine scenario list": [""],
    "rhine scenario export": ["forest-lodge lodge.toml"],
    "rhine scenario check": ["lodge.toml", "wrong/tables.toml"],
    "rhine scenario playtest": ["lodge.toml --games 2 --jobs 1"],
    "toppling combat": ["--attack 37 --defend 12 --town --oversupplied --roll 5"],
    "toppling attrition": ["--strength 310 --roll 4"],
    "toppling rail": ["--month december --engineers 3 --roll 4"],
    "toppling rommel-health": ["--month october --westwall --roll 7"],
    "toppling rommel-surrender": ["--westwall --stack 12 --nearby LXXXI=9:3 --roll 9"],
    "toppling errata": [""],
}
# Their keys are data, or are listed elsewhere.
OPAQUE = (
    "options",
    "reasons",
    "endings",
    "ending_texts",
    "stand_ins",
    "percent",
    "data",
    "versions",
    "variants",
    "seeds",
    "played_place",
    "better_place",
)


def lines() -> Iterator[str]:
    for name, command in commands().items():
        yield line(name, _flags(command))
    with TemporaryDirectory() as scratch, chdir(scratch):
        _furnish()
        for name, runs in RUNS.items():
            yield from value_lines(
                f"umpire {name} --json $", [_printed(f"{name} {run}".strip()) for run in runs], OPAQUE
            )
        for name in ("run.json", "games.jsonl"):
            text = Path("run", name).read_text(encoding="utf-8")
            values = [json.loads(each) for each in (text.splitlines() if name.endswith("l") else [text])]
            yield from value_lines(f"umpire arena --out {name} $", values, OPAQUE)
        yield line("umpire arena --out", sorted(path.name for path in Path("run").glob("[!.]*")))


def commands(name: str = "umpire", command=None) -> dict:
    command = command or typer.main.get_command(_app(with_plug_ins=True))
    found = {name: command}
    for word, inner in sorted(getattr(command, "commands", {}).items()):
        found |= commands(f"{name} {word}", inner)
    return found


def _flags(command) -> Iterator[str]:
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for place, each in enumerate(arguments, 1):
        yield f"#{place} {each.name.upper()}{'...' * (each.nargs < 0)}{_default(each)}"
    for each in command.params:
        if each not in arguments:
            takes = "" if each.is_flag else f" X{'...' * each.multiple}{_default(each)}"
            yield from (flag + takes for flag in (*each.opts, *each.secondary_opts))


def _default(parameter) -> str:
    if parameter.required:
        return "!"
    return f"={parameter.default}" if isinstance(parameter.default, str | int | float) else ""


def _furnish() -> None:
    for name in ("roster.csv", "collection.csv"):
        shutil.copy(EXAMPLES / name, name)
    Path("rogue.py").write_text("class Rogue:\n    def act(self, view):\n        return -1\n", encoding="utf-8")
    Path("wrong").mkdir()
    Path("wrong", "tables.toml").write_text("misspelt = 1\n", encoding="utf-8")
    with ua.Match(ua.load_game("rhine-battle", tabletop=True, placement="quick"), 1) as match:
        match.save("table.umpire")
    for seed, players in enumerate([(None, "recruit"), (None, None)]):
        with ua.Match(ua.load_game(SHORT), seed, players) as match:
            match.concede(0)
            match.save(f"conceded-{seed}.umpire")
    second_try("blunder.umpire")


def _printed(words: str):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        main([*shlex.split(words), "--json"])
    assert out.getvalue(), f"`umpire {words} --json` no longer works: {err.getvalue()}"
    return json.loads(out.getvalue())
