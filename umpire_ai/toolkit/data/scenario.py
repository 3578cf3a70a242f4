"""A game whose options are a pydantic model, and whose numbers come from data files that a save keeps."""

import json
import os
from functools import lru_cache
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from pathing.errors import PathingError
from umpire_ai.kernel.errors import DataError
from umpire_ai.toolkit.data.game_data import GameData
from umpire_ai.toolkit.migrations import FIRST_VERSION, Migrations
from umpire_ai.toolkit.rules import Rules


def advanced(default: Any, description: str) -> Any:
    """An option that the browser folds away."""
    return Field(default, description=description, json_schema_extra={"advanced": True})


def _as_text(path: object) -> object:
    return os.fspath(path) if isinstance(path, os.PathLike) else path


def _whole(path: str) -> str:
    """The same place from any working folder. A save's path may be another system's, and is left alone."""
    if not path.strip():
        raise ValueError("name a folder")
    if PurePosixPath(path).is_absolute() or PureWindowsPath(path).is_absolute():
        return path
    return str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111 (pathlib's raises for an unknown user)


class ScenarioOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    data: Annotated[str, BeforeValidator(_as_text), AfterValidator(_whole)] | None = Field(
        None,
        description="A folder of your own maps, lists and tables, as umpire data export writes it.",
        json_schema_extra={"format": "directory-path", "advanced": True},
    )


P = TypeVar("P")
Settings = TypeVar("Settings", bound=ScenarioOptions)
Book = TypeVar("Book")


@lru_cache(maxsize=16)
def _rulebook(data: GameData[Any], make: Any, text: str) -> Any:
    try:
        return make(data.parsed(text))
    except (LookupError, PathingError) as fault:
        raise DataError(f"The game's data cannot be used: {fault!r}.") from None


class Scenario(Rules[P], Generic[P, Settings, Book]):
    """Rules with a `book`: the data files, ready for play. A player may replace the files, and a save keeps them."""

    Options: ClassVar[type[ScenarioOptions]]
    data_files: ClassVar[GameData[Any]]
    book_type: ClassVar[Any]
    """Makes the book from the files' model."""
    uses_solver: ClassVar[bool] = True
    """Whether a seed's game may depend on the version of OR-Tools."""
    book: Book
    settings: Settings

    def __init__(self, /, **options: Any) -> None:
        self._open(options, self.data_files.read(self._validated(options).data))

    @classmethod
    def rulebook_from(cls, text: str) -> Book:
        """The data, ready for play. Games with equal data share one book, and so its caches."""
        book: Book = _rulebook(cls.data_files, cls.book_type, text)
        return book

    def _open(self, options: dict[str, Any], text: str) -> None:
        self._text = text
        self.book = self.rulebook_from(text)
        self.settings = self._validated(options)
        self.configure()

    @property
    def migrations(self) -> Migrations:  # type: ignore[override]
        return self.data_files.migrations

    def scenario_data(self) -> dict[str, Any]:
        """Its `version` is also that of the options that are stored beside it."""
        return {"version": self.migrations.version, "rulebook": self._text}

    @classmethod
    def updated(cls, options: dict[str, Any], data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """Stored options and scenario data, in the present shape."""
        migrations = cls.data_files.migrations
        version = migrations.require_known(data.get("version", FIRST_VERSION), "The stored data")
        if version < migrations.version:
            parts = {"options": options, "data": data, "files": json.loads(data["rulebook"])}
            parts = migrations.updated(parts, version, cls.name)
            options, data = parts["options"], {**parts["data"], "rulebook": json.dumps(parts["files"])}
        return options, {**data, "version": migrations.version}

    def restore_data(self, data: dict[str, Any]) -> None:
        """Take back whatever the game's own `scenario_data` adds."""

    @classmethod
    def restore(cls, options: dict[str, Any], data: dict[str, Any]) -> Self:
        game = cls.__new__(cls)
        try:
            options, data = cls.updated(options, data)
            game._open(options, data["rulebook"])
            game.restore_data(data)
        except (AttributeError, LookupError, TypeError, ValueError) as fault:
            raise DataError(f"The stored data of {cls.name} is damaged: {fault!r}.") from fault
        return game

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            raise AttributeError(f"A game never changes, so {name} cannot be set. Load another with load_game.")
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.options, self.scenario_data())

    def __repr__(self) -> str:
        chosen = self.settings.model_dump(exclude_defaults=True)
        return f"load_game({', '.join([repr(self.name), *[f'{key}={value!r}' for key, value in chosen.items()]])})"
