"""The host's routes for a game's scenarios: the library, checks, playtests, and a finished battle's set-up."""

import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Final, Literal, Self

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field, model_validator

import umpire_ai as ua
from umpire_ai.web.catalogue import as_file
from umpire_ai.web.context import BEARER, TheContext, require_host
from umpire_ai.web.editor.library import Library, require_storable, revision_of, text_in
from umpire_ai.web.editor.playtests import Run
from umpire_ai.web.errors import RequestError, reply
from umpire_ai.web.models import Answer, Body, Upload, Word

MOST_GAMES: Final = 5000

_ALL: Final = "/games/{game}/scenarios"
_ONE: Final = f"{_ALL}/{{name}}"
_TOML: Final = {"content": {"application/toml": {"schema": {"type": "string"}}}}
_ADDING: Final = threading.Lock()

router = APIRouter(tags=["host"], dependencies=[BEARER, Depends(require_host)])


class ScenarioSource(Body):
    """Give one of these."""

    data: dict[str, Any] | None = None
    """With the file's keys."""
    text: str | None = None
    file: Upload | None = None

    @model_validator(mode="after")
    def _only_one(self) -> Self:
        if sum(each is not None for each in (self.data, self.text, self.file)) > 1:
            raise ValueError("give only one of data, text and file")
        return self


class NewScenario(ScenarioSource):
    title: Word | None = None
    """In place of its own."""
    key: Word | None = None
    """Any text that is new for each scenario. A request that repeats it gets the same one."""


class ScenarioChange(ScenarioSource):
    revision: Word
    """That which was edited."""
    title: Word | None = None
    rename: bool = False
    """Let the name follow the title."""


class ScenarioEntry(Answer):
    name: str
    title: str
    summary: str = ""
    ok: bool = False
    """It can be played."""
    shipped: bool
    revision: str = ""
    facts: dict[str, str] = Field({})
    """Such as its size, by label."""
    seats: list[str] = Field([])
    settled: list[str] = Field([])
    """The game's options that cannot be given with it."""


class ScenarioFault(Answer):
    keys: list[str | int]
    """The way to the value."""
    line: int | None
    problem: str


class ScenarioReview(Answer):
    data: dict[str, Any] | None
    """Null if it can be mended only as text."""
    faults: list[ScenarioFault]
    survey: dict[str, Any]
    """What the game works out for its own editor."""


class ScenarioDraft(ScenarioReview):
    name: str
    shipped: bool
    revision: str
    text: str


class NewPlaytest(Body):
    games: Annotated[int, Field(strict=True, ge=1, le=MOST_GAMES)] = 200
    players: list[Word] = Field(["doctrine", "doctrine"], min_length=2, max_length=2)
    balance: bool = False
    """Go on to look for the change that makes it even."""
    key: Word | None = None


class PlaytestState(Answer):
    status: Literal["running", "done", "cancelled", "failed"]
    done: int
    total: int
    players: list[str]
    revision: str
    """Of the scenario, as it was tested."""
    result: dict[str, Any] | None
    report: str | None
    """The address of an HTML page. Whoever has it can read the page."""
    fault: str | None


class SetUp(Answer):
    """With `text` as the file of the option `scenario`, the rest starts a match."""

    text: str
    game: str
    options: dict[str, Any]
    players: list[str | None]


def _library(context: TheContext, game: str) -> Library:
    return Library(context.games.workshop(game))


TheLibrary = Annotated[Library, Depends(_library)]


def _text_of(library: Library, source: ScenarioSource, over: str = "") -> str:
    """`over` is the text that it replaces."""
    if source.file is not None:
        with TemporaryDirectory() as scratch:
            return text_in(as_file(Path(scratch), source.file.name, source.file.content))
    if source.data is not None:
        return require_storable(library.workshop.written(source.data, over))
    return over if source.text is None else require_storable(source.text)


def _edited(library: Library, wish: NewScenario | ScenarioChange, over: str = "") -> str:
    text = _text_of(library, wish, over)
    return text if wish.title is None else library.workshop.retitled(text, wish.title)


def _draft(library: Library, name: str, text: str, status: int = 200) -> Response:
    own = {"name": name, "shipped": not library.is_own(library.path(name)), "revision": revision_of(text), "text": text}
    return reply(own | library.workshop.review(text), status)


def _state(run: Run | None) -> PlaytestState | None:
    if run is None:
        return None
    status = run.status
    return PlaytestState(
        status=status,
        done=run.done,
        total=run.total,
        players=run.players,
        revision=revision_of(run.text),
        result=run.result if status == "done" else None,
        report=f"/reports/{run.id}" if status == "done" else None,
        fault=run.fault,
    )


@router.get("/games/{game}/picture", response_model=ua.Board)
def picture_game(context: TheContext, game: str, lesson: bool = False) -> Response:
    """An opening board, to show what the game or its lesson looks like."""
    return reply(context.games.picture(game, lesson))


@router.get("/games/{game}/editor")
def get_palette(library: TheLibrary) -> dict[str, Any]:
    """What the game's own editor chooses from."""
    return library.workshop.palette()


@router.post("/games/{game}/editor/review", response_model=ScenarioReview)
def review_scenario(library: TheLibrary, source: ScenarioSource) -> Response:
    """Check a scenario. Nothing is stored."""
    return reply(library.workshop.review(_text_of(library, source)))


@router.get(_ALL)
def list_scenarios(library: TheLibrary) -> list[ScenarioEntry]:
    """The shipped scenarios and the host's own, with none of their secrets."""
    entries = []
    for name, path in library.workshop.files().items():
        facts: dict[str, Any] = {}
        with suppress(ua.DataError):
            facts = library.workshop.facts(text := text_in(path)) | {"revision": revision_of(text)}
        facts["title"] = facts.get("title") or name
        entries.append(ScenarioEntry(name=name, shipped=not library.is_own(path), **facts))
    return entries


@router.post(_ALL, status_code=201, response_model=ScenarioDraft)
def add_scenario(context: TheContext, library: TheLibrary, new: NewScenario) -> Response:
    """Add a scenario to the library, even if it has faults."""
    with _ADDING:
        name = context.scenarios_added.get(new.key or "") or library.add(_edited(library, new))
        if new.key:
            context.scenarios_added = dict([*context.scenarios_added.items(), (new.key, name)][-100:])
    return _draft(library, name, library.text(name), 201)


@router.get(_ONE, response_model=ScenarioDraft)
def get_scenario(library: TheLibrary, name: str) -> Response:
    """The whole of it, secrets and all."""
    return _draft(library, name, library.text(name))


@router.put(_ONE, response_model=ScenarioDraft)
def change_scenario(context: TheContext, library: TheLibrary, game: str, name: str, change: ScenarioChange) -> Response:
    """Replace it, unless it has changed since that `revision`. With `data`, the file's comments are kept."""
    new_name, text = library.change(name, change.revision, lambda old: _edited(library, change, old), change.rename)
    if new_name != name:
        context.playtests.rename(game, name, new_name)
    return _draft(library, new_name, text)


@router.delete(_ONE, status_code=204)
def discard_scenario(context: TheContext, library: TheLibrary, game: str, name: str) -> None:
    """Move the file to the folder `deleted`."""
    library.discard(name)
    context.playtests.forget(game, name)


@router.get(f"{_ONE}/file", response_class=Response, responses={200: _TOML})
def export_scenario(library: TheLibrary, name: str) -> Response:
    return Response(library.text(name), media_type="application/toml")


@router.get(f"{_ONE}/picture", response_model=ua.Board | None)
def get_picture(library: TheLibrary, name: str) -> Response:
    """Its table, without any secret. Null if faults hide it."""
    board = library.workshop.picture(library.text(name))
    return reply(board and board.to_dict())


@router.post(f"{_ONE}/playtest", status_code=202)
def start_playtest(
    context: TheContext, library: TheLibrary, game: str, name: str, new: NewPlaytest
) -> PlaytestState | None:
    """Have the computer play both sides, many times. One playtest runs at a time."""
    for player in new.players:
        context.games.require_opponent(player)
    text, workshop = library.text(name), library.workshop
    if faults := workshop.review(text)["faults"]:
        raise ua.DataError(f"Mend its faults first. {faults[0]['problem']}")
    work = partial(workshop.playtest, balance=True) if new.balance else workshop.playtest
    run = context.playtests.start(game, name, new.key, lambda: Run(work, text, new.games, new.players, new.key))
    return _state(run)


@router.get(f"{_ONE}/playtest")
def get_playtest(context: TheContext, game: str, name: str) -> PlaytestState | None:
    """Its latest playtest, if there has been one since the server started."""
    return _state(context.playtests.of(game, name))


@router.delete(f"{_ONE}/playtest")
def cancel_playtest(context: TheContext, game: str, name: str) -> PlaytestState | None:
    if (run := context.playtests.of(game, name)) and run.status == "running":
        run.cancel()
    return _state(run)


@router.get("/matches/{match}/set-up")
def get_set_up(
    context: TheContext, match: str, seat: Annotated[int, Query(ge=0)], event: Annotated[int, Query(ge=0)]
) -> SetUp:
    """A finished battle as a scenario. `event` is the place of its debrief in that seat's journal."""
    with context.store.open(match).visit() as played:
        set_up_of = getattr(played.game, "set_up_of", None)
        if set_up_of is None or seat >= len(played.game.seats):
            raise RequestError(404, "not_found", "This match has no such seat, or its game has no scenarios.")
        if (set_up := set_up_of(played, seat, event)) is None:
            raise RequestError(409, "not_over", "No battle ended there. A battle's set-up is secret until it is over.")
        return SetUp(**set_up)
