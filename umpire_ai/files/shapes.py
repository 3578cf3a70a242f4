"""Pydantic's complaints about a data file, in a player's words."""

import re
from typing import Annotated, Any, Final, get_args, get_origin

from pydantic import BaseModel, ValidationError

from umpire_ai.files.faults import Fault, Keys, nearest
from umpire_ai.files.words import quoted

# By the first word of pydantic's name for the error.
_WANTED: Final = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list in [ ]",
    "tuple": "a list in [ ]",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
}
_LIMITS: Final = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def shape_faults(model: type[BaseModel], text: str) -> list[Fault]:
    """`text` is JSON. Nothing is converted, or `20.000` would pass for 20 and `true` for 1."""
    try:
        model.model_validate_json(text, strict=True)
    except ValidationError as invalid:
        details = invalid.errors(include_url=False)[:100]
        faults = [_fault(model, detail) for detail in details if not _follows(detail, details)]
        return list(dict.fromkeys(faults))
    return []


def _follows(detail: Any, details: list[Any]) -> bool:
    """A misspelt key is also missing, and a list with a bad item is also short."""
    keys = detail["loc"]
    if detail["type"] == "missing":
        strays = [each["loc"] for each in details if each["type"] == "extra_forbidden"]
        return any(stray[:-1] == keys[:-1] and "Did" in nearest(stray[-1], [str(keys[-1])]) for stray in strays)
    return detail["type"] == "too_short" and any(each["loc"][: len(keys)] == keys != each["loc"] for each in details)


def _fault(model: type[BaseModel], detail: Any) -> Fault:
    keys = tuple(key for key in detail["loc"] if key != "[key]")
    if detail["type"] == "extra_forbidden":
        return Fault(keys, f"There is no such key. {nearest(keys[-1], _kind_at(model, keys[:-1]).model_fields)}")
    if detail["type"] != "missing":
        return Fault(keys, _problem(detail["type"], detail["input"], detail.get("ctx", {}), detail["msg"]))
    if isinstance(keys[-1], int):
        wanted = len(get_args(_kind_at(model, keys[:-1])))
        return Fault(keys[:-1], f"Its length is {len(detail['input'])}, and must be {wanted}.")
    return Fault(keys, "It is missing. Add it.")


def _problem(kind: str, value: Any, context: dict[str, Any], message: str) -> str:
    if kind in ("too_short", "too_long"):
        limit = f"at least {context['min_length']}" if kind == "too_short" else f"at most {context['max_length']}"
        return f"Its length is {len(value)}, and must be {limit}."
    if kind == "literal_error" and isinstance(value, str) and (names := re.findall("'(.*?)'", context["expected"])):
        advice = nearest(value, names)
    elif limits := [f"{words} {context[key]:,}" for key, words in _LIMITS.items() if key in context]:
        advice = f"Make it {limits[0]}."
    elif wanted := _WANTED.get(kind.partition("_")[0]):
        advice = f"Write {wanted}."
    else:
        advice = message.removeprefix("Value error, ").replace("Input should be", "Make it")
        advice += "" if advice.endswith((".", "?")) else "."
    return f"It cannot be {_shown(value)}. {advice}{_remark(kind, value)}"


def _remark(kind: str, value: Any) -> str:
    """For a value that looks like what is wanted."""
    if kind == "int_type" and isinstance(value, float):
        return " It has no point, even between thousands."
    plain = isinstance(value, str) and re.fullmatch("-?[0-9.]+|true|false", value)
    return (
        " Leave out the quotes." if plain and kind in ("int_type", "float_type", "bool_type", "literal_error") else ""
    )


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else str(value).lower()[:60]


def _kind_at(kind: Any, keys: Keys) -> Any:
    """The type that the model gives to the value there."""
    for key in keys:
        if hasattr(kind, "model_fields"):
            kind = kind.model_fields[key].annotation
        else:
            kind = get_args(kind)[get_origin(kind) is dict]
        if get_origin(kind) is Annotated:
            kind = get_args(kind)[0]
    return kind
