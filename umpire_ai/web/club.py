"""All that one server holds, and who may use which part."""

from pathlib import Path
from typing import Annotated, cast

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from umpire_ai.web.games import Games
from umpire_ai.web.guard import bearer
from umpire_ai.web.refusals import RefusalError
from umpire_ai.web.shelf import Shelf
from umpire_ai.web.thinking import Thinkers
from umpire_ai.web.tokens import HOST, Tokens

BEARER = Depends(HTTPBearer(auto_error=False))
"""It puts the token in the schema."""


class Club:
    """`open_` is whether other machines can reach it."""

    def __init__(self, folder: Path, games: Games, open_: bool) -> None:
        self.games = games
        self.open = open_
        self.closing = False
        self.tokens = Tokens(folder)
        self.thinkers = Thinkers()
        self.shelf = Shelf(folder, games, self.tokens, self.thinkers)

    def require(self, request: Request, holder: str) -> None:
        """On this machine alone, whoever shows no token is the host."""
        token = bearer(request)
        if not token and holder == HOST and not self.open:
            return
        if not token:
            raise RefusalError(401, "no_token", "This needs a token, as the header Authorization: Bearer TOKEN.")
        if self.tokens.holder(token) != holder:
            whose = "the host" if holder == HOST else "that seat"
            raise RefusalError(403, "forbidden", f"This link or token is not that of {whose}.")

    def dismiss(self) -> None:
        """Answer everyone who waits for news, so that the server can stop at once."""
        self.closing = True
        for sitting in self.shelf.sittings():
            sitting.tell_listeners()


async def _club(request: Request) -> Club:
    return cast(Club, request.app.state.club)


TheClub = Annotated[Club, Depends(_club)]
