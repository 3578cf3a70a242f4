"""A seat's view, samples and legal actions tell it nothing that it must not know."""

import json
from typing import Any, Final

from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.protocols import State, View
from umpire_ai.testing.faults import blaming, require, require_same, through_json
from umpire_ai.testing.playing import Played
from umpire_ai.testing.portraits import portrait, stored
from umpire_ai.testing.reach import reachable

_TRIES_TO_VARY: Final = 300
_SAMPLE_DECISIONS: Final = 8


def check_leaks(played: Played, state: State, seat: int, samples: int) -> None:
    view = state.view(seat)
    shown = portrait(view)
    for seed in range(samples):
        _check_sample(state, view, shown, seed)
    require_same(portrait(view), shown, "detachment", "playing on a sample changes the view")
    if not state.is_over:
        _check_secrets_vary(state, view)
        _check_fresh_dice(played, state, view, shown)


def _check_sample(state: State, view: View, shown: dict[str, Any], seed: int) -> None:
    seat, sample = view.seat, view.sample(seed)
    require_same(stored(view.sample(seed)), stored(sample), "sample", "one view and seed give two samples")
    require_same(portrait(sample.view(seat)), shown, "leak", f"a sample gives seat {seat} another view")
    if state.to_move == seat:
        require_same(sample.legal_actions(), state.legal_actions(), "leak", "a secret sets the legal actions")
    again, expected = sample.view(seat).sample(seed + 1), view.sample(seed + 1)
    detail = f"seat {seat}'s samples depend on more than its view shows"
    require_same(stored(again), stored(expected), "leak", detail)
    dice = Dice.seeded("play a sample", seed)
    with blaming("sample", "playing on a sample"):
        for _ in range(_SAMPLE_DECISIONS):
            if not sample.is_over:
                sample.apply(dice.pick(sample.legal_actions()))


def _check_secrets_vary(state: State, view: View) -> None:
    def drawn(seed: int) -> dict[str, Any]:
        return dict(through_json(view.sample(seed).secrets(view.seat), "the secrets"))

    first = drawn(0)
    fixed = list(through_json(state.secrets(view.seat), "the secrets"))
    for seed in range(1, _TRIES_TO_VARY):
        if not fixed:
            return
        other = drawn(seed)
        fixed = [name for name in fixed if other.get(name) == first.get(name)]
    require(not fixed, "leak", f"the secrets {fixed} are the same in all of seat {view.seat}'s samples")


def _check_fresh_dice(played: Played, state: State, view: View, shown: dict[str, Any]) -> None:
    """Neither the view nor a sample holds the game's seed, or the state of any of its Dice."""
    dice = [item.state for item in reachable(state, played.game) if isinstance(item, Dice)]
    telltales = {played.seed, *(number for number in dice if number > 2**32)}
    sample = view.sample(0)
    # A compiled object keeps its ints where the garbage collector does not see them.
    items = [item.state if isinstance(item, Dice) else item for item in reachable((view, sample), played.game)]
    held = {item for item in items if type(item) is int}
    text = json.dumps([shown["to_dict()"], shown["board()"], stored(sample)])
    leaked = held & telltales or str(played.seed) in text
    require(not leaked, "leak", f"seat {view.seat}'s view or sample holds the game's real seed or dice")
