"""Saves of our games in each format, which must open and play on for good."""

import shutil
from pathlib import Path

import pytest

import umpire_ai as ua

# The decisions and events that each holds, and the first counters on its board.
KEPT = {
    "rhine-battle-format-1": (56, 100, {"HQ": "Y12", "Ia": "W15", "Ib": "Z12"}),
    "race-for-the-rhine-format-1": (72, 112, {"HQ": "C12", "Ia": "C12", "Ib": "E11"}),
}


@pytest.mark.parametrize("name", KEPT)
def test_it_opens_whole_and_its_battle_plays_to_the_end(name, tmp_path):
    match = ua.Match.load(shutil.copy(Path(__file__).parent / "saves" / f"{name}.umpire", tmp_path))
    counters = {counter.id: counter.hex for counter in match.state.view(0).board().counters[:3]}
    assert (len(match.decisions), len(match.journal()), counters) == KEPT[name]
    player = ua.load_policy("random")
    while match.advance() or not any(event.kind == "debrief" for event in match.journal(0)[KEPT[name][1] // 2 :]):
        match.apply(player.act(match.state.view(0)))
    assert "battle_result" in [event.kind for event in ua.Match.load(match.path).journal(0)]
