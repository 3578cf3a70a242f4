"""What a typed word means on a board."""

from collections.abc import Iterable
from difflib import get_close_matches

from umpire_ai.cli.menu import DONE
from umpire_ai.kernel.board import Board, Choice, Counter, Hex
from umpire_ai.kernel.errors import UmpireError


class InputError(UmpireError):
    """What was typed cannot be done. Nothing has changed."""


def choice_for(board: Board, word: str, commands: Iterable[str] = ()) -> Choice:
    """The choice that a number, `done`, a hex label or a counter id names."""
    if word.isascii() and word.isdigit():
        if len(word) < 10 and 1 <= int(word) <= len(board.choices):
            return board.choices[int(word) - 1]
        raise InputError(f"There is no choice {word[:20]}: the numbers run from 1 to {len(board.choices)}.")
    if word.lower() == "done":
        done = [choice for choice in board.choices if choice.group == DONE]
        return _only(board, done, "done", "This step cannot be ended yet: make one of its choices.")
    if cell := find_hex(board, word):
        here = {counter.id for counter in board.counters if counter.hex == cell.label}
        choices = [choice for choice in board.choices if choice.hex == cell.label] or _of_counters(board, here)
        return _only(board, choices, cell.label, f"{cell.label} is not among the choices; list shows them.")
    if counter := find_counter(board, word):
        none = f"{counter.id} ({counter.name}) is not among the choices; list shows them."
        return _only(board, _of_counters(board, {counter.id}), counter.id, none)
    close = get_close_matches(word.lower(), [*commands, "done"], n=1)
    advice = f"Did you mean {close[0]}?" if close else "Type a number, a hex, a counter's id or help."
    raise InputError(f"{word[:20]!r} means nothing here. {advice}")


def _of_counters(board: Board, ids: set[str]) -> list[Choice]:
    """A counter's choices, leaving out its moves to hexes if it has others."""
    choices = [choice for choice in board.choices if choice.counter in ids]
    return [choice for choice in choices if not choice.hex] or choices


def _only(board: Board, choices: list[Choice], word: str, if_none: str) -> Choice:
    if not choices:
        raise InputError(if_none)
    if len(choices) > 1:
        some = " or ".join(f"{board.choices.index(choice) + 1} ({choice.label})" for choice in choices[:3])
        raise InputError(f"{word} could mean {some}{' or more' if choices[3:] else ''}: type the number.")
    return choices[0]


def find_hex(board: Board, word: str) -> Hex | None:
    """By label or place name, in any case."""
    word = word.casefold()
    return next((cell for cell in board.hexes if cell.label.casefold() == word), None) or next(
        (cell for cell in board.hexes if word and cell.name.casefold() == word), None
    )


def find_counter(board: Board, word: str) -> Counter | None:
    """By id, in any case unless only the case tells two apart."""
    alike = [counter for counter in board.counters if counter.id.casefold() == word.casefold()]
    return min(alike, key=lambda counter: counter.id != word, default=None)


def look_at(board: Board, word: str) -> list[str]:
    """Sentences on a hex and all that is in it, on a counter, or on a numbered choice."""
    if cell := find_hex(board, word):
        counters = [counter for counter in board.counters if counter.hex == cell.label]
    elif counter := find_counter(board, word):
        cell, counters = find_hex(board, counter.hex or ""), [counter]
    elif word.isdigit():
        return [_about_choice(board, choice_for(board, word))]
    else:
        raise InputError(f"There is no hex or counter {word[:20]!r} to look at.")
    choices = [choice for choice in board.choices if cell and choice.hex == cell.label]
    choices += [c for c in board.choices if not c.hex and c.counter in {counter.id for counter in counters}]
    return [
        *(_about_hex(board, cell) if cell else ()),
        *map(_about_counter, counters),
        *(_about_choice(board, choice) for choice in choices),
    ]


def _about_hex(board: Board, cell: Hex) -> list[str]:
    meanings = {look.name: look.meaning for look in board.legend}
    ground = [cell.terrain]
    ground += [board.road_name] if any(cell.label in pair for pair in board.roads) else []
    banks = [a if b == cell.label else b for a, b in board.rivers if cell.label in (a, b)]
    ground += [f"river towards {' and '.join(banks)}"] if banks else []
    place = f"{cell.label} {cell.name}".strip()
    kinds = [mark.kind for mark in board.marks if mark.hex == cell.label]
    return [
        _sentences(f"{place}: {', '.join(ground)}", meanings.get(cell.terrain, ""), cell.note),
        *(_sentences(f"{place}: {kind}", meanings.get(kind, "")) for kind in kinds),
    ]


def _about_counter(counter: Counter) -> str:
    facts = ", ".join(fact for fact in (counter.symbol, counter.strength, *counter.status) if fact)
    return _sentences(f"{counter.id} {counter.name}: {facts}", counter.detail)


def _about_choice(board: Board, choice: Choice) -> str:
    return _sentences(f"Choice {board.choices.index(choice) + 1}: {choice.label}", choice.hint)


def _sentences(*parts: str) -> str:
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts if part)
