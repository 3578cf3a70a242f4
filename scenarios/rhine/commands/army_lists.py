"""`umpire rhine list`."""

from typing import Any, Final

from rich.text import Text

from scenarios.rhine.commands.layout import heading, table
from scenarios.rhine.commands.parties import chosen, usual_rating
from scenarios.rhine.data.profiles import PlatoonType
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import sizes
from scenarios.rhine.forces.roster import new_unit, rating_name
from umpire_ai.cli.output.terminal import Terminal

GERMANS: Final = "germans"


def show_lists(book: Rulebook, company: str | None, as_json: bool) -> None:
    names = {**{key: listed.name for key, listed in book.companies.items()}, GERMANS: "German"}
    keys = list(names) if company is None else [chosen(company, names, "list")]
    lists = [_german(book) if key == GERMANS else _allied(book, key) for key in keys]
    if as_json:
        Terminal().json(lists)
    else:
        Terminal().show([part for each in lists for part in (Text(), *_lines(each))][1:])


def _entry(kind: PlatoonType, rating: str) -> dict[str, Any]:
    return {
        "type": kind.key,
        "name": kind.name,
        "role": kind.role,
        "points": kind.points,
        "teams": kind.fighters.bit_count(),
        "make_up": kind.listing(kind.everyone),
        "rating": rating,
    }


def _allied(book: Rulebook, key: str) -> dict[str, Any]:
    company, platoons = book.companies[key], []
    for listed, most in company.most.items():
        kind = book.platoon_types[listed]
        limits = {"least_teams": kind.least, "compulsory": list(company.core.values()).count(listed), "most": most}
        platoons.append(_entry(kind, new_unit(book, key, kind, kind.name).rating) | limits)
    return {"key": key, "name": company.name, "limit": book.guide.force_points, "platoons": platoons}


def _german(book: Rulebook) -> dict[str, Any]:
    platoons = []
    for kind in book.german_types:
        least = min((draft.teams & kind.fighters).bit_count() for draft in sizes(kind))
        limits = {"least_teams": least, "most": kind.spec.most, "percent": kind.spec.percent}
        platoons.append(_entry(kind, rating_name(*usual_rating(book, kind))) | limits)
    return {"key": GERMANS, "name": "German forces", "limit": None, "platoons": platoons}


def _span(least: int, most: int) -> str:
    return str(most) if least == most else f"{least}-{most}"


def _lines(listed: dict[str, Any]) -> list[Text]:
    rows = [
        (
            entry["type"],
            entry["name"],
            entry["points"],
            _span(entry.get("compulsory", 0), entry["most"]),
            _span(entry["least_teams"], entry["teams"]),
            entry["make_up"],
        )
        for entry in listed["platoons"]
    ]
    limit = f", up to {listed['limit']:,} points" if listed["limit"] else ""
    headings = ["Type", "Name", "Points", "Platoons", "Teams", "Make-up"]
    return [heading(f"{listed['name']} ({listed['key']}){limit}"), *table(headings, rows, right=headings[2:5])]
