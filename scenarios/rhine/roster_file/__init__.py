"""Reading a player's roster from TOML, CSV or .xlsx."""

from typing import Final, NamedTuple

from scenarios.rhine.roster import Roster
from scenarios.rhine.roster_file.assembly import assemble
from scenarios.rhine.roster_file.entries import read_entries
from scenarios.rhine.rulebook import Rulebook
from umpire_ai.kernel.errors import DataError

MOST_ENTRIES: Final = 100


class RosterFile(NamedTuple):
    company: str
    roster: Roster
    ignored: list[str]  # the headings of the columns that were not read


def read_roster(book: Rulebook, path: str) -> tuple[str, Roster]:
    """The company's key and its legal roster. Raises DataError with all that is wrong, a line for each fault."""
    company, roster, _ = read_roster_file(book, path)
    return company, roster


def read_roster_file(book: Rulebook, path: str) -> RosterFile:
    entries, ignored, faults = read_entries(path)
    if len(entries) > MOST_ENTRIES:
        raise DataError(f"{path} has over {MOST_ENTRIES} platoons. Check that it is the right file.")
    if not faults and not any(entry.is_platoon for entry in entries):
        raise DataError(f"{path} lists no platoons. See umpire rhine list for the types to choose from.")
    company, roster = assemble(book, entries, path, faults)
    if len(faults) > 1:
        raise DataError("\n  ".join([f"The roster has {len(faults)} faults.", *faults]))
    if faults:
        raise DataError(faults[0])
    return RosterFile(company, roster, ignored)
