"""TOP-5, TTR-10, TTR-11 and TTR-23 to TTR-25: sending reserves to a battle."""

from typing import Final, final

from scenarios.toppling.actions import DISPATCH, FORWARD, LEAD
from scenarios.toppling.data.ground import FAR
from scenarios.toppling.data.rulebook import GERMANS
from scenarios.toppling.position import A_CORPS, DIVISIONS, NOTHING, Battle, Position, Unit
from scenarios.toppling.rules import movement
from scenarios.toppling.rules.attacks import attackers_of, is_active

_ORDERS: Final = {
    DISPATCH: ("TOP-5.1", "is sent by"),
    FORWARD: ("TOP-5.2", "is forwarded by"),
    LEAD: ("TTR-23 TTR-24 TTR-25", "is led by Rommel from"),
}


@final
class Dispatch:
    """An HQ's order to a reserve. `verb` is DISPATCH, FORWARD or LEAD."""

    def __init__(self, verb: int, unit: Unit, hq: Unit, path: list[int]) -> None:
        self.verb, self.unit, self.hq, self.path = verb, unit, hq, path

    @property
    def action(self) -> int:
        return self.verb + self.unit.index


def dispatches(position: Position, side: int) -> list[Dispatch]:
    """The orders that a side's HQs can give in the present battle, one for each action."""
    found: dict[int, Dispatch] = {}
    for hq in position.forces[side]:
        if hq.listing.hq and hq.hex >= 0 and position.stacked[side][hq.hex] and not position.zones[1 - side][hq.hex]:
            for unit in position.troops(side, hq.hex):
                if _may_send(position, hq, unit):
                    for order in _orders_for(position, hq, unit):
                        found.setdefault(order.action, order)
    return list(found.values())


def _may_send(position: Position, hq: Unit, unit: Unit) -> bool:
    if unit.committed or not unit.supplied or unit.index in position.fight.excused:
        return False
    if unit.side == position.phasing and unit.fought:
        return False
    if unit.listing.corps:
        affordable = position.asps[unit.side] >= position.book.corps_dispatch_cost
        return position.options.corps_reserves and hq.sent == NOTHING and affordable
    return hq.sent != A_CORPS


def _orders_for(position: Position, hq: Unit, unit: Unit) -> list[Dispatch]:
    battle, orders = position.fight, []
    posts = [each.hex for each in attackers_of(position, battle)] if unit.side == position.phasing else [battle.target]
    if hq.listing.army_hq:
        goals = [hex_ for hex_ in posts if movement.rommel_allows(position, unit, hex_)]
        orders.append(Dispatch(DISPATCH, unit, hq, _path_to_nearest(position, unit, unit.allowance, goals)))
    elif not unit.forwarded:
        orders.append(Dispatch(FORWARD, unit, hq, _path_to_army_hq(position, unit, battle.target)))
    if _rommel_leads(position, battle, hq):
        posts = [hex_ for hex_ in posts if movement.rommel_accepts([unit, *position.troops(GERMANS, hex_)])]
        posts = [hex_ for hex_ in posts if battle.rommel_left < 0 or hex_ == position.rommel.hex]
        allowance = unit.allowance + position.book.rommel_move_bonus
        orders.append(Dispatch(LEAD, unit, hq, _path_to_nearest(position, unit, allowance, posts)))
    return [order for order in orders if order.path]


def _rommel_leads(position: Position, battle: Battle, hq: Unit) -> bool:
    """Whether Rommel is with the HQ, or has just led other reserves from it to this battle."""
    rommel = position.rommel
    return hq.side == GERMANS and is_active(position, rommel) and hq.hex in (rommel.hex, battle.rommel_left)


def _path_to_nearest(position: Position, unit: Unit, allowance: int, goals: list[int]) -> list[int]:
    """The path is empty if no goal is within `allowance` MP."""
    goals = [goal for goal in goals if position.ground.distance(unit.hex, goal) <= allowance]
    if not goals:
        return []
    reach = movement.reach_within(position, unit, allowance, goals)
    return movement.path_to(reach, min([(reach.costs[goal], goal) for goal in goals])[1])


def _path_to_army_hq(position: Position, unit: Unit, target: int) -> list[int]:
    """TOP-5.2: of the army HQs that are in reach and have room, it goes to the one nearest the battle."""
    hexes = [hq.hex for hq in position.on_map(unit.side) if hq.listing.army_hq and hq.hex not in (unit.hex, target)]
    reach = movement.reach_within(position, unit, unit.allowance)
    hexes = [hex_ for hex_ in hexes if reach.costs[hex_] < FAR and movement.has_room(position, unit, hex_)]
    by_distance = [(position.ground.distance(hex_, target), hex_) for hex_ in hexes]
    return movement.path_to(reach, min(by_distance)[1]) if hexes else []


def send(position: Position, order: Dispatch) -> None:
    battle, unit, corps = position.fight, order.unit, order.unit.listing.corps
    order.hq.sent = A_CORPS if corps else DIVISIONS
    position.asps[unit.side] -= position.book.corps_dispatch_cost if corps else 0
    if order.verb == FORWARD:
        unit.forwarded = True
        battle.excused.append(unit.index)
    else:
        unit.committed = True
        battle.reserves.append(unit.index)
        if unit.side == position.phasing:
            battle.attackers.append(unit.index)
    if order.verb == LEAD:
        battle.rommel_left = order.hq.hex
        position.put(position.rommel, order.path[-1])
    rules, words = _ORDERS[order.verb]
    rules += " TTR-10 TTR-11" if corps else ""
    movement.travel(position, unit, order.path, "reserve", rules, f"{words} {order.hq.listing.name} to")
    movement.keep_rommel_from_ss(position)
