"""Time and memory for one solo campaign on a made-up map of any size. Doctrine fights its battles."""

import argparse
import json
import resource
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time

import umpire_ai as ua
from pathing import HexGrid
from scenarios.rhine.campaign.position import ROUTE
from scenarios.rhine.checks import DATA


def draw_map(folder: Path, grid: HexGrid, days: int) -> None:
    """The Rhine runs down the east edge, and a road along every fifth row."""
    DATA.export(folder)
    rng, width, rows = Random(1), grid.columns - 1, range(grid.rows)
    start = grid.label(grid.index(0, grid.rows // 2))
    entries = {
        "terrain": ["".join(rng.choices("...ffwu", k=width)) + "R" for _ in rows],
        "sectors": ["".join(rng.choices("abcdefghijklmnop", k=width)) + "-" for _ in rows],
        "contact": ["".join(rng.choices("0011123", k=width)) + "0" for _ in rows],
        "rhine_bank": [grid.label(grid.index(width - 1, row)) for row in rows],
        "roads": [" ".join(grid.label(grid.index(column, row)) for column in range(width)) for row in rows[::5]],
    }
    text = f"version = {DATA.migrations.version}\n"
    text += "".join(f"{key} = {json.dumps(value)}\n" for key, value in entries.items())
    text += f'starts = {{ british = "{start}", american = "{start}" }}\ntowns = {{}}\nrivers = {{}}\n'
    plan, guide = folder / "map.toml", folder / "guide.toml"
    plan.write_text(text + "".join(plan.read_text("utf-8").partition("\n[country]")[1:]), "utf-8")
    guide.write_text(guide.read_text("utf-8").replace("days = 6", f"days = {days}"), "utf-8")


def route_times(game: ua.Game, player: str) -> list[float]:
    state, times = game.new_state(1), []
    marcher, fighter = ua.load_policy(player, 1), ua.load_policy("doctrine", 1)
    while not state.is_over:
        view, routing, began = state.view(state.to_move), state.position.step == ROUTE, process_time()
        action = (marcher if routing else fighter).act(view)
        times += [process_time() - began] * routing
        state.apply(action)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("columns", "rows", "days"):
        parser.add_argument(name, type=int)
    args = parser.parse_args()
    ua.load_game("race-for-the-rhine")
    with TemporaryDirectory() as folder:
        draw_map(Path(folder), HexGrid(args.columns, args.rows), args.days)
        began = process_time()
        game = ua.load_game("race-for-the-rhine", data=folder, placement="quick")
    print(f"Loading and checking: {process_time() - began:.2f} s")
    for player in ("doctrine", "regular"):
        times = route_times(game, player)
        print(f"A step of {player}'s route: {mean(times):.3f} s, and at most {max(times):.3f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
