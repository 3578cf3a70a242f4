"""Compressing JSON, and storing a snapshot of the state as its difference from an earlier one."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass
from typing import Any, Final

from umpire_ai.kernel.errors import SaveError

MAX_BYTES: Final = 16 * 2**20
"""The most that one stored value may take, uncompressed."""


def encode(value: Any) -> bytes:
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False).encode("ascii")
    except (TypeError, ValueError, RecursionError) as error:
        raise SaveError(f"The game gave data that is not JSON-safe, so it cannot be saved: {error}.") from error
    if len(text) > MAX_BYTES:
        raise SaveError(f"The game gave over {MAX_BYTES // 2**20} MB of data at once, too much to save.")
    return text


def compress(text: bytes, like: bytes = b"") -> bytes:
    """Compress `text`. Whatever it shares with `like`, the zlib dictionary, takes almost no room."""
    packer = zlib.compressobj(zdict=like) if like else zlib.compressobj()
    return packer.compress(text) + packer.flush()


def expand(blob: bytes, like: bytes = b"") -> bytes:
    """Undo `compress`. Raises ValueError if the blob is damaged or grows past MAX_BYTES."""
    unpacker = zlib.decompressobj(zdict=like)
    try:
        text = unpacker.decompress(blob, MAX_BYTES + 1)
    except zlib.error:
        raise ValueError("a record cannot be decompressed") from None
    if len(text) > MAX_BYTES:
        raise ValueError("a record is too large")
    if not unpacker.eof:
        raise ValueError("a record is cut short")
    return text


@dataclass(frozen=True, slots=True)
class Packed:
    """The state after step `number`: whole, or as its difference from the whole snapshot `base`."""

    number: int
    blob: bytes
    base: Packed | None = None

    @staticmethod
    def of(stored: dict[str, Any], number: int, previous: Packed | None) -> Packed:
        text = encode(stored)
        if previous is not None:
            base = previous.base or previous
            difference = compress(text, base.text())
            if len(difference) * 3 < len(base.blob):
                return Packed(number, difference, base)
        return Packed(number, compress(text))

    def text(self) -> bytes:
        try:
            return expand(self.blob, self.base.text() if self.base else b"")
        except ValueError as error:
            raise SaveError(f"A snapshot in the save is damaged: {error}.") from None
