"""Resolving fire."""

from scenarios.christmas.casualties import suffer
from scenarios.christmas.concealment import reveal
from scenarios.christmas.ground import label
from scenarios.christmas.mission import OVER, Attack, Mission
from scenarios.christmas.profiles import MACHINE_GUNS, MORTARS
from scenarios.christmas.shots import at_close_range, cover, under_area_fire, volley
from scenarios.christmas.units import AIRMEN, FATIGUED, Unit
from umpire_ai.toolkit import counted


def open_fire(mission: Mission, attack: Attack) -> None:
    shooter, target = mission.units[attack.attacker], mission.units[attack.target]
    dice, need = volley(mission, attack)
    for index in [attack.attacker, *attack.supporters]:
        reveal(mission, mission.units[index])
        # BASE-21: machine guns that op-fire alone stay ready.
        if attack.arm != MACHINE_GUNS:
            mission.units[index].stance = FATIGUED
    mission.take_dice(shooter)
    hits = mission.roll(shooter.side, dice, need)
    if mission.journal is not None:
        _tell_attack(mission, attack, f"{counted(dice, 'die', 'dice')} at {need}+, {counted(hits, 'hit')}")
    if attack.arm == MORTARS:
        hit_the_hex(mission, attack.hex, hits, attack.suppressive)
    else:
        defence = cover(mission, target, attack.suppressive, at_close_range(mission, attack))
        defend(mission, target, hits, defence, attack.suppressive)


def hit_the_hex(mission: Mission, hex_: int, hits: int, suppressive: bool) -> None:
    """BASE-17: each unit defends against the same hits, with the cover that it had before any of them fell."""
    targets = under_area_fire(mission, hex_, suppressive)
    covers = [cover(mission, unit, suppressive, False) for unit in targets]
    for unit, dice in zip(targets, covers, strict=True):
        defend(mission, unit, hits, dice, suppressive)


def defend(mission: Mission, target: Unit, hits: int, dice: int, suppressive: bool) -> None:
    """BASE-13: each success cancels a hit."""
    if hits and dice and mission.step != OVER:
        saved = min(hits, mission.roll(target.side, dice, mission.book.save))
        hits -= saved
        if mission.journal is not None:
            text = f"{target.does('roll')} {counted(dice, 'die', 'dice')} of cover: {saved} cancelled, {hits} left."
            mission.tell("cover", "BASE-13 COR-25" if target.index == AIRMEN else "BASE-13", text, hits=hits)
    suffer(mission, target, hits, suppressive)


def _tell_attack(mission: Mission, attack: Attack, result: str) -> None:
    shooter, target = mission.units[attack.attacker], mission.units[attack.target]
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
        deed += f", with {' and '.join([mission.units[index].id for index in attack.supporters])}"
    if (
        attack.hex == mission.airmen.hex
        and mission.airmen.exposed
        and (attack.arm == MORTARS or target.index == AIRMEN)
    ):
        rules += " COR-31" if attack.arm == MORTARS else " COR-28"
    mission.tell("fire", rules, f"{deed}: {result}.", counter=shooter.id, target=target.id)
