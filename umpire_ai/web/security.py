"""Access control: signed tokens, and the checks that every request passes before it is routed."""

import hmac
import os
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from itertools import accumulate
from pathlib import Path
from typing import Final

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from umpire_ai import OptionError, SaveError
from umpire_ai.files import quoted
from umpire_ai.match.forms import MAX_BYTES, MAX_NESTING
from umpire_ai.web.errors import RequestError, error_response
from umpire_ai.web.network import as_sent, own_names

KEY_FILE: Final = ".server-key"
HOST: Final = "host"
GUEST: Final = "guest"
"""A guest's token opens only the pages and the rules."""

_KEY_BYTES: Final = 32


def seat_holder(match: str, seat: int) -> str:
    return f"{match}.{seat}"


class Tokens:
    """Signs tokens with a key that is kept beside the saves, so links still work after a restart."""

    def __init__(self, folder: Path) -> None:
        self._key = _key_in(folder / KEY_FILE)

    def issue(self, holder: str) -> str:
        signature = hmac.digest(self._key, holder.encode("utf-8", "replace"), "sha256")
        return f"{holder}.{signature[:16].hex()}"

    def holder(self, token: str) -> str | None:
        """Whom the token was issued to; None if this server did not sign it."""
        holder = token.rpartition(".")[0]
        return holder if token.isascii() and hmac.compare_digest(self.issue(holder), token) else None


def _key_in(path: Path) -> bytes:
    try:
        with suppress(FileNotFoundError):
            if len(key := path.read_bytes()) >= _KEY_BYTES:
                return key
        key = secrets.token_hex(_KEY_BYTES).encode("ascii")
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(key)
        return key
    except OSError as fault:
        raise SaveError(f"Cannot keep the server's key in {path}: {fault.strerror}. Give another --saves.") from None


IMPORT_PATH: Final = "/api/v1/imports"
MAX_SAVE_BYTES: Final = 32 * MAX_BYTES
COOKIE: Final = "umpire-guest"

_LOOPBACK: Final = frozenset({"127.0.0.1", "localhost", "::1"})
_HOST: Final = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d+)?")
_USUAL_PORTS: Final = {"http": 80, "https": 443}
_METHODS: Final = ("GET", "POST", "PUT", "PATCH", "DELETE")
_HEADERS: Final = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def exact_origin(text: str) -> str:
    """One origin, spelt as a browser sends it."""
    scheme, _, rest = text.lower().removesuffix("/").partition("://")
    name, port = found.groups() if (found := re.fullmatch(r"(.*):([0-9]{1,5})", rest)) else (rest, "")
    name = as_sent(name)
    if scheme not in _USUAL_PORTS or not _HOST.fullmatch(f"{name}:0") or int(port or 0) > 65535:
        raise OptionError(
            f"{quoted(text)} is not an origin. Give one page's scheme, host and port, such as http://localhost:5173, "
            "with no path or wildcard."
        )
    return f"{scheme}://{name}" + (f":{int(port)}" if port and int(port) != _USUAL_PORTS[scheme] else "")


class Guard:
    """Middleware that checks a request's Host, Origin, token and size.

    `host` is the address that the server was opened on; None if it is for this machine alone. Pages from the
    `origins` may call it as its own pages do.
    """

    def __init__(self, app: ASGIApp, tokens: Tokens, host: str | None, origins: Sequence[str]) -> None:
        self._app = app
        self._origins = origins
        # A browser's preflight has no token, so CORS comes after the check of Host and Origin, and before the token's.
        cors = CORSMiddleware(self._admitting, origins, _METHODS, allow_headers=["authorization"])
        self._next: ASGIApp = cors if origins else self._admitting
        self._tokens = tokens
        self._open = host is not None
        self._names = _LOOPBACK if host is None else _LOOPBACK | {as_sent(host)} | own_names()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        try:
            self._check_source(Request(scope))
        except RequestError as error:
            await error_response(error)(scope, receive, _adding(_HEADERS, send))
        else:
            await self._next(scope, receive, _adding(_HEADERS, send))

    async def _admitting(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, headers = Request(scope, receive), {}
        try:
            headers = self._admit(request)
            body = await _body_of(request)
        except RequestError as error:
            await error_response(error)(scope, receive, _adding(headers, send))
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, _replaying(body, receive), _adding(headers, send))

    def _check_source(self, request: Request) -> None:
        """Refuse DNS rebinding (a foreign Host) and cross-site requests (a foreign Origin)."""
        host = request.headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        name = (parts[1] or parts[2]) if parts else ""
        if name not in self._names and not (self._open and _is_address(name)):
            raise RequestError(403, "forbidden", "This server does not go by that Host. Use the link that it printed.")
        if request.headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", *self._origins):
            raise RequestError(403, "forbidden", "Requests from another Origin are refused. See --allow-origin.")

    def _admit(self, request: Request) -> dict[str, str]:
        """Require a token on an open server. A link's token sets a cookie, with which the page loads its scripts."""
        if not self._open:
            return {}
        if self._tokens.holder(request.query_params.get("token", "")):
            return {"set-cookie": f"{COOKIE}={self._tokens.issue(GUEST)}; Path=/; HttpOnly; SameSite=Strict"}
        if self._tokens.holder(bearer(request) or request.cookies.get(COOKIE, "")):
            return {}
        raise RequestError(401, "no_token", "This server needs a token. Ask the host for your link.")


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


async def _body_of(request: Request) -> bytes:
    is_save = request.scope["path"] == IMPORT_PATH
    limit, body = MAX_SAVE_BYTES if is_save else MAX_BYTES, bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise RequestError(413, "too_large", f"This request may be at most {limit // MAX_BYTES} MB.")
    if not is_save and _nesting(body) > MAX_NESTING:
        raise RequestError(422, "malformed", f"A body may be nested at most {MAX_NESTING} deep.")
    return bytes(body)


def _nesting(text: bytearray) -> int:
    """How deeply some JSON is nested, found without parsing it."""
    outside_strings = b"".join(re.sub(rb"(?s)\\.", b"", text).split(b'"')[::2])
    return max(accumulate(1 if each in b"[{" else -1 for each in re.sub(rb"[^][{}]+", b"", outside_strings)), default=0)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again


def _adding(headers: dict[str, str], send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            for name, value in headers.items():
                MutableHeaders(scope=message).setdefault(name, value)
        await send(message)

    return sending
