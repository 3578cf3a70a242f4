"""The application: the API, the client and each game's own pages."""

import json
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Final

from fastapi import APIRouter, FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse

import umpire_ai as ua
from umpire_ai.files.glossary import Term
from umpire_ai.match.save.folder import made, saves_folder
from umpire_ai.render.art import art_tables
from umpire_ai.web import rule_pages
from umpire_ai.web.catalogue import GameCatalogue
from umpire_ai.web.context import Context, TheContext
from umpire_ai.web.errors import RequestError, handle_errors
from umpire_ai.web.models import Catalogue, Problem, Rule
from umpire_ai.web.routes import host as host_routes
from umpire_ai.web.routes import lists, reviews, scenarios, seats
from umpire_ai.web.security import Guard, exact_origin

STATIC: Final = Path(__file__).parent / "static"
# Windows' own table of types can call a script plain text, which a browser will not run.
_TYPES: Final = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# A playtest's report has its own styles and pictures, runs no script, and is shown within the editor.
_REPORT_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"

_games = APIRouter(tags=["games"])
_pages = APIRouter(include_in_schema=False)


def create_app(
    saves: str | os.PathLike[str] | None = None,
    *,
    host: str | None = None,
    games: Sequence[str] = (),
    allow_origins: Sequence[str] = (),
) -> FastAPI:
    """Build the server. If `host`, the address to serve on, is given, every request needs a token.

    `games` are files or modules to offer beside the installed games. Pages from `allow_origins` may call the API.
    """
    origins = [exact_origin(each) for each in ([allow_origins] if isinstance(allow_origins, str) else allow_origins)]
    folder = made(saves_folder() if saves is None else Path(saves).expanduser().absolute(), "--saves DIR")
    context = Context(folder, GameCatalogue(folder, games), host is not None)
    # FastAPI's pages of documentation load their scripts from the internet.
    app = FastAPI(
        title="umpire-ai",
        version=ua.__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.context = context
    # The seats come before the scenarios, since the first route that gives a Board decides if its fields are described.
    for router in (_games, host_routes.router, lists.router, seats.router, reviews.router, scenarios.router):
        app.include_router(router, prefix="/api/v1", responses={"4XX": {"model": Problem}})
    app.include_router(_pages)
    handle_errors(app)
    # Each answer is compressed alone, so its size tells its reader nothing that its text does not.
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, tokens=context.tokens, host=host, origins=origins)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.context.playtests.close()
    app.state.context.reviews.close()
    app.state.context.pool.close()


@_games.get("/games")
def list_games(context: TheContext) -> Catalogue:
    """The games with their options, and the opponents."""
    return context.games.catalogue()


@_games.get("/games/{game}/rules")
def list_rules(context: TheContext, game: str) -> list[Rule]:
    """The text of each rule that the game's events cite."""
    return rule_pages.rules_in(context.games.rule_pages(game))


@_games.get("/games/{game}/glossary")
def list_terms(context: TheContext, game: str) -> list[Term]:
    """The game's terms, each with its spellings, its meaning and the ids of its rules."""
    return context.games.glossary(game)


@_pages.get("/")
def _client() -> Response:
    return _file(STATIC, "index.html")


@_pages.get("/static/js/map/symbols.js")
def _symbols() -> Response:
    lines = [f"export const {name} = new Map({json.dumps([*table.items()])});" for name, table in art_tables().items()]
    return Response("\n".join(lines), media_type=_TYPES[".js"])


# A page asks for dozens of these at once, and reading one takes less time than handing it to a thread.
@_pages.get("/static/{name:path}")
async def _static(name: str) -> Response:
    return _file(STATIC, name)


@_pages.get("/games/{game}/screens/{name:path}")
def _screen(context: TheContext, game: str, name: str) -> Response:
    return _file(context.games.screens(game), name)


@_pages.get("/games/{game}/rules/{name}")
def _rule_page(context: TheContext, game: str, name: str) -> Response:
    pages = context.games.rule_pages(game)
    for page in pages:
        if page.name == name:
            return HTMLResponse(rule_pages.page_html(page, pages))
    raise RequestError(404, "not_found", "There is no such page.")


@_pages.get("/reports/{run}")
def _report(context: TheContext, run: str) -> Response:
    return HTMLResponse(context.playtests.page(run), headers={"content-security-policy": _REPORT_POLICY})


def _file(folder: Path | None, name: str) -> Response:
    """Serve one of a folder's files. Each part of the name must be in a listing, so it cannot escape."""
    path = folder
    for part in name.split("/"):
        path = path / part if path and path.is_dir() and part in os.listdir(path) else None  # noqa: PTH208 (quicker)
    if path is None or path.suffix not in _TYPES or not path.is_file():
        raise RequestError(404, "not_found", "There is no such file.")
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])
