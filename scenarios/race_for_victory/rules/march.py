"""Carrying out a move hex by hex, under the enemy's opportunity fire."""

from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.position import ENTERING, EXITED, IN_HAND, MARCHING, REACTING, March, Position, Unit
from scenarios.race_for_victory.rules.casualties import take_off_map
from scenarios.race_for_victory.rules.combat import assault, can_fire, fire, shot_between
from scenarios.race_for_victory.rules.movement import may_stop, path_to, reach_of


def start_move(position: Position, unit: Unit, goal: int, assault_hex: int = -1, exits: bool = False) -> None:
    reach = reach_of(position, unit)
    path = path_to(reach, goal)
    position.march = March(path if unit.hex < 0 else path[1:], unit.hex, assault_hex, exits)
    unit.used, unit.moved, unit.spent = int(reach.costs[goal]), True, True
    position.step, position.reach = MARCHING, None


def watchers(position: Position, mover: Unit) -> list[Unit]:
    """WAW-7.1: the enemies that could take opportunity fire at the mover in its present hex."""
    unspent = [unit for unit in position.units if unit.hex >= 0 and unit.side != mover.side and not unit.spent]
    return [unit for unit in unspent if can_fire(position, unit) and _hit_chance(position, unit, mover) > 0]


def _hit_chance(position: Position, firer: Unit, mover: Unit) -> float:
    shot = shot_between(position, firer, mover)
    return 0.0 if shot is None else shot.odds.one


def automatic_firer(position: Position, mover: Unit) -> Unit | None:
    """WAW-7.3: under standing orders, the enemy with the best shot fires, if that shot is good enough."""
    enemies = watchers(position, mover)
    chances = [_hit_chance(position, enemy, mover) for enemy in enemies]
    return enemies[chances.index(max(chances))] if chances and max(chances) >= position.book.opportunity else None


def continue_move(position: Position) -> None:
    """Take the next part of the move: let the enemy react, or enter the next hex, or finish."""
    march, mover = position.march, position.in_hand
    assert march is not None
    if march.exposed:
        _offer_fire(position, march, mover)
    elif march.path:
        position.put(mover, march.path.pop(0))
        march.trail.append(mover.hex)
        march.exposed = not march.waived
        if may_stop(position, mover, mover.hex):
            march.haven = mover.hex
    else:
        _arrive(position, march, mover)


def _offer_fire(position: Position, march: March, mover: Unit) -> None:
    march.exposed = False
    if not position.options.asks[1 - mover.side]:
        react(position, automatic_firer(position, mover))
    elif watchers(position, mover):
        _report_move(position, march, mover)
        position.ask(1 - mover.side, REACTING)


def react(position: Position, firer: Unit | None, waive: bool = False) -> None:
    """Fire at the mover, or with no `firer` let it go on. WAW-7.2: any hit halts it."""
    march, mover = position.march, position.in_hand
    assert march is not None
    position.ask(mover.side, MARCHING)
    march.exposed, march.waived = firer is not None, waive
    if firer is not None:
        _report_move(position, march, mover)
        was, rider = (mover.disrupted, mover.reduced), mover.rider
        fire(position, firer, mover, True)
        if mover.hex < 0 or was != (mover.disrupted, mover.reduced):
            _fall_back(position, march, mover)
            if rider >= 0:
                _fall_back(position, march, position.units[rider])
            position.march, position.step, mover.done = None, IN_HAND, True


def _fall_back(position: Position, march: March, unit: Unit) -> None:
    """WAW-7.2: a unit that is halted where it may not stop goes back to the last hex where it could have."""
    if unit.hex < 0 or unit.hex == march.haven:
        return
    unit.hex = march.haven
    if march.haven < 0:
        unit.place = ENTERING
    where = GRID.label(march.haven) if march.haven >= 0 else "off the map"
    position.tell("halt", "WAW-7.2", f"{unit.title} cannot stop there, and backs to {where}.", counter=unit.id)


def _report_move(position: Position, march: March, mover: Unit) -> None:
    if position.narrating and len(march.trail) > 1:
        path = [GRID.label(hex_) for hex_ in march.trail if hex_ >= 0]
        position.tell("move", "WAW-3.1", f"{mover.title} moves to {path[-1]}.", counter=mover.id, path=path)
    march.trail = march.trail[-1:]


def _arrive(position: Position, march: March, mover: Unit) -> None:
    _report_move(position, march, mover)
    position.march, position.step = None, IN_HAND
    if march.assault >= 0:
        assault(position, [mover], march.assault)
    elif march.exits:
        mover.done = True
        position.tell("exit", "RFV-20", f"{mover.title} leaves by the west edge.", counter=mover.id)
        take_off_map(position, mover, EXITED)
