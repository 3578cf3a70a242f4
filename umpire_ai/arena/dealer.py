"""Sharing a run's games among local workers."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby

from umpire_ai.arena.records import Fixture


class Dealer:
    """Deals all of a seed's games to one worker, whose caches then hold that seed's table and forces.

    Once no seed is left, a worker with nothing to do takes a game from another's hand.
    """

    def __init__(self, fixtures: Iterator[Fixture], workers: int) -> None:
        self._seeds = groupby(fixtures, key=lambda fixture: fixture.seed)
        self._hands: list[deque[Fixture]] = [deque() for _ in range(workers)]

    def deal(self, worker: int) -> Fixture | None:
        """The worker's next game, or None if all have been dealt."""
        hand = self._hands[worker]
        if not hand:
            hand.extend(next(self._seeds, (0, ()))[1])
        hand = hand or max(self._hands, key=len)
        return hand.popleft() if hand else None
