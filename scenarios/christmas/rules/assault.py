"""Assaults, and the retreats that follow them (BASE-18, COR-32 to 35)."""

from scenarios.christmas import position as at
from scenarios.christmas.data.ground import AROUND, distance, label
from scenarios.christmas.data.rulebook import ON_INFANTRY, ON_VEHICLES, SMALL_ARMS
from scenarios.christmas.position import AIRMEN, DISRUPTED, FATIGUED, HEAVY, OP_FIRE, PINNED, Attack, Position, Unit
from scenarios.christmas.rules.casualties import destroy, hits_to_destroy, suffer
from scenarios.christmas.rules.fire import aimed, halved, has_officer, reveal_the_found
from scenarios.christmas.rules.movement import OPEN, access, place, set_off_mines, trapped
from umpire_ai.toolkit import counted


def assaults(unit: Unit) -> bool:
    """Whether it is fit to make or support one."""
    return not unit.profile.vehicle and not unit.profile.crewed and not unit.harm and unit.fights


def defenders(position: Position, side: int, hex_: int) -> list[Unit]:
    """COR-34: those that `side` would assault, in the order that they take hits: squads, vehicles, the airmen."""
    airmen, squads, vehicles = position.airmen, [], list[Unit]()
    for unit in position.units:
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


def assault_supporters(position: Position, attack: Attack) -> list[Unit]:
    """Those that could still join in, fatigued or not."""
    if len(attack.supporters) >= position.book.assault_supporters:
        return []
    side = position.units[attack.attacker].side
    return [
        unit
        for unit in position.units
        if unit.side == side
        and unit.exposed
        and distance(unit.hex, attack.hex) == 1
        and assaults(unit)
        and unit.stance != OP_FIRE
        and unit.index != attack.attacker
        and unit.index not in attack.supporters
    ]


def attack_dice(position: Position, attack: Attack, held_by: list[Unit]) -> int:
    dice = assault_dice(position.units[attack.attacker], held_by)
    for index in attack.supporters:
        dice += halved(assault_dice(position.units[index], held_by))
    return dice


def defence_dice(position: Position, held_by: list[Unit]) -> int:
    """COR-32, 33: the airmen add theirs only for the Americans."""
    total = 0
    for unit in held_by:
        dice = unit.profile.dice(SMALL_ARMS, ON_INFANTRY, 1)
        if unit.profile.vehicle:
            total += halved(dice) if unit.harm == HEAVY else dice
        elif unit.fights and unit.harm != DISRUPTED:
            total += halved(dice) if unit.harm == PINNED and not has_officer(position, unit) else dice
    return total


def assault_cover(position: Position, held_by: list[Unit]) -> int:
    return position.ground.cover[held_by[0].hex] + max([unit.extra_cover for unit in held_by])


def storm(position: Position, attack: Attack) -> bool:
    """Returns whether the attackers scored more hits."""
    book, squad = position.book, position.units[attack.attacker]
    held_by = defenders(position, squad.side, attack.hex)
    ours, theirs = attack_dice(position, attack, held_by), defence_dice(position, held_by)
    position.take_dice(squad)
    scored = position.roll(squad.side, ours, book.assault_hit)
    if position.journal is not None:
        _tell_assault(position, attack, held_by[0], f"{counted(ours, 'die', 'dice')}, {counted(scored, 'hit')}")
    hits = max(0, scored - position.roll(1 - squad.side, assault_cover(position, held_by), book.save))
    if position.journal is not None and assault_cover(position, held_by):
        position.tell("cover", "BASE-18", f"The defenders' cover cancels {scored - hits}, leaving {hits}.", hits=hits)
    losses = position.roll(1 - squad.side, theirs, book.assault_hit)
    if position.journal is not None:
        _tell_defence(position, held_by[-1], theirs, losses, hits > losses)
    suffer(position, squad, losses, False)
    _share_out(position, held_by, hits)
    if hits > losses and position.step != at.OVER:
        drive_out(position, held_by)
    return hits > losses


def _share_out(position: Position, held_by: list[Unit], hits: int) -> None:
    for unit in held_by:
        taken = min(hits, hits_to_destroy(position, unit))
        if taken and unit.index == AIRMEN and len(held_by) > 1 and position.step != at.OVER:
            position.tell("overflow", "COR-34", "Their escort is gone, so the hits that are left fall on the airmen.")
        suffer(position, unit, taken, False)
        hits -= taken


def _tell_assault(position: Position, attack: Attack, target: Unit, result: str) -> None:
    squad = position.units[attack.attacker]
    helpers = " and ".join([position.units[each].id for each in attack.supporters])
    text = f"{squad.does('assault')} {label(attack.hex)}{', with ' + helpers if helpers else ''}: {result}."
    aim = aimed(position, attack, "assault", target.title)
    position.tell("assault", "BASE-18", text, counter=squad.id, target=target.id, clash=aim)


def _tell_defence(position: Position, last: Unit, dice: int, hits: int, beaten: bool) -> None:
    rules = "BASE-18" if last.index != AIRMEN else "BASE-18 COR-32" if last.fights else "BASE-18 COR-33"
    verdict = "The attackers have more hits" if beaten else "The defenders are not outfought"
    text = f"The defenders fire back: {counted(dice, 'die', 'dice')}, {counted(hits, 'hit')}. {verdict}."
    position.tell("defence", rules, text, beaten=beaten)


def drive_out(position: Position, held_by: list[Unit]) -> None:
    """The airmen stay, even if they were in a vehicle that goes."""
    airmen = position.airmen
    for unit in held_by:
        if unit.hex >= 0 and unit.index != AIRMEN:
            unit.retreating = True
    if airmen.hex == position.attack.hex:
        airmen.carrier = -1
        position.tell("airmen_stay", "COR-35", "The airmen stay where they are.", counter=airmen.id)


def retreating(position: Position) -> list[Unit]:
    return [unit for unit in position.units if unit.retreating]


def ways_back(position: Position, unit: Unit) -> list[int]:
    """None for a disrupted squad or an immobile vehicle."""
    if unit.harm == DISRUPTED:
        return []
    steps = position.ground.steps[unit.profile.mobility]
    hexes = [AROUND[way] for way in range(6 * unit.hex, 6 * unit.hex + 6) if steps[way]]
    ways = [hex_ for hex_ in hexes if access(position, unit, hex_) == OPEN and not trapped(position, unit, hex_)]
    return sorted(ways)


def best_way_back(position: Position, unit: Unit, hexes: list[int]) -> int:
    """Clear of mines, then away from the attacker, then in cover, then towards home."""
    attacker, home = position.in_hand.hex, position.ground.exits[unit.side]
    best, most = -1, -1000
    for hex_ in hexes:
        merit = 4 * position.ground.cover[hex_] - distance(hex_, home) - 100 * int(hex_ in position.mines)
        if attacker >= 0:
            merit += 20 * distance(hex_, attacker)
        if merit > most:
            best, most = hex_, merit
    return best


def retreat(position: Position, unit: Unit, hex_: int) -> None:
    """With nowhere to go, `hex_` is -1."""
    if hex_ < 0:
        destroy(position, unit, "unable to retreat, and is lost", "BASE-18")
        return
    if position.journal is not None:
        text, path = f"{unit.subject} retreats to {label(hex_)}.", [label(unit.hex), label(hex_)]
        position.tell("retreat", "BASE-18", text, counter=unit.id, path=path)
    unit.retreating, unit.stance = False, FATIGUED
    place(position, unit, hex_)
    if unit.shaken:
        suffer(position, unit, 1, True)
    if hex_ in position.mines:
        set_off_mines(position, unit)
    if position.step != at.OVER:
        reveal_the_found(position)
