"""What `umpire rhine list`, `force`, `roster`, `collection` and `set-up` print."""

import sys
from collections.abc import Iterable
from typing import Any, Final

from rich.text import Text
from tqdm import tqdm

from scenarios.rhine.aids.forces import rolled
from scenarios.rhine.aids.lookup import chosen, one_of, usual_rating
from scenarios.rhine.collection import holdings
from scenarios.rhine.collection.forces import largest_budget
from scenarios.rhine.collection.holdings import Collection, Pieces
from scenarios.rhine.collection.reading import read_collection, stands_in_for
from scenarios.rhine.collection.substitutes import substitutes_for, substitutes_in_words
from scenarios.rhine.data.profiles import PlatoonType, abilities, whole_points
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import LARGEST_BUDGET, GermanForce, sizes
from scenarios.rhine.forces.roster import Roster, Unit, new_unit, rating_name, roster_points
from scenarios.rhine.forces.roster_file import read_roster
from umpire_ai import Match, OptionError
from umpire_ai.cli.drawing.text import line, table
from umpire_ai.cli.output.terminal import Terminal

GERMANS: Final = "germans"
MOST_FORCES: Final = 10_000


def show(as_json: bool, facts: object, lines: Iterable[Text]) -> None:
    if as_json:
        Terminal().json(facts)
    else:
        Terminal().show(lines)


def heading(text: str) -> Text:
    return line((text, "bold"))


def show_lists(book: Rulebook, company: str | None, as_json: bool) -> None:
    names = {**{key: listed.name for key, listed in book.companies.items()}, GERMANS: "German"}
    keys = list(names) if company is None else [chosen(company, names, "list")]
    lists = [_german_list(book) if key == GERMANS else _allied_list(book, key) for key in keys]
    show(as_json, lists, [part for each in lists for part in (Text(), *_list_lines(each))][1:])


def _list_entry(kind: PlatoonType, rating: str) -> dict[str, Any]:
    return {
        "type": kind.key,
        "name": kind.name,
        "role": kind.role,
        "points": kind.points,
        "teams": kind.fighters.bit_count(),
        "make_up": kind.listing(kind.everyone),
        "rating": rating,
        "abilities": abilities(kind.teams),
    }


def _allied_list(book: Rulebook, key: str) -> dict[str, Any]:
    company, platoons = book.companies[key], []
    for listed, most in company.most.items():
        kind = book.platoon_types[listed]
        limits = {"least_teams": kind.least, "compulsory": list(company.core.values()).count(listed), "most": most}
        platoons.append(_list_entry(kind, new_unit(book, key, kind, kind.name).rating) | limits)
    return {"key": key, "name": company.name, "limit": book.guide.force_points, "platoons": platoons}


def _german_list(book: Rulebook) -> dict[str, Any]:
    platoons = []
    for kind in book.german_types:
        least = min((draft.teams & kind.fighters).bit_count() for draft in sizes(kind))
        limits = {"least_teams": least, "most": kind.spec.most, "percent": kind.spec.percent}
        platoons.append(_list_entry(kind, rating_name(*usual_rating(book, kind))) | limits)
    return {"key": GERMANS, "name": "German forces", "limit": None, "platoons": platoons}


def _span(least: int, most: int) -> str:
    return str(most) if least == most else f"{least}-{most}"


def _list_lines(listed: dict[str, Any]) -> list[Text]:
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
    notes = [
        line(f"{each['name']}: {'; '.join(each['abilities'])}.") for each in listed["platoons"] if each["abilities"]
    ]
    return [heading(f"{listed['name']} ({listed['key']}){limit}"), *table(headings, rows, right=headings[2:5]), *notes]


def show_forces(book: Rulebook, points: int, sector: str, seed: int | None, count: int, as_json: bool) -> None:
    if not 1 <= count <= MOST_FORCES:
        raise OptionError(f"--count must be from 1 to {MOST_FORCES:,}, not {count:,}.")
    sector = one_of(sector, book.armoured_percent, "sector")
    numbers = tqdm(range(count), unit="force", delay=2, leave=False, disable=None)
    forces = [rolled(book, points, sector, seed, number) for number in numbers]
    show(
        as_json,
        [force.to_dict() for force in forces],
        [part for force in forces for part in (Text(), *_force_lines(book, force, sector))][1:],
    )


def _force_lines(book: Rulebook, force: GermanForce, sector: str) -> list[Text]:
    rows = [
        (draft.kind.name, draft.points, rating_name(*usual_rating(book, draft.kind)), draft.kind.listing(draft.teams))
        for draft in force.platoons
    ]
    title = f"{sector.capitalize()} sector, mainly {force.archetype}: {force.spent:,} of {force.budget:,} points"
    return [heading(title), *table(["Platoon", "Points", "Rating", "Teams"], rows, right=["Points"])]


def show_roster(book: Rulebook, file: str, as_json: bool) -> None:
    company, roster, unread = read_roster(book, file)
    for sentence in unread:
        print(sentence, file=sys.stderr)
    described = _roster_facts(book, company, roster)
    show(as_json, described, _roster_lines(described))


def _roster_facts(book: Rulebook, company: str, roster: Roster) -> dict[str, Any]:
    return {
        "company": company,
        "name": book.companies[company].name,
        "points": roster_points(roster),
        "limit": book.guide.force_points,
        "platoons": [_platoon_facts(unit) for unit in roster],
    }


def _platoon_facts(unit: Unit) -> dict[str, Any]:
    return {
        "name": unit.name,
        "type": unit.kind.key,
        "teams": unit.strength,
        "make_up": unit.kind.listing(unit.teams),
        "points": whole_points(unit.value),
        "rating": unit.rating,
        "compulsory": unit.compulsory,
    }


def _roster_lines(roster: dict[str, Any]) -> list[Text]:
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


def show_collection(book: Rulebook, file: str, as_json: bool) -> None:
    collection, unread = read_collection(book, file)
    for sentence in unread:
        print(sentence, file=sys.stderr)
    described = _collection_facts(book, collection)
    models = [*_model_lines(described), *_spare_lines(book, described)]
    show(
        as_json,
        described,
        [*models, Text(), *_terrain_lines(collection), Text(), *_sector_lines(book, collection, described)],
    )


def _collection_facts(book: Rulebook, collection: Collection) -> dict[str, Any]:
    names = holdings.model_names(book)
    sectors = book.armoured_percent if holdings.models_owned(book, collection) else {}
    return {
        "models": [
            {"team": lot.team, "name": names[lot.team], "count": lot.count}
            for lot in collection.models
            if lot.team in names
        ],
        "spares": [
            {"name": lot.team, "count": lot.count, "like": holdings.likeness(lot.team)}
            for lot in holdings.spares_of(book, collection)
        ],
        "terrain": [{"ground": lot.ground, "count": lot.count, "inches": _inches(lot)} for lot in collection.terrain],
        "sectors": [
            {
                "sector": sector,
                "largest_budget": largest_budget(book, collection, sector),
                "stand_ins": {
                    key: models[0]
                    for key, models in substitutes_for(book, collection, LARGEST_BUDGET, sector).by_team.items()
                },
            }
            for sector in sectors
        ],
    }


def _inches(lot: Pieces) -> list[float]:
    return [round(side / holdings.MM_AN_INCH, 1) for side in (lot.length_mm, lot.width_mm) if side]


def _model_lines(described: dict[str, Any]) -> list[Text]:
    rows = [(lot["name"], lot["count"]) for lot in described["models"]]
    return [heading("Models"), *table(["Model", "Count"], rows, right=["Count"])] if rows else [line("No models.")]


def _spare_lines(book: Rulebook, described: dict[str, Any]) -> list[Text]:
    rows = [(lot["name"], lot["count"], stands_in_for(book, lot["name"])) for lot in described["spares"]]
    columns = ["Model", "Count", "Stands in for"]
    return [Text(), heading("Models that the game lacks"), *table(columns, rows, right=["Count"])] if rows else []


def _terrain_lines(collection: Collection) -> list[Text]:
    if not collection.terrain:
        return [line("No terrain is listed, so the table may have any.")]
    rows = [
        (lot.ground, lot.count, " x ".join(f"{side:g}" for side in _inches(lot)) or "any") for lot in collection.terrain
    ]
    return [heading("Terrain"), *table(["Ground", "Count", "Inches"], rows, right=["Count"])]


def _sector_lines(book: Rulebook, collection: Collection, described: dict[str, Any]) -> list[Text]:
    if not described["sectors"]:
        return [line("No troops are listed, so the Germans may field any.")]
    lines = [heading("Largest German budget with no stand-ins")]
    for each in described["sectors"]:
        lines.append(line(f"  {each['sector'].capitalize()} sector: {each['largest_budget']:,} points"))
        substitutes = substitutes_in_words(book, substitutes_for(book, collection, LARGEST_BUDGET, each["sector"]))
        lines.append(line((f"    Beyond that: {f'{substitutes}; then ' if substitutes else ''}markers.", "dim")))
    return lines


def show_set_up(file: str, as_json: bool) -> None:
    with Match.load(file) as match:
        screens = [match.state.view(seat).board().screen for seat in range(len(match.game.seats))]
    parts = next((screen["set_up"] for screen in screens if "set_up" in screen), None)
    if parts is None:
        raise OptionError(f"{file} has no battle laid out on the table. Start one with -o tabletop=true.")
    terminal = Terminal()
    if as_json:
        terminal.json(parts)
        return
    for title, lines in parts.items():
        if lines:
            terminal.show([heading(title.capitalize())])
            terminal.say(*lines)
