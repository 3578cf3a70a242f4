"""States, views and events as plain values that can be compared, and a list of all that an object holds."""

import gc
import pickle
import weakref
from dataclasses import asdict
from functools import lru_cache
from io import BytesIO
from types import FunctionType, ModuleType, NoneType
from typing import Any, Final

import numpy as np

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.testing.facts import SHAPES
from umpire_ai.testing.faults import through_json

_MOST_KEPT: Final = 64
_kept: dict[bytes, Any] = {}


def _snapshot(value: Any, what: str) -> Any:
    """As `through_json`, but the answer is shared, and must not be changed.

    Most snapshots repeat an earlier one, and pickle tells that in a tenth of the time that JSON takes.
    """
    pickler = pickle.Pickler(file := BytesIO())
    pickler.fast = True  # The bytes then depend on values and types alone, and not on which objects are the same.
    try:
        pickler.dump(value)
    except Exception:
        return through_json(value, what)
    if (snapshot := _kept.get(key := file.getvalue())) is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        snapshot = _kept[key] = through_json(value, what)
    return snapshot


def stored(state: State) -> Any:
    return _snapshot(state.to_dict(), "State.to_dict()")


def view_snapshot(view: View) -> dict[str, Any]:
    """All that a view shows."""
    legal = list(view.legal_actions())
    return {
        "seat": view.seat,
        "to_move": view.to_move,
        "decision": view.decision,
        "to_dict()": _snapshot(view.to_dict(), "View.to_dict()"),
        "legal_actions()": legal,
        "describe()": [view.describe(action) for action in legal],
        "tensor()": _listed(view.tensor()),
        **{f"{name}()": _snapshot(getattr(view, name)(), f"{name}()") for name in SHAPES if hasattr(view, name)},
        "board()": _snapshot(view.board().to_dict(), "the board"),
    }


def _listed(tensor: Any) -> Any:
    return _list_of(tensor.tobytes(), tensor.dtype, tensor.shape)


@lru_cache(maxsize=16)
def _list_of(content: bytes, dtype: Any, shape: tuple[int, ...]) -> Any:
    return np.frombuffer(content, dtype).reshape(shape).tolist()


def view_snapshots(game: Game, state: State) -> list[dict[str, Any]]:
    return [view_snapshot(state.view(seat)) for seat in range(len(game.seats))]


def events_snapshot(events: list[Event]) -> Any:
    return through_json([asdict(event) for event in events], "an event")


_SHARED: Final = (type, ModuleType)
_PLAIN: Final = frozenset({int, float, bool, str, bytes, NoneType})


def reachable(root: object, game: object) -> list[Any]:
    """The objects behind `root`, but for numbers, text and what all share: classes, modules, globals and the game."""
    found: dict[int, Any] = {}
    level: list[Any] = [root]
    while level:
        fresh = {id(item): item for item in level if type(item) not in _PLAIN}
        level, holders = [], []
        for key in fresh.keys() - found.keys():
            item = fresh[key]
            if item is game or issubclass(kind := type(item), _SHARED):
                continue
            found[key] = item
            if kind is FunctionType:
                level += [item.__closure__, item.__defaults__, item.__kwdefaults__]
            elif issubclass(kind, weakref.ref):
                level.append(item())
            else:
                holders.append(item)
        level += gc.get_referents(*holders)
    return list(found.values())
