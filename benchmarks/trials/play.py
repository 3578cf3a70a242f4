"""One game of a trial, on dice that it shares with the other games of its seed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from benchmarks.trials.league import battle_in
from benchmarks.trials.players import Move, Player
from policies.luck import Value, apply_with_luck, score_of
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.steps.flow import in_hand
from umpire_ai import Dice
from umpire_ai.toolkit import Umpire


class Conduct(NamedTuple):
    """What one seat spent in a game, and what it did that looks silly."""

    seconds: float
    turns: list[float]  # the seconds for each turn of a Rhine battle, from turn 1
    megabytes: int
    pits_left: int  # dug-in guns that it moved on turn 1


class Played(NamedTuple):
    """The score and the luck are the first seat's."""

    score: float
    luck: float
    conduct: list[Conduct]


class SharedDice:
    """Gives a Rhine battle new dice before each action, named by the moment and the platoon.

    So a platoon has the same dice in every game of a seed, whatever was rolled before. Our other games do as much
    themselves, and so does the campaign on its map.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._dealt: dict[tuple[object, ...], list[Dice]] = defaultdict(list)

    def deal(self, position: Any, action: int) -> tuple[object, ...] | None:
        """Returns the name of the dice. Once they have been rolled, they are never dealt again."""
        battle = battle_in(position)
        if battle is None:
            return None
        platoon = in_hand(battle)
        who = action if platoon is None else (platoon.side, battle.platoons(platoon.side).index(platoon))
        moment = (self._seed, getattr(position, "day", 0), battle.turn, battle.side, battle.step, who)
        rolled = self._dealt[moment] = [dice for dice in self._dealt[moment] if dice.state != dice.origin]
        name = (*moment, len(rolled))
        battle.dice = Dice.seeded(*name)
        rolled.append(battle.dice)
        return name


def leaves_pit(battle: Battle, action: int) -> bool:
    """Whether the action moves or limbers a dug-in gun on turn 1, with nobody forcing it."""
    gun = in_hand(battle)
    if battle.turn != 1 or battle.questions or gun is None or gun.sort != "gun" or not gun.dug_in:
        return False
    return act.VERBS.split(action)[0] in (act.GO, act.MOUNT)


class _Tally:
    def __init__(self) -> None:
        self.seconds, self.bytes, self.pits_left = 0.0, 0, 0
        self.turns: dict[tuple[int, int], float] = defaultdict(float)

    def add(self, position: Any, move: Move) -> None:
        self.seconds += move.seconds
        self.bytes = max(self.bytes, move.bytes)
        if (battle := battle_in(position)) and battle.turn:
            self.turns[getattr(position, "day", 0), battle.turn] += move.seconds
            self.pits_left += leaves_pit(battle, move.action)

    def conduct(self) -> Conduct:
        turns = [round(seconds, 3) for seconds in self.turns.values()]
        return Conduct(round(self.seconds, 3), turns, round(self.bytes / 1e6), self.pits_left)


def play(state: Umpire[Any], players: Sequence[Player], seed: int, value: Value | None) -> Played:
    """Play `state` to its end. With no `value`, no luck is measured."""
    dice, tallies, luck = SharedDice(seed), [_Tally() for _ in players], 0.0
    for decision in range(state.game.max_decisions):
        if state.is_over:
            break
        seat = state.to_move
        move = players[seat](state.view(seat))
        tallies[seat].add(state.position, move)
        name = dice.deal(state.position, move.action) or (seed, decision)
        if value is None:
            state.apply(move.action)
        else:
            luck += apply_with_luck(state, move.action, value, name)
    if not state.is_over:
        raise RuntimeError(f"{state.game.name} with seed {seed} did not end")
    return Played(score_of(state), round(luck, 5), [tally.conduct() for tally in tallies])
