"""Every game's facts hold at each kind of decision, tell its orders apart, and are in the manual."""

import json
import re
from pathlib import Path

import pytest

import umpire_ai as ua
from pathing import label_distance
from umpire_ai.testing.facts import check_facts

PAGE = (Path(__file__).parents[2] / "docs" / "facts.md").read_text(encoding="utf-8")
RHINE = {"placement": "random", "choose_losses": "allies"}


def decisions(game, seed, most):
    """The first view with each set of verbs. Doctrine plays, except that each verb is tried once if it is not rash."""
    state, doctrine, seen, tried = game.new_state(seed), ua.load_policy("doctrine"), set(), {"withdraw", "done", "hold"}
    for _ in range(most):
        if state.is_over:
            break
        view = state.view(state.to_move)
        actions = {order["verb"]: order["action"] for order in view.orders()}
        if frozenset(actions) not in seen:
            seen.add(frozenset(actions))
            yield view
        verb = min(actions.keys() - tried, default=None)
        tried.add(verb)
        state.apply(actions[verb] if verb else doctrine.act(view))


@pytest.mark.parametrize(
    ("name", "options", "most", "verbs"),
    [
        ("rhine-battle", RHINE, 400, {"move", "fire", "bombard", "stormtroop"}),
        ("rhine-battle", RHINE | {"tabletop": True}, 300, {"roll", "cant_see"}),
        ("race-for-the-rhine", RHINE | {"forces": 2}, 90, {"buy", "march", "fight"}),
        ("christmas-on-the-rhine", {"choose_losses": "both"}, 600, {"fire", "suppress", "assault", "support"}),
        ("race-for-victory", {"opportunity_fire": "both"}, 150, {"arm", "race", "move", "bombard"}),
        ("toppling-the-reich", {"choose_losses": "both"}, 200, {"attack", "oversupply", "lose_step", "repair"}),
    ],
)
def test_the_facts_are_sound_and_no_two_orders_look_alike(name, options, most, verbs):
    game, met = ua.load_game(name, **options), set()
    for view in decisions(game, 1, most):
        check_facts(game, view, view.board())
        orders, hexes = view.orders(), {unit["id"]: unit["hex"] for unit in view.units()}
        assert len({json.dumps(order | {"action": 0}) for order in orders}) == len(orders)
        for order in orders:
            if "distance" in order and order["verb"] != "support" and not options.get("tabletop"):
                end = order.get("hex") or hexes[order["target"]]
                assert order["distance"] == label_distance(hexes[order["unit"]], end)
        met |= {order["verb"] for order in orders}
    assert verbs <= met


@pytest.mark.parametrize("name", ua.list_games())
def test_the_manual_has_every_word(name):
    words = ua.load_game(name).vocabulary
    listed = (*words.verbs, *words.states, *words.goals, *words.unit_numbers, *words.order_numbers, *words.odds)
    assert set(listed) - set(re.findall(r"`(\w+)`", PAGE)) == set()
