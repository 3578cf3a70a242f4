"""TTR-01 to TTR-08: the corrections to the counters."""

from typing import NamedTuple

from umpire_ai.files.folders import shipped_toml


class Erratum(NamedTuple):
    rule: str
    counter: str
    printed: str
    correct: str


def errata() -> list[Erratum]:
    return [Erratum(**entry) for entry in shipped_toml("scenarios.toppling", "data/errata.toml")["errata"]]
