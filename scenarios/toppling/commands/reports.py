"""What each command prints: lines for the terminal, or the same facts as JSON."""

import re
import secrets
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Final, NamedTuple, TypeVar

from rich.text import Text

from scenarios.toppling import adjudicator
from scenarios.toppling.adjudicator import FIT, ILL, REMOVED, Attrition, Combat, Health, Loyalty, RailRepair, Surrender
from scenarios.toppling.data.rulebook import Charts, Result
from umpire_ai import Dice, OptionError
from umpire_ai.cli.drawing.text import line, table
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.toolkit import counted

T = TypeVar("T")

MOST_NEIGHBOURS: Final = 100
_UNIT: Final = re.compile(r"(?:(.+)=)?(\d{1,2})(?::(\d{1,2}))?", re.ASCII)
_HEALTH: Final = {
    FIT: "fit: he acts as usual this turn",
    ILL: "ill: turn him over; he may only move this turn",
    REMOVED: "removed: Model takes his place, and Rommel's rules end",
}
_FATES: Final = {False: "he stays, out of supply", True: "he surrenders with his whole stack"}
_AFTER_SURRENDER: Final = (
    "SS units in his stack are eliminated. No unit that surrendered can be replaced.",
    "Model joins OB West. If it is gone, put both in a German city, town or east-edge hex",
    "east of the Rhine, not next to an Allied unit.",
    "Spend the points now on other dead units, not SS; what is left is lost. Place them",
    "within 2 hexes of Model, in supply and not next to an Allied unit.",
)
_EFFECTS: Final = (
    "attacker_steps", "defender_steps", "attacker_retreat", "defender_retreat", "stalemate", "breakthrough",
)  # fmt: skip


class Roller:
    """Gives the player's own roll if there is one, and otherwise rolls. With `odds_only` it gives None."""

    def __init__(self, given: int | None, odds_only: bool, seed: int | None) -> None:
        if odds_only and given is not None:
            raise OptionError("--odds-only rolls nothing, so drop either it or --roll.")
        self.given, self.odds_only = given, odds_only
        self.dice = Dice.seeded("toppling", secrets.randbits(128) if seed is None else seed)

    def roll(self, dice: int = 1) -> int | None:
        if self.odds_only or self.given is not None:
            return self.given
        return sum(self.dice.roll() for _ in range(dice))


class Report:
    def __init__(self, title: str, **facts: Any) -> None:
        self.lines: list[Text] = [line((title, "bold"))]
        self.facts = facts

    def say(self, text: str) -> None:
        self.lines.append(line(text))

    def conclude(self, text: str, **facts: Any) -> None:
        self.lines += [Text(), line((text, "bold"))]
        self.facts |= facts

    def modifiers(self, key: str, title: str, modifiers: adjudicator.Modifiers) -> None:
        self.facts[key] = [{"name": name, "value": value} for name, value in modifiers]
        net = f" (net {sum(value for _, value in modifiers):+})" * (len(modifiers) > 1)
        self.say(f"{title}: {adjudicator.in_words(modifiers) or 'none'}{net}")

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        self.lines += [Text(), *table(headings, rows)]

    def odds(self, read: Callable[[int], T], words: Callable[[T], str], dice: int) -> None:
        """Add a table of the results, each with the unmodified rolls that give it."""
        chances, rows = adjudicator.exact_chances(read, dice), []
        self.facts["chances"] = _chances_as_json(chances)
        for result, chance in chances.items():
            rolls = [roll for roll in range(dice, 6 * dice + 1) if read(roll) == result]
            span = f"{rolls[0]}-{rolls[-1]}" if rolls[1:] else rolls[0]
            rows.append((span, f"{chance * 6**dice}/{6**dice}", _percent(chance), words(result)))
        self.table(["Roll", "Chance", "", "Result"], rows)

    def show(self, as_json: bool) -> None:
        if as_json:
            Terminal().json(self.facts)
        else:
            Terminal().show(self.lines)


def _percent(chance: Fraction) -> str:
    return f"{float(chance):6.1%}"


def _chance_facts(chance: Fraction) -> dict[str, Any]:
    return {"fraction": str(chance), "chance": float(chance)}


def _chances_as_json(chances: dict[T, Fraction]) -> list[dict[str, Any]]:
    return [{"result": result, **_chance_facts(chance)} for result, chance in chances.items()]


def _rolled(roll: int, total: int) -> str:
    return f"Rolled {roll}" + f", modified to {total}" * (total != roll)


def _result_in_words(code: str) -> str:
    return f"{code}: {Result(code).meaning}"


def combat_report(combat: Combat, roller: Roller) -> Report:
    report = Report(
        f"{combat.attack} against {combat.defend} is {combat.odds}",
        attack=combat.attack, defend=combat.defend, odds=combat.odds, shift=combat.shift, column=combat.column,
        drm=combat.drm, roll=None, total=None, result=None, effects=None,
    )  # fmt: skip
    report.modifiers("shifts", "Column shifts", combat.shifts)
    report.modifiers("modifiers", "Die modifiers", combat.modifiers)
    ends = ", where the table ends" * (combat.column_index != combat.odds_index + combat.shift)
    report.say(f"Column: {combat.column}{ends}")
    report.odds(lambda roll: combat.result(roll).code, _result_in_words, 1)
    if (roll := roller.roll()) is not None:
        result, total = combat.result(roll), combat.total(roll)
        effects = {name: getattr(result, name) for name in _EFFECTS}
        ends = ", where the table ends" * (total != roll + combat.drm)
        text = f"{_rolled(roll, total)}{ends}. {_result_in_words(result.code)}."
        report.conclude(text, roll=roll, total=total, result=result.code, effects=effects)
    return report


def _steps_lost(steps: int) -> str:
    return f"the defender loses {counted(steps, 'step') if steps else 'nothing'}"


def attrition_report(attrition: Attrition, roller: Roller) -> Report:
    title = f"{attrition.strength} in contact is the {attrition.column} column"
    report = Report(title, strength=attrition.strength, column=attrition.column, roll=None, total=None, steps=None)
    report.odds(attrition.result, _steps_lost, 1)
    if (roll := roller.roll()) is not None:
        steps = attrition.result(roll)
        report.conclude(f"Rolled {roll}: {_steps_lost(steps)}.", roll=roll, total=roll, steps=steps)
    return report


def _repaired(hexes: int) -> str:
    return f"{counted(hexes, 'hex', 'hexes')} repaired"


def rail_report(repair: RailRepair, engineers: bool, roller: Roller) -> Report:
    report = Report("Rail repair", modifier=repair.modifier, roll=None, total=None, hexes=None)
    report.modifiers("modifiers", "Die modifiers", repair.modifiers)
    report.odds(repair.result, _repaired, 1)
    if (roll := roller.roll()) is not None:
        total, hexes = repair.total(roll), repair.result(roll)
        report.conclude(f"{_rolled(roll, total)}: {_repaired(hexes)}.", roll=roll, total=total, hexes=hexes)
        if engineers and hexes > 1:
            report.say("No line gets a second hex until every railhead with an engineer has had one.")
    return report


def errata_report() -> Report:
    report = Report("Corrections to the counters", errata=[erratum._asdict() for erratum in adjudicator.errata()])
    report.table(["Counter", "As printed", "Should be"], [erratum[1:] for erratum in adjudicator.errata()])
    return report


class Neighbour(NamedTuple):
    name: str
    loyalty: Loyalty
    die: int | None


def health_report(health: Health, roller: Roller) -> Report:
    report = Report("Rommel's health", modifier=health.modifier, roll=None, total=None, result=None)
    report.modifiers("modifiers", "Modifiers to two dice", health.modifiers)
    report.odds(health.result, _HEALTH.__getitem__, 2)
    if (roll := roller.roll(2)) is not None:
        total, result = health.total(roll), health.result(roll)
        report.conclude(f"{_rolled(roll, total)}. Rommel is {_HEALTH[result]}.", roll=roll, total=total, result=result)
    return report


def no_health_roll_report() -> Report:
    """TTR-18: there is no roll once Herbstnebel has been declared."""
    report = Report("Rommel's health", modifier=0, modifiers=[], roll=None, total=None)
    text = f"There is no roll after Herbstnebel. Rommel is {_HEALTH[FIT]}."
    report.conclude(text, result=FIT, chances=_chances_as_json({FIT: Fraction(1)}))
    return report


def parse_neighbours(nearby: list[str], beside_ss: list[str], charts: Charts | None) -> list[Neighbour]:
    if len(nearby) + len(beside_ss) > MOST_NEIGHBOURS:
        raise OptionError(f"Give at most {MOST_NEIGHBOURS} nearby units.")
    units = []
    for number, word in enumerate(nearby + beside_ss):
        if not (parts := _UNIT.fullmatch(word)):
            raise OptionError(f"{word!r} is not a unit. Give its combat factors, as in 9, LXXXI=9 or LXXXI=9:4.")
        loyalty = Loyalty(int(parts[2]), beside_ss=number >= len(nearby), charts=charts)
        die = adjudicator.checked(int(parts[3])) if parts[3] else None
        units.append(Neighbour(parts[1] or f"Unit {number + 1}", loyalty, die))
    return units


def surrender_report(surrender: Surrender, stack: int, units: list[Neighbour], roller: Roller) -> Report:
    report = Report(
        "Rommel is cut off", modifier=surrender.modifier, roll=None, total=None, surrenders=None,
        factors=None, replacement_points=None,
    )  # fmt: skip
    report.modifiers("modifiers", "Modifiers to two dice", surrender.modifiers)
    report.odds(surrender.result, _FATES.__getitem__, 2)
    _loyalty_odds(report, surrender, stack, units)
    if (roll := roller.roll(2)) is not None:
        total, gives_up = surrender.total(roll), surrender.result(roll)
        text = f"{_rolled(roll, total)}: {_FATES[gives_up]}."
        report.conclude(text, roll=roll, total=total, surrenders=gives_up, factors=0, replacement_points=0)
        if gives_up:
            _after_surrender(report, surrender, stack + _roll_loyalty(report, units, roller))
    return report


def _loyalty_odds(report: Report, surrender: Surrender, stack: int, units: list[Neighbour]) -> None:
    awards = surrender.replacement_chances(stack, [unit.loyalty for unit in units])
    report.facts |= {"replacement_chances": _chances_as_json(awards), "nearby": []}
    rows = []
    for name, loyalty, _ in units:
        chance = loyalty.chances().get(True, Fraction(0))
        facts = {"name": name, "factors": loyalty.factors, "modifier": loyalty.modifier, **_chance_facts(chance)}
        report.facts["nearby"].append(facts | {"roll": None, "total": None, "surrenders": None})
        rows.append((name, loyalty.factors, f"{loyalty.modifier:+}", chance))
    if rows:
        report.table(["Nearby", "CF", "Die", "Follows him"], rows)
    if rows or stack:
        awarded = [(points, chance, _percent(chance)) for points, chance in awards.items()]
        report.table(["Replacement points", "Chance, if he surrenders", ""], awarded)


def _roll_loyalty(report: Report, units: list[Neighbour], roller: Roller) -> int:
    """Roll for each nearby unit. Returns the combat factors that surrender."""
    factors = 0
    for (name, loyalty, die), facts in zip(units, report.facts["nearby"], strict=True):
        roll = die or roller.dice.roll()
        total, follows = loyalty.total(roll), loyalty.result(roll)
        facts |= {"roll": roll, "total": total, "surrenders": follows}
        report.say(f"  {name}: {_rolled(roll, total).lower()}; it {'surrenders' if follows else 'stays loyal'}.")
        factors += loyalty.factors * follows
    return factors


def _after_surrender(report: Report, surrender: Surrender, factors: int) -> None:
    points = surrender.replacement_points(factors)
    text = f"{factors} CF surrendered, which gives {counted(points, 'replacement point')}."
    report.conclude(text, factors=factors, replacement_points=points)
    for text in _AFTER_SURRENDER:
        report.say(text)
