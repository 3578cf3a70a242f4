"""What an order risks or may gain, as data. The hints put the same facts into words."""

from functools import lru_cache
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle, counter_id
from scenarios.rhine.battle.rules import artillery, assault, reach, shooting
from scenarios.rhine.battle.rules.gunnery.odds import Odds, pass_odds, volley_odds
from scenarios.rhine.battle.rules.gunnery.volley import Burst, volley
from scenarios.rhine.battle.rules.morale import led_by_commander
from scenarios.rhine.battle.rules.sight import body_of, guns_of
from scenarios.rhine.battle.table import GRID, HEXES
from umpire_ai import OrderFacts, UnitFacts
from umpire_ai.toolkit import labels_of

LABELS: Final = labels_of(GRID)


def order_by(battle: Battle, platoon: Platoon | None, verb: int, which: int, name: str = "") -> OrderFacts:
    order = act.VERBS.order(verb, which, name)
    if platoon is not None:
        order["unit"] = counter_id(battle, platoon)
    return order


# Ground


@lru_cache(maxsize=96)
def _nearest(hexes: tuple[int, ...]) -> bytes:
    return bytes([min([GRID.distance(hex_, goal) for goal in hexes]) for hex_ in range(HEXES)])


def add_place(facts: OrderFacts | UnitFacts, battle: Battle, side: int, hex_: int) -> None:
    """The goal is the nearest key ground or, in a mission that has none, the nearest exit."""
    table, nearest, seen_by = battle.table, HEXES, []
    for enemy in battle.platoons(1 - side):
        if enemy.known:
            nearest = min(nearest, GRID.distance(enemy.hex, hex_))
            if table.sight.sees(enemy.hex, hex_):
                seen_by.append(enemy.tag)
    facts["hex"] = LABELS[hex_]
    facts["cover"] = 2 if table.bulletproof[hex_] else table.conceals[hex_]
    facts["seen_by"] = seen_by
    if goals := battle.mission.key_ground or battle.mission.exits:
        facts["to_goal"] = _nearest(goals)[hex_]
    if nearest < HEXES:
        facts["to_enemy"] = nearest


def add_move(order: OrderFacts, battle: Battle, platoon: Platoon, hex_: int, path: reach.Path) -> None:
    add_place(order, battle, platoon.side, hex_)
    table, here, going = battle.table, platoon.hex, 0
    for there in path:
        if table.going[there] > going and not table.has_road(here, there):
            going = table.going[there]
        here = there
    order["distance"] = GRID.distance(platoon.hex, hex_)
    order["going"] = going
    order["works"] = len(works_crossed(battle, platoon, path)) if battle.found else 0


def works_crossed(battle: Battle, platoon: Platoon, path: reach.Path) -> list[int]:
    return [step for step in path if step in battle.found and platoon.side == ALLIES]


# Odds


def _roll_odds(need: int, reroll: bool = False) -> dict[str, float]:
    return {"need": need, "success": float(pass_odds(need, reroll))}


def skill_odds(battle: Battle, platoon: Platoon) -> dict[str, float]:
    return _roll_odds(battle.book.skill_test[platoon.skill])


def motivation_odds(battle: Battle, platoon: Platoon) -> dict[str, float]:
    need = 1 if platoon.sort == "bunker" else battle.book.motivation_test[platoon.motivation]
    return _roll_odds(need, led_by_commander(battle, platoon) or platoon.seat in battle.hot_meals)


def exact_odds(battle: Battle, bursts: tuple[Burst, ...], target: Platoon) -> Odds:
    nerve = pass_odds(battle.book.motivation_test[target.motivation], led_by_commander(battle, target))
    return volley_odds(battle.book, bursts, body_of(target), target.bailed, nerve)


def fire_odds(battle: Battle, firer: Platoon, target: Platoon) -> Odds:
    return exact_odds(battle, shooting.bursts_at(battle, firer, target), target)


def defensive_fire(battle: Battle, platoon: Platoon, target: Platoon) -> tuple[Burst, ...]:
    """The target's own fire at a platoon that charges it."""
    shot = shooting.defensive_shot(battle, target, platoon)._replace(distance=1)
    return volley(battle.book, guns_of(target), body_of(platoon), shot)


def _assault_odds(battle: Battle, platoon: Platoon, target: Platoon) -> dict[str, float]:
    odds, bursts = skill_odds(battle, platoon), defensive_fire(battle, platoon, target)
    fire = exact_odds(battle, bursts, platoon).summary if bursts else {"kills": 0.0, "bails": 0.0, "pin": 0.0}
    odds["dice"] = len(assault.fighting_teams(battle, platoon, target))
    odds["own_losses"], odds["own_bails"], odds["own_pin"] = fire["kills"], fire["bails"], fire["pin"]
    return odds


def attack_odds(battle: Battle, platoon: Platoon | None, verb: int, target: Platoon) -> dict[str, float]:
    """`platoon` is None for an air strike."""
    if platoon is None:
        return _roll_odds(artillery.ranging_score(battle, target))
    if verb == act.FIRE:
        return fire_odds(battle, platoon, target).summary.copy()
    if verb == act.CHARGE:
        return _assault_odds(battle, platoon, target)
    if verb == act.SPOT:
        return skill_odds(battle, platoon)
    spotter = artillery.spotter_for(battle, platoon, target)
    if spotter is None:
        return _tries(shooting.smoke_need(battle, platoon, target), shooting.smoke_rounds(battle, platoon, target))
    return _tries(artillery.spotting_score(battle, spotter, target), battle.book.mechanics.artillery.tries)


def _tries(need: int, dice: int) -> dict[str, float]:
    return {"need": need, "dice": dice, "success": float(1 - (1 - pass_odds(need)) ** dice)}


def attack_facts(battle: Battle, platoon: Platoon | None, verb: int, which: int) -> OrderFacts:
    order, target = order_by(battle, platoon, verb, which), battle.numbered(1 - battle.side, which)
    order["target"] = target.tag
    order["odds"] = attack_odds(battle, platoon, verb, target)
    if platoon is not None:
        order["distance"] = GRID.distance(platoon.hex, target.hex)
    return order


def team_facts(battle: Battle, platoon: Platoon, team: int, name: str) -> OrderFacts:
    order = order_by(battle, platoon, act.TEAM, team, name)
    order["option"] = platoon.kind.teams[team].name
    order["points"] = round(platoon.kind.prices[team], 1)
    return order
