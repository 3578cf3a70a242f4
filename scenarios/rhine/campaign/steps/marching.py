"""The decisions of the march: the route, whether to fight on contact, where to fight, and the battle itself."""

from statistics import fmean
from typing import Final

from scenarios.rhine.battle.position import Battle
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import MARCH, Campaign, Force
from scenarios.rhine.campaign.rules import battles, day, march, standings
from scenarios.rhine.campaign.steps.decision import DONE, Decision, InTurn
from scenarios.rhine.campaign.steps.forms import force_id
from scenarios.rhine.tabletop.game import flow_of
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted

# Each venue's label and hint.
VENUES: Final = {
    act.ON_TABLE: ("On the table", "with your models; the umpire keeps the secrets and commands the Germans"),
    act.ON_SCREEN: ("On the screen", "with counters"),
    act.AUTO_RESOLVE: ("Auto-resolved", "the computer plays both sides"),
    act.RESULT_ONLY: ("Result only", "play without the umpire, and enter the losses"),
}


class Route(InTurn):
    """RFR-9.1: plotting the day's march in secret, one hex at a time."""

    def options(self, campaign: Campaign, force: Force) -> list[int]:
        ahead = march.onward(campaign, force, force.way) if march.leads(campaign, force) else []
        return [act.MARCH + campaign.atlas.grid.direction(force.way[-1], hex_) for hex_ in ahead]

    def take(self, campaign: Campaign, force: Force, verb: int, which: int) -> None:
        force.route += (campaign.atlas.grid.step(force.way[-1], which),)

    def finish(self, campaign: Campaign, force: Force) -> None:
        if march.leads(campaign, force):
            march.submit_route(campaign, force)
        day.next_force(campaign)

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        atlas, force = known.atlas, known.acting_force
        if verb == act.MARCH:
            hex_ = atlas.grid.step(force.way[-1], which)
            return Order(f"March to {atlas.place(hex_)}", "March", hex=hex_)
        if force.route:
            return Order(f"March no further than {atlas.place(force.way[-1])}", DONE, at=force.way[-1])
        return Order("Stay here today", DONE)

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        atlas, force = known.atlas, known.acting_force
        order: OrderFacts = {**act.VERBS.order(verb, which), "unit": force_id(force)}
        if verb == act.MARCH:
            hex_ = atlas.grid.step(force.way[-1], which)
            order["hex"], order["to_goal"] = atlas.grid.label(hex_), int(atlas.to_the_rhine[hex_])
            order["road"] = atlas.map.has_road(force.way[-1], hex_)
            order["odds"] = {"contact": known.contact_chance(hex_) / 100}
        return order

    def hint(self, known: Campaign, verb: int, which: int) -> str:
        if verb == act.DONE:
            return ""
        atlas, here = known.atlas, known.acting_force.way[-1]
        hex_ = atlas.grid.step(here, which)
        left = int(atlas.to_the_rhine[hex_])
        road = ", by road" if atlas.map.has_road(here, hex_) else ""
        to_go = f"{counted(left, 'hex', 'hexes')} to go" if left else "the Rhine!"
        chance = known.contact_chance(hex_)
        enemy = f" ({known.division(hex_).sector})" if chance else ""
        return f"{chance}% contact{enemy}, {atlas.map.terrain[hex_]}{road}, {to_go}"

    def warning(self, known: Campaign, verb: int, which: int) -> str:
        return _day_lost(known) if verb == act.DONE and not known.acting_force.route else ""

    def prompt(self, known: Campaign) -> str:
        force = known.acting_force
        anywhere, by_road = march.allowance(known, force, False), march.allowance(known, force, True)
        if force.route:
            route = ", ".join(known.atlas.grid.label(hex_) for hex_ in force.route)
            return f"Route so far: {route}. Where next{', by road' if len(force.route) >= anywhere else ''}?"
        more = f", or {by_road} if all by road" if by_road > anywhere else ""
        return f"Plot today's march, hex by hex: {counted(anywhere, 'hex', 'hexes')}{more}."


def _day_lost(known: Campaign) -> str:
    left = known.book.guide.days - known.day
    if not left:
        return "This is the last day, so you will not reach the Rhine."
    to_go = standings.hexes_to_go(known, known.acting_force)
    return f"The whole day is lost. The Rhine is {to_go} away, and you will have {counted(left, 'day')} to reach it."


class Contact(Decision):
    """RFR-10.1: choosing the size of the battle, or avoiding it."""

    def legal(self, campaign: Campaign) -> list[int]:
        return [*range(act.FIGHT, act.FIGHT + len(battles.battle_sizes(campaign, campaign.acting_force))), act.AVOID]

    def apply(self, campaign: Campaign, verb: int, which: int) -> None:
        force = campaign.acting_force
        if verb == act.FIGHT:
            battles.begin_battle(campaign, force, battles.battle_sizes(campaign, force)[which])
        else:
            campaign.step = MARCH
            march.avoid(campaign, force)

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        force = known.acting_force
        if verb == act.AVOID:
            back = force.trail[-2]
            return Order(f"Avoid battle, and fall back to {known.atlas.place(back)}", "Contact", at=back)
        size, alone = battles.battle_sizes(known, force)[which], len(known.column(force)) == 1
        label = f"Fight a {size:,}-point battle" if alone else f"Fight with {size:,} points each"
        return Order(label, "Contact", at=force.trail[-1])

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        force = known.acting_force
        order: OrderFacts = {**act.VERBS.order(verb, which), "unit": force_id(force)}
        if verb == act.AVOID:
            order["hex"] = known.atlas.grid.label(force.trail[-2])
        else:
            size = order["points"] = battles.battle_sizes(known, force)[which]
            order["odds"] = {"enemy_points": fmean(battles.german_budgets(known, force)[size])}
        return order

    def hint(self, known: Campaign, verb: int, which: int) -> str:
        if verb == act.AVOID:
            return "the day is lost" + (
                ", and the enemy stays there" if known.book.guide.avoided_contact_percent else ""
            )
        force = known.acting_force
        enemy = battles.german_budgets(known, force)[battles.battle_sizes(known, force)[which]]
        return f"against {min(enemy):,} to {max(enemy):,} points, before secret adjustments"

    def warning(self, known: Campaign, verb: int, which: int) -> str:
        return _day_lost(known) if verb == act.AVOID and known.day == known.book.guide.days else ""

    def prompt(self, known: Campaign) -> str:
        hex_ = known.acting_force.hex
        return f"Contact at {known.atlas.place(hex_)} with the {known.division(hex_).name}."


class Venue(Decision):
    """With the tabletop option: where the battle is fought."""

    def legal(self, campaign: Campaign) -> list[int]:
        return list(VENUES)

    def apply(self, campaign: Campaign, verb: int, which: int) -> None:
        battles.fight(campaign, campaign.acting_force, verb)

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        return Order(VENUES[verb][0], "Venue")

    def hint(self, known: Campaign, verb: int, which: int) -> str:
        return VENUES[verb][1]

    def prompt(self, known: Campaign) -> str:
        force = known.acting_force
        battle = "The Germans attack" if force.attacked else f"There is a {known.size:,}-point battle"
        return f"{battle} at {known.atlas.place(force.hex)}. Where will you fight it?"


class Fight(Decision):
    """Hands each decision to the battle's own flow, until it has a result. The battle words its own choices."""

    def who(self, campaign: Campaign) -> int:
        battle = _battle_of(campaign)
        return flow_of(battle).to_move(battle)

    def legal(self, campaign: Campaign) -> list[int]:
        battle = _battle_of(campaign)
        return flow_of(battle).legal(battle)

    def apply(self, campaign: Campaign, verb: int, which: int) -> None:
        battle = _battle_of(campaign)
        flow_of(battle).advance(battle, verb + which)

    def run(self, campaign: Campaign) -> bool:
        if _battle_of(campaign).result is None:
            return False
        battles.end_battle(campaign)
        return True


def _battle_of(campaign: Campaign) -> Battle:
    assert campaign.battle is not None
    return campaign.battle
