"""The situation as a side sees it when it moves: where the enemy is, what he threatens, and what is worth holding."""

from typing import Final, final

from policies.doctrine.toppling.survey import survey_of
from policies.doctrine.toppling.temper import Temper
from scenarios.toppling.ground import FAR, HEXES
from scenarios.toppling.odds import fortified
from scenarios.toppling.supply import repaired, supply_area
from scenarios.toppling.units import GERMANS
from scenarios.toppling.war import War

# How much a post matters, by the hexes to the nearest enemy.
URGENCY: Final = [1.0, 1.0, 1.0, 0.9, 0.7, 0.5, 0.35, 0.25]
# Pressure on a post is the enemy's combat factors, each times the MP by which it is within this range.
PRESSURE_RANGE: Final = 10
HEAVY_PRESSURE: Final = 1200
MOST_PRESSURE: Final = 1.5


def prize_of(war: War, hex_: int) -> float:
    """What it is worth to drive the enemy from a hex."""
    ground = war.ground
    prize = 0.3 + 1.0 * ground.vp[hex_] + (2.0 if hex_ == ground.port else 0.0)
    if ground.westwall[hex_]:
        prize += 0.5
    for bridge in ground.bridges:
        if hex_ == bridge[1]:
            prize += 1.2
    return prize


@final
class Appraisal:
    def __init__(self, war: War, side: int, temper: Temper) -> None:
        self.war, self.side, self.temper = war, side, temper
        self.survey = survey_of(war.book, temper)
        self.area = supply_area(war, side)
        self.field = self.survey.field(self._objectives())
        self.rails = [False] * HEXES  # for a raid to cut
        for hex_ in repaired(war) if side == GERMANS else []:
            self.rails[hex_] = True
        # After the Germans' last move nothing can go wrong.
        self.reckless = war.turn == war.terms.turns and side == GERMANS
        self.enemy = [0] * HEXES  # his combat factors
        self.fronts: list[int] = []  # the hexes that he is in
        for unit in war.forces[1 - side]:
            if unit.fights and unit.hex >= 0:
                if not self.enemy[unit.hex]:
                    self.fronts.append(unit.hex)
                self.enemy[unit.hex] += unit.strength
        self.threat = self._threat()
        self.nearest = self._nearest()
        self.prizes = {hex_: prize_of(war, hex_) for hex_ in self.fronts}
        self.worths = self._worths()
        self.posts = [hex_ for hex_ in self.survey.posts if self._ours(hex_)]

    def _objectives(self) -> list[int]:
        """The enemy's cities, and for the Allies any repaired railway that he has taken."""
        war = self.war
        hexes = war.ground.cities + ([] if self.side == GERMANS else repaired(war))
        return [hex_ for hex_ in hexes if war.control[hex_] != self.side]

    def _ours(self, hex_: int) -> bool:
        return self.war.control[hex_] == self.side and self.area[hex_] < FAR

    def _threat(self) -> list[int]:
        """The enemy combat factors that could come against each hex."""
        threat = [0] * HEXES
        for front in self.fronts:
            strength, marches = self.enemy[front], self.war.book.roads.marches_to(front)
            for hex_ in self.survey.near(front):
                threat[hex_] += strength if marches[hex_] <= 3 else strength // 2
        return threat

    def _nearest(self) -> list[int]:
        last = len(URGENCY) - 1
        nearest, queue = [last] * HEXES, self.fronts.copy()
        for hex_ in queue:
            nearest[hex_] = 0
        for here in queue:
            length = nearest[here] + 1
            for there in self.war.ground.links[here]:
                if nearest[there] > length:
                    nearest[there] = length
                    queue.append(there)
        return nearest

    def _worths(self) -> list[float]:
        """Of holding each hex. A post counts by the weight of the enemy near it, and lost ground for less."""
        survey, control = self.survey, self.war.control
        worths = [survey.worth[hex_] * URGENCY[self.nearest[hex_]] for hex_ in range(HEXES)]
        for post in survey.posts:
            marches, pressure = self.war.book.roads.marches_to(post), 0
            for front in self.fronts:
                pressure += self.enemy[front] * max(0, PRESSURE_RANGE - marches[front])
            worths[post] *= self.temper.calm + min(MOST_PRESSURE, pressure / HEAVY_PRESSURE)
            if control[post] != self.side:
                worths[post] /= 2
        return worths

    def defence(self, hex_: int) -> int:
        return fortified(self.war, 1 - self.side, hex_, self.enemy[hex_])
