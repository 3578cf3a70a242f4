"""The `umpire` program: our commands, those that games add, and how an error is reported."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated

import typer

import umpire_ai as ua
from umpire_ai.cli.commands import data
from umpire_ai.cli.commands.arena import arena
from umpire_ai.cli.commands.listing import list_all
from umpire_ai.cli.commands.play import play
from umpire_ai.cli.commands.record import record
from umpire_ai.cli.commands.replay import replay
from umpire_ai.cli.commands.review import review_save
from umpire_ai.cli.commands.serve import serve
from umpire_ai.cli.commands.simulate import simulate
from umpire_ai.cli.drawing.text import clean, clean_lines
from umpire_ai.cli.output.streams import guarded_streams
from umpire_ai.cli.output.terminal import INTERRUPTED, Terminal
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.registry.finding import COMMANDS, find, registered

MISTAKE = 2

_COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve,
    "play": play,
    "record": record,
    "list": list_all,
    "simulate": simulate,
    "arena": arena,
    "replay": replay,
    "review": review_save,
}

# Advice meant for Python callers, and what to do at the command line.
_ADVICE = {
    "pass it in: Match.load(path, game=...)": "name it (play GAME, or --game GAME for replay and review)",
    "pass it in: Match.load(path, players=[...])": "name it with --opponent",
}


def run(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments) or ["serve"]
    with guarded_streams():
        try:
            return _dispatch(words)
        except ua.UmpireError as error:
            print("umpire:", _message(error), file=sys.stderr)
            return MISTAKE
        except KeyboardInterrupt:
            return INTERRUPTED


def _message(error: ua.UmpireError) -> str:
    text = clean_lines(str(error))
    for python, shell in _ADVICE.items():
        text = text.replace(python, shell)
    return text


def _dispatch(words: list[str]) -> int:
    status: object = 0
    try:
        _app(with_plug_ins=words[0] not in (*_COMMANDS, "data", "--version"))(words, prog_name="umpire")
    except SystemExit as stop:
        status = stop.code
    with suppress(SystemExit):  # A closed pipe does not change the status.
        sys.stdout.flush()
    return status if isinstance(status, int) else int(status is not None)


def _app(with_plug_ins: bool) -> typer.Typer:
    """Build the program. Games' own commands are slow to import, so they are added only `with_plug_ins`."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_umpire)
    for name, command in _COMMANDS.items():
        app.command(name)(command)
    app.add_typer(data.app, name="data")
    for name, group in (load_commands() if with_plug_ins else {}).items():
        if name not in (*_COMMANDS, "data"):
            _add_plug_in(app, name, group)
    return app


def _add_plug_in(app: typer.Typer, name: str, group: typer.Typer) -> None:
    try:
        typer.main.get_command(group)
    except Exception as error:  # Whatever is wrong with it would otherwise stop every command being built.
        print(f"umpire: the {name} commands cannot be used: {clean(str(error))}", file=sys.stderr)
    else:
        app.add_typer(group, name=name)


def _show_version(wanted: bool) -> None:
    if wanted:
        Terminal().say(f"umpire-ai {ua.__version__} ({ua.build()})")
        raise typer.Exit


def _umpire(
    show_version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """An automated umpire and AI opponent for wargames. With no command, it opens the browser game."""


def load_commands() -> dict[str, typer.Typer]:
    """Each installed command group by name. One that cannot be imported says why when it is run."""
    apps = {}
    for name in sorted(registered(COMMANDS)):
        try:
            apps[name] = find(COMMANDS, name)
        except UmpireError as error:
            apps[name] = _unavailable(error)
    return apps


def _unavailable(error: UmpireError) -> typer.Typer:
    app = typer.Typer(help="Unavailable: run it to see why.")
    anything = typer.Argument(None, hidden=True)

    @app.callback(invoke_without_command=True, context_settings={"ignore_unknown_options": True})
    def explain(words: list[str] = anything) -> None:
        raise error

    return app
