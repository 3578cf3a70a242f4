"""`umpire toppling rommel-health` and `rommel-surrender`."""

import re
from fractions import Fraction
from typing import Final, NamedTuple

from scenarios.toppling.adjudicator import Health, Loyalty, Surrender
from scenarios.toppling.adjudicator.charts import Charts
from scenarios.toppling.adjudicator.rommel import FIT, ILL, REMOVED
from scenarios.toppling.adjudicator.working import checked
from scenarios.toppling.commands.report import Cup, Report, exactly, listed, percent, rolled
from umpire_ai.kernel.errors import OptionError
from umpire_ai.toolkit import counted

MOST_NEIGHBOURS: Final = 100
_UNIT: Final = re.compile(r"(?:(.+)=)?(\d{1,2})(?::(\d{1,2}))?", re.ASCII)
_HEALTH: Final = {
    FIT: "fit: he acts as usual this turn",
    ILL: "ill: turn him over; he may only move this turn",
    REMOVED: "removed: Model takes his place, and Rommel's rules end",
}
_FATES: Final = {False: "he stays, out of supply", True: "he surrenders with his whole stack"}
_AFTERMATH: Final = (
    "SS units in his stack are eliminated. No unit that surrendered can be replaced.",
    "Model joins OB West. If it is gone, put both in a German city, town or east-edge hex",
    "east of the Rhine, not next to an Allied unit.",
    "Spend the points now on other dead units, not SS; what is left is lost. Place them",
    "within 2 hexes of Model, in supply and not next to an Allied unit.",
)


class Neighbour(NamedTuple):
    name: str
    loyalty: Loyalty
    die: int | None


def health_report(health: Health, cup: Cup) -> Report:
    report = Report("Rommel's health", modifier=health.modifier, roll=None, total=None, result=None)
    report.working("modifiers", "Modifiers to two dice", health.modifiers)
    report.odds(health.chances(), health.result, _HEALTH.__getitem__, 2)
    if (roll := cup.roll(2)) is not None:
        total, result = health.total(roll), health.result(roll)
        report.conclude(f"{rolled(roll, total)}. Rommel is {_HEALTH[result]}.", roll=roll, total=total, result=result)
    return report


def excused_report() -> Report:
    """TTR-18."""
    report = Report("Rommel's health", modifier=0, modifiers=[], roll=None, total=None)
    text = f"There is no roll after Herbstnebel. Rommel is {_HEALTH[FIT]}."
    report.conclude(text, result=FIT, chances=listed({FIT: Fraction(1)}))
    return report


def neighbours(nearby: list[str], beside_ss: list[str], charts: Charts | None) -> list[Neighbour]:
    if len(nearby) + len(beside_ss) > MOST_NEIGHBOURS:
        raise OptionError(f"Give at most {MOST_NEIGHBOURS} nearby units.")
    units = []
    for number, word in enumerate(nearby + beside_ss):
        if not (parts := _UNIT.fullmatch(word)):
            raise OptionError(f"{word!r} is not a unit. Give its combat factors, as in 9, LXXXI=9 or LXXXI=9:4.")
        loyalty = Loyalty(int(parts[2]), beside_ss=number >= len(nearby), charts=charts)
        units.append(Neighbour(parts[1] or f"Unit {number + 1}", loyalty, checked(int(parts[3])) if parts[3] else None))
    return units


def surrender_report(surrender: Surrender, stack: int, units: list[Neighbour], cup: Cup) -> Report:
    report = Report(
        "Rommel is cut off", modifier=surrender.modifier, roll=None, total=None, surrenders=None,
        factors=None, replacement_points=None,
    )  # fmt: skip
    report.working("modifiers", "Modifiers to two dice", surrender.modifiers)
    report.odds(surrender.chances(), surrender.result, _FATES.__getitem__, 2)
    _forecast(report, surrender, stack, units)
    if (roll := cup.roll(2)) is not None:
        total, gives_up = surrender.total(roll), surrender.result(roll)
        text = f"{rolled(roll, total)}: {_FATES[gives_up]}."
        report.conclude(text, roll=roll, total=total, surrenders=gives_up, factors=0, replacement_points=0)
        if gives_up:
            _aftermath(report, surrender, stack + _followers(report, units, cup))
    return report


def _forecast(report: Report, surrender: Surrender, stack: int, units: list[Neighbour]) -> None:
    awards = surrender.replacement_chances(stack, [unit.loyalty for unit in units])
    report.facts |= {"replacement_chances": listed(awards), "nearby": []}
    rows = []
    for name, loyalty, _ in units:
        chance = loyalty.chances().get(True, Fraction(0))
        facts = {"name": name, "factors": loyalty.factors, "modifier": loyalty.modifier, **exactly(chance)}
        report.facts["nearby"].append(facts | {"roll": None, "total": None, "surrenders": None})
        rows.append((name, loyalty.factors, f"{loyalty.modifier:+}", chance))
    if rows:
        report.table(["Nearby", "CF", "Die", "Follows him"], rows)
    if rows or stack:
        awarded = [(points, chance, percent(chance)) for points, chance in awards.items()]
        report.table(["Replacement points", "Chance, if he surrenders", ""], awarded)


def _followers(report: Report, units: list[Neighbour], cup: Cup) -> int:
    """Roll for each, and give the combat factors that surrender."""
    factors = 0
    for (name, loyalty, die), facts in zip(units, report.facts["nearby"], strict=True):
        roll = die or cup.dice.roll()
        total, follows = loyalty.total(roll), loyalty.result(roll)
        facts |= {"roll": roll, "total": total, "surrenders": follows}
        report.say(f"  {name}: {rolled(roll, total).lower()}; it {'surrenders' if follows else 'stays loyal'}.")
        factors += loyalty.factors * follows
    return factors


def _aftermath(report: Report, surrender: Surrender, factors: int) -> None:
    points = surrender.replacement_points(factors)
    text = f"{factors} CF surrendered, which gives {counted(points, 'replacement point')}."
    report.conclude(text, factors=factors, replacement_points=points)
    for text in _AFTERMATH:
        report.say(text)
