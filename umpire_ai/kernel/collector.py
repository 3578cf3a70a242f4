"""Tuning Python's garbage collector, for processes that are wholly ours. The library leaves it alone."""

import gc


def collect_seldom() -> None:
    """By default, a sixth of the time goes on looking for cycles among imported modules and the games' tables."""
    gc.set_threshold(50_000)
