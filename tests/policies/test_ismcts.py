import pytest

import umpire_ai as ua
from policies import ismcts
from tests.test_examples import MINEFIELD


def one_move_from_the_edge():
    """The tank's last move wins only if it goes straight on."""
    state = ua.load_game(MINEFIELD, mines=2).new_state(1)
    for action in (7, 8, 11, 12, 18, 19, 25, 32, 39):
        state.apply(action)
    return state.view(0)


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_a_winning_move(seed):
    assert ua.load_policy("ismcts", seed, simulations=60).act(one_move_from_the_edge()) == 46


def test_the_clock_stops_it_with_its_best_move_so_far(monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr(ismcts, "perf_counter", lambda: next(ticks))
    assert ua.load_policy("ismcts:seconds=60").act(one_move_from_the_edge()) == 46
    assert next(ticks) == 61


@pytest.mark.parametrize("wrong", ["simulations=1", "simulations=2.5", "seconds=0", "seconds=soon", "depth=2"])
def test_wrong_options_are_refused(wrong):
    with pytest.raises(ua.OptionError, match=wrong.partition("=")[0]):
        ua.load_policy(f"ismcts:{wrong}")
