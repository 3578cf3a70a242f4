"""Making a game or policy from its options, and remembering them so that a save can make it again."""

import json
import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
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


_OPTIONS: Final = re.compile(r":(?=\s*\w+\s*=)")
_NEXT_OPTION: Final = re.compile(r",(?=\s*\w+\s*=)")
_NEXT_NAME: Final = re.compile(r",(?!\s*\w+\s*=)")


def split_options(spec: str) -> tuple[str, dict[str, Any]]:
    """Split `search:playouts=200,seconds=0.5` into a name and options. A value is JSON if it can be, else text."""
    name, *rest = _OPTIONS.split(spec, maxsplit=1)
    settings = [setting.partition("=") for text in rest for setting in _NEXT_OPTION.split(text)]
    return name, {key.strip(): decoded(value.strip()) for key, _, value in settings}


def split_names(specs: str) -> list[str]:
    """Split a list of policies at its commas, leaving each with its own options."""
    return [spec.strip() for spec in _NEXT_NAME.split(specs)]


def decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


_ATTRIBUTE: Final = "_umpire_origin"


@dataclass(frozen=True, slots=True)
class Origin:
    """The name, options and seed with which a game or policy was loaded."""

    name: str
    options: dict[str, Any]
    seed: int = 0


# A slotted or compiled object takes neither an attribute nor a weak reference, so the latest are held here.
_held: deque[tuple[object, Origin]] = deque(maxlen=256)


def remember(made: object, origin: Origin) -> None:
    try:
        object.__setattr__(made, _ATTRIBUTE, origin)
    except (AttributeError, TypeError):
        _held.append((made, origin))


def origin_of(made: object) -> Origin | None:
    """How the game or policy was loaded; None if the registry did not make it."""
    if isinstance(origin := getattr(made, "__dict__", {}).get(_ATTRIBUTE), Origin):
        return origin
    return next((origin for held, origin in tuple(_held) if held is made), None)
