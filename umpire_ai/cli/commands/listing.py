"""`umpire list`."""

import json
from collections.abc import Iterator
from typing import Any

from rich.text import Text

import umpire_ai as ua
from umpire_ai.cli.arguments import AsJson
from umpire_ai.cli.drawing.text import line, wrapped
from umpire_ai.cli.output.terminal import Terminal


def list_all(as_json: AsJson = False) -> None:
    """Show the games, their options, and the policies."""
    terminal = Terminal()
    games = [_about(name) for name in ua.list_games()]
    policies = ua.list_policies()
    if as_json:
        terminal.json({"games": games, "policies": policies})
        return
    lines = [line(("Games", "bold underline")), *(part for game in games for part in _game_lines(game))]
    lines += [Text(), line(("Policies", "bold underline")), *(line(f"  {name}") for name in policies)]
    terminal.show(part for text in lines for part in wrapped(text, terminal.width, hang=8))


def _about(name: str) -> dict[str, Any]:
    """A game that cannot be loaded is listed with the reason."""
    try:
        return {"name": name, "seats": list(ua.load_game(name).seats), "options": ua.game_options(name)}
    except ua.UmpireError as error:
        return {"name": name, "error": str(error)}


def _game_lines(game: dict[str, Any]) -> Iterator[Text]:
    if "error" in game:
        yield line("  ", (game["name"], "bold"), f"  {game['error']}")
        return
    yield line("  ", (game["name"], "bold"), f"  seats: {', '.join(game['seats'])}")
    for key, schema in game["options"].get("properties", {}).items():
        values = [_typed(value) for value in _values(schema, game["options"].get("$defs", {}))]
        setting = f"{key}={_typed(schema.get('default'))}"
        choices = f"  ({', '.join(values)})" if values else ""
        yield line("    -o ", (setting, "cyan"), choices, (f"  {schema.get('description', '')}".rstrip(), "dim"))


def _values(schema: dict[str, Any], definitions: dict[str, Any]) -> list[Any]:
    """The values that an option is limited to, if it is."""
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    nested = [value for part in schema.get("anyOf", ()) for value in _values(part, definitions)]
    return [*schema.get("enum", ()), *nested]


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
