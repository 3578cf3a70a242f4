"""Noticing that a user's `policies.py`, or the like, hides one of our top-level packages."""

import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from umpire_ai.kernel.errors import PluginError

OUR_PACKAGES: Final = {"pathing": ("pathing",), "scenarios": ("scenarios", "pathing"), "policies": ("policies",)}
"""Each package, with those that every part of it needs."""


def refuse_hidden(packages: Iterable[str]) -> None:
    """Raise PluginError if importing one of `packages` would get something else. Nothing is imported."""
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
