"""Which platoons a person may order together, and what each would do about a shared destination or target."""

from math import inf
from typing import Final

from pathing import Flood
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, WAITING, Platoon
from scenarios.rhine.battle.position import DEPLOYMENT, MOVEMENT, RECCE, SHOOTING, Battle, counter_id
from scenarios.rhine.battle.rules import reach, works
from scenarios.rhine.battle.rules.mission import exits
from scenarios.rhine.battle.rules.setup.deployment import deployment_hexes
from scenarios.rhine.battle.steps.facts import add_move, order_by
from scenarios.rhine.battle.steps.flow import in_hand
from scenarios.rhine.battle.steps.orders import awaits_orders, orders_for
from scenarios.rhine.battle.table import GRID, HEXES
from umpire_ai import Group

# In finding the way to a distant hex, what a hex of each going counts as. Vehicles go well round where they could bog.
_ON_WHEELS: Final = [1.0, 4.0, 8.0]
_ON_FOOT: Final = [1.0, 1.0, 1.0]
_ROAD: Final = 0.9


def battle_group(known: Battle) -> Group | None:
    """For the seat that is to decide. On a real table the player moves the models."""
    if known.tabletop is not None or known.questions:
        return None
    platoons = known.platoons(known.side)
    if known.step == DEPLOYMENT:
        waiting = sorted([p for p in platoons if p.place == WAITING], key=lambda platoon: platoon.kind.shares_hex)
        seats = [platoon.seat for platoon in waiting]
        mine = next((n for n, seat in enumerate(seats) if seat != seats[0]), len(seats))
        return Group("deploy", _ids(known, waiting[:mine]))
    if known.step not in (RECCE, MOVEMENT, SHOOTING):
        return None
    ready = sorted([p for p in platoons if p.on_table and awaits_orders(known, p)], key=_order_of_march)
    return _firers(known, ready) if known.step == SHOOTING else _movers(known, ready)


def _ids(known: Battle, platoons: list[Platoon]) -> tuple[str, ...]:
    return tuple(counter_id(known, platoon) for platoon in platoons)


def _order_of_march(platoon: Platoon) -> tuple[bool, int]:
    """The foremost go first, to make room. An HQ or an observer goes last, to join one of them."""
    row = GRID.row(platoon.hex)
    return platoon.kind.shares_hex, -row if platoon.side == ALLIES else row


def _found(known: Battle) -> tuple[str, ...]:
    enemies = [str(enemy) for enemy in known.known_enemies(known.side)]
    return (*enemies, *[f"{works.NAMES[known.works[hex_]]} at {GRID.label(hex_)}" for hex_ in known.found])


def _movers(known: Battle, ready: list[Platoon]) -> Group:
    resting = [p for p in ready if p.hidden or p.dug_in or p.kind.battery]
    in_turn, found = _ids(known, [p for p in ready if p not in resting]), _found(known)
    return Group("move", _ids(known, ready), _ids(known, resting), in_turn, found=found, quiet=not found)


def _firers(known: Battle, ready: list[Platoon]) -> Group | None:
    targets: dict[str, list[str]] = {}
    firers = []
    for platoon in ready:
        orders = orders_for(known, platoon)
        aims = [enemy for enemy in known.known_enemies(known.side) if _shots(orders, enemy)]
        firers += [platoon] * bool(aims)
        for enemy in aims:
            targets.setdefault(enemy.tag, []).append(counter_id(known, platoon))
    resting, in_turn = [p for p in firers if p.hidden or p.kind.fuel], [p for p in firers if not p.hidden]
    group = Group("fire", _ids(known, firers), _ids(known, resting), _ids(known, in_turn), targets, _found(known))
    return group if firers else None


def _shots(orders: list[int], target: Platoon) -> list[int]:
    return [verb + target.number for verb in (act.BOMBARD, act.FIRE) if verb + target.number in orders]


def battle_toward(known: Battle, place: str) -> list[int] | str:
    """The orders of the platoon in hand that serve the place, best first; or why it has none."""
    platoon = in_hand(known)
    assert platoon is not None
    if known.step == SHOOTING:
        target = next(enemy for enemy in known.known_enemies(known.side) if enemy.tag == place)
        return _shots(orders_for(known, platoon), target) or f"cannot fire at {target}"
    goal = GRID.parse(place)
    if known.step != DEPLOYMENT:
        return _moves(known, platoon, goal)
    hexes = sorted(deployment_hexes(known, platoon), key=lambda hex_: (GRID.distance(hex_, goal), -GRID.row(hex_)))
    return act.going_to(sorted(hexes, key=lambda hex_: _is_awkward(known, platoon, hex_, goal)))


def _is_awkward(known: Battle, platoon: Platoon, hex_: int, goal: int) -> bool:
    """To deploy in: it is full, or is bad going for vehicles that were not sent to that very hex."""
    drives = platoon.kind.armoured or platoon.alive & platoon.kind.transports != 0
    bad_going = known.table.going[hex_] > 0 and not known.table.on_road[hex_]
    return _is_full(known, platoon, hex_) or (drives and bad_going and hex_ != goal)


def _is_full(known: Battle, platoon: Platoon, hex_: int) -> bool:
    """Any number of HQs and the like may join a platoon, but a tall stack is hard to read."""
    return sum(friend.hex == hex_ for friend in known.platoons(platoon.side)) > 1


def _moves(known: Battle, platoon: Platoon, goal: int) -> list[int] | str:
    """Never at the double, through known works, or where vehicles could bog, unless that is the very hex."""
    if platoon.stuck:
        return "stays, since it would leave vehicles behind"
    way_out = exits.way_out(known, platoon) if goal in known.mission.exits and known.step == MOVEMENT else None
    if way_out is not None and exits.fit_to_leave(platoon) and not _risk(known, platoon, way_out, goal):
        return [act.EXIT]
    left = _ways_to(known, platoon, goal)
    nearer = [hex_ for hex_ in reach.destinations(known, platoon) if left[hex_] < left[platoon.hex]]
    if not nearer and goal in known.mission.exits and (guards := exits.known_guards(known, platoon, goal)):
        return f"cannot leave while the road is guarded by {' and '.join([str(guard) for guard in guards])}"
    if not nearer:
        return "is pinned, and cannot advance" if platoon.pinned else "can get no nearer"
    nearer.sort(
        key=lambda hex_: (_is_full(known, platoon, hex_), round(left[hex_]), -known.table.conceals[hex_], left[hex_])
    )
    risks = [_risk(known, platoon, reach.path_to(known, platoon, hex_) or (), goal) for hex_ in nearer]
    safe = [hex_ for hex_, risk in zip(nearer, risks, strict=True) if not risk]
    return act.going_to(safe) or f"stays, since {risks[0]}"


def _risk(known: Battle, platoon: Platoon, path: reach.Path, goal: int) -> str:
    if not path:
        return ""
    order = order_by(known, platoon, act.GO, path[-1])
    add_move(order, known, platoon, path[-1], path)
    if order["works"]:
        return "mines or obstacles are in its way"
    return "it could bog on the way" if platoon.on_wheels and order["going"] and path[-1] != goal else ""


def _ways_to(known: Battle, platoon: Platoon, goal: int) -> list[float]:
    """By hex, how far the goal is by the best way. If there is no way, as the crow flies."""
    costs = known.table.costs(platoon.mobility, _ON_WHEELS if platoon.on_wheels else _ON_FOOT, _ROAD, backwards=True)
    left = Flood(costs, [goal], barred=[hex_ for hex_ in works.known_works(known, platoon) if hex_ != goal]).costs
    return left if left[platoon.hex] < inf else [float(GRID.distance(hex_, goal)) for hex_ in range(HEXES)]
