"""A policy's name with its options, such as `search:playouts=200,seconds=0.5`."""

import json
import re
from typing import Any, Final

_OPTIONS: Final = re.compile(r":(?=\s*\w+\s*=)")
_NEXT_OPTION: Final = re.compile(r",(?=\s*\w+\s*=)")
_NEXT_NAME: Final = re.compile(r",(?!\s*\w+\s*=)")


def split_options(spec: str) -> tuple[str, dict[str, Any]]:
    """A value is read as JSON if it can be, and else as text."""
    name, *rest = _OPTIONS.split(spec, maxsplit=1)
    settings = [setting.partition("=") for text in rest for setting in _NEXT_OPTION.split(text)]
    return name, {key.strip(): decoded(value.strip()) for key, _, value in settings}


def split_names(specs: str) -> list[str]:
    """Names parted by commas, each keeping its options."""
    return [spec.strip() for spec in _NEXT_NAME.split(specs)]


def decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
