"""What one running server holds, which every route is handed, and the check of who may use it."""

import asyncio
from pathlib import Path
from typing import Annotated, cast

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from umpire_ai.match.review.jobs import Reviews
from umpire_ai.web.ai_pool import AiPool, start_worker
from umpire_ai.web.catalogue import GameCatalogue
from umpire_ai.web.editor.playtests import Playtests
from umpire_ai.web.errors import RequestError
from umpire_ai.web.match_store import MatchStore
from umpire_ai.web.security import HOST, Tokens, bearer

BEARER = Depends(HTTPBearer(auto_error=False))
"""Declares the bearer token in the OpenAPI schema."""


class Context:
    """One server's games, saves, tokens and workers. `open_` is whether other machines can reach it."""

    def __init__(self, folder: Path, games: GameCatalogue, open_: bool) -> None:
        self.games = games
        self.open = open_
        self.closing = False
        self.tokens = Tokens(folder)
        self.pool = AiPool()
        self.store = MatchStore(folder, games, self.tokens, self.pool)
        self.playtests = Playtests()
        self.reviews = Reviews(start_worker)
        self.retries = 0
        """How many second tries it has saved."""
        self.generating = asyncio.Lock()
        """Requests for forces queue here, where they hold no thread."""
        self.scenarios_added: dict[str, str] = {}
        """The names of the latest, by their requests' keys."""

    def require(self, request: Request, holder: str) -> None:
        """Refuse a request without `holder`'s token. On a local-only server, the host needs none."""
        token = bearer(request)
        if not token and holder == HOST and not self.open:
            return
        if not token:
            raise RequestError(401, "no_token", "This needs a token, as the header Authorization: Bearer TOKEN.")
        if self.tokens.holder(token) != holder:
            whose = "the host" if holder == HOST else "that seat"
            raise RequestError(403, "forbidden", f"This link or token is not that of {whose}.")

    def release_listeners(self) -> None:
        """Answer every request that is waiting for a change, so that the server can stop at once."""
        self.closing = True
        for live in self.store.live_matches():
            live.tell_listeners()


async def _context(request: Request) -> Context:
    return cast(Context, request.app.state.context)


TheContext = Annotated[Context, Depends(_context)]


async def require_host(context: TheContext, request: Request) -> None:
    context.require(request, HOST)
