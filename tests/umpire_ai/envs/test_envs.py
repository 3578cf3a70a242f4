import copy
import pickle
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import umpire_ai as ua
from scenarios.rhine.design import library
from tests.toy import GIVE_UP, SEARCH, Toy
from umpire_ai import envs, registry

TOY = "tests.toy:Toy"


class Quitter:
    def act(self, view):
        return view.legal_actions()[-1]


def episode(env):
    """Play on with sampled actions, and return all that was seen."""
    seen, over = [], False
    while not over:
        observation, reward, over, truncated, info = env.step(env.action_space.sample())
        assert not truncated
        seen.append((observation.tobytes(), reward, info["action_mask"].tobytes()))
    return seen


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seat", [0, 1])
def test_gymnasium_s_checker_passes(seat):
    check_env(envs.make(TOY, seat, "random"))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("seed", range(4))
def test_an_episode_is_the_match_with_that_seed(seat, seed):
    env = envs.make(TOY, seat, "random", turns=6)
    match = ua.Match(Toy(turns=6), seed, [None if n == seat else "random" for n in (0, 1)])
    match.advance()
    observation, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    over = False
    while not over:
        assert np.array_equal(observation, match.state.view(seat).tensor())
        assert list(np.flatnonzero(info["action_mask"])) == match.state.legal_actions()
        assert np.array_equal(env.action_masks(), info["action_mask"])
        action = env.action_space.sample()
        match.apply(action)
        match.advance()
        observation, reward, over, _, info = env.step(action)
        assert (reward, over) == (match.state.returns()[seat], match.state.is_over)
    with pytest.raises(ua.IllegalActionError, match="reset"):
        env.step(0)


def test_unseeded_resets_give_new_games():
    env = envs.make(TOY, 1, "random")
    env.reset(seed=1)
    assert len({env.reset()[0].tobytes() for _ in range(10)}) > 3


def test_a_game_that_ends_before_the_learner_s_turn_takes_action_0():
    env = envs.make(TOY, 1, Quitter(), give_up=True)
    _, info = env.reset(seed=1)
    assert list(np.flatnonzero(info["action_mask"])) == [0]
    assert env.step(0)[1:3] == (1.0, True)


def test_an_illegal_action_is_refused_and_play_goes_on():
    env = envs.make(TOY, 0, "random")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)
    env.reset(seed=1)
    with pytest.raises(ua.IllegalActionError):
        env.step(np.int64(SEARCH))
    env.step(1)
    assert env.view.decision == 1


def test_only_the_very_action_sampled_before_a_reset_is_forgiven():
    env = envs.make(TOY, 0, "random")
    env.reset(seed=1)
    env.step(1)
    stale = env.action_space.sample()
    env.reset(seed=1)
    with pytest.raises(ua.IllegalActionError):
        env.step(int(stale))
    env.step(stale)


def test_sampling_takes_an_explicit_mask():
    env = envs.make(TOY, 0, "random")
    assert env.action_space.sample(np.arange(Toy.num_actions) == 7) == 7


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_env_is_duplicated_in_mid_game(duplicate):
    env = envs.make(TOY, 0, "random")
    env.reset(seed=2)
    env.action_space.seed(2)
    env.step(1)
    twin = duplicate(env)
    assert twin.view.decision == 1
    assert episode(twin) == episode(env)


def test_ansi_rendering_draws_the_learner_s_board_only():
    drawings = []
    for seat in (0, 1):
        env = envs.make(TOY, seat, "random", render_mode="ansi")
        env.reset(seed=1)
        drawings.append(env.render())
    assert [("S1" in text, "G1" in text) for text in drawings] == [(True, False), (True, True)]


def test_every_installed_game_is_registered():
    for name in ua.list_games():
        assert gymnasium.spec(f"umpire_ai/{name}-v0").kwargs == {"name": name}
    env = gymnasium.make("umpire_ai.envs:umpire_ai/rhine-battle-v0", name=TOY, opponent="random", turns=9)
    env.reset(seed=1)
    assert (env.game.turns, env.action_masks().sum()) == (9, 2)


def test_placement_is_quick_unless_chosen(monkeypatch):
    monkeypatch.setattr(registry, "game_options", lambda name: {"properties": {"placement": {}}})
    monkeypatch.setattr(registry, "load_game", lambda name, **options: options)
    assert registry.training_game("any", {}) == {"placement": "quick"}
    assert registry.training_game("any", {"placement": "random"}) == {"placement": "random"}


@pytest.mark.parametrize("wrong", [{"seat": 2}, {"opponent": "randon"}, {"opponent": None}, {"render_mode": "x"}])
def test_mistakes_are_refused_at_once(wrong):
    with pytest.raises(ua.OptionError):
        envs.make(TOY, **{"opponent": "random", **wrong})


def test_an_opponent_is_drawn_by_the_seed_and_named():
    env, drawn = envs.make(TOY, 1, ["random", Quitter()], give_up=True), []
    for seed in [*range(12), *range(12)]:
        name = env.reset(seed=seed)[1]["opponent"]
        alone = envs.make(TOY, 1, {"random": "random", "Quitter": Quitter()}[name], give_up=True)
        alone.reset(seed=seed)
        assert env.view.to_dict() == alone.view.to_dict()
        assert env.step(env.action_space.sample())[4]["opponent"] == name
        drawn.append(name)
    assert drawn[:12] == drawn[12:]
    assert set(drawn) == {"random", "Quitter"}


@pytest.mark.parametrize("opponents", [[], ["random", None], ["random", "randon"], ["random", 3]])
def test_a_wrong_list_of_opponents_is_refused_at_once(opponents):
    with pytest.raises(ua.OptionError):
        envs.make(TOY, 0, opponents)


def test_the_last_info_alone_has_the_outcome():
    gym, aec = envs.make(TOY, 0, "random", give_up=True), envs.make_aec(TOY, give_up=True)
    gym.reset(seed=1)
    aec.reset(seed=1)
    aec.step(1)
    assert ["outcome" in info for info in (gym.step(1)[4], *aec.infos.values())] == [False] * 3
    aec.step(GIVE_UP)
    outcomes = [info["outcome"] for info in (gym.step(GIVE_UP)[4], *aec.infos.values())]
    assert [(outcome.winners, outcome.reason) for outcome in outcomes] == [((1,), "The scout gave up.")] * 3


def test_a_scenario_file_is_read_once(tmp_path):
    file = Path(shutil.copy(library.find("start-line"), tmp_path))
    env = envs.make("rhine-battle", opponent="random")
    first, _ = env.reset(seed=1, options={"scenario": file})
    file.unlink()
    assert not np.array_equal(env.reset(seed=1)[0], first)
    assert np.array_equal(env.reset(seed=1, options={"scenario": file})[0], first)
