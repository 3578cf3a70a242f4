"""Checks of a seat's view: it stands alone, is well formed, and gives away no secret, nor do its samples."""

import gc
import json
import pickle
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from umpire_ai.kernel.board import Board
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.testing.facts import check_facts
from umpire_ai.testing.faults import blaming, require, require_same, through_json
from umpire_ai.testing.overlays import check_overlays
from umpire_ai.testing.playing import Played
from umpire_ai.testing.snapshots import reachable, stored, view_snapshot


def check_view(game: Game, state: State, seat: int) -> dict[str, Any]:
    """Returns the view's snapshot."""
    view = state.view(seat)
    attached = any(item is state for item in reachable(view, game))
    require(not attached, "detachment", f"seat {seat}'s view holds a reference to the state")
    _check_sentences(view)
    _check_tensor(game, view)
    board = view.board()
    _check_board(board, view.legal_actions())
    check_facts(game, view, board)
    with blaming("serialisation", "pickling a view"):
        twin = pickle.loads(pickle.dumps(view))
    shown = view_snapshot(view)
    require_same(view_snapshot(twin), shown, "serialisation", "pickling changes a view")
    return shown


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
    _require_known([choice.at for choice in board.choices], labels, "hex")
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


_TRIES_TO_VARY: Final = 300
_SAMPLE_DECISIONS: Final = 8


def check_leaks(played: Played, state: State, seat: int, shown: dict[str, Any], samples: int) -> None:
    view = state.view(seat)
    for seed in range(samples):
        _check_sample(state, view, shown, seed)
    check_overlays(view, view.sample(0).view(seat))
    require_same(view_snapshot(view), shown, "detachment", "playing on a sample, or an overlay, changes the view")
    if not state.is_over:
        _check_secrets_vary(state, view)
        _check_fresh_dice(played, state, view, shown)


def _check_sample(state: State, view: View, shown: dict[str, Any], seed: int) -> None:
    seat, sample = view.seat, view.sample(seed)
    require_same(stored(view.sample(seed)), stored(sample), "sample", "one view and seed give two samples")
    require_same(view_snapshot(sample.view(seat)), shown, "leak", f"a sample gives seat {seat} another view")
    if state.to_move == seat:
        require_same(sample.legal_actions(), state.legal_actions(), "leak", "a secret sets the legal actions")
    again, expected = sample.view(seat).sample(seed + 1), view.sample(seed + 1)
    detail = f"seat {seat}'s samples depend on more than its view shows"
    require_same(stored(again), stored(expected), "leak", detail)
    dice = Dice.seeded("play a sample", seed)
    with blaming("sample", "playing on a sample"):
        for _ in range(_SAMPLE_DECISIONS):
            if not sample.is_over:
                sample.apply(dice.pick(sample.legal_actions()))


def _check_secrets_vary(state: State, view: View) -> None:
    def drawn(seed: int) -> dict[str, Any]:
        return dict(through_json(view.sample(seed).secrets(view.seat), "the secrets"))

    first = drawn(0)
    fixed = list(through_json(state.secrets(view.seat), "the secrets"))
    for seed in range(1, _TRIES_TO_VARY):
        if not fixed:
            return
        other = drawn(seed)
        fixed = [name for name in fixed if other.get(name) == first.get(name)]
    require(not fixed, "leak", f"the secrets {fixed} are the same in all of seat {view.seat}'s samples")


def _check_fresh_dice(played: Played, state: State, view: View, shown: dict[str, Any]) -> None:
    """Neither the view nor a sample holds the game's seed, or the state of any of its Dice."""
    dice = [item.state for item in reachable(state, played.game) if isinstance(item, Dice)]
    giveaways = {played.seed, *(number for number in dice if number > 2**32)}
    sample = view.sample(0)
    items = reachable((view, sample), played.game)
    held = {part for part in gc.get_referents(*items) if type(part) is int}
    # A compiled object keeps its ints where the garbage collector does not see them.
    held |= {item.state for item in items if isinstance(item, Dice)}
    text = json.dumps([shown["to_dict()"], shown["board()"], stored(sample)])
    leaked = held & giveaways or str(played.seed) in text
    require(not leaked, "leak", f"seat {view.seat}'s view or sample holds the game's real seed or dice")
