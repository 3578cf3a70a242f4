"""Learns an elite's habits and judgement by self-play: natural policy gradient, with the judgement as its critic."""

from collections import defaultdict, deque
from functools import cache
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from policies.doctrine.rhine.fielding import muster_action
from policies.doctrine.rhine.instinct import attacking, sites
from policies.doctrine.rhine.instinct.habits import Habits, Lesson
from policies.doctrine.rhine.instinct.judgement import INPUTS, inputs
from policies.doctrine.rhine.instinct.menu import CIRCUMSTANCES
from policies.doctrine.rhine.playout.commander import Commander, player_turn
from policies.doctrine.rhine.playout.drill import DRILLS
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.battle import MUSTER, OVER, Battle
from scenarios.rhine.battle.knowledge import imagine
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from tuning.battles import by_doctrine, set_up
from tuning.files import Numbers, starting
from tuning.network import Network, settled
from umpire_ai import Dice

GENERATIONS = 60
SET_UPS = 600
SET_UPS_A_GENERATION = 200
REPEATS = 4
# How far a return looks past the next judgement, for the habits and for the judgement itself.
HABIT_TRACE, JUDGEMENT_TRACE = 0.4, 0.7
RATE, RIDGE, MOST_DIVERGENCE = 25.0, 0.015, 0.05

Weights = dict[str, np.ndarray]


class Record(NamedTuple):
    positions: np.ndarray  # the judgement's inputs as each player turn began
    lessons: list[Lesson]
    won: bool


@cache
def mustered(seed: int) -> Battle:
    """Doctrine fields and deploys one force in four, so that the Germans meet its attacks too."""
    state = set_up(seed)
    if seed % 4 == 0:
        return by_doctrine(state, seed, until=lambda battle: battle.turn > 0)
    while state.position.step == MUSTER:
        state.apply(muster_action(state.position) or act.DONE)
    return state.position


def fight(battle: Battle, habits: Habits) -> Record:
    commander, positions = Commander(battle, DRILLS, False, habits), []
    commander.play(2)
    while battle.step != OVER:
        positions.append(inputs(battle))
        commander.play(player_turn(battle) + 1)
    return Record(np.array(positions).reshape(-1, INPUTS), habits.lessons, battle.result.allied_win)


def self_play(weights: Weights, generation: int) -> list[Record]:
    """Each set-up is fought REPEATS times running, at one length."""
    lists, records = {name: rows.tolist() for name, rows in weights.items()}, []
    numbers = range(generation * SET_UPS_A_GENERATION, (generation + 1) * SET_UPS_A_GENERATION)
    for number in sorted(numbers, key=lambda number: mustered(number % SET_UPS).table.picture):
        world = imagine(mustered(number % SET_UPS), GERMANS, Dice.seeded(number))
        for repeat in range(REPEATS):
            battle = world.copy()
            battle.dice = Dice.seeded(number, repeat)
            records.append(fight(battle, Habits(lists, Dice.seeded(number, repeat, "habits"))))
    return records


def returns(chances: list[float], won: bool, trace: float) -> list[float]:
    """From each position and from the end: a blend of the judgements from there on, and the result."""
    blends = [float(won)]
    for chance in reversed(chances):
        blends.append((1 - trace) * chance + trace * blends[-1])
    return blends[::-1]


def gains(records: list[Record], chances: list[list[float]]) -> dict[str, list[tuple[list[float], float]]]:
    """By habit: each lesson, with what its side's chance gained over that player turn."""
    blends = [returns(each, record.won, HABIT_TRACE) for record, each in zip(records, chances, strict=True)]
    usual = np.array([blend[0] for blend in blends]).reshape(-1, REPEATS).mean(axis=1).repeat(REPEATS)
    found = defaultdict(list)
    for record, each, blend, opening in zip(records, chances, blends, usual.tolist(), strict=True):
        before = [opening, *each]
        for lesson in record.lessons:
            gain = blend[lesson.player_turns] - before[lesson.player_turns]
            found[lesson.habit].append((lesson.numbers, gain if lesson.side == ALLIES else -gain))
    return found


def improvement(lessons: list[tuple[list[float], float]]) -> np.ndarray:
    """A ridge regression of the gains on the lessons, cut short if it would change the habit too much."""
    numbers, gain = (np.array(column) for column in zip(*lessons, strict=True))
    circumstances, differences = np.split(numbers, [len(CIRCUMSTANCES)], axis=1)
    x = (differences[:, :, None] * circumstances[:, None, :]).reshape(len(gain), -1)
    fisher = x.T @ x
    step = RATE * np.linalg.solve(fisher + RIDGE * (len(gain) + 2000) * np.eye(len(fisher)), x.T @ gain)
    divergence = step @ fisher @ step / len(gain) / 2
    return step.reshape(-1, len(CIRCUMSTANCES)) / max(1.0, np.sqrt(divergence / MOST_DIVERGENCE))


def features_of(habit: str) -> tuple[str, ...]:
    return sites.FEATURES if habit in ("deploy", "advance", "defend", "stormtroop") else attacking.FEATURES


class Learner:
    def __init__(self) -> None:
        self.weights = {
            habit: np.outer([start.get(name, 0.0) for name in features_of(habit)], np.eye(len(CIRCUMSTANCES))[0])
            for habit, start in starting("instinct").items()
        }
        self.network = Network(INPUTS)
        self.memory: deque[tuple[np.ndarray, np.ndarray]] = deque(maxlen=25)

    def learn(self, generation: int, pace: float) -> list[Record]:
        """At a `pace` of 0, only the judgement learns."""
        records = self_play(self.weights, generation)
        positions = np.concatenate([record.positions for record in records])
        ends = np.cumsum([len(record.positions) for record in records])[:-1]
        chances = [each.tolist() for each in np.split(self.network.chances(positions), ends)]
        for habit, lessons in gains(records, chances).items() if pace else ():
            self.weights[habit] = settled(self.weights[habit] + pace * improvement(lessons))
        trace = JUDGEMENT_TRACE if generation else 1.0
        aims = [returns(each, record.won, trace)[1:] for record, each in zip(records, chances, strict=True)]
        self.memory.append((positions, np.concatenate(aims)))
        self.network.train(*map(np.concatenate, zip(*self.memory, strict=True)), pace or 1.0)
        return records

    def files(self) -> dict[str, Numbers]:
        habits = {
            habit: dict(zip(features_of(habit), _tidy(rows), strict=True)) for habit, rows in self.weights.items()
        }
        units = _tidy(np.column_stack([self.network.output, self.network.hidden]))
        judgement = {"": {f"unit_{n}": unit for n, unit in enumerate(units)}}
        return {"rhine/instinct/habits.toml": habits, "rhine/instinct/judgement.toml": judgement}


def _tidy(rows: np.ndarray) -> list[list[float]]:
    """Three decimal places, and no negative zero."""
    return (rows.round(3) + 0.0).tolist()


def pace_of(generation: int) -> float:
    """The judgement has a start on the habits, and both slow down over the second half."""
    return 0.0 if generation < 2 else min(1.0, 2 * (1 - generation / GENERATIONS) + 0.1)


def tune(jobs: int) -> dict[str, Numbers]:
    """On one core, whatever `jobs` is."""
    learner = Learner()
    for generation in tqdm(range(GENERATIONS), leave=False, disable=None):
        learner.learn(generation, pace_of(generation))
    return learner.files()
