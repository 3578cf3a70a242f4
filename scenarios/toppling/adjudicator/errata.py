"""TTR-01 to TTR-08: the corrections to the counters."""

import json
from typing import NamedTuple

from umpire_ai.files.game_data import data_text


class Erratum(NamedTuple):
    rule: str
    counter: str
    printed: str
    correct: str


def errata() -> list[Erratum]:
    return [Erratum(**entry) for entry in json.loads(data_text("scenarios.toppling", ["errata"]))["errata"]["errata"]]
