"""The entity observation has every unit and every legal order, rightly linked, and no secret."""

import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test

import umpire_ai as ua
from pathing import HexGrid
from umpire_ai import envs

AMBUSH = f"{Path(__file__).parents[3]}/examples/ambush.py:Ambush"
every_game = pytest.mark.parametrize("name", [*ua.list_games(), AMBUSH], ids=lambda name: name.split(":")[-1])


def moments(name, steps=150, **options):
    """Every fifth decision of a random game: the env, the mover's view and its observation."""
    env, rng = envs.make_aec(name, observation="entities", **options), random.Random(1)
    env.reset(seed=1)
    for step, agent in enumerate(env.agent_iter(steps)):
        view = env.view(agent)
        if not view.legal_actions():
            return
        if step % 5 == 0:
            yield env, view, env.observe(agent)
        rash = {order["action"] for order in view.orders() if order["verb"] == "withdraw"}
        env.step(rng.choice([action for action in view.legal_actions() if action not in rash]))


def named(columns, row):
    return dict(zip(columns, row.tolist(), strict=True))


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo would prefer plain arrays, and agents called player_0.
def test_each_librarys_checker(name):
    check_env(envs.make(name, 0, "random", observation="entities"), skip_render_check=True)
    api_test(envs.make_aec(name, observation="entities"), num_cycles=10)


@every_game
def test_the_tables_are_the_facts(name):
    for env, view, seen in moments(name):
        layout, units, grid = env.entities, view.units(), HexGrid(*seen["map"].shape[:0:-1])
        assert seen in env.observation_space(env.agent_selection)
        assert seen["units"][:, 0].sum() == len(units) and not seen["units"][len(units) :].any()
        for unit, row, hex_ in zip(units, seen["units"], seen["unit_hexes"], strict=False):
            numbers = named(layout.unit_columns, row)
            assert (grid.label(int(hex_)) if hex_ >= 0 else None) == unit["hex"]
            assert numbers[f"symbol:{unit['symbol']}"] == 1
            assert [key for key in numbers.keys() & unit.keys() if abs(numbers[key] - unit[key]) > 1e-3] == []
        assert np.flatnonzero(seen["action_mask"]).tolist() == view.legal_actions()
        assert (seen["links"][seen["action_mask"] == 0] == -1).all()
        for order in view.orders():
            verb, unit, target, hex_ = seen["links"][order["action"]].tolist()
            assert layout.verbs[verb] == order["verb"] or not view.game.vocabulary
            assert [units[n]["id"] if n >= 0 else None for n in (unit, target)] == [*map(order.get, ("unit", "target"))]
            assert (grid.label(hex_) if hex_ >= 0 else None) == order.get("hex")
            watchers = {units[n]["id"] for n in np.flatnonzero(seen["seen_by"][order["action"]])}
            assert watchers == set((units[unit] if hex_ < 0 <= unit else order).get("seen_by", ()))
            facts = order | {f"odds:{key}": odds for key, odds in order.get("odds", {}).items()}
            expected = [facts.get(column, 0) for column in layout.order_columns]
            assert np.array_equal(seen["orders"][order["action"]], np.array(expected, np.float32))


@every_game
def test_it_is_the_same_in_every_world_that_a_seat_cannot_tell_apart(name):
    for step, (env, _, _) in enumerate(moments(name, steps=80)):
        for seat, agent in enumerate(env.possible_agents):
            world = env.view(agent).sample(step)
            assert data_equivalence(env.entities.observe(world.view(seat)), env.observe(agent), exact=True)


def test_it_shows_the_types_of_platoons_yet_to_be_fielded():
    env = envs.make("rhine-battle", opponent="random", observation="entities", company="british-armoured")
    seen, layout = env.reset(seed=1)[0], env.entities
    fielding = seen["links"][:, 0] == layout.verbs.index("field")
    offered = [named(layout.unit_columns, row) for row in seen["units"][seen["links"][fielding, 1]]]
    assert {"symbol:armour", "symbol:infantry", "symbol:recce"} <= {k for unit in offered for k in unit if unit[k]}
    assert {(unit["on_map"], unit["mine"], unit["state:unpicked"]) for unit in offered} == {(0, 1, 1)}


def test_stacked_platoons_each_have_their_row():
    env = envs.make("rhine-battle", opponent="random", observation="entities")
    seen, _ = env.reset(seed=1)
    while not env.view.known.turn:  # Each deploys in the first hex that will have it.
        seen, *_ = env.step(env.view.legal_actions()[0])
    hexes = [counter.hex for counter in env.view.board().counters if counter.hex]
    assert (seen["unit_hexes"] >= 0).sum() == len(hexes) > len(set(hexes))


@pytest.mark.parametrize(("mission", "goal"), [("breakthrough", "exit"), ("objectives", "key ground")])
def test_the_map_has_the_goals_with_the_sign_of_whose_they_are(mission, goal):
    env = envs.make_aec("rhine-battle", observation="entities", mission=mission)
    env.reset(seed=1)
    plane = env.entities.planes.index(f"goal:{goal.replace(' ', '_')}")
    marked = {mark.hex for mark in env.view("allies").board().marks if mark.kind == goal}
    allied, german = (env.observe(agent)["map"][plane].ravel() for agent in env.possible_agents)
    assert {HexGrid(28, 16).label(int(hex_)) for hex_ in np.flatnonzero(allied == 1)} == marked != set()
    assert np.array_equal(german, -allied)


def test_too_many_units_are_refused_and_not_cut():
    env = envs.make("rhine-battle", opponent="random", observation="entities")
    env.entities.most_units = 3
    with pytest.raises(ua.PluginError, match="most_units"):
        env.reset(seed=1)


def test_the_gymnasium_envs_mask_is_its_infos_to_the_end_and_it_pickles():
    env, over = envs.make(AMBUSH, 0, "random", observation="entities"), False
    env.reset(seed=1)
    env = pickle.loads(pickle.dumps(env))
    while not over:
        seen, _, over, _, info = env.step(env.view.legal_actions()[0])
        assert np.array_equal(seen["action_mask"], info["action_mask"])


@pytest.mark.parametrize("make", [envs.make, envs.make_aec])
def test_what_it_cannot_be_made_for_is_refused(make):
    with pytest.raises(ua.OptionError, match="toolkit"):
        make("tests.toy:Toy", observation="entities")
    with pytest.raises(ua.OptionError, match="'planes' or 'entities'"):
        make("rhine-battle", observation="entity")
