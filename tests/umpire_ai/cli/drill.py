"""A game on a board of the real size: pick a platoon, give its order, and hear the enemy's long turn."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from tests.umpire_ai.cli import boards
from umpire_ai import Board, Event, Outcome
from umpire_ai.kernel.board import Choice

END_TURN, CARRY_ON = 600, 601
TURNS = 3
VOLLEYS = 30


class Drill:
    name = "drill"
    seats = ("Allies", "Germans")

    def new_state(self, seed: int, journal: list[Event] | None = None) -> "DrillState":
        return DrillState(journal=journal)

    def state_from_dict(self, stored: dict[str, Any]) -> "DrillState":
        return DrillState(**stored)


@dataclass
class DrillState:
    """It has no secrets, so it is its own view. After each order comes a decision with one legal action.

    In the last turn every Allied decision rolls a die.
    """

    step: str = "pick"
    turn: int = 1
    journal: list[Event] | None = field(default=None, compare=False)
    game = Drill()
    decision = 0

    @property
    def is_over(self) -> bool:
        return self.turn > TURNS

    @property
    def to_move(self) -> int:
        return -1 if self.is_over else int(self.step == "enemy")

    seat = to_move

    @property
    def outcome(self) -> Outcome | None:
        return Outcome((0,), "Drill complete", (1, 0)) if self.is_over else None

    def returns(self) -> list[float]:
        return [1.0, -1.0] if self.is_over else [0.0, 0.0]

    def copy(self) -> "DrillState":
        return replace(self, journal=None)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self.copy())

    def view(self, seat: int) -> "DrillState":
        return self.copy()

    def choices(self) -> tuple[Choice, ...]:
        if self.step == "order":
            return BATTLE.choices
        if self.step != "pick":
            return (Choice(CARRY_ON, "Carry on", "Done"),)
        picks = (Choice(n, c.name, "Select", counter=c.id) for n, c in enumerate(BATTLE.counters) if c.side == 0)
        return (*picks, Choice(END_TURN, "End the turn", "Done"))

    def legal_actions(self) -> list[int]:
        return [] if self.is_over else [choice.action for choice in self.choices()]

    def describe(self, action: int) -> str:
        return next(choice.label for choice in self.choices() if choice.action == action)

    def board(self) -> Board:
        prompt = BATTLE.prompt if self.step == "order" else "Pick a platoon."
        return replace(BATTLE, prompt=prompt, choices=self.choices(), spans={"turn": str(self.turn)})

    def apply(self, action: int) -> None:
        if self.step == "order":
            self.say(f"Ordered: {self.describe(action)}.")
        if self.step != "enemy" and self.turn == TURNS:
            self.say("A sniper fires.", rolls=(1,))
        if self.step == "enemy":
            for volley in range(1, VOLLEYS + 1):
                self.say(f"Volley {volley} of turn {self.turn} misses.", rolls=(1, 2))
            self.turn += 1
        self.step = "enemy" if action == END_TURN else {"pick": "order", "order": "wait"}.get(self.step, "pick")

    def say(self, text: str, rolls: tuple[int, ...] = ()) -> None:
        if self.journal is not None:
            self.journal.append(Event("drill", "DRL-1", text, rolls, seen_by=(0, 1)))


BATTLE = boards.battle()
