"""What an order risks or may gain, as data. The hints put the same facts into words."""

from functools import lru_cache
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import artillery, assault, reach, shooting
from scenarios.rhine.battle.rules.gunnery.odds import pass_chance, volley_chances
from scenarios.rhine.battle.rules.gunnery.volley import Burst, volley
from scenarios.rhine.battle.rules.morale import led_by_commander
from scenarios.rhine.battle.rules.sight import body_of, guns_of
from scenarios.rhine.battle.table import GRID, HEXES
from umpire_ai import OrderFacts
from umpire_ai.toolkit import labels_of

LABELS: Final = labels_of(GRID)


def counter_id(battle: Battle, platoon: Platoon) -> str:
    """The platoon's tag. A hidden one has none yet, so it gets an id that only the Germans see."""
    return platoon.tag or f"?{battle.germans.index(platoon) + 1}"


def order_by(battle: Battle, platoon: Platoon | None, verb: int, which: int, name: str = "") -> OrderFacts:
    order = act.VERBS.order(verb, which, name)
    if platoon is not None:
        order["unit"] = counter_id(battle, platoon)
    return order


# Ground


@lru_cache(maxsize=96)
def _nearest(hexes: tuple[int, ...]) -> bytes:
    return bytes([min([GRID.distance(hex_, goal) for goal in hexes]) for hex_ in range(HEXES)])


def to_goal(battle: Battle, hex_: int) -> int:
    """To the nearest key ground or, in a mission that has none, the nearest exit. -1 if there is neither."""
    goals = battle.mission.key_ground or battle.mission.exits
    return _nearest(goals)[hex_] if goals else -1


def to_enemy(battle: Battle, side: int, hex_: int) -> int:
    """-1 if none is known."""
    nearest = HEXES
    for enemy in battle.platoons(1 - side):
        if enemy.known:
            nearest = min(nearest, GRID.distance(enemy.hex, hex_))
    return nearest if nearest < HEXES else -1


def cover_in(battle: Battle, hex_: int) -> int:
    """0 in the open, 1 if it conceals, and 2 if it is bulletproof."""
    return 2 if battle.table.bulletproof[hex_] else battle.table.conceals[hex_]


def add_place(order: OrderFacts, battle: Battle, side: int, hex_: int) -> None:
    sight, goal, enemy = battle.table.sight, to_goal(battle, hex_), to_enemy(battle, side, hex_)
    order["hex"] = LABELS[hex_]
    order["cover"] = cover_in(battle, hex_)
    order["seen_by"] = [other.tag for other in battle.platoons(1 - side) if other.known and sight.sees(other.hex, hex_)]
    if goal >= 0:
        order["to_goal"] = goal
    if enemy >= 0:
        order["to_enemy"] = enemy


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
    return {"need": need, "success": pass_chance(need, reroll)}


def skill_odds(battle: Battle, platoon: Platoon) -> dict[str, float]:
    return _roll_odds(battle.book.skill_test[platoon.skill])


def motivation_odds(battle: Battle, platoon: Platoon) -> dict[str, float]:
    need = 1 if platoon.sort == "bunker" else battle.book.motivation_test[platoon.motivation]
    return _roll_odds(need, led_by_commander(battle, platoon) or platoon.seat in battle.hot_meals)


def volley_facts(battle: Battle, bursts: tuple[Burst, ...], target: Platoon) -> dict[str, float]:
    need, led = battle.book.motivation_test[target.motivation], led_by_commander(battle, target)
    kill, kills, bails, pin = volley_chances(battle.book, bursts, body_of(target), target.bailed, need, led)
    return {"kill": kill, "kills": kills, "bails": bails, "pin": pin}


def defensive_fire(battle: Battle, platoon: Platoon, target: Platoon) -> tuple[Burst, ...]:
    """The target's own fire at a platoon that charges it."""
    shot = shooting.defensive_shot(battle, target, platoon)._replace(distance=1)
    return volley(battle.book, guns_of(target), body_of(platoon), shot)


def _assault_odds(battle: Battle, platoon: Platoon, target: Platoon) -> dict[str, float]:
    odds, bursts = skill_odds(battle, platoon), defensive_fire(battle, platoon, target)
    fire = volley_facts(battle, bursts, platoon) if bursts else {"kills": 0.0, "bails": 0.0, "pin": 0.0}
    odds["dice"] = len(assault.fighting_teams(battle, platoon, target))
    odds["own_losses"], odds["own_bails"], odds["own_pin"] = fire["kills"], fire["bails"], fire["pin"]
    return odds


def attack_odds(battle: Battle, platoon: Platoon | None, verb: int, target: Platoon) -> dict[str, float]:
    """`platoon` is None for an air strike."""
    if platoon is None:
        return _roll_odds(artillery.ranging_score(battle, target))
    if verb == act.FIRE:
        return volley_facts(battle, shooting.bursts_at(battle, platoon, target), target)
    if verb == act.CHARGE:
        return _assault_odds(battle, platoon, target)
    if verb == act.SPOT:
        return skill_odds(battle, platoon)
    spotter = artillery.spotter_for(battle, platoon, target)
    if spotter is None:
        return _tries(shooting.smoke_need(battle, platoon, target), shooting.smoke_rounds(battle, platoon, target))
    return _tries(artillery.spotting_score(battle, spotter, target), battle.book.mechanics.artillery.tries)


def _tries(need: int, dice: int) -> dict[str, float]:
    return {"need": need, "dice": dice, "success": 1 - (1 - pass_chance(need, False)) ** dice}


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
