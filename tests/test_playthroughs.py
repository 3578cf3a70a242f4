"""Doctrine plays on from each sample save, so that a change of rules, wording or doctrine shows as a diff.

To accept a change: python -m tests.test_playthroughs
"""

from itertools import islice, takewhile
from pathlib import Path

import pytest

import umpire_ai as ua
from tests.make_saves import SAMPLES

FOLDER = Path(__file__).parent / "playthroughs"
EVENTS = 200
GAMES = [game for game in ua.list_games() if (SAMPLES / f"{game}-format-1.umpire").exists()]


def events_after(game):
    with ua.Match.load(SAMPLES / f"{game}-format-1.umpire") as match:
        state, doctrine, journal = match.state.copy(), ua.load_policy("doctrine"), []
    state.journal = journal
    while not state.is_over:
        state.apply(doctrine.act(state.view(state.to_move)))
        yield from journal
        journal.clear()


def playthrough(game):
    """It stops short of a new Rhine battle, whose Germans depend on the version of OR-Tools."""
    events = takewhile(lambda event: event.kind != "battle", islice(events_after(game), EVENTS))
    return "".join(f"{event.text}  [{event.kind} {event.rule or '-'} {list(event.rolls)}]\n" for event in events)


@pytest.mark.parametrize("game", GAMES)
def test_the_game_goes_as_it_did(game):
    assert playthrough(game).splitlines() == (FOLDER / f"{game}.txt").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), encoding="utf-8")
