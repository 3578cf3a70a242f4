"""`umpire rhine scenario playtest`. It imports the rules only when it runs."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from umpire_ai import DataError, OptionError
from umpire_ai.cli.arguments import AsJson, DataFolder
from umpire_ai.cli.drawing.text import clean
from umpire_ai.cli.output.terminal import INTERRUPTED, Terminal
from umpire_ai.registry.construct import split_names

if TYPE_CHECKING:
    from scenarios.rhine.design.playtest import Playtest


def playtest(
    scenario: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A name from the list, or a TOML file.")],
    games: Annotated[int, typer.Option(metavar="N", help="Up to 10,000.")] = 200,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Games at once. By default one a core, up to 8.")
    ] = None,
    players: Annotated[str, typer.Option(metavar="A,B", help="The Allies' policy, then the Germans'.")] = "doctrine",
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the games' seeds.")] = 0,
    out: Annotated[str | None, typer.Option(metavar="FILE", help="Write a report, such as report.html.")] = None,
    balance: Annotated[bool, typer.Option("--balance", help="Then find what makes it even.")] = False,
    vary: Annotated[
        str | None, typer.Option(metavar="budget|length", help="What --balance changes. By default, the German budget.")
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="With --balance: a new file for the even one.")
    ] = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Have the computer fight a scenario many times. It says how the scenario plays. The file is never changed."""
    from scenarios.rhine.aids.lookup import book_in
    from scenarios.rhine.design import balancing
    from scenarios.rhine.design import playtest as playtests
    from scenarios.rhine.design.library import find
    from scenarios.rhine.design.reading import from_file
    from scenarios.rhine.design.report import report_html
    from scenarios.rhine.design.writing import to_toml

    if not balance and (vary is not None or save is not None):
        raise OptionError("--vary and --save are for a balance. Add --balance.")
    vary = balancing.BUDGET if vary is None else vary
    if balance:
        balancing.check_request(vary, games)
    book, source, names = book_in(data), find(scenario), split_names(players)
    design = from_file(source, book)
    report = None if out is None else _target(out, source, (".html", ".htm"), replace=True)
    copy = None if save is None else _target(save, source, (".toml",), replace=False)
    with _bar("Playtest") as progress:
        sides = names * 2 if len(names) == 1 else names
        test = playtests.playtest(design, games, jobs=jobs, players=sides, seed=seed, progress=progress, data=data)
    found, terminal = None, Terminal()
    if not as_json:
        terminal.say(*_summary(test))
    if balance:
        with _bar("Balance") as progress:
            found = balancing.balance(test, vary, jobs=jobs, progress=progress, book=book)
    if as_json:
        terminal.json(test.to_dict() | ({"balance": found.to_dict()} if found else {}))
    elif found:
        terminal.say(found.headline, *found.changes, *found.warnings)
    if report:
        _write(report, report_html(test, found, book), "w", "The report")
    if copy and found and found.check and found.even:
        _write(copy, to_toml(found.check.rung.design, book), "x", "The even scenario")
    elif copy:
        print(f"No even scenario was found, so {clean(str(copy))} was not written.", file=sys.stderr)


@contextmanager
def _bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """The bar is first drawn when the games begin, so none comes before a refusal."""
    from tqdm import tqdm

    def progress(done: int, total: int) -> None:
        if not bars:
            bars.append(stack.enter_context(tqdm(desc=doing, total=total, unit="game", leave=False, smoothing=0.05)))
        bars[0].total = total
        bars[0].update(done - bars[0].n)

    bars: list[Any] = []
    try:
        with ExitStack() as stack, redirect_stdout(sys.stderr):  # A policy may print as it loads.
            yield progress
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None


def _target(name: str, source: Path, endings: tuple[str, ...], replace: bool) -> Path:
    """A file to write, checked before the games are played."""
    try:
        path = Path(name).expanduser()
        if path.exists() and path.samefile(source):
            raise OptionError(f"{name} is the scenario itself, which a playtest never changes. Choose another name.")
        if path.suffix.lower() not in endings or path.is_dir():
            raise OptionError(f"Give a file whose name ends in {endings[0]}, not {name}.")
        if path.exists() and not replace:
            raise OptionError(f"{name} exists already. Choose another name.")
        if not path.parent.is_dir():
            raise OptionError(f"{name} cannot be written: there is no folder {path.parent}.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise OptionError(f"{name} cannot be written: permission is denied.")
    except (OSError, RuntimeError) as error:
        raise OptionError(f"{name} cannot be written: {getattr(error, 'strerror', None) or error}.") from None
    return path


def _write(path: Path, text: str, mode: str, what: str) -> None:
    try:
        with path.open(mode, encoding="utf-8", errors="replace") as file:
            file.write(text)
    except (OSError, ValueError) as error:
        raise DataError(f"{path} cannot be written: {getattr(error, 'strerror', None) or error}.") from None
    print(f"{what} is {clean(str(path))}", file=sys.stderr)


def _summary(test: "Playtest") -> list[str]:
    from scenarios.rhine.design.playtest.findings import ending_text

    facts = test.to_dict()
    allies, germans = facts["losses"].values()
    losses = f"the Allies lose {allies:,.0f} points, and the Germans {germans:,.0f}"
    return [
        f"{test.design.title}: {test.headline}",
        *test.warnings,
        *[f"{count / test.games:4.0%} {ending_text(ending)}." for ending, count in test.endings.items()],
        f"On average it lasts {facts['turns']:.1f} turns, {losses}.",
        *facts["findings"],
    ]
