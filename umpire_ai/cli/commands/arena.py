"""`umpire arena`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from umpire_ai.cli.arguments import AsJson, GameOptions, options_for
from umpire_ai.cli.drawing.text import clean, clean_lines
from umpire_ai.cli.output.terminal import INTERRUPTED, Terminal


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A name from umpire list.")],
    policies: Annotated[
        list[str], typer.Argument(metavar="POLICY...", help="Such as doctrine, search:playouts=200 or mine.py:Class.")
    ],
    games: Annotated[int, typer.Option(metavar="N", help="For each pairing: each seed gives two.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the games' seeds.")] = 0,
    jobs: Annotated[int, typer.Option(metavar="N", help="Games at once on this machine.")] = 1,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster.")] = None,
    move_seconds: Annotated[float | None, typer.Option(metavar="S", help="A slower move forfeits the game.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the rows and a report; resume them.")] = None,
    option: GameOptions = None,
    as_json: AsJson = False,
) -> None:
    """Play a round robin between policies, on paired seeds with seats swapped."""
    from umpire_ai.arena import run

    try:
        # A policy may print as it loads.
        with redirect_stdout(sys.stderr):
            results = run(
                game,
                policies,
                games=games,
                seed=seed,
                options=options_for(game, option),
                jobs=jobs,
                scheduler=scheduler,
                move_seconds=move_seconds,
                out=out,
            )
    except KeyboardInterrupt:
        print("Stopped. The same command resumes." if out else "Stopped. With --out, a run resumes.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        Terminal().json(results.to_dict())
    else:
        print(clean_lines(str(results)))
    if out:
        print(f"The report is {clean(str(out / 'report.html'))}", file=sys.stderr)
