"""An attack from its declaration to its aftermath, and what it is likely to do."""

from typing import final

from scenarios.christmas import position as at
from scenarios.christmas.actions import attack_parts
from scenarios.christmas.data.ground import AROUND
from scenarios.christmas.position import AIRMEN, Attack, Position, Unit
from scenarios.christmas.rules.activation import firing_cost
from scenarios.christmas.rules.assault import (
    assault_cover,
    assault_dice,
    assault_supporters,
    attack_dice,
    defence_dice,
    defenders,
    storm,
)
from scenarios.christmas.rules.casualties import hits_to_destroy
from scenarios.christmas.rules.fire import at_close_range, cover, fire_supporters, open_fire, volley
from scenarios.christmas.rules.movement import HELD, access
from umpire_ai.toolkit.odds import at_least, net_hits, outscores, successes


def supporters(position: Position, attack: Attack) -> list[Unit]:
    return fire_supporters(position, attack) if attack.target >= 0 else assault_supporters(position, attack)


def fire_meant(position: Position, which: int) -> Attack:
    """The attack that an ATTACK action would declare."""
    index, arm, suppressive = attack_parts(which)
    mover, reacting = position.activation.unit, position.step == at.REACTING
    shooter, target = (index, mover) if reacting else (mover, index)
    attack = Attack(shooter, target, position.units[target].hex, arm, suppressive)
    attack.reacting = reacting
    attack.moving = not reacting and (position.step == at.MOVED or position.activation.fires_first)
    return attack


def assault_meant(position: Position, direction: int) -> Attack:
    return Attack(position.activation.unit, -1, AROUND[6 * position.in_hand.hex + direction])


def fully_supported(position: Position, attack: Attack) -> Attack:
    """A copy. Where the supporters are limited, the strongest are taken."""
    attack = attack.copy()
    held_by = defenders(position, position.units[attack.attacker].side, attack.hex)
    while able := supporters(position, attack):
        attack.supporters.append(-max([(assault_dice(unit, held_by), -unit.index) for unit in able])[1])
    return attack


def declare(position: Position, attack: Attack) -> None:
    position.attack = attack
    if supporters(position, attack):
        position.step = at.SUPPORT
    else:
        resolve(position)


def resolve(position: Position) -> None:
    attack, activation = position.attack, position.activation
    if attack.target < 0:
        won = storm(position, attack)
        position.go_to(at.RETREAT if won or access(position, position.in_hand, attack.hex) != HELD else at.ACTED)
    elif attack.reacting:
        # BASE-10: suppression or damage stops the mover. Casualties do not.
        mover, harm = position.in_hand, position.in_hand.harm
        activation.shot_by += [attack.attacker, *attack.supporters]
        open_fire(position, attack)
        position.go_to(at.ACTED if mover.hex < 0 or mover.harm != harm else at.MARCHING)
    else:
        open_fire(position, attack)
        activation.fired = True
        activation.points -= firing_cost(position, position.in_hand)
        position.go_to(at.MOVED if activation.fires_first else at.ACTED)


def fire_chances(position: Position, attack: Attack, target: Unit) -> list[float]:
    """Of each number of net hits on the target, or on anyone else under a mortar's fire."""
    dice, need = volley(position, attack)
    defence = cover(position, target, attack.suppressive, at_close_range(position, attack))
    return net_hits(dice, need, defence, position.book.save)


@final
class AssaultForecast:
    def __init__(self, position: Position, attack: Attack) -> None:
        book = position.book
        self.held_by = held_by = defenders(position, position.units[attack.attacker].side, attack.hex)
        self.dice, self.dice_against = attack_dice(position, attack, held_by), defence_dice(position, held_by)
        self.hits = net_hits(self.dice, book.assault_hit, assault_cover(position, held_by), book.save)
        self.losses = successes(self.dice_against, book.assault_hit)
        self.success = outscores(self.hits, self.losses)
        self.strength = 0  # the hits that would destroy every defender
        self.kills_airmen = 0.0
        for unit in held_by:
            self.strength += hits_to_destroy(position, unit)
            if unit.index == AIRMEN or unit.index == position.airmen.carrier:
                self.kills_airmen = at_least(self.hits, self.strength)
