"""Doctrine on the campaign map: the route, which battles to take, purchases and pacts."""

from functools import lru_cache
from math import ceil
from statistics import mean

import networkx as nx

from pathing import Mobility, least_risk_route, movement_graph
from policies.doctrine import Order
from policies.doctrine.rhine.weights import WEIGHTS
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import refit
from scenarios.rhine.campaign.atlas import Atlas
from scenarios.rhine.campaign.campaign import (
    BUILD,
    COMPANY,
    CONTACT,
    DRAFT,
    NOBODY,
    PACT,
    ROUTE,
    VENUE,
    Campaign,
    Force,
)
from scenarios.rhine.campaign.engagement import battle_sizes
from scenarios.rhine.data.schema import Guide
from scenarios.rhine.forces.roster import roster_points
from umpire_ai.kernel.dice import Dice


def campaign_order(campaign: Campaign, seat: int, legal: list[int], seed: int) -> Order:
    force = campaign.forces[seat]
    if campaign.step == COMPANY:
        return Order(Dice.seeded(seed, "company", seat).pick(legal), "any company can win")
    if act.READY_ROSTER in legal:
        return Order(act.READY_ROSTER, "it is a balanced force")
    if campaign.step == PACT:
        return _pact_order(campaign, force, legal)
    if campaign.step == ROUTE:
        return _route_order(campaign, force, legal)
    if campaign.step == VENUE:
        alone = len(campaign.forces) == 1
        return Order(act.ON_TABLE, "the table is ready") if alone else Order(act.ON_SCREEN, "the table is for people")
    if campaign.step == CONTACT:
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
    """If no enemy is met."""
    roads = [atlas.map.has_road(route[n], route[n + 1]) for n in range(len(route) - 1)]
    days = 0
    while len(roads) > guide.road_hexes_a_day - 1:
        by_road = all(roads[: guide.road_hexes_a_day])
        roads, days = roads[guide.road_hexes_a_day if by_road else guide.hexes_a_day :], days + 1
    return days + ceil(len(roads) / guide.hexes_a_day)


def _contact_order(campaign: Campaign, force: Force) -> Order:
    column, budgets = campaign.column(force), campaign.book.guide.budget
    enemy = budgets.alone if len(column) == 1 else budgets.combined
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
    if campaign.invited != NOBODY:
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
    """Above zero if the purchase is worth making. Reaching the Rhine outweighs any bank, so debt is no bar."""
    verb, argument = act.VERBS.split(action)
    if verb == act.BUY:
        kind = refit.listed(campaign, force)[argument]
        if kind.role == "supply":
            return 20.0
        thin = campaign.step == BUILD or roster_points(force.roster) < 1.2 * min(campaign.book.guide.budget.alone)
        return WEIGHTS.fielding.get(kind.symbol, 1.0) / 10 if thin or not kind.counts else -1.0
    if verb not in (act.REFILL, act.REPLACE):
        return 0.0 if verb == act.DONE else -1.0
    slot, teams = refit.teams_bought(force, verb, argument)
    unit = force.roster[slot]
    # A large veteran platoon does better one team short than full and Trained.
    fills = teams & unit.kind.fighters and not refit.missing(unit) & unit.kind.fighters & ~teams
    if fills and unit.diluted and campaign.step != DRAFT and unit.kind.fighters.bit_count() > 3:
        return -1.0
    return WEIGHTS.fielding.get(unit.kind.symbol, 9.0) + (verb == act.REFILL) / 2
