"""An attack from its declaration to its aftermath."""

from scenarios.christmas.actions import attack_parts
from scenarios.christmas.activation import firing_cost
from scenarios.christmas.assault import assault_dice, defenders, storm
from scenarios.christmas.fire import open_fire
from scenarios.christmas.ground import AROUND
from scenarios.christmas.legality import supporters
from scenarios.christmas.march import enter, tell_move
from scenarios.christmas.mission import ACTED, FOLLOW_UP, MARCHING, MOVED, REACTING, RETREAT, SUPPORT, Attack, Mission
from scenarios.christmas.movement import HELD, access
from scenarios.christmas.retreat import best_way_back, next_to_retreat, retreat, ways_back


def fire_meant(mission: Mission, which: int) -> Attack:
    """The attack that an ATTACK action would declare."""
    index, arm, suppressive = attack_parts(which)
    mover, reacting = mission.activation.unit, mission.step == REACTING
    shooter, target = (index, mover) if reacting else (mover, index)
    attack = Attack(shooter, target, mission.units[target].hex, arm, suppressive)
    attack.reacting = reacting
    attack.moving = not reacting and (mission.step == MOVED or mission.activation.fires_first)
    return attack


def assault_meant(mission: Mission, direction: int) -> Attack:
    return Attack(mission.activation.unit, -1, AROUND[6 * mission.in_hand.hex + direction])


def fully_supported(mission: Mission, attack: Attack) -> Attack:
    """A copy. Where the supporters are limited, the strongest are taken."""
    attack = attack.copy()
    held_by = defenders(mission, mission.units[attack.attacker].side, attack.hex)
    while able := supporters(mission, attack):
        attack.supporters.append(-max([(assault_dice(unit, held_by), -unit.index) for unit in able])[1])
    return attack


def declare(mission: Mission, attack: Attack) -> None:
    mission.attack = attack
    if supporters(mission, attack):
        mission.step = SUPPORT
    else:
        resolve(mission)


def resolve(mission: Mission) -> None:
    attack, activation = mission.attack, mission.activation
    if attack.target < 0:
        won = storm(mission, attack)
        mission.go_to(RETREAT if won or access(mission, mission.in_hand, attack.hex) != HELD else ACTED)
    elif attack.reacting:
        # BASE-10: suppression or damage stops the mover. Casualties do not.
        mover, harm = mission.in_hand, mission.in_hand.harm
        activation.shot_by += [attack.attacker, *attack.supporters]
        open_fire(mission, attack)
        mission.go_to(ACTED if mover.hex < 0 or mover.harm != harm else MARCHING)
    else:
        open_fire(mission, attack)
        activation.fired = True
        activation.points -= firing_cost(mission, mission.in_hand)
        mission.go_to(MOVED if activation.fires_first else ACTED)


def retreat_by_routine(mission: Mission) -> bool:
    """Takes the next retreat, or goes on to the advance. Returns False if the defender must choose a hex."""
    unit = next_to_retreat(mission)
    if unit is None:
        mission.step = FOLLOW_UP if mission.in_hand.hex >= 0 else ACTED
        return True
    hexes = ways_back(mission, unit)
    if mission.terms.choose_losses and len(hexes) > 1:
        return False
    retreat(mission, unit, best_way_back(mission, unit, hexes))
    return True


def follow_up(mission: Mission) -> None:
    """The advance draws no op fire."""
    mission.step, mission.activation.trail = ACTED, [mission.in_hand.hex]
    enter(mission, mission.in_hand, mission.attack.hex)
    tell_move(mission)
