"""Advice for a person, from their own view and nothing else."""

from dataclasses import dataclass

from umpire_ai.kernel.protocols import Policy, View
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
