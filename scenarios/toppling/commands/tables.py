"""`umpire toppling combat`, `attrition`, `rail` and `errata`."""

from scenarios.toppling.adjudicator import Attrition, Combat, RailRepair, Result, errata
from scenarios.toppling.commands.report import Cup, Report, rolled
from umpire_ai.toolkit import counted


def _in_words(code: str) -> str:
    return f"{code}: {Result(code).meaning}"


def combat_report(combat: Combat, cup: Cup) -> Report:
    report = Report(
        f"{combat.attack} against {combat.defend} is {combat.odds}",
        attack=combat.attack, defend=combat.defend, odds=combat.odds, shift=combat.shift, column=combat.column,
        drm=combat.drm, roll=None, total=None, result=None, effects=None,
    )  # fmt: skip
    report.working("shifts", "Column shifts", combat.shifts)
    report.working("modifiers", "Die modifiers", combat.modifiers)
    ends = ", where the table ends" * (combat.column_index != combat.odds_index + combat.shift)
    report.say(f"Column: {combat.column}{ends}")
    report.odds(combat.chances(), lambda roll: combat.result(roll).code, _in_words, 1)
    if (roll := cup.roll()) is not None:
        result, total = combat.result(roll), combat.total(roll)
        names = (
            "attacker_steps",
            "defender_steps",
            "attacker_retreat",
            "defender_retreat",
            "stalemate",
            "breakthrough",
        )
        effects = {name: getattr(result, name) for name in names}
        ends = ", where the table ends" * (total != roll + combat.drm)
        text = f"{rolled(roll, total)}{ends}. {_in_words(result.code)}."
        report.conclude(text, roll=roll, total=total, result=result.code, effects=effects)
    return report


def _steps_lost(steps: int) -> str:
    return f"the defender loses {counted(steps, 'step') if steps else 'nothing'}"


def attrition_report(attrition: Attrition, cup: Cup) -> Report:
    title = f"{attrition.strength} in contact is the {attrition.column} column"
    report = Report(title, strength=attrition.strength, column=attrition.column, roll=None, total=None, steps=None)
    report.odds(attrition.chances(), attrition.result, _steps_lost, 1)
    if (roll := cup.roll()) is not None:
        steps = attrition.result(roll)
        report.conclude(f"Rolled {roll}: {_steps_lost(steps)}.", roll=roll, total=roll, steps=steps)
    return report


def _repaired(hexes: int) -> str:
    return f"{counted(hexes, 'hex', 'hexes')} repaired"


def rail_report(repair: RailRepair, engineers: bool, cup: Cup) -> Report:
    report = Report("Rail repair", modifier=repair.modifier, roll=None, total=None, hexes=None)
    report.working("modifiers", "Die modifiers", repair.modifiers)
    report.odds(repair.chances(), repair.result, _repaired, 1)
    if (roll := cup.roll()) is not None:
        total, hexes = repair.total(roll), repair.result(roll)
        report.conclude(f"{rolled(roll, total)}: {_repaired(hexes)}.", roll=roll, total=total, hexes=hexes)
        if engineers and hexes > 1:
            report.say("No line gets a second hex until every railhead with an engineer has had one.")
    return report


def errata_report() -> Report:
    report = Report("Corrections to the counters", errata=[erratum._asdict() for erratum in errata()])
    report.table(["Counter", "As printed", "Should be"], [erratum[1:] for erratum in errata()])
    return report
