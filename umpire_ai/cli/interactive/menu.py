"""The numbered menu of choices, and what a typed number, hex or counter means on the board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from rich.text import Text

from umpire_ai.cli.drawing.sidebar import sign_of
from umpire_ai.cli.drawing.text import flowed, in_columns, line, wrapped
from umpire_ai.kernel.board import Board, Choice, Counter, Hex
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.kernel.protocols import View

DONE = "Done"
"""The group of the choice that `done` takes."""

_MOST_HEXES_LISTED = 8
_SMALL_GROUP = 3

Entries = list[tuple[int, Choice]]


def menu_board(view: View) -> Board:
    """The view's board, with a choice for every legal action, in the order in which they are numbered."""
    board = view.board()
    offered = {choice.action for choice in board.choices}
    others = [Choice(action, view.describe(action), "") for action in view.legal_actions() if action not in offered]
    return replace(board, choices=in_menu_order([*board.choices, *others]))


def in_menu_order(choices: Sequence[Choice]) -> tuple[Choice, ...]:
    """The choices by group. Groups of many hexes go last, so that the choices that are listed get the low numbers."""
    groups = sorted(_groups(choices).values(), key=lambda entries: len(entries) if _is_many_hexes(entries) else 0)
    return tuple(choice for entries in groups for _, choice in entries)


def menu_lines(board: Board, width: int, limit: int | None = None, aim: int | None = None) -> list[Text]:
    """The prompt and the choices.

    Long groups are summarised until it fits in `aim` lines; those with hints, only to fit in `limit`.
    """
    prompt = wrapped(line((board.prompt or "Choose.", "bold")), width)
    groups = _groups(board.choices)
    brief = {name for name, entries in groups.items() if _is_many_hexes(entries)}
    lines = prompt + _body(board, groups, brief, width)
    if limit is None or len(lines) <= (aim or limit):
        return lines
    lines = prompt + _body(board, groups, brief, width, tight=True)
    for name in sorted(groups, key=lambda name: (_has_hints(groups[name]), -len(groups[name]))):
        if len(groups[name]) > _SMALL_GROUP and len(lines) > (limit if _has_hints(groups[name]) else aim or limit):
            brief.add(name)
            lines = prompt + _body(board, groups, brief, width, tight=True)
    return lines


def list_lines(board: Board, width: int) -> list[Text]:
    """Every choice."""
    return _body(board, _groups(board.choices), set(), width)


def _groups(choices: Sequence[Choice]) -> dict[str, Entries]:
    groups: dict[str, Entries] = {}
    for number, choice in enumerate(choices, 1):
        groups.setdefault(choice.group, []).append((number, choice))
    return groups


def _is_many_hexes(entries: Entries) -> bool:
    return sum(bool(choice.hex) for _, choice in entries) > _MOST_HEXES_LISTED


def _has_hints(entries: Entries) -> bool:
    return any(choice.hint for _, choice in entries)


def _body(board: Board, groups: dict[str, Entries], brief: set[str], width: int, tight: bool = False) -> list[Text]:
    """The choices, under their groups' names unless `tight`, and then a summary of each group in `brief`."""
    lines: list[Text] = []
    loose: list[Text] = []
    summaries: list[Text] = []
    for name, entries in groups.items():
        if name in brief:
            summaries += wrapped(_summary(board, name, entries), width)
            loose += [_entry(*entry) for entry in entries if not entry[1].hex and _is_many_hexes(entries)]
        elif not tight and len(entries) > _SMALL_GROUP:
            lines += in_columns(loose, width) if loose else []
            loose = []
            lines += [sign_of(board, name) + line((name, "underline"))] if name and len(groups) > 1 else []
            lines += in_columns([_entry(*entry) for entry in entries], width)
        else:
            loose += [_entry(*entry) for entry in entries]
    if loose:
        columns, run_on = in_columns(loose, width), flowed(loose, width)
        lines += run_on if tight and len(run_on) < len(columns) else columns
    return lines + summaries


def _entry(number: int, choice: Choice) -> Text:
    key = choice.hex or choice.counter or ("done" if choice.group == DONE else "")
    entry = line((f"{number:>3} ", "bold cyan"), choice.label)
    if key and key.lower() in choice.label.lower().replace("(", " ").replace(")", " ").split():
        entry.highlight_words([key], "bold cyan")
    elif key:
        entry += line(" [", (key, "bold cyan"), "]")
    return entry + line((f"  {choice.hint}" if choice.hint else "", "dim"))


def _summary(board: Board, name: str, entries: Entries) -> Text:
    hexes = [choice.hex for _, choice in entries if choice.hex]
    ids = [choice.counter for _, choice in entries if choice.counter]
    how: tuple[str | tuple[str, str], ...]
    if _is_many_hexes(entries) or len(hexes) == len(entries):
        how = ("type a hex, such as ", (hexes[len(hexes) // 2], "bold cyan"))
    elif len(set(ids)) == len(entries):
        how = ("type ", (" ".join(ids), "bold cyan"))
    else:
        how = ("type ", ("list", "bold cyan"), " to see them")
    numbers = (f"  ({entries[0][0]}-{entries[-1][0]})", "dim")
    return sign_of(board, name) + line(f"{name or 'Choices'}: ", *how, numbers)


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
        choices = [choice for choice in board.choices if cell.label in (choice.hex, choice.at)]
        if not any(choice.hex for choice in choices):
            choices += [choice for choice in _of_counters(board, here) if choice not in choices]
        return _only(board, choices, cell.label, f"{cell.label} is not among the choices; list shows them.")
    if counter := find_counter(board, word):
        there = next((choice for choice in board.choices if counter.hex and choice.hex == counter.hex), None)
        instead = f", but its hex is. Type {there.hex} for: {there.label}." if there else "; list shows them."
        none = f"{counter.id} ({counter.name}) is not among the choices{instead}"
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
    """The hex with that label or place name, in upper or lower case."""
    word = word.casefold()
    return next((cell for cell in board.hexes if cell.label.casefold() == word), None) or next(
        (cell for cell in board.hexes if word and cell.name.casefold() == word), None
    )


def find_counter(board: Board, word: str) -> Counter | None:
    """The counter with that id. Case matters only if two ids differ in nothing else."""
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
    choices = [choice for choice in board.choices if cell and cell.label in (choice.hex, choice.at)]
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
    return _sentences(f"{counter.id} {counter.name}: {facts}", counter.detail, counter.note)


def _about_choice(board: Board, choice: Choice) -> str:
    return _sentences(f"Choice {board.choices.index(choice) + 1}: {choice.label}", choice.hint)


def _sentences(*parts: str) -> str:
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts if part)
