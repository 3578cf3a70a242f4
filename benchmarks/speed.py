"""The kernel's speed at 1,500 points, beside OpenSpiel's C++ chess and backgammon, all driven from Python.

The rates leave set-up out, but the caches start empty. Times are the processor's, so other work disturbs them little.
Run it from outside the checkout to measure a compiled install.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable
from itertools import cycle
from statistics import median
from typing import Any

import pyspiel

import umpire_ai as ua
from benchmarks.common import verdict
from policies.brain.commander import Commander
from policies.brain.scoring import STYLES

TABLES = 20
FIRST_SECONDS = 3.0
NEW_TABLES = 40
# The most that each may cost: in chess decisions, or for a new table in battles on a known one.
TARGETS = {
    "random decisions": 1,
    "playout battles": 130,
    "copies": 1,
    "Allied samples": 10,
    "first random decisions": 1,
    "a new table": 2,
}


def rate(work: Callable[[int], int], seconds: float) -> float:
    """What `work(n)` counts, a second."""
    count, calls, start = 0, 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        count += work(calls)
        calls += 1
    return count / elapsed


def spiel_game(name: str, rng: random.Random) -> Callable[[int], int]:
    game = pyspiel.load_game(name)

    def play(_: int) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        return decisions

    return play


def chess_game(rng: random.Random) -> Callable[[int], int]:
    """Chess has no chance nodes, so it is spared the question."""
    game = pyspiel.load_game("chess")

    def play(_: int) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
        return decisions

    return play


def random_battle(start: Any, rng: random.Random) -> int:
    state, decisions = start.copy(), 0
    while not state.is_over:
        state.apply(rng.choice(state.legal_actions()))
        decisions += 1
    return decisions


def playout(start: Any, seed: int) -> int:
    battle = start.position.copy()
    battle.dice.skip_to(seed)
    Commander(battle, [STYLES[0]] * 2).play()
    return 1


def on_turn_three(start: Any) -> Any:
    battle = start.position.copy()
    Commander(battle, [STYLES[0]] * 2).play(until=6)
    return start.game.state_from_dict({**start.to_dict(), "position": start.game.dump(battle)})


def first_decisions() -> float:
    """What a random decision costs in chess decisions, over a process's first seconds of play. The two take turns."""
    rng, game = random.Random(0), ua.load_game("rhine-battle", points=1500)
    starts, chess = cycle([game.new_state(200_000 + n) for n in range(TABLES)]), chess_game(rng)
    turn = FIRST_SECONDS / 30
    rates = [(rate(chess, turn), rate(lambda _: random_battle(next(starts), rng), turn)) for _ in range(30)]
    return sum(theirs for theirs, _ in rates) / sum(ours for _, ours in rates)


def doctrine_battle(start: Any, seed: int) -> None:
    state, players = start.copy(), [ua.load_policy("doctrine", seed + seat) for seat in range(2)]
    while not state.is_over:
        state.apply(players[state.to_move].act(state.view(state.to_move)))


def new_and_known_tables() -> tuple[float, float]:
    """The mean seconds for set-up and a doctrine battle on a new table, and for the same battle again."""
    game, new, known = ua.load_game("rhine-battle", points=1500, placement="random"), 0.0, 0.0
    for seed in range(300_000, 300_000 + NEW_TABLES):
        began = time.process_time()
        start = game.new_state(seed)
        doctrine_battle(start, seed)
        played = time.process_time()
        doctrine_battle(start, seed)
        new, known = new + played - began, known + time.process_time() - played
    return new / NEW_TABLES, known / NEW_TABLES


def measures() -> dict[str, Callable[[int], int]]:
    rng, game = random.Random(0), ua.load_game("rhine-battle", points=1500)
    starts = [game.new_state(100_000 + n) for n in range(TABLES)]
    middles = [on_turn_three(start) for start in starts]
    views = [state.view(0) for state in middles]
    return {
        "chess decisions": chess_game(rng),
        "backgammon decisions": spiel_game("backgammon", rng),
        "random decisions": lambda n: random_battle(starts[n % TABLES], rng),
        "random battles": lambda n: random_battle(starts[n % TABLES], rng) > 0,
        "playout battles": lambda n: playout(starts[n % TABLES], n),
        "copies": lambda _: len([state.copy() for state in middles]),
        "Allied samples": lambda n: len([view.sample(n) for view in views]),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each measure in each of five rounds")
    seconds = parser.parse_args().seconds
    first = first_decisions()
    new, known = new_and_known_tables()
    works = measures()
    rounds = [{name: rate(work, seconds) for name, work in works.items()} for _ in range(5)]
    rates = {name: median(each[name] for each in rounds) for name in works}
    cost = {name: rates["chess decisions"] / rates[name] for name in works}
    print(f"The {ua.build()} build; the median of five rounds.")
    for name in works:
        print(f"{name:22}{rates[name]:12,.0f} a second, each the time of {cost[name]:8.2f} chess decisions")
    print(f"In the first {FIRST_SECONDS:.0f} seconds, a random decision takes the time of {first:.2f} chess decisions.")
    print(f"Set-up and a doctrine battle on a new table: {new * 1000:.0f} ms. The battle again: {known * 1000:.0f} ms.")
    cost |= {"first random decisions": first, "a new table": new / known}
    return verdict([name for name, most in TARGETS.items() if cost[name] > most]) if ua.build() == "compiled" else 0


if __name__ == "__main__":
    sys.exit(main())
