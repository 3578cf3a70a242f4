"""A file's bytes, and the text in them."""

import codecs
import re
from os import PathLike
from pathlib import Path
from typing import Final

from umpire_ai.kernel.errors import DataError

FilePath = str | PathLike[str]

MOST_BYTES: Final = 1_000_000

# UTF-32's marks start like UTF-16's, so they come first.
_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_BINARY: Final = re.compile("[\x00-\x08]")


def read_bytes(path: FilePath) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise DataError(f"There is no file {path}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > MOST_BYTES:
        raise DataError(f"{path} is over the limit of 1 MB. Check that it is the right file.")
    return data


def read_text(path: FilePath) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, with every line ending as a line feed."""
    return decode(read_bytes(path), path)


def decode(data: bytes, path: FilePath) -> str:
    try:
        text = data.decode(_encoding(data, path))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DataError(f"{path}, line {line}: this is not readable text. Save the file as UTF-8.") from None
    if _BINARY.search(text):
        raise DataError(f"{path} is not a text file. Save it as UTF-8 text.")
    # Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
    return re.sub("\r?\r\n|\r", "\n", text.replace("\ufeff", "").rstrip("\x1a"))


def _encoding(data: bytes, path: FilePath) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    valid = data.decode("utf-8", errors="ignore")
    if len(valid.encode("utf-8")) == len(data):
        return "utf-8"
    if valid.isascii() or _BINARY.search(valid):
        return "cp1252"
    raise DataError(f"{path} mixes UTF-8 with another encoding. Retype its accented letters, and save it as UTF-8.")
