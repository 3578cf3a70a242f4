"""Where the optimiser puts the Germans."""

from statistics import mean

import numpy as np
import pytest

import umpire_ai as ua
from scenarios.rhine.battle.rules.setup import hidden_placement as hiding
from scenarios.rhine.battle.table import COLUMNS, FAR_EDGE, GRID
from umpire_ai.optimise.placement import attack_lanes
from umpire_ai.optimise.solver import watching
from umpire_ai.registry import training_game


def battles(placement, seeds, **options):
    game = ua.load_game("rhine-battle", placement=placement, **{"prepared": False, "sector": "panzer", **options})
    return [game.new_state(seed).position for seed in range(seeds)]


def on_foot(battle, sort):
    return [p for p in battle.germans if p.sort == sort and p.kind.counts and not p.kind.battery]


@pytest.mark.rule("RFR-15.1")
@pytest.mark.parametrize("placement", ["thorough", "quick"])
def test_on_an_open_edge_two_platoons_of_guns_take_a_flank_each(placement):
    batteries = [on_foot(battle, "gun") for battle in battles(placement, 6, mission="open-edge")]
    flanks = [sorted(2 * GRID.column(p.hex) // COLUMNS for p in guns) for guns in batteries if len(guns) == 2]
    assert len(flanks) >= 3
    assert flanks == [[0, 1]] * len(flanks)


def test_armour_waits_nearer_the_middle_than_chance_would_put_it():
    tanks = [p for battle in battles("quick", 20) for p in battle.germans if p.sort == "armour" and p.kind.counts]
    # Anywhere among 28 columns is 7 from the middle, on average.
    assert mean(abs(GRID.column(p.hex) - 13.5) for p in tanks) < 5


@pytest.mark.rule("BAT-2.13", "BAT-12.2")
@pytest.mark.parametrize("mission", ["breakthrough", "objectives"])
def test_infantry_stand_guard_at_as_many_places_as_they_can(mission):
    for battle in battles("quick", 6, mission=mission, sector="infantry"):
        roads = [hex_ for hex_ in FAR_EDGE if battle.table.on_road[hex_]]
        places, reach = (roads, 2) if mission == "breakthrough" else (battle.mission.key_ground, 1)
        infantry = on_foot(battle, "infantry")
        guarded = [any(GRID.distance(p.hex, place) <= reach for p in infantry) for place in places]
        assert sum(guarded) >= min(len(places), len(infantry)) > 0


def test_an_attack_forms_up_opposite_one_piece_of_key_ground():
    for battle in battles("quick", 4, mission="defence"):
        columns = [
            GRID.column(p.hex) for p in battle.germans if p.kind.counts and p.mobility.open > 1 and not p.kind.battery
        ]
        assert any(all(abs(c - GRID.column(place)) <= 6 for c in columns) for place in battle.mission.key_ground)


def test_in_training_each_seed_has_its_own_table_and_force_unless_a_pool_is_chosen():
    def set_ups(**options):
        game = training_game("rhine-battle", {"terrain": "farm", "sector": "infantry", **options})
        return [game.new_state(seed) for seed in range(8)]

    with watching() as solves:
        states = set_ups()
    assert solves == []
    assert len({state.position.table.picture for state in states}) == 8
    assert len({tuple((p.kind.key, p.alive) for p in state.position.germans) for state in states}) == 8
    assert states[0].game.state_from_dict(states[0].to_dict()).position.encounter.house.pool is None
    assert len({state.position.table.picture for state in set_ups(pool=0)}) <= 6


def test_a_toll_by_lane_is_the_sum_of_the_tolls_on_its_hexes():
    [battle] = battles("policy", 1, prepared=True)
    goals = hiding.goals_for(battle)
    survey, lanes = hiding.survey_of(battle.table, goals), hiding.lanes_of(battle.table, goals, 9)
    routes = attack_lanes(survey.approaches, 9)
    pairs = list(zip(hiding.pieces_of(battle, survey, 1), hiding.pieces_of(battle, survey, 1, lanes), strict=True))
    assert {whole.layer for whole, _ in pairs} == {0, 1}
    for whole, short in pairs:
        sums = [whole.toll[route.approach][:, route.hexes[1:]].sum(axis=1) for route in routes]
        assert short.toll[0, :, 1:] == pytest.approx(np.transpose(sums), rel=1e-4)
        assert whole.merit is None or short.merit == pytest.approx(whole.merit, rel=1e-4, abs=1e-3)
