"""Everything that can be reached from an object."""

import gc
import weakref
from types import FunctionType, ModuleType
from typing import Any


def reachable(root: object, game: object) -> list[Any]:
    """The objects behind `root`, not counting classes, modules, globals or the game, which all share."""
    found: dict[int, Any] = {}
    pending = [root]
    while pending:
        item = pending.pop()
        if id(item) not in found and item is not game and not isinstance(item, type | ModuleType):
            found[id(item)] = item
            pending.extend(_parts(item))
    return list(found.values())


def _parts(item: object) -> list[Any]:
    if isinstance(item, FunctionType):
        return [item.__closure__, item.__defaults__, item.__kwdefaults__]
    if isinstance(item, weakref.ref):
        return [item()]
    return gc.get_referents(item)
