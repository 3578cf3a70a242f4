"""TTR-13 to TTR-39: Rommel's health and surrender, and Model's emergency."""

from scenarios.toppling.adjudicator.rommel import ILL, REMOVED, Health, Loyalty, Surrender
from scenarios.toppling.adjudicator.working import Modifiers, spelt_out
from scenarios.toppling.casualties import eliminate, remove
from scenarios.toppling.citing import cited
from scenarios.toppling.ground import FAR, GRID, TOWN
from scenarios.toppling.movement import occupy
from scenarios.toppling.rulebook import month_of
from scenarios.toppling.stacking import has_room
from scenarios.toppling.supply import supply_area
from scenarios.toppling.units import ALLIES, DEAD, GERMANS, SURRENDERED, WAITING, Unit
from scenarios.toppling.victory import allied_lead
from scenarios.toppling.war import HEALTH_ROLL, SURRENDER_ROLL, War
from umpire_ai.toolkit import counted


def health_roll(war: War) -> Health:
    across = any(war.ground.beyond[unit.hex] for unit in war.on_map(ALLIES))
    return Health(month_of(war.turn), westwall=war.westwall_breached, east_of_rhine=across, charts=war.book.charts)


def _working(total: int, modifiers: Modifiers) -> str:
    return f"a total of {total}" + (f" ({spelt_out(modifiers)})" if modifiers else "")


def roll_health(war: War) -> None:
    """TTR-14, TTR-18."""
    war.rommel_ill, rommel = False, war.rommel
    if rommel.hex < 0 or war.herbstnebel:
        return
    health, dice = health_roll(war), war.dice_for(HEALTH_ROLL)
    roll = dice.roll() + dice.roll()
    result = health.result(roll)
    war.rommel_ill = result == ILL
    if war.journal is not None:
        rule, words = {
            ILL: ("TTR-20", "He is ill, and may only move this turn"),
            REMOVED: ("TTR-21", "He is gone for good, and Model takes his place"),
        }.get(result, ("TTR-19", "He is fit"))
        text = f"Rommel's health: {_working(health.total(roll), health.modifiers)}. {words}."
        rules = f"{rule} TTR-14" + cited(health.modifiers, "TTR-15")
        war.tell("rommel_health", rules, text, modifier=health.modifier, total=health.total(roll), result=result)
    if result == REMOVED:
        war.put(war.model, rommel.hex)
        remove(war, rommel)


def surrender_roll(war: War) -> Surrender:
    ground, held = war.ground, [hex_ for hex_ in war.ground.land if war.control[hex_] == ALLIES]
    westwall, across = any(ground.westwall[hex_] for hex_ in held), any(ground.beyond[hex_] for hex_ in held)
    return Surrender(westwall=westwall, east_of_rhine=across, lead=allied_lead(war), charts=war.book.charts)


def roll_surrender(war: War) -> int:
    """TTR-26 to TTR-36. Gives the replacement points."""
    rommel = war.rommel
    if rommel.hex < 0 or supply_area(war, GERMANS)[rommel.hex] < FAR:
        return 0
    surrender, dice, pocket = surrender_roll(war), war.dice_for(SURRENDER_ROLL), rommel.hex
    roll = dice.roll() + dice.roll()
    total, gives_up = surrender.total(roll), surrender.result(roll)
    text = f"Rommel is cut off: {_working(total, surrender.modifiers)}. "
    text += "He surrenders with his whole stack." if gives_up else "He fights on."
    rules = "TTR-29 TTR-26" + cited(surrender.modifiers)
    war.tell("rommel_surrender", rules, text, modifier=surrender.modifier, total=total, surrenders=gives_up)
    if not gives_up:
        return 0
    factors = 0
    for unit in war.stack(GERMANS, pocket):
        if unit.listing.ss:
            eliminate(war, unit, "TTR-32", "is eliminated as Rommel surrenders")
        else:
            factors += _give_up(war, unit)
    for unit in _followers(war, pocket):
        factors += _give_up(war, unit)
    points = surrender.replacement_points(factors)
    text = f"{factors} CF have surrendered for good, which gives {counted(points, 'replacement point')}."
    war.tell("emergency", "TTR-36 TTR-33", text, factors=factors, points=points)
    return points


def _give_up(war: War, unit: Unit) -> int:
    factors = unit.factors
    remove(war, unit, SURRENDERED)
    return factors


def _followers(war: War, pocket: int) -> list[Unit]:
    """TTR-30 to TTR-32: they all roll at once, after his stack has gone."""
    germans, followers, ground = war.on_map(GERMANS), [], war.ground
    for unit in germans:
        if unit.listing.ss or ground.distance(unit.hex, pocket) > war.book.charts.surrender.radius:
            continue
        watched = any(other.listing.ss and ground.distance(other.hex, unit.hex) <= 1 for other in germans)
        loyalty, roll = Loyalty(unit.factors, beside_ss=watched, charts=war.book.charts), war.dice.roll()
        follows = loyalty.result(roll)
        text = (
            f"{unit.listing.name}{', beside the SS,' if watched else ''} {'surrenders' if follows else 'stays loyal'}."
        )
        rules = "TTR-30 TTR-31" if watched else "TTR-30"
        war.tell("loyalty", rules, text, counter=unit.listing.id, total=loyalty.total(roll), surrenders=follows)
        if follows:
            followers.append(unit)
    return followers


def model_is_needed(war: War) -> bool:
    return war.model.fate == WAITING and war.rommel.hex < 0


def _clear_of_allies(war: War, hexes: list[int]) -> list[int]:
    allies = [unit.hex for unit in war.on_map(ALLIES)]
    return [hex_ for hex_ in hexes if all(war.ground.distance(hex_, other) > 1 for other in allies)]


def refuges(war: War) -> list[int]:
    """TTR-34, TTR-35: where Model may take command."""
    ground, ob_west = war.ground, war.units[war.book.ob_west]
    if ob_west.hex >= 0:
        return [ob_west.hex]
    held = [hex_ for hex_ in ground.land if ground.beyond[hex_] and war.control[hex_] == GERMANS]
    edge = [hex_ for hex_ in held if hex_ in ground.east_edge]
    return _clear_of_allies(war, [hex_ for hex_ in held if ground.terrain[hex_] >= TOWN or hex_ in edge]) or edge


def seat_model(war: War, hex_: int) -> None:
    ob_west = war.units[war.book.ob_west]
    rules = "TTR-34 TTR-39" if ob_west.hex >= 0 else "TTR-35 TTR-39"
    for unit in [war.model, ob_west]:
        war.put(unit, hex_)
    text = f"Model takes command with OB West at {war.ground.title(hex_)}."
    war.tell("model", rules, text, counter=war.model.listing.id, hex=GRID.label(hex_))


def price_of(unit: Unit) -> int:
    """TTR-37: the replacement points for its next step."""
    return unit.listing.factors[unit.steps + 1] - unit.factors


def muster_hexes(war: War, unit: Unit) -> list[int]:
    """TTR-38."""
    if war.model.hex < 0:
        return []
    area, near = supply_area(war, GERMANS), GRID.within(war.model.hex, war.book.base.model_radius)
    return _clear_of_allies(war, [hex_ for hex_ in near if area[hex_] < FAR and has_room(war, unit, hex_)])


def rebuildable(war: War) -> list[Unit]:
    """TTR-33, TTR-37: the dead, and those just raised from them, whose next step the points will buy."""
    return [
        unit
        for unit in war.forces[GERMANS]
        if (unit.fate == DEAD or unit.index in war.served)
        and not unit.listing.ss
        and unit.steps < unit.listing.steps
        and price_of(unit) <= war.points
        and (unit.hex >= 0 or muster_hexes(war, unit))
    ]


def rebuild(war: War, unit: Unit, hex_: int) -> None:
    war.points -= price_of(unit)
    unit.steps, unit.supplied, war.selected = unit.steps + 1, True, -1
    if unit.hex < 0:
        war.served.append(unit.index)
        war.put(unit, hex_)
        occupy(war, GERMANS, hex_)
    text = f"{unit.listing.name} is rebuilt to {unit.factors} CF at {war.ground.title(hex_)}."
    war.tell("rebuilt", "TTR-37 TTR-38", text, counter=unit.listing.id, hex=GRID.label(hex_), steps=unit.steps)
