"""Turns every failed request into the same JSON: an error code and a message."""

import json
from typing import Any, Final

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.errors import ServerErrorMiddleware

import umpire_ai as ua
from umpire_ai.web.models import ErrorCode

_KINDS: Final[dict[type[ua.UmpireError], tuple[int, ErrorCode]]] = {
    ua.UndoNeedsConsentError: (409, "undo_needs_consent"),
    ua.UndoNeedsForceError: (409, "undo_needs_force"),
    ua.UndoError: (409, "no_undo"),
    ua.SaveError: (409, "save"),
    ua.IllegalActionError: (422, "illegal_action"),
    ua.UmpireError: (422, "invalid"),
}


class RequestError(ua.UmpireError):
    def __init__(self, status: int, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code: ErrorCode = code


def reply(value: Any, status: int = 200) -> Response:
    """A JSON response. It is escaped to ASCII, so it can carry any text that a player typed."""
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def error_response(error: ua.UmpireError) -> Response:
    if isinstance(error, RequestError):
        status, code = error.status, error.code
    else:
        status, code = next(answer for kind, answer in _KINDS.items() if isinstance(error, kind))
    return reply({"error": code, "message": str(error)}, status)


def handle_errors(app: FastAPI) -> None:
    """Call it before adding other middleware, which then gives its headers to every error."""

    @app.exception_handler(ua.UmpireError)
    async def ours(_: Request, error: ua.UmpireError) -> Response:
        return error_response(error)

    @app.exception_handler(OSError)
    async def no_room(_: Request, error: OSError) -> Response:
        """Uploads and exports pass through scratch files."""
        return error_response(ua.SaveError(f"The server cannot use its disk: {error.strerror}."))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return error_response(
                RequestError(422, "malformed", "Send JSON, with the header Content-Type: application/json.")
            )
        faults = [f"{'.'.join(map(str, each['loc']))[:80]}: {each['msg']}." for each in error.errors()[:5]]
        return error_response(RequestError(422, "malformed", " ".join(faults)))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> Response:
        code: ErrorCode = "not_found" if error.status_code == 404 else "malformed"
        return error_response(RequestError(error.status_code, code, f"{error.detail}."))

    async def unforeseen(_: Request, error: Exception) -> Response:
        """The error is logged but not sent, since its message could quote a secret."""
        return error_response(RequestError(500, "failed", "The server failed: see its window."))

    app.add_middleware(ServerErrorMiddleware, handler=unforeseen)
