"""What an order risks or may gain, as data. The hints put the same facts into words."""

from typing import Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.ground import GRID, UNREACHED, ranges
from scenarios.race_for_victory.data.rulebook import WEAPONS
from scenarios.race_for_victory.position import Formation, Position, Unit
from scenarios.race_for_victory.rules import combat
from scenarios.race_for_victory.rules.movement import nearest_range
from umpire_ai import OrderFacts, UnitFacts
from umpire_ai.toolkit import labels_of
from umpire_ai.toolkit.odds import outscores, spread

LABELS: Final = labels_of(GRID)


def order_by(unit: Unit | None, verb: int, which: int, name: str = "") -> OrderFacts:
    order = act.VERBS.order(verb, which, name)
    if unit is not None:
        order["unit"] = unit.id
    return order


def order_to(formation: Formation, verb: int, which: int, name: str = "") -> OrderFacts:
    order = act.VERBS.order(verb, which, name)
    order["formation"] = formation.name
    return order


def add_place(facts: OrderFacts | UnitFacts, known: Position, enemies: list[Unit], hex_: int, goal: int) -> None:
    """The goal is a formation's objective, or the bridgehead if that is -1."""
    facts["hex"] = LABELS[hex_]
    facts["cover"] = known.ground.cover[hex_]
    facts["to_goal"] = ranges(goal if goal >= 0 else known.ground.bridgehead[0])[hex_]
    if (nearest := nearest_range(enemies, hex_)) < UNREACHED:
        facts["to_enemy"] = nearest


def threatens(known: Position, enemy: Unit, unit: Unit, hex_: int) -> bool:
    distance = ranges(enemy.hex)[hex_]
    if enemy.disrupted or distance > enemy.kind.longest or (enemy.kind.flies and known.fog):
        return False
    armed = combat.best_shot(known, enemy, False, unit.kind, distance, 0) is not None
    return armed and combat.sees(known, enemy, hex_, known.aloft(unit))


def shot_odds(shot: combat.Shot, target: Unit) -> dict[str, float]:
    """One hit drives off a helicopter, and two shoot it down."""
    odds = shot.odds
    kill = odds.two if target.kind.flies else (odds.three, odds.two, odds.one)[target.disrupted + target.reduced]
    return {"dice": shot.dice, "need": shot.need, "hit": odds.one, "kill": kill}


def fire_facts(known: Position, firer: Unit, target: Unit, verb: int, which: int) -> OrderFacts:
    order, shot = order_by(firer, verb, which, "fire"), combat.shot_between(known, firer, target)
    assert shot is not None and shot.weapon is not None
    order["target"], order["option"] = target.id, WEAPONS[shot.weapon.sort]
    order["distance"], order["odds"] = ranges(firer.hex)[target.hex], shot_odds(shot, target)
    return order


def _hit_chances(known: Position, units: list[Unit]) -> list[float]:
    """The chance of each number of hits that the units score together in an assault."""
    chances = [1.0]
    for unit in units:
        ways = spread(*combat.assault_roll(known, unit))
        merged = [0.0] * (len(chances) + len(ways) - 1)
        for before, chance in enumerate(chances):
            for more, count in enumerate(ways):
                merged[before + more] += chance * count / sum(ways)
        chances = merged
    return chances


def assault_odds(known: Position, attackers: list[Unit], hex_: int) -> dict[str, float]:
    ours, theirs = _hit_chances(known, attackers), _hit_chances(known, known.ground_units_in(hex_))
    return {"dice": len(ours) - 1, "dice_against": len(theirs) - 1, "success": outscores(ours, theirs)}


def assault_facts(known: Position, attackers: list[Unit], hex_: int, verb: int, which: int) -> OrderFacts:
    order = order_by(attackers[0], verb, which, "assault" if verb == act.HEX else "")
    order["hex"], order["target"] = LABELS[hex_], known.ground_units_in(hex_)[0].id
    order["odds"] = assault_odds(known, attackers, hex_)
    return order
