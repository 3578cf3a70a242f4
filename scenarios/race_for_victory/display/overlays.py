"""Sight, the reach of the enemy's guns, and the path of a move. Each asks the rules about a copy of what is known."""

from collections.abc import Iterator

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.ground import GRID, HEXES
from scenarios.race_for_victory.position import IN_HAND, Position, Unit
from scenarios.race_for_victory.rules import combat, movement
from scenarios.race_for_victory.rules.bridging import bridging_sites
from scenarios.race_for_victory.rules.march import watchers
from scenarios.race_for_victory.steps.facts import threatens
from umpire_ai import MovePath, Overlay, Risk
from umpire_ai.toolkit import Overlays, areas_on, hex_asked


def overlays_of(known: Position, seat: int, actions: list[int]) -> Overlays:
    mover = known.in_hand if actions and known.step == IN_HAND else None
    return {
        "sight": lambda label: _sight(known, hex_asked(GRID, label), mover is not None and known.aloft(mover)),
        "enemy-guns": lambda _: _guns(known, seat, mover),
    }


def _sight(known: Position, here: int, aloft: bool) -> Overlay:
    """Of the ground. With a helicopter in hand, it is from the air."""
    seen = [hex_ for hex_ in range(HEXES) if known.book.sight.clear(here, aloft, hex_, False, known.clutter)]
    title = f"Sight from {'the air over ' * aloft}{GRID.label(here)}"
    return Overlay(title, areas_on(GRID, [("clear", "In sight", seen, None)]))


def _guns(known: Position, side: int, mover: Unit | None) -> Overlay:
    """With a unit in hand, only the fire that could hurt it. Otherwise, fire at any of the side's ground units."""
    sorts = {unit.kind.sort: unit for unit in known.units if unit.side == side and not unit.kind.flies}
    targets, whom = ([mover], mover.title) if mover else (list(sorts.values()), "a ground unit")
    areas = []
    for enemy in known.on_map(1 - side):
        hexes = [h for h in GRID.within(enemy.hex, enemy.kind.longest) if _covers(known, enemy, targets, h)]
        if not enemy.spent and combat.can_fire(known, enemy):
            areas.append(("reaction", f"Opportunity fire at {whom} that moves here", hexes, enemy.id))
        else:
            areas.append(("danger", f"Fire could hurt {whom} later", hexes, enemy.id))
    return Overlay("Enemy guns", areas_on(GRID, areas), "Direct fire, from where they stand.")


def _covers(known: Position, enemy: Unit, targets: list[Unit], hex_: int) -> bool:
    return hex_ != enemy.hex and any(threatens(known, enemy, target, hex_) for target in targets)


def path_of(known: Position, action: int) -> MovePath | None:
    verb, which = act.VERBS.split(action)
    if known.step != IN_HAND or verb not in (act.HEX, act.EXIT):
        return None
    trial = known.copy()
    unit = trial.in_hand
    if verb == act.HEX and which in bridging_sites(trial, unit):
        return None
    stays = verb == act.HEX and which in movement.destinations(trial, unit)
    if verb == act.EXIT:
        which = movement.exit_hex(trial, unit)
    goal = which if stays or verb == act.EXIT else movement.launch_hex(trial, unit, which)
    path = movement.path_to(movement.reach_of(trial, unit), goal)
    risks = _march(trial, unit, path if unit.hex < 0 else path[1:])
    risks += _fire_at(trial, unit, {risk.counter for risk in risks}) if stays else []
    return MovePath(action, tuple(map(GRID.label, path)), tuple(risks))


def _march(trial: Position, mover: Unit, path: list[int]) -> list[Risk]:
    """Walk the unit along the path. Each enemy fires once, so its risk is its best shot."""
    best: dict[str, Risk] = {}
    for hex_ in path:
        trial.put(mover, hex_)
        for enemy in watchers(trial, mover):
            chance, label = _hit_chance(trial, enemy, mover), GRID.label(hex_)
            if enemy.id not in best or chance > (best[enemy.id].chance or 0):
                text = f"{enemy.title} can take opportunity fire at {label}, and a hit halts the move."
                best[enemy.id] = Risk("op fire", label, text, chance, enemy.id)
    return list(best.values())


def _hit_chance(trial: Position, enemy: Unit, mover: Unit) -> float:
    shot = combat.shot_between(trial, enemy, mover)
    return 0.0 if shot is None else shot.odds.one


def _fire_at(trial: Position, mover: Unit, counted: set[str | None]) -> Iterator[Risk]:
    """By the other enemies, when they next act."""
    for enemy in trial.on_map(1 - mover.side):
        enemy.used = 0
        if enemy.id not in counted and threatens(trial, enemy, mover, mover.hex):
            text = f"{enemy.title} can fire on it there when it next acts, and may hit."
            yield Risk("fire", GRID.label(mover.hex), text, _hit_chance(trial, enemy, mover), enemy.id)
