"""The start and the end of a turn, and of the game."""

from scenarios.race_for_victory.artillery import thin_smoke
from scenarios.race_for_victory.command import post_hq, replace_hqs
from scenarios.race_for_victory.cup import fill_cup
from scenarios.race_for_victory.helicopters import recall_helicopters
from scenarios.race_for_victory.profiles import NATO, SIDES, SOVIETS
from scenarios.race_for_victory.race import DAWN, MOMENTS_A_TURN, OVER, REQUESTS, SORTING, TRUCE, Race
from scenarios.race_for_victory.units import ABOARD, DEAD, ENTERING, Formation
from scenarios.race_for_victory.victory import DECISIVE, RULES, level_name, standing
from umpire_ai.toolkit import counted


def weather_of(race: Race) -> str:
    spells = (("fog", race.fog_until), ("rain", race.rain_until))
    return " and ".join([f"{name} to turn {until}" for name, until in spells if 0 < race.turn <= until]) or "clear"


def begin_turn(race: Race) -> None:
    """WAW-1.1."""
    race.turn, race.draws, race.end_chits = race.turn + 1, 0, 0
    if race.narrating:
        text = f"Turn {race.turn} of {race.terms.turn_limit}: {weather_of(race)}"
        race.tell("turn", "WAW-1.1", text, turn=race.turn, heading=True)
    race.air_due = [due for due in race.air_due if due[1] > race.turn]
    recall_helicopters(race)
    for formation in race.formations:
        formation.activations, formation.asked = 0, False
        if not formation.arrived:
            race.dice.skip_to(race.turn * MOMENTS_A_TURN + formation.kind.index)
            check_arrival(race, formation)
    next_sorting(race)


def check_arrival(race: Race, formation: Formation) -> None:
    """RFV-08 to RFV-11."""
    kind = formation.kind
    formation.arrived = race.dice.passes(race.book.scenario.arrival)
    if race.narrating:
        text = f"{kind.name}: {'here' if formation.arrived else 'not yet'}."
        race.tell("arrival_check", "RFV-08 RFV-09", text, formation=kind.name, arrives=formation.arrived)
    if not formation.arrived:
        return
    for unit in race.members(formation):
        unit.place = ABOARD if unit.index and race.units[unit.index - 1].rider == unit.index else ENTERING
    post_hq(race, formation)
    if not kind.flies:
        formation.unsorted = race.roll_as(race.book.rolls.missions["soviets" if kind.side == SOVIETS else "nato"])
        if race.narrating:
            text = f"Artillery missions for {kind.name}: {formation.unsorted}."
            race.tell("missions", "RFV-10" if kind.side == SOVIETS else "RFV-11", text, formation=kind.name)


def unsorted(race: Race) -> Formation | None:
    for formation in race.formations:
        if formation.unsorted:
            return formation
    return None


def next_sorting(race: Race) -> None:
    formation = unsorted(race)
    if formation is None:
        race.ask(SOVIETS, REQUESTS)
    else:
        race.ask(formation.kind.side, SORTING)


def end_requests(race: Race) -> None:
    if race.side == SOVIETS:
        race.side = NATO
    else:
        fill_cup(race)


def end_turn(race: Race) -> None:
    """RFV-14: only a decisive victory, the turn limit or an agreement ends the game."""
    for unit in race.units:
        unit.spent = False
    race.cup = []
    thin_smoke(race)
    replace_hqs(race)
    if abs(standing(race)) == DECISIVE or race.turn >= race.terms.turn_limit:
        end_game(race)
    elif race.offer >= 0:
        race.ask(1 - race.offer, TRUCE)
    else:
        race.step = DAWN


def offer_to_stop(race: Race, side: int) -> None:
    race.offer = side
    race.tell("offer", "RFV-14", f"An offer from {SIDES[side]}: to stop at the end of this turn, and score the game.")


def answer_offer(race: Race, agreed: bool) -> None:
    race.offer, race.agreed, race.step = -1, agreed, DAWN
    race.tell("offer", "RFV-14", f"The offer to stop is {'accepted' if agreed else 'refused'}.")
    if agreed:
        end_game(race)


def ending(race: Race) -> str:
    return f"{level_name(standing(race))} {'by agreement ' * race.agreed}after turn {race.turn}"


def end_game(race: Race) -> None:
    race.step, race.offer = OVER, -1
    if race.narrating:
        level = standing(race)
        lost = [len([unit for unit in race.units if unit.side == side and unit.place == DEAD]) for side in (0, 1)]
        race.tell("victory", RULES[level], f"A {ending(race)}.", level=level_name(level), heading=True)
        race.tell("final_score", "", f"NATO lost {counted(lost[NATO], 'platoon')}, and the Soviets {lost[SOVIETS]}.")
        race.tell("debrief", "", "The game is over, and the umpire has no secrets left.")
