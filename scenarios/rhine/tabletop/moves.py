"""The first confirmation, "Moved". Nothing happens until then, so a slip of the finger finds no mine."""

from dataclasses import replace

from scenarios.rhine.battle import movement, reach
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.table import GRID, HEXES, IMPASSABLE, LAST_ROW, NOWHERE
from scenarios.rhine.battle.works import known_works
from scenarios.rhine.tabletop.records import Models, Move, tabletop_of, tagged, visible
from scenarios.rhine.tabletop.tape import gap


def move_of(battle: Battle, platoon: Platoon) -> Move:
    return tabletop_of(battle).moves.get(platoon.tag) or Move(platoon.hex, platoon.mounted)


def enter(battle: Battle, platoon: Platoon, move: Move) -> None:
    tabletop = tabletop_of(battle)
    if move.hex != platoon.hex:
        move = replace(move, hex=room_near(battle, platoon, move.hex))
    tabletop.moves.pop(platoon.tag, None)
    if move != move_of(battle, platoon):
        tabletop.moves[platoon.tag] = move
        if fault := warning(battle, platoon, move):
            battle.report(platoon, "warning", "BAT-2.1", "{}. It stands.", fault)


def room_near(battle: Battle, platoon: Platoon, hex_: int) -> int:
    """Models may stand closer than hexes allow. Hidden platoons are ignored."""
    taken = {
        move_of(battle, other).hex
        for other in visible(battle)
        if other is not platoon
        and (other.side != platoon.side or not (other.kind.shares_hex or platoon.kind.shares_hex))
    }
    free = [other for other in range(HEXES) if other not in taken and battle.table.going[other] != IMPASSABLE]
    return min(free, key=lambda other: (GRID.distance(hex_, other), GRID.distance(max(0, platoon.hex), other)))


def alone(battle: Battle, platoon: Platoon, move: Move) -> tuple[Battle, Platoon]:
    """A copy in which the platoon is ready to make the move, with no friend in its way."""
    sketch = battle.copy()
    mover = tagged(sketch, platoon.tag)
    sketch.allies, mover.mounted = [mover], move.mounted
    return sketch, mover


def warning(battle: Battle, platoon: Platoon, move: Move) -> str:
    """What the screen rules would have against the move, if anything."""
    sketch, mover = alone(battle, platoon, move)
    moving = move.hex != platoon.hex or move.exited
    far = gap(platoon.hex, move.hex, tabletop_of(battle).kit.units)
    if moving and platoon.done:
        return "has moved already"
    if moving and move.dug_in:
        return "may not both move and dig in"
    if moving and not mover.can_move:
        return "has too many vehicles stuck to move"
    if move.exited:
        return "is too far from the edge to leave" if reach.way_out(sketch, mover) is None else ""
    if not moving or reach.path_to(sketch, mover, move.hex):
        return ""
    if reach.double_to(sketch, mover, move.hex):
        return "" if move.doubled else f"can go {far} only at the double"
    return "is pinned, and may only fall back" if mover.pinned else f"cannot go {far} over that ground"


def confirm(battle: Battle) -> None:
    """The leaders go first, and find what lies in wait."""
    tabletop = tabletop_of(battle)
    moves, tabletop.moves = tabletop.moves, {}
    for platoon in sorted([ally for ally in battle.allies if ally.tag in moves], key=lambda ally: -ally.hex):
        _carry_out(battle, platoon, moves[platoon.tag])


def _carry_out(battle: Battle, platoon: Platoon, move: Move) -> None:
    path = _path(battle, platoon, move)
    if move.mounted != platoon.mounted:
        (movement.mount if move.mounted else movement.get_down)(battle, platoon)
    bogged = sum(1 << team for team in platoon.kind.members(platoon.working)[: move.bogged] if platoon.on_wheels)
    reported = replace(
        Models.of(platoon),
        hex=NOWHERE if move.exited else move.hex,
        bogged=platoon.bogged | bogged,
        dug_in=move.dug_in or (platoon.dug_in and not path),
    )
    tabletop_of(battle).laid[platoon.tag] = reported
    platoon.done = platoon.moved = True
    platoon.doubled = platoon.doubled or move.doubled
    arrived = not path or _travel(battle, platoon, path, drifts=not move.exited)
    platoon.bogged |= bogged & platoon.alive
    if arrived and platoon.on_table and move.exited:
        movement.exit_table(battle, platoon)
    elif arrived and move.dug_in:
        platoon.dug_in = True
        battle.report(platoon, "dig_in", "BAT-2.5", "digs in.")


def _travel(battle: Battle, platoon: Platoon, path: reach.Path, drifts: bool) -> bool:
    """The umpire rolls for works and fog, and the player has rolled for bogging. Even a stuck platoon goes."""
    bailed, bogged = (0, 0) if platoon.can_move else (platoon.bailed, platoon.bogged)
    platoon.bailed, platoon.bogged = platoon.bailed & ~bailed, platoon.bogged & ~bogged
    movement.tell_move(battle, platoon, path, "BAT-2.1", "doubles" if platoon.doubled else "moves")
    start, arrived = platoon.hex, movement.travel(battle, platoon, path, bogging=False)
    platoon.facing = GRID.direction(start, path[-1])
    if arrived and drifts and battle.encounter.weather == "fog":
        movement.drift(battle, platoon)
    platoon.bailed |= bailed & platoon.alive
    platoon.bogged |= bogged & platoon.alive
    return arrived


def _path(battle: Battle, platoon: Platoon, move: Move) -> reach.Path:
    """The umpire takes it to have gone as it would on the screen, or else the shortest way."""
    sketch, mover = alone(battle, platoon, move)
    if move.exited and move.hex == platoon.hex and (way := reach.way_out(sketch, mover)) is not None:
        return way
    path = reach.path_to(sketch, mover, move.hex) or reach.double_to(sketch, mover, move.hex)
    path = path or _shortest(battle, mover, platoon.hex, move.hex)
    if move.exited and move.hex < LAST_ROW:
        path += _shortest(battle, mover, move.hex, room_near(sketch, mover, LAST_ROW + GRID.column(move.hex)))
    return path


def _shortest(battle: Battle, platoon: Platoon, here: int, there: int) -> reach.Path:
    if here == there:
        return ()
    ground = battle.table.across_country(battle.book.platoon_types["observer"].on_foot)
    enemies = [enemy.hex for enemy in battle.known_enemies(platoon.side)]
    round_works = ground.path(here, there, HEXES, enemies + known_works(battle, platoon))
    return round_works or ground.path(here, there, HEXES, enemies) or (there,)
