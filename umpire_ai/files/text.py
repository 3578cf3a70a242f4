"""A file's bytes, and the text in them."""

import logging
import re
from os import PathLike
from pathlib import Path
from typing import Final

from umpire_ai.files.foreign import refuse_foreign
from umpire_ai.kernel.errors import DataError

FilePath = str | PathLike[str]

MOST_BYTES: Final = 1_000_000

# Latin-1 takes any bytes, so UnicodeDammit never goes on to ask a detector that happens to be installed.
_ENCODINGS: Final = ["utf-8", "windows-1252", "latin-1"]
_CONTROLS: Final = re.compile("[\x00-\x08\x81\x8d\x8f\x90\x9d]")

# It logs that characters were replaced when a file is merely empty.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_bytes(path: FilePath) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise DataError(f"There is no file {path}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    refuse_foreign(str(path), data)
    if len(data) > MOST_BYTES:
        raise DataError(f"{path} is over the limit of 1 MB. Check that it is the right file.")
    return data


def read_text(path: FilePath) -> str:
    """The file's text, with every line ending as a line feed."""
    return decode(read_bytes(path), path)


def decode(data: bytes, path: FilePath) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if _CONTROLS.search(text):
        raise DataError(f"{path} is not a text file that can be read. Save it as UTF-8 text.")
    # Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
    return re.sub("\r?\r\n|\r", "\n", text.replace("\ufeff", "").rstrip("\x1a"))
