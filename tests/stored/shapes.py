"""The shape of all that a game stores, listed for each version: python -m tests.stored.shapes

That writes the listings that are missing, and replaces none.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import umpire_ai as ua
from tests.stored.kept import FIRST_RELEASE, copy_of, samples

FOLDER = Path(__file__).parent / "listings"
# Their keys are the names of counters, and not part of the shape.
BY_NAME = ("units", "formations", "laid", "last_stood", "moves", "sheets", "credits", "unshaken")
LIMITS = ("type", "default", "minimum", "maximum", "minItems", "maxItems", "maxProperties", "maxLength")


def families() -> dict[str, list[ua.Game]]:
    """Games that share their data files share their version."""
    found: dict[str, list[ua.Game]] = {}
    for game in map(ua.load_game, ua.list_games()):
        found.setdefault(game.data_files.package.rpartition(".")[2], []).append(game)
    return found


def listing_path(family: str, game: ua.Game) -> Path:
    return FOLDER / f"{family}-{game.migrations.version}.txt"


def shape_of(games: list[ua.Game], scratch: Path) -> list[str]:
    """The schemas of the data and the options, and the keys that are written for the first release's positions."""
    lines = set(_schema_lines("files", games[0].data_files.model.model_json_schema()))
    for game in games:
        lines.update(_schema_lines(f"{game.name} options", game.Options.model_json_schema()))
        for save in samples("saves"):
            if (save.release, save.facts["game"]) == (FIRST_RELEASE, game.name):
                match = ua.Match.load(copy_of(save, scratch), game=game)
                lines.update(_key_lines(f"{game.name} data", match.game.scenario_data()))
                lines.update(_key_lines(f"{game.name} position", match.state.to_dict()["position"]))
    return sorted(lines)


def _key_lines(path: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict) and path.endswith(BY_NAME):
        for item in value.values():
            yield from _key_lines(f"{path}.*", item)
            if isinstance(item, list):
                yield f"{path}.*: {len(item)} values"
    elif isinstance(value, dict):
        yield f"{path}: {' '.join(sorted(value))}"
        for key, item in value.items():
            yield from _key_lines(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from _key_lines(f"{path}.*", item)


def _schema_lines(path: str, schema: dict[str, Any], models: dict[str, Any] | None = None) -> Iterator[str]:
    models = schema.get("$defs", {}) if models is None else models
    schema = models.get(schema.get("$ref", "").rpartition("/")[2], {}) | schema
    facts = {key: schema[key] for key in LIMITS if key in schema}
    if choices := schema.get("enum") or schema.get("propertyNames", {}).get("enum") or schema.get("const"):
        facts["choices"] = choices
    yield f"{path}: {' '.join(f'{key}={json.dumps(value)}' for key, value in facts.items())}".rstrip()
    parts = {key + "?" * (key not in schema.get("required", ())): s for key, s in schema.get("properties", {}).items()}
    if isinstance(each := schema.get("items") or schema.get("additionalProperties"), dict):
        parts["*"] = each
    parts |= {str(n): each for key in ("prefixItems", "anyOf") for n, each in enumerate(schema.get(key, ()))}
    for key, part in parts.items():
        yield from _schema_lines(f"{path}.{key}", part, models)


if __name__ == "__main__":
    for name, family in families().items():
        if not (target := listing_path(name, family[0])).exists():
            with TemporaryDirectory() as temporary:
                target.write_text("\n".join(shape_of(family, Path(temporary))) + "\n", encoding="utf-8")
            print(f"Wrote {target.name}.")
