"""A game's data files: the shipped ones, and a player's in their place.

The data is passed round as the text of one JSON object, by file name, since its order matters.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Final, Generic, TypeVar

from pydantic import BaseModel

from umpire_ai.files.documents import parse_toml, toml_text
from umpire_ai.files.faults import Fault, FaultyDataError, Finding
from umpire_ai.files.folders import files_in, fill
from umpire_ai.files.lines import Lines
from umpire_ai.files.shapes import shape_faults
from umpire_ai.files.shipped import shipped_bytes, shipped_toml
from umpire_ai.files.text import FilePath
from umpire_ai.kernel.errors import DataError
from umpire_ai.kernel.options import validated

Files = TypeVar("Files", bound=BaseModel)

MOST_FAULTS: Final = 10


def data_text(package: str, names: Iterable[str]) -> str:
    """The files of those names in a package's `data` folder."""
    return json.dumps({name: shipped_toml(package, f"data/{name}.toml") for name in names})


class GameData(Generic[Files]):
    """`model` has a field for each file. A check may assume that the model and the earlier `stages` have passed.

    Only a player's folder is checked, so a stricter check never locks anyone out of a save.
    """

    def __init__(self, package: str, model: type[Files], *stages: Sequence[Callable[[Files], Iterable[Fault]]]) -> None:
        self.names = tuple(model.model_fields)
        self._package, self._model, self._stages = package, model, stages
        self.shipped = cache(lambda: data_text(package, self.names))
        self._faults = lru_cache(maxsize=8)(self.faults)

    def parsed(self, text: str) -> Files:
        return validated(self._model, json.loads(text), "The game's data", DataError)

    def export(self, folder: FilePath) -> list[Path]:
        return fill(folder, {f"{name}.toml": self._as_shipped(name) for name in self.names})

    def _as_shipped(self, name: str) -> bytes:
        return shipped_bytes(self._package, f"data/{name}.toml")

    def read(self, folder: FilePath | None) -> str:
        """The shipped data, with any files that the folder has in their place."""
        if folder is None:
            return self.shipped()
        paths = files_in(folder, self.names)
        texts = {name: toml_text(path) for name, path in paths.items()}
        own = {name: parse_toml(text, paths[name]) for name, text in texts.items()}
        text = _as_json(json.loads(self.shipped()) | own, folder)
        if text != self.shipped() and (faults := self._faults(text)):
            raise FaultyDataError(self._located(faults, paths, texts))
        return text

    def faults(self, text: str) -> list[Fault]:
        if faults := shape_faults(self._model, text):
            return faults[:MOST_FAULTS]
        spec = self.parsed(text)
        for stage in self._stages:
            if faults := list(islice((fault for check in stage for fault in check(spec)), MOST_FAULTS)):
                break
        return list(dict.fromkeys(faults))

    def _located(self, faults: list[Fault], paths: dict[str, Path], texts: dict[str, str]) -> list[Finding]:
        lines = cache(lambda name: Lines(texts[name] if name in texts else self._as_shipped(name).decode()))
        return [
            Finding(
                str(paths.get(str(name), f"the shipped {name}.toml")), lines(name).of((*keys,)), _way(keys), problem
            )
            for (name, *keys), problem in faults
        ]


def _as_json(documents: dict[str, Any], folder: FilePath) -> str:
    try:
        return json.dumps(documents, default=str)
    except ValueError:
        raise DataError(f"{folder} has a number that is thousands of digits long. Shorten it.") from None


def _way(keys: Sequence[str | int]) -> str:
    """Such as `allies (item 3).hex`."""
    return "".join(f" (item {key + 1})" if isinstance(key, int) else f".{key[:60]}" for key in keys)[1:]
