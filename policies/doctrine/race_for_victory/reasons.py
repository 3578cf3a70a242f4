"""Why doctrine gives an order."""

from typing import Final

from policies.doctrine.race_for_victory.plans import aims_of
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.race import Race

_POSTURES: Final = ("no enemy is near", "the odds or the clock call for it", "it cannot afford losses", "")
_STEPS: Final = {
    steps.SECTORS: "that puts the strongest nation nearest to the bridgehead",
    steps.SORTING: "shells do more than smoke",
    steps.DESIGNATING: "it has most to gain for the risk",
    steps.IN_HAND: "it does most towards the formation's objective",
    steps.AIMING: "it should do most harm there",
    steps.REACTING: "the shot is good enough to give up watching for",
    steps.REQUESTS: "it is in contact",
    steps.TRUCE: "playing on promises no better",
}


def reason_for(race: Race, action: int) -> str:
    """Empty for routine."""
    verb, which = act.VERBS.split(action)
    if verb not in (act.ORDER, act.REPLAN) and race.step != steps.OBJECTIVE:
        return "" if verb == act.DONE else _STEPS.get(race.step, "")
    formation = race.formations[race.active]
    objective = formation.objective if verb == act.ORDER else which if verb == act.HEX else -1
    purposes = [f"its task is {aim.why}" for aim in aims_of(race, formation) if aim.hex == objective]
    return ", and ".join([*purposes, _POSTURES[which]] if verb == act.ORDER else purposes)
