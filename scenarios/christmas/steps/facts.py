"""What an order risks or may gain, as data. The hints put the same facts into words."""

from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import GRID, distance
from scenarios.christmas.position import AIRMEN, DISRUPTED, LOST, Attack, Position, Unit
from scenarios.christmas.rules.attacks import AssaultForecast, fire_chances
from scenarios.christmas.rules.casualties import harm_after, hits_to_destroy
from scenarios.christmas.rules.fire import sees, volley
from umpire_ai import OrderFacts, UnitFacts
from umpire_ai.toolkit import labels_of
from umpire_ai.toolkit.odds import at_least, expected

LABELS: Final = labels_of(GRID)
ARM_NAMES: Final = ("small arms", "mortars", "machine guns")


def order_by(unit: Unit | None, verb: int, which: int, name: str = "") -> OrderFacts:
    order = act.VERBS.order(verb, which, name)
    if unit is not None:
        order["unit"] = unit.id
    return order


def goal_of(known: Position, side: int) -> int:
    """The side's exit if it controls the airmen, and otherwise their hex."""
    if side >= 0 and known.airmen.side == side:
        return known.ground.exits[side]
    return known.airmen.hex if known.airmen.hex >= 0 else known.ground.objective


def add_place(facts: OrderFacts | UnitFacts, known: Position, side: int, hex_: int) -> None:
    facts["hex"] = LABELS[hex_]
    facts["cover"] = known.ground.cover[hex_]
    facts["to_goal"] = distance(hex_, goal_of(known, side))
    enemies = [unit for unit in known.units if unit.side == 1 - side and unit.exposed and unit.fights]
    facts["seen_by"] = [enemy.id for enemy in enemies if sees(known, enemy.hex, hex_)]
    if enemies:
        facts["to_enemy"] = min([distance(hex_, enemy.hex) for enemy in enemies])


def move_facts(known: Position, unit: Unit, hex_: int, name: str) -> OrderFacts:
    order = order_by(unit, act.HEX, hex_, name)
    add_place(order, known, unit.side, hex_)
    order["works"] = int(hex_ in known.mines)
    if unit.hex >= 0:
        order["distance"] = distance(unit.hex, hex_)
    return order


def attack_facts(known: Position, attack: Attack, verb: int, which: int) -> OrderFacts:
    """An order that declares the attack or adds to it. An assault has a hex in place of a target."""
    attacker = known.units[attack.attacker]
    order = order_by(attacker, verb, which, "suppress" if verb == act.ATTACK and attack.suppressive else "")
    order["distance"] = distance(attacker.hex, attack.hex)
    if attack.target < 0:
        order["hex"], order["odds"] = LABELS[attack.hex], assault_odds(known, attack)
    else:
        order["target"], order["odds"] = known.units[attack.target].id, fire_odds(known, attack)
        order["option"] = ARM_NAMES[attack.arm]
    return order


def assault_odds(known: Position, attack: Attack) -> dict[str, float]:
    forecast, attacking = AssaultForecast(known, attack), attack.attacker == AIRMEN
    return {
        "dice": forecast.dice,
        "dice_against": forecast.dice_against,
        "success": forecast.success,
        "own_losses": expected(forecast.losses, known.units[attack.attacker].profile.size),
        "kill_airmen": at_least(forecast.losses, known.airmen.profile.size) if attacking else forecast.kills_airmen,
    }


def fire_odds(known: Position, attack: Attack) -> dict[str, float]:
    """Suppression's `rout` is the chance of the worst that it can do, which for the airmen is to disrupt them."""
    target, (dice, need) = known.units[attack.target], volley(known, attack)
    chances = fire_chances(known, attack, target)
    odds: dict[str, float] = {"dice": dice, "need": need, "hit": at_least(chances, 1)}
    if attack.suppressive:
        worst = DISRUPTED if target.index == AIRMEN else LOST
        routs = [each for hits, each in enumerate(chances) if hits and harm_after(known, target, hits) == worst]
        odds["rout"] = sum(routs, 0.0)
    else:
        odds["kill"] = at_least(chances, hits_to_destroy(known, target))
    return odds
