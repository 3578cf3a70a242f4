"""Everything that can be reached from an object."""

import gc
import weakref
from types import FunctionType, ModuleType
from typing import Any, Final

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
