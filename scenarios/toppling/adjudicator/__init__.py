"""The published tables and bonus rules of Toppling the Reich, for use beside the board or in a program.

Each class is one situation. It lists its `modifiers`, gives the exact `chances()` of each result, and reads
a roll with `result(roll)`. None of them rolls a die.
"""

from scenarios.toppling.adjudicator.attrition import Attrition
from scenarios.toppling.adjudicator.charts import Charts, Result
from scenarios.toppling.adjudicator.combat import Combat
from scenarios.toppling.adjudicator.errata import Erratum, errata
from scenarios.toppling.adjudicator.rail import RailRepair
from scenarios.toppling.adjudicator.rommel import Health, Loyalty, Surrender

__all__ = [
    "Attrition", "Charts", "Combat", "Erratum", "Health", "Loyalty", "RailRepair", "Result", "Surrender", "errata",
]  # fmt: skip
