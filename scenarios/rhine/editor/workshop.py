"""The Rhine battle's scenarios, as the server's editor asks about them. Each comes as the text of its file."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from scenarios.rhine.data.rulebook import shipped
from scenarios.rhine.design import ground, library
from scenarios.rhine.design.model import SIDES, Design, to_data
from scenarios.rhine.design.picture import ZONES, board_of
from scenarios.rhine.design.reading import Review, from_text, review_text
from scenarios.rhine.editor.rewriting import rewritten
from scenarios.rhine.editor.survey import palette, survey
from umpire_ai import Board, DataError
from umpire_ai.files.documents import parse_toml


def run_playtest(
    text: str,
    games: int,
    players: Sequence[str],
    progress: Callable[[int, int], object],
    cancelled: Callable[[], bool],
    balance: bool = False,
) -> tuple[dict[str, Any], str]:
    """With `balance`, it goes on to look for the German budget that makes the scenario even."""
    from scenarios.rhine.design import balancing
    from scenarios.rhine.design.playtest import playtest
    from scenarios.rhine.design.report import report_html

    if balance:
        balancing.check_request(balancing.BUDGET, games)
    played = playtest(from_text(text), games, players=players, progress=progress, cancelled=cancelled)
    if played.cancelled:
        return {}, ""
    if not balance:
        return played.to_dict(), report_html(played)
    found = balancing.balance(played, progress=lambda done, of: progress(games + done, games + of), cancelled=cancelled)
    even = to_data(found.check.rung.design) if found.check and found.changes else None
    return played.to_dict() | {"balance": found.to_dict() | {"data": even}}, report_html(played, found)


class Workshop:
    """`settled_by` names the game's options that a scenario refuses."""

    playtest = staticmethod(run_playtest)
    written = staticmethod(rewritten)

    def __init__(self, saves: Path, settled_by: Callable[[Design], list[str]]) -> None:
        self.folder = library.library_folder(saves)
        self._settled_by = settled_by

    def files(self) -> dict[str, Path]:
        return library.named_files(self.folder)

    def palette(self) -> dict[str, Any]:
        return palette(shipped())

    def facts(self, text: str) -> dict[str, Any]:
        design, faults = _review(text)
        if design is None:
            title = (_data_in(text) or {}).get("title")
            return {"title": title[:60] if isinstance(title, str) else "", "summary": "", "ok": False}
        facts = {"title": design.title, "summary": design.summary, "ok": not faults, "seats": list(SIDES)}
        return facts | ({} if faults else {"facts": _outline(design), "settled": self._settled_by(design)})

    def picture(self, text: str) -> Board | None:
        """Where the Germans may be is left out too."""
        design, faults = _review(text)
        if design is None or faults:
            return None
        board = board_of(design)
        return replace(board, marks=tuple(mark for mark in board.marks if mark.kind != ZONES[1].name))

    def review(self, text: str) -> dict[str, Any]:
        (design, faults), data = _review(text), _data_in(text)
        return {
            "data": data if design or _fits_the_forms(data) else None,
            "faults": [fault.to_dict() for fault in faults],
            "survey": survey(shipped(), design) if design else {},
        }

    def retitled(self, text: str, title: str) -> str:
        if (data := _data_in(text)) is None:
            raise DataError("Its file cannot be read. Open it in the editor, and mend that first.")
        return rewritten(data | {"title": title}, text)


@lru_cache(maxsize=600)
def _review(text: str) -> Review:
    return review_text(text)


def _data_in(text: str) -> dict[str, Any] | None:
    try:
        return parse_toml(unicodedata.normalize("NFC", text).replace("\u00a0", " "), "It")
    except DataError:
        return None


def _fits_the_forms(data: dict[str, Any] | None) -> bool:
    """Whether every value is of the right kind, though it may be out of range or under a misspelt key."""
    try:
        Design.model_validate_json(json.dumps(data, allow_nan=False), strict=True)
    except ValidationError as invalid:
        kinds = [each["type"] for each in invalid.errors() if (each["type"], each["loc"]) != ("missing", ("title",))]
        return not any(kind.endswith(("_type", "missing", "invalid")) for kind in kinds)
    except (ValueError, TypeError):
        return False
    return True


def _outline(design: Design) -> dict[str, str]:
    spec, (columns, rows) = ground.spec_of(shipped(), design), ground.size_of(design.table)
    turns = dict.fromkeys([min(spec.turns_by_die), max(spec.turns_by_die)])
    laid = design.table.picture or design.table.seed is not None
    return {
        "Mission": spec.name,
        "Attacker": spec.attacker.title(),
        "Turns": " to ".join(map(str, turns)),
        "Table": f"{columns} by {rows} hexes" + ("" if laid else ", laid afresh each time"),
    }
