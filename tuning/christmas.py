"""Fits the evaluation that search uses in Christmas on the Rhine, to games between two doctrines."""

from typing import Any

import umpire_ai as ua
from benchmarks.common import run_all
from policies.doctrine.christmas import evaluation
from policies.doctrine.christmas.plans import plans_for
from scenarios.christmas.data.rulebook import SEATS
from scenarios.christmas.position import OVER
from scenarios.christmas.steps.flow import FLOW
from tuning.files import Numbers
from tuning.fitting import fitted

SEEDS = range(20_000, 24_000)
# Search strays from doctrine, so these games do too: this share of orders is any of the plausible ones.
STRAY_PERCENT = 15
Record = tuple[int, list[tuple[int, list[float]]]]
"""The winner, and the holder of the airmen and the features as each round began."""


def play(seed: int) -> Record:
    state: Any = ua.load_game("christmas-on-the-rhine").new_state(seed)
    position, dice, rounds = state.position, ua.Dice.seeded(seed, "stray"), {}
    while position.step != OVER:
        if position.round > 1 and position.round not in rounds:
            rounds[position.round] = position.airmen.side, evaluation.features(position)
        strays = dice.percent(STRAY_PERCENT)
        FLOW.advance(position, dice.pick(plans_for(position, strays).shortlist(4, 10.0, 2)).action)
    return position.winner, list(rounds.values())


def fit(jobs: int) -> dict[str, Numbers]:
    records, numbers = run_all(play, SEEDS, jobs), {}
    for holder, held_by in zip((0, 1, -1), evaluation.HOLDERS, strict=True):
        for side, seat in enumerate(SEATS):
            name = f"{held_by}_hold_{seat}_win"
            games = [[(facts, winner == side) for at, facts in rounds if at == holder] for winner, rounds in records]
            numbers[name] = fitted(name, evaluation.FEATURES, games)
    return {"christmas/evaluation.toml": numbers}
