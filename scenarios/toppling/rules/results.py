"""TOP-7: the roll for a battle or for attrition, and the losses, retreats and advance that follow."""

from typing import final

from scenarios.toppling.adjudicator import Combat, cited
from scenarios.toppling.data.ground import FAR, GRID
from scenarios.toppling.data.rulebook import SEATS, SIDES, Result
from scenarios.toppling.position import ADVANCE, ATTRITION_ROLL, COMBAT, LOSSES, Battle, Position, Unit
from scenarios.toppling.rules.attacks import aimed, attackers_of, attrition_roll, combat_for, in_contact, odds_in_words
from scenarios.toppling.rules.movement import bring_hqs_along, has_room, keep_rommel_from_ss, travel
from scenarios.toppling.rules.supply import is_open, supply_lengths
from umpire_ai.toolkit import clash, counted


def resolve(position: Position) -> None:
    battle, side, enemy = position.fight, position.phasing, 1 - position.phasing
    combat, roll = combat_for(position, battle), position.dice_for(battle.target).roll()
    result = combat.result(roll)
    battle.owed[side], battle.retreats[side] = result.attacker_steps, result.attacker_retreat
    battle.owed[enemy], battle.retreats[enemy] = defender_losses(position, result)
    for unit in attackers_of(position, battle):
        unit.fought = True
        if result.breakthrough and unit.listing.mobile and not position.exploiting:
            unit.exploits = True
    if position.journal is not None:
        _tell_combat(position, combat, roll)
    take_losses(position)


def defender_losses(position: Position, result: Result) -> tuple[int, int]:
    """The steps that the defender loses and the hexes that he retreats. For a breakthrough, TOP-7.5 gives them."""
    if result.breakthrough:
        return position.book.base.breakthrough_steps, position.book.base.breakthrough_retreat
    return result.defender_steps, result.defender_retreat


def _tell_combat(position: Position, combat: Combat, roll: int) -> None:
    battle, result, total = position.fight, combat.result(roll), combat.total(roll)
    rules = "TTR-53 TTR-46 TTR-52" + (" TTR-47" if len(combat.modifiers) > 1 else "")
    rules += cited(combat.modifiers, "TTR-48") + cited(combat.shifts, "TTR-51")
    ids = [unit.listing.id for unit in attackers_of(position, battle)]
    position.tell(
        "combat", rules, f"{odds_in_words(combat)}. A total of {total} gives {result.code}: {result.meaning}.",
        column=combat.column, roll=total, result=result.code, attack=combat.attack, defend=combat.defend,
        drm=combat.drm, shift=combat.shift, side=SEATS[position.phasing], hex=GRID.label(battle.target), attackers=ids,
        counter=ids[0], target=position.troops(1 - position.phasing, battle.target)[0].listing.id,
        clash=aimed(position, battle),
    )  # fmt: skip


def use_attrition(position: Position) -> None:
    side, roll = position.phasing, attrition_roll(position)
    steps = roll.result(position.dice_for(ATTRITION_ROLL).roll())
    position.battle = Battle(-1, [])
    position.fight.owed[1 - side] = steps
    for unit in position.forces[side]:
        unit.fought = True
    position.attacked.append(-1)
    text = f"Attrition by the {SIDES[side]}, with {roll.strength} CF in contact: "
    text += f"the {SIDES[1 - side]} lose {counted(steps, 'step') if steps else 'nothing'}."
    aim = clash(side, f"The {SIDES[side]}", "wear down", f"the {SIDES[1 - side]}", [], None)
    position.tell(
        "attrition", "TTR-54 TOP-6.6", text, strength=roll.strength, column=roll.column, steps=steps, clash=aim
    )
    take_losses(position)


def loss_takers(position: Position, side: int) -> list[Unit]:
    """The units from which the side's losses may be taken."""
    battle = position.fight
    if side == position.phasing:
        return attackers_of(position, battle)
    return position.troops(side, battle.target) if battle.target >= 0 else in_contact(position, side)


def lose_step(position: Position, unit: Unit, rules: str, why: str = "") -> None:
    if unit.steps == 1:
        position.eliminate(unit, rules, f"loses its last step{why}")
        return
    unit.steps -= 1
    if position.journal is not None:
        text = f"{unit.listing.name} loses a step{why}, and has {unit.factors} CF left."
        position.tell("step_loss", rules, text, counter=unit.listing.id, steps=unit.steps)


def step_value(unit: Unit) -> int:
    """TOP-7.1: the umpire takes the step of least value. It spares weak units, armour, and above all a last step."""
    listing = unit.listing
    last = 0 if unit.steps > 1 else 40 if listing.corps else 20
    return unit.factors - listing.factors[unit.steps - 1] - 2 * unit.steps + (4 if listing.mobile else 0) + last


def pay_step(position: Position, unit: Unit) -> None:
    position.fight.owed[unit.side] -= 1
    lose_step(position, unit, "TOP-7.1")


def take_losses(position: Position) -> None:
    """Take losses, the defender's first, and then retreat. It stops early to ask a side that picks its own losses."""
    battle = position.fight
    for side in [1 - position.phasing, position.phasing]:
        while battle.owed[side] and (units := loss_takers(position, side)):
            if position.options.choose_losses in (SEATS[side], "both") and len(units) > 1:
                position.ask(side, LOSSES)
                return
            pay_step(position, min(units, key=step_value))
        battle.owed[side] = 0
    for side in [1 - position.phasing, position.phasing]:
        retreat(position, loss_takers(position, side), battle.retreats[side])
    keep_rommel_from_ss(position)
    position.ask(position.phasing, ADVANCE)


@final
class RetreatRoute:
    """TOP-7.2: the best `path` has the fewest enemy zones, then ends where there is room, then is nearest supply."""

    def __init__(self, position: Position, unit: Unit, hexes: int, lengths: list[int]) -> None:
        self.position, self.unit, self.hexes, self.lengths = position, unit, hexes, lengths
        self.path: list[int] = []
        self._least = 0
        self._extend([], unit.hex, 0)

    def _extend(self, path: list[int], here: int, zones: int) -> None:
        position, unit = self.position, self.unit
        if len(path) == self.hexes:
            cost = (2 * zones + (0 if has_room(position, unit, here) else 1)) * (FAR + 1) + self.lengths[here]
            if not self.path or cost < self._least:
                self.path, self._least = path, cost
            return
        for there in position.ground.links[here]:
            if not position.stacked[1 - unit.side][there] and position.ground.distance(unit.hex, there) > len(path):
                self._extend([*path, there], there, zones + (1 if position.zones[1 - unit.side][there] else 0))


def retreat(position: Position, units: list[Unit], hexes: int) -> None:
    if not units or not hexes:
        return
    side = units[0].side
    lengths = supply_lengths(position, side, FAR - 1)
    last_out: dict[int, int] = {}
    for unit in units:
        start, path = unit.hex, RetreatRoute(position, unit, hexes, lengths).path
        if path:
            _fall_back(position, unit, path)
        else:
            position.eliminate(unit, "TOP-7.2", "cannot retreat, and is eliminated")
        if unit.hex >= 0:
            make_room(position, unit)
        if unit.hex >= 0:
            last_out[start] = unit.hex
    # HQs follow the last unit to leave their hex alive, which is known only now.
    for start, end in last_out.items():
        bring_hqs_along(position, side, start, end)


def _fall_back(position: Position, unit: Unit, path: list[int]) -> None:
    for hex_ in path:
        if unit.hex >= 0 and position.zones[1 - unit.side][hex_]:
            lose_step(position, unit, "TOP-7.2", " retreating through an enemy zone")
    if unit.hex >= 0:
        travel(position, unit, path, "retreat", "TOP-7.2", "retreats to")


def make_room(position: Position, unit: Unit) -> None:
    """TOP-7.3: a unit in an overstacked hex goes to the nearest hex with room, by a path that supply could take."""
    if position.stacked[unit.side][unit.hex] <= position.book.stacking:
        return
    paths, seen = [[unit.hex]], {unit.hex}
    for path in paths:
        for there in position.ground.links[path[-1]]:
            if there not in seen and is_open(position, unit.side, there):
                if has_room(position, unit, there):
                    travel(position, unit, [*path[1:], there], "move", "TOP-7.3", "has no room, and goes to")
                    return
                seen.add(there)
                paths.append([*path, there])
    position.eliminate(unit, "TOP-7.3", "has no room to stand in, and is eliminated")


def may_advance(position: Position) -> list[Unit]:
    """TOP-7.4: the attackers that may enter the hex, if the defenders have left it."""
    battle, side, target = position.fight, position.phasing, position.fight.target
    if target < 0 or battle.retreats[side] or position.stacked[1 - side][target]:
        return []
    return [unit for unit in attackers_of(position, battle) if unit.hex != target and has_room(position, unit, target)]


def advance(position: Position, unit: Unit) -> None:
    start, target = unit.hex, position.fight.target
    travel(position, unit, [target], "advance", "TOP-7.4", "advances into")
    bring_hqs_along(position, unit.side, start, target)
    keep_rommel_from_ss(position)


def end_battle(position: Position) -> None:
    """TOP-5.1: reserves that are over the stacking limit must now move on."""
    for index in position.fight.reserves[::-1]:
        if position.units[index].hex >= 0:
            make_room(position, position.units[index])
    keep_rommel_from_ss(position)
    position.battle = None
    position.ask(position.phasing, COMBAT)
