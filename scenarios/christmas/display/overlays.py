"""Sight, the reach of the enemy's guns, and the path of a move. Each asks the rules about a copy of what is known."""

from collections.abc import Iterator

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import GRID, HEXES, label
from scenarios.christmas.data.rulebook import MORTARS, SMALL_ARMS
from scenarios.christmas.position import FOLLOW_UP, IN_HAND, MOVED, OP_FIRE, REACTING, Attack, Position, Unit
from scenarios.christmas.rules.activation import op_fire_actions
from scenarios.christmas.rules.attacks import fire_chances, fire_meant
from scenarios.christmas.rules.fire import may_fire, may_target, reveal_the_found, sees, shot
from scenarios.christmas.rules.movement import Reach, place
from umpire_ai import MovePath, Overlay, Risk
from umpire_ai.toolkit import Overlays, areas_on, hex_asked
from umpire_ai.toolkit.odds import at_least, successes


def overlays_of(known: Position, seat: int, actions: list[int]) -> Overlays:
    mover = known.in_hand if actions and known.step in (IN_HAND, MOVED) else None
    return {
        "sight": lambda asked: _sight(known, hex_asked(GRID, asked)),
        "enemy-guns": lambda _: _guns(known, seat, mover),
    }


def _sight(known: Position, here: int) -> Overlay:
    seen = [hex_ for hex_ in range(HEXES) if hex_ == here or sees(known, here, hex_)]
    return Overlay(f"Sight from {label(here)}", areas_on(GRID, [("clear", "In sight", seen, None)]))


def _enemies(known: Position, side: int) -> list[Unit]:
    return [unit for unit in known.units if unit.side == 1 - side and may_fire(known, unit)]


def _guns(known: Position, side: int, mover: Unit | None) -> Overlay:
    """With a unit in hand, only the fire that could hurt it. Otherwise, fire at a squad."""
    target, areas = (mover or known.airmen).copy(), []
    whom = mover.title if mover else "a squad"
    for enemy in _enemies(known, side):
        direct, shelled = _field_of(known, enemy, target, SMALL_ARMS), _field_of(known, enemy, target, MORTARS)
        if enemy.stance == OP_FIRE:
            areas.append(("reaction", f"Op fire at {whom} that moves here", direct, enemy.id))
        else:
            areas.append(("danger", f"Fire could hurt {whom}", sorted({*direct, *shelled}), enemy.id))
    return Overlay("Enemy guns", areas_on(GRID, areas), "From where they stand. Cards are not shown.")


def _field_of(known: Position, enemy: Unit, target: Unit, arm: int) -> list[int]:
    hexes = []
    for target.hex in range(HEXES):
        if any(shot(known, enemy, enemy.hex, target, arm, suppressive, False)[0] for suppressive in (False, True)):
            hexes.append(target.hex)
    return hexes


def path_of(known: Position, action: int) -> MovePath | None:
    verb, which = act.VERBS.split(action)
    if known.step not in (IN_HAND, MOVED, FOLLOW_UP) or verb not in (act.HEX, act.BOARD, act.EXIT):
        return None
    unit, trial = known.in_hand, known.copy()
    goal = which if verb == act.HEX else known.units[which].hex if verb == act.BOARD else known.ground.exits[unit.side]
    path = [goal] if known.step == FOLLOW_UP else Reach(known, unit, known.activation.points).path_to(goal)
    risks = _march(trial, path, known.step != FOLLOW_UP)
    risks += [_mines(known, goal)] if goal in known.mines and goal != unit.hex else []
    risks += _fire_at(trial, trial.in_hand) if verb == act.HEX else []
    return MovePath(action, tuple(map(label, dict.fromkeys([unit.hex, *path]))), tuple(risks))


def _march(trial: Position, path: list[int], watched: bool) -> list[Risk]:
    """Walk the unit in hand along the path. Each enemy fires once, so its risk is its best shot."""
    mover, best = trial.in_hand, dict[str, Risk]()
    trial.step = REACTING
    for hex_ in path:
        mined = hex_ in trial.mines and hex_ != mover.hex
        place(trial, mover, hex_)
        reveal_the_found(trial)
        for action in op_fire_actions(trial) if watched and not mined and not trial.activation.waived else ():
            attack = fire_meant(trial, action - act.ATTACK)
            enemy, chance = trial.units[attack.attacker], _hit_chance(trial, attack)
            if enemy.id not in best or chance > (best[enemy.id].chance or 0):
                text = f"{enemy.subject} can op-fire at it in {label(hex_)}, and may hit."
                best[enemy.id] = Risk("op fire", label(hex_), text, chance, enemy.id)
    return list(best.values())


def _hit_chance(trial: Position, attack: Attack) -> float:
    return at_least(fire_chances(trial, attack, trial.units[attack.target]), 1)


def _mines(known: Position, hex_: int) -> Risk:
    chance = at_least(successes(known.book.mine_dice, known.book.mine_hit), 1)
    return Risk("mines", label(hex_), f"The minefield in {label(hex_)} ends its action, and may hit it.", chance)


def _fire_at(trial: Position, mover: Unit) -> Iterator[Risk]:
    """By the enemies that are not waiting to op-fire, each alone."""
    for enemy in _enemies(trial, mover.side):
        chances = [
            _hit_chance(trial, Attack(enemy.index, mover.index, mover.hex, arm, suppressive))
            for arm in (SMALL_ARMS, MORTARS)
            for suppressive in (False, True)
            if shot(trial, enemy, enemy.hex, mover, arm, suppressive, False)[0]
        ]
        if chances and enemy.stance != OP_FIRE and may_target(enemy, mover):
            text = f"{enemy.subject} can fire on it there, and may hit."
            yield Risk("fire", label(mover.hex), text, max(chances), enemy.id)
