"""The cup, and what each chit does when it is drawn."""

from scenarios.race_for_victory.activation import activate
from scenarios.race_for_victory.chaos import chaos
from scenarios.race_for_victory.command import in_play
from scenarios.race_for_victory.profiles import NATO, SIDES, SOVIETS
from scenarios.race_for_victory.race import (
    AIMING,
    AIR,
    CHAOS,
    DESIGNATED,
    DESIGNATING,
    DRAW,
    DUSK,
    END_TURN,
    FIRST_DRAW,
    MOMENTS_A_TURN,
    Race,
)
from scenarios.race_for_victory.units import AIRSTRIKE, Formation


def fill_cup(race: Race) -> None:
    """RFV-12, RFV-13, RFV-28, RFV-54: every chit that is not on the turn track, or out of play."""
    scenario = race.book.scenario
    cup = [each.kind.index for each in race.formations if in_play(race, each) for _ in range(each.kind.chits)]
    cup += [END_TURN] * scenario.end_turn_chits + [CHAOS] * scenario.chaos_chits
    cup += [DESIGNATED] * scenario.designated_chits
    for side in (NATO, SOVIETS):
        cup += [AIR + side] * (scenario.airstrike_chits - len([due for due in race.air_due if due[0] == side]))
    race.cup, race.step = cup, DRAW


def draw(race: Race) -> None:
    """WAW-1.2. RFV-22: with no chit left that could activate a formation, the turn ends."""
    spent = not any(chit < END_TURN or chit == DESIGNATED for chit in race.cup)
    if spent or race.draws >= race.book.most_draws:
        race.step = DUSK
        why = "no formation has a chit left" if spent else f"{race.draws} chits have been drawn"
        race.tell("turn_ends", "RFV-22", f"The turn ends: {why}.")
        return
    race.dice.skip_to(race.turn * MOMENTS_A_TURN + FIRST_DRAW + race.draws)
    race.draws, race.clock = race.draws + 1, race.clock + 1
    play_chit(race, race.cup.pop(race.dice.below(len(race.cup))))


def play_chit(race: Race, chit: int) -> None:
    if chit == END_TURN:
        _end_turn_chit(race)
    elif chit == CHAOS:
        chaos(race)
    elif chit == DESIGNATED:
        race.ask(SOVIETS, DESIGNATING)
        race.tell("chit", "RFV-28", "Chit: Designated Formation.", chit="designated", reveals=True)
    elif chit >= AIR:
        _air_chit(race, chit - AIR)
    else:
        _formation_chit(race, race.formations[chit])


def _end_turn_chit(race: Race) -> None:
    """RFV-21, RFV-22: the first is free, the last is final, and the others end the turn on a D6 below their count."""
    race.end_chits += 1
    count, last = race.end_chits, race.end_chits == race.book.scenario.end_turn_chits
    ends = last or (count > 1 and race.dice.roll() < count)
    if ends:
        race.step = DUSK
    if race.narrating:
        text = f"Chit: End Turn number {count}. The turn {'ends' if ends else 'goes on'}."
        race.tell("end_turn_chit", "RFV-22" if last else "RFV-21", text, count=count, ends=ends, reveals=True)


def _air_chit(race: Race, side: int) -> None:
    """RFV-26: in fog it is lost for the turn."""
    if race.narrating:
        text = f"Chit: an airstrike for {SIDES[side]}{', which cannot fly in the fog' * race.fog}."
        race.tell("chit", "RFV-26" if race.fog else "WAW-10.4", text, chit="airstrike", reveals=True)
    if not race.fog:
        race.mission, race.air_chit = AIRSTRIKE, True
        race.ask(side, AIMING)


def _formation_chit(race: Race, formation: Formation) -> None:
    """RFV-32: it counts as an activation, and is never aborted."""
    grounded = formation.kind.flies and race.fog
    formation.activations += 1
    if race.narrating:
        name = formation.kind.name
        rules = "RFV-26" if grounded else "WAW-1.2 RFV-32" if formation.kind.side == SOVIETS else "WAW-1.2"
        race.tell("chit", rules, f"Chit: {name}{', grounded by the fog' * grounded}.", chit=name, reveals=True)
    if not grounded:
        activate(race, formation)


def designable(race: Race) -> list[Formation]:
    """RFV-28: any Soviet ground formation."""
    return [
        each for each in race.formations if each.kind.side == SOVIETS and not each.kind.flies and in_play(race, each)
    ]


def abort_chance(formation: Formation) -> float:
    return min(6, max(0, formation.activations - 1)) / 6


def designate(race: Race, formation: Formation) -> None:
    """RFV-29 to RFV-31: a D6 below its activations so far aborts this one, and keeps the chit out of the cup."""
    before = formation.activations
    aborted = race.dice.roll() < before
    formation.activations += 1
    if race.narrating:
        name = formation.kind.name
        fate = "The activation is aborted, and the chit stays out" if aborted else "The chit goes back into the cup"
        text = f"It is played on {name}, for its activation number {before + 1} of this turn. {fate}."
        rules = "RFV-29 RFV-30" if aborted else "RFV-29 RFV-31"
        race.tell("designated_chit", rules, text, activations=before, aborted=aborted, formation=name)
    race.step = DRAW
    if not aborted:
        race.cup = sorted([*race.cup, DESIGNATED])
        activate(race, formation)
