"""The battles that tuning sees: seeds below 100,000, each on a table of its own."""

from functools import cache, lru_cache
from typing import Any

import umpire_ai as ua
from policies.doctrine import Doctrine
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.position import CONTACT, Battle, Contingent
from scenarios.rhine.battle.rules.setup.deployment import call_up
from scenarios.rhine.forces.roster import TRAINED, Roster, Unit, has_supply, ready_roster
from umpire_ai import Dice

MISSIONS = (
    *["breakthrough"] * 3, *["strongpoint", "objectives", "defence", "rearguard"] * 2, "open-edge", "surprise",
)  # fmt: skip


@cache
def game_of(points: int, mission: str) -> Any:
    options = {"surprise": True} if mission == "surprise" else {"mission": mission}
    return ua.load_game("rhine-battle", points=points, **options)


def set_up(seed: int) -> Any:
    """Two battles in three are of 1,500 points."""
    assert seed < 100_000
    return game_of(1500 if seed % 3 else 2100, MISSIONS[seed % len(MISSIONS)]).new_state(seed)


def worn(roster: Roster, dice: Dice) -> Roster:
    """As after some days of the campaign."""
    wear = dice.below(90)

    def wear_down(unit: Unit) -> Unit:
        teams = unit.kind.cut_to(1 + dice.below(unit.strength)) if dice.percent(wear) else unit.teams
        return unit._replace(teams=teams, skill=TRAINED if dice.percent(wear // 2) else unit.skill)

    return tuple(map(wear_down, roster))


def variations(seed: int, count: int, new_germans: int = 65) -> list[Battle]:
    """Battles on one table, since a new table costs as much as dozens of them. Each has its own Allies, and a
    percentage have `new_germans`.
    """
    first, dice = _first(seed), Dice.seeded(seed, "variations")
    return [_varied(first, dice, new_germans) for _ in range(count)]


@lru_cache(maxsize=1)
def _first(seed: int) -> Battle:
    battle = set_up(seed).position
    battle.clues = None  # Only a guess at the hidden Germans needs them.
    return battle


def _varied(first: Battle, dice: Dice, new_germans: int) -> Battle:
    battle, book = first.copy(), first.book
    battle.dice = Dice.seeded(dice.below(2**31))
    battle.turn_limit, battle.night_turns = dice.pick(knowledge.lengths(battle))
    if battle.encounter.cause != CONTACT:
        return battle
    if dice.percent(new_germans):
        size = dice.pick([600, 900, 1200]) if dice.percent(25) else battle.encounter.size
        battle.encounter = battle.encounter._replace(sector=dice.pick(list(book.armoured_percent)), size=size)
        battle = knowledge.sample(knowledge.redact(battle, 0), 0, battle.dice)
    company = dice.pick(list(book.companies))
    roster = worn(ready_roster(book, company), dice) if dice.percent(25) else ready_roster(book, company)
    force = Contingent(0, book.companies[company].nation, has_supply(roster))
    battle.encounter, battle.allies = battle.encounter._replace(forces=(force,)), []
    call_up(battle, force, roster)
    FLOW.play_on(battle)
    return battle


def by_doctrine(state: Any, seed: int) -> Battle:
    doctrine = Doctrine(seed)
    while not state.is_over:
        state.apply(doctrine.act(state.view(state.to_move)))
    return state.position
