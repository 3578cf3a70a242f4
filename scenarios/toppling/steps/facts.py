"""What an order risks or may gain, as data."""

from typing import Final

from scenarios.toppling import actions as act
from scenarios.toppling.adjudicator import Combat
from scenarios.toppling.data.ground import FAR, GRID
from scenarios.toppling.position import Position, Unit
from scenarios.toppling.rules.results import defender_losses
from umpire_ai import OrderFacts, UnitFacts
from umpire_ai.toolkit import labels_of

LABELS: Final = labels_of(GRID)


def order_by(unit: Unit | None, verb: int, which: int, name: str = "") -> OrderFacts:
    order = act.VERBS.order(verb, which, name)
    if unit is not None:
        order["unit"] = unit.listing.id
    return order


def add_place(facts: OrderFacts | UnitFacts, known: Position, side: int, hex_: int) -> None:
    """A side's goals are the cities that the enemy holds, and its enemies are those that fight."""
    ground, goal, nearest = known.ground, FAR, FAR
    for city in ground.cities:
        if known.control[city] != side:
            goal = min(goal, ground.distance(hex_, city))
    for enemy in known.forces[1 - side]:
        if enemy.fights and enemy.hex >= 0:
            nearest = min(nearest, ground.distance(hex_, enemy.hex))
    facts["hex"] = LABELS[hex_]
    if goal < FAR:
        facts["to_goal"] = goal
    if nearest < FAR:
        facts["to_enemy"] = nearest


def combat_odds(known: Position, combat: Combat) -> dict[str, float]:
    """`success` is the chance that the defender must retreat. The losses are the steps that the table demands."""
    results = [combat.result(roll) for roll in range(1, 7)]
    suffered = [defender_losses(known, result) for result in results]
    return {
        "attack": combat.attack,
        "defend": combat.defend,
        "column": combat.column_index,
        "modifier": combat.drm,
        "success": sum([retreat > 0 for _, retreat in suffered]) / 6,
        "breakthrough": sum([result.breakthrough for result in results]) / 6,
        "attacker_losses": sum([result.attacker_steps for result in results]) / 6,
        "defender_losses": sum([steps for steps, _ in suffered]) / 6,
    }
