"""Listening on a port."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import uvicorn
from fastapi import FastAPI

from umpire_ai import OptionError, UmpireError

LOOPBACK: Final = "127.0.0.1"
PORT: Final = 8765
_PORTS_TRIED: Final = 10


def listen(host: str | None, port: int | None) -> socket.socket:
    """Without a `port`, the first free one from ours."""
    address = host or LOOPBACK
    for number in range(PORT, PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            return socket.create_server((address, number), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
        except OSError as fault:
            if fault.errno != errno.EADDRINUSE:
                reason = str(fault.strerror).partition(" (")[0]
                raise OptionError(f"Cannot listen on {address}, port {number}: {reason}.") from None
    raise OptionError(f"Port {port or PORT} is busy: another program is using it. Stop that, or give another --port.")


def addresses(listener: socket.socket) -> list[str]:
    """Where to point a browser; first, on this machine."""
    name, port = listener.getsockname()[:2]
    names = [name]
    if name in ("0.0.0.0", "::"):
        machine = socket.gethostname()
        names = ["localhost", machine if "." in machine else f"{machine}.local"]
        with suppress(OSError):
            names += [each for each in socket.gethostbyname_ex(machine)[2] if not each.startswith("127.")]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in names]


def run(app: FastAPI, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Until Ctrl-C, or until `ready` fails."""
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
            app.state.club.dismiss()
            await super().shutdown(sockets)

    # Small answers must not wait for the client's acknowledgement; connections inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # An access log would hold the links' tokens, and uvicorn's own logging set-up closes other libraries' handlers.
    config = uvicorn.Config(
        app, log_config=None, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=5
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
    if failures:
        raise failures[0]
