"""The situation as a side sees it when it moves: where the enemy is, what he threatens, and what is worth holding."""

from typing import Final, final

from policies.doctrine.toppling.survey import survey_of
from policies.doctrine.toppling.temper import Temper
from scenarios.toppling.ground import FAR, HEXES
from scenarios.toppling.odds import fortified
from scenarios.toppling.supply import supply_area
from scenarios.toppling.units import GERMANS
from scenarios.toppling.war import War

# How much a post matters, by the hexes to the nearest enemy.
URGENCY: Final = [1.0, 1.0, 1.0, 0.9, 0.7, 0.5, 0.35, 0.25]
# A hex worth this much is a post, which draws units from afar.
POST: Final = 0.9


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
        self.field = self.survey.field([city for city in war.ground.cities if war.control[city] != side])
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
        self.posts = [hex_ for hex_ in war.ground.land if self.survey.worth[hex_] >= POST and self._ours(hex_)]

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

    def worth(self, hex_: int) -> float:
        """Of holding it. Ground that the enemy has taken is worth less."""
        worth = self.survey.worth[hex_] * URGENCY[self.nearest[hex_]]
        return worth if self.war.control[hex_] == self.side else worth / 2

    def defence(self, hex_: int) -> int:
        return fortified(self.war, 1 - self.side, hex_, self.enemy[hex_])
