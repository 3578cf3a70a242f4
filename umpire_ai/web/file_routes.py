"""Showing the host what an uploaded file is read as, before a match is started with it."""

from dataclasses import asdict

from fastapi import APIRouter, Depends, Request

from umpire_ai.web.club import BEARER, TheClub
from umpire_ai.web.models import Answer, Settings
from umpire_ai.web.tokens import HOST


class FileToRead(Settings):
    answers: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    """A choice for each question that has been answered, by the question's id."""


class FileColumn(Answer):
    name: str
    label: str
    editable: bool
    """It is a column of the file. The others are worked out from those."""
    numeric: bool
    once: bool
    """It has one value for the whole table."""
    choices: dict[str, str]
    """If there are any, the only values that it may have, with their labels."""
    suggestions: list[str]


class FileRow(Answer):
    line: int
    """In the file; 0 if that is not known."""
    cells: dict[str, str]
    """By column."""
    defaults: dict[str, str]
    """What an empty cell is taken as."""
    faults: list[str]


class FileQuestion(Answer):
    id: str
    where: str
    text: str
    choices: dict[str, str]
    """The possible answers, with their labels."""
    answer: str | None
    """Null while the question is open."""


class FileReading(Answer):
    columns: list[FileColumn]
    """Empty if the file cannot be read at all."""
    rows: list[FileRow]
    summary: str
    questions: list[FileQuestion]
    faults: list[str]
    """Those that are no one row's."""
    notes: list[str]
    ready: bool
    """No question is open and nothing is at fault. The editable columns, as a CSV file, can then start a match."""


async def _is_host(club: TheClub, request: Request) -> None:
    club.require(request, HOST)


router = APIRouter(tags=["host"], dependencies=[BEARER, Depends(_is_host)])


@router.post("/games/{game}/files/{option}/reading")
def read_file(club: TheClub, game: str, option: str, upload: FileToRead) -> FileReading:
    """What the file of a `reviewed` option is read as, with any questions about it. Nothing is stored."""
    return FileReading.model_validate(asdict(club.games.review(game, option, upload, upload.answers)))
