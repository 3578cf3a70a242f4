"""Calling a game's or policy's class with options, and describing the options that it takes."""

import json
from collections.abc import Iterable
from inspect import Parameter, signature
from numbers import Integral, Real
from typing import Any, Final

from umpire_ai.kernel.errors import OptionError, did_you_mean

_JSON_TYPES: Final = {bool: "boolean", int: "integer", float: "number", str: "string"}


def accepts(maker: Any, keyword: str) -> bool:
    named, takes_any = _keywords(maker)
    return takes_any or keyword in named


def construct(maker: Any, name: str, options: dict[str, Any]) -> Any:
    """`maker(**options)`, with an OptionError in place of Python's complaint about the keywords."""
    named, takes_any = _keywords(maker)
    for key in options:
        if key not in named and not takes_any:
            hint = did_you_mean(key, named) if named else "It takes none."
            raise OptionError(f"{name} has no option {key!r}. {hint}")
    for key, parameter in named.items():
        if parameter.default is Parameter.empty and key not in options:
            raise OptionError(f"{name} needs the option {key!r}.")
    return maker(**options)


def require_members(made: object, name: str, noun: str, members: Iterable[str]) -> None:
    if missing := [member for member in members if not hasattr(made, member)]:
        raise OptionError(f"{name} is not a {noun}: it has no {', '.join(missing)}.")


def options_schema(maker: Any) -> dict[str, Any]:
    """The JSON Schema of the class's `Options` model, or else of its keywords."""
    if hasattr(maker, "Options"):
        return dict(maker.Options.model_json_schema())
    named, takes_any = _keywords(maker)
    properties = {key: _property(parameter.default) for key, parameter in named.items()}
    return {"type": "object", "properties": properties, "additionalProperties": takes_any}


def json_safe(value: Any) -> Any:
    """`value` as JSON would give it back, or None if JSON cannot hold it."""
    try:
        return json.loads(json.dumps(value, allow_nan=False, default=_plain_number))
    except (TypeError, ValueError, RecursionError):
        return None


def _plain_number(value: Any) -> float:
    """Numpy's numbers, as Python's."""
    if not isinstance(value, Real):
        raise TypeError(value)
    return int(value) if isinstance(value, Integral) else float(value)


def _property(default: Any) -> dict[str, Any]:
    return {"type": _JSON_TYPES[type(default)], "default": default} if type(default) in _JSON_TYPES else {}


def _keywords(maker: Any) -> tuple[dict[str, Parameter], bool]:
    """The keywords that `maker` names, and whether it takes others too."""
    try:
        parameters = signature(maker).parameters.values()
    except (TypeError, ValueError):  # A compiled class may not tell.
        return {}, True
    named = {p.name: p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    return named, any(p.kind is p.VAR_KEYWORD for p in parameters)
