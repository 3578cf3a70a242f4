"""A seat's after-action reviews, and trying again from one of its decisions."""

from dataclasses import replace
from typing import Final, Literal

from fastapi import APIRouter, Response

from umpire_ai import Board, Match
from umpire_ai.match.review.model import Review
from umpire_ai.match.review.record import record_of, records_of, try_again, why_no_retry
from umpire_ai.web.context import BEARER, TheContext
from umpire_ai.web.errors import RequestError, reply
from umpire_ai.web.models import Answer, Body, MatchEntry, Whole, Word
from umpire_ai.web.routes.seats import TheSeat

MOST_RETRIES: Final = 200
"""In one run of the server. Each is a new save, and a guest may ask for it."""

router = APIRouter(prefix="/matches/{match}/seats/{seat}/reviews", tags=["seat"], dependencies=[BEARER])


class ReviewEntry(Answer):
    number: int
    title: str
    score: float
    """The seat's: 1 for a win, 0 for a defeat and 0.5 for a draw."""
    began: int
    """The length of the seat's journal then."""
    ended: int


class ReviewList(Answer):
    reviews: list[ReviewEntry]
    over: bool
    """Whether the whole game is."""
    no_retry: str
    """Why none can be tried again yet. It is empty if they can."""


class ReviewRun(Answer):
    status: Literal["waiting", "running", "done", "failed"]
    progress: float
    """From 0 to 1."""
    review: Review | None
    """Its chances come early, and its mistakes only once it is `done`."""
    fault: str | None


class Retry(Body):
    decision: Whole
    key: Word | None = None
    """As for a new match."""


@router.get("")
def list_reviews(held: TheSeat) -> ReviewList:
    """What the seat may review: a finished game, or each of its finished battles in a campaign."""
    with held.visit() as match:
        entries = [
            ReviewEntry(number=n, title=r.title, score=r.score, began=r.moments[r.first], ended=r.moments[-1])
            for n, r in enumerate(records_of(match, held.seat), 1)
        ]
        return ReviewList(reviews=entries, over=match.state.is_over, no_retry=why_no_retry(match))


@router.post("/{number}")
def run_review(context: TheContext, held: TheSeat, number: int) -> ReviewRun:
    """Start the review in the background, unless that has been done. Repeat it to follow its progress."""
    with held.visit() as match:
        job = context.reviews.of(held.live.path, record_of(match, held.seat, number))
    if job is None:
        raise RequestError(409, "busy", "Several reviews are waiting already. Try again in a minute.")
    return ReviewRun(status=job.status, progress=job.progress, review=job.review, fault=job.fault)


@router.get("/{number}/decisions/{decision}", response_model=Board)
def get_decision(held: TheSeat, number: int, decision: int) -> Response:
    """The seat's board as it faced that decision."""
    with held.visit() as match:
        board = record_of(match, held.seat, number).move_at(decision).before.view(held.seat).board()
    return reply(replace(board, choices=(), forms={}, screen={}).to_dict())


@router.post("/{number}/retries", status_code=201)
def retry(context: TheContext, held: TheSeat, number: int, wish: Retry) -> MatchEntry:
    """A new save at that decision, with new dice, and the computer in every other seat."""
    with held.visit() as match:
        again = try_again(match, record_of(match, held.seat, number), wish.decision)

    def counted() -> Match:
        if context.retries >= MOST_RETRIES:
            refusal = f"This server has made {MOST_RETRIES} second tries. For more, the host must restart it."
            raise RequestError(409, "busy", refusal)
        context.retries += 1
        return again

    # With the seat's own prefix, a key cannot fetch the tokens of somebody else's match.
    key = wish.key and f"{held.live.path.name}/{held.seat}/{wish.key}"
    entry = context.store.add(again.game.name, key, counted).model_copy(deep=True)
    for other in entry.seats[: held.seat] + entry.seats[held.seat + 1 :]:
        other.token = None
    return entry
