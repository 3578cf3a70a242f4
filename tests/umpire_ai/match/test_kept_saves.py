"""Saves of our games in each format, which must open and play on for good. tests/make_saves.py makes them."""

import json
import shutil

import pytest

import umpire_ai as ua
from tests.make_saves import FACTS, SAMPLES, facts_of
from umpire_ai.match.database import FORMAT

KEPT = json.loads(FACTS.read_text(encoding="utf-8"))


def test_every_game_has_a_sample_in_the_present_format():
    assert {f"{name}-format-{FORMAT}" for name in ua.list_games()} <= set(KEPT)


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
