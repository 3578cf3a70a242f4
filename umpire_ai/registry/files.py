"""Importing a file by its path, whatever it is called, and leaving `sys.path` alone.

The file becomes a submodule of this one, with the path quoted in its name. Pickle stores that name,
so a worker process finds the same file again.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from urllib.parse import quote, unquote

from umpire_ai.kernel.errors import OptionError

__path__: list[str] = []  # Lets this module have submodules.
_PREFIX = f"{__name__}."


def import_file(place: str) -> ModuleType:
    path = Path(place).expanduser().resolve()
    if not path.is_file():
        raise OptionError(f"There is no file {place} (looked for {path}).")
    return import_module(_PREFIX + quote(str(path)).replace(".", "%2E"))


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith(_PREFIX):
            return None
        file = unquote(name.removeprefix(_PREFIX))
        return spec_from_file_location(name, file, loader=SourceFileLoader(name, file))


sys.meta_path.append(_Finder())
