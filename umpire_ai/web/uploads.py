"""Uploads as files on the host's disk, under names that no request chooses freely."""

import re
import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from umpire_ai.files.text import MOST_BYTES
from umpire_ai.kernel.errors import OptionError

MOST_FILES: Final = 30


def as_file(folder: Path, name: str, content: bytes) -> Path:
    """Its ending tells its format, and the rest of its name appears in messages."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / _plain(name)
    path.write_bytes(content)
    return path


def as_folder(parent: Path, name: str, content: bytes) -> Path:
    """A .zip's files without their folders, or else the one file."""
    if not name.lower().endswith(".zip"):
        return as_file(parent / "upload", name, content).parent
    try:
        members = _members(content, _plain(name))
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise OptionError(f"{_plain(name)} cannot be unpacked. Zip the folder again, without a password.") from None
    folder = parent / _plain(name)
    folder.mkdir(parents=True)
    for member, data in members.items():
        as_file(folder, member, data)
    return folder


def _members(content: bytes, name: str) -> dict[str, bytes]:
    members: dict[str, bytes] = {}
    with ZipFile(BytesIO(content)) as archive:
        for entry in archive.infolist():
            member = PurePosixPath(entry.filename.replace("\\", "/")).name
            if entry.filename.endswith(("/", "\\")) or member.startswith("."):
                continue
            if _plain(member) in members or len(members) == MOST_FILES:
                raise OptionError(f"{name} has a name twice, or over {MOST_FILES} files. Zip only the data's folder.")
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            # One byte too many is enough for the reader to refuse it.
            with archive.open(entry) as file:
                members[_plain(member)] = file.read(MOST_BYTES + 1)
    return members


def _plain(name: str) -> str:
    return re.sub(r"[^\w. -]", "_", name)[-60:].strip(". ") or "file"
