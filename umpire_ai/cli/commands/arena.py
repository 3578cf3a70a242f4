"""`umpire arena`."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from umpire_ai.cli.arguments import AsJson, GameOptions, options_for
from umpire_ai.cli.drawing.text import clean, clean_lines
from umpire_ai.cli.output.terminal import INTERRUPTED, Terminal
from umpire_ai.kernel.errors import OptionError
from umpire_ai.registry import list_games

# A suite settles these.
_SETTLED = {"games": "--games", "seed": "--seed", "option": "--option", "against": "--against"}


def arena(
    context: typer.Context,
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="A name from umpire list. Leave it out with --suite.")
    ] = None,
    policies: Annotated[
        list[str] | None,
        typer.Argument(metavar="POLICY...", help="Such as doctrine, search:playouts=200 or mine.py:Class."),
    ] = None,
    suite: Annotated[
        str | None, typer.Option(metavar="NAME", help="Rate the policies on a fixed set of games.")
    ] = None,
    suites: Annotated[bool, typer.Option("--suites", help="List the suites, and play nothing.")] = False,
    against: Annotated[
        list[str] | None, typer.Option(metavar="POLICY", help="Meet only this opponent. It may be repeated.")
    ] = None,
    seat: Annotated[str | None, typer.Option(metavar="NAME", help="The only side that the policies play.")] = None,
    games: Annotated[int, typer.Option(metavar="N", help="For each pairing: each seed gives two.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the games' seeds.")] = 0,
    jobs: Annotated[int, typer.Option(metavar="N", help="Games at once on this machine.")] = 1,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster.")] = None,
    move_seconds: Annotated[float | None, typer.Option(metavar="S", help="A slower move forfeits the game.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the rows and a report; resume them.")] = None,
    option: GameOptions = None,
    as_json: AsJson = False,
) -> None:
    """Play a tournament between policies. It is a round robin, a gauntlet or a suite, with seats swapped."""
    from umpire_ai.arena import run, run_suite

    if suites:
        _list_suites(as_json)
        return
    if game is None:
        raise OptionError("Name a policy." if suite else "Name a game and two policies, or give --suite and a policy.")
    if suite is None:
        options, opponents = options_for(game, option), against or ()
        play = partial(run, game, policies or [], games=games, seed=seed, options=options, against=opponents)
    else:
        _check_beside_suite(context, game)
        play = partial(run_suite, suite, [game, *(policies or [])])
    try:
        # A policy may print as it loads.
        with redirect_stdout(sys.stderr):
            results = play(seat=seat, jobs=jobs, scheduler=scheduler, move_seconds=move_seconds, out=out)
    except KeyboardInterrupt:
        print("Stopped. The same command resumes." if out else "Stopped. With --out, a run resumes.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        Terminal().json(results.to_dict())
    else:
        print(clean_lines(str(results)))
    if out:
        print(f"The report is {clean(str(out / 'report.html'))}", file=sys.stderr)


def _check_beside_suite(context: typer.Context, first_word: str) -> None:
    for name, flag in _SETTLED.items():
        if (source := context.get_parameter_source(name)) and source.name == "COMMANDLINE":
            raise OptionError(f"A suite's seeds, options and opponents are fixed. Drop {flag}, or drop --suite.")
    if first_word in list_games():
        raise OptionError(f"A suite knows its game. Drop {first_word}, and name only policies.")


def _list_suites(as_json: bool) -> None:
    from umpire_ai.arena import list_suites

    if as_json:
        Terminal().json({"suites": [asdict(each) | {"games": each.games} for each in list_suites()]})
        return
    width = max(len(each.name) for each in list_suites())
    for each in list_suites():
        print(f"{each.name:{width}}  {each.games} games. {each.description}")
