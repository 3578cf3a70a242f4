"""Reading the starting numbers, and writing results into TOML files without losing their comments."""

import tomllib
from pathlib import Path

import policies.doctrine

Numbers = dict[str, dict[str, float]]
"""By TOML table; "" is the top of the file."""

FOLDER = Path(policies.doctrine.__file__).parent


def starting(part: str) -> Numbers:
    return tomllib.loads((Path(__file__).parent / "start.toml").read_text(encoding="utf-8"))[part]


def rewritten(text: str, numbers: Numbers) -> str:
    """Each number is given to three figures."""
    table, lines = "", []
    for line in text.splitlines():
        key = line.partition(" = ")[0]
        if line.startswith("["):
            table = line.strip("[]")
        lines.append(f"{key} = {float(f'{numbers[table][key]:.3g}')}" if key in numbers.get(table, {}) else line)
    return "\n".join(lines) + "\n"
