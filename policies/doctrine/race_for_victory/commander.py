"""Doctrine's action at each step. It gives orders to whole formations, and leaves their units to the staff."""

from policies.doctrine.race_for_victory.evaluation import prospect, worth_of
from policies.doctrine.race_for_victory.plans import aims_of, posture_for
from policies.doctrine.race_for_victory.strength import total
from policies.doctrine.race_for_victory.support import best_aim_points, best_designations, in_contact
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.activation import ready
from scenarios.race_for_victory.decisions import apply
from scenarios.race_for_victory.legality import legal_actions
from scenarios.race_for_victory.march import standing_shot
from scenarios.race_for_victory.orders import hand_to_staff
from scenarios.race_for_victory.profiles import NATO
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.staff.officer import staff_action
from scenarios.race_for_victory.staff.routes import field_to
from scenarios.race_for_victory.units import HE_MISSION, HEAVY_MISSION, KEPT_MISSIONS
from scenarios.race_for_victory.victory import standing


def command(race: Race) -> int:
    step = race.step
    if step == steps.ORDERS:
        return _for_formation(race)
    if step == steps.OBJECTIVE:
        return act.HEX + aims_of(race, race.formations[race.active])[0].hex
    if step == steps.AIMING:
        return next(iter([act.HEX + hex_ for hex_ in best_aim_points(race)]), act.DONE)
    if step == steps.DESIGNATING:
        return act.DESIGNATE + best_designations(race)[0]
    if step == steps.IN_HAND:
        return _for_unit(race)
    if step == steps.REACTING:
        firer = standing_shot(race, race.units[race.selected])
        return act.DONE if firer is None else act.PICK + firer.index
    return _between_turns(race) if race.turn else _sectors(race) if step == steps.SECTORS else act.DELEGATE


def _for_formation(race: Race) -> int:
    formation = race.formations[race.active]
    if not ready(race):
        return act.DONE
    if not race.replanned and aims_of(race, formation)[0].hex != formation.objective:
        return act.REPLAN
    return act.ORDER + posture_for(race, formation)


def _for_unit(race: Race) -> int:
    """A person has picked it up: what the staff would do with it under doctrine's order."""
    trial = race.copy()
    formation = trial.formations[trial.active]
    if formation.objective < 0:
        formation.objective = aims_of(trial, formation)[0].hex
    hand_to_staff(trial, posture_for(trial, formation))
    return staff_action(trial)


def _between_turns(race: Race) -> int:
    if race.step == steps.SORTING:
        return act.SMOKE_SHARE
    if race.step == steps.TRUCE:
        lead = (worth_of(standing(race)) - prospect(race)) * (1 if race.side == NATO else -1)
        return act.AGREE if lead >= 0 else act.DONE
    legal = legal_actions(race)
    for mission in (HEAVY_MISSION, HE_MISSION):
        for formation in race.formations:
            action = act.REQUEST + KEPT_MISSIONS * formation.kind.index + mission
            if action in legal and in_contact(race, formation):
                return action
    return act.DONE


def _sectors(race: Race) -> int:
    """The strongest nation gets the road that is nearest to the bridgehead."""
    field = field_to(race, race.ground.bridgehead[0])
    nations = [total(race, [unit for unit in race.units if unit.listing.formation.nation == n]) for n in range(3)]
    delays = [
        sum([nations[n] * field[race.ground.entries[sectors[n]]] for n in range(3)], 0.0) for sectors in act.ALLOTMENTS
    ]
    return act.ALLOT + delays.index(min(delays))


def play_until(race: Race, clock: int) -> None:
    """Give both sides' orders until so many chits have been drawn."""
    while race.step != steps.OVER and race.clock < clock:
        apply(race, command(race))
