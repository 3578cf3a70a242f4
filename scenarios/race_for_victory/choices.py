"""The legal actions in words, with their odds."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.assault import partner_of
from scenarios.race_for_victory.cup import abort_chance
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.hints import hint_for
from scenarios.race_for_victory.movement import reach_of
from scenarios.race_for_victory.profiles import SIDES
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.setup import next_to_drop, next_weapon, sectors_text
from scenarios.race_for_victory.turn import ending, unsorted
from scenarios.race_for_victory.units import AIRSTRIKE, KEPT_MISSIONS, MISSIONS, SMOKE_MISSION, Unit
from scenarios.race_for_victory.victory import level_name, standing
from umpire_ai.kernel.board import Choice
from umpire_ai.toolkit import Order, counted

POSTURE_WORDS: Final = ("Race for", "Attack towards", "Probe towards")


def race_choices(race: Race, actions: list[int], hints: bool) -> tuple[Choice, ...]:
    choices = []
    for action in actions:
        verb, which = act.VERBS.split(action)
        hint = hint_for(race, verb, which) if hints else ""
        order = replace(_WORDS[race.step](race, verb, which), confirm=verb == act.AGREE)
        choices.append(order.choice(action, GRID, hint))
    return tuple(choices)


def _done(label: str) -> Order:
    return Order(label, "Done")


def _arming(race: Race, verb: int, which: int) -> Order:
    if verb == act.DELEGATE:
        return _done("Let the staff share out the rest")
    unit = race.units[which]
    return Order(f"Give it to {unit.title} of {unit.listing.formation.name}", "Support weapon", unit.listing.id)


def _drop(race: Race, verb: int, which: int) -> Order:
    if verb == act.DELEGATE:
        return _done("Let the staff deploy the rest")
    return Order(f"Deploy in {GRID.label(which)}", "Deploy", hex=which)


def _sectors(race: Race, verb: int, which: int) -> Order:
    return Order(sectors_text(race, act.ALLOTMENTS[which]), "Sectors")


def _sorting(race: Race, verb: int, which: int) -> Order:
    formation = unsorted(race)
    assert formation is not None
    return Order(f"{formation.unsorted - which} HE and {which} smoke", "Missions")


def _requests(race: Race, verb: int, which: int) -> Order:
    if verb == act.DONE:
        return _done("Ask for no more")
    formation, mission = divmod(which, KEPT_MISSIONS)
    return Order(f"One {MISSIONS[mission]} mission for {race.formations[formation].kind.name}", "Request")


def _designating(race: Race, verb: int, which: int) -> Order:
    if verb == act.DONE:
        return Order("Set the chit aside", "Pass")
    formation = race.formations[which]
    risk = f" ({abort_chance(formation):.0%} to abort)" if abort_chance(formation) else ""
    return Order(f"Activate {formation.kind.name}{risk}", "Activate")


def _orders(race: Race, verb: int, which: int) -> Order:
    objective = race.formations[race.active].objective
    if verb == act.DONE:
        return _done("End the activation")
    if verb == act.PICK:
        return Order(f"Order {race.units[which].title} yourself", "Units", race.units[which].listing.id)
    if verb == act.CALL:
        return Order(f"Call {MISSIONS[which]} artillery", "Artillery")
    if verb == act.REPLAN:
        return Order("Change the objective" if objective >= 0 else "Choose an objective", "Formation")
    label = "Stand and fire" if which == act.STAND else f"{POSTURE_WORDS[which]} {race.ground.name_of(objective)}"
    return Order(label, "Formation")


def _objective(race: Race, verb: int, which: int) -> Order:
    name = race.ground.places.get(which)
    return Order(f"Make for {f'{name} ({GRID.label(which)})' if name else GRID.label(which)}", "Objective", hex=which)


def _in_hand(race: Race, verb: int, which: int) -> Order:
    unit = race.units[race.selected]
    if verb == act.HEX:
        return _to_hex(race, unit, which)
    if verb == act.FIRE:
        return Order(f"Fire {unit.title} at {race.units[which].title}", "Fire", race.units[which].listing.id)
    if verb == act.LOAD:
        return Order(f"Take {race.units[which].title} aboard", "Transport")
    if verb == act.UNLOAD:
        return Order(f"Unload {race.units[unit.rider].title}", "Transport")
    if verb == act.JOINT_ASSAULT:
        partner, hex_ = partner_of(race, unit), GRID.step(unit.hex, which)
        assert partner is not None
        defender = race.ground_units_in(hex_)[0]
        return Order(f"Assault {GRID.label(hex_)} together with {partner.title}", "Assault", defender.listing.id)
    if verb == act.DONE:
        return _done(f"{unit.title} {'is done' if unit.spent else 'waits' if unit.hex < 0 else 'keeps watch'}")
    return Order("Take the HQ along" if verb == act.TAKE_HQ else "Leave by the west edge", "Other")


def _to_hex(race: Race, unit: Unit, hex_: int) -> Order:
    if not unit.kind.flies and any(other.side != unit.side for other in race.ground_units_in(hex_)):
        return Order(f"Assault {GRID.label(hex_)} with {unit.title}", "Storm", hex=hex_)
    short = 2 * reach_of(race, unit).costs[hex_] <= unit.kind.move and not unit.disrupted
    return Order(f"Move {unit.title} to {GRID.label(hex_)}", "Move, and may fire" if short else "Move", hex=hex_)


def _reacting(race: Race, verb: int, which: int) -> Order:
    if verb == act.PICK:
        firer = race.units[which]
        return Order(f"Fire {firer.title} at {race.units[race.selected].title}", "Fire", firer.listing.id)
    return _done("Hold fire at this hex") if verb == act.DONE else Order("Hold fire for all this move", "Hold")


def _aiming(race: Race, verb: int, which: int) -> Order:
    if verb == act.DONE:
        return Order("Call it off", "Pass")
    deed = "Bomb" if race.mission == AIRSTRIKE else "Lay smoke on" if race.mission == SMOKE_MISSION else "Shell"
    what = [unit.title for unit in race.on_map(1 - race.side) if unit.hex == which and race.mission != SMOKE_MISSION]
    what += [race.ground.name_of(which)] if which in race.ground.bridges else []
    return Order(f"{deed} {GRID.label(which)}{': ' * bool(what)}{', '.join(what)}", "Target", hex=which)


def _truce(race: Race, verb: int, which: int) -> Order:
    return _done("Play on") if verb == act.DONE else Order(f"Agree to a {level_name(standing(race))}", "Stop")


_WORDS: Final[dict[int, Callable[[Race, int, int], Order]]] = {
    steps.ARMING: _arming,
    steps.DROP: _drop,
    steps.SECTORS: _sectors,
    steps.SORTING: _sorting,
    steps.REQUESTS: _requests,
    steps.DESIGNATING: _designating,
    steps.ORDERS: _orders,
    steps.OBJECTIVE: _objective,
    steps.IN_HAND: _in_hand,
    steps.REACTING: _reacting,
    steps.AIMING: _aiming,
    steps.TRUCE: _truce,
}
_PROMPTS: Final = {
    steps.SECTORS: "Give each nation a sector. Its formations come on by that sector's road.",
    steps.REQUESTS: "Ask Supreme HQ for artillery missions, once for each formation.",
    steps.DESIGNATING: "Designated Formation: activate any ground formation.",
    steps.ORDERS: "{formation}: order the whole formation, or one unit at a time.",
    steps.OBJECTIVE: "{formation}: choose its objective, a hex or a named place.",
    steps.IN_HAND: "{formation}: orders for {unit}.",
    steps.REACTING: "{unit} is moving. Take opportunity fire?",
    steps.AIMING: "Choose where the {mission} mission falls.",
    steps.TRUCE: "An offer from {enemy}: to stop now, and score the game.",
}


def prompt_for(race: Race) -> str:
    if race.step == steps.OVER:
        return f"A {ending(race)}."
    if race.step == steps.ARMING:
        return f"Who gets the next {race.book.support[next_weapon(race) - 1].name}?"
    if not race.turn and (unit := next_to_drop(race)):
        return f"Deploy {unit.title} near {race.ground.name_of(race.ground.bridgehead[0])}."
    if arrival := unsorted(race):
        return f"{arrival.kind.name}: {counted(arrival.unsorted, 'artillery mission')} on arrival. HE, or smoke?"
    formation, title = race.formations[race.active].kind.name, race.units[race.selected].title
    names = {"formation": formation, "unit": title, "mission": MISSIONS[race.mission], "enemy": SIDES[1 - race.side]}
    return _PROMPTS[race.step].format(**names)
