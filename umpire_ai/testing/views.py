"""A view stands alone, and its sentences, tensor and board are well formed."""

import pickle
from collections.abc import Sequence

import numpy as np

from umpire_ai.kernel.board import Board
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.testing.faults import blaming, require, require_same
from umpire_ai.testing.portraits import portrait
from umpire_ai.testing.reach import reachable


def check_view(game: Game, state: State, seat: int) -> None:
    view = state.view(seat)
    attached = any(item is state for item in reachable(view, game))
    require(not attached, "detachment", f"seat {seat}'s view holds a reference to the state")
    _check_sentences(view)
    _check_tensor(game, view)
    _check_board(view.board(), view.legal_actions())
    with blaming("serialisation", "pickling a view"):
        twin = pickle.loads(pickle.dumps(view))
    require_same(portrait(twin), portrait(view), "serialisation", "pickling changes a view")


def _check_sentences(view: View) -> None:
    sentences = [view.describe(action) for action in view.legal_actions()]
    require(all(isinstance(text, str) and text for text in sentences), "view", "an action has no description")
    _require_distinct(sentences, "view", "two actions have the description")


def _check_tensor(game: Game, view: View) -> None:
    tensor = view.tensor()
    require(isinstance(tensor, np.ndarray) and tensor.dtype == np.float32, "tensor", "it is not a float32 array")
    require_same(tensor.shape, tuple(game.tensor_shape), "tensor", "its shape is not tensor_shape")
    require(np.all(np.abs(tensor) <= 1), "tensor", f"its values run from {tensor.min()} to {tensor.max()}")
    require(not np.shares_memory(tensor, view.tensor()), "tensor", "each call must give a new array")


def _check_board(board: Board, legal: list[int]) -> None:
    offered = sorted(choice.action for choice in board.choices)
    require_same(offered, legal, "board", "its choices are not the legal actions")
    labels, ids = [place.label for place in board.hexes], [counter.id for counter in board.counters]
    clicked = [choice.hex for choice in board.choices if choice.hex is not None]
    _require_distinct(labels, "board", "two hexes have the label")
    _require_distinct(ids, "board", "two counters have the id")
    _require_distinct(clicked, "board", "two choices share the hex")
    ends = [label for pair in (*board.roads, *board.rivers) for label in pair]
    placed = [mark.hex for mark in board.marks], [counter.hex for counter in board.counters]
    _require_known([*clicked, *ends, *placed[0], *placed[1], board.focus], labels, "hex")
    _require_known([choice.counter for choice in board.choices], ids, "counter")
    looks = [*(place.terrain for place in board.hexes), *(mark.kind for mark in board.marks)]
    _require_known(looks, [look.name for look in board.legend], "entry in the legend")


def _require_distinct(names: Sequence[str], fault: str, detail: str) -> None:
    seen = set()
    for name in names:
        require(name not in seen, fault, f"{detail} {name!r}")
        seen.add(name)


def _require_known(used: Sequence[str | None], known: Sequence[str], noun: str) -> None:
    unknown = sorted({name for name in used if name is not None} - set(known))
    require(not unknown, "board", f"it refers to {unknown}, but has no such {noun}")
