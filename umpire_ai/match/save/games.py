"""How a save remembers its game, and gets it back."""

from dataclasses import dataclass
from typing import Any, cast

from umpire_ai.kernel.errors import SaveError
from umpire_ai.kernel.protocols import Game
from umpire_ai.registry.construct import Origin, construct, json_safe, options_schema, origin_of, remember
from umpire_ai.registry.finding import GAMES, find, is_registered, last_seen


@dataclass(frozen=True, slots=True)
class GameRecord:
    name: str
    seats: tuple[str, ...]
    source: str | None
    """The name that loads its class, if any does."""
    options: dict[str, Any] | None
    """None if the game does not tell."""
    data: Any


def options_of(game: Game) -> dict[str, Any] | None:
    """The game's `options`, or else those that it was loaded with. None if neither is known."""
    origin = origin_of(game)
    return cast(dict[str, Any] | None, json_safe(getattr(game, "options", origin.options if origin else None)))


def record_of(game: Game) -> GameRecord:
    origin = origin_of(game)
    data = game.scenario_data() if hasattr(game, "scenario_data") else None
    source = _installed_name(game) or (origin.name if origin else None)
    return GameRecord(game.name, tuple(game.seats), source, options_of(game), data)


def _installed_name(game: Game) -> str | None:
    target = f"{type(game).__module__}:{type(game).__qualname__}"
    entry = last_seen(GAMES).get(game.name)
    return game.name if entry is not None and entry.value == target else None


def saved_game(record: GameRecord, given: Game | str | None) -> Game:
    """The game with the saved options and data. Only an installed one, or the one `given`, is imported."""
    if given is None:
        if record.source is None or record.options is None or not is_registered(GAMES, record.source):
            raise SaveError(
                f"This is a save of {record.source or record.name!r}, which is not an installed game, and a "
                "save never imports code. Install the game, or pass it in: Match.load(path, game=...)."
            )
        given = record.source
    game = _rebuilt(find(GAMES, given), given, record) if isinstance(given, str) else _adapted(given, record)
    _require_same(game, record)
    return game


def _adapted(game: Game, record: GameRecord) -> Game:
    """The game itself, or another of its class if the save has other options or data."""
    if getattr(game, "name", None) != record.name:
        _require_same(game, record)
    own = record_of(game)
    if own.options is None or record.options is None:
        return game
    if (own.options, json_safe(own.data)) == (record.options, record.data):
        return game
    return _rebuilt(type(game), own.source, record)


def _rebuilt(maker: Any, source: str | None, record: GameRecord) -> Game:
    if record.options is None and options_schema(maker).get("properties"):
        raise SaveError(
            f"The save does not hold the options of {record.name!r}, whose class has no `options`. "
            "Make the game as it was, and pass that object: Match.load(path, game=...)."
        )
    options = record.options or {}
    try:
        if record.data is not None and hasattr(maker, "restore"):
            game = maker.restore(options, record.data)
        else:
            game = construct(maker, record.name, options)
    except Exception as error:  # A game need not foresee every way in which a file can be wrong.
        raise SaveError(f"The saved options and data of {record.name!r} cannot be used: {error}") from error
    if source is not None:
        remember(game, Origin(source, options))
    return cast(Game, game)


def _require_same(game: Game, record: GameRecord) -> None:
    if (name := getattr(game, "name", game)) != record.name:
        raise SaveError(f"This is a save of {record.name!r}, not of {name!r}.")
    if len(game.seats) != len(record.seats):
        raise SaveError(f"This save has {len(record.seats)} seats, but the game has {len(game.seats)}.")
