"""The JSON that a seat is sent. All of it comes from that seat's view and its own events."""

import json
from bisect import bisect
from dataclasses import asdict, replace
from hashlib import sha256
from operator import attrgetter
from typing import Any

import umpire_ai as ua
from umpire_ai.match.groups import group_of, instead_of_pick
from umpire_ai.web.errors import RequestError
from umpire_ai.web.live_match import WHOLE_GAME, LiveMatch
from umpire_ai.web.models import UndoCost


def seat_payload(live: LiveMatch, seat: int, cursor: str) -> dict[str, Any]:
    """All that the seat is sent, in the shape of `models.Standing`."""
    match = live.match
    view, journal, moments = match.state.view(seat), match.journal(seat), match.moments(seat)
    facts, board = _facts(live, view, journal), view.board()
    first = live.cursors[seat].place_of(cursor)
    group = group_of(view) if facts["status"] == "yours" else None
    holding = group and any(counter.selected for counter in board.counters)
    return {
        **facts,
        "game": match.game.name,
        "seat": seat,
        "seats": list(match.game.seats),
        "undo": _undo_cost(live, view, moments[-1]),
        "revision": _digest([facts, view.to_dict()]),
        "board": (board if facts["status"] == "yours" else replace(board, choices=())).to_dict(),
        "coaching": (coaching := match.coaching(seat)) and asdict(coaching),
        "first_event": first,
        "events": [event.to_dict() for event in journal[first:]],
        "moments": [moment.events for moment in moments[bisect(moments, first, key=attrgetter("events")) :]],
        "group": group and asdict(group),
        "instead": [asdict(choice) for choice in instead_of_pick(match, seat)] if holding else [],
    }


def revision_of(live: LiveMatch, seat: int) -> str:
    """A digest of what the seat can see. A counter of changes would reveal how many were secret."""
    view = live.match.state.view(seat)
    return _digest([_facts(live, view, live.match.journal(seat)), view.to_dict()])


def require_revision(live: LiveMatch, seat: int, revision: str | None) -> None:
    if revision is not None and revision != revision_of(live, seat):
        raise RequestError(409, "stale", "The match has moved on since that revision.")


def board_at(match: ua.Match, seat: int, events: int, through: int | None) -> dict[str, Any]:
    """The board at a moment, with nothing to click."""
    board = view_at(match, seat, events, through).board()
    counters = tuple(
        replace(each, selected=False, badge="", note="", data=each.data and each.data | {"in_hand": False})
        for each in board.counters
    )
    return replace(board, counters=counters, prompt="", choices=(), forms={}, screen={}).to_dict()


def view_at(match: ua.Match, seat: int, events: int, through: int | None) -> ua.View:
    """The view when the seat's journal had so many events. After the end it may be `through` other eyes."""
    if through not in (None, seat) and not match.state.is_over:
        raise RequestError(403, "forbidden", "Another seat's view stays secret until the game is over.")
    moment = next((moment for moment in match.moments(seat) if moment.events == events), None)
    if moment is None:
        raise RequestError(404, "not_found", f"There is no moment {events}. An undo may have taken it back.")
    return moment.state().view(seat if through is None else through)


def _facts(live: LiveMatch, view: ua.View, journal: list[ua.Event]) -> dict[str, Any]:
    cursors = live.cursors[view.seat]
    cursors.follow(journal)
    request = live.match.undo_request
    return {
        "players": list(live.match.player_names),
        "undo_request": request and {"seat": request.seat, "waiting_for": list(request.waiting_for)},
        "to_move": view.to_move,
        "decision": view.decision,
        "status": _status(live, view),
        "delegated": _delegated(live, view),
        "fault": live.fault,
        "cursor": cursors.latest,
    }


def _delegated(live: LiveMatch, view: ua.View) -> str | None:
    if live.is_away(view.seat):
        return WHOLE_GAME
    handover = live.handovers.get(view.seat)
    return handover.span if handover and live.computer_to_move else None


def _status(live: LiveMatch, view: ua.View) -> str:
    if view.to_move < 0:
        return "over"
    if live.computer_to_move:
        return "thinking"
    return "yours" if view.to_move == view.seat and live.awaits(view.seat) else "waiting"


def _undo_cost(live: LiveMatch, view: ua.View, latest: ua.Moment) -> UndoCost:
    cost = live.undo_cost(view.seat)
    return "silent" if cost == "free" and view.decision > latest.decisions else cost


def _digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode("ascii")).hexdigest()[:16]
