"""Walking through a game again, with the costly checks at each checkpoint."""

from typing import Any

from umpire_ai.kernel.protocols import State, View
from umpire_ai.testing.copies import check_copies, check_illegal_actions
from umpire_ai.testing.faults import checking, require_same
from umpire_ai.testing.leaks import check_leaks
from umpire_ai.testing.playing import Played
from umpire_ai.testing.portraits import portrait, portraits, stored
from umpire_ai.testing.repeating import Trace, explain_divergence, follow
from umpire_ai.testing.views import check_view

_Kept = list[tuple[View, dict[str, Any], Any]]
"""Views not yet looked at, each with the portrait and the sample that it ought to give."""


def inspect(played: Played, traced: Trace, samples: int) -> None:
    game, last = played.game, len(played.actions)
    kept: _Kept = []
    with checking(game, played.seed, 0):
        state = game.new_state(played.seed)
    for number in range(last + 1):
        with checking(game, played.seed, number):
            if number in traced.states:
                _check_kept(kept)
                kept = _checkpoint(played, traced, state, number, samples)
            if number < last:
                follow(played, state, number)


def _checkpoint(played: Played, traced: Trace, state: State, number: int, samples: int) -> _Kept:
    game, before = played.game, stored(state)
    if before != traced.states[number]:
        explain_divergence(played, number)
    seats = range(len(game.seats))
    for seat in seats:
        check_view(game, state, seat)
    shown = portraits(game, state)
    require_same(stored(state), before, "detachment", "looking at a view changes the state")
    require_same(portraits(game, state), shown, "repeatability", "two views of one state differ")
    require_same(traced.views[number], shown, "journal", "keeping a journal changes a view")
    check_copies(played, traced, state, number)
    check_illegal_actions(game, state)
    for seat in seats:
        check_leaks(played, state, seat, samples)
    require_same(stored(state), before, "detachment", "sampling, or playing on a sample, changes the state")
    return [(state.view(seat), shown[seat], stored(state.view(seat).sample(0))) for seat in seats]


def _check_kept(kept: _Kept) -> None:
    for view, shown, sample in kept:
        require_same(portrait(view), shown, "detachment", "later play changes a view")
        require_same(stored(view.sample(0)), sample, "detachment", "later play changes a view's samples")
