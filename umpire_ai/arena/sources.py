"""Noticing that a game's or a policy's code has changed since a run began."""

import inspect
from functools import partial
from hashlib import sha256
from types import CodeType
from typing import Any

from umpire_ai.arena.plan import file_of
from umpire_ai.arena.records import Entrant
from umpire_ai.registry.finding import find, is_registered
from umpire_ai.registry.specs import split_options


def code_hash(group: str, named: Entrant) -> str | None:
    """Of its file if it is named by one, or else of its class. None if it is installed."""
    if isinstance(named, str):
        if file := file_of(named):
            return sha256(file.read_bytes()).hexdigest()
        if is_registered(group, name := split_options(named)[0]):
            return None
        named = find(group, name)
    return sha256(_source_of(named).encode("utf-8", "replace")).hexdigest()


def _source_of(maker: Any) -> str:
    """A partial's arguments are in its name. A notebook's class has no source, so its bytecode stands in."""
    if isinstance(maker, partial):
        return _source_of(maker.func)
    try:
        return inspect.getsource(maker)
    except (OSError, TypeError):
        members = [maker, *getattr(maker, "__dict__", {}).values()]
        return "".join(_bytecode(member.__code__) for member in members if inspect.isfunction(member))


def _bytecode(code: CodeType) -> str:
    constants = [
        _bytecode(each) if isinstance(each, CodeType) else sorted(map(repr, each)) if type(each) is frozenset else each
        for each in code.co_consts
    ]
    return repr((code.co_code, code.co_names, constants))
