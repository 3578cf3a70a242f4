"""A tiny game with everything that a real one has: secrets, dice, events, a board, a form and options.

A scout hunts a hidden sniper. Each turn the scout moves (no dice), then searches (a die), waits or
gives up; then the sniper creeps, unseen. The sniper wins at nightfall, whose turn is secret.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.board import Board, Choice, Counter, Hex, Look, Panel
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import DataError, FormError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.options import validated
from umpire_ai.kernel.protocols import Outcome

COLUMNS, ROWS = 5, 4
HEXES = COLUMNS * ROWS
SEARCH, WAIT, GIVE_UP = HEXES, HEXES + 1, HEXES + 2
ALLIES, GERMANS = 0, 1
BOTH = (ALLIES, GERMANS)
WOODS = (6, 9, 14)
LEGEND = (Look("open", "#d9d2a6", ".", "Open ground"), Look("wood", "#4f7942", "T", "Trees"))
ORDERS = {SEARCH: "Search", WAIT: "Wait", GIVE_UP: "Give up"}


def label(place: int) -> str:
    return f"{'ABCDE'[place // ROWS]}{place % ROWS + 1}"


def neighbours(place: int) -> list[int]:
    column, row = divmod(place, ROWS)
    slant = 1 if column % 2 else -1
    steps = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, slant), (1, slant)]
    near = [(column + across, row + down) for across, down in steps]
    return sorted(c * ROWS + r for c, r in near if 0 <= c < COLUMNS and 0 <= r < ROWS)


class Rename(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str = Field(min_length=1, max_length=40)


@dataclass(frozen=True)
class Known:
    """What both seats know."""

    turn: int = 1
    phase: str = "move"
    scout: int = 0
    name: str = "Scout"
    winner: int | None = None
    reason: str = ""

    @property
    def to_move(self) -> int:
        return -1 if self.winner is not None else GERMANS if self.phase == "creep" else ALLIES


class Toy:
    name = "toy"
    seats = ("Allies", "Germans")
    num_actions = HEXES + 3
    tensor_shape = (3, COLUMNS, ROWS)

    class Options(BaseModel):
        model_config = ConfigDict(extra="forbid")
        turns: int = Field(4, ge=1, le=2000, description="Night falls after this turn or one of the next two.")
        give_up: bool = Field(False, description="Whether the scout may give up.")

    def __init__(self, **options: Any) -> None:
        chosen = validated(self.Options, options, self.name)
        self.options = chosen.model_dump()
        self.turns = chosen.turns
        self.max_decisions = 3 * (self.turns + 2)
        self.need = 4

    def scenario_data(self) -> dict[str, Any]:
        return {"need": self.need}

    @classmethod
    def restore(cls, options: dict[str, Any], data: dict[str, Any]) -> Self:
        game = cls(**options)
        game.need = data["need"]
        return game

    def make_state(self, *parts: Any) -> ToyState:
        """Every state is made here, so that a test can substitute a faulty class."""
        return ToyState(self, *parts)

    def make_view(self, *parts: Any) -> ToyView:
        return ToyView(self, *parts)

    def new_state(self, seed: int, journal: list[Event] | None = None) -> ToyState:
        dice = Dice.seeded(seed, "toy")
        sniper, extra = HEXES // 2 + dice.below(HEXES // 2), dice.roll(3)
        state = self.make_state(Known(), sniper, self.turns + extra - 1, [0, 0], dice)
        state.journal = journal
        state.say("setup", f"Night falls after turn {state.nightfall}.", (), rolls=(extra,))
        state.say("hide", f"The sniper hides in {label(sniper)}.", (GERMANS,))
        state.say("turn", "Turn 1", BOTH, heading=True)
        return state

    def state_from_dict(self, stored: dict[str, Any]) -> ToyState:
        if stored.get("schema") != 1:
            raise DataError("This is not a stored state of the toy game.")
        secrets = stored["sniper"], stored["nightfall"]
        dice = Dice.from_state(stored["dice"])
        return self.make_state(Known(**stored["known"]), *secrets, list(stored["made"]), dice)


def actions(game: Toy, known: Known, sniper: int | None) -> list[int]:
    if known.winner is not None:
        return []
    if known.phase == "move":
        return neighbours(known.scout)
    if known.phase == "search":
        return [SEARCH, WAIT, GIVE_UP] if game.options["give_up"] else [SEARCH, WAIT]
    assert sniper is not None
    return neighbours(sniper)


@dataclass
class ToyState:
    game: Toy
    known: Known
    sniper: int
    nightfall: int
    made: list[int]
    dice: Dice
    journal: list[Event] | None = None

    @property
    def to_move(self) -> int:
        return self.known.to_move

    @property
    def is_over(self) -> bool:
        return self.known.winner is not None

    @property
    def outcome(self) -> Outcome | None:
        if self.known.winner is None:
            return None
        return Outcome((self.known.winner,), self.known.reason, tuple(max(r, 0.0) for r in self.returns()))

    def returns(self) -> list[float]:
        return [0.0 if not self.is_over else 1.0 if seat == self.known.winner else -1.0 for seat in BOTH]

    def legal_actions(self) -> list[int]:
        return actions(self.game, self.known, self.sniper)

    def apply(self, action: SupportsIndex) -> None:
        number = legal_action(action, self.legal_actions())
        self.made[self.to_move] += 1
        {"move": self.move, "search": self.search, "creep": self.creep}[self.known.phase](number)

    def move(self, place: int) -> None:
        self.known = replace(self.known, scout=place, phase="search")
        self.say("move", f"{self.known.name} moves to {label(place)}.", BOTH)

    def search(self, order: int) -> None:
        self.known = replace(self.known, phase="creep")
        if order == GIVE_UP:
            self.finish(GERMANS, "The scout gave up.")
        elif order == SEARCH:
            roll = self.dice.roll()
            self.say("search", f"{self.known.name} searches.", BOTH, rule="TOY-1", rolls=(roll,))
            if roll >= self.game.need and self.sniper in (self.known.scout, *neighbours(self.known.scout)):
                self.finish(ALLIES, "The sniper was found.")

    def creep(self, place: int) -> None:
        self.sniper = place
        self.say("creep", f"The sniper creeps to {label(place)}.", (GERMANS,), rolls=(self.dice.roll(),))
        if self.known.turn == self.nightfall:
            self.finish(GERMANS, "Night fell.")
            return
        self.known = replace(self.known, turn=self.known.turn + 1, phase="move")
        if self.known.turn > 2:  # So turn 2 begins in silence, after secret events alone.
            self.say("turn", f"Turn {self.known.turn}", BOTH, heading=True)

    def finish(self, winner: int, reason: str) -> None:
        self.known = replace(self.known, winner=winner, reason=reason)
        self.say("debrief", f"{reason} The sniper was in {label(self.sniper)}.", BOTH, reveals=True)

    def submit(self, seat: int, form: str, data: Any) -> None:
        if form != "rename" or seat != ALLIES or self.is_over:
            raise FormError(f"The form {form!r} is not open to this seat now.")
        self.known = replace(self.known, name=validated(Rename, data, form, FormError).name)
        self.say("rename", f"The scout is now called {self.known.name}.", BOTH)

    def say(self, kind: str, text: str, seen_by: tuple[int, ...], rule: str | None = None, **more: Any) -> None:
        if self.journal is not None:
            self.journal.append(Event(kind, rule, text, seen_by=seen_by, **more))

    def copy(self) -> ToyState:
        return self.game.make_state(self.known, self.sniper, self.nightfall, self.made.copy(), self.dice.copy())

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": 1,
            "known": asdict(self.known),
            "sniper": self.sniper,
            "nightfall": self.nightfall,
            "made": self.made.copy(),
            "dice": self.dice.state,
        }

    def view(self, seat: int) -> ToyView:
        seat = seat_index(seat, self.game.seats)
        return self.game.make_view(seat, self.made[seat], self.known, self.sniper if seat == GERMANS else None)

    def secrets(self, seat: int) -> dict[str, Any]:
        secrets = {} if seat == GERMANS else {"sniper": self.sniper}
        return secrets if self.known.turn == self.game.turns + 2 else {**secrets, "nightfall": self.nightfall}


@dataclass
class ToyView:
    game: Toy
    seat: int
    decision: int
    known: Known
    sniper: int | None

    @property
    def to_move(self) -> int:
        return self.known.to_move

    def legal_actions(self) -> list[int]:
        return actions(self.game, self.known, self.sniper) if self.to_move == self.seat else []

    def describe(self, action: SupportsIndex) -> str:
        number = legal_action(action, self.legal_actions())
        return ORDERS.get(number) or f"{self.known.phase.capitalize()} to {label(number)}"

    def to_dict(self) -> dict[str, Any]:
        return {"seat": self.seat, "decision": self.decision, "sniper": self.sniper, **asdict(self.known)}

    def tensor(self) -> NDArray[np.float32]:
        planes = np.zeros((3, HEXES), dtype=np.float32)
        planes[0, self.known.scout] = 1
        if self.sniper is not None:
            planes[1, self.sniper] = 1
        planes[2] = self.known.turn / (self.game.turns + 2)
        return planes.reshape(self.game.tensor_shape)

    def board(self) -> Board:
        known = self.known
        counters = [Counter("S1", label(known.scout), ALLIES, known.name, "recce", "1")]
        if self.sniper is not None:
            counters.append(Counter("G1", label(self.sniper), GERMANS, "Sniper", "infantry", "1", ("hidden",)))
        playing = known.winner is None
        return Board(
            title="Toy",
            columns=COLUMNS,
            rows=ROWS,
            hexes=tuple(Hex(label(h), *divmod(h, ROWS), "wood" if h in WOODS else "open") for h in range(HEXES)),
            legend=LEGEND,
            roads=(("A1", "B1"), ("B1", "C1")),
            rivers=(("C4", "D4"),),
            counters=tuple(counters),
            panels=(Panel("Hunt", (("Turn", str(known.turn)), ("Scout", known.name))),),
            prompt=f"Choose how to {known.phase}." if self.to_move == self.seat else "",
            choices=tuple(self.choice(action) for action in self.legal_actions()),
            forms={"rename": Rename.model_json_schema()} if playing and self.seat == ALLIES else {},
            spans={"turn": str(known.turn)} if playing else {},
            focus=label(known.scout),
        )

    def choice(self, action: int) -> Choice:
        if action < HEXES:
            return Choice(action, self.describe(action), "Move", hex=label(action))
        hint = f"needs {self.game.need}+" if action == SEARCH else ""
        return Choice(action, self.describe(action), "Orders", hint=hint, confirm=action == GIVE_UP)

    def sample(self, seed: int) -> ToyState:
        dice = Dice.seeded(seed, "toy sample")
        sniper = dice.below(HEXES) if self.sniper is None else self.sniper
        nightfall = dice.pick(range(max(self.known.turn, self.game.turns), self.game.turns + 3))
        made = [self.decision if seat == self.seat else 0 for seat in BOTH]
        return self.game.make_state(self.known, sniper, nightfall, made, dice)


class Bare:
    """The same game with only the members that the protocol requires, so it does not tell its options."""

    def __init__(self, turns: int = 4) -> None:
        toy = Toy(turns=turns)
        self.turns, self.name, self.seats, self.max_decisions = turns, toy.name, toy.seats, toy.max_decisions
        self.num_actions, self.tensor_shape = toy.num_actions, toy.tensor_shape
        self.new_state, self.state_from_dict = toy.new_state, toy.state_from_dict
