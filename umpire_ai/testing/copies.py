"""Every way of duplicating a state gives an independent one with the same future."""

import copy
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from umpire_ai.kernel.errors import IllegalActionError
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.journal import listen
from umpire_ai.testing.faults import FaultError, blaming, require, require_same
from umpire_ai.testing.playing import Played
from umpire_ai.testing.portraits import portraits, stored, told
from umpire_ai.testing.repeating import Trace


def check_copies(played: Played, traced: Trace, state: State, number: int) -> None:
    """Play each duplicate on: to the next checkpoint, or for pickle and deepcopy by one decision."""
    game = played.game
    end = min((later for later in traced.states if later > number), default=number)
    ways: list[tuple[str, str, Callable[[], State], int]] = [
        ("copy", "copy()", state.copy, end),
        ("round trip", "state_from_dict()", lambda: game.state_from_dict(stored(state)), end),
        ("copy", "pickle", lambda: pickle.loads(pickle.dumps(state)), min(end, number + 1)),
        ("copy", "deepcopy", lambda: copy.deepcopy(state), min(end, number + 1)),
    ]
    for fault, way, duplicate, stop in ways:
        with blaming(fault, f"a state made by {way}"):
            twin = duplicate()
            require_same(stored(twin), traced.states[number], fault, f"{way} gives another state")
            require_same(portraits(game, twin), traced.views[number], fault, f"{way} gives other views")
            events = [_decide(twin, action) for action in played.actions[number:stop]]
        require_same(stored(state), traced.states[number], fault, f"a state made by {way} is not independent")
        require_same(events, traced.events[number:stop], fault, f"a state made by {way} gives other events")
        if stop == end:
            require_same(stored(twin), traced.states[end], fault, f"a state made by {way} plays on differently")


def _decide(state: State, action: int) -> Any:
    events = listen(state)
    state.apply(action)
    return told(events)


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
