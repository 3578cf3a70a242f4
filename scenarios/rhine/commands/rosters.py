"""`umpire rhine roster`."""

import sys
from typing import Any

from rich.text import Text

from scenarios.rhine.commands.layout import heading, table
from scenarios.rhine.data.profiles import whole_points
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import Roster, Unit, roster_points
from scenarios.rhine.forces.roster_file import read_roster
from umpire_ai.cli.drawing.text import line
from umpire_ai.cli.output.terminal import Terminal


def show_roster(book: Rulebook, file: str, as_json: bool) -> None:
    company, roster, unread = read_roster(book, file)
    for sentence in unread:
        print(sentence, file=sys.stderr)
    described = _to_dict(book, company, roster)
    if as_json:
        Terminal().json(described)
    else:
        Terminal().show(_lines(described))


def _to_dict(book: Rulebook, company: str, roster: Roster) -> dict[str, Any]:
    return {
        "company": company,
        "name": book.companies[company].name,
        "points": roster_points(roster),
        "limit": book.guide.force_points,
        "platoons": [_platoon(unit) for unit in roster],
    }


def _platoon(unit: Unit) -> dict[str, Any]:
    return {
        "name": unit.name,
        "type": unit.kind.key,
        "teams": unit.strength,
        "make_up": unit.kind.listing(unit.teams),
        "points": whole_points(unit.value),
        "rating": unit.rating,
        "compulsory": unit.compulsory,
    }


def _lines(roster: dict[str, Any]) -> list[Text]:
    rows = [
        (each["name"], each["type"], "yes" * each["compulsory"], each["points"], each["rating"], each["make_up"])
        for each in roster["platoons"]
    ]
    points, limit = roster["points"], roster["limit"]
    return [
        heading(roster["name"]),
        *table(["Name", "Type", "Core", "Points", "Rating", "Teams"], rows, right=["Points"]),
        line(f"Legal: {points:,} of {limit:,} points, with {limit - points:,} to spare."),
    ]
