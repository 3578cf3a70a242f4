"""Assaults (BASE-18, COR-32 to 35)."""

from scenarios.christmas.casualties import hits_to_destroy, suffer
from scenarios.christmas.ground import distance, label
from scenarios.christmas.mission import OVER, Attack, Mission
from scenarios.christmas.profiles import ON_INFANTRY, ON_VEHICLES, SMALL_ARMS
from scenarios.christmas.retreat import drive_out
from scenarios.christmas.shots import halved, has_officer
from scenarios.christmas.units import AIRMEN, DISRUPTED, HEAVY, OP_FIRE, PINNED, Unit
from umpire_ai.toolkit import counted


def assaults(unit: Unit) -> bool:
    """Whether it is fit to make or support one."""
    return not unit.profile.vehicle and not unit.profile.crewed and not unit.harm and unit.fights


def defenders(mission: Mission, side: int, hex_: int) -> list[Unit]:
    """COR-34: those that `side` would assault, in the order that they take hits: squads, vehicles, the airmen."""
    airmen, squads, vehicles = mission.airmen, [], list[Unit]()
    for unit in mission.units:
        if unit.hex == hex_ and unit.carrier < 0 and unit.side != side and unit.index != AIRMEN:
            if not unit.profile.vehicle:
                squads.append(unit)
            else:
                vehicles.insert(len(vehicles) if airmen.carrier == unit.index else 0, unit)
    if airmen.hex == hex_ and airmen.carrier < 0 and airmen.side != side:
        vehicles.append(airmen)
    return squads + vehicles


def assault_dice(unit: Unit, held_by: list[Unit]) -> int:
    """Against vehicles, if nobody on foot resists."""
    soft = any(not each.profile.vehicle and each.fights for each in held_by)
    return unit.profile.dice(SMALL_ARMS, ON_INFANTRY if soft else ON_VEHICLES, 1)


def assault_supporters(mission: Mission, attack: Attack) -> list[Unit]:
    """Those that could still join in, fatigued or not."""
    if len(attack.supporters) >= mission.book.assault_supporters:
        return []
    side = mission.units[attack.attacker].side
    return [
        unit
        for unit in mission.units
        if unit.side == side
        and unit.exposed
        and distance(unit.hex, attack.hex) == 1
        and assaults(unit)
        and unit.stance != OP_FIRE
        and unit.index != attack.attacker
        and unit.index not in attack.supporters
    ]


def attack_dice(mission: Mission, attack: Attack, held_by: list[Unit]) -> int:
    dice = assault_dice(mission.units[attack.attacker], held_by)
    for index in attack.supporters:
        dice += halved(assault_dice(mission.units[index], held_by))
    return dice


def defence_dice(mission: Mission, held_by: list[Unit]) -> int:
    """COR-32, 33: the airmen add theirs only for the Americans."""
    total = 0
    for unit in held_by:
        dice = unit.profile.dice(SMALL_ARMS, ON_INFANTRY, 1)
        if unit.profile.vehicle:
            total += halved(dice) if unit.harm == HEAVY else dice
        elif unit.fights and unit.harm != DISRUPTED:
            total += halved(dice) if unit.harm == PINNED and not has_officer(mission, unit) else dice
    return total


def assault_cover(mission: Mission, held_by: list[Unit]) -> int:
    return mission.ground.cover[held_by[0].hex] + max([unit.extra_cover for unit in held_by])


def storm(mission: Mission, attack: Attack) -> bool:
    """Returns whether the attackers scored more hits."""
    book, squad = mission.book, mission.units[attack.attacker]
    held_by = defenders(mission, squad.side, attack.hex)
    ours, theirs = attack_dice(mission, attack, held_by), defence_dice(mission, held_by)
    mission.take_dice(squad)
    scored = mission.roll(squad.side, ours, book.assault_hit)
    if mission.journal is not None:
        _tell_assault(mission, attack, held_by[0], f"{counted(ours, 'die', 'dice')}, {counted(scored, 'hit')}")
    hits = max(0, scored - mission.roll(1 - squad.side, assault_cover(mission, held_by), book.save))
    if mission.journal is not None and assault_cover(mission, held_by):
        mission.tell("cover", "BASE-18", f"The defenders' cover cancels {scored - hits}, leaving {hits}.", hits=hits)
    losses = mission.roll(1 - squad.side, theirs, book.assault_hit)
    if mission.journal is not None:
        _tell_defence(mission, held_by[-1], theirs, losses, hits > losses)
    suffer(mission, squad, losses, False)
    _share_out(mission, held_by, hits)
    if hits > losses and mission.step != OVER:
        drive_out(mission, held_by)
    return hits > losses


def _share_out(mission: Mission, held_by: list[Unit], hits: int) -> None:
    for unit in held_by:
        taken = min(hits, hits_to_destroy(mission, unit))
        if taken and unit.index == AIRMEN and len(held_by) > 1 and mission.step != OVER:
            mission.tell("overflow", "COR-34", "Their escort is gone, so the hits that are left fall on the airmen.")
        suffer(mission, unit, taken, False)
        hits -= taken


def _tell_assault(mission: Mission, attack: Attack, target: Unit, result: str) -> None:
    squad, helpers = (
        mission.units[attack.attacker],
        " and ".join([mission.units[each].id for each in attack.supporters]),
    )
    text = f"{squad.does('assault')} {label(attack.hex)}{', with ' + helpers if helpers else ''}: {result}."
    mission.tell("assault", "BASE-18", text, counter=squad.id, target=target.id)


def _tell_defence(mission: Mission, last: Unit, dice: int, hits: int, beaten: bool) -> None:
    rules = "BASE-18" if last.index != AIRMEN else "BASE-18 COR-32" if last.fights else "BASE-18 COR-33"
    verdict = "The attackers have more hits" if beaten else "The defenders are not outfought"
    text = f"The defenders fire back: {counted(dice, 'die', 'dice')}, {counted(hits, 'hit')}. {verdict}."
    mission.tell("defence", rules, text, beaten=beaten)
