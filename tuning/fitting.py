"""Logistic regression, and the campaign's odds fitted by it to the brain's battles."""

from collections.abc import Callable, Collection

import numpy as np

from benchmarks.common import run_all
from policies.brain.commander import Commander
from policies.brain.scoring import STYLES
from policies.doctrine.rhine import campaign
from scenarios.rhine.battle.game import new_battle
from scenarios.rhine.forces.roster import ready_roster
from tuning.battles import game_of, worn
from tuning.files import Numbers
from umpire_ai import Dice

SEEDS = range(10_000, 12_000)
HELD_OUT = 400
RIDGE = 1.0


def fight(seed: int) -> list[tuple[list[float], bool]]:
    """A contact of the campaign. Half are fought by a worn company."""
    dice, missions = Dice.seeded(seed, "wear"), game_of(1500, "breakthrough").book.campaign_missions
    mission = missions.town_or_bridge if dice.percent(30) else missions.contact
    fresh = game_of(1500 if seed % 3 else 2100, mission).new_state(seed).position
    book, encounter, company = fresh.book, fresh.encounter, dice.pick(list(fresh.book.companies))
    roster = worn(ready_roster(book, company), dice) if seed % 2 else ready_roster(book, company)
    forces = (encounter.forces[0]._replace(nation=book.companies[company].nation),)
    battle = new_battle(book, encounter._replace(forces=forces), [roster], seed, None)
    Commander(battle, [STYLES[0]] * 2).play()
    before = campaign.features(book, [roster], encounter.size, encounter.landscape, encounter.weather)
    return [(before, battle.result.allied_win)]


def regress(rows: list[tuple[list[float], bool]]) -> np.ndarray:
    """Newton's method, with a ridge penalty."""
    x, won = np.array([row[0] for row in rows]), np.array([row[1] for row in rows], float)
    weights = np.zeros(x.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * p * (1 - p)) @ x + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (won - p) - RIDGE * weights)
    return weights


def regress_upwards(rows: list[tuple[list[float], bool]], free: Collection[int]) -> np.ndarray:
    """Only the `free` weights may be negative. Search would exploit a wrong sign that merely goes with winning."""
    x, kept = np.array([row[0] for row in rows]), np.ones(len(rows[0][0]))
    while True:
        weights = regress(list(zip(x * kept, [row[1] for row in rows], strict=True)))
        bound = np.where(np.isin(np.arange(len(kept)), list(free)), 0, weights)
        if bound.min() >= 0:
            return weights
        kept[bound.argmin()] = 0


def fitted(
    title: str,
    names: tuple[str, ...],
    battles: list[list[tuple[list[float], bool]]],
    fit: Callable = regress,
    held_out: int = HELD_OUT,
) -> dict[str, float]:
    """Reports its Brier score on the battles held out, beside that of always forecasting the mean."""
    weights = fit([row for rows in battles[held_out:] for row in rows])
    x, won = map(np.array, zip(*[row for rows in battles[:held_out] for row in rows], strict=True))
    print(f"{title}: Brier score {np.mean((1 / (1 + np.exp(-x @ weights)) - won) ** 2):.3f}, against {won.var():.3f}")
    return dict(zip(names, weights.tolist(), strict=True))


def fit(jobs: int) -> dict[str, Numbers]:
    return {
        "rhine/prospects.toml": {"": fitted("Odds before a battle", campaign.FEATURES, run_all(fight, SEEDS, jobs))}
    }
