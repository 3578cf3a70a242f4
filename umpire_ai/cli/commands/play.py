"""`umpire play`: starting or resuming a match, and leaving it."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

import umpire_ai as ua
from umpire_ai import defaults
from umpire_ai.cli.arguments import GameOptions, Seed, named_game, options_for, seat_named
from umpire_ai.cli.drawing import board_lines
from umpire_ai.cli.interactive.prompt import Prompt
from umpire_ai.cli.interactive.session import Session
from umpire_ai.cli.output.terminal import INTERRUPTED, Terminal
from umpire_ai.kernel.options import validated
from umpire_ai.match.save.folder import made, new_save_path, saves_folder
from umpire_ai.match.save.record import service_record
from umpire_ai.match.save.results import ResultShelf
from umpire_ai.optimise.background import telling
from umpire_ai.registry import defaults_for_people


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help=f"A name from umpire list; {defaults.GAME} if none.")
    ] = None,
    seat: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Your seat; the first if none. Repeat it for hot seat.")
    ] = None,
    opponent: Annotated[
        str | None,
        typer.Option(metavar="POLICY", help="Plays the other seats: recruit, regular, veteran (the default) or elite."),
    ] = None,
    seed: Seed = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save here; resume it if it exists.")] = None,
    option: GameOptions = None,
) -> None:
    """Play in the terminal. Every decision is saved as it is made."""
    if game and game.lower().endswith(".umpire"):
        raise ua.OptionError(f"{game} is a save, not a game. To resume it: {command_line(['play', '--save', game])}")
    terminal = Terminal()
    if save is not None and _holds_something(save):
        match = _resumed(save, game, opponent)
        _require_same_settings(match, game, seat, seed, option)
        session = Session(match, terminal, resumed=True)
        session.greet(f"Resumed {match.path}.")
        for key in _files_among(option, game or match.game.name):
            session.greet(f"The save plays on with its own copy of the {key}. To use any edits, --save a new file.")
    else:
        with terminal.busy("Setting up"), telling(terminal.say):
            match = _started(game or defaults.GAME, seat, opponent or defaults.OPPONENT, seed, option)
        earlier = None if save else latest_unfinished()
        match.save(save or new_save_path(made(saves_folder(), "--save FILE"), match.game.name))
        session = Session(match, terminal)
        for sentence in getattr(match.game, "unread", ()):
            session.greet(sentence)
        if earlier:
            session.greet(f"To go back to your last game instead: {command_line(['play', '--save', str(earlier)])}")
        session.greet(f"Saving to {match.path}. Type help for the commands.")
    with match:
        _play_until_stopped(session, _resume_command(match, game))


def _holds_something(file: Path) -> bool:
    try:
        return file.expanduser().stat().st_size > 0
    except (OSError, RuntimeError):
        return False


def _started(
    name: str, seats: Sequence[str] | None, opponent: str, seed: int | None, options: Sequence[str] | None
) -> ua.Match:
    game = named_game(name, options)
    persons = {seat_named(word, game.seats) for word in seats} if seats else {0}
    players = [None if seat in persons else opponent for seat in range(len(game.seats))]
    if theirs := defaults_for_people(name, dict(zip(game.seats, players, strict=True))):
        game = ua.load_game(name, **theirs | options_for(name, options))
    return ua.Match(game, seed, players)


def _resumed(file: Path, game: str | None, opponent: str | None) -> ua.Match:
    """Another `opponent` takes over the policies' seats."""
    match = ua.Match.load(file, game=None if game in ua.list_games() else game)
    if opponent is None:
        return match
    match.close()
    players = [None if name is None or n in match.conceded else opponent for n, name in enumerate(match.player_names)]
    return ua.Match.load(file, game=match.game, players=players)


def _require_same_settings(
    match: ua.Match, name: str | None, seats: Sequence[str] | None, seed: int | None, options: Sequence[str] | None
) -> None:
    """A resumed match keeps its game, options, seed and seats, so any that are given must be the same."""
    game = match.game
    if name in ua.list_games() and name != game.name:
        raise _conflict(match, f"is a game of {game.name}, not of {name}", "GAME")
    if seed is not None and seed != match.seed:
        raise _conflict(match, "was started with another seed", "--seed")
    if seats and {seat_named(word, game.seats) for word in seats} != set(match.owners):
        names = " and ".join(game.seats[seat] for seat in match.owners) or "no seat"
        raise _conflict(match, f"has you playing {names}", "--seat")
    if options:
        saved = getattr(game, "options", {})
        given = options_for(name or game.name, options)
        wanted = _as_saved(game, name or game.name, saved | given)
        for key in given:
            if key in saved and wanted.get(key) != saved[key]:
                raise _conflict(match, f"was started with {key}={saved[key]}", f"-o {key}")


def _files_among(options: Sequence[str] | None, name: str) -> list[str]:
    given = [key for key, value in options_for(name, options).items() if value]
    schemas = ua.game_options(name).get("properties", {}) if given else {}
    return [key for key in given if schemas.get(key, {}).get("format") in ("file-path", "directory-path")]


def _as_saved(game: ua.Game, name: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options as a save would hold them. Where it can, this reads no files, since those named may have gone."""
    if hasattr(game, "Options"):
        return dict(validated(game.Options, options, f"Options of {name}").model_dump(mode="json"))
    return getattr(ua.load_game(name, **options), "options", options)


def _conflict(match: ua.Match, fact: str, argument: str) -> ua.OptionError:
    return ua.OptionError(f"{match.path} {fact}. Leave out {argument} to resume it, or --save a new file.")


def _resume_command(match: ua.Match, game: str | None) -> str:
    """A save never imports code, so a game or policy that is not installed must be named again."""
    words = ["play", *([game] if game and game not in ua.list_games() else [])]
    names = [name for seat, name in enumerate(match.player_names) if seat not in match.conceded]
    not_installed = [name for name in names if name and name not in ua.list_policies()]
    words += ["--opponent", not_installed[0]] if not_installed else []
    return command_line([*words, "--save", str(match.path)])


def _play_until_stopped(session: Session, resume: str) -> None:
    """Play to the end. If anything stops the game sooner, say how to resume it."""
    terminal = session.terminal
    try:
        with session.match.guarded(), telling(terminal.say):
            Prompt(session).run()
            _show_ending(session)
    except (EOFError, KeyboardInterrupt, ua.UmpireError) as stop:
        terminal.say("")
        with session.match.guarded():
            terminal.narrate(session.take_news())
        _restore_if_gone(session.match)
        but = ", as it stood before this fault" if isinstance(stop, ua.SaveError) else ""
        terminal.say(f"The game is saved{but}. To resume it:", f"  {resume}")
        if isinstance(stop, KeyboardInterrupt):
            raise typer.Exit(INTERRUPTED) from None
        if isinstance(stop, ua.UmpireError):
            raise


def _restore_if_gone(match: ua.Match) -> None:
    """Write the save again if it was deleted or moved in mid-game."""
    if match.path is not None and not os.path.exists(match.path):  # noqa: PTH110 (it never raises)
        made(match.path.parent, "--save FILE")
        match.save(match.path)


def _show_ending(session: Session) -> None:
    terminal, match = session.terminal, session.match
    story = [terminal.lines_of(event) for event in session.take_news()]
    result = story.pop() if story else []
    session.coach()
    result += [part for event in session.take_news() for part in terminal.lines_of(event)]
    session.screen.page(story, then="the result")
    terminal.show([*board_lines(session.view.board(), terminal.width, pens=terminal.pens), *result])
    with terminal.busy("Checking the dice"):
        verdict = match.verify().reason
    terminal.say(
        *_next_level(match), verdict, f"The whole story, secrets and all: {command_line(['replay', str(match.path)])}"
    )


def _next_level(match: ua.Match) -> list[str]:
    """What the service record suggests, after a game that it has seen."""
    if match.path is None or match.path.parent != saves_folder().absolute() or len(match.owners) != 1:
        return []
    games = service_record(ResultShelf(match.path.parent)).games
    return [f"{g.next.why} Next time, try --opponent {g.next.level}." for g in games if g.game == match.game.name]


_RECENT = 5


def latest_unfinished() -> Path | None:
    """The newest save whose game is not over, among the few newest. Unreadable ones are skipped."""
    with suppress(OSError):
        newest = sorted(saves_folder().glob("*.umpire"), key=lambda path: path.stat().st_mtime, reverse=True)
        for path in newest[:_RECENT]:
            with suppress(ua.UmpireError), closing(ua.Match.load(path)) as match:
                if not match.state.is_over:
                    return path
    return None


def command_line(arguments: Sequence[str]) -> str:
    """What to type, in this shell, to run this very program with `arguments`."""
    words = [*_program(), *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _program() -> list[str]:
    script = Path(sys.argv[0])
    if script.stem != "umpire":
        return [sys.executable, "-m", "umpire_ai.cli"]
    found = shutil.which("umpire")
    on_path = found is not None and Path(found).resolve().parent == script.resolve().parent
    return ["umpire" if on_path else str(script.absolute())]
