"""Each example runs, at a tiny size. Training needs PyTorch, and is left out."""

import subprocess
import sys
from pathlib import Path

import umpire_ai as ua
from tests.browser.helpers import Server
from umpire_ai import arena
from umpire_ai.registry.files import import_file
from umpire_ai.testing import check_game

EXAMPLES = Path(__file__).parents[1] / "examples"
MINEFIELD = f"{EXAMPLES}/minefield.py:Minefield"


def test_the_policy_is_compared():
    results = import_file(f"{EXAMPLES}/policy.py").compare(games=2)
    assert {(each.policy, each.games, each.forfeits) for each in results.standings} == {
        (name, 4, 0) for name in ("Hasty", "random", "doctrine")
    }


def test_the_new_game_conforms():
    check_game(ua.load_game(MINEFIELD), games=6, policies=["search:playouts=60", None], chance=True)


def test_search_beats_random_at_the_new_game():
    results = arena.run(MINEFIELD, ["random", "search:playouts=60"], games=60, progress=False)
    assert results.standings[0].policy == "search:playouts=60"
    assert results.standings[0].low > 0.5


def test_the_front_end_plays_a_game_to_its_end(tmp_path):
    with Server(tmp_path, "--game", MINEFIELD) as server:
        command = [sys.executable, str(EXAMPLES / "front_end.py"), server.link, "minefield"]
        said = subprocess.run(command, input="x\n" + "1\n" * 8, capture_output=True, text=True, check=True).stdout
        match = server.latest(MINEFIELD)
    assert "Type a number" in said
    assert [event.text for event in match.journal(0) if event.text not in said] == []
    assert match.state.is_over
