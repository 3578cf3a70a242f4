"""The orders that a platoon can be given in each step of a turn, and carrying them out."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import artillery, assault, movement, reach, recce, shooting, support, works
from scenarios.rhine.battle.battle import ASSAULT, MOVEMENT, RECCE, SHOOTING, UNDER_FIRE, Battle, Question
from scenarios.rhine.battle.detection import reveal
from scenarios.rhine.battle.platoon import ALLIES, WITH_OTHERS, Platoon
from scenarios.rhine.battle.sight import sees


def orders_for(battle: Battle, platoon: Platoon) -> list[int]:
    """Its legal orders in this step, but for holding, in ascending order."""
    orders, cap = _orders_but_moves(battle, platoon), move_cap(battle, platoon)
    orders.sort()
    if not cap:
        return orders
    hexes = reach.destinations(battle, platoon, cap)
    if battle.step == MOVEMENT and (doubles := reach.doubles(battle, platoon)):
        hexes = _union(hexes, doubles)
    return orders + act.going_to(hexes)


def _union(first: list[int], second: list[int]) -> list[int]:
    """Of two ascending lists, ascending."""
    union, n = [], 0
    for hex_ in first:
        while n < len(second) and second[n] <= hex_:
            if second[n] < hex_:
                union.append(second[n])
            n += 1
        union.append(hex_)
    return union + second[n:]


def awaits_orders(battle: Battle, platoon: Platoon) -> bool:
    """Whether `orders_for` would offer it anything, found more cheaply."""
    if platoon.done or platoon.held or platoon.seat != battle.acting_seat:
        return False
    if battle.step == SHOOTING and platoon.on_table and shooting.may_shoot(platoon):
        return any(
            enemy.known and _orders_against(battle, platoon, enemy) for enemy in battle.platoons(1 - platoon.side)
        )
    cap = move_cap(battle, platoon)
    if (cap and reach.can_go(battle, platoon, cap)) or _orders_but_moves(battle, platoon):
        return True
    return cap > 0 and battle.step == MOVEMENT and len(reach.doubles(battle, platoon)) > 0


def move_cap(battle: Battle, platoon: Platoon) -> int:
    """The most hexes that this step lets it move."""
    if not platoon.on_table:
        return 0
    if battle.step == ASSAULT:
        return battle.book.stormtrooper if recce.may_stormtroop(platoon) else 0
    return reach.NO_CAP if battle.step == MOVEMENT or (battle.step == RECCE and platoon.kind.recce) else 0


def _orders_but_moves(battle: Battle, platoon: Platoon) -> list[int]:
    if platoon.place == WITH_OTHERS and battle.step == MOVEMENT:
        return [act.ATTACH + patient.number for patient in support.patients(battle, platoon)]
    if platoon.on_table and battle.step == MOVEMENT:
        return _movement_orders(battle, platoon)
    if platoon.on_table and battle.step == SHOOTING and shooting.may_shoot(platoon):
        return [
            order for target in battle.known_enemies(platoon.side) for order in _orders_against(battle, platoon, target)
        ]
    if platoon.on_table and battle.step == ASSAULT and assault.may_assault(platoon):
        targets = battle.known_enemies(platoon.side)
        return [act.CHARGE + t.number for t in targets if assault.charge_path(battle, platoon, t) is not None]
    return []


def _movement_orders(battle: Battle, platoon: Platoon) -> list[int]:
    orders = []
    if not platoon.changes:
        if platoon.mounted:
            orders.append(act.DISMOUNT)
        if movement.can_mount(platoon):
            orders.append(act.MOUNT)
        if movement.can_dig_in(platoon):
            orders.append(act.DIG_IN)
        orders += [act.CLEAR + direction for direction in works.clearable(battle, platoon)]
    if platoon.kind.counts and reach.way_out(battle, platoon) is not None:
        orders.append(act.EXIT)
    return orders


def _orders_against(battle: Battle, platoon: Platoon, target: Platoon) -> list[int]:
    orders = []
    if platoon.kind.battery and artillery.can_bombard(battle, platoon, target):
        orders.append(act.BOMBARD + target.number)
        if battle.smoke_first:
            orders.append(act.SMOKE + target.number)
    if not sees(battle, platoon, target):
        return orders
    if shooting.bursts_at(battle, platoon, target):
        orders.append(act.FIRE + target.number)
    if not platoon.kind.battery and shooting.smoke_rounds(battle, platoon, target):
        orders.append(act.SMOKE + target.number)
    if shooting.can_expose(battle, platoon, target):
        orders.append(act.SPOT + target.number)
    return orders


def carry_out(battle: Battle, platoon: Platoon, action: int) -> None:
    """Mounting, dismounting and moving a medic leave the platoon awaiting a further order."""
    verb, argument = act.VERBS.split(action)
    if verb == act.MOUNT:
        movement.mount(battle, platoon)
    elif verb == act.DISMOUNT:
        movement.get_down(battle, platoon)
    elif verb == act.ATTACH:
        support.attach_medic(battle, platoon, battle.numbered(ALLIES, argument))
    elif verb == act.HOLD:
        platoon.held = True
    else:
        platoon.done = True
        if act.FIRE <= verb <= act.CHARGE:
            _attack(battle, platoon, verb, battle.numbered(1 - platoon.side, argument))
        else:
            _manoeuvre(battle, platoon, verb, argument)


def _manoeuvre(battle: Battle, platoon: Platoon, verb: int, argument: int) -> None:
    if verb == act.DIG_IN:
        movement.dig_in(battle, platoon)
    elif verb == act.CLEAR:
        works.clear(battle, platoon, argument)
    elif verb == act.EXIT:
        movement.leave_table(battle, platoon, reach.way_out(battle, platoon) or ())
    elif battle.step == ASSAULT:
        recce.stormtroop(battle, platoon, reach.path_to(battle, platoon, argument, battle.book.stormtrooper) or ())
    elif path := reach.path_to(battle, platoon, argument):
        movement.move(battle, platoon, path)
    else:
        movement.move(battle, platoon, reach.double_to(battle, platoon, argument) or (), doubled=True)


def _attack(battle: Battle, platoon: Platoon, verb: int, target: Platoon) -> None:
    if verb == act.SMOKE and platoon.kind.battery:
        artillery.lay_smoke(battle, platoon, target)
        return
    battle.smoke_first = False
    if verb == act.SMOKE:
        shooting.fire_smoke(battle, platoon, target)
    elif verb == act.BOMBARD:
        artillery.bombard(battle, platoon, target)
    elif verb == act.SPOT:
        shooting.expose(battle, platoon, target)
    elif verb == act.CHARGE:
        assault.charge(battle, platoon, target)
    elif recce.can_disengage(battle, target, platoon):
        reveal(battle, platoon, "RFR-17.5", "Taking aim")
        battle.questions += (Question(UNDER_FIRE, target.side, target.number, platoon.number),)
    else:
        shooting.fire(battle, platoon, target)
