"""The counters and their formations, as they stand now."""

from typing import Final, final

from scenarios.race_for_victory.profiles import FormationType, Listing

# Where a unit is. An entering one has arrived, and comes on when its formation is activated.
ABSENT: Final = 0
ENTERING: Final = 1
ON_MAP: Final = 2
ABOARD: Final = 3
AWAY: Final = 4
DEAD: Final = 5
EXITED: Final = 6

# Support missions. An airstrike is aimed like one, but never kept.
HE_MISSION: Final = 0
SMOKE_MISSION: Final = 1
HEAVY_MISSION: Final = 2
AIRSTRIKE: Final = 3
MISSIONS: Final = ("HE", "smoke", "heavy", "airstrike")
KEPT_MISSIONS: Final = 3

FULL_HQ: Final = 2
REDUCED_HQ: Final = 1


@final
class Unit:
    def __init__(self, listing: Listing) -> None:
        self.listing, self.kind = listing, listing.kind
        self.index, self.side = listing.index, listing.formation.side
        self.place = ABSENT
        self.hex = -1  # unless it is on the map
        self.reduced = False
        self.disrupted = False
        self.spent = False
        self.done = False  # it can be given no more orders in this activation
        self.moved = False
        self.used = 0  # movement points
        self.empty = False  # it has run out of missiles
        self.rider = -1
        self.tally = 0  # a helicopter's AP attacks
        self.due = 0  # the turn on which a helicopter that is away returns

    @property
    def on_ground(self) -> bool:
        """On the map, and not a helicopter."""
        return self.hex >= 0 and not self.kind.flies

    @property
    def title(self) -> str:
        return f"{self.listing.id} ({self.kind.short})"

    def copy(self) -> "Unit":
        twin = Unit(self.listing)
        twin.kind, twin.place, twin.hex = self.kind, self.place, self.hex
        twin.reduced, twin.disrupted, twin.spent, twin.done = self.reduced, self.disrupted, self.spent, self.done
        twin.moved, twin.used, twin.empty, twin.rider = self.moved, self.used, self.empty, self.rider
        twin.tally, twin.due = self.tally, self.due
        return twin


@final
class Formation:
    def __init__(self, kind: FormationType) -> None:
        self.kind = kind
        self.arrived = False
        self.hq = 0 if kind.flies else FULL_HQ
        self.host = -1  # the unit that the HQ goes with
        self.missions = [0] * KEPT_MISSIONS
        self.unsorted = 0  # missions that are yet to be made HE or smoke
        self.asked = False  # it has asked Supreme HQ for a mission this turn
        self.activations = 0
        self.objective = -1

    def copy(self) -> "Formation":
        twin = Formation(self.kind)
        twin.arrived, twin.hq, twin.host, twin.missions = self.arrived, self.hq, self.host, self.missions.copy()
        twin.unsorted, twin.asked, twin.activations = self.unsorted, self.asked, self.activations
        twin.objective = self.objective
        return twin
