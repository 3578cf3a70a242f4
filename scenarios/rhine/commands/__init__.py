"""`umpire rhine`: aids for the table. Each command imports the rules only when it runs."""

from typing import TYPE_CHECKING, Annotated

import typer

from scenarios.rhine.commands import scenario
from umpire_ai.cli.arguments import AsJson, DataFolder, Seed

if TYPE_CHECKING:
    from scenarios.rhine.data.rulebook import Rulebook

app = typer.Typer(
    help="Aids for Race for the Rhine: forces, odds, scenarios and more.",
    no_args_is_help=True,
)
app.add_typer(scenario.app, name="scenario")

_TEAMS = "A number of teams, or teams by sort, as in firefly=1,sherman=1. By default, a whole platoon or one team."
_SKILL = "conscript, trained or veteran. By default, the list's."


def _book(folder: str | None) -> "Rulebook":
    from scenarios.rhine.aids.lookup import book_in

    return book_in(folder)


@app.command()
def force(
    points: Annotated[int, typer.Option(metavar="N", help="The final budget, after any reductions.")],
    sector: Annotated[str, typer.Option(metavar="KIND", help="panzer, panzergrenadier, parachute or infantry.")],
    seed: Seed = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many forces.")] = 1,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Roll up German forces."""
    from scenarios.rhine.commands.reports import show_forces

    show_forces(_book(data), points, sector, seed, count, as_json)


@app.command()
def odds(
    context: typer.Context,
    firer: Annotated[str, typer.Argument(help="A platoon type or a team, by key or name; see umpire rhine list.")],
    target: Annotated[str, typer.Argument(help="Another.")],
    inches: Annotated[
        float | None, typer.Option("--range", "--inches", metavar="INCHES", help="The range. By default, 12.")
    ] = None,
    hexes: Annotated[int | None, typer.Option(metavar="N", help="The range, in hexes of 3 inches.")] = None,
    firer_teams: Annotated[str | None, typer.Option(metavar="TEAMS", help=_TEAMS)] = None,
    firer_skill: Annotated[str | None, typer.Option(metavar="SKILL", help=_SKILL)] = None,
    firer_mounted: Annotated[bool, typer.Option("--firer-mounted", help="The firer's transports fire.")] = False,
    moving: Annotated[bool, typer.Option("--moving", help="The firer moved, or turned a hull gun.")] = False,
    pinned: Annotated[bool, typer.Option("--pinned", help="The firer is pinned down.")] = False,
    no_fuel: Annotated[bool, typer.Option("--no-fuel", help="The firer has used up its flame fuel.")] = False,
    target_teams: Annotated[str | None, typer.Option(metavar="TEAMS", help=_TEAMS)] = None,
    target_skill: Annotated[str | None, typer.Option(metavar="SKILL", help=_SKILL)] = None,
    target_motivation: Annotated[
        str | None, typer.Option(metavar="MOTIVATION", help="reluctant, confident or fearless.")
    ] = None,
    mounted: Annotated[bool, typer.Option("--mounted", help="The target is in its transports.")] = False,
    bailed: Annotated[int, typer.Option(metavar="N", help="The target's vehicles already bailed out.")] = 0,
    led: Annotated[bool, typer.Option("--led", help="The target has its company HQ with it.")] = False,
    concealed: Annotated[bool, typer.Option("--concealed", help="By ground or smoke.")] = False,
    gone_to_ground: Annotated[bool, typer.Option("--gone-to-ground", help="It counts only if concealed.")] = False,
    bulletproof: Annotated[bool, typer.Option("--bulletproof", help="The target is in bulletproof cover.")] = False,
    dug_in: Annotated[bool, typer.Option("--dug-in", help="Both concealed and bulletproof.")] = False,
    flank: Annotated[bool, typer.Option("--flank", help="At side armour, or past gun shields.")] = False,
    doubled: Annotated[bool, typer.Option("--doubled", help="The target moved at the double.")] = False,
    night: Annotated[bool, typer.Option("--night", help="Night, snow or fog.")] = False,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of one platoon's direct fire at another."""
    from scenarios.rhine.commands.fire_odds import show_odds

    show_odds(**context.params)


@app.command("list")
def lists(
    company: Annotated[str | None, typer.Argument(help="An Allied company, or germans. By default, all.")] = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Show the army lists: keys, make-ups, points and limits."""
    from scenarios.rhine.commands.reports import show_lists

    show_lists(_book(data), company, as_json)


@app.command()
def roster(
    file: Annotated[str, typer.Argument(help="A TOML, CSV or .xlsx file.")],
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Check and price an Allied roster."""
    from scenarios.rhine.commands.reports import show_roster

    show_roster(_book(data), file, as_json)


@app.command()
def collection(
    file: Annotated[str, typer.Argument(help="A TOML, CSV or .xlsx file.")],
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Check a list of your German models and terrain. It says what they can field."""
    from scenarios.rhine.commands.reports import show_collection

    show_collection(_book(data), file, as_json)


@app.command("set-up")
def set_up(
    file: Annotated[str, typer.Argument(help="A save with a battle under way on the table.")],
    as_json: AsJson = False,
) -> None:
    """Say where everything stands, to put a table back. It shows nothing that is hidden."""
    from scenarios.rhine.commands.reports import show_set_up

    show_set_up(file, as_json)
