"""The numbered choices, in as few lines as the screen needs."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from umpire_ai.cli.sidebar import sign_of
from umpire_ai.cli.text import flowed, in_columns, line, wrapped
from umpire_ai.kernel.board import Board, Choice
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
    """Group by group, the great groups of hexes last, so that what is listed gets the low numbers."""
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
    """In order, big groups under their names unless it is `tight`; then the summaries."""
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
