"""Guards on the standard streams, which may be closed, full, or unable to carry a character."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TextIO, cast

from umpire_ai.kernel.errors import UmpireError


class OutputError(UmpireError):
    """The command's results cannot be written."""


class _Guarded:
    """A stream that calls `failed` at its first fault and at every use after it, in case a caller swallows one."""

    # Given the raw stream, click would write past this one.
    buffer = None

    def __init__(self, stream: TextIO, failed: Callable[[OSError], None]) -> None:
        self._stream = stream
        self._failed = failed
        self._fault: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, call: Callable[..., object], *arguments: str) -> None:
        try:
            call(*arguments)
        except OSError as fault:
            # Python's own last flush would fail again.
            with suppress(OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._fault = fault
        if self._fault is not None:
            self._failed(self._fault)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """A closed pipe on stdout ends the command quietly, and any other fault raises OutputError. Stderr never fails."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            with suppress(OSError, ValueError):
                stream.reconfigure(errors="replace")
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
        stack.enter_context(redirect_stdout(cast(TextIO, _Guarded(sys.stdout or nowhere, _stop))))
        stack.enter_context(redirect_stderr(cast(TextIO, _Guarded(sys.stderr or nowhere, lambda fault: None))))
        yield


def prints_to_stderr(wanted: bool) -> AbstractContextManager[object]:
    """If `wanted`, send what a user's game or policy prints to stderr, so that stdout holds only the result."""
    return redirect_stdout(sys.stderr) if wanted else nullcontext()


def _stop(fault: OSError) -> None:
    # Windows reports a closed pipe as an invalid argument.
    if isinstance(fault, ConnectionError) or fault.errno == errno.EINVAL:
        raise SystemExit(0)
    raise OutputError(f"Cannot write the output: {fault.strerror}. Send it somewhere else.") from None
