"""The enemy commander's reasons: noted in secret as it gives its orders, and told after the debrief."""

from collections.abc import Sequence
from typing import Final

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Policy, View
from umpire_ai.match.history import Step

REASON: Final = "reason"
REASONS: Final = "reasons"


def reason_for(policy: Policy, view: View, action: int) -> str:
    """Empty if the policy had no choice, or has no reason to give."""
    explain = getattr(policy, "explain", None)
    return str(explain(view, action)) if explain and len(view.legal_actions()) > 1 else ""


def noted(seat: int, reason: str) -> Event:
    return Event(REASON, None, reason, seen_by=(seat,))


def with_reasons(earlier: Sequence[Step], events: Sequence[Event]) -> list[Event]:
    """`events`, with each debrief followed by the reasons noted since the one before."""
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


def readable(event: Event) -> bool:
    """False for a `reasons` event of another shape than `with_reasons` gives."""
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
