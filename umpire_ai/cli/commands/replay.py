"""`umpire replay`."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

import umpire_ai as ua
from umpire_ai.cli.arguments import AsJson, people, seat_named
from umpire_ai.cli.drawing.text import clean_lines
from umpire_ai.cli.output.streams import prints_to_stderr
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.kernel.actions import json_seed
from umpire_ai.match.journal import diary_page
from umpire_ai.match.save.games import options_of

FAILED_VERIFICATION = 1


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved match, or an arena's folder.")],
    row: Annotated[int | None, typer.Option(metavar="N", help="Which of the arena's games.")] = None,
    results: Annotated[bool, typer.Option("--results", help="Show the arena's results so far instead.")] = False,
    verify: Annotated[bool, typer.Option("--verify", help="Check the sealed seed, and re-simulate.")] = False,
    seat: Annotated[str | None, typer.Option(metavar="NAME", help="Show what this seat saw.")] = None,
    game: Annotated[
        str | None, typer.Option(metavar="FILE.py:CLASS", help="The game, if it is not an installed one.")
    ] = None,
    diary: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a printable diary, or report, instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a match's journal. Its secrets are shown only after the end."""
    if results:
        if row is not None or verify or seat is not None:
            raise ua.OptionError("--results is for a whole run. Leave out --row, --verify and --seat.")
        _show_results(file, game, diary, as_json)
        return
    with prints_to_stderr(as_json):
        match = _opened(file, row, game)
        check = _verification(match) if verify else None
    with match, match.guarded():
        readers = _readers(match, seat)
        with suppress(SystemExit):  # A closed pipe must not hide a failed verification.
            _tell(match, readers, match.state.is_over or row is not None, check, diary, as_json)
    if check and (not check.seal_ok or check.matches is False):
        raise typer.Exit(FAILED_VERIFICATION)


def _show_results(folder: Path, game: str | None, report: Path | None, as_json: bool) -> None:
    from umpire_ai.arena.results import report_page
    from umpire_ai.arena.run_folder import read_results, read_settings

    with prints_to_stderr(as_json):
        results = read_results(folder, game)
    if report is not None:
        _write_diary(report, report_page(results, read_settings(folder.expanduser()).command))
    if as_json:
        Terminal().json(results.to_dict())
    elif report is not None:
        Terminal().say(f"The report is in {report}.")
    else:
        print(clean_lines(str(results)))


def _tell(
    match: ua.Match, readers: set[int], over: bool, check: ua.Verification | None, diary: Path | None, as_json: bool
) -> None:
    events = match.journal() if over else [e for e in match.journal(min(readers)) if _seen(e, readers)]
    terminal = Terminal()
    if diary is not None:
        _write_diary(diary, diary_page(match.game, [event for event in events if _seen(event, readers)]))
    if as_json:
        checked = {"verification": asdict(check)} if check else {}
        terminal.json(result_dict(match) | {"events": [event.to_dict() for event in events]} | checked)
    elif diary is not None:
        terminal.say(f"The diary is in {diary}.", *([check.reason] if check else []))
    else:
        terminal.narrate(e if _seen(e, readers) else replace(e, text=f"(secret) {e.text}") for e in events)
        terminal.say(*([] if over else ["The game is not over, so its secrets and its seed stay sealed."]))
        terminal.say(*([check.reason] if check else []))


def _write_diary(path: Path, page: str) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ua.OptionError(f"A diary's name must end in .html, so that it cannot replace a save: not {path.name}.")
    try:
        path.write_text(page, encoding="utf-8", errors="replace")
    except OSError as fault:
        raise ua.OptionError(f"Cannot write {path}: {fault.strerror}.") from None


def _opened(file: Path, row: int | None, game: str | None) -> ua.Match:
    if row is not None:
        from umpire_ai import arena

        return arena.replay(file, row, game)
    if (file / "run.json").is_file():
        raise ua.OptionError(f"{file} is an arena's folder. Choose one of its games with --row, or give --results.")
    return ua.Match.load(file, game=game)


def _readers(match: ua.Match, seat: str | None) -> set[int]:
    """The seats that must all have seen an event for it to be shown before the end."""
    seats, persons = match.game.seats, people(match)
    if seat is None:
        return set(persons if len(persons) == 1 else range(max(len(seats) - 1, 1)))
    reader = seat_named(seat, seats)
    if persons and reader not in persons and not match.state.is_over:
        raise ua.OptionError(f"What {seats[reader]} has seen is secret until the game ends. Leave out --seat.")
    return {reader}


def _seen(event: ua.Event, readers: set[int]) -> bool:
    return readers.issubset(event.seen_by)


def _verification(match: ua.Match) -> ua.Verification:
    check = match.verify()
    if check.matches is False and not match.state.is_over:
        # Saying where it differs would count the secret decisions.
        seal = "matches" if check.seal_ok else "does not match"
        return replace(check, reason=f"The seed {seal} the seal. Re-simulation differs.")
    return check


def result_dict(match: ua.Match) -> dict[str, Any]:
    """The public facts of a match; the seed is among them only once it is over."""
    outcome = match.state.outcome
    facts = {
        "game": match.game.name,
        "options": options_of(match.game) or {},
        "seats": list(match.game.seats),
        "players": list(match.player_names),
        "seal": match.seal,
        "forced_undos": match.forced_undos,
        "over": outcome is not None,
    }
    if outcome is None:
        return facts
    ending = {"winners": list(outcome.winners), "reason": outcome.reason, "scores": list(outcome.scores)}
    return facts | {
        "outcome": ending,
        "returns": match.state.returns(),
        "seed": json_seed(match.seed),
        "salt": match.salt,
    }
