"""Where the optimiser puts the Germans."""

from statistics import mean

import pytest

import umpire_ai as ua
from scenarios.rhine.battle.table import COLUMNS, GRID


def forces(placement, seeds):
    game = ua.load_game("rhine-battle", placement=placement, prepared=False, sector="panzer")
    return [game.new_state(seed).position.germans for seed in range(seeds)]


@pytest.mark.rule("RFR-15.1")
@pytest.mark.parametrize("placement", ["thorough", "quick"])
def test_two_platoons_of_guns_take_a_flank_each(placement):
    batteries = [[p for p in force if p.sort == "gun" and not p.kind.battery] for force in forces(placement, 6)]
    flanks = [sorted(2 * GRID.column(p.hex) // COLUMNS for p in guns) for guns in batteries if len(guns) == 2]
    assert len(flanks) >= 3
    assert flanks == [[0, 1]] * len(flanks)


def test_armour_waits_nearer_the_middle_than_chance_would_put_it():
    tanks = [p for force in forces("quick", 20) for p in force if p.sort == "armour" and p.kind.counts]
    # Anywhere among 28 columns is 7 from the middle, on average.
    assert mean(abs(GRID.column(p.hex) - 13.5) for p in tanks) < 5
