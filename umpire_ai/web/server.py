"""Listening on a port and running the server on it."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Final

import uvicorn
from fastapi import FastAPI

from umpire_ai import OptionError, UmpireError
from umpire_ai.web.network import lan_addresses

LOOPBACK: Final = "127.0.0.1"
PORT: Final = 8765
_PORTS_TRIED: Final = 10


def listen(host: str | None, port: int | None) -> socket.socket:
    """Open the socket. Without a `port`, take the first free one from the default upwards."""
    address = host or LOOPBACK
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    # The links that are printed for `::` have IPv4 addresses.
    both = address == "::" and socket.has_dualstack_ipv6()
    for number in range(PORT, PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            return socket.create_server((address, number), family=family, dualstack_ipv6=both)
        except OSError as fault:
            if fault.errno != errno.EADDRINUSE:
                reason = str(fault.strerror).partition(" (")[0]
                raise OptionError(f"Cannot listen on {address}, port {number}: {reason}.") from None
    raise OptionError(f"Port {port or PORT} is busy: another program is using it. Stop that, or give another --port.")


def links(listener: socket.socket) -> tuple[str, list[str]]:
    """Where to point a browser on this machine, and on other devices. The likeliest of those comes first."""
    name, port = listener.getsockname()[:2]
    if ip_address(name).is_unspecified:
        return _link("localhost", port), [_link(each, port) for each in lan_addresses()]
    return _link(name, port), [] if ip_address(name).is_loopback else [_link(name, port)]


def _link(name: str, port: int) -> str:
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def run(app: FastAPI, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C. `ready` is called once the server is up, and stops it if it fails."""
    failures: list[BaseException] = []

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            try:
                ready()
            except (SystemExit, UmpireError) as failure:  # Raised from here, it would cut the shutdown short.
                failures.append(failure)
                self.should_exit = True

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.context.release_listeners()
            await super().shutdown(sockets)

    # Small answers must not wait for the client's acknowledgement; connections inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # An access log would hold the links' tokens, and uvicorn's own logging set-up closes other libraries' handlers.
    config = uvicorn.Config(
        app, log_config=None, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=5
    )
    # On Windows uvicorn would choose the Proactor loop, which stops listening after one failed accept (CPython 93821).
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(Server(config).serve([listener]))
    if failures:
        raise failures[0]
