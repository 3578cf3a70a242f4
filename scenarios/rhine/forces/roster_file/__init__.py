"""Reading a player's roster from TOML, CSV or .xlsx."""

from typing import NamedTuple

from scenarios.rhine.data.profiles import whole_points
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import Roster, Unit, roster_points
from scenarios.rhine.forces.roster_file.assembly import assemble
from scenarios.rhine.forces.roster_file.entries import Entry, read_entries
from umpire_ai.files import Inquiry
from umpire_ai.files.inquiry import Heading, Reading, ReadRow


class RosterFile(NamedTuple):
    company: str
    roster: Roster
    unread: list[str]  # sentences on what was passed over


def read_roster(book: Rulebook, path: str) -> RosterFile:
    """The company's key and its legal roster. Raises DataError with a line for each question and fault."""
    inquiry = Inquiry(path)
    company, platoons = assemble(book, read_entries(book, inquiry), inquiry)
    inquiry.require_settled("roster")
    return RosterFile(company, tuple(unit for _, unit in platoons if unit), inquiry.notes)


def review_roster(book: Rulebook, inquiry: Inquiry) -> Reading:
    company, platoons = assemble(book, read_entries(book, inquiry), inquiry)
    types = book.companies[company].most if company else ()
    columns = [
        Heading("company", "Company", once=True, choices={key: each.name for key, each in book.companies.items()}),
        Heading("type", "Type", choices={key: book.platoon_types[key].name for key in types}),
        Heading("name", "Name"),
        Heading("teams", "Teams", numeric=True),
        Heading("make_up", "Made up of", editable=False),
        Heading("points", "Points", editable=False, numeric=True),
    ]
    rows = [_row(company, entry, unit, inquiry) for entry, unit in platoons]
    roster = [unit for _, unit in platoons if unit]
    summary = f"Platoons: {len(roster)}. Points: {roster_points(roster):,} of {book.guide.force_points:,}."
    return inquiry.reading(columns, rows, [entry.where for entry, _ in platoons], summary)


def _row(company: str, entry: Entry, unit: Unit | None, inquiry: Inquiry) -> ReadRow:
    cells = {"company": company, "type": entry.type, "name": entry.name, "teams": entry.teams}
    faults = inquiry.faults_at(entry.where)
    if unit is None:
        return ReadRow(entry.line, cells, faults=faults)
    cells |= {"type": unit.kind.key, "make_up": unit.kind.listing(unit.teams), "points": str(whole_points(unit.value))}
    return ReadRow(entry.line, cells, {"name": unit.name, "teams": str(unit.strength)}, faults)
