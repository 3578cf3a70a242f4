"""Carrying out a legal action, whether a player gave it or the staff."""

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import activation, air, artillery, march, setup, transport, turn
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.assault import assault, partner_of
from scenarios.race_for_victory.cup import designate
from scenarios.race_for_victory.fire import fire
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.movement import exit_hex, launch_hex
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.staff.routes import route
from scenarios.race_for_victory.units import AIRSTRIKE, KEPT_MISSIONS, Unit


def perform(race: Race, action: int) -> None:
    verb, which = act.VERBS.split(action)
    step = race.step
    if step == steps.IN_HAND:
        _order_unit(race, race.units[race.selected], verb, which)
    elif step == steps.ORDERS:
        _order_formation(race, verb, which)
    elif step == steps.OBJECTIVE:
        race.formations[race.active].objective, race.step = which, steps.ORDERS
    elif step == steps.AIMING:
        _aim(race, which if verb == act.HEX else -1)
    elif step == steps.REACTING:
        march.react(race, race.units[which] if verb == act.PICK else None, verb == act.WAIVE)
    elif step == steps.DESIGNATING:
        _play_designated(race, verb, which)
    elif race.turn:
        _between_turns(race, verb, which)
    else:
        _set_up(race, verb, which)


def _set_up(race: Race, verb: int, which: int) -> None:
    unit = setup.next_to_drop(race)
    if verb == act.PICK:
        setup.arm(race, race.units[which])
    elif unit is not None:
        setup.drop(race, unit, which)
    else:
        setup.allot(race, act.ALLOTMENTS[which])


def _between_turns(race: Race, verb: int, which: int) -> None:
    arrival = turn.unsorted(race)
    if race.step == steps.TRUCE:
        turn.answer_offer(race, verb == act.AGREE)
    elif arrival is not None:
        artillery.sort_missions(race, arrival, which)
        turn.next_sorting(race)
    elif verb == act.REQUEST:
        artillery.request(race, race.formations[which // KEPT_MISSIONS], which % KEPT_MISSIONS)
    else:
        turn.end_requests(race)


def _play_designated(race: Race, verb: int, which: int) -> None:
    if verb == act.DESIGNATE:
        designate(race, race.formations[which])
    else:
        race.step = steps.DRAW
        race.tell("pass", "RFV-28", "It is not played, and stays out for this turn.")


def _order_formation(race: Race, verb: int, which: int) -> None:
    if verb == act.PICK:
        activation.pick_up(race, race.units[which])
    elif verb == act.ORDER:
        hand_to_staff(race, which)
    elif verb == act.REPLAN:
        race.step, race.replanned = steps.OBJECTIVE, True
    elif verb == act.CALL:
        race.step, race.mission = steps.AIMING, which
    else:
        activation.end_activation(race)


def hand_to_staff(race: Race, posture: int) -> None:
    """WAW-13.1: from here to the end of the activation, the staff gives the orders."""
    formation, race.posture = race.formations[race.active], posture
    race.waypoint = -1 if posture == act.STAND else route(race, formation, formation.objective)[0]


def _aim(race: Race, hex_: int) -> None:
    """A mission that is called off is kept, but no other can be called in that activation."""
    mission, air_chit = race.mission, race.air_chit
    race.step, race.mission, race.air_chit = steps.ORDERS if race.active >= 0 else steps.DRAW, -1, False
    if hex_ < 0:
        race.may_call = False
        if race.active < 0:
            race.tell("pass", "WAW-10.4" if air_chit else "RFV-43", "It is not used.")
    elif mission == AIRSTRIKE:
        harm = air.strike(race, race.side, hex_)
        if air_chit:
            air.turn_round(race, race.side, harm)
    else:
        if race.active >= 0:
            artillery.spend_mission(race, race.formations[race.active], mission)
        artillery.land(race, mission, hex_)


def _order_unit(race: Race, unit: Unit, verb: int, which: int) -> None:
    if verb == act.DONE:
        activation.put_down(race)
    elif verb == act.HEX:
        _go(race, unit, which)
    elif verb == act.FIRE:
        fire(race, unit, race.units[which], False)
        activation.put_down(race)
    elif verb == act.LOAD:
        transport.load(race, unit, race.units[which])
    elif verb == act.UNLOAD:
        transport.unload(race, unit)
    elif verb == act.TAKE_HQ:
        activation.take_hq(race, unit)
    elif verb == act.EXIT:
        march.set_out(race, unit, exit_hex(race, unit), exits=True)
    else:
        partner = partner_of(race, unit)
        assert partner is not None
        assault(race, [unit, partner], GRID.step(unit.hex, which))


def _go(race: Race, unit: Unit, hex_: int) -> None:
    if not unit.kind.flies and any(other.side != unit.side for other in race.ground_units_in(hex_)):
        march.set_out(race, unit, launch_hex(race, unit, hex_), hex_)
    else:
        march.set_out(race, unit, hex_)
