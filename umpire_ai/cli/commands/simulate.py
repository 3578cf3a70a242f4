"""`umpire simulate`."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer
from tqdm import tqdm

import umpire_ai as ua
from umpire_ai import defaults
from umpire_ai.cli.arguments import AsJson, GameOptions, Seed, named_game
from umpire_ai.cli.commands.replay import result_dict
from umpire_ai.cli.output.streams import prints_to_stderr
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.kernel.actions import json_seed
from umpire_ai.kernel.errors import OptionError
from umpire_ai.kernel.protocols import Game
from umpire_ai.registry.construct import split_names

_DECISIONS_BETWEEN_PRINTS = 25
_MOST_ENDINGS = 10


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A name from umpire list.")],
    players: Annotated[
        str, typer.Option(metavar="A,B", help="A policy for each seat, or one for all.")
    ] = defaults.POLICY,
    seed: Seed = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many to play, on consecutive seeds.")] = 1,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the game in a new file.")] = None,
    option: GameOptions = None,
    as_json: AsJson = False,
) -> None:
    """Let the computer play every seat. One game is narrated; many are summarised."""
    if games < 1:
        raise OptionError(f"--games must be 1 or more, not {games}.")
    if save and games > 1:
        raise OptionError("A save holds one game: leave out --save or --games.")
    terminal = Terminal()
    with prints_to_stderr(as_json):
        rules = named_game(game, option)
        names = _player_names(players, rules)
        if games > 1:
            result = _play_many(rules, names, secrets.randbits(48) if seed is None else seed, games)
        else:
            result = _play_one(ua.Match(rules, seed, names), save, None if as_json else terminal)
    if as_json:
        terminal.json(result)
    elif games > 1:
        terminal.say(*_summary_lines(result))


def _play_one(match: ua.Match, save: Path | None, terminal: Terminal | None) -> dict[str, Any]:
    with match:
        if save:
            match.save(save)
        if terminal:
            _narrate(match, terminal)
        else:
            match.advance()
        return result_dict(match)


def _player_names(players: str, game: Game) -> list[str]:
    names = split_names(players)
    if len(names) not in (1, len(game.seats)):
        seats = ", ".join(game.seats)
        raise OptionError(f"--players names {len(names)} policies. Give one, or one for each seat: {seats}.")
    return names * len(game.seats) if len(names) == 1 else names


def _narrate(match: ua.Match, terminal: Terminal) -> None:
    """Tell the game as the first seat sees it, while it is played."""
    told = 0
    while True:
        journal = match.journal(0)
        terminal.narrate(journal[told:])
        told = len(journal)
        if match.state.is_over:
            return
        for _ in range(_DECISIONS_BETWEEN_PRINTS):
            if not match.state.is_over:
                match.step()


def _play_many(game: Game, names: list[str], first_seed: int, games: int) -> dict[str, Any]:
    ua.Match(game, first_seed, names).close()  # A wrong name fails before the progress bar is drawn.
    results = []
    for seed in tqdm(range(first_seed, first_seed + games), unit="game", leave=False):
        with closing(ua.Match(game, seed, names)) as match:
            match.advance()
            result = result_dict(match)
        results.append({"seed": result["seed"], **result["outcome"], "returns": result["returns"]})
    seats = range(len(game.seats))
    return {key: result[key] for key in ("game", "options", "seats", "players")} | {
        "games": games,
        "seed": json_seed(first_seed),
        "wins": [sum(seat in each["winners"] for each in results) for seat in seats],
        "mean_returns": [fmean(each["returns"][seat] for each in results) for seat in seats],
        "mean_scores": [fmean(each["scores"][seat] for each in results) for seat in seats],
        "reasons": dict(Counter(each["reason"] for each in results).most_common()),
        "results": results,
    }


def _summary_lines(summary: dict[str, Any]) -> Iterator[str]:
    games, seed = summary["games"], int(summary["seed"])
    yield f"{games} games of {summary['game']}, seeds {seed} to {seed + games - 1}"
    labels = [f"{seat} ({player})" for seat, player in zip(summary["seats"], summary["players"], strict=True)]
    width = max(map(len, labels))
    yield f"{'':{width}}    wins   share  mean score  mean return"
    for seat, label in enumerate(labels):
        wins, score, mean = (summary[key][seat] for key in ("wins", "mean_scores", "mean_returns"))
        yield f"{label:{width}}  {wins:6}  {wins / games:6.1%}  {score:10.1f}  {mean:+11.3f}"
    yield "Commonest endings:"
    for reason, times in list(summary["reasons"].items())[:_MOST_ENDINGS]:
        yield f"{times:6}  {reason.replace('_', ' ')}"
