"""Noticing that a game's or a policy's code has changed since a run began."""

import dis
import inspect
from contextlib import suppress
from enum import Enum
from functools import partial
from hashlib import sha256
from numbers import Number
from types import CodeType, FunctionType
from typing import Any

import numpy as np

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
    while isinstance(named, partial):  # Its arguments are in its name.
        named = named.func
    return sha256(_Likeness(named).of(named).encode("utf-8", "replace")).hexdigest()


class _Likeness:
    """A class as text, with the values and the code of its own module that it uses."""

    def __init__(self, maker: Any) -> None:
        self._module = getattr(maker, "__module__", None)
        self._seen: dict[int, Any] = {}

    def of(self, value: Any) -> str:
        if value is None or isinstance(value, str | bytes | Number | Enum):
            return repr(value)
        if id(value) in self._seen:
            return "again"
        if not isinstance(value, tuple | frozenset):  # Python may or may not share equal ones.
            self._seen[id(value)] = value
        if isinstance(value, set | frozenset):
            return repr(sorted(map(self.of, value)))
        return repr([type(value).__name__, *map(self.of, self._parts(value))])

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, dict):
            return list(value.items())
        if isinstance(value, list | tuple):
            return list(value)
        if isinstance(value, np.ndarray):
            return [value.tolist()]
        if isinstance(value, CodeType):
            return [value.co_code, value.co_names, value.co_consts]
        if isinstance(value, staticmethod | classmethod | property):
            return [value.fget if isinstance(value, property) else value.__func__]
        if not (inspect.isclass(value) or inspect.isfunction(value)):
            return [value.__wrapped__] if hasattr(value, "cache_info") else []
        if value.__module__ != self._module:
            return [value.__qualname__]
        return _members(value) if inspect.isclass(value) else _used_by(value)


def _members(kind: type) -> list[Any]:
    """Python's own notes on a class, such as the line that it starts on, are left out."""
    own = [(name, member) for name, member in vars(kind).items() if callable(member) or not name.startswith("__")]
    return [*kind.__bases__, *own]


def _used_by(function: FunctionType) -> list[Any]:
    named = [function.__globals__.get(name) for name in _globals_in(function.__code__)]
    enclosed = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # It is not yet filled.
            enclosed.append(cell.cell_contents)
    return [function.__code__, function.__defaults__, function.__kwdefaults__, named, enclosed]


def _globals_in(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _globals_in(each)]
    return [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"] + inner
