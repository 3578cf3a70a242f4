"""How near the Allies' guesses come to the hidden Germans, in battles between doctrines.

    python -m benchmarks.guessing [--games 60] [--fit]

It looks at the first Allied decision of each turn. With --fit, it fits the guesser's tastes to hidden placement.
"""

import time
from collections import Counter, defaultdict
from math import log
from statistics import mean, median
from typing import Any

import numpy as np

import umpire_ai as ua
from benchmarks.common import paired, parser_for, run_all, seeds_of
from scenarios.rhine.battle.guessing import prior
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.setup.hidden_placement import goals_for
from scenarios.rhine.battle.rules.sight import hiding, weapon_range
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.rulebook import shipped

SAMPLES = 50
Test = tuple[int, bool, list[Platoon]]
"""An Ally's hex, whether it took a test, and the Germans who were hidden then."""


def opening(seed: int, placement: str, journal: list[ua.Event] | None = None) -> Any:
    missions = list(shipped().missions)
    options = {"mission": missions[seed % len(missions)], "points": 2100 if seed % 7 < 2 else 1500}
    return ua.load_game("rhine-battle", placement=placement, **options).new_state(seed, journal)


def contradicts(battle: Battle, guessed: list[Platoon], tests: list[Test]) -> bool:
    """Whether the guessed platoons, with those that have been found since, would have caused other tests."""
    for hex_, tested, hidden_then in tests:
        found = [german for german in hidden_then if not german.hidden]
        ranges = [
            GRID.distance(hex_, german.start) - weapon_range(battle, _whole(german)) for german in guessed + found
        ]
        if tested != any(beyond <= 0 for beyond in ranges):
            return True
    return False


def _whole(platoon: Platoon) -> Platoon:
    twin = platoon.copy()
    twin.alive = twin.teams
    return twin


def judge(state: Any, tests: list[Test]) -> dict[str, float]:
    battle, view, start = state.position, state.view(ALLIES), time.process_time()
    view.sample(SAMPLES)
    first = time.process_time()
    worlds = [view.sample(seed) for seed in range(SAMPLES)]
    row = {
        "first sample, ms": 1e3 * (first - start),
        "later samples, us": 1e6 * (time.process_time() - first) / SAMPLES,
    }
    guesses, truth = [hiding(world.position) for world in worlds], hiding(battle)
    row["samples in 100 that contradict the tests"] = 100 * mean(contradicts(battle, each, tests) for each in guesses)
    errors = [sum(p.value for p in each) - sum(p.value for p in truth) for each in guesses]
    row["error in hidden points"], row["bias in hidden points"] = mean(map(abs, errors)), mean(errors)
    for sort in ("armour", "infantry", "gun", "bunker"):
        surplus = mean(sum(p.sort == sort for p in each) for each in guesses) - sum(p.sort == sort for p in truth)
        row[f"bias in platoons: {sort}"] = surplus
    if truth:
        row["bits gained on a true position, over any hex"] = mean(_bits(battle, p, guesses) for p in truth)
    return row


def _bits(battle: Battle, platoon: Platoon, guesses: list[list[Platoon]]) -> float:
    """How much likelier than chance the guesses of its sort make it to be within a hex of where it is."""
    zone, alike = battle.table.zones[GERMANS], [p.hex for each in guesses for p in each if p.sort == platoon.sort]
    by_chance = sum(GRID.distance(hex_, platoon.hex) <= 1 for hex_ in zone) / len(zone)
    near = sum(GRID.distance(hex_, platoon.hex) <= 1 for hex_ in alike)
    return log((near + 5 * by_chance) / (len(alike) + 5) / by_chance, 2)


def watch(job: tuple[int, str]) -> dict[str, float]:
    """The means for one battle."""
    journal: list[ua.Event] = []
    state, rows, turn = opening(*job, journal), defaultdict(list), 0
    battle, players = state.position, [ua.load_policy("doctrine", seed=job[0]) for _ in range(2)]
    tests: list[Test] = []
    while not state.is_over:
        if state.to_move == ALLIES and battle.turn > turn:
            turn = battle.turn
            for name, figure in judge(state, tests).items():
                rows[name].append(figure)
        told, hidden = len(journal), hiding(battle)
        state.apply(players[state.to_move].act(state.view(state.to_move)))
        for event in journal[told:]:
            if event.kind == "reveal":
                hidden = [german for german in hidden if german.tag != event.data["platoon"]]
            elif event.kind in ("detection_test", "no_detection_test"):
                tests += [(ally.hex, ally.tested, hidden) for ally in battle.on_table(ALLIES)]
                break
    return {name: mean(figures) for name, figures in rows.items()}


def choices_in(battle: Battle) -> list[tuple[str, Any, int]]:
    """For each German: its role, the features of every site, and the site that it was given."""
    zone, ground = battle.table.zones[GERMANS], (battle.table, battle.mission, goals_for(battle))
    return [
        (prior.role_of(battle, p), prior.features(*ground, p.kind.range), zone.index(p.hex)) for p in battle.germans
    ]


def choices_of(job: tuple[int, str]) -> list[tuple[str, Any, int]]:
    return choices_in(opening(*job).position)


def fit(choices: list[tuple[str, Any, int]], ridge: float = 0.3) -> None:
    """A conditional logit for each role, by Newton's method."""
    for role, count in sorted(Counter(role for role, _, _ in choices).items()):
        size = choices[0][1].shape[1]
        taste = np.zeros(size)
        for _ in range(25):
            slope, curve = -ridge * taste, ridge * np.eye(size)
            for features, site in [(features, site) for its, features, site in choices if its == role]:
                odds = np.exp(features @ taste)
                spread = features - odds @ features / odds.sum()
                slope += spread[site]
                curve += spread.T * odds @ spread / odds.sum()
            taste += np.linalg.solve(curve, slope) / 2
        print(f'    "{role}": {tuple(taste.round(1).tolist())},  # from {count} platoons')


def main() -> None:
    parser = parser_for(__doc__, 60)
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    jobs = [(seed, args.placement) for seed in seeds_of(args)]
    if args.fit:
        fit([choice for choices in run_all(choices_of, jobs, args.jobs) for choice in choices])
        return
    rows = run_all(watch, jobs, args.jobs)
    for name in dict.fromkeys(name for row in rows for name in row):
        figures = [row[name] for row in rows if name in row]
        # A few timings take in a garbage collection, which would swamp their mean.
        print(f"{name:48} {f'{median(figures):.1f}, the median' if 'sample,' in name else paired(figures, 1)}")


if __name__ == "__main__":
    main()
