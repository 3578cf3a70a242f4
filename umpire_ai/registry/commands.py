"""The commands that games add to the command line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.registry.finding import COMMANDS, find, registered

if TYPE_CHECKING:
    from typer import Typer


def load_commands() -> dict[str, Typer]:
    """Each installed command group by name. One that cannot be imported says why when it is run."""
    apps = {}
    for name in sorted(registered(COMMANDS)):
        try:
            apps[name] = find(COMMANDS, name)
        except UmpireError as error:
            apps[name] = _unavailable(error)
    return apps


def _unavailable(error: UmpireError) -> Typer:
    import typer

    app = typer.Typer(help="Unavailable: run it to see why.")
    anything = typer.Argument(None, hidden=True)

    @app.callback(invoke_without_command=True, context_settings={"ignore_unknown_options": True})
    def explain(words: list[str] = anything) -> None:
        raise error

    return app
