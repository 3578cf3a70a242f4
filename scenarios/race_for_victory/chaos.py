"""The Battlefield Chaos table."""

from scenarios.race_for_victory.profiles import NATO, SEATS, SIDES, SOVIETS
from scenarios.race_for_victory.race import AIMING, END_TURN, Race
from scenarios.race_for_victory.units import AIRSTRIKE, MISSIONS


def chaos(race: Race) -> None:
    """WAW-12.1."""
    result = race.book.scenario.chaos[race.roll_2d6() - 2]
    if result in ("fog", "rain"):
        _weather(race, result)
    elif result == "event":
        _special_event(race)
    elif result == "muddle":
        _muddle(race)
    else:
        race.tell("chaos", "RFV-13 WAW-12.1", "Chaos: a lull. The chit stays in play, and is back next turn.")


def _weather(race: Race, weather: str) -> None:
    """RFV-23 to RFV-25: for D6 turns, counting this one, or for D6 more."""
    until = race.fog_until if weather == "fog" else race.rain_until
    again = until >= race.turn
    until = (until if again else race.turn - 1) + race.dice.roll()
    if weather == "fog":
        race.fog_until = until
    else:
        race.rain_until = until
    if race.narrating:
        effect = "Nothing flies." if race.fog else "Aircraft and helicopters need 1 more to hit."
        rules = ("RFV-24" if again else "RFV-23") + (" RFV-26" if race.fog else " RFV-27")
        text = f"Chaos: {'more ' * again}{weather}, to the end of turn {until}. {effect}"
        race.tell("weather", rules + " RFV-25" * (race.fog and race.rain), text, weather=weather, until=until)


def _special_event(race: Race) -> None:
    """RFV-42 to RFV-44."""
    side = SOVIETS if race.dice.roll() % 2 else NATO
    mission = MISSIONS.index(race.book.scenario.support[race.roll_2d6() - 2])
    void = mission == AIRSTRIKE and race.fog
    if race.narrating:
        text = f"Chaos: one free {MISSIONS[mission]} mission for {SIDES[side]}{', lost in the fog' * void}."
        race.tell(
            "special_mission", "RFV-42 RFV-43" + " RFV-44" * void, text, side=SEATS[side], mission=MISSIONS[mission]
        )
    if not void:
        race.mission = mission
        race.ask(side, AIMING)


def _muddle(race: Race) -> None:
    """A formation's chit leaves this turn's cup."""
    chits = [chit for chit in race.cup if chit < END_TURN]
    lost = race.dice.pick(chits) if chits else -1
    if chits:
        race.cup.remove(lost)
    if race.narrating:
        loss = (
            f"a chit of {race.formations[lost].kind.name} leaves the cup"
            if chits
            else "no formation has a chit to lose"
        )
        race.tell("chaos", "WAW-12.1", f"Chaos: orders go astray, and {loss}.")
