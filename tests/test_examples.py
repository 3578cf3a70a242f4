"""Each example runs, at a tiny size. Training is tested only where PyTorch is installed."""

import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

import umpire_ai as ua
from tests.browser.helpers import Server
from umpire_ai import arena
from umpire_ai.registry.files import import_file
from umpire_ai.testing import check_game

EXAMPLES = Path(__file__).parents[1] / "examples"
MINEFIELD = f"{EXAMPLES}/minefield.py:Minefield"
AMBUSH = f"{EXAMPLES}/ambush.py:Ambush"


def test_the_policy_is_compared():
    results = import_file(f"{EXAMPLES}/policy.py").compare(games=2)
    assert {(each.policy, each.games, each.forfeits) for each in results.standings} == {
        (name, 4, 0) for name in ("Hasty", "random", "doctrine")
    }


def test_the_language_models_agent_plays_with_any_function_and_recalls_its_replies():
    prompts = []

    def ask(prompt):
        prompts.append(prompt)
        return "Let me see.\nmap" if len(prompts) == 1 else re.search(r"(?s)Your orders:\n- (.*?)( =|\n)", prompt)[1]

    play = import_file(f"{EXAMPLES}/language_model.py").play
    reward, outcome, replies = play(ask, "tests.toy:Toy", opponent="random")
    assert (reward > 0, replies) == (0 in outcome.winners, {"question": 1, "order": len(prompts) - 1})
    assert "Let me see." in prompts[1] and "The map runs from" in prompts[1]


@pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
def test_the_pointer_network_trains_resumes_and_plays(tmp_path):
    import torch

    def trained(folder, improve):
        options = f"--clone 1 --improve {improve} --games 2 --jobs 1".split()
        subprocess.run(
            [sys.executable, EXAMPLES / "train_pointer.py", "--out", tmp_path / folder, *options], check=True
        )
        return torch.load(tmp_path / folder / "pointer.pt")["network"]["order.weight"]

    cloned, resumed, whole = trained("a", 0), trained("a", 1), trained("b", 1)
    assert torch.equal(resumed, whole) and not torch.equal(cloned, whole)
    policy = f"{EXAMPLES}/pointer.py:Pointer:weights={tmp_path / 'a' / 'pointer.pt'}"
    results = arena.run("rhine-battle", [policy, "random"], games=2, progress=False)
    assert [(each.games, each.forfeits) for each in results.standings] == [(2, 0), (2, 0)]


def test_the_bot_needs_only_units_and_orders_and_100_lines():
    class Blinkered(import_file(f"{EXAMPLES}/bot.py").Bot):
        def act(self, view):
            return super().act(SimpleNamespace(units=view.units, orders=view.orders))

    game = ua.load_game("rhine-battle", placement="random")
    assert ua.play(game, [Blinkered(), "random"], seed=1).state.outcome.winners == (0,)
    assert ua.play(game, ["random", Blinkered()], seed=1).state.outcome.winners == (1,)
    assert len((EXAMPLES / "bot.py").read_text("utf-8").splitlines()) <= 100


def test_the_new_game_conforms():
    check_game(ua.load_game(MINEFIELD), games=6, policies=["search:playouts=60", None], chance=True)


def test_search_beats_random_at_the_new_game():
    results = arena.run(MINEFIELD, ["random", "search:playouts=60"], games=60, progress=False)
    assert results.standings[0].policy == "search:playouts=60"
    assert results.standings[0].low > 0.5


def test_the_new_game_checks_its_options():
    assert ua.load_game(MINEFIELD, mines=4).options == {"mines": 4}
    for options, said in [({"mines": 1}, "mines cannot be 1"), ({"mine": 4}, "Did you mean 'mines'")]:
        with pytest.raises(ua.OptionError, match=said):
            ua.load_game(MINEFIELD, **options)


def test_the_tutorial_has_the_whole_of_its_game_in_200_lines():
    lines = (EXAMPLES / "ambush.py").read_text("utf-8").splitlines()
    *blocks, _ = re.findall(r"(?s)```python\n(.*?)```", (EXAMPLES.parent / "docs" / "tutorial.md").read_text("utf-8"))
    assert list(filter(None, "".join(blocks).splitlines())) == list(filter(None, lines[1:]))
    assert len(lines) <= 200


def test_the_tutorials_game_conforms():
    check_game(ua.load_game(AMBUSH), games=3, policies=["search:playouts=4", None], chance=True)


def test_the_tutorials_game_is_played_in_the_arena():
    results = arena.run(AMBUSH, ["random", "search:playouts=4"], games=2, progress=False)
    assert [(each.games, each.forfeits) for each in results.standings] == [(2, 0), (2, 0)]


def test_the_front_end_plays_a_game_to_its_end(tmp_path):
    with Server(tmp_path, "--game", MINEFIELD) as server:
        command = [sys.executable, str(EXAMPLES / "front_end.py"), server.link, "minefield"]
        said = subprocess.run(command, input="x\n" + "1\n" * 8, capture_output=True, text=True, check=True).stdout
        match = server.latest(MINEFIELD)
    assert "Type a number" in said
    assert [event.text for event in match.journal(0) if event.text not in said] == []
    assert match.state.is_over
