"""Tick-lists of what the host owns, which the server keeps beside the saves, and their routes.

A game offers one for a file option that is marked `kept`. See docs/http-api.md.
"""

import os
import re
import threading
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Final, Literal

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field, ValidationError

import umpire_ai as ua
from umpire_ai.files import quoted
from umpire_ai.files.checklist import Checklist, ItemGroup, Lot, Stock, Unit, stock_as_csv
from umpire_ai.web.catalogue import as_file
from umpire_ai.web.context import BEARER, Context, TheContext, require_host
from umpire_ai.web.errors import RequestError
from umpire_ai.web.models import Answer, Body, Settings, Upload, Word

FOLDER: Final = "lists"
MOST_LOTS: Final = 1000

_PATH: Final = "/games/{game}/lists/{option}"
_CSV: Final = {"content": {"text/csv": {"schema": {"type": "string"}}}}
_WRITING: Final = threading.Lock()

router = APIRouter(tags=["host"], dependencies=[BEARER, Depends(require_host)])


class NewLot(Body):
    count: Annotated[int, Field(strict=True, ge=1, lt=2**31)]
    sides: list[Annotated[float, Field(gt=0, lt=10**5)]] = Field([], max_length=2)
    unit: Unit = "in"


class ListChanges(Body):
    stock: dict[Word, list[NewLot]] = Field({}, max_length=2 * MOST_LOTS)
    """The lots that each of these items now has, which may be none. Other items stay as they are."""
    unit: Unit | None = None


class KeptList(Answer):
    stock: Stock
    """By item."""
    unit: Unit
    """That in which the player likes to see sizes."""
    groups: list[ItemGroup]
    summary: str
    fault: str | None
    """Why the list is shown as empty, if its file cannot be understood."""


class _Stored(BaseModel):
    """The file. Every later release must read it."""

    version: Literal[1]
    unit: Unit = "in"
    stock: Stock = {}


class _List:
    """One game's list for one option. Games that keep it under the same name share it."""

    def __init__(self, context: Context, game: str, option: str) -> None:
        kept = context.games.options(game).get(option, {}).get("kept")
        if not kept:
            raise RequestError(404, "not_found", f"{game} keeps no list called {option!r}.")
        self.option = option
        self.game: Any = context.games.configured(game, Settings())
        self.path = context.store.folder / FOLDER / f"{re.sub(r'[^A-Za-z0-9]+', '-', kept['as'])}.json"

    def load(self) -> _Stored | None:
        """None if the file is damaged, or is a later release's."""
        try:
            return _Stored.model_validate_json(self.path.read_bytes())
        except FileNotFoundError:
            return _Stored(version=1)
        except ValidationError:
            return None
        except OSError as error:
            raise ua.SaveError(f"Cannot read {self.path}: {error.strerror}.") from None

    def shown(self, stored: _Stored | None) -> KeptList:
        fault = f"{self.path} is damaged, or is from a later release. If you tick anything, it is set aside."
        stock, unit = (stored.stock, stored.unit) if stored else ({}, "in")
        checklist: Checklist = self.game.checklist(self.option, stock)
        return KeptList(
            stock=stock, unit=unit, groups=checklist.groups, summary=checklist.summary, fault=None if stored else fault
        )

    def read(self, name: str, content: bytes) -> Stock:
        with TemporaryDirectory() as scratch:
            path = as_file(Path(scratch), name, content)
            try:
                stock: Stock = self.game.read_stock(self.option, str(path))
            except ua.DataError as error:
                raise ua.DataError(str(error).replace(str(path), path.name)) from None
        return stock

    def require_readable(self, stock: Stock) -> None:
        """Whatever is kept must be able to start a game, and must come back from its file under the same name."""
        _require_few(stock)
        try:
            read = self.read("list.csv", stock_as_csv(stock))
        except ua.DataError as error:
            raise ua.DataError(re.sub(r"list\.csv, line \d+: ", "", str(error))) from None
        if strange := [name for name, lots in stock.items() if lots and name not in read]:
            raise ua.DataError(f"The list has no item called {quoted(strange[0])}. Use the name that it shows.")

    def change(self, stock: Stock, unit: Unit | None) -> _Stored:
        with _WRITING:
            before = self.load()
            stored = before or _Stored(version=1)
            stored.stock = {name: lots for name, lots in (stored.stock | stock).items() if lots}
            stored.unit = unit or stored.unit
            _require_few(stored.stock)
            try:
                self._write(stored, keep_old=before is None)
            except OSError as error:
                raise ua.SaveError(f"Cannot write {self.path}: {error.strerror}.") from None
        return stored

    def _write(self, stored: _Stored, keep_old: bool) -> None:
        """The old file stays whole until the new one is on the disk."""
        self.path.parent.mkdir(exist_ok=True)
        fresh = self.path.with_suffix(f".{os.getpid()}.new")
        try:
            with fresh.open("wb") as file:
                file.write(stored.model_dump_json(indent=1).encode())
                file.flush()
                os.fsync(file.fileno())
            if keep_old:
                names = (self.path.with_suffix(f".set-aside-{number}.json") for number in count(1))
                self.path.rename(next(name for name in names if not name.exists()))
            fresh.replace(self.path)
        finally:
            fresh.unlink(missing_ok=True)


def _require_few(stock: Stock) -> None:
    if sum(map(len, stock.values())) > MOST_LOTS:
        raise ua.DataError(f"A list may have at most {MOST_LOTS:,} lines. Take some out first.")


@router.get(_PATH)
def get_list(context: TheContext, game: str, option: str) -> KeptList:
    """All that may be ticked for a `kept` option, and what is."""
    kept = _List(context, game, option)
    with _WRITING:
        return kept.shown(kept.load())


@router.patch(_PATH)
def change_list(context: TheContext, game: str, option: str, changes: ListChanges) -> KeptList:
    """Set the lots of some items. Two devices can work on the list at once."""
    kept = _List(context, game, option)
    stock = {name: [Lot(**lot.model_dump()) for lot in lots] for name, lots in changes.stock.items()}
    kept.require_readable(stock)
    return kept.shown(kept.change(stock, changes.unit))


@router.get(f"{_PATH}/file", response_class=Response, responses={200: _CSV})
def export_list(context: TheContext, game: str, option: str) -> Response:
    """The list as a CSV file, which the option takes."""
    kept = _List(context, game, option)
    with _WRITING:
        stored = kept.load()
    if stored is None:
        raise ua.SaveError(f"{kept.path} is damaged, or is from a later release.")
    return Response(stock_as_csv(stored.stock), media_type="text/csv")


@router.post(f"{_PATH}/stock")
def read_stock(context: TheContext, game: str, option: str, upload: Upload) -> Stock:
    """What a file with no open question holds, in the form that a change takes. Nothing is stored."""
    return _List(context, game, option).read(upload.name, upload.content)
