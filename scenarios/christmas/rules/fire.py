"""Sight and concealment (BASE-11, 19), and the dice of fire and of the defence against it (BASE-10 to 13, 16, 17)."""

from typing import Any

from scenarios.christmas.data.ground import GRID, HEXES, distance, label
from scenarios.christmas.data.rulebook import ELITE, MACHINE_GUNS, MORTARS, ON_INFANTRY, ON_VEHICLES, SUPPRESSIVE
from scenarios.christmas.position import AIRMEN, FATIGUED, FRESH, HEAVY, OP_FIRE, OVER, PINNED, Attack, Position, Unit
from scenarios.christmas.rules.casualties import suffer
from umpire_ai.toolkit import clash, counted


def sees(position: Position, a: int, b: int) -> bool:
    if not position.ground.sight[a * HEXES + b]:
        return False
    if not position.smoke or distance(a, b) <= 1:
        return True
    return not (a in position.smoke or b in position.smoke or any(GRID.on_line(a, b, h) for h in position.smoke))


def seen_by(position: Position, side: int, hex_: int) -> bool:
    """Prisoners and passengers spot for nobody."""
    return any(
        unit.side == side and unit.exposed and unit.fights and sees(position, unit.hex, hex_) for unit in position.units
    )


def may_conceal(position: Position, unit: Unit) -> bool:
    """COR-10, 29: Camouflage. Both sides see a concealed squad, but nobody may attack it."""
    if unit.index == AIRMEN or unit.profile.vehicle or unit.concealed or not position.book.camouflage[unit.side]:
        return False
    in_cover = position.ground.cover[unit.hex] > 0 and unit.hex != position.airmen.hex
    return in_cover and not seen_by(position, 1 - unit.side, unit.hex)


def conceal(position: Position, unit: Unit) -> None:
    unit.concealed = True
    if position.journal is not None:
        text = f"{unit.subject} is concealed in {label(unit.hex)}."
        position.tell("conceal", "COR-10 BASE-19", text, counter=unit.id)


def reveal(position: Position, unit: Unit) -> None:
    if unit.concealed:
        unit.concealed = False
        if position.journal is not None:
            position.tell("reveal", "BASE-19", f"{unit.subject} is revealed in {label(unit.hex)}.", counter=unit.id)


def reveal_the_found(position: Position) -> None:
    for unit in position.units:
        if unit.concealed and _found(position, unit):
            reveal(position, unit)


def _found(position: Position, unit: Unit) -> bool:
    enemy = 1 - unit.side
    if unit.hex == position.airmen.hex:
        return True
    if not position.ground.cover[unit.hex] and seen_by(position, enemy, unit.hex):
        return True
    return any(other.side == enemy and other.exposed and distance(other.hex, unit.hex) <= 1 for other in position.units)


def halved(dice: int) -> int:
    return (dice + 1) // 2


def has_officer(position: Position, unit: Unit) -> bool:
    """BASE-20, COR-21, 23: an officer of its side is in its hex. The airmen heed only an American."""
    if unit.profile.vehicle or not unit.fights:
        return False
    return any(
        other.profile.led and other.hex == unit.hex and other.side == unit.side and other.carrier < 0
        for other in position.units
    )


def may_fire(position: Position, unit: Unit) -> bool:
    if not unit.exposed or not unit.fights:
        return False
    return not unit.shaken or (unit.harm == PINNED and has_officer(position, unit))


def may_target(shooter: Unit, target: Unit) -> bool:
    """COR-28: either side may attack the airmen."""
    if not target.exposed or target.concealed or target is shooter:
        return False
    return target.side != shooter.side or target.index == AIRMEN


def shot(
    position: Position, shooter: Unit, origin: int, target: Unit, arm: int, suppressive: bool, moving: bool
) -> tuple[int, int]:
    """The dice that `shooter` would have from `origin`, and the score that they need. No dice means no shot."""
    book, high, span = position.book, position.ground.high, distance(origin, target.hex)
    if span < (2 if arm == MORTARS else 1) or (suppressive and target.profile.vehicle):
        return 0, 0
    effect = ON_VEHICLES if target.profile.vehicle else SUPPRESSIVE if suppressive else ON_INFANTRY
    height = int(high[origin] > high[target.hex])
    dice = shooter.profile.dice(arm, effect, max(1, span - height))
    need = book.close_hit if span == 1 else book.normal_hit
    if not dice and not moving and not position.options.fog:
        dice, need = shooter.profile.dice(arm, effect, max(1, halved(span) - height)), book.long_hit
    if not dice or not (
        seen_by(position, shooter.side, target.hex) if arm == MORTARS else sees(position, origin, target.hex)
    ):
        return 0, 0
    if shooter.harm == (HEAVY if shooter.profile.vehicle else PINNED):
        dice = halved(dice)
    return halved(dice) if moving else dice, need


def cover(position: Position, target: Unit, suppressive: bool, adjacent: bool) -> int:
    """COR-11, 25: the defence dice, with Heavy Fog."""
    dice = position.ground.cover[target.hex] + target.extra_cover
    if position.options.fog and not adjacent:
        dice += position.book.fog_cover
    if target.profile.vehicle:
        return dice + max(0, target.profile.armour - int(target.harm > 0))
    if suppressive:
        dice += target.profile.figures[ELITE] + int(has_officer(position, target))
    return dice


def shot_in(position: Position, attack: Attack, unit: Unit) -> tuple[int, int]:
    return shot(position, unit, unit.hex, position.units[attack.target], attack.arm, attack.suppressive, attack.moving)


def fire_supporters(position: Position, attack: Attack) -> list[Unit]:
    """BASE-16: those that could still join in."""
    if attack.moving or attack.arm == MACHINE_GUNS:
        return []
    side, stance = position.units[attack.attacker].side, OP_FIRE if attack.reacting else FRESH
    taken = [attack.attacker, attack.target, *attack.supporters]
    if attack.reacting:
        taken += position.activation.shot_by
    return [
        unit
        for unit in position.units
        if unit.side == side
        and unit.stance == stance
        and may_fire(position, unit)
        and shot_in(position, attack, unit)[0]
        and unit.index not in taken
    ]


def volley(position: Position, attack: Attack) -> tuple[int, int]:
    """BASE-16: each supporter adds half its dice, and the worst range sets the score for all."""
    dice, need = shot_in(position, attack, position.units[attack.attacker])
    for index in attack.supporters:
        more, score = shot_in(position, attack, position.units[index])
        dice, need = dice + halved(more), max(need, score)
    return dice, need


def at_close_range(position: Position, attack: Attack) -> bool:
    units = position.units
    return all(distance(units[index].hex, attack.hex) == 1 for index in [attack.attacker, *attack.supporters])


def under_area_fire(position: Position, hex_: int, suppressive: bool) -> list[Unit]:
    """BASE-17, COR-31: everyone in the hex, friend or foe, and the airmen last."""
    return [
        unit
        for unit in reversed(position.units)
        if unit.hex == hex_ and unit.exposed and not unit.concealed and not (suppressive and unit.profile.vehicle)
    ]


def open_fire(position: Position, attack: Attack) -> None:
    shooter, target = position.units[attack.attacker], position.units[attack.target]
    dice, need = volley(position, attack)
    for index in [attack.attacker, *attack.supporters]:
        reveal(position, position.units[index])
        # BASE-21: machine guns that op-fire alone stay ready.
        if attack.arm != MACHINE_GUNS:
            position.units[index].stance = FATIGUED
    position.take_dice(shooter)
    hits = position.roll(shooter.side, dice, need)
    if position.journal is not None:
        _tell_attack(position, attack, f"{counted(dice, 'die', 'dice')} at {need}+, {counted(hits, 'hit')}", hits)
    if attack.arm == MORTARS:
        hit_the_hex(position, attack.hex, hits, attack.suppressive)
    else:
        defence = cover(position, target, attack.suppressive, at_close_range(position, attack))
        defend(position, target, hits, defence, attack.suppressive)


def hit_the_hex(position: Position, hex_: int, hits: int, suppressive: bool) -> None:
    """BASE-17: each unit defends against the same hits, with the cover that it had before any of them fell."""
    targets = under_area_fire(position, hex_, suppressive)
    covers = [cover(position, unit, suppressive, False) for unit in targets]
    for unit, dice in zip(targets, covers, strict=True):
        defend(position, unit, hits, dice, suppressive)


def defend(position: Position, target: Unit, hits: int, dice: int, suppressive: bool) -> None:
    """BASE-13: each success cancels a hit."""
    if hits and dice and position.step != OVER:
        saved = min(hits, position.roll(target.side, dice, position.book.save))
        hits -= saved
        if position.journal is not None:
            text = f"{target.does('roll')} {counted(dice, 'die', 'dice')} of cover: {saved} cancelled, {hits} left."
            position.tell("cover", "BASE-13 COR-25" if target.index == AIRMEN else "BASE-13", text, hits=hits)
    suffer(position, target, hits, suppressive)


def _tell_attack(position: Position, attack: Attack, result: str, hits: int) -> None:
    shooter, target = position.units[attack.attacker], position.units[attack.target]
    if attack.arm == MORTARS:
        rules, deed = "BASE-17", f"{shooter.does('shell')} {label(attack.hex)}"
    elif attack.reacting:
        rules, deed = "BASE-10", f"{shooter.does('op-fire')} at {target.title}"
    else:
        rules, deed = "BASE-12", f"{shooter.does('fire')} at {target.title}{' on the move' * attack.moving}"
    if attack.suppressive:
        deed += ", to suppress"
    if attack.supporters:
        rules += " BASE-16"
        deed += f", with {' and '.join([position.units[index].id for index in attack.supporters])}"
    in_their_hex = attack.hex == position.airmen.hex and position.airmen.exposed
    if in_their_hex and (attack.arm == MORTARS or target.index == AIRMEN):
        rules += " COR-31" if attack.arm == MORTARS else " COR-28"
    verb = "shell" if attack.arm == MORTARS else "op-fire" if attack.reacting else "fire"
    aim = aimed(position, attack, verb, target.title + ", to suppress" * attack.suppressive)
    position.tell("fire", rules, f"{deed}: {result}.", counter=shooter.id, target=target.id, hits=hits, clash=aim)


def aimed(position: Position, attack: Attack, verb: str, on: str) -> dict[str, Any]:
    """The `clash` of the attack's event."""
    units = [position.units[index] for index in [attack.attacker, *attack.supporters]]
    verb += "s" * (attack.attacker != AIRMEN) + " at" * verb.endswith("fire")
    return clash(units[0].side, units[0].subject, verb, on, [label(unit.hex) for unit in units], label(attack.hex))
