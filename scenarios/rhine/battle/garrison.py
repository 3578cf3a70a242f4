"""Turning a generated force into platoons and fortifications that await their hexes."""

from math import ceil

from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.muster import observer_for
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.generator import Draft
from scenarios.rhine.profiles import MOTIVATIONS, SKILLS
from umpire_ai.kernel.dice import Dice


def german_platoon(battle: Battle, draft: Draft) -> Platoon:
    kind = draft.kind
    skill = SKILLS.index(kind.spec.skill or "veteran")
    motivation = MOTIVATIONS.index(kind.spec.motivation or "confident")
    return Platoon(kind, kind.name, GERMANS, battle.encounter.german_seat, draft.teams, skill, motivation)


def station(battle: Battle, draft: Draft) -> None:
    platoon = german_platoon(battle, draft)
    battle.germans.append(platoon)
    if draft.kind.observed:
        battle.germans.append(observer_for(battle, platoon))


def fortify(battle: Battle, budget: int, dice: Dice) -> None:
    """RFR-12.6: the works are free, since halving the points paid for them."""
    rule = battle.book.mechanics.works
    for _ in range(ceil(budget / rule.points_a_lot)):
        for work, most in rule.barriers.items():
            battle.unsited += (work,) * (1 + dice.below(most))
        for key, most in rule.bunkers.items():
            kind = battle.book.platoon_types[key]
            for _ in range(1 + dice.below(most)):
                station(battle, Draft(kind, kind.everyone))
