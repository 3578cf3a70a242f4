"""TOP-5, TTR-10, TTR-11 and TTR-23 to TTR-25: sending reserves to a battle."""

from typing import final

from scenarios.toppling.actions import DISPATCH, FORWARD, LEAD
from scenarios.toppling.ground import FAR
from scenarios.toppling.movement import Reach, settle_rommel, travel
from scenarios.toppling.odds import attackers_of, is_active
from scenarios.toppling.stacking import has_room, rommel_allows, suits_rommel
from scenarios.toppling.units import A_CORPS, DIVISIONS, GERMANS, NOTHING, Unit
from scenarios.toppling.war import Battle, War


@final
class Dispatch:
    """An order that an HQ can give. `verb` is DISPATCH, FORWARD or LEAD."""

    def __init__(self, verb: int, unit: Unit, hq: Unit, path: list[int]) -> None:
        self.verb, self.unit, self.hq, self.path = verb, unit, hq, path

    @property
    def action(self) -> int:
        return self.verb + self.unit.index


def dispatches(war: War, side: int) -> list[Dispatch]:
    """Those open to a side in the battle under way, one for each action."""
    found: dict[int, Dispatch] = {}
    for hq in war.forces[side]:
        if hq.listing.hq and hq.hex >= 0 and war.stacked[side][hq.hex] and not war.zones[1 - side][hq.hex]:
            for unit in war.troops(side, hq.hex):
                if _may_send(war, hq, unit):
                    for order in _orders_for(war, hq, unit):
                        found.setdefault(order.action, order)
    return list(found.values())


def _may_send(war: War, hq: Unit, unit: Unit) -> bool:
    if unit.committed or not unit.supplied or unit.index in war.fight.excused:
        return False
    if unit.side == war.phasing and unit.fought:
        return False
    if unit.listing.corps:
        return war.terms.corps_reserves and hq.sent == NOTHING and war.asps[unit.side] >= war.book.corps_dispatch_cost
    return hq.sent != A_CORPS


def _orders_for(war: War, hq: Unit, unit: Unit) -> list[Dispatch]:
    battle, orders = war.fight, []
    posts = [each.hex for each in attackers_of(war, battle)] if unit.side == war.phasing else [battle.target]
    if hq.listing.army_hq:
        path = _way(war, unit, unit.allowance, [hex_ for hex_ in posts if rommel_allows(war, unit, hex_)])
        orders.append(Dispatch(DISPATCH, unit, hq, path))
    elif not unit.forwarded:
        orders.append(Dispatch(FORWARD, unit, hq, _way_forward(war, unit, battle.target)))
    if _rommel_leads(war, battle, hq):
        posts = [battle_hex for battle_hex in posts if suits_rommel([unit, *war.troops(GERMANS, battle_hex)])]
        posts = [hex_ for hex_ in posts if battle.rommel_left < 0 or hex_ == war.rommel.hex]
        orders.append(Dispatch(LEAD, unit, hq, _way(war, unit, unit.allowance + war.book.rommel_move_bonus, posts)))
    return [order for order in orders if order.path]


def _rommel_leads(war: War, battle: Battle, hq: Unit) -> bool:
    """He is with the HQ, or has just led other reserves from it to this battle."""
    rommel = war.rommel
    return hq.side == GERMANS and is_active(war, rommel) and hq.hex in (rommel.hex, battle.rommel_left)


def _way(war: War, unit: Unit, allowance: int, goals: list[int]) -> list[int]:
    """To the nearest goal, or empty if none is in reach."""
    goals = [goal for goal in goals if war.ground.distance(unit.hex, goal) <= allowance]
    if not goals:
        return []
    reach = Reach(war, unit, allowance, goals)
    return reach.path_to(min([(reach.costs[goal], goal) for goal in goals])[1])


def _way_forward(war: War, unit: Unit, target: int) -> list[int]:
    """TOP-5.2: to the army HQ nearest the battle, of those in reach that have room."""
    hexes = [hq.hex for hq in war.on_map(unit.side) if hq.listing.army_hq and hq.hex not in (unit.hex, target)]
    reach = Reach(war, unit, unit.allowance)
    ranked = [(war.ground.distance(h, target), h) for h in hexes if reach.costs[h] < FAR and has_room(war, unit, h)]
    return reach.path_to(min(ranked)[1]) if ranked else []


def send(war: War, order: Dispatch) -> None:
    battle, unit, corps = war.fight, order.unit, order.unit.listing.corps
    order.hq.sent = A_CORPS if corps else DIVISIONS
    war.asps[unit.side] -= war.book.corps_dispatch_cost if corps else 0
    also, by = " TTR-10 TTR-11" if corps else "", order.hq.listing.name
    if order.verb == FORWARD:
        unit.forwarded = True
        battle.excused.append(unit.index)
        travel(war, unit, order.path, "reserve", "TOP-5.2" + also, f"is forwarded by {by} to")
    else:
        unit.committed = True
        battle.reserves.append(unit.index)
        if unit.side == war.phasing:
            battle.attackers.append(unit.index)
        if order.verb == LEAD:
            battle.rommel_left = order.hq.hex
            war.put(war.rommel, order.path[-1])
            travel(war, unit, order.path, "reserve", "TTR-23 TTR-24 TTR-25" + also, f"is led by Rommel from {by} to")
        else:
            travel(war, unit, order.path, "reserve", "TOP-5.1" + also, f"is sent by {by} to")
    settle_rommel(war)
