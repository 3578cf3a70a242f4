"""What the computer tells or does for a person: hints, the enemy's reasons, and decisions that need no asking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Policy, State, View
from umpire_ai.match.history import Step
from umpire_ai.match.journal import listen


@dataclass(frozen=True, slots=True)
class Hint:
    actions: tuple[int, ...]
    """One action, or the picking of a unit and then its order."""
    text: str


def hint_from(adviser: Policy, view: View) -> Hint:
    first, why = _advice(adviser, view)
    if not why:
        # Picking a unit is half an order. The other half is found in a sampled state, if the pick tells nothing.
        world = view.sample(0)
        events = listen(world)
        world.apply(first)
        if hasattr(world, "journal") and not events and world.to_move == view.seat:
            second, why = _advice(adviser, world.view(view.seat))
            if why:
                return Hint((first, second), why)
    return Hint((first,), why or view.describe(first))


def _advice(adviser: Policy, view: View) -> tuple[int, str]:
    action = int(adviser.act(view))
    explain = getattr(adviser, "explain", None)
    why, order = str(explain(view, action)) if explain else "", view.describe(action).rstrip(".")
    return action, why if not why or why.startswith(order) else f"{order}. {why}"


REASON: Final = "reason"
REASONS: Final = "reasons"


def reason_for(policy: Policy, view: View, action: int) -> str:
    """The policy's reason for the action; empty if it had no choice, or gives no reasons."""
    explain = getattr(policy, "explain", None)
    return str(explain(view, action)) if explain and len(view.legal_actions()) > 1 else ""


def reason_event(seat: int, reason: str) -> Event:
    """The enemy's reason for one order, which only its own seat sees until the debrief."""
    return Event(REASON, None, reason, seen_by=(seat,))


def with_reasons(earlier: Sequence[Step], events: Sequence[Event]) -> list[Event]:
    """`events`, with each debrief followed by the enemy's reasons for its orders since the last debrief."""
    told: list[Event] = []
    for event in events:
        told.append(event)
        if event.kind == "debrief":
            story = [*[each for step in earlier for each in step.events], *told[:-1]]
            if orders := _orders(story):
                battle = next((each.text for each in reversed(story) if each.kind == "battle"), "The battle")
                text = f"The enemy commander's reasons for {len(orders)} of its orders are on record."
                told.append(
                    Event(REASONS, None, text, data={"battle": battle, "orders": orders}, seen_by=event.seen_by)
                )
    return told


def has_valid_reasons(event: Event) -> bool:
    """Whether a `reasons` event from a save has the shape that `with_reasons` gives. Other events always pass."""
    if event.kind != REASONS:
        return True
    try:
        texts = [order[key] for order in event.data["orders"] for key in ("when", "reason")]
        return all(isinstance(text, str) for text in (event.data["battle"], *texts))
    except (LookupError, TypeError):
        return False


def _orders(events: Sequence[Event]) -> list[dict[str, str]]:
    orders: list[dict[str, str]] = []
    heading = ""
    for event in events:
        if event.kind == "debrief":
            orders = []
        elif event.heading:
            heading = event.text
        elif event.kind == REASON:
            orders.append({"when": heading, "reason": event.text})
    return orders


def only_choice(state: State) -> int | None:
    """The one legal action, unless there is also a form to fill in first."""
    legal = state.legal_actions()
    return legal[0] if len(legal) == 1 and not state.view(state.to_move).board().forms else None


def span_handed_over(events: Sequence[Event]) -> str | None:
    """The span, such as a battle, that the decision which gave these events has left to the computer."""
    return next((event.data["hand_over"] for event in events if "hand_over" in event.data), None)
