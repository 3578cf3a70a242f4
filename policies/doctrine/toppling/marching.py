"""Where a combat unit goes. It weighs each hex in reach against where the rest of its side now stands."""

from typing import Final, final

from policies.doctrine.toppling.appraisal import Appraisal
from scenarios.toppling.ground import BRIDGE, CITY, FAR, HEXES, VILLAGE
from scenarios.toppling.odds import fortified
from scenarios.toppling.units import Unit

GOOD_ODDS: Final = 5.0
WORST_ODDS: Final = 7.0
# The most that the enemy is expected to attack with from one hex.
STACK: Final = 40
# A defender is taken to be at least this strong, since beating a weaker one gains little.
LEAST_DEFENCE: Final = 9
# What staying put is preferred by, so that no unit shuffles between equal hexes.
INERTIA: Final = 0.02
HOPELESS: Final = -1000.0


@final
class March:
    def __init__(self, appraisal: Appraisal, unit: Unit) -> None:
        war = appraisal.war
        self.appraisal, self.war, self.unit, self.temper = appraisal, war, unit, appraisal.temper
        self.friends = [0] * HEXES  # the combat factors of the others
        self.hqs = [False] * HEXES
        for other in war.forces[unit.side]:
            if other.hex >= 0 and other is not unit:
                self.friends[other.hex] += other.strength
                if other.listing.hq:
                    self.hqs[other.hex] = True
        self.watchers = war.zones[unit.side].copy()  # the others next to each hex
        for near in war.ground.links[unit.hex]:
            self.watchers[near] -= 1
        self.caution = 1.0 + (self.temper.fragile / unit.steps if unit.listing.corps and unit.steps <= 2 else 0.0)
        self.call = self._call()

    def _call(self) -> list[int] | None:
        """The MP to the post that most needs it, allowing for the march."""
        appraisal, temper = self.appraisal, self.temper
        if not temper.pull:
            return None
        marches, best, most = self.war.book.roads.marches_to(self.unit.hex), -1, -100.0
        for post in appraisal.posts:
            if self.war.stacked[self.unit.side][post] < self.war.book.stacking or post == self.unit.hex:
                need = appraisal.worths[post] * (temper.second if self.friends[post] else 1.0)
                need -= temper.pull * marches[post] / 2
                if need > most:
                    best, most = post, need
        return self.war.book.roads.marches_to(best) if best >= 0 else None

    def score(self, hex_: int, to_beat: float) -> float:
        """HOPELESS if at first sight it falls short of `to_beat`."""
        appraisal, temper, war = self.appraisal, self.temper, self.war
        score = -temper.progress * appraisal.field[hex_] - temper.crowd * self.watchers[hex_]
        if self.call is not None:
            score -= temper.pull * self.call[hex_]
        if war.control[hex_] != self.unit.side:
            score += temper.capture * war.ground.vp[hex_] + (temper.raid if appraisal.rails[hex_] else 0.0)
        if self.hqs[hex_]:
            score += self._in_reserve(hex_)
        if appraisal.area[hex_] == FAR:
            score -= 0.0 if appraisal.reckless else temper.unsupplied
        elif appraisal.nearest[hex_] == 1:
            score += self._attacking(hex_)
        if score + appraisal.worths[hex_] + temper.screen < to_beat and hex_ != self.unit.hex:
            return HOPELESS
        if appraisal.threat[hex_] and not appraisal.reckless:
            score -= self._danger(hex_) * self.caution
        return score + self._holding(hex_) + (INERTIA if hex_ == self.unit.hex else 0.0)

    def _holding(self, hex_: int) -> float:
        appraisal, temper = self.appraisal, self.temper
        weight = min(1.0, 0.4 + self.unit.strength / 20)
        worth = appraisal.worths[hex_] * weight
        if self.friends[hex_]:
            return worth * temper.second
        for near in self.war.ground.links[hex_]:
            if not self.watchers[near] and not self.friends[near] and not appraisal.enemy[near]:
                worth += temper.screen * min(1.0, appraisal.worths[near])
        return worth

    def _attacking(self, hex_: int) -> float:
        """What it adds to the best attack that it could join, and whether it closes an enemy's last way back."""
        appraisal, ground, best, seals = self.appraisal, self.war.ground, 0.0, False
        for target in ground.links[hex_]:
            if appraisal.enemy[target]:
                mass, open_ways, closed = 0, 0, 0
                for near in ground.links[target]:
                    mass += self.friends[near]
                    if not self.friends[near] and not self.watchers[near]:
                        open_ways += 1
                        closed += 1 if ground.distance(near, hex_) <= 1 else 0
                seals = seals or 0 < closed == open_ways
                defence = max(LEAST_DEFENCE, appraisal.defence(target)) * GOOD_ODDS
                gain = min(1.0, (mass + self.unit.strength) / defence) - min(1.0, mass / defence)
                best = max(best, gain * (0.7 + appraisal.prizes[target]))
        return self.temper.mass * best + (self.temper.encircle if seals else 0.0)

    def _danger(self, hex_: int) -> float:
        appraisal, ground, side = self.appraisal, self.war.ground, self.unit.side
        ways, bridged = 0, True
        for near in ground.links[hex_]:
            if not self.friends[near] and appraisal.nearest[near] <= max(1, appraisal.nearest[hex_] - 1):
                ways += 1
                bridged = bridged and ground.crossing(near, hex_) == BRIDGE
        defence = fortified(self.war, side, hex_, self.friends[hex_] + self.unit.strength)
        cover = 2 if ground.terrain[hex_] == CITY or bridged else 1 if ground.terrain[hex_] >= VILLAGE else 0
        odds = min(WORST_ODDS, min(appraisal.threat[hex_], STACK * ways) / defence) - cover
        return self.temper.danger * max(0.0, odds - 1.0) / (WORST_ODDS - 1.0) + self.temper.salient * max(0, ways - 3)

    def _in_reserve(self, hex_: int) -> float:
        listing, war = self.unit.listing, self.war
        if self.appraisal.nearest[hex_] == 1 or self.appraisal.nearest[hex_] > 5:
            return 0.0
        if not listing.corps:
            return self.temper.division_reserve * (1.0 if listing.mobile else 0.5)
        return self.temper.corps_reserve if listing.mobile and war.terms.corps_reserves else 0.0
