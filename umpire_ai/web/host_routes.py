"""What the host may do: start, list, export, import and discard matches, and change their players."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

import umpire_ai as ua
from umpire_ai import defaults
from umpire_ai.web.club import BEARER, Club, TheClub
from umpire_ai.web.models import MatchEntry, MatchList, NewMatch, Player, Settings
from umpire_ai.web.refusals import RefusalError
from umpire_ai.web.tokens import HOST

_SAVE: Final = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


async def _is_host(club: TheClub, request: Request) -> None:
    club.require(request, HOST)


router = APIRouter(tags=["host"], dependencies=[BEARER, Depends(_is_host)])


@router.post("/games/{game}/seats")
def list_seats(club: TheClub, game: str, settings: Settings) -> list[str]:
    """Check a game's options, and name the seats that they give."""
    return list(club.games.configured(game, settings).seats)


@router.get("/matches")
def list_matches(
    club: TheClub, offset: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=1, le=100)] = 20
) -> MatchList:
    """The saves, newest first, with the tokens that resume them."""
    return club.shelf.listing(offset, limit)


@router.post("/matches", status_code=201)
def create_match(club: TheClub, new: NewMatch) -> MatchEntry:
    entry = club.shelf.add(new.game, new.key, lambda: _started(club, new))
    if entry.game != new.game:
        raise RefusalError(409, "stale", f"That key has started a match of {entry.game}. Give a new one.")
    return entry


@router.get("/matches/{match}")
def get_match(club: TheClub, match: str) -> MatchEntry:
    return club.shelf.entry(club.shelf.path(match))


@router.delete("/matches/{match}", status_code=204)
def discard_match(club: TheClub, match: str) -> None:
    """Move the save to the folder `deleted`."""
    club.shelf.discard(match)


@router.put("/matches/{match}/players/{number}")
def set_player(club: TheClub, match: str, number: int, wish: Player) -> MatchEntry:
    """Give the seat with that number to the computer, or to a person. It shows the host nothing of the game."""
    if wish.player is not None:
        club.games.require_opponent(wish.player)
    sitting = club.shelf.sitting(match)
    with sitting.visit():
        sitting.set_player(number, wish.player)
        return club.shelf.entry(sitting.path)


@router.get("/matches/{match}/save", response_class=Response, responses={200: _SAVE})
def export_match(club: TheClub, match: str) -> Response:
    """The save, secrets and all."""
    # A copy is written afresh, since the file itself may be in mid-transaction.
    with TemporaryDirectory() as scratch:
        club.games.load_match(club.shelf.path(match)).save(copy := Path(scratch, "copy.umpire"))
        return Response(copy.read_bytes(), media_type="application/octet-stream")


@router.post("/imports", status_code=201, openapi_extra={"requestBody": {"required": True, **_SAVE}})
async def import_match(club: TheClub, request: Request, key: str | None = None) -> MatchEntry:
    """Add a copy of a save. `key` is as for a new match."""
    return await run_in_threadpool(club.shelf.take_in, await request.body(), key)


def _started(club: Club, new: NewMatch) -> ua.Match:
    game = club.games.configured(new.game, new)
    players = [None, *[defaults.OPPONENT] * (len(game.seats) - 1)] if new.players is None else new.players
    if None not in players:
        raise ua.OptionError("Give at least one seat to a person, as null in players.")
    for player in filter(None, players):
        club.games.require_opponent(player)
    return ua.Match(game, new.seed, players)
