"""Add what is new to docs/promises/*.txt: python -m tests.promises [PART]...

A part in which a promise is broken is left as it is.
"""

import sys
from importlib import import_module

from tests.promises import listing

PARTS = ("python", "games", "commands", "routes", "events")


def found(part: str) -> list[str]:
    return list(import_module(f"tests.promises.{part}").lines())


def extend(part: str, lines: list[str]) -> bool:
    path = listing.FOLDER / f"{part}.txt"
    promised = listing.listed(part) if path.exists() else []
    if broken := listing.breaks(promised, lines):
        print(*[f"BROKEN {each}" for each in broken], f"{path.name} is unchanged.", sep="\n")
        return False
    path.write_text("".join(f"{each}\n" for each in lines), encoding="utf-8", newline="\n")
    print(*[f"added {each}" for each in listing.additions(promised, lines)], f"{path.name} is up to date.", sep="\n")
    return True


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"{__doc__}\nThe parts are {', '.join(PARTS)}.")
    sys.exit(not all([extend(part, found(part)) for part in sys.argv[1:] or PARTS]))  # noqa: C419 (every part runs)
