"""Tokens are signed with a key kept beside the saves, so links outlive the server."""

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Final

from umpire_ai import SaveError

KEY_FILE: Final = ".server-key"
HOST: Final = "host"
GUEST: Final = "guest"
"""It opens only the pages and rules."""

_KEY_BYTES: Final = 32


def seat_holder(match: str, seat: int) -> str:
    return f"{match}.{seat}"


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._key = _key_in(folder / KEY_FILE)

    def issue(self, holder: str) -> str:
        signature = hmac.digest(self._key, holder.encode("utf-8", "replace"), "sha256")
        return f"{holder}.{signature[:16].hex()}"

    def holder(self, token: str) -> str | None:
        """Whom it was issued to, if it is one of ours."""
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
