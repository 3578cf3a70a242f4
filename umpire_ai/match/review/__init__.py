"""The after-action review: how a finished game or battle swung, what the dice did, and the costliest decisions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

import umpire_ai as ua
from umpire_ai.match.review.chances import chart, remark_on
from umpire_ai.match.review.mistakes import costliest, decisions_in
from umpire_ai.match.review.model import Review
from umpire_ai.match.review.record import Record

PURE_EFFORT: Final = 0.25
"""The pure build's playouts are several times slower, so it makes fewer."""
MOST_EFFORT: Final = 20
_CHART_SHARE: Final = 0.15

Progress = Callable[[float, Review | None], object]
"""Called with the share of the work that is done. One call also has the review so far: all but its mistakes."""


def usual_effort() -> float:
    return 1.0 if ua.build() == "compiled" else PURE_EFFORT


def review(record: Record, effort: float | None = None, progress: Progress = lambda share, draft: None) -> Review:
    """The same record and `effort`, which scales the number of playouts, always give the same review."""
    effort = effort or usual_effort()
    draft = chart(record, effort, lambda share: progress(_CHART_SHARE * share, None))
    progress(_CHART_SHARE, draft)
    mistakes = costliest(
        record.judge,
        decisions_in(record),
        effort,
        lambda share: progress(_CHART_SHARE + (1 - _CHART_SHARE) * share, None),
    )
    return replace(draft, mistakes=tuple(replace(each, remark=remark_on(each, draft)) for each in mistakes))
