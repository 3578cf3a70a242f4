"""The keys of the promised events, as games really give them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from tests.promises.journals import JOURNALS
from tests.promises.listing import line
from tests.promises.pages import entries_for
from tests.promises.shapes import keys_of


def lines() -> Iterator[str]:
    for game in JOURNALS:
        promised = defaultdict(list)
        for entry in entries_for(game):
            for kind in entry.kinds:
                promised[kind] += entry.keys
        for kind, keys in promised.items():
            if kind in told(game):
                seen = keys_of(told(game)[kind])
                yield line(f"{game} {kind}", [seen[key] for key in dict.fromkeys(keys) if key in seen])


@cache
def told(game: str) -> dict[str, list[dict]]:
    """Each event's `data`, by kind, from as few games as show every promised kind."""
    wanted, found = {kind for entry in entries_for(game) for kind in entry.kinds}, defaultdict(list)
    for journal in JOURNALS[game]():
        for event in journal:
            found[event.kind].append(event.data)
        if wanted <= set(found):
            break
    return dict(found)


def unkept(game: str) -> Iterator[str]:
    """What the pages promise, and no game gave."""
    for kinds, keys in entries_for(game):
        seen = keys_of([data for kind in kinds for data in told(game).get(kind, ())])
        yield from (f"no {kind} event came: stage one in journals.py" for kind in kinds if kind not in told(game))
        yield from (f"no {' or '.join(kinds)} event has {key}" for key in keys if seen and key not in seen)
