"""The HTTP API: its routes, bodies and errors."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.promises.listing import line
from tests.promises.shapes import input_item, schema_lines, type_of
from umpire_ai import web


def lines() -> Iterator[str]:
    with TemporaryDirectory() as saves:
        api = web.create_app(saves).openapi()
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            yield line(f"{method.upper()} {path}", _items(route))
    for name, schema in api["components"]["schemas"].items():
        yield from schema_lines(name, schema)
    yield line("errors", _errors())


def _items(route: dict) -> Iterator[str]:
    yield f"id={route['operationId']}"
    for each in route.get("parameters", ()):
        if each["in"] == "query":
            yield input_item(each["name"], each["schema"], each["required"])
    if "requestBody" in route:
        yield f"body:{_carried(route['requestBody'])}!"
    for status, answer in route["responses"].items():
        yield f"{status}:{_carried(answer)}"


def _carried(message: dict) -> str:
    parts = message.get("content", {}).items()
    return "|".join(type_of(part["schema"]) if kind == "application/json" else kind for kind, part in parts) or "none"


def _errors() -> list[str]:
    """No schema has these, so they are read from where they are raised."""
    source = "".join(path.read_text(encoding="utf-8") for path in Path(web.__file__).parent.rglob("*.py"))
    return sorted({f"{status}/{word}" for status, word in re.findall(r'\(\s*([45]\d\d),\s+"(\w+)"', source)})
