"""The campaign map: routes, battles, purchases and pacts.

`campaign_order` is doctrine's rules of thumb. `planned_order` is for search, and looks ahead to the last day.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil, exp, log
from statistics import mean
from typing import TYPE_CHECKING, Final

from pathing import Mobility, least_risk_route, movement_graph
from policies.doctrine import Order
from policies.doctrine.rhine.weights import WEIGHTS, read_numbers
from scenarios.rhine.battle.position import COUNTERATTACK, murky
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import position as at
from scenarios.rhine.campaign.atlas import Atlas
from scenarios.rhine.campaign.position import Campaign, Force
from scenarios.rhine.campaign.rules import march, refit
from scenarios.rhine.campaign.rules.battles import battle_sizes, german_budgets
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.data.schema import Guide
from scenarios.rhine.forces.roster import VETERAN, Roster, Unit, has_supply, roster_points
from umpire_ai.kernel.dice import Dice

if TYPE_CHECKING:
    import networkx as nx


def campaign_order(campaign: Campaign, seat: int, legal: list[int], seed: int) -> Order:
    if campaign.step == at.RESERVES:
        return Order(act.DONE, "the Allies could make for any of them")
    force = campaign.forces[seat]
    if campaign.step == at.COMPANY:
        return Order(Dice.seeded(seed, "company", seat).pick(legal), "any company can win")
    if act.READY_ROSTER in legal:
        return Order(act.READY_ROSTER, "it is a balanced force")
    if campaign.step == at.PACT:
        return _pact_order(campaign, force, legal)
    if campaign.step == at.ROUTE:
        return _route_order(campaign, force, legal)
    if campaign.step == at.VENUE:
        alone = len(campaign.forces) == 1
        return Order(act.ON_TABLE, "the table is ready") if alone else Order(act.ON_SCREEN, "the table is for people")
    if campaign.step == at.CONTACT:
        return _contact_order(campaign, force)
    best = max(legal, key=lambda action: use_of(campaign, force, action))
    return Order(best, "nothing else is worth its price" if best == act.DONE else "it adds most to the next battle")


@lru_cache(maxsize=16)
def _days_graph(atlas: Atlas, hexes_a_day: int, road_hexes_a_day: int) -> "nx.DiGraph[int]":
    costs = {name: 1 / hexes_a_day for name, kind in atlas.spec.country.items() if kind.landscape}
    # A day gains its third hex only if all of it is by road, so a road step saves a little less than its share.
    return movement_graph(atlas.map, Mobility(costs, road=1.1 / road_hexes_a_day))


def _route_order(campaign: Campaign, force: Force, legal: list[int]) -> Order:
    """The least risky route that leaves time to arrive; as time runs out, risk counts for less."""
    atlas, guide = campaign.atlas, campaign.book.guide
    here, days_left = (force.hex, *force.route)[-1], guide.days - campaign.day + 1
    graph = _days_graph(atlas, guide.hexes_a_day, guide.road_hexes_a_day)
    for caution in (WEIGHTS.battle_days, WEIGHTS.battle_days / 3, 0.01):
        risk = [caution * campaign.contact_chance(hex_) / 100 for hex_ in range(atlas.grid.size)]
        route = least_risk_route(graph, here, atlas.rhine_bank, risk)
        if _days_for(atlas, guide, [force.hex, *force.route, *route[1:]]) < days_left:
            break
    step = act.MARCH + atlas.grid.direction(here, route[1])
    if step in legal:
        return Order(step, "it is on the least risky way to the Rhine")
    return Order(act.DONE, "the way on must wait for tomorrow")


def _days_for(atlas: Atlas, guide: Guide, route: list[int]) -> int:
    """The days that the route takes if no enemy is met."""
    roads = [atlas.map.has_road(route[n], route[n + 1]) for n in range(len(route) - 1)]
    days = 0
    while len(roads) > guide.road_hexes_a_day - 1:
        by_road = all(roads[: guide.road_hexes_a_day])
        roads, days = roads[guide.road_hexes_a_day if by_road else guide.hexes_a_day :], days + 1
    return days + ceil(len(roads) / guide.hexes_a_day)


def _contact_order(campaign: Campaign, force: Force) -> Order:
    column, enemy = campaign.column(force), german_budgets(campaign, force)
    odds = [
        sum(min(size, roster_points(each.roster)) for each in column) / mean(enemy[size])
        for size in battle_sizes(campaign, force)
    ]
    if max(odds) < WEIGHTS.weakest_odds and campaign.day < campaign.book.guide.days:
        return Order(act.AVOID, "the force is too weak to win")
    return Order(act.FIGHT + odds.index(max(odds)), "this size gives the best odds")


def _pact_order(campaign: Campaign, force: Force, legal: list[int]) -> Order:
    """A pact helps a force that cannot fill a battle. Only one can win, so it ends in sight of the Rhine."""
    weak = roster_points(force.roster) < min(campaign.book.guide.budget.alone)
    far = campaign.atlas.to_the_rhine[force.hex] > campaign.book.guide.hexes_a_day
    if campaign.invited != at.NOBODY:
        return (
            Order(act.ACCEPT, "two forces fight at better odds") if far else Order(act.DECLINE, "the Rhine is in reach")
        )
    if act.DISSOLVE in legal:
        return (
            Order(act.DONE, "the pact still pays")
            if far or force.commands
            else Order(act.DISSOLVE, "the Rhine is in reach")
        )
    return Order(legal[1], "it is too weak to fight alone") if weak and far else Order(act.DONE, "it needs no help")


def use_of(campaign: Campaign, force: Force, action: int) -> float:
    """A score for a purchase, above zero if it is worth making. Debt is no bar, since reaching the Rhine pays more."""
    verb, argument = act.VERBS.split(action)
    if verb == act.BUY:
        kind = refit.listed(campaign, force)[argument]
        if kind.role == "supply":
            return 20.0
        thin = campaign.step == at.BUILD or roster_points(force.roster) < 1.2 * min(campaign.book.guide.budget.alone)
        return WEIGHTS.fielding.get(kind.symbol, 1.0) / 10 if thin or not kind.counts else -1.0
    if verb not in (act.REFILL, act.REPLACE):
        return 0.0 if verb == act.DONE else -1.0
    slot, teams = refit.teams_bought(force, verb, argument)
    unit = force.roster[slot]
    # A large veteran platoon does better one team short than full and Trained.
    if refit.would_downgrade(campaign, unit, teams) and unit.kind.fighters.bit_count() > 3:
        return -1.0
    return WEIGHTS.fielding.get(unit.kind.symbol, 9.0) + (verb == act.REFILL) / 2


FEATURES: Final = ("bias", "points_ratio", "large", "armour", "trained", "farm", "woodland", "urban", "murk", "rain")
FITTED: Final = read_numbers("prospects.toml")


def chance_to_win(book: Rulebook, rosters: Sequence[Roster], size: int, landscape: str, weather: str | None) -> float:
    """The odds before the Germans are rolled up, by a logistic model. With no `weather`, it is a later day."""
    values = features(book, rosters, size, landscape, weather)
    return 1 / (1 + exp(-sum(FITTED[name] * value for name, value in zip(FEATURES, values, strict=True))))


def features(book: Rulebook, rosters: Sequence[Roster], size: int, landscape: str, weather: str | None) -> list[float]:
    """In the order of FEATURES."""
    fielded = [share for roster in rosters for share in _fielded(roster, size)]
    points = 1 + sum(value for _, value in fielded)
    enemy = mean((book.guide.budget.alone if len(rosters) == 1 else book.guide.budget.combined)[size])
    days = [weather] if weather else book.guide.weather_by_die
    return [
        1.0,
        log(points / enemy),
        log(enemy / 1000),
        sum(value for unit, value in fielded if unit.kind.armoured) / points,
        sum(value for unit, value in fielded if unit.skill < VETERAN) / points,
        *[float(landscape == name) for name in ("farm", "woodland", "urban")],
        sum(murky(day) for day in days) / len(days),
        sum(day == "rain" for day in days) / len(days),
    ]


def _fielded(roster: Roster, size: int) -> list[tuple[Unit, float]]:
    """Roughly what doctrine would field, with each platoon's points. The last may count in part."""
    fit = [unit for unit in roster if unit.kind.role == "hq" or (unit.kind.counts and unit.strength >= unit.kind.least)]
    fit.sort(key=lambda unit: (unit.kind.role != "hq", -WEIGHTS.fielding.get(unit.kind.symbol, 1.0), -unit.skill))
    shares, room = [], float(size)
    for unit in fit:
        shares.append((unit, min(room, unit.value)))
        room -= shares[-1][1]
    return shares


# What is left of a force's prospects after the losses of a victory, and of a defeat.
AFTER_WINNING: Final = 0.9
AFTER_LOSING: Final = 0.75
# And after refusing a battle, if the enemy will then stay in the way.
AFTER_AVOIDING: Final = 0.7
# A day later is worth this much: alone, and with rivals who may arrive first.
PATIENCE: Final = 0.99
RACING_PATIENCE: Final = 0.85
# Ending a hex from the Rhine is worth this much of reaching it; further off, less.
CONSOLATION: Final = 0.05
# A hundred points are spent only if they add this much to the chance of winning a battle.
LEAST_GAIN: Final = 0.002


class Plan:
    """Looks ahead over the remaining days by expectimax. A value is roughly the chance of reaching the Rhine."""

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
        avoiding = self.overnight(day, here) * (AFTER_AVOIDING if self.guide.avoided_contact_percent else 1.0)
        return (1 - contact) * quiet + contact * max(self.fighting(day, here, there), avoiding)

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
    force = campaign.acting_force
    if campaign.step == at.ROUTE:
        return planned_route(Plan(campaign, force), legal)
    if campaign.step == at.CONTACT:
        return _planned_contact(campaign, force)
    if campaign.step == at.REFIT and has_supply(force.roster):
        return _planned_purchase(campaign, force, legal)
    return campaign_order(campaign, seat, legal, seed)


def planned_route(plan: Plan, legal: list[int]) -> Order:
    campaign, atlas, way = plan.campaign, plan.atlas, plan.force.way
    by_road = all(atlas.map.has_road(way[n], way[n + 1]) for n in range(len(way) - 1))
    worth = {act.DONE: plan.overnight(campaign.day, way[-1])}
    for action in legal[1:]:
        there = atlas.grid.step(way[-1], action - act.MARCH)
        worth[action] = plan.entering(campaign.day, way[-1], there, len(way) - 1, by_road)
    best = max(worth, key=lambda action: worth[action])
    return Order(best, "a further hex would not help" if best == act.DONE else "it gives the best chance of the Rhine")


def _planned_contact(campaign: Campaign, force: Force) -> Order:
    plan, behind = Plan(campaign, force), force.trail[-2]
    odds = odds_by_size(campaign, force, campaign.atlas.landscape(force.hex), True)
    refused = campaign.copy()
    march.avoid(refused, refused.acting_force)
    if plan.fighting(campaign.day, behind, force.hex) < Plan(refused, refused.acting_force).overnight(
        campaign.day, behind
    ):
        return Order(act.AVOID, f"a battle is not worth its losses when the chance of winning is {max(odds):.0%}")
    return Order(
        act.FIGHT + odds.index(max(odds)), f"this size gives the best chance of winning, about {max(odds):.0%}"
    )


def _planned_purchase(campaign: Campaign, force: Force, legal: list[int]) -> Order:
    """Of the purchases that doctrine would make, the one that adds most to the odds for its price."""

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
