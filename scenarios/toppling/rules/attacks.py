"""TOP-6: who may attack, the odds of a battle, and the support that each side may add before the roll."""

from typing import Any

from scenarios.toppling.actions import AIR, ASSETS, PAY
from scenarios.toppling.adjudicator import Attrition, Combat, in_words, odds_column
from scenarios.toppling.data.ground import BRIDGE, CITY, DRY, FLOODABLE, GRID, MINOR, TOWN, VILLAGE
from scenarios.toppling.data.rulebook import GERMANS, SIDES
from scenarios.toppling.position import ASSEMBLY, Battle, Position, Unit, strength_of
from umpire_ai.toolkit import clash


def with_westwall(position: Position, side: int, hex_: int, strength: int) -> int:
    """TOP-6.3: the Westwall multiplies German defenders."""
    fortified = side == GERMANS and position.ground.westwall[hex_]
    return strength * position.book.westwall_multiple if fortified else strength


def odds_allow(position: Position, attack: int, target: int) -> bool:
    """TTR-46: whether `attack` combat factors reach the lowest column against the hex."""
    enemy = 1 - position.phasing
    defend = with_westwall(position, enemy, target, strength_of(position.troops(enemy, target)))
    return odds_column(position.book.charts, attack, defend) >= 0


def attackers_of(position: Position, battle: Battle) -> list[Unit]:
    """The attackers that have not been eliminated."""
    return [position.units[index] for index in battle.attackers if position.units[index].hex >= 0]


def is_active(position: Position, leader: Unit) -> bool:
    """TTR-20: an ill Rommel may only move."""
    return leader.hex >= 0 and not (position.rommel_ill and leader.index == position.book.rommel)


def _leadership(position: Position, side: int, troops: list[Unit]) -> int:
    """TOP-6.4: the best rating among the leaders who are stacked with these units."""
    rating = 0
    for leader in position.forces[side]:
        if leader.listing.rating > rating and is_active(position, leader) and any(x.hex == leader.hex for x in troops):
            rating = leader.listing.rating
    return rating


def _armour(troops: list[Unit]) -> int:
    return sum(unit.steps for unit in troops if unit.listing.armoured_corps)


def _crossing(position: Position, attackers: list[Unit], target: int) -> int:
    """TOP-6.4: a river or bridge counts only if every attacker crosses one, so this is the easiest crossing."""
    easiest = BRIDGE
    for unit in attackers:
        easiest = min(easiest, position.ground.crossing(unit.hex, target))
    return easiest if attackers else DRY


def combat_for(position: Position, battle: Battle) -> Combat:
    """The battle's odds, modifiers and shifts as they now stand."""
    side, enemy, target, charts = position.phasing, 1 - position.phasing, battle.target, position.book.charts
    attackers, defenders = attackers_of(position, battle), position.troops(enemy, target)
    attack = strength_of(attackers)
    defend = with_westwall(position, enemy, target, strength_of(defenders))
    crossing, terrain = _crossing(position, attackers, target), position.ground.terrain[target]
    return Combat(
        attack,
        defend,
        floodable_river=crossing == FLOODABLE,
        minor_river=crossing == MINOR,
        bridge=crossing == BRIDGE,
        hard_winter=position.hard_winter,
        village=terrain == VILLAGE,
        town=terrain == TOWN,
        city=terrain == CITY,
        paratroop=any(unit.listing.paratroop for unit in attackers),
        leader=_leadership(position, side, attackers) - _leadership(position, enemy, defenders),
        oversupplied=battle.oversupplied,
        armour=max(-1, min(1, _armour(attackers) - _armour(defenders))),
        air=int(battle.air[side]) - int(battle.air[enemy]),
        assets=int(battle.assets[side]) - int(battle.assets[enemy]),
        declared=True,
        charts=charts,
    )


def in_command(position: Position, side: int, hex_: int) -> bool:
    """TOP-6.1: whether the hex is near enough to a friendly HQ to attack from."""
    ground, reach = position.ground, position.book.command_range
    return any(hq.listing.hq and hq.hex >= 0 and ground.distance(hq.hex, hex_) <= reach for hq in position.forces[side])


def ready_to_attack(position: Position) -> list[Unit]:
    side = position.phasing
    fresh = [unit for unit in in_contact(position, side) if not unit.fought and position.may_act(unit)]
    return [unit for unit in fresh if unit.supplied and in_command(position, side, unit.hex)]


def in_contact(position: Position, side: int) -> list[Unit]:
    zone = position.zones[1 - side]
    return [unit for unit in position.forces[side] if unit.fights and unit.hex >= 0 and zone[unit.hex]]


def attrition_strength(position: Position) -> int:
    return strength_of([unit for unit in in_contact(position, position.phasing) if unit.supplied])


def attrition_roll(position: Position) -> Attrition:
    return Attrition(attrition_strength(position), charts=position.book.charts)


def possible_attacks(position: Position) -> list[Battle]:
    """A battle for each hex that can be attacked, in order of hex, with every unit that could join it."""
    if position.asps[position.phasing] < position.book.attack_cost:
        return []
    enemies = position.stacked[1 - position.phasing]
    able: dict[int, list[Unit]] = {}
    for unit in ready_to_attack(position):
        for target in position.ground.links[unit.hex]:
            if enemies[target] and target not in position.attacked:
                able.setdefault(target, []).append(unit)
    return [
        Battle(target, [unit.index for unit in able[target]])
        for target in sorted(able)
        if odds_allow(position, strength_of(able[target]), target)
    ]


def declare(position: Position, battle: Battle) -> None:
    position.battle = battle
    position.asps[position.phasing] -= position.book.attack_cost
    position.attacked.append(battle.target)
    position.ask(position.phasing, ASSEMBLY)
    if position.journal is not None:
        text = f"The {SIDES[position.phasing]} attack {position.ground.title(battle.target)}."
        position.tell("attack", "TOP-6.1 TOP-6.2", text, hex=GRID.label(battle.target), clash=aimed(position, battle))


def aimed(position: Position, battle: Battle) -> dict[str, Any]:
    """The `clash` of the battle's events."""
    side, origins = position.phasing, sorted({GRID.label(unit.hex) for unit in attackers_of(position, battle)})
    place = position.ground.title(battle.target)
    return clash(side, f"The {SIDES[side]}", "attack", place, origins, GRID.label(battle.target))


def may_hold_back(position: Position) -> list[Unit]:
    """TOP-6.2: an attacker may drop out if the rest can still attack, until a reserve has joined."""
    battle = position.fight
    attackers = [] if battle.reserves else attackers_of(position, battle)
    attack = strength_of(attackers)
    return [unit for unit in attackers if odds_allow(position, attack - unit.strength, battle.target)]


def hold_back(position: Position, unit: Unit) -> None:
    position.fight.attackers.remove(unit.index)
    position.fight.excused.append(unit.index)


def supports(position: Position, side: int) -> list[int]:
    """TOP-6.5: the actions that would shift the column."""
    battle, actions = position.fight, []
    if side == position.phasing and not battle.oversupplied and position.asps[side] >= position.book.oversupply_cost:
        actions.append(PAY)
    if position.air[side] and not battle.air[side]:
        actions.append(AIR)
    if position.assets[side] and not battle.assets[side]:
        actions.append(ASSETS)
    return actions


def support(position: Position, side: int, action: int) -> None:
    battle = position.fight
    if action == PAY:
        battle.oversupplied = True
        position.asps[side] -= position.book.oversupply_cost
    elif action == AIR:
        battle.air[side] = True
        position.air[side] -= 1
    else:
        battle.assets[side] = True
        position.assets[side] -= 1


def odds_in_words(combat: Combat) -> str:
    moved = "and stays" if combat.column == combat.odds else "shifted to"
    shifts = f", {moved} {combat.column} ({in_words(combat.shifts)})" if combat.shifts else ""
    modifiers = f"; die {combat.drm:+} ({in_words(combat.modifiers)})" if combat.modifiers else ""
    return f"{combat.attack} against {combat.defend} is {combat.odds}{_table_end(combat)}{shifts}{modifiers}"


def _table_end(combat: Combat) -> str:
    """Why the column is not the ratio of the strengths, if they are off the table."""
    (least, against), (most, to) = combat.charts.ratios[0], combat.charts.ratios[-1]
    if combat.attack * against < combat.defend * least:
        return " (the lowest column)"
    return " (the top column)" if combat.attack * to >= combat.defend * most else ""


def may_use_attrition(position: Position) -> bool:
    """TOP-6.6: attrition takes the place of all the turn's attacks."""
    return not position.exploiting and not position.attacked and attrition_strength(position) > 0
