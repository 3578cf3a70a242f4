"""No policy's order depends on what its seat cannot know."""

from functools import cache

import pytest

import umpire_ai as ua

OURS = ["ismcts", "random", "doctrine", "search", "recruit", "regular", "veteran", "elite"]
GAMES = {
    "battle": ("rhine-battle", {"placement": "quick", "prepared": True, "light": "dusk"}, 7),
    "race": ("race-for-the-rhine", {"placement": "quick", "forces": 2}, 31),
}


@cache
def states_of(key):
    """Real choices, from a game that doctrine plays."""
    name, options, every = GAMES[key]
    state, doctrine, states = ua.load_game(name, **options).new_state(4), ua.load_policy("doctrine"), []
    while not state.is_over and len(states) < 20 * every:
        if len(state.legal_actions()) > 1:
            states.append(state.copy())
        state.apply(doctrine.act(state.view(state.to_move)))
    return states[::every]


def test_every_registered_policy_is_checked():
    assert sorted(OURS) == sorted(ua.list_policies())


@pytest.mark.rule("RFR-11.2", "RFR-15.1")
@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("name", OURS)
def test_the_order_is_the_same_whatever_the_hidden_units_the_length_and_the_dice(name, key):
    options, varied = {"playouts": 16} if name in ("search", "veteran", "elite") else {}, set()
    options |= {"simulations": 3} if name == "ismcts" else {}
    for number, state in enumerate(states_of(key)[:: 5 if name == "ismcts" else 1]):
        seat = state.to_move
        other = state.view(seat).sample(number)
        varied |= {secret for secret, value in state.secrets(seat).items() if other.secrets(seat).get(secret) != value}
        orders = [ua.load_policy(name, seed=9, **options).act(each.view(seat)) for each in (state, other)]
        assert orders[0] == orders[1]
    assert varied >= {"hidden_platoons", "turn_limit", "dice"}
