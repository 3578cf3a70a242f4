"""Tunes doctrine against itself."""

from policies.brain.evaluation import value_of
from policies.doctrine.rhine.weights import WEIGHTS
from tuning.battles import by_doctrine, set_up
from tuning.evolution import Schedule, evolve
from tuning.files import Numbers, starting

SCHEDULE = Schedule(generations=24, pairs=120, nudge=0.4, rate=0.6)


def as_in_file(numbers: Numbers) -> Numbers:
    """Some of a side's weights are not in its own table, but at the top of the file."""
    top = {key: value for side in numbers.values() for key, value in side.items() if hasattr(WEIGHTS, key)}
    return {"": top, **{name: {k: v for k, v in side.items() if k not in top} for name, side in numbers.items()}}


def play(trial: tuple[Numbers, int]) -> float:
    numbers, seed = trial
    # Doctrine reads one set of weights, so a worker process overwrites its own.
    for table, values in as_in_file(numbers).items():
        vars(getattr(WEIGHTS, table) if table else WEIGHTS).update(values)
    battle = by_doctrine(set_up(seed), seed)
    return value_of(battle, battle.mission.attacker)


def tune(jobs: int) -> dict[str, Numbers]:
    numbers = evolve(starting("doctrine"), play, SCHEDULE, jobs)
    for side, floors in starting("floors").items():
        numbers[side] |= {key: max(numbers[side][key], floor) for key, floor in floors.items()}
    return {"rhine/weights.toml": as_in_file(numbers)}
