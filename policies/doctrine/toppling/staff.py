"""Where HQs, leaders and engineers go."""

from typing import Final, final

from policies.doctrine.toppling.appraisal import Appraisal
from policies.doctrine.toppling.marching import HOPELESS, INERTIA
from scenarios.toppling.ground import FAR, HEXES
from scenarios.toppling.railways import railhead
from scenarios.toppling.units import Unit

# An HQ is best this many hexes from the enemy: out of his zone, with its reserves in reach of the front.
HQ_DEPTH: Final = 3
# The risk to a counter with no escort, by the hexes to the nearest enemy.
EXPOSURE: Final = [9.0, 9.0, 1.5, 0.4, 0.15, 0.0, 0.0, 0.0]


@final
class Posting:
    def __init__(self, appraisal: Appraisal, unit: Unit) -> None:
        war = appraisal.war
        self.appraisal, self.war, self.unit = appraisal, war, unit
        self.reserves = [0] * HEXES  # the combat factors of mobile units
        self.peers: list[int] = []  # the hexes of the others of its kind
        self.taken = [False] * HEXES  # by one of them
        self.hqs = [False] * HEXES
        for other in war.on_map(unit.side):
            if other.listing.mobile:
                self.reserves[other.hex] += other.strength
            if other.listing.hq:
                self.hqs[other.hex] = True
            if other.listing.size == unit.listing.size and other is not unit:
                self.peers.append(other.hex)
                self.taken[other.hex] = True
        self.sheltered = self._sheltered() if unit.listing.hq else []
        self.goals = self._unserved() if unit.listing.hq else self._own_railhead() if unit.listing.engineer else []

    def _sheltered(self) -> list[bool]:
        """The hexes that have a corps of the line close by, and nearer the enemy."""
        appraisal, sheltered = self.appraisal, [False] * HEXES
        for corps in self.war.on_map(self.unit.side):
            if corps.listing.corps and not corps.listing.mobile:
                for hex_ in appraisal.survey.near(corps.hex):
                    if appraisal.nearest[hex_] > appraisal.nearest[corps.hex]:
                        sheltered[hex_] = sheltered[hex_] or self.war.ground.distance(hex_, corps.hex) <= 2
        return sheltered

    def _unserved(self) -> list[int]:
        """The enemy stacks that no other HQ is near."""
        ground, reach = self.war.ground, self.war.book.command_range - 1
        return [x for x in self.appraisal.fronts if all(ground.distance(x, peer) > reach for peer in self.peers)]

    def _own_railhead(self) -> list[int]:
        """Each engineer keeps to one line."""
        engineers = [unit for unit in self.war.forces[self.unit.side] if unit.listing.engineer]
        return [railhead(self.war, engineers.index(self.unit) % len(self.war.railheads))]

    def score(self, hex_: int) -> float:
        appraisal, listing = self.appraisal, self.unit.listing
        if listing.hq and not self.sheltered[hex_] and appraisal.nearest[hex_] > appraisal.nearest[self.unit.hex] + 2:
            return HOPELESS
        score = INERTIA if hex_ == self.unit.hex else 0.0
        if not self.war.stacked[self.unit.side][hex_]:
            score -= EXPOSURE[appraisal.nearest[hex_]] * (1.0 if self.war.zones[self.unit.side][hex_] else 2.0)
        if appraisal.area[hex_] == FAR:
            score -= 4.0
        if listing.hq:
            return score + self._for_hq(hex_)
        return score + (self._for_engineer(hex_) if listing.engineer else self._for_leader(hex_))

    def _for_hq(self, hex_: int) -> float:
        war, nearest = self.war, self.appraisal.nearest[hex_]
        score = -0.5 * abs(nearest - HQ_DEPTH) - (1.5 if nearest == 1 else 0.0) - (2.0 if self.taken[hex_] else 0.0)
        score += 2.0 if self.sheltered[hex_] else 0.0
        for goal in self.goals:
            beyond = war.ground.distance(hex_, goal) - war.book.command_range
            score += 0.4 if beyond < 0 else -0.02 * beyond
        score += self.appraisal.threat[hex_] / 400 + (0.4 if self.reserves[hex_] else 0.0)
        return score - (0.0 if self.reserves[hex_] else 0.4 * war.stacked[self.unit.side][hex_])

    def _for_engineer(self, hex_: int) -> float:
        distance = self.war.ground.distance(hex_, self.goals[0])
        return -0.3 * distance if distance else 1.5

    def _for_leader(self, hex_: int) -> float:
        """Rommel waits with the strongest reserve. The others go where the fighting will be heaviest."""
        appraisal, war = self.appraisal, self.war
        score = -0.2 * appraisal.nearest[hex_]
        if self.unit.index == war.book.rommel and self.hqs[hex_] and appraisal.nearest[hex_] > 1:
            return score + (2.5 + self.reserves[hex_] / 12 if self.reserves[hex_] else 0.0)
        if not war.stacked[self.unit.side][hex_] or self.taken[hex_]:
            return score
        prize = 0.0
        for target in war.ground.links[hex_]:
            if appraisal.enemy[target]:
                prize = max(prize, appraisal.prizes[target] * min(3, war.zones[self.unit.side][target]) / 3)
        stake = appraisal.worths[hex_] * min(1.0, appraisal.threat[hex_] / 120)
        return score + 0.5 + min(2.0, stake + prize * appraisal.temper.mass / 6)
