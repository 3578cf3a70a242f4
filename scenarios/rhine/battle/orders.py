"""The orders that a platoon can be given in each step of a turn, and carrying them out."""

from collections.abc import Iterator

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import artillery, assault, movement, reach, recce, shooting, support, works
from scenarios.rhine.battle.battle import ASSAULT, MOVEMENT, RECCE, SHOOTING, UNDER_FIRE, Battle, Question
from scenarios.rhine.battle.detection import reveal
from scenarios.rhine.battle.platoon import ALLIES, WITH_OTHERS, Platoon
from scenarios.rhine.battle.sight import sees


def orders_for(battle: Battle, platoon: Platoon) -> Iterator[int]:
    """Its legal orders in this step, but for holding. The cheapest to find come first."""
    if platoon.place == WITH_OTHERS and battle.step == MOVEMENT:
        yield from [act.ATTACH + patient.number for patient in support.patients(battle, platoon)]
    elif not platoon.on_table:
        return
    elif battle.step == MOVEMENT:
        yield from _movement_orders(battle, platoon)
    elif battle.step == SHOOTING:
        yield from _shooting_orders(battle, platoon)
    elif battle.step == ASSAULT:
        yield from _assault_orders(battle, platoon)
    elif battle.step == RECCE and platoon.kind.recce:
        yield from [act.GO + hex_ for hex_ in reach.moves(battle, platoon)]


def awaits_orders(battle: Battle, platoon: Platoon) -> bool:
    if platoon.done or platoon.held or platoon.seat != battle.acting_seat:
        return False
    return next(orders_for(battle, platoon), None) is not None


def _movement_orders(battle: Battle, platoon: Platoon) -> Iterator[int]:
    if not platoon.changes:
        if platoon.mounted:
            yield act.DISMOUNT
        if movement.can_mount(platoon):
            yield act.MOUNT
        if movement.can_dig_in(platoon):
            yield act.DIG_IN
        yield from [act.CLEAR + direction for direction in works.clearable(battle, platoon)]
    moves = reach.moves(battle, platoon)
    yield from [act.GO + hex_ for hex_ in moves]
    yield from [act.GO + hex_ for hex_ in reach.doubles(battle, platoon) if hex_ not in moves]
    if platoon.kind.counts and reach.way_out(battle, platoon) is not None:
        yield act.EXIT


def _shooting_orders(battle: Battle, platoon: Platoon) -> Iterator[int]:
    if not shooting.may_shoot(platoon):
        return
    for target in battle.known_enemies(platoon.side):
        if platoon.kind.battery and artillery.can_bombard(battle, platoon, target):
            yield act.BOMBARD + target.number
            if battle.smoke_first:
                yield act.SMOKE + target.number
        if not sees(battle, platoon, target):
            continue
        if shooting.bursts_at(battle, platoon, target):
            yield act.FIRE + target.number
        if not platoon.kind.battery and shooting.smoke_rounds(battle, platoon, target):
            yield act.SMOKE + target.number
        if shooting.can_expose(battle, platoon, target):
            yield act.SPOT + target.number


def _assault_orders(battle: Battle, platoon: Platoon) -> Iterator[int]:
    for target in battle.known_enemies(platoon.side) if assault.may_assault(platoon) else ():
        if assault.charge_path(battle, platoon, target) is not None:
            yield act.CHARGE + target.number
    yield from [act.GO + hex_ for hex_ in recce.stormtrooper_moves(battle, platoon)]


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
        recce.stormtroop(battle, platoon, recce.stormtrooper_moves(battle, platoon)[argument])
    elif path := reach.moves(battle, platoon).get(argument):
        movement.move(battle, platoon, path)
    else:
        movement.move(battle, platoon, reach.doubles(battle, platoon)[argument], doubled=True)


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
