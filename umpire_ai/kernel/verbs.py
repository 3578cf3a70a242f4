"""Numbering actions: each verb has a block of them, one for each thing that it can apply to."""

from typing import final


@final
class Verbs:
    """An action is its verb plus its argument."""

    def __init__(self, first: int = 0) -> None:
        self.end = first
        self._verbs = [0] * first

    def add(self, arguments: int = 1) -> int:
        """A new verb, which is also its action with the argument 0."""
        verb = self.end
        self._verbs += [verb] * arguments
        self.end += arguments
        return verb

    def split(self, action: int) -> tuple[int, int]:
        verb = self._verbs[action]
        return verb, action - verb
