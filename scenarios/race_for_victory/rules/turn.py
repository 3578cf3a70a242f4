"""The turn: arrivals, the cup and what each chit does, the Chaos table, and the turn's end."""

from typing import Final

from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.rulebook import AIRSTRIKE, MISSIONS, NATO, SEATS, SIDES, SOVIETS
from scenarios.race_for_victory.position import Formation, Position
from scenarios.race_for_victory.rules.casualties import recall_helicopters
from scenarios.race_for_victory.rules.command import activate, in_play, place_hq, replace_hqs
from scenarios.race_for_victory.rules.support import clear_smoke
from scenarios.race_for_victory.rules.victory import end_game, is_settled
from umpire_ai.toolkit import counted

# Each arrival roll and draw has dice of its own, so that games on one seed share their luck.
_ROLLS_A_TURN: Final = 256
_FIRST_DRAW: Final = 32


def weather_of(position: Position) -> str:
    spells = (("fog", position.fog_until), ("rain", position.rain_until))
    return " and ".join([f"{name} to turn {until}" for name, until in spells if 0 < position.turn <= until]) or "clear"


def begin_turn(position: Position) -> None:
    """WAW-1.1: aircraft and helicopters return, and absent formations roll to arrive."""
    position.turn, position.draws, position.end_chits = position.turn + 1, 0, 0
    text = f"Turn {position.turn} of {position.options.turn_limit}: {weather_of(position)}"
    position.tell("turn", "WAW-1.1", text, turn=position.turn, heading=True)
    position.air_due = [due for due in position.air_due if due[1] > position.turn]
    recall_helicopters(position)
    for formation in position.formations:
        formation.activations, formation.asked = 0, False
        if not formation.arrived:
            position.dice.skip_to(position.turn * _ROLLS_A_TURN + formation.kind.index)
            check_arrival(position, formation)
    next_sorting(position)


def check_arrival(position: Position, formation: Formation) -> None:
    """RFV-08 to RFV-11: roll for the formation to arrive, and then for its artillery missions."""
    kind = formation.kind
    formation.arrived = position.dice.passes(position.book.scenario.arrival)
    if position.narrating:
        text = f"{kind.name}: {'arriving now' if formation.arrived else 'still on the way'}."
        position.tell("arrival_check", "RFV-08 RFV-09", text, formation=kind.name, arrives=formation.arrived)
    if not formation.arrived:
        return
    for unit in position.members(formation):
        unit.place = at.ABOARD if position.rides(unit) else at.ENTERING
    place_hq(position, formation)
    if not kind.flies:
        formation.unsorted = position.roll_as(position.book.rolls.missions[SEATS[kind.side]])
        text = f"Artillery missions for {kind.name}: {formation.unsorted}."
        position.tell("missions", "RFV-10" if kind.side == SOVIETS else "RFV-11", text, formation=kind.name)


def to_sort(position: Position) -> list[Formation]:
    """The formations whose new missions have yet to be made HE or smoke."""
    return [formation for formation in position.formations if formation.unsorted]


def next_sorting(position: Position) -> None:
    if waiting := to_sort(position):
        position.ask(waiting[0].kind.side, at.SORTING)
    else:
        position.ask(SOVIETS, at.REQUESTS)


def fill_cup(position: Position) -> None:
    """RFV-12, RFV-13, RFV-28, RFV-54: put in every chit that is neither on the turn track nor out of play."""
    scenario = position.book.scenario
    cup = [each.kind.index for each in position.formations if in_play(position, each) for _ in range(each.kind.chits)]
    cup += [at.END_TURN] * scenario.end_turn_chits + [at.CHAOS] * scenario.chaos_chits
    cup += [at.DESIGNATED] * scenario.designated_chits
    for side in (NATO, SOVIETS):
        cup += [at.AIR + side] * (scenario.airstrike_chits - len([due for due in position.air_due if due[0] == side]))
    position.cup, position.step = cup, at.DRAW


def draw(position: Position) -> None:
    """WAW-1.2: draw a chit and play it. RFV-22: if none is left that could activate a formation, the turn ends."""
    spent = not any(chit < at.END_TURN or chit == at.DESIGNATED for chit in position.cup)
    if spent or position.draws >= position.book.most_draws:
        position.step = at.DUSK
        why = "no formation has a chit left" if spent else f"{position.draws} chits have been drawn"
        position.tell("turn_ends", "RFV-22", f"The turn ends: {why}.")
        return
    position.dice.skip_to(position.turn * _ROLLS_A_TURN + _FIRST_DRAW + position.draws)
    position.draws, position.clock = position.draws + 1, position.clock + 1
    play_chit(position, position.cup.pop(position.dice.below(len(position.cup))))


def play_chit(position: Position, chit: int) -> None:
    if chit == at.END_TURN:
        _end_turn_chit(position)
    elif chit == at.CHAOS:
        chaos(position)
    elif chit == at.DESIGNATED:
        position.ask(SOVIETS, at.DESIGNATING)
        position.tell("chit", "RFV-28", "Chit: Designated Formation.", chit="designated", reveals=True)
    elif chit >= at.AIR:
        _air_chit(position, chit - at.AIR)
    else:
        _formation_chit(position, position.formations[chit])


def _end_turn_chit(position: Position) -> None:
    """RFV-21, RFV-22: the first never ends the turn, the last always does, and others on a D6 below their count."""
    position.end_chits += 1
    count, last = position.end_chits, position.end_chits == position.book.scenario.end_turn_chits
    ends = last or (count > 1 and position.dice.roll() < count)
    if ends:
        position.step = at.DUSK
    if position.narrating:
        text = f"Chit: End Turn number {count}. The turn {'ends' if ends else 'goes on'}."
        position.tell("end_turn_chit", "RFV-22" if last else "RFV-21", text, count=count, ends=ends, reveals=True)


def _air_chit(position: Position, side: int) -> None:
    """Ask where the airstrike goes. RFV-26: in fog it is lost for the turn."""
    text = f"Chit: an airstrike for {SIDES[side]}{', which cannot fly in the fog' * position.fog}."
    position.tell("chit", "RFV-26" if position.fog else "WAW-10.4", text, chit="airstrike", reveals=True)
    if not position.fog:
        position.mission, position.air_chit = AIRSTRIKE, True
        position.ask(side, at.AIMING)


def _formation_chit(position: Position, formation: Formation) -> None:
    """Activate the formation. RFV-32: this counts towards its activations, but is never aborted."""
    grounded = formation.kind.flies and position.fog
    formation.activations += 1
    if position.narrating:
        name = formation.name
        rules = "RFV-26" if grounded else "WAW-1.2 RFV-32" if formation.kind.side == SOVIETS else "WAW-1.2"
        position.tell("chit", rules, f"Chit: {name}{', grounded by the fog' * grounded}.", chit=name, reveals=True)
    if not grounded:
        activate(position, formation)


def designation_choices(position: Position) -> list[Formation]:
    """RFV-28: a Designated chit may activate any Soviet ground formation."""
    soviet = [each for each in position.formations if each.kind.side == SOVIETS]
    return [each for each in soviet if not each.kind.flies and in_play(position, each)]


def abort_chance(formation: Formation) -> float:
    return min(6, max(0, formation.activations - 1)) / 6


def designate(position: Position, formation: Formation) -> None:
    """RFV-29 to RFV-31: on a D6 below its activations so far, this one is aborted and the chit stays out."""
    before = formation.activations
    aborted = position.dice.roll() < before
    formation.activations += 1
    fate = "The activation is aborted, and the chit stays out" if aborted else "The chit goes back into the cup"
    so_far = f"after {counted(before, 'activation')}" if before else "which has not acted"
    text = f"It is played on {formation.name}, {so_far} this turn. {fate}."
    rules = "RFV-29 RFV-30" if aborted else "RFV-29 RFV-31"
    position.tell("designated_chit", rules, text, activations=before, aborted=aborted, formation=formation.name)
    position.step = at.DRAW
    if not aborted:
        position.cup = sorted([*position.cup, at.DESIGNATED])
        activate(position, formation)


def chaos(position: Position) -> None:
    """WAW-12.1: roll on the Battlefield Chaos table."""
    result = position.book.scenario.chaos[position.roll_2d6() - 2]
    if result in ("fog", "rain"):
        _weather(position, result)
    elif result == "event":
        _special_event(position)
    elif result == "muddle":
        _lose_a_chit(position)
    else:
        position.tell("chaos", "RFV-13 WAW-12.1", "Chaos: a lull. The chit stays in play, and is back next turn.")


def _weather(position: Position, weather: str) -> None:
    """RFV-23 to RFV-25: weather lasts D6 turns, counting this one. If it has already set in, it lasts D6 more."""
    until = position.fog_until if weather == "fog" else position.rain_until
    again = until >= position.turn
    until = (until if again else position.turn - 1) + position.dice.roll()
    if weather == "fog":
        position.fog_until = until
    else:
        position.rain_until = until
    effect = "Nothing flies." if position.fog else "Aircraft and helicopters need 1 more to hit."
    rules = ("RFV-24" if again else "RFV-23") + (" RFV-26" if position.fog else " RFV-27")
    text = f"Chaos: {'more ' * again}{weather}, to the end of turn {until}. {effect}"
    position.tell("weather", rules + " RFV-25" * (position.fog and position.rain), text, weather=weather, until=until)


def _special_event(position: Position) -> None:
    """RFV-42 to RFV-44: a random side gets a free support mission."""
    side = SOVIETS if position.dice.roll() % 2 else NATO
    mission = MISSIONS.index(position.book.scenario.support[position.roll_2d6() - 2])
    void = mission == AIRSTRIKE and position.fog
    text = f"Chaos: one free {MISSIONS[mission]} mission for {SIDES[side]}{', lost in the fog' * void}."
    rules = "RFV-42 RFV-43" + " RFV-44" * void
    position.tell("special_mission", rules, text, side=SEATS[side], mission=MISSIONS[mission])
    if not void:
        position.mission = mission
        position.ask(side, at.AIMING)


def _lose_a_chit(position: Position) -> None:
    """Orders go astray, so a random formation's chit leaves this turn's cup."""
    chits = [chit for chit in position.cup if chit < at.END_TURN]
    loss = "no formation has a chit to lose"
    if chits:
        lost = position.dice.pick(chits)
        position.cup.remove(lost)
        loss = f"a chit of {position.formations[lost].name} leaves the cup"
    position.tell("chaos", "WAW-12.1", f"Chaos: orders go astray, and {loss}.")


def end_turn(position: Position) -> None:
    """RFV-14: only a decisive victory, a walkover, the turn limit or an agreement ends the game."""
    for unit in position.units:
        unit.spent = False
    position.cup = []
    clear_smoke(position)
    replace_hqs(position)
    if is_settled(position) or position.turn >= position.options.turn_limit:
        end_game(position)
    elif position.offer >= 0:
        position.ask(1 - position.offer, at.TRUCE)
    else:
        position.step = at.DAWN
