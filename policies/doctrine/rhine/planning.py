"""Search's campaign: the route, the battles and the purchases that give the best chance of reaching the Rhine."""

from functools import cache
from typing import Final

from policies.doctrine import Order
from policies.doctrine.rhine.campaign import campaign_order, use_of
from policies.doctrine.rhine.prospects import chance_to_win
from scenarios.rhine.battle.position import COUNTERATTACK
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import march, refit
from scenarios.rhine.campaign.campaign import CONTACT, REFIT, ROUTE, Campaign, Force
from scenarios.rhine.campaign.engagement import battle_sizes
from scenarios.rhine.forces.roster import has_supply

# What is left of a force's prospects after the losses of a victory, and of a defeat.
AFTER_WINNING: Final = 0.95
AFTER_LOSING: Final = 0.8
# A day later is worth this much: alone, and with rivals who may arrive first.
PATIENCE: Final = 0.99
RACING_PATIENCE: Final = 0.85
# Ending a hex from the Rhine is worth this much of reaching it; further off, less.
CONSOLATION: Final = 0.05
# A hundred points are spent only if they add this much to the chance of winning a battle.
LEAST_GAIN: Final = 0.002


class Plan:
    """Expectimax over the days that are left, with the force as it is now."""

    def __init__(self, campaign: Campaign, force: Force) -> None:
        self.campaign, self.force, self.atlas, self.guide = campaign, force, campaign.atlas, campaign.book.guide
        self.patience = PATIENCE if len(campaign.forces) == 1 else RACING_PATIENCE
        events = self.guide.events.by_die
        self.free = (1 - self.guide.surprise_percent / 100) * (1 - events.count(COUNTERATTACK) / len(events))
        self.odds, self.overnight, self.marching = cache(self._odds), cache(self._overnight), cache(self._marching)

    def _odds(self, landscape: str, today: bool) -> float:
        return max(odds_by_size(self.campaign, self.force, landscape, today))

    def _overnight(self, day: int, hex_: int) -> float:
        """The worth of ending `day` in the hex."""
        if day == self.guide.days:
            return CONSOLATION / max(1.0, self.atlas.to_the_rhine[hex_])
        attacked = AFTER_LOSING * self.overnight(day + 1, hex_)
        return self.patience * (self.free * self.marching(day + 1, hex_, 0, True) + (1 - self.free) * attacked)

    def _marching(self, day: int, hex_: int, steps: int, by_road: bool) -> float:
        """The worth of standing in the hex with `steps` taken today."""
        ahead = self.atlas.movement.exits[hex_] if steps < self.guide.road_hexes_a_day else ()
        return max([self.overnight(day, hex_), *[self.entering(day, hex_, there, steps, by_road) for there in ahead]])

    def entering(self, day: int, here: int, there: int, steps: int, by_road: bool) -> float:
        by_road = by_road and self.atlas.map.has_road(here, there)
        if steps >= self._allowance(day, by_road):
            return 0.0
        contact = self.campaign.contact_chance(there) / 100
        quiet = 1.0 if there in self.atlas.rhine_bank else self.marching(day, there, steps + 1, by_road)
        return (1 - contact) * quiet + contact * max(self.fighting(day, here, there), self.overnight(day, here))

    def fighting(self, day: int, here: int, there: int) -> float:
        wins = self.odds(self.atlas.landscape(there), day == self.campaign.day)
        won = 1.0 if there in self.atlas.rhine_bank else AFTER_WINNING * self.overnight(day, there)
        return wins * won + (1 - wins) * AFTER_LOSING * self.overnight(day, here)

    def _allowance(self, day: int, by_road: bool) -> int:
        if day == self.campaign.day:
            return march.allowance(self.campaign, self.force, by_road)
        return self.guide.road_hexes_a_day if by_road else self.guide.hexes_a_day


def odds_by_size(campaign: Campaign, force: Force, landscape: str, today: bool) -> list[float]:
    rosters, weather = [each.roster for each in campaign.column(force)], campaign.weather if today else None
    return [chance_to_win(campaign.book, rosters, size, landscape, weather) for size in battle_sizes(campaign, force)]


def planned_order(campaign: Campaign, seat: int, legal: list[int], seed: int) -> Order:
    """The company, pacts and a draft's free points are left to doctrine."""
    force = campaign.forces[seat]
    if campaign.step == ROUTE:
        return _route_order(campaign, force, legal)
    if campaign.step == CONTACT:
        return _contact_order(campaign, force)
    if campaign.step == REFIT and has_supply(force.roster):
        return _purchase_order(campaign, force, legal)
    return campaign_order(campaign, seat, legal, seed)


def _route_order(campaign: Campaign, force: Force, legal: list[int]) -> Order:
    plan, atlas, way = Plan(campaign, force), campaign.atlas, force.trail + force.route
    by_road = all(atlas.map.has_road(way[n], way[n + 1]) for n in range(len(way) - 1))
    worth = {act.DONE: plan.overnight(campaign.day, way[-1])}
    for action in legal[1:]:
        there = atlas.grid.step(way[-1], action - act.MARCH)
        worth[action] = plan.entering(campaign.day, way[-1], there, len(way) - 1, by_road)
    best = max(worth, key=lambda action: worth[action])
    return Order(best, "a further hex would not help" if best == act.DONE else "it gives the best chance of the Rhine")


def _contact_order(campaign: Campaign, force: Force) -> Order:
    plan, behind = Plan(campaign, force), force.trail[-2]
    odds = odds_by_size(campaign, force, campaign.atlas.landscape(force.hex), True)
    if plan.fighting(campaign.day, behind, force.hex) < plan.overnight(campaign.day, behind):
        return Order(act.AVOID, f"a battle with a {max(odds):.0%} chance of winning is not worth its losses")
    return Order(
        act.FIGHT + odds.index(max(odds)), f"this size gives the best chance of winning, about {max(odds):.0%}"
    )


def _purchase_order(campaign: Campaign, force: Force, legal: list[int]) -> Order:
    """Of those that doctrine would make, the one that adds most to the odds for its price."""

    def odds_of(trial: Campaign) -> float:
        return sum(odds_by_size(trial, trial.forces[force.seat], "farm", False)) / len(battle_sizes(campaign, force))

    def gain(action: int) -> float:
        trial = campaign.copy()
        refit.purchase(trial, trial.forces[force.seat], *act.VERBS.split(action))
        return 100 * (odds_of(trial) - odds_of(campaign)) / max(1, force.bank - trial.forces[force.seat].bank)

    gains = {action: gain(action) for action in legal if use_of(campaign, force, action) > 0}
    best = max(gains, key=lambda action: gains[action], default=act.DONE)
    if gains.get(best, 0.0) < LEAST_GAIN:
        return Order(act.DONE, "nothing else would add enough to the odds")
    return Order(best, "it adds most to the odds for its price")
