"""The questions, faults and notes that arise while a player's file is read, and the table of what was read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from umpire_ai.kernel.errors import DataError

LEAVE: Final = "leave"
"""The answer that leaves some cells unread."""
_MOST_TOLD: Final = 20


@dataclass(frozen=True)
class Question:
    """A question about a cell that could change the result. `fix` says how to settle it in the file itself."""

    id: str
    where: str
    text: str
    choices: dict[str, str]
    fix: str
    answer: str | None


class Remark(NamedTuple):
    where: str
    text: str


@dataclass(frozen=True)
class Heading:
    """A column of a `Reading`. Editable ones have the names that a file would give them."""

    name: str
    label: str
    editable: bool = True
    numeric: bool = False
    once: bool = False  # It has one value for the whole table.
    choices: dict[str, str] = field(default_factory=dict)  # the only values, with their labels
    suggestions: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ReadRow:
    line: int  # in the file; 0 if it is not known
    cells: dict[str, str]
    defaults: dict[str, str] = field(default_factory=dict)  # what an empty cell is taken as
    faults: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    """How a file was understood. Once it is `ready`, its editable columns make a CSV file that needs no question."""

    columns: list[Heading]
    rows: list[ReadRow]
    summary: str
    questions: list[Question]
    faults: list[str]  # those that are no one row's
    notes: list[str]
    ready: bool


class Inquiry:
    """Collects the questions, faults and notes about the file `source`.

    `answers` has the player's choice for each question that has been answered, by the question's id.
    """

    def __init__(self, source: str, answers: Mapping[str, str] | None = None) -> None:
        self.source = source
        self._answers = answers or {}
        self._questions: dict[str, Question] = {}
        self.faults: list[Remark] = []
        self.notes: list[str] = []

    def ask(self, about: str, where: str, text: str, choices: dict[str, str], fix: str, usual: str = "") -> str | None:
        """Record a question, and return its answer if it has one.

        `about` tells apart the questions about one place. `usual`, if given, is assumed until the player answers.
        """
        id_ = f"{where.removeprefix(self.source)} {about}".lstrip(", ")
        given = self._answers.get(id_)
        answer = given if given in choices else usual or None
        return self._questions.setdefault(id_, Question(id_, where, text, choices, fix, answer)).answer

    def fault(self, where: str, text: str) -> None:
        self.faults.append(Remark(where, text))

    def faults_at(self, where: str) -> list[str]:
        return [fault.text[0].upper() + fault.text[1:] for fault in self.faults if fault.where == where]

    def require_settled(self, what: str) -> None:
        """Raises DataError, with a line for each open question and each fault. `what` is the kind of file."""
        asked = [f"{each.where}: {each.text} {each.fix}" for each in self._open()]
        lines = [*asked, *(f"{where}: {text}" for where, text in self.faults)]
        if len(lines) > 1:
            counts = [_counted(len(asked), "open question"), _counted(len(self.faults), "fault")]
            more = [f"And {len(lines) - _MOST_TOLD:,} more."] * (len(lines) > _MOST_TOLD)
            lines = [f"The {what} has {' and '.join(filter(None, counts))}.", *lines[:_MOST_TOLD], *more]
        if lines:
            raise DataError("\n  ".join(lines))

    def reading(self, columns: list[Heading], rows: list[ReadRow], places: Sequence[str], summary: str) -> Reading:
        """The result so far. `places` are where the rows are: a fault at one of those is shown with its row."""
        shown = set(places)
        faults = [f"{where}: {text}" for where, text in self.faults if where not in shown]
        ready = not self.faults and not self._open()
        return Reading(columns, rows, summary, list(self._questions.values()), faults, self.notes, ready)

    def _open(self) -> list[Question]:
        return [question for question in self._questions.values() if question.answer is None]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count > 1)}" if count else ""
