"""Every installed game passes each library's own checker, and the adapters do what those checkers leave untested."""

import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python import rl_environment
from pettingzoo.test import api_test, seed_test

import umpire_ai as ua
import umpire_ai.envs.openspiel
from scenarios.race_for_victory.display import observation as victory
from scenarios.rhine.battle.display.observation import GROUND, MARKS, PLATOON
from scenarios.rhine.campaign.display.observation import MAP_PLANES
from umpire_ai import envs

TOY = "tests.toy:Toy"
DUPLICATES = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
# Options that keep the tests of whole games quick.
BRIEF = {"race-for-victory": {"turn_limit": 3}, "toppling-the-reich": {"turn_limit": 1}}
every_game = pytest.mark.parametrize("name", ua.list_games())


def aec_episode(env, rng):
    """Each agent's turns from here on: the agent, its reward, and how it stands."""
    turns = []
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        turns.append((agent, reward, terminated, truncated, observation["observation"].sum()))
        env.step(None if terminated or truncated else rng.choice(np.flatnonzero(observation["action_mask"])))
    return turns


def gym_rewards(env, seed):
    env.reset(seed=seed)
    rewards, over, doctrine = [], False, ua.load_policy("doctrine")
    while not over:
        _, reward, over, _, _ = env.step(doctrine.act(env.view))
        rewards.append(reward)
    return rewards


@every_game
@pytest.mark.parametrize("seat", [0, 1])
def test_gymnasiums_checker(name, seat):
    check_env(envs.make(name, seat, "random"))


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")  # It would prefer agents called player_0, and no masks.
def test_pettingzoos_checkers(name):
    api_test(envs.make_aec(name), num_cycles=200)
    seed_test(lambda: envs.make_aec(name), num_cycles=100)


@every_game
def test_openspiels_checker(name):
    pyspiel.random_sim_test(
        envs.make_openspiel(name, **BRIEF.get(name, {})), num_sims=1, serialize=False, verbose=False
    )


@every_game
def test_each_adapter_plays_the_game_of_its_seed(name):
    options = envs.make(name, **BRIEF.get(name, {})).game.options
    state = ua.load_game(name, **options).new_state(5)
    aec, spiel, rng = (
        envs.make_aec(name, **BRIEF.get(name, {})),
        envs.make_openspiel(name, seed=5, **BRIEF.get(name, {})).new_initial_state(),
        np.random.default_rng(1),
    )
    aec.reset(seed=5)
    while not state.is_over:
        seat, legal = state.to_move, state.legal_actions()
        assert (aec.agent_selection, spiel.current_player()) == (aec.possible_agents[seat], seat)
        assert list(np.flatnonzero(aec.last()[0]["action_mask"])) == spiel.legal_actions() == legal
        action = rng.choice(legal)
        for apply in (state.apply, aec.step, spiel.apply_action):
            apply(action)
    assert list(aec.rewards.values()) == spiel.returns() == state.returns()
    assert np.array_equal(aec.observe(aec.possible_agents[0])["observation"], state.view(0).tensor())
    assert np.array_equal(spiel.observation_tensor(1), state.view(1).tensor().ravel())


@every_game
def test_shaped_rewards_add_up_to_the_return(name):
    brief = BRIEF.get(name, {})
    plain, shaped = (gym_rewards(envs.make(name, 0, "random", shaping=weight, **brief), 3) for weight in (0, 0.5))
    assert not any(plain[:-1])
    assert any(shaped[:-1])
    assert sum(shaped) == pytest.approx(plain[-1])


def test_shaped_rewards_add_up_for_every_agent():
    totals = []
    for weight in (0, 1):
        env = envs.make_aec("race-for-the-rhine", forces=2, shaping=weight)
        env.reset(seed=1)
        turns = aec_episode(env, np.random.default_rng(1))
        totals.append([sum(turn[1] for turn in turns if turn[0] == agent) for agent in env.possible_agents])
    assert totals[1] == pytest.approx(totals[0])
    assert sum(turn[1] != 0 for turn in turns) > 3


def test_advancing_is_rewarded():
    env, doctrine, earned = (
        envs.make("rhine-battle", shaping=1, weather="fair", light="day"),
        ua.load_policy("doctrine"),
        0,
    )
    env.reset(seed=1)
    while env.view.known.step != "movement":
        env.step(doctrine.act(env.view))
    while env.view.known.step == "movement" and env.view.known.turn == 1:
        earned += env.step(doctrine.act(env.view))[1]
    assert earned > 0


def test_a_step_limit_truncates_and_does_not_terminate():
    gym, aec = envs.make("rhine-battle", max_steps=3), envs.make_aec("rhine-battle", max_steps=3)
    gym.reset(seed=1)
    assert [gym.step(gym.action_space.sample())[2:4] for _ in range(3)] == [(False, False)] * 2 + [(False, True)]
    with pytest.raises(ua.IllegalActionError, match="reset"):
        gym.step(gym.action_space.sample())
    aec.reset(seed=1)
    assert [turn[2:4] for turn in aec_episode(aec, np.random.default_rng(1))] == [(False, False)] * 3 + [
        (False, True)
    ] * 2


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_envs_play_through_resets(mode):
    context = {"context": "spawn"} if mode == "async" else {}
    many = gymnasium.make_vec(
        "umpire_ai.envs:umpire_ai/rhine-battle-v0", 2, mode, vector_kwargs=context, opponent="random", max_steps=30
    )
    one = envs.make("rhine-battle", opponent="random")
    (observations, info), ends = many.reset(seed=8), 0
    assert np.array_equal(observations[1], one.reset(seed=9)[0])
    for _ in range(70):
        _, _, terminated, truncated, info = many.step(many.action_space.sample(tuple(info["action_mask"])))
        ends += sum(terminated | truncated)
    many.close()
    assert ends >= 4


@every_game
@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_every_env_is_duplicated_in_mid_game(name, duplicate):
    gym, aec = envs.make(name, 0, "random", shaping=1), envs.make_aec(name, max_steps=60)
    spiel = envs.make_openspiel(name, seed=0).new_initial_state()
    gym.reset(seed=2)
    aec.reset(seed=2)
    for _ in range(9):
        gym.step(gym.view.legal_actions()[-1] if gym.view.decision < 3 else gym.view.legal_actions()[0])
        aec.step(aec.view(aec.agent_selection).legal_actions()[0])
        spiel.apply_action(spiel.legal_actions()[0])
    twins, action = [duplicate(thing) for thing in (gym, aec, spiel)], gym.view.legal_actions()[0]
    assert gymnasium.utils.env_checker.data_equivalence(twins[0].step(action), gym.step(action), exact=True)
    assert aec_episode(twins[1], np.random.default_rng(1)) == aec_episode(aec, np.random.default_rng(1))
    assert (str(twins[2]), twins[2].history()) == (str(spiel), spiel.history())
    twins[2].apply_action(spiel.legal_actions()[0])
    assert str(twins[2]) != str(spiel)


def test_the_board_renders_as_text_and_svg():
    pictures = []
    for env in [make(TOY, render_mode=mode) for make in (envs.make, envs.make_aec) for mode in ("ansi", "svg")]:
        env.reset(seed=1)
        pictures.append(env.render())
    assert all("S1" in picture and "G1" not in picture for picture in pictures)
    assert [ElementTree.fromstring(picture).tag[-3:] for picture in pictures[1::2]] == ["svg"] * 2


def test_openspiel_deals_a_new_seed_to_each_new_state_and_none_to_a_clone():
    game = envs.make_openspiel(TOY, seed=3)
    first = game.new_initial_state()
    clone = first.clone()
    first.observation_tensor(0)
    second = game.new_initial_state()
    expected = [ua.load_game(TOY).new_state(seed).to_dict() for seed in (3, 3, 4)]
    assert [state.umpire.to_dict() for state in (first, clone, second)] == expected


def test_openspiel_states_that_are_observed_together_are_different_games():
    game = envs.make_openspiel(TOY, seed=0)
    states, observer = [game.new_initial_state() for _ in range(4)], game.make_py_observer()
    for state in states[:2]:
        state.information_state_tensor(0)
    for state in states[2:]:
        game.observation_tensor_shape()
        observer.set_from(state, 0)
    expected = [ua.load_game(TOY).new_state(seed).to_dict() for seed in range(4)]
    assert [state.umpire.to_dict() for state in states] == expected


def first_state(game):
    return game.new_initial_state().umpire.to_dict()


@every_game
def test_openspiel_loads_every_game_by_name(name):
    game = pyspiel.load_game(f"umpire_{name.replace('-', '_')}", {"seed": 4})
    assert first_state(game) == first_state(envs.make_openspiel(name, seed=4))
    assert pyspiel.load_game(game.get_type().short_name).new_initial_state().is_chance_node()


def test_openspiels_parameters_are_the_options():
    game = pyspiel.load_game("umpire_rhine_battle(points=2100,prepared=no,weather=snow,pool=3,silent_detection=true)")
    options = {"points": 2100, "prepared": False, "weather": "snow", "pool": 3, "silent_detection": True}
    for twin in (game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert twin.rules.options == envs.make_openspiel("rhine-battle", **options).rules.options
    assert pyspiel.load_game("umpire_race_for_the_rhine(forces=3)").num_players() == 4
    with pytest.raises(ua.OptionError, match="weather"):
        pyspiel.load_game("umpire_rhine_battle(weather=hail)")


def test_openspiels_checker_passes_a_game_that_is_given_its_seed():
    pyspiel.random_sim_test(envs.make_openspiel(TOY, seed=3), num_sims=5, serialize=False, verbose=False)


@every_game
def test_seeding_openspiels_rl_environment_repeats_its_games(name):
    def opening():
        step = env.reset()
        for _ in range(10):
            step = env.step([step.observations["legal_actions"][step.current_player()][0]])
        return str(env.get_state)

    env, games = rl_environment.Environment(envs.make_openspiel(name)), []
    for seed in (1, 1, 2):
        env.seed(seed)
        games.append((opening(), opening()))
    assert games[0] == games[1]
    assert len({*games[0], *games[2]}) == 4


@pytest.mark.parametrize("duplicate", [*DUPLICATES, lambda state: state.clone()])
def test_chance_nodes_spell_the_seed_in_bytes(duplicate):
    first = envs.make_openspiel(TOY).new_initial_state()
    for outcome in (0, 0, 2):
        first.apply_action(outcome)
    second = duplicate(first)
    with pytest.raises(ua.IllegalActionError, match="chance node"):
        first.apply_action(256)
    first.apply_action(1)
    assert second.is_chance_node() and not first.is_chance_node()
    second.apply_action(255)
    expected = [ua.load_game(TOY).new_state(seed).to_dict() for seed in (513, 767)]
    assert [duplicate(state).umpire.to_dict() for state in (first, second)] == expected


@every_game
def test_pettingzoo_samples_legal_actions_without_a_mask(name):
    env, drawn = envs.make_aec(name, max_steps=60), set()
    env.reset(seed=1)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    for _ in range(60):
        if any(env.terminations.values()):  # A campaign with no battle is soon over.
            env.reset()
        agent = env.agent_selection
        action = env.action_space(agent).sample()
        assert action in env.view(agent).legal_actions()
        drawn.add(action)
        env.step(action)
    assert len(drawn) > 10


def first_view(env):
    return (env.view if isinstance(env, envs.UmpireEnv) else env.view("allies")).to_dict()


@pytest.mark.parametrize("make", [envs.make, envs.make_aec])
def test_the_options_of_a_reset_hold_for_that_episode(make):
    env, snowy = make("rhine-battle", points=2100, weather="fair"), make("rhine-battle", points=2100, weather="snow")
    env.reset(seed=1)
    fair = first_view(env)
    env.reset(seed=1, options={"weather": "snow"})
    snowy.reset(seed=1)
    assert first_view(env) == first_view(snowy) != fair
    assert env.game.options == snowy.game.options
    env.reset(seed=1)
    assert first_view(env) == fair


@pytest.mark.parametrize("make", [envs.make, envs.make_aec])
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"forcs": 1}, "forces"),
        ({"forces": 99}, "forces"),
        ({"forces": 2}, "new env"),
        ("forces", "dict"),
        ({1: 2}, "dict"),
    ],
)
def test_options_that_a_reset_cannot_follow_are_refused(make, options, words):
    env = make("race-for-the-rhine")
    with pytest.raises(ua.OptionError, match=words):
        env.reset(seed=1, options=options)
    assert env.game.options["forces"] == 1


def test_a_resampled_state_has_the_same_information_and_other_secrets():
    state = envs.make_openspiel("rhine-battle", seed=0).new_initial_state()
    worlds = [state.resample_from_infostate(0, lambda n=n: n / 10) for n in range(3)]
    assert {world.information_state_string(0) for world in worlds} == {state.information_state_string(0)}
    assert len({world.information_state_string(1) for world in [state, *worlds]}) == 4


@pytest.mark.parametrize("make", [envs.make, envs.make_aec])
@pytest.mark.parametrize("wrong", [{"shaping": 1}, {"shaping": -1}, {"max_steps": 0}, {"render_mode": "human"}])
def test_mistakes_are_refused_at_once(make, wrong):
    with pytest.raises(ua.OptionError):
        make(TOY, **wrong)


def test_every_plane_is_documented():
    page = (Path(__file__).parents[3] / "docs/envs.md").read_text(encoding="utf-8")
    names = (*GROUND, *MARKS, *PLATOON, *MAP_PLANES, *victory.GROUND, *victory.MARKS, *victory.UNITS)
    assert [name for name in names if f"`{name}`" not in page] == []
