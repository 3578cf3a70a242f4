"""The costly checks, made at a few points of each game: views, copies of the state, and illegal actions."""

import copy
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from umpire_ai.kernel.errors import IllegalActionError
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.match.journal import listen
from umpire_ai.testing.faults import FaultError, blaming, checking, require, require_same, through_json
from umpire_ai.testing.playing import Played, Trace, explain_divergence, follow
from umpire_ai.testing.snapshots import events_snapshot, stored, view_snapshot, view_snapshots
from umpire_ai.testing.views import check_leaks, check_view

_Kept = list[tuple[View, dict[str, Any], Any]]
"""Views not yet looked at, each with the snapshot and the sample that it ought to give."""


def check_checkpoints(played: Played, traced: Trace, samples: int) -> None:
    """Play the game again, stopping at each checkpoint."""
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
    shown = [check_view(game, state, seat) for seat in seats]
    require_same(stored(state), before, "detachment", "looking at a view changes the state")
    require_same(view_snapshots(game, state), shown, "repeatability", "two views of one state differ")
    require_same(traced.views[number], shown, "journal", "keeping a journal changes a view")
    check_copies(played, traced, state, number)
    check_illegal_actions(game, state)
    for seat in seats:
        check_leaks(played, state, seat, shown[seat], samples)
    require_same(stored(state), before, "detachment", "sampling, or playing on a sample, changes the state")
    return [(state.view(seat), shown[seat], stored(state.view(seat).sample(0))) for seat in seats]


def _check_kept(kept: _Kept) -> None:
    """A view that was taken earlier must be unchanged by the play since."""
    for view, shown, sample in kept:
        require_same(view_snapshot(view), shown, "detachment", "later play changes a view")
        require_same(stored(view.sample(0)), sample, "detachment", "later play changes a view's samples")


def check_copies(played: Played, traced: Trace, state: State, number: int) -> None:
    """Each way of copying a state must give an independent one with the same future.

    A copy is played on to the next checkpoint; one made by pickle or deepcopy, by one decision.
    """
    game = played.game
    end = min((later for later in traced.states if later > number), default=number)
    ways: list[tuple[str, str, Callable[[], State], int]] = [
        ("copy", "copy()", state.copy, end),
        (
            "round trip",
            "state_from_dict()",
            lambda: game.state_from_dict(through_json(state.to_dict(), "the state")),
            end,
        ),
        ("copy", "pickle", lambda: pickle.loads(pickle.dumps(state)), min(end, number + 1)),
        ("copy", "deepcopy", lambda: copy.deepcopy(state), min(end, number + 1)),
    ]
    for fault, way, duplicate, stop in ways:
        with blaming(fault, f"a state made by {way}"):
            twin = duplicate()
            require_same(stored(twin), traced.states[number], fault, f"{way} gives another state")
            require_same(view_snapshots(game, twin), traced.views[number], fault, f"{way} gives other views")
            events = [_decide(twin, action) for action in played.actions[number:stop]]
        require_same(stored(state), traced.states[number], fault, f"a state made by {way} is not independent")
        require_same(events, traced.events[number:stop], fault, f"a state made by {way} gives other events")
        if stop == end:
            require_same(stored(twin), traced.states[end], fault, f"a state made by {way} plays on differently")


def _decide(state: State, action: int) -> Any:
    events = listen(state)
    state.apply(action)
    return events_snapshot(events)


def check_illegal_actions(game: Game, state: State) -> None:
    legal, before = state.legal_actions(), stored(state)
    unused = sorted(set(range(game.num_actions)) - set(legal))
    for action in (*unused[:: max(1, len(unused) // 4)], -1, game.num_actions):
        _require_refused(state, action)
    require_same(stored(state), before, "legality", "an illegal action changes the state")
    if legal:
        plain, boxed = state.copy(), state.copy()
        plain.apply(legal[0])
        with blaming("legality", "applying a numpy int"):
            boxed.apply(np.int64(legal[0]))
            same = boxed.to_dict() == plain.to_dict()
        require(same and stored(boxed) == stored(plain), "legality", "a numpy int has another effect")


def _require_refused(state: State, action: int) -> None:
    with blaming("legality", f"the illegal action {action} must raise IllegalActionError, but"):
        try:
            state.apply(action)
        except IllegalActionError:
            return
    raise FaultError("legality", f"the illegal action {action} is accepted")
