"""Checks of a view's overlays and paths: they fit its board, and give away no secret."""

from dataclasses import asdict
from typing import Any, Final, cast

from umpire_ai.kernel.board import Board
from umpire_ai.kernel.overlays import MovePath, Overlay, OverlayView
from umpire_ai.kernel.protocols import View
from umpire_ai.testing.faults import require, require_same, through_json

_MOST_PATHS: Final = 8


def check_overlays(view: View, twin: View) -> None:
    """`twin` is the same seat's view of a sample, which differs only in its secrets."""
    if not hasattr(view, "overlay") and not hasattr(view, "path"):
        return
    board = view.board()
    shown, guessed = _shown(view, board), _shown(twin, board)
    require_same(_plain(guessed), _plain(shown), "leak", f"a secret changes seat {view.seat}'s overlays or paths")
    labels, ids = {place.label for place in board.hexes}, {None, *[counter.id for counter in board.counters]}
    for name, each in shown.items():
        hexes, counters = _named_in(each)
        require(hexes <= labels, "overlay", f"{name} refers to {sorted(hexes - labels)}, but the board has no such hex")
        require(counters <= ids, "overlay", f"{name} refers to {counters - ids}, but the board has no such counter")


def _shown(view: View, board: Board) -> dict[str, Overlay | MovePath]:
    """Each overlay from the board's focus, and the paths of a spread of the legal actions."""
    asked, legal = cast(OverlayView, view), view.legal_actions()
    where = board.focus or next((place.label for place in board.hexes), None)
    shown: dict[str, Overlay | MovePath] = {f"overlay({name!r})": asked.overlay(name, where) for name in board.overlays}
    for action in legal[:: -1 - len(legal) // _MOST_PATHS] if hasattr(view, "path") else ():
        if path := asked.path(action):
            shown[f"path({action})"] = path
    return shown


def _plain(shown: dict[str, Overlay | MovePath]) -> Any:
    return through_json({name: asdict(each) for name, each in shown.items()}, "an overlay")


def _named_in(shown: Overlay | MovePath) -> tuple[set[str], set[str | None]]:
    if isinstance(shown, Overlay):
        return {label for area in shown.areas for label in area.hexes}, {area.counter for area in shown.areas}
    return {*shown.hexes, *[risk.hex for risk in shown.risks]}, {risk.counter for risk in shown.risks}
