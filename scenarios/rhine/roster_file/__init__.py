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
    unread: list[str]  # sentences on what was passed over


def read_roster(book: Rulebook, path: str) -> RosterFile:
    """The company's key and its legal roster. Raises DataError with all that is wrong, a line for each fault."""
    entries, unread, faults = read_entries(book, path)
    if len(entries) > MOST_ENTRIES:
        raise DataError(f"{path} has over {MOST_ENTRIES} platoons. Check that it is the right file.")
    if not faults and not any(entry.is_platoon for entry in entries):
        raise DataError(f"{path} lists no platoons. See umpire rhine list for the types to choose from.")
    company, roster = assemble(book, entries, path, faults)
    if len(faults) > 1:
        raise DataError("\n  ".join([f"The roster has {len(faults)} faults.", *faults]))
    if faults:
        raise DataError(faults[0])
    return RosterFile(company, roster, unread)
