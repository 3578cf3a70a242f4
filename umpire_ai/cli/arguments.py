"""Turning the words of a command line into games, options, seats and values."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

import umpire_ai as ua
from umpire_ai.kernel.errors import OptionError, did_you_mean
from umpire_ai.kernel.protocols import Game
from umpire_ai.registry.construct import decoded

GameOptions = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="An option of the game; umpire list shows them."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Fixes the dice. Without it they are random.")]
DataFolder = Annotated[str | None, typer.Option(metavar="DIR", help="A folder of your own data; see umpire data.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


def named_game(name: str, settings: Iterable[str] | None) -> Game:
    return ua.load_game(name, **options_for(name, settings))


def options_for(name: str, settings: Iterable[str] | None) -> dict[str, Any]:
    return assignments(settings, ua.game_options(name)) if settings else {}


def assignments(settings: Iterable[str], schema: dict[str, Any]) -> dict[str, Any]:
    """`key=value` words as a dict, for an object with this JSON Schema."""
    values = {}
    for setting in settings:
        key, equals, text = setting.partition("=")
        key = key.strip()
        if not (key and equals):
            raise OptionError(f"Write {setting!r} as key=value.")
        values[key] = _value(text, schema.get("properties", {}).get(key, {}))
    return values


def _value(text: str, schema: dict[str, Any]) -> Any:
    """JSON is decoded, except where only text is wanted."""
    kinds = {part.get("type") for part in schema.get("anyOf", [schema]) if isinstance(part.get("type"), str)}
    if kinds - {"null"} == {"string"} and not (text == "null" and "null" in kinds):
        return text
    return decoded(text)


def seat_named(word: str, seats: Sequence[str]) -> int:
    """A seat by its name in any case, or by its index."""
    for number, name in enumerate(seats):
        if word.casefold() in (name.casefold(), str(number)):
            return number
    raise OptionError(f"There is no seat {word!r}. {did_you_mean(word, seats)}")


def people(match: ua.Match) -> list[int]:
    """The seats that persons play."""
    return [seat for seat, name in enumerate(match.player_names) if name is None]
