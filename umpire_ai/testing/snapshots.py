"""States, views and events as plain values that can be compared, and a list of all that an object holds."""

import gc
import weakref
from dataclasses import asdict
from types import FunctionType, ModuleType
from typing import Any, Final

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.testing.facts import facts_of
from umpire_ai.testing.faults import through_json


def stored(state: State) -> Any:
    return through_json(state.to_dict(), "State.to_dict()")


def view_snapshot(view: View) -> dict[str, Any]:
    """All that a view shows."""
    legal = list(view.legal_actions())
    return {
        "seat": view.seat,
        "to_move": view.to_move,
        "decision": view.decision,
        "to_dict()": through_json(view.to_dict(), "View.to_dict()"),
        "legal_actions()": legal,
        "describe()": [view.describe(action) for action in legal],
        "tensor()": view.tensor().tolist(),
        **{f"{name}()": facts for name, facts in facts_of(view).items()},
        "board()": through_json(view.board().to_dict(), "the board"),
    }


def view_snapshots(game: Game, state: State) -> list[dict[str, Any]]:
    return [view_snapshot(state.view(seat)) for seat in range(len(game.seats))]


def events_snapshot(events: list[Event]) -> Any:
    return through_json([asdict(event) for event in events], "an event")


_SHARED: Final = (type, ModuleType)
_INDIRECT: Final = (FunctionType, weakref.ref)


def reachable(root: object, game: object) -> list[Any]:
    """The objects behind `root`, not counting classes, modules, globals or the game, which all share."""
    found: dict[int, Any] = {}
    level = [root]
    while level:
        fresh = {id(item): item for item in level}
        level = [item for key, item in fresh.items() if key not in found and item is not game]
        found.update(fresh)
        level = _parts(level)
    return [item for item in found.values() if item is not game and not isinstance(item, _SHARED)]


def _parts(items: list[Any]) -> list[Any]:
    """What the items refer to. A game's caches hold very many, so the plain ones go in one call."""
    special = {kind for kind in set(map(type, items)) if issubclass(kind, _SHARED + _INDIRECT)}
    parts = gc.get_referents(*[item for item in items if type(item) not in special])
    for item in [item for item in items if type(item) in special]:
        if isinstance(item, FunctionType):
            parts += [item.__closure__, item.__defaults__, item.__kwdefaults__]
        elif isinstance(item, weakref.ref):
            parts.append(item())
    return parts
