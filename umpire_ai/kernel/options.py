"""Turning pydantic's complaints into one clear error."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from umpire_ai.kernel.errors import OptionError, UmpireError, did_you_mean

Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], values: Any, subject: str, error: type[UmpireError] = OptionError) -> Model:
    """`values` as a `model`, or `error` naming `subject` and each wrong key."""
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        faults = [_fault(model, detail) for detail in invalid.errors()[:5]]
        raise error(f"{subject}: {' '.join(faults)}") from None


def _fault(model: type[BaseModel], detail: Any) -> str:
    key = ".".join(str(part) for part in detail["loc"])
    if detail["type"] == "extra_forbidden":
        hint = did_you_mean(key, model.model_fields) if len(detail["loc"]) == 1 else ""
        return f"{key!r} is not known. {hint}".strip()
    if detail["type"] == "missing":
        return f"{key} is missing."
    message = detail["msg"].removeprefix("Value error, ").rstrip(".")
    message = re.sub("^(Input|String|List) should", "it must", message)
    return f"{key} cannot be {repr(detail['input'])[:60]}: {message}." if key else f"{message}."
