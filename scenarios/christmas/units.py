"""A squad or a vehicle in play."""

from typing import Final, final

from scenarios.christmas.ground import POINT
from scenarios.christmas.profiles import AMERICANS, Profile

AIRMEN: Final = 0  # their index

# Stances.
FRESH: Final = 0
OP_FIRE: Final = 1
FATIGUED: Final = 2

# Harm, which is suppression for a squad and damage for a vehicle.
PINNED: Final = 1
DISRUPTED: Final = 2
LIGHT: Final = 1
HEAVY: Final = 2
LOST: Final = 3


@final
class Unit:
    """The airmen's `side` is whoever controls them. A passenger has its carrier's hex. Off the map, `hex` is -1."""

    __slots__ = (
        "index", "id", "side", "profile", "hex", "carrier", "stance", "harm", "concealed", "extra_cover", "owed",
        "retreating", "rolls",
    )  # fmt: skip

    def __init__(self, index: int, id_: str, side: int, profile: Profile) -> None:
        self.index = index
        self.id = id_
        self.side = side
        self.profile = profile
        self.hex = -1
        self.carrier = -1
        self.stance = FRESH
        self.harm = 0
        self.concealed = False
        self.extra_cover = 0
        self.owed = 0  # casualties that its owner has still to choose
        self.retreating = False
        self.rolls = 0  # how often its dice have been used

    @property
    def exposed(self) -> bool:
        """On the map, and not a passenger."""
        return self.hex >= 0 and self.carrier < 0

    @property
    def fights(self) -> bool:
        """COR-19, 20, 22: the airmen fight only for the Americans."""
        return self.index != AIRMEN or self.side == AMERICANS

    @property
    def shaken(self) -> bool:
        return self.harm > 0 and not self.profile.vehicle

    @property
    def movement(self) -> int:
        """BASE-15: light damage costs a point, and heavy damage or any suppression all of them."""
        if not self.harm:
            return self.profile.move
        return self.profile.move - POINT if self.profile.vehicle and self.harm == LIGHT else 0

    @property
    def title(self) -> str:
        return "the airmen" if self.index == AIRMEN else f"{self.profile.name} {self.id}"

    @property
    def subject(self) -> str:
        """The title, to open a sentence."""
        return self.title[0].upper() + self.title[1:]

    def does(self, verb: str) -> str:
        """The start of a sentence: "Rifle squad U4 moves", "The airmen move"."""
        if self.index == AIRMEN:
            return f"{self.subject} {'are' if verb == 'is' else verb}"
        return f"{self.subject} {verb if verb == 'is' else verb + 's'}"

    def copy(self) -> "Unit":
        twin = Unit(self.index, self.id, self.side, self.profile)
        twin.hex, twin.carrier, twin.stance, twin.harm = self.hex, self.carrier, self.stance, self.harm
        twin.concealed, twin.extra_cover, twin.owed = self.concealed, self.extra_cover, self.owed
        twin.retreating, twin.rolls = self.retreating, self.rolls
        return twin
