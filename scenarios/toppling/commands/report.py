"""A ruling as the player gets it: lines for the terminal, or the same facts as JSON."""

import secrets
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from scenarios.toppling.adjudicator.working import Modifiers, spelt_out
from umpire_ai.cli.drawing.text import clean, line
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import OptionError

T = TypeVar("T")


class Cup:
    """The player's own roll if he gave one, and otherwise ours."""

    def __init__(self, given: int | None, odds_only: bool, seed: int | None) -> None:
        if odds_only and given is not None:
            raise OptionError("--odds-only rolls nothing, so drop either it or --roll.")
        self.given, self.odds_only = given, odds_only
        self.dice = Dice.seeded("toppling", secrets.randbits(128) if seed is None else seed)

    def roll(self, dice: int = 1) -> int | None:
        if self.odds_only or self.given is not None:
            return self.given
        return sum(self.dice.roll() for _ in range(dice))


class Report:
    def __init__(self, title: str, **facts: Any) -> None:
        self.lines: list[Text] = [line((title, "bold"))]
        self.facts = facts

    def say(self, text: str) -> None:
        self.lines.append(line(text))

    def conclude(self, text: str, **facts: Any) -> None:
        self.lines += [Text(), line((text, "bold"))]
        self.facts |= facts

    def working(self, key: str, title: str, modifiers: Modifiers) -> None:
        self.facts[key] = [{"name": name, "value": value} for name, value in modifiers]
        net = f" (net {sum(value for _, value in modifiers):+})" * (len(modifiers) > 1)
        self.say(f"{title}: {spelt_out(modifiers) or 'none'}{net}")

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        texts = [list(headings), *([clean(str(cell)) for cell in row] for row in rows)]
        widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
        padded = ["  " + "  ".join(map(set_cell_size, row, widths)).rstrip() for row in texts]
        self.lines += [Text(), line((padded[0], "dim")), *map(line, padded[1:])]

    def odds(self, chances: dict[T, Fraction], read: Callable[[int], T], words: Callable[[T], str], dice: int) -> None:
        """Each result, with the unmodified rolls that give it."""
        self.facts["chances"] = listed(chances)
        rows = []
        for result, chance in chances.items():
            rolls = [roll for roll in range(dice, 6 * dice + 1) if read(roll) == result]
            span = f"{rolls[0]}-{rolls[-1]}" if rolls[1:] else rolls[0]
            rows.append((span, f"{chance * 6**dice}/{6**dice}", percent(chance), words(result)))
        self.table(["Roll", "Chance", "", "Result"], rows)

    def show(self, as_json: bool) -> None:
        if as_json:
            Terminal().json(self.facts)
        else:
            Terminal().show(self.lines)


def percent(chance: Fraction) -> str:
    return f"{float(chance):6.1%}"


def exactly(chance: Fraction) -> dict[str, Any]:
    return {"fraction": str(chance), "chance": float(chance)}


def listed(chances: dict[T, Fraction]) -> list[dict[str, Any]]:
    return [{"result": result, **exactly(chance)} for result, chance in chances.items()]


def rolled(roll: int, total: int) -> str:
    return f"Rolled {roll}" + f", modified to {total}" * (total != roll)
