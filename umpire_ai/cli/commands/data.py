"""`umpire data`."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

import umpire_ai as ua
from umpire_ai.cli.arguments import AsJson
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.registry.finding import GAMES, find

app = typer.Typer(help="Play with your own maps, lists and tables.", no_args_is_help=True)

GameName = Annotated[str, typer.Argument(metavar="GAME", help="As umpire list names it.")]
Folder = Annotated[str, typer.Argument(metavar="DIR", help="The folder of data files.")]


@app.command()
def export(game: GameName, folder: Folder, as_json: AsJson = False) -> None:
    """Write a game's data files for you to edit. No file of yours is replaced."""
    paths = _data_files(game).export(folder)
    if as_json:
        Terminal().json({"game": game, "folder": folder, "files": [path.name for path in paths]})
    else:
        Terminal().say(
            f"{folder} now has {', '.join(path.name for path in paths)}.",
            "Edit them, check them with umpire data check, and play them with -o data=DIR.",
        )


@app.command()
def check(game: GameName, folder: Folder, as_json: AsJson = False) -> None:
    """Check a folder of data files, as loading the game does."""
    from umpire_ai.files.folders import files_in

    names = [f"{name}.toml" for name in _data_files(game).names]
    try:
        ua.load_game(game, data=folder)
    except ua.DataError as error:
        if as_json:
            Terminal().json({"game": game, "folder": folder, "ok": False, "faults": _faults(error)})
        raise
    own = [f"{name}.toml" for name in files_in(folder, _data_files(game).names)]
    shipped = [name for name in names if name not in own]
    notes = _data_files(game).reading(folder).notes
    if as_json:
        files = {"own": own, "shipped": shipped, "notes": notes}
        Terminal().json({"game": game, "folder": folder, "ok": True, "faults": [], **files})
    else:
        Terminal().say(f"{folder} is ready to play.", *_listed("Yours", own), *_listed("As shipped", shipped), *notes)


def _data_files(game: str) -> Any:
    data = getattr(find(GAMES, game), "data_files", None)
    if data is None:
        raise ua.OptionError(f"{game} has no data files to edit.")
    return data


def _faults(error: ua.DataError) -> list[dict[str, Any]]:
    findings = [finding._asdict() for finding in getattr(error, "findings", ())]
    return findings or [{"file": None, "line": None, "key": None, "problem": str(error)}]


def _listed(title: str, names: Sequence[str]) -> list[str]:
    return [f"{title}: {', '.join(names)}."] if names else []
