"""The counters: what is printed on each, and how it stands."""

from typing import Final, final

from scenarios.toppling.ground import GRID
from scenarios.toppling.schema import CounterSpec, Kind

ALLIES: Final = 0
GERMANS: Final = 1
SEATS: Final = ("allies", "germans")
SIDES: Final = ("Allies", "Germans")

WAITING: Final = 0
ON_MAP: Final = 1
DEAD: Final = 2
SURRENDERED: Final = 3
FATES: Final = ("waiting", "on the map", "eliminated", "surrendered")

# What an HQ has dispatched this turn.
NOTHING: Final = 0
DIVISIONS: Final = 1
A_CORPS: Final = 2


@final
class Listing:
    """A counter as it is printed. `factors` is by steps left, from 0."""

    def __init__(self, index: int, side: int, spec: CounterSpec, kind: Kind) -> None:
        self.index, self.side, self.id, self.name = index, side, spec.id, spec.name
        self.symbol, self.size, self.rank = kind.symbol, str(kind.size), str(spec.rank)
        self.factors: list[int] = [0, *reversed(kind.factors)]
        self.steps, self.move, self.rating = len(kind.factors), kind.move, spec.rating
        self.fights, self.corps = self.steps > 0, kind.size == "corps"
        self.hq, self.leader, self.engineer = kind.size == "hq", kind.size == "leader", kind.size == "engineer"
        self.army_hq = self.hq and spec.rank == "Army"
        self.mobile, self.paratroop, self.ss = kind.mobile, kind.paratroop, spec.ss
        self.armoured_corps = self.corps and self.mobile
        self.herbstnebel = spec.herbstnebel
        self.start = GRID.parse(spec.hex) if spec.hex else -1


@final
class Unit:
    __slots__ = (
        "listing", "index", "side", "fights", "hex", "fate", "steps", "supplied", "moved", "fought", "exploits",
        "committed", "forwarded", "sent",
    )  # fmt: skip

    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.index, self.side, self.fights = listing.index, listing.side, listing.fights
        self.hex = -1
        self.fate = WAITING
        self.steps = listing.steps
        self.supplied = True
        self.moved = False
        self.fought = False
        self.exploits = False
        self.committed = False  # as a reserve, this turn
        self.forwarded = False
        self.sent = NOTHING

    @property
    def factors(self) -> int:
        """As printed on the side that is up."""
        return self.listing.factors[self.steps]

    @property
    def strength(self) -> int:
        """TOP-4.2: half, rounded up, out of supply."""
        factors = self.listing.factors[self.steps]
        return factors if self.supplied else (factors + 1) // 2

    @property
    def allowance(self) -> int:
        return self.listing.move if self.supplied else (self.listing.move + 1) // 2

    def copy(self) -> "Unit":
        twin = Unit(self.listing)
        twin.hex, twin.fate, twin.steps, twin.supplied = self.hex, self.fate, self.steps, self.supplied
        twin.moved, twin.fought, twin.exploits = self.moved, self.fought, self.exploits
        twin.committed, twin.forwarded, twin.sent = self.committed, self.forwarded, self.sent
        return twin


def strength_of(units: list[Unit]) -> int:
    total = 0
    for unit in units:
        total += unit.strength
    return total
