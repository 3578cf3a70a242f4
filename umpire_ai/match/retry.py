"""Trying again: a new match that has an old one's history up to a decision, and new dice from there."""

from collections.abc import Sequence
from dataclasses import replace

from umpire_ai import defaults
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import State
from umpire_ai.match.history import RETRY, History, Notice, Step
from umpire_ai.match.players import SECOND_TRY, Seating, policy_for, policy_seed
from umpire_ai.match.seal import OPENING, Sealed, opening_event, running_versions


def retried(old: History, cut: int, state: State, sealed: Sealed, seats: Sequence[str], seat: int) -> History:
    """The steps before `cut`, and then `state`. A person has `seat`, and the computer has every other."""
    first, *later = old.steps[:cut]
    opening = tuple(opening_event(sealed, seats) if event.kind == OPENING else event for event in first.events)
    text = "This is a second try at an earlier game. From here on, the dice are new."
    told = Event(RETRY, None, text, data={"seat": seat}, seen_by=tuple(range(len(seats))))
    steps = (replace(first, events=opening), *map(replace, later), Step(Notice(seat, "retry"), (told,), state.copy()))
    players = [
        None if each == seat else policy_for(player or defaults.OPPONENT, policy_seed(sealed.seed, each), None, True)
        for each, player in enumerate(old.seating.players)
    ]
    return History(state, steps, Seating(tuple(players)).noting(SECOND_TRY), (0,) * len(seats), (running_versions(),))
