"""The questions that an attack raises, and its odds in words."""

from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import label
from scenarios.christmas.data.rulebook import FIGURES, MACHINE_GUNS, MORTARS
from scenarios.christmas.position import ACTED, AIRMEN, FOLLOW_UP, MARCHING, Attack, Position, Unit
from scenarios.christmas.rules.activation import enter, op_fire_actions, tell_move
from scenarios.christmas.rules.assault import best_way_back, retreat, retreating, ways_back
from scenarios.christmas.rules.attacks import (
    declare,
    fire_chances,
    fire_meant,
    fully_supported,
    resolve,
    supporters,
)
from scenarios.christmas.rules.casualties import change_figures, owing
from scenarios.christmas.steps.decision import DONE, DRAW_IF_DEAD, MAY_KILL_THEM, Decision
from scenarios.christmas.steps.facts import assault_odds, attack_facts, fire_odds, move_facts, order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted
from umpire_ai.toolkit.odds import at_least

# An assault must be confirmed if it is this likely to kill the last of the airmen.
_GRAVE_RISK: Final = 0.05


class Support(Decision):
    """Choose the units that join in an attack."""

    def who(self, position: Position) -> int:
        return 1 - position.side if position.attack.reacting else position.side

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, act.ALL_SUPPORT, *[act.PICK + unit.index for unit in supporters(position, position.attack)]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        position.attack = _with_support(position, verb, which)
        if verb == act.PICK:
            declare(position, position.attack)
        else:
            resolve(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        assault = known.attack.target < 0
        if verb == act.PICK:
            return Order(f"Add {known.units[which].title}", "Support", known.units[which].id)
        # Support is free in an assault, so there it is the main button, unless it could kill the airmen.
        usual = act.ALL_SUPPORT if assault and not is_rash(known, fully_supported(known, known.attack)) else act.DONE
        support = "full" if verb == act.ALL_SUPPORT else "no more" if known.attack.supporters else "no"
        text = f"{'Assault' if assault else 'Fire'} with {support} support"
        return Order(text, DONE if verb == usual else "Attack", at=known.attack.hex)

    def in_hand(self, known: Position) -> Unit | None:
        return known.units[known.attack.attacker]

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = attack_facts(known, _with_support(known, verb, which), verb, which)
        if verb == act.PICK:
            order["verb"], order["unit"] = "support", known.units[which].id
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        return odds_of(known, _with_support(known, verb, which))

    def warning(self, known: Position, verb: int, which: int) -> str:
        return risk_to_airmen(known, _with_support(known, verb, which)) if known.attack.target < 0 else ""

    def prompt(self, known: Position) -> str:
        cost = ", and are then fatigued" * (known.attack.target >= 0)
        return f"Others can add half their dice{cost}. So far, {odds_of(known, known.attack)}."


class Reacting(Decision):
    """The enemy may op-fire at a unit in each hex of its move."""

    def who(self, position: Position) -> int:
        return 1 - position.side

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *[act.WAIVE] * bool(position.activation.path), *op_fire_actions(position)]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.ATTACK:
            declare(position, fire_meant(position, which))
        else:
            position.activation.in_view, position.activation.waived = False, verb == act.WAIVE
            position.step = MARCHING

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb != act.ATTACK:
            return Order("Hold fire", DONE) if verb == act.DONE else Order("Hold fire for this whole move", "Hold")
        attack = fire_meant(known, which)
        shooter, guns = known.units[attack.attacker], " with machine guns alone" * (attack.arm == MACHINE_GUNS)
        text = f"{shooter.does('fire')}{guns}{' to suppress' * attack.suppressive}"
        return Order(text, "Op fire", shooter.id, target=known.in_hand.id, at=known.in_hand.hex)

    def in_hand(self, known: Position) -> Unit | None:
        return known.in_hand

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        return (
            attack_facts(known, fire_meant(known, which), verb, which)
            if verb == act.ATTACK
            else order_by(None, verb, which)
        )

    def hint(self, known: Position, verb: int, which: int) -> str:
        return odds_of(known, fire_meant(known, which)) if verb == act.ATTACK else ""

    def warning(self, known: Position, verb: int, which: int) -> str:
        return risk_to_airmen(known, fire_meant(known, which)) if verb == act.ATTACK else ""

    def prompt(self, known: Position) -> str:
        return f"{known.in_hand.does('is')} moving in {label(known.in_hand.hex)}. Use op fire?"


class Casualties(Decision):
    """With `choose_losses`, a squad's owner picks each figure that falls. It interrupts any other step."""

    def who(self, position: Position) -> int:
        return owing(position)[0].side

    def legal(self, position: Position) -> list[int]:
        return [act.FIGURE + kind for kind, count in enumerate(owing(position)[0].profile.figures) if count]

    def apply(self, position: Position, verb: int, which: int) -> None:
        unit = owing(position)[0]
        change_figures(position, unit, which, -1)
        unit.owed -= 1
        position.step = position.resume

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(f"Lose one {FIGURES[which]}", "Casualty")

    def in_hand(self, known: Position) -> Unit | None:
        return owing(known)[0]

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(owing(known)[0], verb, which, "lose_figure")
        order["option"] = FIGURES[which]
        return order

    def prompt(self, known: Position) -> str:
        return f"{owing(known)[0].subject} must lose a figure."


class Retreat(Decision):
    """The beaten defenders fall back one by one. The umpire picks their hexes, unless `choose_losses` is on."""

    def run(self, position: Position) -> bool:
        units = retreating(position)
        if not units:
            position.step = FOLLOW_UP if position.in_hand.hex >= 0 else ACTED
            return True
        hexes = ways_back(position, units[0])
        if position.options.choose_losses and len(hexes) > 1:
            return False
        retreat(position, units[0], best_way_back(position, units[0], hexes))
        return True

    def who(self, position: Position) -> int:
        return 1 - position.side

    def legal(self, position: Position) -> list[int]:
        return [act.HEX + hex_ for hex_ in ways_back(position, retreating(position)[0])]

    def apply(self, position: Position, verb: int, which: int) -> None:
        retreat(position, retreating(position)[0], which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(f"Retreat to {label(which)}", "Retreat", hex=which)

    def in_hand(self, known: Position) -> Unit | None:
        return retreating(known)[0]

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        return move_facts(known, retreating(known)[0], which, "fall_back")

    def prompt(self, known: Position) -> str:
        return f"{retreating(known)[0].subject} must retreat."


class FollowUp(Decision):
    """The attacker may advance into the emptied hex, which draws no op fire."""

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, act.HEX + position.attack.hex]

    def apply(self, position: Position, verb: int, which: int) -> None:
        position.step = ACTED
        if verb == act.HEX:
            position.activation.trail = [position.in_hand.hex]
            enter(position, position.in_hand, which)
            tell_move(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(f"Advance into {label(which)}", DONE, hex=which) if verb == act.HEX else Order("Stay back", "Stay")

    def in_hand(self, known: Position) -> Unit | None:
        return known.in_hand

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        return (
            move_facts(known, known.in_hand, which, "advance") if verb == act.HEX else super().facts(known, verb, which)
        )

    def prompt(self, known: Position) -> str:
        return f"The way into {label(known.attack.hex)} is open. Does {known.in_hand.id} advance?"


def _with_support(position: Position, verb: int, which: int) -> Attack:
    attack = fully_supported(position, position.attack) if verb == act.ALL_SUPPORT else position.attack.copy()
    attack.supporters += [which] * (verb == act.PICK)
    return attack


def is_rash(known: Position, attack: Attack) -> bool:
    """Whether it could kill the airmen."""
    if attack.target < 0:
        return assault_odds(known, attack)["kill_airmen"] >= _GRAVE_RISK
    area = attack.arm == MORTARS and attack.hex == known.airmen.hex
    return not attack.suppressive and (area or attack.target in (AIRMEN, known.airmen.carrier))


def risk_to_airmen(known: Position, attack: Attack) -> str:
    if not is_rash(known, attack):
        return ""
    if attack.target >= 0:
        return MAY_KILL_THEM
    chance = assault_odds(known, attack)["kill_airmen"]
    return f"The chance that this kills all the airmen is {chance:.0%}. {DRAW_IF_DEAD}"


def odds_of(known: Position, attack: Attack) -> str:
    return _assault_hint(known, attack) if attack.target < 0 else _fire_hint(known, attack)


def _assault_hint(known: Position, attack: Attack) -> str:
    odds = assault_odds(known, attack)
    text = (
        f"{counted(int(odds['dice']), 'die', 'dice')} against {odds['dice_against']:.0f}: {odds['success']:.0%} to win"
    )
    text += f", losing {odds['own_losses']:.1f} figures"
    return text + f"; {odds['kill_airmen']:.0%} to kill all the airmen" * (odds["kill_airmen"] >= 0.005)


def _fire_hint(known: Position, attack: Attack) -> str:
    target, odds = known.units[attack.target], fire_odds(known, attack)
    text = f"{counted(int(odds['dice']), 'die', 'dice')} at {odds['need']:.0f}+: {odds['hit']:.0%}"
    if attack.suppressive:
        word = "disrupt" if target.index == AIRMEN else "rout"
        return f"{text} to suppress {target.id}, {odds['rout']:.0%} to {word}{_splash(known, attack)}"
    text += f" to hurt {target.id}, {odds['kill']:.0%} to destroy"
    return text + ". If the airmen all die, it is a draw" * is_rash(known, attack)


def _splash(known: Position, attack: Attack) -> str:
    """What a mortar does to the airmen, when it is aimed at their escort."""
    airmen = known.airmen
    if attack.arm != MORTARS or attack.target == AIRMEN or attack.hex != airmen.hex or airmen.carrier >= 0:
        return ""
    return f"; {at_least(fire_chances(known, attack, airmen), 1):.0%} to suppress the airmen"
