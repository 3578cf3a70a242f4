"""`umpire record`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from umpire_ai.cli.arguments import AsJson
from umpire_ai.cli.drawing.text import line, wrapped
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.kernel.errors import OptionError
from umpire_ai.match.save.folder import saves_folder
from umpire_ai.match.save.record import GameResults, ServiceRecord, Tally, service_record
from umpire_ai.match.save.results import ResultShelf


def record(
    saves: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder of saves, if not the usual.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show your results by game and level, and the level to play next."""
    if saves is not None and not saves.is_dir():
        raise OptionError(f"There is no folder {saves}. Give --saves the folder that holds your saves.")
    terminal, found = Terminal(), service_record(ResultShelf((saves or saves_folder()).absolute()))
    if as_json:
        terminal.json(asdict(found))
    else:
        terminal.show(part for text in _lines(found) for part in wrapped(text, terminal.width, hang=2))


def _lines(found: ServiceRecord) -> Iterator[Text]:
    for game in found.games:
        yield from _game_lines(game)
        yield Text()
    if any(each.aided != Tally() for game in found.games for each in game.lines):
        yield line(("Aided games had a forced undo, or the computer gave some of your orders.", "dim"))
    if not found.games:
        yield line("You have no finished games against the computer yet.")
    if found.left_out:
        yield line((f"Not counted: {', '.join(found.left_out)}.", "dim"))
    which = "any other" if found.games else "a first"
    yield line(f"For {which} game, try ", (f"umpire play --opponent {found.next.level}", "cyan"), ".")


def _game_lines(game: GameResults) -> Iterator[Text]:
    width = max(len(game.game), *[len(each.opponent) + 2 for each in game.lines])
    yield line((f"{game.game:<{width}}", "bold"), ("   Won  Drawn  Lost", "dim"))
    for each in game.lines:
        own, aided = each.unaided, [f"{count} {word}" for word, count in asdict(each.aided).items() if count]
        figures = f"  {each.opponent:<{width - 2}}{own.won:>6}{own.drawn:>7}{own.lost:>6}"
        yield line(figures, (f"   and aided: {', '.join(aided)}" * bool(aided), "dim"))
    yield line("  Next: ", (f"--opponent {game.next.level}", "cyan"), f". {game.next.why}")
