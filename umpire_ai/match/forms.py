"""The checks on a form that are the same in every game."""

import json
from typing import Any, Final

from umpire_ai.kernel.errors import FormError, did_you_mean
from umpire_ai.kernel.protocols import State

MAX_BYTES: Final = 2**20
MAX_NESTING: Final = 32


def require_open(state: State, seat: int, form: str) -> None:
    offered = list(state.view(seat).board().forms) if hasattr(state, "submit") else []
    if form not in offered:
        hint = did_you_mean(str(form), offered) if offered else "None is."
        raise FormError(f"No form {form!r} is open to this seat now. {hint}")


def form_text(data: Any) -> str:
    """`data` as JSON, if it is within the limits."""
    too_deep = FormError(f"A form's data may be nested at most {MAX_NESTING} deep.")
    try:
        text = json.dumps(data, allow_nan=False, ensure_ascii=False)
        size = len(text.encode("utf-8"))
    except RecursionError:
        raise too_deep from None
    except (TypeError, ValueError) as error:
        raise FormError(f"A form's data must be JSON-safe: {error}.") from None
    if size > MAX_BYTES:
        raise FormError("A form's data may be at most 1 MB.")
    if _deeper_than(MAX_NESTING, data):
        raise too_deep
    return text


def _deeper_than(limit: int, value: Any) -> bool:
    if not isinstance(value, dict | list | tuple):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return limit == 0 or any(_deeper_than(limit - 1, part) for part in parts)
