"""Helicopters leave the map to rearm or be replaced, and come back."""

from scenarios.race_for_victory.command import withdraw_chits
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.units import AWAY, ENTERING, Unit


def _send_away(race: Race, helicopter: Unit, turns: int) -> None:
    helicopter.place, helicopter.hex, helicopter.due = AWAY, -1, race.turn + turns
    helicopter.tally = 0


def count_attack(race: Race, helicopter: Unit) -> None:
    """RFV-37, RFV-38: after each AP attack, it is withdrawn if a D6 is less than its tally."""
    helicopter.tally += 1
    attacks = helicopter.tally
    withdrawn = race.dice.roll() < attacks
    if race.narrating:
        fate = "it flies off to rearm until next turn" if withdrawn else "it has missiles left"
        text = f"That is attack {attacks} for {helicopter.title}: {fate}."
        race.tell(
            "helicopter_ammo",
            "RFV-38 RFV-37",
            text,
            attacks=attacks,
            withdrawn=withdrawn,
            counter=helicopter.listing.id,
        )
    if withdrawn:
        _send_away(race, helicopter, 1)
        withdraw_chits(race, race.formation_of(helicopter))


def bring_down(race: Race, helicopter: Unit, hits: int) -> None:
    """WAW-10.3, RFV-39: one hit damages it and two shoot it down."""
    _send_away(race, helicopter, max(1, race.roll_as(race.book.rolls.helicopter[min(hits, 2)])))
    if race.narrating:
        text = f"{helicopter.title} is {'damaged' if hits == 1 else 'shot down'}, and out until turn {helicopter.due}."
        race.tell("helicopter_hit", "RFV-39 WAW-10.3", text, counter=helicopter.listing.id, due=helicopter.due)
    withdraw_chits(race, race.formation_of(helicopter))


def recall_helicopters(race: Race) -> None:
    for unit in race.units:
        if unit.place == AWAY and unit.due <= race.turn:
            unit.place, unit.due = ENTERING, 0
            if race.narrating:
                race.tell("helicopter_back", "RFV-38 RFV-39", f"{unit.title} is ready again, at its own edge.")
