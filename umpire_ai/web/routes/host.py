"""The host's routes: start, list, export, import and discard matches, change their players, and check uploads."""

from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Final

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

import umpire_ai as ua
from umpire_ai import defaults
from umpire_ai.match.save.record import ServiceRecord, service_record
from umpire_ai.web.context import BEARER, Context, TheContext, require_host
from umpire_ai.web.errors import RequestError
from umpire_ai.web.models import (
    FileReading,
    FileToRead,
    Force,
    MatchEntry,
    MatchList,
    NewForce,
    NewMatch,
    Player,
    Settings,
)

_SAVE: Final = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


router = APIRouter(tags=["host"], dependencies=[BEARER, Depends(require_host)])


@router.post("/games/{game}/seats")
def list_seats(context: TheContext, game: str, settings: Settings) -> list[str]:
    """Check a game's options, and name the seats that they give."""
    return list(context.games.configured(game, settings).seats)


@router.post("/games/{game}/forces")
async def generate_force(context: TheContext, game: str, new: NewForce) -> Force:
    """A random enemy force, from a game that has a generator. Nothing is stored."""
    async with context.generating:
        return await run_in_threadpool(_generated, context, game, new)


def _generated(context: Context, name: str, new: NewForce) -> Force:
    game: Any = context.games.configured(name, new)
    if not hasattr(game, "generate_force"):
        raise RequestError(404, "not_found", f"{name} has no force generator.")
    with context.pool.spare:
        return Force.model_validate(context.pool.run(game.generate_force, new.points, new.sector, new.seed))


@router.get("/matches")
def list_matches(
    context: TheContext, offset: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=1, le=100)] = 20
) -> MatchList:
    """The saves, newest first, with the tokens that resume them."""
    return context.store.listing(offset, limit)


@router.get("/record")
def get_record(context: TheContext) -> ServiceRecord:
    """The results of the finished saves, by game and opponent, and the level to play next."""
    return service_record(context.store.results)


@router.post("/matches", status_code=201)
def create_match(context: TheContext, new: NewMatch) -> MatchEntry:
    entry = context.store.add(new.game, new.key, lambda: _started(context, new))
    if entry.game != new.game:
        raise RequestError(409, "stale", f"That key has started a match of {entry.game}. Give a new one.")
    return entry


@router.get("/matches/{match}")
def get_match(context: TheContext, match: str) -> MatchEntry:
    return context.store.entry(context.store.path(match))


@router.delete("/matches/{match}", status_code=204)
def discard_match(context: TheContext, match: str) -> None:
    """Move the save to the folder `deleted`."""
    context.store.discard(match)


@router.put("/matches/{match}/players/{number}")
def set_player(context: TheContext, match: str, number: int, wish: Player) -> MatchEntry:
    """Give the seat with that number to the computer, or to a person. It shows the host nothing of the game."""
    live = context.store.open(match)
    with live.visit() as played:
        if wish.player is None and not played.owners:
            raise ua.OptionError("Every seat of this match is open to watchers, so no person can take one.")
        live.set_player(number, wish.player and context.games.opponent(wish.player, bool(played.owners)))
        return context.store.entry(live.path)


@router.get("/matches/{match}/save", response_class=Response, responses={200: _SAVE})
def export_match(context: TheContext, match: str) -> Response:
    """The save, secrets and all."""
    # A copy is written afresh, since the file itself may be in mid-transaction.
    with TemporaryDirectory() as scratch:
        context.games.load_match(context.store.path(match)).save(copy := Path(scratch, "copy.umpire"))
        return Response(copy.read_bytes(), media_type="application/octet-stream")


@router.post("/imports", status_code=201, openapi_extra={"requestBody": {"required": True, **_SAVE}})
async def import_match(context: TheContext, request: Request, key: str | None = None) -> MatchEntry:
    """Add a copy of a save. `key` is as for a new match."""
    return await run_in_threadpool(context.store.import_save, await request.body(), key)


def _started(context: Context, new: NewMatch) -> ua.Match:
    if new.lesson:
        if new.options or new.files or new.players is not None:
            raise ua.OptionError("A lesson settles its own options and players. Leave them out.")
        lesson, cast = context.games.lesson(new.game)
        return ua.Match(lesson, new.seed, cast)
    game = context.games.configured(new.game, new)
    players = [None, *[defaults.OPPONENT] * (len(game.seats) - 1)] if new.players is None else new.players
    players = [player and context.games.opponent(player, None in players) for player in players]
    seated = dict(zip(game.seats, players, strict=False))
    if (settings := context.games.for_people(new.game, new, seated)).options != new.options:
        game = context.games.configured(new.game, settings)
    return ua.Match(game, new.seed, players)


@router.post("/games/{game}/files/{option}/reading")
def read_file(context: TheContext, game: str, option: str, upload: FileToRead) -> FileReading:
    """What the file of a `reviewed` option is read as, with any questions about it. Nothing is stored."""
    return FileReading.model_validate(asdict(context.games.review(game, option, upload, upload.answers)))
