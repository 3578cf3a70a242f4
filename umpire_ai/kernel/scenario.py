"""A game whose options are a pydantic model, and whose numbers come from data files that a save keeps."""

import json
import tomllib
from abc import abstractmethod
from collections.abc import Iterable
from importlib.resources import files
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, Field

from umpire_ai.kernel.errors import DataError
from umpire_ai.kernel.options import validated
from umpire_ai.kernel.rules import Rules

P = TypeVar("P")
Settings = TypeVar("Settings", bound=BaseModel)
Book = TypeVar("Book")


def advanced(default: Any, description: str) -> Any:
    """An option that the browser folds away."""
    return Field(default, description=description, json_schema_extra={"advanced": True})


def data_text(package: str, names: Iterable[str]) -> str:
    """The TOML files in a package's `data` folder, as one JSON object by file name."""
    folder = files(package) / "data"
    return json.dumps({name: tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8")) for name in names})


class Scenario(Rules[P], Generic[P, Settings, Book]):
    Options: ClassVar[type[BaseModel]]
    book: Book
    settings: Settings

    def __init__(self, /, **options: Any) -> None:
        self._configure(options, self.shipped_data())

    @staticmethod
    @abstractmethod
    def shipped_data() -> str:
        """As `data_text` gives it. It stays text, since its order matters."""

    @staticmethod
    @abstractmethod
    def rulebook_from(text: str) -> Book:
        """The data, checked and ready for play."""

    def _configure(self, options: dict[str, Any], text: str) -> None:
        self._text = text
        self.book = self.rulebook_from(text)
        self.settings = validated(self.Options, options, f"Options of {self.name}")  # type: ignore[assignment]

    @property
    def options(self) -> dict[str, Any]:
        return self.settings.model_dump(mode="json")

    def scenario_data(self) -> dict[str, Any]:
        return {"rulebook": self._text}

    def _restore(self, options: dict[str, Any], data: dict[str, Any]) -> None:
        self._configure(options, data["rulebook"])

    @classmethod
    def restore(cls, options: dict[str, Any], data: dict[str, Any]) -> Self:
        game = cls.__new__(cls)
        try:
            game._restore(options, data)
        except (LookupError, TypeError, ValueError) as fault:
            raise DataError(f"The stored data of {cls.name} is damaged: {fault!r}.") from fault
        return game

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            raise AttributeError(f"A game never changes, so {name} cannot be set. Load another with load_game.")
        super().__setattr__(name, value)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.options, self.scenario_data())

    def __repr__(self) -> str:
        chosen = self.settings.model_dump(exclude_defaults=True)
        return f"load_game({', '.join([repr(self.name), *[f'{key}={value!r}' for key, value in chosen.items()]])})"
