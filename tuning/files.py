"""Reading the starting numbers, and writing results into TOML files without losing their comments."""

import tomllib
from pathlib import Path
from typing import Any

import numpy as np

import policies.doctrine

Numbers = dict[str, dict[str, Any]]
"""By TOML table; "" is the top of the file. A value is a number, or a list of them."""

FOLDER = Path(policies.doctrine.__file__).parent


def starting(part: str) -> Numbers:
    return tomllib.loads((Path(__file__).parent / "start.toml").read_text(encoding="utf-8"))[part]


def rewritten(text: str, numbers: Numbers | np.ndarray) -> str:
    """Each fraction is given to three figures. An array is the whole of a file that is not TOML."""
    if isinstance(numbers, np.ndarray):
        return "".join(" ".join(map(str, row)) + "\n" for row in numbers)
    table, lines = "", []
    for line in text.splitlines():
        key = line.partition(" = ")[0]
        if line.startswith("["):
            table = line.strip("[]")
        lines.append(f"{key} = {_rounded(numbers[table][key])}" if key in numbers.get(table, {}) else line)
    return "\n".join(lines) + "\n"


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return [_rounded(each) for each in value]
    return value if isinstance(value, int) else float(f"{value:.3g}")
