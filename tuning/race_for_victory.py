"""Fits the evaluation of A Race for Victory to games between doctrines that sometimes try another order."""

import umpire_ai as ua
from benchmarks.common import run_all
from policies.doctrine.race_for_victory import evaluation
from policies.doctrine.race_for_victory.adviser import Adviser
from tuning.files import Numbers
from tuning.fitting import fitted, regress_upwards

SEEDS = range(20_000, 21_400)
RANDOM_PERCENT = 20
CHITS_APART = 12


def play(seed: int) -> list[tuple[list[float], float]]:
    """Positions, each with the game's value to NATO on a scale from 0 to 1."""
    state, adviser, dice = ua.load_game("race-for-victory").new_state(seed), Adviser(seed), ua.Dice.seeded(seed, "whim")
    positions: dict[int, list[float]] = {}
    while not state.is_over:
        position = state.position
        if position.clock // CHITS_APART not in positions:
            positions[position.clock // CHITS_APART] = evaluation.features(position)
        orders = adviser.candidates(state.view(state.to_move))
        state.apply((dice.pick(orders) if dice.percent(RANDOM_PERCENT) else orders[0])[0])
    return [(features, (1 + evaluation.evaluate(state.position)) / 2) for features in positions.values()]


def fit(jobs: int) -> dict[str, Numbers]:
    free = [n for n, name in enumerate(evaluation.FEATURES) if name.startswith("constant")]
    games = run_all(play, SEEDS, jobs)
    weights = fitted("A Race for Victory", evaluation.FEATURES, games, lambda rows: regress_upwards(rows, free))
    return {"race_for_victory/evaluation.toml": {"": weights}}
