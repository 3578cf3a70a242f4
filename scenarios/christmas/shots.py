"""The dice of an attack, and of the defence against it (BASE-10 to 13, 16, 17)."""

from scenarios.christmas.ground import distance
from scenarios.christmas.mission import Attack, Mission
from scenarios.christmas.profiles import ELITE, MACHINE_GUNS, MORTARS, ON_INFANTRY, ON_VEHICLES, SUPPRESSIVE
from scenarios.christmas.sight import seen_by, sees
from scenarios.christmas.units import AIRMEN, FRESH, HEAVY, OP_FIRE, PINNED, Unit


def halved(dice: int) -> int:
    return (dice + 1) // 2


def has_officer(mission: Mission, unit: Unit) -> bool:
    """BASE-20, COR-21, 23: an officer of its side is in its hex. The airmen heed only an American."""
    if unit.profile.vehicle or not unit.fights:
        return False
    return any(
        other.profile.led and other.hex == unit.hex and other.side == unit.side and other.carrier < 0
        for other in mission.units
    )


def may_fire(mission: Mission, unit: Unit) -> bool:
    if not unit.exposed or not unit.fights:
        return False
    return not unit.shaken or (unit.harm == PINNED and has_officer(mission, unit))


def may_target(shooter: Unit, target: Unit) -> bool:
    """COR-28: either side may attack the airmen."""
    if not target.exposed or target.concealed or target is shooter:
        return False
    return target.side != shooter.side or target.index == AIRMEN


def shot(
    mission: Mission, shooter: Unit, origin: int, target: Unit, arm: int, suppressive: bool, moving: bool
) -> tuple[int, int]:
    """The dice that `shooter` would have from `origin`, and the score that they need. No dice means no shot."""
    book, high, span = mission.book, mission.ground.high, distance(origin, target.hex)
    if span < (2 if arm == MORTARS else 1) or (suppressive and target.profile.vehicle):
        return 0, 0
    effect = ON_VEHICLES if target.profile.vehicle else SUPPRESSIVE if suppressive else ON_INFANTRY
    height = int(high[origin] > high[target.hex])
    dice = shooter.profile.dice(arm, effect, max(1, span - height))
    need = book.close_hit if span == 1 else book.normal_hit
    if not dice and not moving and not mission.terms.fog:
        dice, need = shooter.profile.dice(arm, effect, max(1, halved(span) - height)), book.long_hit
    if not dice or not (
        seen_by(mission, shooter.side, target.hex) if arm == MORTARS else sees(mission, origin, target.hex)
    ):
        return 0, 0
    if shooter.harm == (HEAVY if shooter.profile.vehicle else PINNED):
        dice = halved(dice)
    return halved(dice) if moving else dice, need


def cover(mission: Mission, target: Unit, suppressive: bool, adjacent: bool) -> int:
    """COR-11, 25: the defence dice, with Heavy Fog."""
    dice = mission.ground.cover[target.hex] + target.extra_cover
    if mission.terms.fog and not adjacent:
        dice += mission.book.fog_cover
    if target.profile.vehicle:
        return dice + max(0, target.profile.armour - int(target.harm > 0))
    if suppressive:
        dice += target.profile.figures[ELITE] + int(has_officer(mission, target))
    return dice


def shot_in(mission: Mission, attack: Attack, unit: Unit) -> tuple[int, int]:
    return shot(mission, unit, unit.hex, mission.units[attack.target], attack.arm, attack.suppressive, attack.moving)


def fire_supporters(mission: Mission, attack: Attack) -> list[Unit]:
    """BASE-16: those that could still join in."""
    if attack.moving or attack.arm == MACHINE_GUNS:
        return []
    side, stance = mission.units[attack.attacker].side, OP_FIRE if attack.reacting else FRESH
    taken = [
        attack.attacker,
        attack.target,
        *attack.supporters,
        *(mission.activation.shot_by if attack.reacting else []),
    ]
    return [
        unit
        for unit in mission.units
        if unit.side == side
        and unit.stance == stance
        and may_fire(mission, unit)
        and shot_in(mission, attack, unit)[0]
        and unit.index not in taken
    ]


def volley(mission: Mission, attack: Attack) -> tuple[int, int]:
    """BASE-16: each supporter adds half its dice, and the worst range sets the score for all."""
    dice, need = shot_in(mission, attack, mission.units[attack.attacker])
    for index in attack.supporters:
        more, score = shot_in(mission, attack, mission.units[index])
        dice, need = dice + halved(more), max(need, score)
    return dice, need


def at_close_range(mission: Mission, attack: Attack) -> bool:
    units = mission.units
    return all(distance(units[index].hex, attack.hex) == 1 for index in [attack.attacker, *attack.supporters])


def under_area_fire(mission: Mission, hex_: int, suppressive: bool) -> list[Unit]:
    """BASE-17, COR-31: everyone in the hex, friend or foe, and the airmen last."""
    return [
        unit
        for unit in reversed(mission.units)
        if unit.hex == hex_ and unit.exposed and not unit.concealed and not (suppressive and unit.profile.vehicle)
    ]
