"""Before the first turn: support weapons, the airborne drop and NATO's sectors."""

from scenarios.race_for_victory.command import post_hq
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.movement import may_stop
from scenarios.race_for_victory.profiles import INFANTRY, NATIONS, NATO, SOVIETS
from scenarios.race_for_victory.race import ARMING, DAWN, DROP, SECTORS, Race, Terms
from scenarios.race_for_victory.rulebook import Rulebook
from scenarios.race_for_victory.units import HEAVY_MISSION, KEPT_MISSIONS, Formation, Unit
from umpire_ai.kernel.dice import Dice


def blank_race(book: Rulebook, terms: Terms, dice: Dice) -> Race:
    """RFV-01, RFV-02, RFV-05: everyone waits off the map. The airborne have already seized their village."""
    race = Race(
        book, terms, dice, [Unit(each) for each in book.listings], [Formation(each) for each in book.formations]
    )
    for unit in race.units:
        unit.rider = unit.listing.rider
    for side in (NATO, SOVIETS):
        race.stock[KEPT_MISSIONS * side + HEAVY_MISSION] = book.scenario.heavy_missions
    for hex_ in book.ground.bridgehead:
        race.holders[hex_] = SOVIETS + 1
    return race


def unarmed(race: Race) -> list[Unit]:
    """WAW-5.8: the side's infantry that could take a support weapon."""
    return [
        unit for unit in race.units if unit.side == race.side and unit.kind.sort == INFANTRY and not unit.kind.support
    ]


def next_weapon(race: Race) -> int:
    """The support weapon to be given out next, counting from 1, or 0 if there is none."""
    given = [unit.kind.support for unit in race.units if unit.side == race.side]
    for support, spec in enumerate(race.book.support, 1):
        if given.count(support) < spec.count and unarmed(race):
            return support
    return 0


def arm(race: Race, unit: Unit) -> None:
    """RFV-03."""
    support = next_weapon(race)
    if race.narrating:
        text = f"{unit.title} of {unit.listing.formation.name} gets one {race.book.support[support - 1].name}."
        race.tell("support_weapon", "RFV-03", text)
    unit.kind = unit.kind.armed[support]
    go_on(race)


def next_to_drop(race: Race) -> Unit | None:
    for unit in race.units:
        if unit.listing.formation.airborne and unit.hex < 0:
            return unit
    return None


def drop_zone(race: Race, unit: Unit) -> list[int]:
    """RFV-04."""
    ground, radius = race.ground, race.book.scenario.drop_radius
    near = {hex_ for house in ground.bridgehead for hex_ in GRID.within(house, radius)}
    return [hex_ for hex_ in ground.land if hex_ in near and may_stop(race, unit, hex_)]


def drop(race: Race, unit: Unit, hex_: int) -> None:
    race.put(unit, hex_)
    race.formation_of(unit).arrived = True
    post_hq(race, race.formation_of(unit))
    if race.narrating:
        text = f"{unit.title} deploys in {GRID.label(hex_)}."
        race.tell("deploy", "RFV-04", text, counter=unit.listing.id, hex=GRID.label(hex_))
    go_on(race)


def sectors_text(race: Race, sectors: list[int]) -> str:
    """From north to south."""
    return ", ".join([f"{name} {NATIONS[sectors.index(n)]}" for n, name in enumerate(race.ground.sector_names)])


def allot(race: Race, sectors: list[int]) -> None:
    """RFV-06."""
    race.sectors, race.step = sectors, DAWN
    race.tell("sectors", "RFV-06 RFV-07", f"NATO's sectors: {sectors_text(race, sectors)}.")


def go_on(race: Race) -> None:
    """The Soviets set up first."""
    if race.step == ARMING and not next_weapon(race):
        race.step = DROP if race.side == SOVIETS else SECTORS
    if race.step == DROP and next_to_drop(race) is None:
        race.ask(NATO, ARMING)
        go_on(race)
