"""From a name to the class that it stands for: an entry point, a module's class or a file's."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from umpire_ai.kernel.errors import OptionError, PluginError, UmpireError, did_you_mean
from umpire_ai.registry.files import import_file

OUR_PACKAGES: Final = {"pathing": ("pathing",), "scenarios": ("scenarios", "pathing"), "policies": ("policies",)}
"""Each package, with those that every part of it needs."""


def refuse_hidden(packages: Iterable[str]) -> None:
    """Raise PluginError if a user's file, such as `policies.py`, hides one of our packages. It imports nothing."""
    for package in packages:
        found = _location(package)
        if found is not None and not _is_ours(found):
            raise PluginError(
                f"{found} hides umpire-ai's own {package!r} package. Rename it, or run from another folder. "
                "A game or policy in a file of any name can be loaded as path/to/file.py:Class."
            )


def _location(package: str) -> Path | None:
    spec = getattr(sys.modules[package], "__spec__", None) if package in sys.modules else find_spec(package)
    if spec is None:
        return None
    place = spec.origin or next(iter(spec.submodule_search_locations or ()), None)
    return Path(place) if place else None


def _is_ours(found: Path) -> bool:
    return found.name.startswith("__init__.") and (found.parent.parent / "umpire_ai").is_dir()


GAMES: Final = "umpire_ai.games"
POLICIES: Final = "umpire_ai.policies"
COMMANDS: Final = "umpire_ai.commands"
CHOOSERS: Final = "umpire_ai.choosers"
JUDGES: Final = "umpire_ai.judges"

_NOUNS: Final = {GAMES: "game", POLICIES: "policy", COMMANDS: "command", CHOOSERS: "chooser", JUDGES: "judge"}
_last_scan: dict[str, dict[str, EntryPoint]] = {}
_trusted: Final[ContextVar[str | None]] = ContextVar("trusted", default=None)


@contextmanager
def installed_only(but: str = "") -> Iterator[None]:
    """Within it, only entry points are found, and `but`. It is for a save's options, which may name a policy."""
    token = _trusted.set(but)
    try:
        yield
    finally:
        _trusted.reset(token)


def registered(group: str) -> dict[str, EntryPoint]:
    """The group's entry points by name, freshly scanned."""
    _last_scan[group] = {entry.name: entry for entry in entry_points(group=group)}
    return _last_scan[group]


def last_seen(group: str) -> dict[str, EntryPoint]:
    """The group's entry points as last scanned, since a scan takes tens of milliseconds."""
    return _last_scan[group] if group in _last_scan else registered(group)


def is_registered(group: str, name: str) -> bool:
    # A miss may have been installed since, unless it names a class.
    return name in last_seen(group) or (":" not in name and name in registered(group))


def find(group: str, name: str) -> Any:
    """What an entry point, `package.module:Class` or `path/to/file.py:Class` names."""
    noun = _NOUNS[group]
    if not isinstance(name, str):
        raise OptionError(f"A {noun} is named by a string, not {name!r}.")
    if is_registered(group, name):
        entry = _last_scan[group][name]
        refuse_hidden(OUR_PACKAGES.get(entry.module.partition(".")[0], ()))
        return _imported(entry.load, name)
    if _trusted.get() not in (None, name):
        raise OptionError(f"{name!r} is not an installed {noun}, and a save never imports code.")
    # The last colon, since a Windows path has one of its own.
    place, _, member = name.rpartition(":")
    if name.lower().endswith(".py"):
        raise OptionError(f"Name the {noun}'s class too, as in {name}:ClassName.")
    if not place or not member.isidentifier():
        raise OptionError(f"There is no {noun} called {name!r}. {did_you_mean(name, sorted(registered(group)))}")
    if place in last_seen(group):
        raise OptionError(f"Write an option with its value, as in {place}:{member}=VALUE.")
    importer = import_file if place.lower().endswith(".py") else import_module
    return _member(_imported(partial(importer, place), name), place, member)


def _imported(load: Callable[[], Any], name: str) -> Any:
    try:
        return load()
    except UmpireError:
        raise
    except Exception as error:
        if isinstance(error, ImportError) and (root := (error.name or "").partition(".")[0]) in OUR_PACKAGES:
            refuse_hidden([root])
        advice = ". If that is yours, put its folder on PYTHONPATH." * isinstance(error, ModuleNotFoundError)
        raise PluginError(f"Cannot import {name}: {type(error).__name__}: {error}{advice}") from error


def _member(module: ModuleType, place: str, member: str) -> Any:
    if callable(found := getattr(module, member, None)):
        return found
    own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
    hint = did_you_mean(member, own) if own else "It defines none."
    raise OptionError(f"{place} has no class called {member!r}. {hint}")
