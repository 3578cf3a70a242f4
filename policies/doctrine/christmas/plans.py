"""Orders with their worth."""

from typing import final


@final
class Plan:
    def __init__(self, value: float, action: int, reason: str) -> None:
        self.value, self.action, self.reason = value, action, reason


@final
class Plans:
    """Keeps the best plan offered, and if `thorough` all the others. The earlier of two equals stands."""

    def __init__(self, thorough: bool) -> None:
        self.thorough = thorough
        self.best = Plan(-1e9, -1, "")
        self.all: list[Plan] = []

    def offer(self, value: float, action: int, reason: str) -> None:
        if value > self.best.value:
            self.best = Plan(value, action, reason)
        if self.thorough:
            self.all.append(Plan(value, action, reason))

    def shortlist(self, most: int, margin: float, repeats: int) -> list[Plan]:
        """The best, then others within `margin` of it: each action once, and each reason `repeats` times at most."""
        chosen = [self.best]
        for plan in sorted(self.all, key=_by_value):
            if len(chosen) == most or plan.value < self.best.value - margin:
                break
            alike = [each for each in chosen if each.reason == plan.reason]
            if len(alike) < repeats and all(each.action != plan.action for each in chosen):
                chosen.append(plan)
        return chosen


def _by_value(plan: Plan) -> float:
    return -plan.value
