"""Where a platoon of each type may still be hiding: the defender's taste, weighed by the clues."""

from bisect import bisect
from itertools import accumulate
from typing import Any, Final, final

import numpy as np

from scenarios.rhine.battle.guessing import prior
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.position import Battle, Clues
from scenarios.rhine.battle.rules.gunnery.odds import pass_odds
from scenarios.rhine.battle.rules.mission.exits import guards
from scenarios.rhine.battle.rules.mission.key_ground import can_hold
from scenarios.rhine.battle.rules.mission.siting import HOLDING_RANGE
from scenarios.rhine.battle.rules.sight import weapon_range
from scenarios.rhine.data.profiles import MOST_TEAMS
from umpire_ai import Dice

# The weight of what the clues rule out. It is not 0, because a real table's corrections can make them all wrong.
RULED_OUT: Final = 1e-9
# Only the latest tests are accounted for. A set of them is a bit mask, which `teams_in` counts.
MOST_TESTS: Final = MOST_TEAMS
FAR: Final = 255
GRAIN: Final = 1 << 30


def drawn(totals: list[float], dice: Dice) -> int:
    """An index, by running totals of the weights."""
    return min(bisect(totals, totals[-1] * dice.below(GRAIN) / GRAIN), len(totals) - 1)


@final
class Patch:
    """The hexes from which a platoon would account for the same `tests`, and the chance that it is in one."""

    def __init__(self, tests: int, hexes: list[int], chances: list[float]) -> None:
        self.tests = tests
        self.hexes = hexes
        self.totals: list[float] = list(accumulate(chances))
        self.chance: float = self.totals[-1]


@final
class Sites:
    """For one sort of platoon. `unseen` is the chance that it would have left these clues and still be hidden."""

    def __init__(self, zone: list[int], weights: Any, in_range: Any) -> None:
        self.unseen: float = float(weights.sum())
        self._zone = zone
        self._chances = weights / self.unseen
        self._in_range = in_range
        self.out_of_range: list[float] = (~in_range * self._chances).sum(axis=1).tolist()  # the chance, by test
        self._patches: list[Patch] = []
        self._totals: list[float] = []

    def patches(self) -> list[Patch]:
        if not self._patches:
            masks: list[int] = (self._in_range.T << np.arange(len(self._in_range))).sum(axis=1).tolist()
            chances: list[float] = self._chances.tolist()
            alike: dict[int, list[int]] = {}
            for n, mask in enumerate(masks):
                alike.setdefault(mask, []).append(n)
            patches = [Patch(m, [self._zone[n] for n in ns], [chances[n] for n in ns]) for m, ns in alike.items()]
            self._totals = list(accumulate([patch.chance for patch in patches]))
            self._patches = patches
        return self._patches

    def draw(self, dice: Dice) -> Patch:
        return self.patches()[drawn(self._totals, dice)]


@final
class Evidence:
    """The clues, by hex of the German zone. `leavers` go with their exits."""

    def __init__(self, battle: Battle, clues: Clues, leavers: list[Platoon]) -> None:
        table, rule = battle.table, battle.book.detection
        self._battle = battle
        self._leavers = leavers
        self._untested = self._nearest(clues.untested)
        self._places = self._nearest(clues.places)
        self._looks = np.array([self._nearest(hexes) for hexes in clues.looks]).reshape(-1, len(self._places))
        self._tests = prior.distances(table, list(clues.unexplained[-MOST_TESTS:]))
        covered = np.frombuffer(table.hides, np.uint8)[prior.zone_of(table)]
        self._missed = np.where(covered, _fails(rule.in_cover), _fails(rule.in_the_open))
        self._kept_still, streaks = _twitches(battle, clues)
        if clues.recon:
            self._kept_still *= _fails(clues.recon)
        self._sites: dict[object, Sites] = {}
        self.tests: int = len(self._tests)
        self.turns_in_range: dict[int, int] = dict(zip(table.zones[GERMANS], streaks.tolist(), strict=True))

    def _nearest(self, hexes: tuple[int, ...]) -> Any:
        return prior.distances(self._battle.table, list(hexes)).min(axis=0, initial=FAR)

    def sites_for(self, platoon: Platoon) -> Sites:
        battle = self._battle
        role, reach = prior.role_of(battle, platoon), weapon_range(battle, platoon)
        exits = tuple([leaver.hex for leaver in self._leavers if _would_guard(battle, platoon, leaver)])
        key = (role, reach, platoon.kind.range, can_hold(platoon), exits)
        if key not in self._sites:
            possible = self._untested > reach
            if exits:
                possible &= self._nearest(exits) > battle.mission.guard
            if can_hold(platoon):
                possible &= self._places > HOLDING_RANGE
            fit = possible * self._kept_still * self._missed ** (self._looks <= reach).sum(axis=0) + RULED_OUT
            weights = fit * prior.chances(battle, role, platoon.kind.range)
            self._sites[key] = Sites(battle.table.zones[GERMANS], weights, self._tests <= reach)
        return self._sites[key]


def _fails(need: int) -> float:
    return float(1 - pass_odds(max(1, need)))


def _would_guard(battle: Battle, platoon: Platoon, leaver: Platoon) -> bool:
    """Whether it would have stopped the leaver, had it been near enough."""
    beside = platoon.copy()
    beside.hex = leaver.hex
    return guards(battle, beside, leaver.hex, leaver)


def _twitches(battle: Battle, clues: Clues) -> tuple[Any, Any]:
    """By site: the chance that a platoon has kept still, and for how many turns running it has been in range."""
    table, rule = battle.table, battle.book.detection
    keeps_still = np.array([_fails(rule.to_twitch(turns)) for turns in range(len(clues.threats))])
    chance, turns = np.ones(len(table.zones[GERMANS])), np.zeros(len(table.zones[GERMANS]), int)
    for threats in clues.threats:
        ranges = np.array([reach for _, reach in threats])[:, None]
        in_range = (prior.distances(table, [hex_ for hex_, _ in threats]) <= ranges).any(axis=0)
        chance *= np.where(in_range, keeps_still[turns], 1.0)
        turns = (turns + 1) * in_range
    return chance, turns
