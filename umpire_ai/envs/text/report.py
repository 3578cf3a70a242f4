"""A Board in few words: the situation, the units, the legal orders, and the answers to questions about it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, TypeVar

from pathing import HexGrid
from umpire_ai.envs.text.commands import PICK, Command
from umpire_ai.kernel.board import Board, Counter

K = TypeVar("K")
V = TypeVar("V")

# Up to this many orders with one verb get a line each, where more would be listed by their hexes or units.
FEW: Final = 8
# Characters, for the notes on the hexes of one kind of order.
ROOM_FOR_NOTES: Final = 600

_grid = lru_cache(maxsize=8)(HexGrid)


class Report:
    def __init__(self, board: Board, commands: Sequence[Command], side: int) -> None:
        self._board, self._commands, self._side = board, commands, side
        self._cells = {cell.label: cell for cell in board.hexes}
        self._in_hand = next((counter for counter in board.counters if counter.selected), None)

    def situation(self, goal: str) -> list[str]:
        """The goal and how it stands, and the panels."""
        marks = _grouped((mark.kind, mark.hex) for mark in self._board.marks)
        rows = [(panel.title, row) for panel in self._board.panels for row in panel.rows]
        panels = [" | ".join([title, *map(": ".join, each)]) for title, each in _grouped(rows).items()]
        marked = "; ".join(f"{kind} {self._blocks(hexes)}" for kind, hexes in marks.items())
        standing = [self._board.victory.standing] if self._board.victory else []
        return [goal, self._board.title, *standing, *panels, *[f"On the map: {marked}"] * bool(marks)]

    def units(self) -> list[str]:
        """Those that are off the map are only named, unless one is in hand or an order names it."""
        offered, lines = {command.choice.counter for command in self._commands}, []
        for heading, own in (("Your side's units [strength]:", True), ("Enemy units:", False)):
            counters = [counter for counter in self._board.counters if (counter.side == self._side) == own]
            shown = [each for each in counters if each.hex or each.selected or each.id in offered]
            rest = _grouped((", ".join(c.status), c.id) for c in counters if c not in shown)
            lines += [heading] * bool(counters)
            lines += [self._unit(counter, counter.selected or not counter.hex) for counter in shown]
            lines += [f"Off the map{_aside(status)}: {' '.join(ids)}" for status, ids in rest.items()]
        return lines

    def _unit(self, counter: Counter, in_full: bool) -> str:
        strength = "" if counter.strength in ("", *counter.name.split(", ")) else f"[{counter.strength}]"
        facts = [" ".join(filter(None, [counter.id, counter.name, strength, counter.hex and f"at {counter.hex}"]))]
        facts += counter.status
        if counter.side != self._side and counter.hex and (distance := self._range(counter.hex)):
            facts.append(f"{distance} away")
        return ", ".join(facts) + (f". {counter.detail} {counter.note}".rstrip() if in_full else "")

    def _range(self, label: str) -> int:
        """From the unit in hand; 0 if there is none."""
        return self._distance(self._in_hand.hex if self._in_hand else None, label)

    def _distance(self, here: str | None, there: str | None) -> int:
        if here not in self._cells or there not in self._cells:
            return 0
        grid, ends = _grid(self._board.columns, self._board.rows), (self._cells[here], self._cells[there])
        return grid.distance(*[grid.index(cell.column, cell.row) for cell in ends])

    def nearest_first(self, commands: Iterable[Command], words: Iterable[str]) -> list[Command]:
        """The orders, by how near their hexes are to one that the words name."""
        wanted = min((word.upper() for word in words if word.upper() in self._cells), default=None)
        return sorted(commands, key=lambda command: self._distance(wanted, command.choice.hex))

    def orders(self) -> list[str]:
        lines = [f"{self._board.prompt} Your orders:".lstrip()]
        kinds, verbs = _grouped((_kind(each), each) for each in self._commands), [each.verb for each in self._commands]
        # A verb's plain kind comes before any other, such as a move at the double.
        for verb, group, named in sorted(kinds, key=lambda kind: (verbs.index(kind[0]), len(kind[1]))):
            commands = kinds[verb, group, named]
            many = verbs.count(verb) > FEW
            if named == "HEX" and many:
                hexes = self._blocks(each.subject for each in commands)
                lines += [f"- {verb} HEX{_aside(group, verb)}: {hexes}", *self._notes(commands)]
            elif verb == PICK and named and (many or not any(each.choice.hint for each in commands)):
                lines.append(f"- {verb} {named}: {' '.join(each.subject for each in commands)}")
                lines.append("  Its orders are listed next. If you know the one you want, say: UNIT ORDER")
            else:
                lines += map(_order, commands)
        return lines

    def _notes(self, commands: list[Command]) -> list[str]:
        """Each thing that the hints say, with its hexes. What comes in many versions, such as a cost, comes last."""
        said = _grouped(
            (part, each.subject) for each in commands for part in each.choice.hint.split("; ") if part.strip()
        )
        notes, room, versions = [], ROOM_FOR_NOTES, _grouped((part.split()[0], part) for part in said)
        for part in sorted(said, key=lambda part: (len(versions[part.split()[0]]), part)):
            hexes = said[part]
            notes.append(f"  {part}: {'all' if len(hexes) == len(commands) else self._blocks(hexes)}")
            room -= len(notes[-1])
            if room < 0 and len(notes) < len(said):
                return [*notes, "  (look HEX tells more)"]
        return notes

    def _blocks(self, labels: Iterable[str]) -> str:
        """The hexes as a spreadsheet would give them: `C5:E7` is a rectangle."""
        left = {(self._cells[label].row, self._cells[label].column): label for label in labels}
        blocks = []
        while left:
            top, first = bottom, last = min(left)
            while (top, last + 1) in left:
                last += 1
            while all((bottom + 1, column) in left for column in range(first, last + 1)):
                bottom += 1
            inside = [left.pop((row, column)) for row in range(top, bottom + 1) for column in range(first, last + 1)]
            blocks.append(" ".join(inside) if len(inside) < 3 else f"{inside[0]}:{inside[-1]}")
        return " ".join(blocks)

    def map(self) -> list[str]:
        board, meanings = self._board, {look.name: look.meaning for look in self._board.legend}
        if not board.hexes:
            return ["There is no map now."]
        edges = "".join(f" The {way} is the {name}." for way, name in board.edges.items())
        lines = [
            f"The map runs from {board.hexes[0].label} in the north-west to {board.hexes[-1].label}.{edges} "
            "Columns B, D, F and so on sit half a hex further south."
        ]
        kinds = _grouped((cell.terrain, cell.label) for cell in board.hexes)
        usual = max(kinds, key=lambda kind: len(kinds[kind]))
        for kind, hexes in kinds.items():
            lines.append(f"{kind}{_aside(meanings[kind])}: {'all the rest' if kind == usual else self._blocks(hexes)}")
        ways = {board.road_name: board.roads, "beside a river": board.rivers}
        lines += [f"{name}: {self._blocks(h for pair in pairs for h in pair)}" for name, pairs in ways.items() if pairs]
        places = _grouped((cell.name, cell.label) for cell in board.hexes if cell.name)
        lines += ["; ".join(f"{name} {self._blocks(hexes)}" for name, hexes in places.items())] * bool(places)
        return lines + [f"{kind}: {meanings[kind]}" for kind in dict.fromkeys(mark.kind for mark in board.marks)]

    def look(self, name: str) -> list[str]:
        """All that is known of the unit or the hex with this name; nothing if there is none."""
        counters = [counter for counter in self._board.counters if counter.id == name]
        counters = counters or [counter for counter in self._board.counters if counter.id.lower() == name.lower()]
        lines = self._hex(name.upper()) if name.upper() in self._cells else []
        counters += [counter for counter in self._board.counters if counter.hex == name.upper()]
        for counter in counters:
            lines.append(self._unit(counter, True))
            lines += [_order(command) for command in self._commands if command.subject == counter.id]
        return lines

    def _hex(self, label: str) -> list[str]:
        board, cell = self._board, self._cells[label]
        meanings = {look.name: look.meaning for look in board.legend}
        kinds = [cell.terrain, *[mark.kind for mark in board.marks if mark.hex == label]]
        facts = [cell.name, *[kind + _aside(meanings[kind]) for kind in kinds], cell.note]
        for way, pairs in ((f"{board.road_name} to", board.roads), ("a river parts it from", board.rivers)):
            others = [other for pair in pairs if label in pair for other in pair if other != label]
            facts += [f"{way} {', '.join(others)}"] * bool(others)
        facts += [f"{self._range(label)} away"] * bool(self._range(label))
        orders = [_order(command) for command in self._commands if command.choice.hex == label]
        return [f"{label}: {'; '.join(filter(None, facts))}", *orders]


def _kind(command: Command) -> tuple[str, str, str]:
    named = "" if not command.subject else "HEX" if command.choice.hex else "UNIT"
    return command.verb, command.choice.group, named


def _order(command: Command) -> str:
    choice = command.choice
    said = [choice.label] * (choice.label.lower() != command.text.lower()) + [choice.hint] * bool(choice.hint)
    return f"- {command.text}" + (f" = {'. '.join(said)}" if said else "")


def _aside(text: str, unless: str = "") -> str:
    return f" ({text})" if text.lower() not in ("", unless) else ""


def _grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
