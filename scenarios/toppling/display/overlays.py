"""The enemy's zones of control, and the path of a move."""

from collections.abc import Iterator

from scenarios.toppling import actions as act
from scenarios.toppling.data.ground import FAR, GRID
from scenarios.toppling.position import MOVEMENT, Position, Unit
from scenarios.toppling.rules import movement
from scenarios.toppling.rules.supply import supply_area
from umpire_ai import MovePath, Overlay, Risk
from umpire_ai.toolkit import Overlays, areas_on


def overlays_of(known: Position, seat: int, actions: list[int]) -> Overlays:
    return {"enemy-zones": lambda _: _zones(known, seat)}


def _enemies(known: Position, side: int) -> list[Unit]:
    return [unit for unit in known.on_map(1 - side) if unit.fights]


def _zones(known: Position, side: int) -> Overlay:
    meaning = "A move ends here, and a retreat through it costs a step"
    zones = [("danger", meaning, known.ground.links[enemy.hex], enemy.listing.id) for enemy in _enemies(known, side)]
    return Overlay("Enemy zones of control", areas_on(GRID, zones), "A zone crosses the Rhine only at a bridge.")


def path_of(known: Position, action: int) -> MovePath | None:
    verb, goal = act.VERBS.split(action)
    if known.step != MOVEMENT or verb != act.HEX:
        return None
    unit, trial = known.picked, known.copy()
    path = movement.path_to(movement.reach_of(known, unit), goal)
    movement.move(trial, trial.picked, path)
    return MovePath(action, tuple(map(GRID.label, [unit.hex, *path])), tuple(_risks_at(trial, unit.side, goal)))


def _risks_at(trial: Position, side: int, hex_: int) -> Iterator[Risk]:
    """`trial` is the position after the move."""
    label = GRID.label(hex_)
    for enemy in _enemies(trial, side):
        if hex_ in trial.ground.links[enemy.hex]:
            text = f"It ends in the zone of {enemy.listing.name}, of strength {enemy.strength}."
            yield Risk("zone", label, text, counter=enemy.listing.id)
    if supply_area(trial, side)[hex_] >= FAR:
        yield Risk("no supply", label, "As things stand, it would be out of supply there.")
