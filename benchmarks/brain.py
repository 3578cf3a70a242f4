"""How well the brain forecasts a Rhine battle, and what simulated placement gains. `trials` measures its play."""

import argparse
import sys
import time
from statistics import fmean, variance
from typing import Any

from benchmarks.common import paired, run_all
from benchmarks.contest import run_parts
from benchmarks.trials.league import STYLES as LEAGUE
from benchmarks.trials.play import play
from benchmarks.trials.players import load_player
from benchmarks.trials.setups import BATTLE, game_of, germans_defend, rota
from policies.brain.commander import Commander, player_turn
from policies.brain.evaluation import allied_chance
from policies.brain.layout import choose_layout
from policies.brain.scoring import STYLES
from policies.doctrine import Doctrine
from scenarios.rhine.battle.knowledge import lengths
from scenarios.rhine.battle.rules.setup.resiting import try_layout
from umpire_ai import Dice, load_policy

REPLAYS = 6
# The battles that doctrine attacks for each layout. Each style of the league attacks once.
BY_DOCTRINE = 10


def afresh(state: Any, *seed: object) -> Any:
    """A copy with other dice, and its length rolled again."""
    state = state.copy()
    battle, dice = state.position, Dice.seeded(*seed)
    battle.dice, (battle.turn_limit, battle.night_turns) = dice, dice.pick(lengths(battle))
    return state


def forecasts_in(seed: int) -> tuple[list[float], float]:
    """The squared error as each player turn of a battle between regulars begins, and the least that one could have."""
    state = game_of(BATTLE, rota()[seed % len(rota())].options).new_state(seed)
    regular, starts = load_policy("regular", seed), {}
    while not state.is_over:
        if state.position.turn and player_turn(state.position) not in starts:
            starts[player_turn(state.position)] = state.copy()
        state.apply(regular.act(state.view(state.to_move)))
    errors = [(allied_chance(start.position) - state.position.result.allied_win) ** 2 for start in starts.values()]
    scatter = 0.0
    for start in starts.values():
        replays = [afresh(start, seed, n).position for n in range(REPLAYS)]
        for battle in replays:
            Commander(battle, [STYLES[0]] * 2).play()
        scatter += variance(float(battle.result.allied_win) for battle in replays)
    return errors, scatter


def forecasts(args: argparse.Namespace) -> list[str]:
    found = run_all(forecasts_in, range(args.first_seed, args.first_seed + (args.seeds or 520)), args.jobs)
    length = fmean(len(errors) for errors, _ in found)
    scores = [sum(errors) / length for errors, _ in found]
    print(f"The evaluation's Brier score, in thousandths, over {len(found)} battles: {paired(scores, 1000)}")
    print(f"  the dice alone give {paired([scatter / length for _, scatter in found], 1000)}")
    return ["the Brier score"] * (fmean(scores) > 0.13)


def gains_in(seed: int) -> tuple[float, float, float]:
    """The Germans' gain over `thorough` against doctrine and against the league, and the seconds that it took."""
    setups = [setup for setup in rota() if germans_defend(setup)]
    options = setups[seed % len(setups)].options
    thorough = game_of(BATTLE, options).new_state(seed)
    simulated, began = thorough.copy(), time.process_time()
    try_layout(simulated.position, choose_layout(thorough.view(1).known, seed))
    seconds, gains = time.process_time() - began, []
    for n, attacker in enumerate(["doctrine"] * BY_DOCTRINE + list(LEAGUE)):
        players = [load_player(name, BATTLE, options, seat, n) for seat, name in enumerate((attacker, "regular"))]
        before, after = (play(afresh(each, seed, n), players, 100 * seed + n, None) for each in (thorough, simulated))
        gains.append(before.score - after.score)
    return fmean(gains[:BY_DOCTRINE]), fmean(gains[BY_DOCTRINE:]), seconds


def placement(args: argparse.Namespace) -> list[str]:
    seeds = range(args.first_seed, args.first_seed + (args.seeds or 60))
    doctrine, league, seconds = zip(*run_all(gains_in, seeds, args.jobs), strict=True)
    print(f"Over {len(seeds)} layouts of {fmean(seconds):.1f} s each, a regular's Germans gain so many wins in 100:")
    print(f"  {paired(doctrine)} against doctrine, and {paired(league)} against the league")
    return ["7 wins against doctrine"] * (fmean(doctrine) < 0.07) + ["a gain over the league"] * (fmean(league) <= 0)


class DoctrineOnTheMap:
    """A baseline for the campaign's planner: it fights its battles as `regular` does."""

    def __init__(self, seed: int = 0) -> None:
        self.on_the_map, self.in_battle = Doctrine(seed), load_policy("regular", seed)

    def act(self, view: Any) -> int:
        return (self.on_the_map if view.known.battle is None else self.in_battle).act(view)


if __name__ == "__main__":
    sys.exit(run_parts(__doc__, {"forecasts": forecasts, "placement": placement}))
