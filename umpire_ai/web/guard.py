"""What every request must pass before it is routed: its Host, Origin, token and size."""

import re
from ipaddress import ip_address
from itertools import accumulate
from typing import Final

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from umpire_ai.match.forms import MAX_BYTES, MAX_NESTING
from umpire_ai.web.network import as_sent, own_names
from umpire_ai.web.refusals import RefusalError, refusal
from umpire_ai.web.tokens import GUEST, Tokens

IMPORT_PATH: Final = "/api/v1/imports"
MAX_SAVE_BYTES: Final = 32 * MAX_BYTES
COOKIE: Final = "umpire-guest"

_LOOPBACK: Final = frozenset({"127.0.0.1", "localhost", "::1"})
_HOST: Final = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d+)?")
_HEADERS: Final = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Guard:
    """`host` is the address that the server was opened on; None if it is for this machine alone."""

    def __init__(self, app: ASGIApp, tokens: Tokens, host: str | None) -> None:
        self._app = app
        self._tokens = tokens
        self._open = host is not None
        self._names = _LOOPBACK if host is None else _LOOPBACK | {as_sent(host)} | own_names()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, headers = Request(scope, receive), dict(_HEADERS)
        try:
            self._check_source(request)
            headers |= self._admit(request)
            body = await _body_of(request)
        except RefusalError as error:
            await refusal(error)(scope, receive, _adding(headers, send))
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, _replaying(body, receive), _adding(headers, send))

    def _check_source(self, request: Request) -> None:
        """A foreign page can reach a local server under a name of its own, or send it requests from afar."""
        host = request.headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        name = (parts[1] or parts[2]) if parts else ""
        if name not in self._names and not (self._open and _is_address(name)):
            raise RefusalError(403, "forbidden", "This server does not go by that Host. Use the link that it printed.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise RefusalError(403, "forbidden", "Requests from another Origin are refused.")

    def _admit(self, request: Request) -> dict[str, str]:
        """A link's token earns a cookie, with which the page loads its scripts."""
        if not self._open:
            return {}
        if self._tokens.holder(request.query_params.get("token", "")):
            return {"set-cookie": f"{COOKIE}={self._tokens.issue(GUEST)}; Path=/; HttpOnly; SameSite=Strict"}
        if self._tokens.holder(bearer(request) or request.cookies.get(COOKIE, "")):
            return {}
        raise RefusalError(401, "no_token", "This server needs a token. Ask the host for your link.")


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
            raise RefusalError(413, "too_large", f"This request may be at most {limit // MAX_BYTES} MB.")
    if not is_save and _nesting(body) > MAX_NESTING:
        raise RefusalError(422, "malformed", f"A body may be nested at most {MAX_NESTING} deep.")
    return bytes(body)


def _nesting(text: bytearray) -> int:
    """Of JSON, without parsing it."""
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
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return sending
