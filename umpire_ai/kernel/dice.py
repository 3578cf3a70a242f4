"""Dice that live in a game's state, and seeds derived from seeds."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Final, TypeVar, final

from umpire_ai.kernel.errors import DataError

if TYPE_CHECKING:
    from mypy_extensions import i64

T = TypeVar("T")

_MULTIPLIER: Final = 1073740155
_LOW: Final = 0xFFFFFFFF
_STATES: Final = _MULTIPLIER * 2**32 - 2


def derive_seed(*parts: object) -> int:
    """A 128-bit seed from ints and strings. Different parts give unrelated seeds, in any process."""
    text = "\x1f".join([str(part) for part in parts])
    return int.from_bytes(blake2b(text.encode("utf-8"), digest_size=16).digest(), "big")


@final
class Dice:
    """A multiply-with-carry generator: one integer, so that copying a state is cheap.

    While `tray` is a list, each roll lands in it, for the next event to pick up.
    """

    __slots__ = ("state", "origin", "tray", "script")

    def __init__(self, seed: object = None) -> None:
        self.state = 1 if seed is None else _state_of(derive_seed(seed))
        self.origin = self.state
        self.tray: list[int] | None = None
        self.script: list[int] | None = None

    @staticmethod
    def seeded(*parts: object) -> "Dice":
        """The stream named by `parts`, such as `(seed, "weather", day)`."""
        return _dice_at(_state_of(derive_seed(*parts)))

    @staticmethod
    def from_state(state: int) -> "Dice":
        """The same future rolls as the dice that had this `state`."""
        if not 1 <= state <= _STATES:
            raise DataError(f"No dice have the state {state}. For a seed, use Dice(seed).")
        return _dice_at(state)

    @staticmethod
    def scripted(rolls: Iterable[int]) -> "Dice":
        """Dice that give exactly `rolls`, and raise IndexError when asked for more. For tests."""
        dice = Dice()
        dice.script = list(rolls)
        return dice

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1 that is not a die roll: it is neither scripted nor shown."""
        state: i64 = self.state
        state = _MULTIPLIER * (state & _LOW) + (state >> 32)
        self.state = state
        if bound > 2**31:  # The product would not fit in 64 bits.
            return ((self.state & _LOW) * bound) >> 32
        return ((state & _LOW) * bound) >> 32

    def skip_to(self, moment: int) -> None:
        """Jump to the rolls for `moment`, a number under 2**30, whatever has been rolled so far.

        Playouts that begin in one sampled world thus share their luck, however their orders differ.
        """
        origin: i64 = self.origin
        mixed: i64 = (origin ^ moment * 0x9E3779B1) & _LOW
        for _ in range(3):
            mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & _LOW
        self.state = (1 + (origin >> 33)) << 32 | mixed

    def roll(self, sides: int = 6) -> int:
        score = self.below(sides) + 1 if self.script is None else self.script.pop(0)
        if self.tray is not None:
            self.tray.append(score)
        return score

    def passes(self, need: int) -> bool:
        """Whether a D6 scores `need` or more."""
        return self.roll() >= need

    def successes(self, dice: int, need: int) -> int:
        """How many of `dice` D6 score `need` or more."""
        count = 0
        for _ in range(dice):
            if self.roll() >= need:
                count += 1
        return count

    def percent(self, chance: int) -> bool:
        """Whether percentage dice score `chance` or less."""
        return self.roll(100) <= chance

    def on_table(self, rows: Sequence[T]) -> T:
        """Roll a die with a face for each row, and read the row."""
        return rows[self.roll(len(rows)) - 1]

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        return [pile.pop(self.below(len(pile))) for _ in range(len(pile))]

    def take_rolls(self) -> tuple[int, ...]:
        """Empty the tray."""
        if not self.tray:
            return ()
        rolls = tuple(self.tray)
        self.tray.clear()
        return rolls

    def copy(self) -> "Dice":
        """The same future rolls, with no tray."""
        twin = _dice_at(self.origin)
        twin.state = self.state
        if self.script is not None:
            twin.script = self.script.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _dice_at, (self.state,)


def _state_of(seed: int) -> int:
    return 1 + seed % _STATES


def _dice_at(state: int) -> Dice:
    dice = Dice()
    dice.state = dice.origin = state
    return dice
