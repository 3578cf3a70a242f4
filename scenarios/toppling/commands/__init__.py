"""`umpire toppling`: an adjudicator for use beside the board. Each command imports the rules only when it runs."""

from typing import TYPE_CHECKING, Annotated

import typer

from umpire_ai import OptionError
from umpire_ai.cli.arguments import AsJson, DataFolder, Seed

if TYPE_CHECKING:
    from scenarios.toppling.data.rulebook import Charts

app = typer.Typer(help="Aids for Toppling the Reich: its tables and bonus rules.", no_args_is_help=True)

Die = Annotated[
    int | None, typer.Option(metavar="N", help="Your own die, before modifiers. Without it, one is rolled.")
]
TwoDice = Annotated[
    int | None, typer.Option(metavar="N", help="The sum of your own two dice, before modifiers. By default, rolled.")
]
OddsOnly = Annotated[bool, typer.Option("--odds-only", help="Show the working and the odds, and roll nothing.")]
_UNIT = "[NAME=]CF[:DIE]"


def _charts(folder: str | None) -> "Charts | None":
    if folder is None:
        return None
    from scenarios.toppling.game import TopplingTheReich

    return TopplingTheReich(data=folder).book.charts


@app.command()
def combat(
    attack: Annotated[int, typer.Option(metavar="N", help="The attacker's combat factors.")],
    defend: Annotated[int, typer.Option(metavar="N", help="The defender's, after any doubling or halving.")],
    floodable_river: Annotated[bool, typer.Option("--floodable-river", help="The attack crosses one.")] = False,
    minor_river: Annotated[bool, typer.Option("--minor-river", help="The attack crosses one.")] = False,
    bridge: Annotated[bool, typer.Option("--bridge", help="The attack crosses one.")] = False,
    village: Annotated[bool, typer.Option("--village", help="The defender is in one.")] = False,
    town: Annotated[bool, typer.Option("--town", help="The defender is in one.")] = False,
    city: Annotated[bool, typer.Option("--city", help="The defender is in one.")] = False,
    hard_winter: Annotated[bool, typer.Option("--hard-winter", "--winter", help="The turn's weather.")] = False,
    paratroop: Annotated[bool, typer.Option("--paratroop", help="Paratroops attack.")] = False,
    attacker_leader: Annotated[int, typer.Option(metavar="RATING", min=0, max=2, help="Added to the die.")] = 0,
    defender_leader: Annotated[int, typer.Option(metavar="RATING", min=0, max=2, help="Taken from the die.")] = 0,
    oversupplied: Annotated[bool, typer.Option("--oversupplied", help="A column right.")] = False,
    attacker_armour: Annotated[
        bool, typer.Option("--attacker-armour", "--attacker-armor", help="Armour superiority: a column right.")
    ] = False,
    defender_armour: Annotated[
        bool, typer.Option("--defender-armour", "--defender-armor", help="Armour superiority: a column left.")
    ] = False,
    attacker_air: Annotated[bool, typer.Option("--attacker-air", help="Close air support: a column right.")] = False,
    defender_air: Annotated[bool, typer.Option("--defender-air", help="Close air support: a column left.")] = False,
    attacker_assets: Annotated[bool, typer.Option("--attacker-assets", help="Armour assets: a column right.")] = False,
    defender_assets: Annotated[bool, typer.Option("--defender-assets", help="Armour assets: a column left.")] = False,
    drm: Annotated[int, typer.Option(metavar="N", help="Any further modifier to the die.")] = 0,
    shift: Annotated[int, typer.Option(metavar="N", help="Any further columns right, or left if negative.")] = 0,
    roll: Die = None,
    odds_only: OddsOnly = False,
    seed: Seed = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Resolve an attack on the combat table."""
    from scenarios.toppling.adjudicator import Combat
    from scenarios.toppling.commands import reports

    if attacker_armour and defender_armour:
        raise OptionError("Only one side can have armour superiority: drop --attacker-armour or --defender-armour.")
    if village + town + city > 1:
        raise OptionError("A hex is a village, a town or a city: give only one of those flags.")
    fight = Combat(
        attack, defend, drm=drm, shift=shift, floodable_river=floodable_river, minor_river=minor_river, bridge=bridge,
        hard_winter=hard_winter, village=village, town=town, city=city, paratroop=paratroop,
        leader=attacker_leader - defender_leader, oversupplied=oversupplied, armour=attacker_armour - defender_armour,
        air=attacker_air - defender_air, assets=attacker_assets - defender_assets, charts=_charts(data),
    )  # fmt: skip
    reports.combat_report(fight, reports.Roller(roll, odds_only, seed)).show(as_json)


@app.command()
def attrition(
    strength: Annotated[int, typer.Option(metavar="N", help="The attacker's combat factors in contact.")],
    roll: Die = None,
    odds_only: OddsOnly = False,
    seed: Seed = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Resolve attrition combat."""
    from scenarios.toppling.adjudicator import Attrition
    from scenarios.toppling.commands import reports

    table = Attrition(strength, charts=_charts(data))
    reports.attrition_report(table, reports.Roller(roll, odds_only, seed)).show(as_json)


@app.command()
def rail(
    month: Annotated[str, typer.Option(metavar="NAME", help="December to February hinder repairs.")] = "september",
    engineers: Annotated[int, typer.Option(metavar="N", help="The railheads that have an engineer.")] = 0,
    asp: Annotated[bool, typer.Option("--asp", help="The Allies spend an ASP on repairs.")] = False,
    antwerp: Annotated[bool, typer.Option("--antwerp", help="The Allies control Antwerp.")] = False,
    roll: Die = None,
    odds_only: OddsOnly = False,
    seed: Seed = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Roll for variable rail repair."""
    from scenarios.toppling.adjudicator import RailRepair
    from scenarios.toppling.commands import reports

    repair = RailRepair(month, engineers=engineers, asp=asp, antwerp=antwerp, charts=_charts(data))
    reports.rail_report(repair, engineers > 0, reports.Roller(roll, odds_only, seed)).show(as_json)


@app.command("rommel-health")
def rommel_health(
    month: Annotated[str | None, typer.Option(metavar="NAME", help="The turn's month. Needed for a roll.")] = None,
    westwall: Annotated[bool, typer.Option("--westwall", help="The Allies have ever captured a hex of it.")] = False,
    east_of_rhine: Annotated[bool, typer.Option("--east-of-rhine", help="An Allied unit is there.")] = False,
    herbstnebel: Annotated[bool, typer.Option("--herbstnebel", help="It was declared on an earlier turn.")] = False,
    roll: TwoDice = None,
    odds_only: OddsOnly = False,
    seed: Seed = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Roll for Rommel's health, as a Command Segment opens."""
    from scenarios.toppling.adjudicator import Health
    from scenarios.toppling.commands import reports

    if herbstnebel and roll is not None:
        raise OptionError("There is no roll once Herbstnebel has been declared: drop --roll or --herbstnebel.")
    if month is None and not herbstnebel:
        raise OptionError("The roll depends on the month: give it, as in --month october.")
    charts = _charts(data)
    health = None if month is None else Health(month, westwall=westwall, east_of_rhine=east_of_rhine, charts=charts)
    roller = reports.Roller(roll, odds_only, seed)
    report = reports.health_report(health, roller) if health and not herbstnebel else reports.no_health_roll_report()
    report.show(as_json)


@app.command("rommel-surrender")
def rommel_surrender(
    westwall: Annotated[bool, typer.Option("--westwall", help="The Allies control a hex of it now.")] = False,
    east_of_rhine: Annotated[bool, typer.Option("--east-of-rhine", help="The Allies control a hex there.")] = False,
    allied_vp: Annotated[int, typer.Option(metavar="N", help="Only who leads matters.")] = 0,
    german_vp: Annotated[int, typer.Option(metavar="N", help="Only who leads matters.")] = 0,
    stack: Annotated[
        list[int] | None, typer.Option(metavar="CF", min=0, help="A unit stacked with him, not SS. Repeat it.")
    ] = None,
    nearby: Annotated[
        list[str] | None, typer.Option(metavar=_UNIT, help="A unit within two hexes, not SS. Repeat it.")
    ] = None,
    beside_ss: Annotated[
        list[str] | None, typer.Option(metavar=_UNIT, help="The same, for one that is with or next to an SS unit.")
    ] = None,
    roll: TwoDice = None,
    odds_only: OddsOnly = False,
    seed: Seed = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Roll for a cut-off Rommel, and for the units near him."""
    from scenarios.toppling.adjudicator import Surrender
    from scenarios.toppling.commands import reports

    charts = _charts(data)
    surrender = Surrender(westwall=westwall, east_of_rhine=east_of_rhine, lead=allied_vp - german_vp, charts=charts)
    units = reports.parse_neighbours(nearby or [], beside_ss or [], charts)
    reports.surrender_report(surrender, sum(stack or []), units, reports.Roller(roll, odds_only, seed)).show(as_json)


@app.command()
def errata(as_json: AsJson = False) -> None:
    """List the corrections to the counters."""
    from scenarios.toppling.commands import reports

    reports.errata_report().show(as_json)
