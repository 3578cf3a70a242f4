"""The order that the coach would give, and its reason. `known` is always the battle as the Allies know it.

The plan is the one being taught: riflemen close up, machine-guns pin, tanks deal with guns, and the riflemen go in.
"""

from typing import Final, NamedTuple

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import MELEE, MOVEMENT, SHOOTING, Battle
from scenarios.rhine.battle.rules import reach
from scenarios.rhine.battle.rules.mission.key_ground import garrison
from scenarios.rhine.battle.steps.facts import add_move, attack_odds, order_by
from scenarios.rhine.battle.steps.flow import in_hand, legal_actions
from scenarios.rhine.battle.steps.orders import awaits_orders, charges, orders_for
from scenarios.rhine.battle.steps.questions import opponent
from scenarios.rhine.battle.table import GRID

WORST_RISK: Final = 0.35
"""Of a charge being driven back, while there is time to wait for a better chance."""


class Wish(NamedTuple):
    action: int
    reason: str
    """A key of the coach's advice."""
    platoon: Platoon | None = None
    enemy: Platoon | None = None
    hex: int | None = None


def wish_in(known: Battle) -> Wish:
    """For the decision that the Allies are at."""
    held = in_hand(known)
    if held is not None:
        return _answer(known, held) if known.questions else _order(known, held)
    # The foremost go first, as in the browser.
    for number, platoon in sorted(enumerate(known.allies), key=lambda each: -GRID.row(each[1].hex)):
        if awaits_orders(known, platoon) and (wish := _order(known, platoon)).action != act.HOLD:
            return wish._replace(action=act.SELECT + number)
    stormer = stormer_in(known)
    waits = stormer is not None and awaits_orders(known, stormer) and _order(known, stormer)
    return waits._replace(action=act.DONE) if waits else Wish(act.DONE, f"end {known.step}")


def farm_in(known: Battle) -> int:
    return known.mission.key_ground[0]


def defender_in(known: Battle) -> Platoon | None:
    """The known enemy that keeps the Allies from the farm."""
    return next(iter(garrison(known, GERMANS, farm_in(known))), None)


def stormer_in(known: Battle) -> Platoon | None:
    """The platoon that is to take the farm: the first listed that can still move."""
    return next((platoon for platoon in known.on_table(ALLIES) if platoon.can_move), None)


def turns_left(known: Battle) -> int:
    """After this one."""
    return max(known.mission.turns_by_die) - known.turn


def _order(known: Battle, platoon: Platoon) -> Wish:
    if known.step != MOVEMENT:
        return _shot(known, platoon) if known.step == SHOOTING else _charge(known, platoon)
    if platoon.pinned:
        return Wish(act.HOLD, "pinned", platoon)
    return _advance(known, platoon) if platoon is stormer_in(known) else _support(known, platoon)


def _advance(known: Battle, platoon: Platoon) -> Wish:
    """To within a charge of the defender, or if none is known, to the farm's side. It keeps to cover."""
    enemy = defender_in(known)
    goal, near = (enemy.hex, known.book.charge + 1) if enemy else (farm_in(known), 1)

    def gap(hex_: int) -> int:
        return max(GRID.distance(hex_, goal), near)

    hexes = [hex_ for hex_ in reach.destinations(known, platoon) if hex_ != goal and gap(hex_) < gap(platoon.hex)]
    if not hexes:
        return Wish(act.HOLD, "poised" if enemy else "hold", platoon, enemy)
    best = min(hexes, key=lambda hex_: (gap(hex_), -known.table.conceals[hex_], GRID.distance(hex_, goal)))
    reason = "advance" if gap(best) > near else "close in" if enemy else "try the farm"
    return Wish(act.GO + best, reason, platoon, enemy, best)


def _support(known: Battle, platoon: Platoon) -> Wish:
    """To where it sees its target, short of long range, beyond a charge and out of the riflemen's way."""
    enemy = _target(known, platoon, known.known_enemies(ALLIES))
    goal, kind = enemy.hex if enemy else farm_in(known), "tanks" if platoon.sort == "armour" else "guns"

    def flaws(hex_: int) -> tuple[bool, bool, int]:
        distance = GRID.distance(hex_, goal)
        blind = not known.table.sight.sees(hex_, goal)
        return distance <= known.book.charge + 1, blind, max(distance, known.book.long_range)

    hexes = [h for h in reach.destinations(known, platoon) if flaws(h) < flaws(platoon.hex)]
    hexes = [hex_ for hex_ in hexes if not _could_bog(known, platoon, hex_)]
    if not hexes or platoon.stuck:
        return Wish(act.HOLD, "stuck" if platoon.stuck else "stand", platoon, enemy)
    stormer = stormer_in(known) or platoon
    best = min(hexes, key=lambda hex_: (flaws(hex_), -known.table.conceals[hex_], -GRID.distance(hex_, stormer.hex)))
    return Wish(act.GO + best, f"site {kind}", platoon, enemy, best)


def _could_bog(known: Battle, platoon: Platoon, hex_: int) -> bool:
    order = order_by(known, platoon, act.GO, hex_)
    add_move(order, known, platoon, hex_, reach.path_to(known, platoon, hex_) or ())
    return platoon.on_wheels and order["going"] > 0


def _target(known: Battle, platoon: Platoon, enemies: list[Platoon]) -> Platoon | None:
    """Tanks go for guns, and everyone else for the farm's defender."""
    defender = defender_in(known)
    hunts = platoon.sort == "armour"
    return min(enemies, key=lambda e: (hunts and e.sort != "gun", e is not defender), default=None)


def _shot(known: Battle, platoon: Platoon) -> Wish:
    if not platoon.moved and platoon is stormer_in(known) and charges(known, platoon):
        return Wish(act.HOLD, "hold fire", platoon)
    orders = orders_for(known, platoon)
    enemy = _target(known, platoon, [e for e in known.known_enemies(ALLIES) if act.FIRE + e.number in orders])
    if enemy is None:
        return Wish(act.HOLD, "no target", platoon)
    if enemy.sort == "gun":
        return Wish(act.FIRE + enemy.number, "fire at gun", platoon, enemy)
    if _is_ripe(known, enemy):
        return Wish(act.HOLD, "enough", platoon, enemy)
    return Wish(act.FIRE + enemy.number, "fire again" if enemy.pinned else "fire to pin", platoon, enemy)


def _is_ripe(known: Battle, enemy: Platoon) -> bool:
    """For an assault, which more fire might leave the learner no chance to try."""
    stormer = stormer_in(known)
    if stormer is None or stormer.pinned or not enemy.dug_in or turns_left(known) <= 2:
        return False
    teams = enemy.working.bit_count()
    return teams < known.book.pinning_hits or (enemy.pinned and teams < enemy.fielded.bit_count())


def _charge(known: Battle, platoon: Platoon) -> Wish:
    orders = charges(known, platoon)
    enemies = [enemy for enemy in known.known_enemies(ALLIES) if act.CHARGE + enemy.number in orders]
    enemy = _target(known, platoon, enemies)
    if enemy is None or platoon is not stormer_in(known):
        return Wish(act.HOLD, "leave it", platoon, enemy)
    if risk_of(known, platoon, enemy) <= WORST_RISK:
        return Wish(act.CHARGE + enemy.number, "charge pinned" if enemy.pinned else "charge weak", platoon, enemy)
    if turns_left(known) <= 1:
        return Wish(act.CHARGE + enemy.number, "charge late", platoon, enemy)
    return Wish(act.HOLD, "too risky", platoon, enemy)


def risk_of(known: Battle, platoon: Platoon, enemy: Platoon) -> float:
    """The chance that the enemy's own fire drives infantry back from a charge."""
    return attack_odds(known, platoon, act.CHARGE, enemy)["own_pin"]


def _answer(known: Battle, platoon: Platoon) -> Wish:
    enemy, legal = opponent(known), legal_actions(known)
    if known.questions[0].kind == MELEE:
        stronger = platoon.working.bit_count() >= enemy.working.bit_count()
        action, reason = (act.COUNTERATTACK, "strike back") if stronger else (act.BREAK_OFF, "break off")
        return Wish(action, reason, platoon, enemy)
    hexes = [which for verb, which in map(act.VERBS.split, legal) if verb == act.GO]
    if not hexes:
        return Wish(legal[0], "any", platoon, enemy)
    best = min(hexes, key=lambda hex_: (-known.table.conceals[hex_], GRID.distance(hex_, farm_in(known))))
    return Wish(act.GO + best, "fall back", platoon, enemy, best)
