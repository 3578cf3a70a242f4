"""A save of each game in mid-play, made by 0.1.0. tests/stored has the other kept samples."""

import json
import shutil

import pytest

import umpire_ai as ua
from tests.make_saves import SAMPLES, checksum_of

KEPT = json.loads((SAMPLES / "facts.json").read_text(encoding="utf-8"))


def facts_of(match):
    counters = match.state.view(0).board().counters[:3]
    return {
        "decisions": len(match.decisions),
        "events": len(match.journal()),
        "counters": {counter.id: counter.hex for counter in counters},
    }


def test_they_are_as_they_were_released():
    assert checksum_of(SAMPLES) == "445a321300ce03ad"


@pytest.mark.parametrize("name", KEPT)
def test_it_opens_whole_and_plays_to_the_end(name, tmp_path):
    match = ua.Match.load(shutil.copy(SAMPLES / f"{name}.umpire", tmp_path), players=["random", "random"])
    assert facts_of(match) == KEPT[name]
    while len(match.decisions) < KEPT[name]["decisions"] + 10 and not match.state.is_over:
        match.step()
    # The rest is not written, which is far quicker.
    state, player = ua.Match.load(match.path).state, ua.load_policy("random")
    assert state.to_dict() == match.state.to_dict()
    while not state.is_over:
        state.apply(player.act(state.view(state.to_move)))
    assert state.outcome.reason
