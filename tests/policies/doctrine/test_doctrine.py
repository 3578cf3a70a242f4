"""The policy as a whole: fair, repeatable, and able to explain itself."""

import pytest

import umpire_ai as ua
from tests.toy import Toy


def decisions_of(game, seed, every):
    """Views from a game that doctrine plays on both sides."""
    state, doctrine, count = game.new_state(seed), ua.load_policy("doctrine", seed=1), 0
    while not state.is_over:
        view = state.view(state.to_move)
        if count % every == 0:
            yield view
        state.apply(doctrine.act(view))
        count += 1


@pytest.mark.parametrize(
    ("name", "options", "every"),
    [
        ("rhine-battle", {"placement": "policy", "prepared": True, "choose_losses": "allies"}, 3),
        ("race-for-the-rhine", {"placement": "quick", "forces": 2}, 23),
    ],
)
def test_it_gives_the_same_order_whatever_it_cannot_know(name, options, every):
    views = list(decisions_of(ua.load_game(name, **options), 4, every))
    assert len(views) > 30
    for number, view in enumerate(views):
        another_world = view.sample(number).view(view.seat)
        assert ua.load_policy("doctrine", seed=9).act(another_world) == ua.load_policy("doctrine", seed=9).act(view)


def test_it_explains_its_own_order_and_answers_for_another():
    view = ua.load_game("race-for-the-rhine").new_state(1).view(0)
    doctrine = ua.load_policy("doctrine")
    chosen = doctrine.act(view)
    other = next(action for action in view.legal_actions() if action != chosen)
    assert doctrine.explain(view, chosen).startswith(view.describe(chosen) + ": ")
    assert "not doctrine's choice" in doctrine.explain(view, other)


def test_it_says_when_it_does_not_know_a_game_or_has_no_decision():
    state = Toy().new_state(1)
    with pytest.raises(ua.UmpireError, match="does not know"):
        ua.load_policy("doctrine").act(state.view(state.to_move))
    with pytest.raises(ua.UmpireError, match="no decision"):
        ua.load_policy("doctrine").act(ua.load_game("race-for-the-rhine").new_state(1).view(1))
