"""What a front-end may decide for a person without asking."""

from collections.abc import Sequence

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import State


def only_choice(state: State) -> int | None:
    """The one legal action, unless there is also a form to fill in first."""
    legal = state.legal_actions()
    return legal[0] if len(legal) == 1 and not state.view(state.to_move).board().forms else None


def span_handed_over(events: Sequence[Event]) -> str | None:
    """The span that the person's own decision, which led to these events, has left to the computer."""
    return next((event.data["hand_over"] for event in events if "hand_over" in event.data), None)
