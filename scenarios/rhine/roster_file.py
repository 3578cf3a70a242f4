"""Reading a player's roster."""

from scenarios.rhine.roster import Roster
from scenarios.rhine.rulebook import Rulebook


def read_roster(book: Rulebook, path: str) -> tuple[str, Roster]:
    raise NotImplementedError
