"""TTR-13 to TTR-39: Rommel's health and surrender, and then Model's arrival and the rebuilding of units."""

from typing import Final

from scenarios.toppling.adjudicator import FIT, ILL, REMOVED, Health, Loyalty, Surrender, cited, total_in_words
from scenarios.toppling.data.ground import FAR, GRID, TOWN
from scenarios.toppling.data.rulebook import ALLIES, GERMANS, month_of
from scenarios.toppling.position import DEAD, HEALTH_ROLL, SURRENDER_ROLL, SURRENDERED, WAITING, Position, Unit
from scenarios.toppling.rules.movement import has_room, occupy
from scenarios.toppling.rules.supply import supply_area
from scenarios.toppling.rules.victory import allied_lead
from umpire_ai.toolkit import counted

_HEALTH: Final = {
    FIT: ("TTR-19", "He is fit"),
    ILL: ("TTR-20", "He is ill, and may only move this turn"),
    REMOVED: ("TTR-21", "He is gone for good, and Model takes his place"),
}


def roll_health(position: Position) -> None:
    """TTR-14: roll for his health, unless Herbstnebel has been declared (TTR-18)."""
    position.rommel_ill, rommel = False, position.rommel
    if rommel.hex < 0 or position.herbstnebel:
        return
    month, dice = month_of(position.turn), position.dice_for(HEALTH_ROLL)
    across = any(position.ground.east_of_rhine[unit.hex] for unit in position.on_map(ALLIES))
    health = Health(month, westwall=position.westwall_breached, east_of_rhine=across, charts=position.book.charts)
    roll = dice.roll() + dice.roll()
    result, total = health.result(roll), health.total(roll)
    rule, words = _HEALTH[result]
    text = f"Rommel's health: {total_in_words(total, health.modifiers)}. {words}."
    rules = f"{rule} TTR-14" + cited(health.modifiers, "TTR-15")
    position.tell("rommel_health", rules, text, modifier=health.modifier, total=total, result=result)
    position.rommel_ill = result == ILL
    if result == REMOVED:
        position.put(position.model, rommel.hex)
        position.remove(rommel)


def surrender_roll(position: Position) -> Surrender:
    ground, held = position.ground, [hex_ for hex_ in position.ground.land if position.control[hex_] == ALLIES]
    westwall, across = any(ground.westwall[hex_] for hex_ in held), any(ground.east_of_rhine[hex_] for hex_ in held)
    return Surrender(westwall=westwall, east_of_rhine=across, lead=allied_lead(position), charts=position.book.charts)


def roll_surrender(position: Position) -> int:
    """TTR-26 to TTR-36: roll if he is out of supply. Returns the replacement points that the Germans get."""
    rommel = position.rommel
    if rommel.hex < 0 or supply_area(position, GERMANS)[rommel.hex] < FAR:
        return 0
    surrender, dice, pocket = surrender_roll(position), position.dice_for(SURRENDER_ROLL), rommel.hex
    roll = dice.roll() + dice.roll()
    total, gives_up = surrender.total(roll), surrender.result(roll)
    text = f"Rommel is cut off: {total_in_words(total, surrender.modifiers)}. "
    text += "He surrenders with his whole stack." if gives_up else "He fights on."
    rules = "TTR-29 TTR-26" + cited(surrender.modifiers)
    position.tell("rommel_surrender", rules, text, modifier=surrender.modifier, total=total, surrenders=gives_up)
    if not gives_up:
        return 0
    factors = _surrender(position, position.stack(GERMANS, pocket))
    factors += _surrender(position, _roll_loyalty(position, pocket))
    points = surrender.replacement_points(factors)
    text = f"{factors} CF have surrendered for good, which gives {counted(points, 'replacement point')}."
    position.tell("emergency", "TTR-36 TTR-33", text, factors=factors, points=points)
    return points


def _surrender(position: Position, units: list[Unit]) -> int:
    """Returns the combat factors that surrender. TTR-32: the SS are eliminated instead."""
    factors = 0
    for unit in units:
        if unit.listing.ss:
            position.eliminate(unit, "TTR-32", "is eliminated as Rommel surrenders")
        else:
            factors += unit.factors
            position.remove(unit, SURRENDERED)
    return factors


def _roll_loyalty(position: Position, pocket: int) -> list[Unit]:
    """TTR-30 to TTR-32: the units nearby that surrender too. All roll before any of them is removed."""
    germans, followers, ground = position.on_map(GERMANS), [], position.ground
    for unit in germans:
        if unit.listing.ss or ground.distance(unit.hex, pocket) > position.book.charts.surrender.radius:
            continue
        near_ss = any(other.listing.ss and ground.distance(other.hex, unit.hex) <= 1 for other in germans)
        loyalty, roll = Loyalty(unit.factors, beside_ss=near_ss, charts=position.book.charts), position.dice.roll()
        follows = loyalty.result(roll)
        fate = "surrenders" if follows else "stays loyal"
        text = f"{unit.listing.name}{', beside the SS,' if near_ss else ''} {fate}."
        rules = "TTR-30 TTR-31" if near_ss else "TTR-30"
        position.tell("loyalty", rules, text, counter=unit.listing.id, total=loyalty.total(roll), surrenders=follows)
        if follows:
            followers.append(unit)
    return followers


def model_arrives(position: Position) -> bool:
    return position.model.fate == WAITING and position.rommel.hex < 0 and bool(hexes_for_model(position))


def _clear_of_allies(position: Position, hexes: list[int]) -> list[int]:
    allies = [unit.hex for unit in position.on_map(ALLIES)]
    return [hex_ for hex_ in hexes if all(position.ground.distance(hex_, other) > 1 for other in allies)]


def hexes_for_model(position: Position) -> list[int]:
    """TTR-34, TTR-35: where Model may take command."""
    ground, ob_west = position.ground, position.units[position.book.ob_west]
    if ob_west.hex >= 0:
        return [ob_west.hex]
    held = [hex_ for hex_ in ground.land if ground.east_of_rhine[hex_] and position.control[hex_] == GERMANS]
    edge = [hex_ for hex_ in held if hex_ in ground.east_edge]
    return _clear_of_allies(position, [hex_ for hex_ in held if ground.terrain[hex_] >= TOWN or hex_ in edge]) or edge


def place_model(position: Position, hex_: int) -> None:
    ob_west = position.units[position.book.ob_west]
    rules = "TTR-34 TTR-39" if ob_west.hex >= 0 else "TTR-35 TTR-39"
    for unit in [position.model, ob_west]:
        position.put(unit, hex_)
    text = f"Model takes command with OB West at {position.ground.title(hex_)}."
    position.tell_about(position.model, "model", rules, text)


def rebuild_cost(unit: Unit) -> int:
    """TTR-37: the replacement points that its next step costs."""
    return unit.listing.factors[unit.steps + 1] - unit.factors


def rebuild_hexes(position: Position, unit: Unit) -> list[int]:
    """TTR-38: where an eliminated unit may come back."""
    if position.model.hex < 0:
        return []
    area, near = supply_area(position, GERMANS), GRID.within(position.model.hex, position.book.base.model_radius)
    return _clear_of_allies(position, [hex_ for hex_ in near if area[hex_] < FAR and has_room(position, unit, hex_)])


def rebuildable(position: Position) -> list[Unit]:
    """TTR-33, TTR-37: the units, eliminated or just brought back, whose next step the Germans can afford."""
    return [
        unit
        for unit in position.forces[GERMANS]
        if position.points
        and (unit.fate == DEAD or unit.index in position.served)
        and not unit.listing.ss
        and unit.steps < unit.listing.steps
        and rebuild_cost(unit) <= position.points
        and (unit.hex >= 0 or rebuild_hexes(position, unit))
    ]


def rebuild(position: Position, unit: Unit, hex_: int) -> None:
    position.points -= rebuild_cost(unit)
    unit.steps, unit.supplied, position.selected = unit.steps + 1, True, -1
    if unit.hex < 0:
        position.served.append(unit.index)
        position.put(unit, hex_)
        occupy(position, GERMANS, hex_)
    text = f"{unit.listing.name} is rebuilt to {unit.factors} CF at {position.ground.title(hex_)}."
    position.tell_about(unit, "rebuilt", "TTR-37 TTR-38", text, steps=unit.steps)
