"""What the holder of a seat's token may do."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Final, cast

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from umpire_ai import Board, Match, MovePath, OptionError, Overlay, OverlayView
from umpire_ai.match.journal import diary_page
from umpire_ai.render.svg import board_svg
from umpire_ai.web import ai_pool
from umpire_ai.web.context import BEARER, Context, TheContext
from umpire_ai.web.errors import RequestError, reply
from umpire_ai.web.live_match import RETRY_SECONDS, LiveMatch
from umpire_ai.web.models import (
    Consent,
    Delegation,
    GroupOrder,
    GroupStanding,
    Hint,
    Order,
    Standing,
    Submission,
    Undo,
    Verification,
    Wish,
)
from umpire_ai.web.seat_payload import board_at, require_revision, revision_of, seat_payload, view_at
from umpire_ai.web.security import seat_holder

_PAGE: Final = {"content": {"text/html": {"schema": {"type": "string"}}}}
_PICTURE: Final = {"content": {"image/svg+xml": {"schema": {"type": "string"}}}}


@dataclass(frozen=True, slots=True)
class Seat:
    """A seat of an open match, and how far its holder has read."""

    live: LiveMatch
    seat: int
    cursor: str

    def visit(self) -> AbstractContextManager[Match]:
        return self.live.visit(self.seat)

    def standing(self, after: Callable[[], object] = lambda: None, revision: str | None = None) -> Response:
        with self.visit():
            require_revision(self.live, self.seat, revision)
            after()
            return reply(seat_payload(self.live, self.seat, self.cursor))

    def revision(self) -> str:
        with self.visit():
            return revision_of(self.live, self.seat)


async def _held_seat(
    context: TheContext, request: Request, match: str, seat: int, cursor: Annotated[str, Query(max_length=40)] = ""
) -> Seat:
    context.require(request, seat_holder(match, seat))
    return Seat(context.store.open(match), seat, cursor)


TheSeat = Annotated[Seat, Depends(_held_seat)]

router = APIRouter(prefix="/matches/{match}/seats/{seat}", tags=["seat"], dependencies=[BEARER])


@router.get("", response_model=Standing)
async def get_standing(
    context: TheContext, held: TheSeat, revision: str = "", wait: Annotated[float, Query(ge=0, le=60)] = 25
) -> Response:
    """The seat's board and events. Given a `revision`, it waits up to `wait` seconds for another."""
    if revision:
        with suppress(TimeoutError):
            await asyncio.wait_for(_wait_for_change(context, held, revision), wait)
    return await run_in_threadpool(held.standing)


@router.post("/actions", response_model=Standing)
def act(held: TheSeat, order: Order) -> Response:
    """Give an order. One that has been carried out may be repeated, and changes nothing."""
    given = held.seat, order.decision, order.action
    with held.visit():
        if held.live.has_given(*given):
            return held.standing()
        return held.standing(lambda: held.live.act(*given, order.implied), order.revision)


@router.post("/group-orders", response_model=GroupStanding)
def order_group(held: TheSeat, order: GroupOrder) -> Response:
    """Give several units one destination or target. It stops when something is found, and one undo takes it back."""
    with held.visit():
        require_revision(held.live, held.seat, order.revision)
        report = held.live.order_group(held.seat, order.units, order.place)
        return reply(seat_payload(held.live, held.seat, held.cursor) | asdict(report))


@router.post("/put-down", response_model=Standing)
def put_down(held: TheSeat, wish: Wish) -> Response:
    """Take back only the picking of the unit in hand, to make one of the standing's choices `instead`."""
    return held.standing(lambda: held.live.put_down(held.seat), wish.revision)


@router.post("/undo", response_model=Standing)
def undo(held: TheSeat, wish: Undo) -> Response:
    """Take back the seat's last choice, if that needs no other person's consent."""
    return held.standing(lambda: held.live.undo(held.seat, wish.force), wish.revision)


@router.post("/undo-request", response_model=Standing)
def ask_undo(held: TheSeat, wish: Wish) -> Response:
    """Ask for an undo that would take back other people's play."""
    return held.standing(lambda: held.live.ask_undo(held.seat), wish.revision)


@router.post("/undo-answer", response_model=Standing)
def answer_undo(held: TheSeat, answer: Consent) -> Response:
    """Agree to the open request, refuse it, or withdraw one's own."""
    return held.standing(lambda: held.live.answer_undo(held.seat, answer.agree), answer.revision)


@router.post("/concession", response_model=Standing)
def concede(held: TheSeat, wish: Wish) -> Response:
    """Give up the game, for good."""
    return held.standing(lambda: held.live.concede(held.seat), wish.revision)


@router.post("/forms", response_model=Standing)
def submit(held: TheSeat, filled: Submission) -> Response:
    """Hand in one of the board's forms."""
    return held.standing(lambda: held.live.submit(held.seat, filled.form, filled.data), filled.revision)


@router.post("/auto", response_model=Standing)
def hand_over(held: TheSeat, wish: Delegation) -> Response:
    """Let doctrine decide for the seat until the span ends."""
    return held.standing(lambda: held.live.hand_over(held.seat, wish.decision, wish.span), wish.revision)


@router.delete("/auto", response_model=Standing)
def take_back(held: TheSeat) -> Response:
    """Take command again, after a handover or from a policy to which the host gave the seat."""
    return held.standing(lambda: held.live.take_back(held.seat))


@router.get("/hint")
def hint(context: TheContext, held: TheSeat, decision: int) -> Hint:
    """What the veteran would do, from this seat's view."""
    with held.visit() as match:
        view = held.live.awaited_view(held.seat, decision)
    with match.guarded():
        advice = context.pool.run(ai_pool.advise, view)
    return Hint(decision=decision, actions=list(advice.actions), text=advice.text)


@router.get("/moments/{events}", response_model=Board)
def get_moment(held: TheSeat, events: int, through: int | None = None) -> Response:
    """The board at one of the standing's `moments`. After the end, `through` gives another seat's view of it."""
    with held.visit() as match:
        return reply(board_at(match, held.seat, events, through))


@router.get("/overlays/{name}")
def get_overlay(
    held: TheSeat,
    name: Annotated[str, Path(max_length=40)],
    hex: Annotated[str | None, Query(max_length=40)] = None,
    moment: int | None = None,
    through: int | None = None,
) -> Overlay:
    """One of the board's `overlays`, now or at a `moment`. `sight` is from a `hex`. `through` goes with `moment`."""
    with held.visit() as match:
        if moment is None and through is not None:
            raise OptionError("Another seat's view is of a moment, so give `moment` too.")
        view = match.state.view(held.seat) if moment is None else view_at(match, held.seat, moment, through)
        if not hasattr(view, "overlay"):
            raise OptionError(f"{match.game.name} has no overlays.")
        return cast(OverlayView, view).overlay(name, hex)


@router.get("/paths/{action}")
def get_path(held: TheSeat, action: int) -> MovePath | None:
    """The way that this order would take its unit, with the known risks. Null unless it is a legal move now."""
    with held.visit() as match:
        view = match.state.view(held.seat)
        known = hasattr(view, "path") and action in view.legal_actions()
        return cast(OverlayView, view).path(action) if known else None


@router.get("/board.svg", response_class=Response, responses={200: _PICTURE})
def get_board_svg(held: TheSeat, moment: int | None = None) -> Response:
    """The seat's board as a picture: as it is now, or at one of the standing's `moments`."""
    with held.visit() as match:
        view = match.state.view(held.seat)
        board = view.board().to_dict() if moment is None else board_at(match, held.seat, moment, None)
    return Response(board_svg(board), media_type="image/svg+xml")


@router.get("/diary", response_class=Response, responses={200: _PAGE})
def get_diary(held: TheSeat) -> HTMLResponse:
    """The story so far, as this seat has seen it, in one printable page."""
    with held.visit() as match:
        return HTMLResponse(diary_page(match.game, match.journal(held.seat)).encode("utf-8", "replace"))


@router.get("/verification")
def verify(held: TheSeat) -> Verification:
    """After the end: check the seed against the seal, and play the match again from it."""
    with held.visit() as match:
        if not match.state.is_over:
            raise RequestError(409, "not_over", "The dice can be checked once the game is over.")
        return Verification(**asdict(match.verify()))


async def _wait_for_change(context: Context, held: Seat, revision: str) -> None:
    changed = asyncio.Event()
    listener = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    held.live.listeners.add(listener)
    try:
        while not context.closing and await run_in_threadpool(held.revision) == revision:
            # Looking again now and then retries stalled play, and finds orders given in the terminal.
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), RETRY_SECONDS)
            changed.clear()
    finally:
        held.live.listeners.discard(listener)
