"""A platoon in battle. It stands in one hex, and its teams are tracked one by one, as bit masks."""

import re
from typing import Final, final

from scenarios.rhine.battle.table import DOWN, GRID, NOWHERE, UP
from scenarios.rhine.data.profiles import Pace, PlatoonType, teams_in

ALLIES: Final = 0
GERMANS: Final = 1
HIDDEN: Final = -1
LATE: Final = -2

# Where a platoon is.
UNPICKED: Final = "unpicked"
WAITING: Final = "waiting"
ON_TABLE: Final = "on table"
WITH_OTHERS: Final = "with others"
EXITED: Final = "exited"
FLED: Final = "fled"
DESTROYED: Final = "destroyed"

_PLURAL: Final = re.compile(r"[A-Z0-9].*[^s']s")


@final
class Platoon:
    # Without slots, uncompiled Python takes over twice as long to copy so many fields.
    __slots__ = (
        "kind", "name", "side", "seat", "teams", "skill", "motivation", "slot", "number", "tag",
        "place", "hex", "start", "facing", "parked",
        "fielded", "alive", "bailed", "bogged", "captured", "patched", "wrecks", "behind", "stragglers",
        "dug_in", "pinned", "mounted", "attached", "turns_in_range", "tested", "kills", "drops", "flames",
        "done", "held", "moved", "doubled", "fired", "stood_to_fire", "bombarded", "changes", "spotted",
        "sight", "evaded", "exposed", "hits", "failed_saves", "rerolls", "shaken", "warned",
    )  # fmt: skip

    def __init__(
        self, kind: PlatoonType, name: str, side: int, seat: int, teams: int, skill: int, motivation: int
    ) -> None:
        self.kind = kind
        self.name = name
        self.side = side
        self.seat = seat
        self.teams = teams  # as on the roster
        self.skill = skill
        self.motivation = motivation
        self.slot = -1  # its place on an Allied roster, or LATE if it came as a reinforcement
        self.number = HIDDEN  # its order of appearance on its side, by which the enemy addresses it
        self.tag = ""

        self.place = WAITING
        self.hex = NOWHERE
        self.start = NOWHERE  # where it deployed or, while it waits, where a scenario puts it
        self.facing = DOWN if side == ALLIES else UP
        self.parked = NOWHERE  # where its empty transports wait

        self.fielded = teams
        self.alive = teams
        self.bailed = 0
        self.bogged = 0
        self.captured = 0
        self.patched = 0  # wrecks that recovery has made bailed, and that are not yet running
        self.wrecks: tuple[tuple[int, int], ...] = ()  # (team, hex)
        self.behind = 0  # living vehicles that are no longer with it
        self.stragglers: tuple[tuple[int, int], ...] = ()  # (team, hex) of those that are still on the table

        self.dug_in = False
        self.pinned = False
        self.mounted = False
        self.attached: tuple[int, ...] = ()  # for medics: the platoon that each team is with
        self.turns_in_range = 0
        self.tested = False
        self.kills = 0.0
        self.drops = 0  # teams that it has yet to leave behind for want of supply
        self.flames = 0  # the shots of flame that it has fired

        # These last until its next turn, or for the step.
        self.done = False
        self.held = False
        self.moved = False
        self.doubled = False
        self.fired = False
        self.stood_to_fire = False
        self.bombarded = False
        self.changes = 0  # mountings, or moves of a medic
        self.spotted = False
        self.sight = 0
        self.evaded = False
        self.exposed = False
        self.hits = 0
        self.failed_saves = 0
        self.rerolls = 0
        self.shaken = False
        self.warned = False

    def copy(self) -> "Platoon":
        twin = Platoon(self.kind, self.name, self.side, self.seat, self.teams, self.skill, self.motivation)
        twin.slot = self.slot
        twin.number = self.number
        twin.tag = self.tag
        twin.place = self.place
        twin.hex = self.hex
        twin.start = self.start
        twin.facing = self.facing
        twin.parked = self.parked
        twin.fielded = self.fielded
        twin.alive = self.alive
        twin.bailed = self.bailed
        twin.bogged = self.bogged
        twin.captured = self.captured
        twin.patched = self.patched
        twin.wrecks = self.wrecks
        twin.behind = self.behind
        twin.stragglers = self.stragglers
        twin.dug_in = self.dug_in
        twin.pinned = self.pinned
        twin.mounted = self.mounted
        twin.attached = self.attached
        twin.turns_in_range = self.turns_in_range
        twin.tested = self.tested
        twin.kills = self.kills
        twin.drops = self.drops
        twin.flames = self.flames
        twin.done = self.done
        twin.held = self.held
        twin.moved = self.moved
        twin.doubled = self.doubled
        twin.fired = self.fired
        twin.stood_to_fire = self.stood_to_fire
        twin.bombarded = self.bombarded
        twin.changes = self.changes
        twin.spotted = self.spotted
        twin.sight = self.sight
        twin.evaded = self.evaded
        twin.exposed = self.exposed
        twin.hits = self.hits
        twin.failed_saves = self.failed_saves
        twin.rerolls = self.rerolls
        twin.shaken = self.shaken
        twin.warned = self.warned
        return twin

    def __str__(self) -> str:
        """For a sentence, where it takes a singular verb: "PaK 40s" is "PaK 40 platoon"."""
        name = self.name
        if _PLURAL.fullmatch(name):
            name = f"{name[:-1] if name == self.kind.name else name} {'battery' if self.kind.battery else 'platoon'}"
        return f"{name} ({self.tag})" if self.tag else name

    @property
    def hidden(self) -> bool:
        return self.number == HIDDEN

    @property
    def on_table(self) -> bool:
        return self.hex != NOWHERE

    @property
    def known(self) -> bool:
        """Whether the enemy can see it on the table."""
        return self.hex != NOWHERE and self.number != HIDDEN

    @property
    def present(self) -> int:
        """Its living teams, less the vehicles that it has left behind."""
        return self.alive & ~self.behind

    @property
    def fighters(self) -> int:
        """The teams that are with it, transports aside."""
        return self.present & self.kind.fighters

    @property
    def body(self) -> int:
        """The teams that move, fire and are fired at: the transports while it is mounted."""
        return self.present & (self.kind.transports if self.mounted else self.kind.fighters)

    @property
    def working(self) -> int:
        return self.body & ~self.bailed & ~self.bogged

    @property
    def stuck(self) -> int:
        """The vehicles that it would leave behind by moving."""
        return self.body & (self.bailed | self.bogged)

    @property
    def sort(self) -> str:
        """What its body is: infantry, gun, armour, soft or bunker."""
        return self.kind.teams[-1 if self.mounted else 0].kind

    @property
    def on_wheels(self) -> bool:
        """Whether its body is vehicles, tracked ones included."""
        return self.mounted or self.kind.armoured

    @property
    def mobility(self) -> Pace:
        return self.kind.riding if self.mounted else self.kind.on_foot

    @property
    def can_move(self) -> bool:
        """BAT-2.4: half the vehicles with it must be running; to ride, half of all its transports."""
        vehicles = self.alive & self.kind.transports if self.mounted else self.fighters
        return self.mobility.open > 0 and 2 * teams_in(self.working) >= max(1, teams_in(vehicles))

    @property
    def gone_to_ground(self) -> bool:
        """BAT-3.2, 8.2: it neither moved nor fired; recce may move."""
        still = not self.moved or (self.kind.recce and not self.doubled)
        return still and not self.fired and not self.exposed

    @property
    def dry(self) -> bool:
        """BAT-13.1: it has flame-throwers, and no fuel for them."""
        return 0 < self.kind.fuel <= self.flames

    @property
    def value(self) -> float:
        return self.kind.value(self.alive)

    def hex_of(self, team: int) -> int:
        for straggler, hex_ in self.stragglers:
            if straggler == team:
                return hex_
        return self.hex

    def take_back(self, teams: int) -> None:
        """These teams are no longer behind it."""
        if teams & self.behind:
            self.behind &= ~teams
            self.stragglers = tuple([each for each in self.stragglers if not teams >> each[0] & 1])

    def begin_turn(self) -> None:
        self.moved = self.doubled = self.fired = self.stood_to_fire = self.bombarded = False
        self.spotted = self.exposed = False
        self.changes = 0

    def begin_step(self) -> None:
        self.done = self.held = self.shaken = self.warned = False
        self.hits = self.failed_saves = self.rerolls = 0

    def leave(self, place: str) -> None:
        self.place = place
        self.hex = NOWHERE


def label_of(platoon: Platoon) -> str | None:
    """That of its hex, or None if it is off the table."""
    return GRID.label(platoon.hex) if platoon.on_table else None
