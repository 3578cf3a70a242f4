"""Direct fire."""

from typing import Final

from scenarios.rhine.battle.platoon import Platoon, label_of
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.casualties import hits_text, take_hits
from scenarios.rhine.battle.rules.gunnery.estimates import fire_of
from scenarios.rhine.battle.rules.gunnery.volley import (
    CONCEALED,
    DOUBLED,
    FLANK,
    PINNED,
    Burst,
    Hit,
    Shot,
    has_flame,
    score_to_hit,
    shot_of,
)
from scenarios.rhine.battle.rules.morale import pin, skill_test
from scenarios.rhine.battle.rules.own_dice import POINT_OUT, SMOKE, VOLLEY, any_passes, entered
from scenarios.rhine.battle.rules.sight import concealed, conditions_of, reveal, sees, shot_at
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import teams_in
from umpire_ai.toolkit import counted

DEFENSIVELY: Final = "fires defensively at"


def may_shoot(platoon: Platoon) -> bool:
    """BAT-2.3, 8.4."""
    return platoon.working != 0 and not platoon.doubled and not platoon.evaded


def bursts_at(battle: Battle, firer: Platoon, target: Platoon) -> tuple[Burst, ...]:
    """The dice that `firer` would roll now; none if it cannot see, reach, hit or hurt the target."""
    if not sees(battle, firer, target):
        return ()
    fire = fire_of(battle.book, firer, firer.working, target, conditions_of(battle, firer, target))
    return fire.bursts(GRID.distance(firer.hex, target.hex))


def open_fire(battle: Battle, firer: Platoon, target: Platoon) -> None:
    """RFR-17.5: firing gives a hidden platoon away, and turns any platoon to its target."""
    reveal(battle, firer, "RFR-17.5", "Opening fire")
    firer.fired = True
    firer.facing = GRID.direction(firer.hex, target.hex)


def fire(battle: Battle, firer: Platoon, target: Platoon) -> None:
    bursts = bursts_at(battle, firer, target)
    firer.stood_to_fire = not firer.moved
    open_fire(battle, firer, target)
    creeping = target.moved and target.gone_to_ground
    shoot(
        battle,
        firer,
        target,
        bursts,
        "BAT-3.1 BAT-3.2 BAT-3.3 BAT-8.2" if creeping else "BAT-3.1 BAT-3.2 BAT-3.3",
        "fires at",
    )


def defensive_conditions(battle: Battle, firer: Platoon, target: Platoon) -> int:
    """BAT-4.3: at full rate unless pinned, against side armour, at troops who have left their cover."""
    return (
        conditions_of(battle, firer, target) & (PINNED | DOUBLED) | FLANK | (CONCEALED if battle.poor_visibility else 0)
    )


def defensive_shot(battle: Battle, firer: Platoon, target: Platoon) -> Shot:
    return shot_of(GRID.distance(firer.hex, target.hex), defensive_conditions(battle, firer, target))


def fire_defensively(battle: Battle, firer: Platoon, target: Platoon, rule: str, verb: str) -> int:
    """Fire at a platoon that charges or runs into the firer. Returns the number of hits."""
    if not firer.working or not target.on_table:
        return 0
    fire = fire_of(battle.book, firer, firer.working, target, defensive_conditions(battle, firer, target))
    bursts = fire.bursts(GRID.distance(firer.hex, target.hex))
    if not bursts:
        return 0
    open_fire(battle, firer, target)
    return shoot(battle, firer, target, bursts, rule, verb)


def shoot(battle: Battle, firer: Platoon, target: Platoon, bursts: tuple[Burst, ...], rule: str, verb: str) -> int:
    by_hand = None if battle.own_dice is None else entered(battle, VOLLEY, firer, target, 0, 0, (bursts, verb))
    hits = _roll_to_hit(battle, bursts) if by_hand is None else []
    scored = len(hits) if by_hand is None else by_hand.score
    if battle.journal is not None:
        # A real table may allow a shot that the hexes do not.
        dice = f" with {dice_text(bursts)}" if bursts else ""
        outcome = hits_text(scored, by_hand)
        data = {"target": target.tag, "from_hex": label_of(firer), "target_hex": label_of(target), "hits": scored}
        aim = battle.aimed(firer, verb, target)
        battle.report(firer, "fire", rule, "{} {}{}: {}.", verb, target, dice, outcome, clash=aim, **data)
    take_hits(battle, target, hits, firer, by_hand)
    target.hits += scored
    if target.hits >= battle.book.pinning_hits and target.sort != "bunker":
        pin(battle, target, "BAT-3.7")
    if firer.kind.fuel and has_flame(bursts):
        _burn(battle, firer, target)
    return scored


def _burn(battle: Battle, firer: Platoon, target: Platoon) -> None:
    """BAT-13.1: flame pins, hit or miss, and uses fuel."""
    pin(battle, target, "BAT-13.1")
    firer.flames += 1
    battle.report(firer, "fuel", "BAT-13.1", "has {}.", fuel_text(firer.kind.fuel - firer.flames))


def fuel_text(shots: int) -> str:
    return f"fuel for {counted(shots, 'shot')} of flame" if shots > 0 else "no flame fuel left"


def _roll_to_hit(battle: Battle, bursts: tuple[Burst, ...]) -> list[Hit]:
    hits: list[Hit] = []
    for burst in bursts:
        scored = battle.dice.successes(burst.dice, burst.need)
        if burst.reroll:
            scored += battle.dice.successes(burst.dice - scored, burst.need)
        hits += [burst.hit] * scored
    return hits


def dice_text(bursts: tuple[Burst, ...]) -> str:
    """Such as `4 dice of 75mm at 5+, 2 of 17-pdr at 5+`."""
    parts: list[str] = []
    for burst in bursts:
        dice = str(burst.dice) if parts else counted(burst.dice, "die", "dice")
        parts.append(f"{dice} of {burst.weapon.name} at {burst.need}+" + (" (re-rolled)" if burst.reroll else ""))
    return ", ".join(parts)


def smoke_rounds(battle: Battle, firer: Platoon, target: Platoon) -> int:
    """BAT-5.5: the dice of smoke that `firer` can fire directly at the target."""
    distance = GRID.distance(firer.hex, target.hex)
    dice = 0
    for team, group in firer.kind.groups:
        if team.weapons and team.weapons[0].smoke and distance <= team.weapons[0].range:
            dice += teams_in(group & firer.working) * (1 if firer.moved or firer.pinned else team.weapons[0].rof)
    return dice if dice and sees(battle, firer, target) and smoke_need(battle, firer, target) <= 6 else 0


def smoke_need(battle: Battle, firer: Platoon, target: Platoon) -> int:
    return score_to_hit(battle.book, target.skill, shot_at(battle, firer, target))


def fire_smoke(battle: Battle, firer: Platoon, target: Platoon) -> None:
    """BAT-5.5: one hit blinds the target's hex."""
    dice, need = smoke_rounds(battle, firer, target), smoke_need(battle, firer, target)
    firer.stood_to_fire = not firer.moved
    open_fire(battle, firer, target)
    blinded = any_passes(battle, SMOKE, firer, target, dice, need)
    if blinded:
        battle.smoke += ((target.hex, firer.side),)
    text, aim = "fires smoke at {}, and {}.", battle.aimed(firer, "fires smoke at", target)
    battle.report(
        firer, "smoke", "BAT-5.5", text, target, "blinds it" if blinded else "misses", clash=aim, laid=blinded
    )


def can_expose(battle: Battle, scout: Platoon, target: Platoon) -> bool:
    """BAT-8.3."""
    return (
        scout.kind.recce
        and GRID.distance(scout.hex, target.hex) <= battle.book.mechanics.shooting.eyes_and_ears
        and target.gone_to_ground
        and concealed(battle, target)
        and sees(battle, scout, target)
    )


def expose(battle: Battle, scout: Platoon, target: Platoon) -> None:
    """BAT-8.3: recce points out a platoon that has gone to ground, instead of firing."""
    reveal(battle, scout, "RFR-17.5", "Scouting")
    target.exposed = skill_test(battle, scout, POINT_OUT, target)
    text = "points out {}, which is no longer gone to ground." if target.exposed else "cannot pinpoint {}."
    battle.report(scout, "eyes_and_ears", "BAT-8.3 RFR-17.1", text, target)
