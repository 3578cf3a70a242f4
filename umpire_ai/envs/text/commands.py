"""The legal orders as short commands, such as `move H7`, and finding the one that a reply means."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from umpire_ai.kernel.board import Board, Choice
from umpire_ai.kernel.protocols import View

PICK: Final = "select"  # the verb of the orders that pick a unit for its own orders
# Words that a reply may add to an order. Any other that is not the order's own, such as "not", spoils it.
_FILLER: Final = frozenset({
    "a", "an", "and", "at", "hex", "i", "in", "into", "let", "ll", "my", "now", "on", "pick", "please", "s", "the",
    "then", "to", "unit", "we", "will", "with",
})  # fmt: skip
_WORD: Final = re.compile(r"(?<!\w)\?\d+|[^\W_]+")
_TAG: Final = re.compile(r"</?\w+>|^```\w*$")
_LEAD_IN: Final = re.compile(r"^\W*(?:my |final |next )*(?:order|action|answer|command|reply|choice)(?: is)?\W*:", re.I)


@dataclass(frozen=True, slots=True)
class Command:
    text: str
    """Unlike that of any other legal order."""
    verb: str
    choice: Choice

    @property
    def subject(self) -> str:
        """The hex or the unit that it names, if it is only a verb and one of those."""
        subject = self.choice.hex or self.choice.counter or ""
        return subject if self.text == f"{self.verb} {subject}" else ""


def commands_of(view: View, board: Board) -> list[Command]:
    """Each is a verb and its hex or unit. Those that this would not tell apart are called by their labels."""
    verbs = {order["action"]: order["verb"] for order in view.orders()} if hasattr(view, "orders") else {}
    commands = []
    for choice in board.choices:
        subject = choice.hex or choice.counter
        verb = verbs.get(choice.action, choice.group if subject else choice.label).lower().replace("_", " ")
        commands.append(Command(f"{verb} {subject}" if subject else verb, verb, choice))
    uses = Counter(command.text for command in commands)
    return [each if uses[each.text] == 1 else Command(each.choice.label, each.verb, each.choice) for each in commands]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text)


def last_line(reply: str) -> str:
    """The last line that has words, without such dressing as `Order:`, a code fence, a tag or an order's gloss."""
    lines = [_LEAD_IN.sub("", _TAG.sub(" ", line.strip())).strip() for line in reply.splitlines()]
    return next((line for line in reversed(lines) if _WORD.search(line)), "").partition(" = ")[0]


def meant_by(words: Sequence[str], commands: Sequence[Command], board: Board) -> list[Command]:
    """The orders that the words could mean. Case matters only where two units' ids differ by nothing else."""
    said = _folded(" ".join(words))
    found = [each for each in commands if said in (_folded(each.text), _folded(each.choice.label))]
    found = found or _loosely(set(said), commands, board)
    exact = [each for each in found if each.choice.counter in words]
    return exact or found


def _loosely(said: set[str], commands: Sequence[Command], board: Board) -> list[Command]:
    """Those that have every word that was said, if something that was said is their verb, hex or unit."""
    names = {counter.id: {*_folded(f"{counter.id} {counter.name}")} for counter in board.counters}
    spare = _FILLER.union(*[names[counter.id] for counter in board.counters if counter.selected])
    found = []
    for command in commands:
        choice = command.choice
        own = {*_folded(command.text), *names.get(choice.counter or "", ())}
        wanted = {choice.hex.casefold()} if choice.hex else {*_folded(choice.group), *own} - _FILLER
        wanted |= {choice.counter.casefold()} if choice.counter else set()
        if said & wanted and said - spare <= own.union(_folded(f"{choice.label} {choice.group}")):
            found.append(command)
    return found


def pick_within(words: Sequence[str], commands: Sequence[Command]) -> tuple[Command, list[str]] | None:
    """For a reply such as `Ta move H7` or `move Ta to H7`: the order that picks its unit, and its other words."""
    picks = [command for command in commands if command.verb == PICK and command.subject]
    for fold in (str, str.casefold):
        for place, word in enumerate(words[:3]):
            named = [pick for pick in picks if fold(pick.subject) == fold(word)]
            if len(named) == 1 and word not in _FILLER:
                return named[0], [
                    other for other in (*words[:place], *words[place + 1 :]) if other.lower() not in (PICK, "pick")
                ]
    return None


def _folded(text: str) -> list[str]:
    return words_in(text.casefold())
