"""What the holder of a seat's token may do."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from umpire_ai import Board
from umpire_ai.match.diary import diary_page
from umpire_ai.web import thinking
from umpire_ai.web.club import BEARER, Club, TheClub
from umpire_ai.web.models import Consent, Delegation, Hint, Order, Standing, Submission, Undo, Verification, Wish
from umpire_ai.web.refusals import RefusalError, reply
from umpire_ai.web.sitting import RETRY_SECONDS, Sitting
from umpire_ai.web.standing import board_at, require_revision, revision_of, standing_of
from umpire_ai.web.tokens import seat_holder

_PAGE: Final = {"content": {"text/html": {"schema": {"type": "string"}}}}


@dataclass(frozen=True, slots=True)
class Chair:
    """A seat of an open match, and how far its holder has read."""

    sitting: Sitting
    seat: int
    cursor: str

    def standing(self, after: Callable[[], object] = lambda: None, revision: str | None = None) -> Response:
        with self.sitting.visit():
            require_revision(self.sitting, self.seat, revision)
            after()
            return reply(standing_of(self.sitting, self.seat, self.cursor))

    def revision(self) -> str:
        with self.sitting.visit():
            return revision_of(self.sitting, self.seat)


async def _chair(
    club: TheClub, request: Request, match: str, seat: int, cursor: Annotated[str, Query(max_length=40)] = ""
) -> Chair:
    club.require(request, seat_holder(match, seat))
    return Chair(club.shelf.sitting(match), seat, cursor)


TheChair = Annotated[Chair, Depends(_chair)]

router = APIRouter(prefix="/matches/{match}/seats/{seat}", tags=["seat"], dependencies=[BEARER])


@router.get("", response_model=Standing)
async def get_standing(
    club: TheClub, chair: TheChair, revision: str = "", wait: Annotated[float, Query(ge=0, le=60)] = 25
) -> Response:
    """The seat's board and events. Given a `revision`, it waits up to `wait` seconds for another."""
    if revision:
        with suppress(TimeoutError):
            await asyncio.wait_for(_news(club, chair, revision), wait)
    return await run_in_threadpool(chair.standing)


@router.post("/actions", response_model=Standing)
def act(chair: TheChair, order: Order) -> Response:
    """Give an order. One that has been carried out may be repeated, and changes nothing."""
    given = chair.seat, order.decision, order.action
    with chair.sitting.visit():
        if chair.sitting.has_given(*given):
            return chair.standing()
        return chair.standing(lambda: chair.sitting.act(*given), order.revision)


@router.post("/undo", response_model=Standing)
def undo(chair: TheChair, wish: Undo) -> Response:
    """Take back the seat's last choice, if that needs no other person's consent."""
    return chair.standing(lambda: chair.sitting.undo(chair.seat, wish.force), wish.revision)


@router.post("/undo-request", response_model=Standing)
def ask_undo(chair: TheChair, wish: Wish) -> Response:
    """Ask for an undo that would take back other people's play."""
    return chair.standing(lambda: chair.sitting.ask_undo(chair.seat), wish.revision)


@router.post("/undo-answer", response_model=Standing)
def answer_undo(chair: TheChair, answer: Consent) -> Response:
    """Agree to the open request, refuse it, or withdraw one's own."""
    return chair.standing(lambda: chair.sitting.answer_undo(chair.seat, answer.agree), answer.revision)


@router.post("/concession", response_model=Standing)
def concede(chair: TheChair, wish: Wish) -> Response:
    """Give up the game, for good."""
    return chair.standing(lambda: chair.sitting.concede(chair.seat), wish.revision)


@router.post("/forms", response_model=Standing)
def submit(chair: TheChair, filled: Submission) -> Response:
    """Hand in one of the board's forms."""
    return chair.standing(lambda: chair.sitting.submit(chair.seat, filled.form, filled.data), filled.revision)


@router.post("/auto", response_model=Standing)
def hand_over(chair: TheChair, wish: Delegation) -> Response:
    """Let doctrine decide for the seat until the span ends."""
    return chair.standing(lambda: chair.sitting.hand_over(chair.seat, wish.decision, wish.span), wish.revision)


@router.delete("/auto", response_model=Standing)
def take_back(chair: TheChair) -> Response:
    """Take command again, after a handover or from a policy to which the host gave the seat."""
    return chair.standing(lambda: chair.sitting.take_back(chair.seat))


@router.get("/hint")
def hint(club: TheClub, chair: TheChair, decision: int) -> Hint:
    """What the veteran would do, from this seat's view."""
    with chair.sitting.visit() as match:
        view = chair.sitting.awaited_view(chair.seat, decision)
    with match.guarded():
        advice = club.thinkers.run(thinking.advise, view)
    return Hint(decision=decision, actions=list(advice.actions), text=advice.text)


@router.get("/moments/{events}", response_model=Board)
def get_moment(chair: TheChair, events: int, through: int | None = None) -> Response:
    """The board at one of the standing's `moments`. After the end, `through` gives another seat's view of it."""
    with chair.sitting.visit() as match:
        return reply(board_at(match, chair.seat, events, through))


@router.get("/diary", response_class=Response, responses={200: _PAGE})
def get_diary(chair: TheChair) -> HTMLResponse:
    """The story so far, as this seat has seen it, in one printable page."""
    with chair.sitting.visit() as match:
        return HTMLResponse(diary_page(match.game, match.journal(chair.seat)).encode("utf-8", "replace"))


@router.get("/verification")
def verify(chair: TheChair) -> Verification:
    """After the end: check the seed against the seal, and play the match again from it."""
    with chair.sitting.visit() as match:
        if not match.state.is_over:
            raise RefusalError(409, "not_over", "The dice can be checked once the game is over.")
        return Verification(**asdict(match.verify()))


async def _news(club: Club, chair: Chair, revision: str) -> None:
    changed = asyncio.Event()
    listener = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    chair.sitting.listeners.add(listener)
    try:
        while not club.closing and await run_in_threadpool(chair.revision) == revision:
            # Looking again now and then retries stalled play, and finds orders given in the terminal.
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), RETRY_SECONDS)
            changed.clear()
    finally:
        chair.sitting.listeners.discard(listener)
