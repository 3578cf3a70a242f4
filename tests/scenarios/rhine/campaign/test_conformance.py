"""The campaign keeps the library's contracts."""

import pytest
from gymnasium.utils.env_checker import check_env

import umpire_ai as ua
from tests.scenarios.rhine.conformance import check_game
from umpire_ai import envs


@pytest.mark.parametrize("forces", [1, 3])
def test_the_campaign_passes_check_game(forces):
    game = ua.load_game("race-for-the-rhine", forces=forces, placement="quick")
    assert game.seats == {1: ("allies", "germans"), 3: ("force-1", "force-2", "force-3", "germans")}[forces]
    check_game(game, games=1, checkpoints=4, samples=1)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["race-for-the-rhine", "rhine-battle"])
def test_the_env_passes_gymnasiums_check(name):
    env = envs.make(name, opponent="random")
    check_env(env)
    observation, info = env.reset(seed=1)
    assert observation in env.observation_space and info["action_mask"].any()


@pytest.mark.parametrize("forces", [0, 5])
def test_one_to_four_forces_may_race(forces):
    with pytest.raises(ua.UmpireError, match="forces"):
        ua.load_game("race-for-the-rhine", forces=forces)


def test_the_company_option_settles_only_the_first_force():
    state = ua.load_game("race-for-the-rhine", forces=2, company="us-armored").new_state(1)
    assert (state.to_move, [force.company for force in state.position.forces]) == (1, ["us-armored", ""])
