"""States, views and events as plain values that can be compared, and a list of all that an object holds."""

import gc
import weakref
from dataclasses import asdict
from itertools import compress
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
    """The objects behind `root`, not counting classes, modules, globals or the game, which all share.

    A game's caches hold very many, so no Python code runs for each plain one.
    """
    found: dict[int, Any] = {id(game): game}
    shared = {id(game)}
    level = [root]
    while level:
        fresh = dict(zip(map(id, level), level, strict=True))
        for key in fresh.keys() & found.keys():
            del fresh[key]
        found |= fresh
        kinds = list(map(type, fresh.values()))
        special = {kind for kind in set(kinds) if issubclass(kind, _SHARED + _INDIRECT)}
        level = []
        for item in list(compress(fresh.values(), map(special.__contains__, kinds))):
            del fresh[id(item)]
            if isinstance(item, FunctionType):
                level += [item.__closure__, item.__defaults__, item.__kwdefaults__]
            elif isinstance(item, weakref.ref):
                level.append(item())
            else:
                shared.add(id(item))
        level += gc.get_referents(*fresh.values())
    for key in shared:
        del found[key]
    return list(found.values())
