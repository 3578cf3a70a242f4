"""Choosing targets, and whether to fire at all."""

from policies.doctrine import Order
from policies.doctrine.rhine import aims, estimates
from policies.doctrine.rhine.weights import WEIGHTS
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import artillery, shooting
from scenarios.rhine.battle.rules.artillery import planes_of
from scenarios.rhine.battle.rules.assault import charge_path, may_assault
from scenarios.rhine.battle.rules.gunnery.estimates import expected_loss
from scenarios.rhine.battle.rules.gunnery.odds import pass_odds
from scenarios.rhine.battle.rules.gunnery.volley import Shot
from scenarios.rhine.battle.rules.sight import body_of, guns_of, screened, sees, shot_at, weapon_range
from scenarios.rhine.battle.table import GRID

# With an enemy this many turns from its goal, there may be no later shot.
LAST_CHANCE = 1.5


def shooting_orders(battle: Battle, platoon: Platoon, legal: list[int]) -> list[Order]:
    """The platoon's orders for the shooting step, the best first."""
    shots = sorted([_weigh(battle, platoon, action) for action in legal if action != act.HOLD], key=lambda s: -s[0])
    value, orders = shots[0][0], [order for each, order in shots if each > 0]
    ambush = Order(act.HOLD, "it holds its fire for a better ambush")
    if platoon.hidden and value < _worth_of_hiding(battle, platoon):
        return [ambush, *orders]
    if not platoon.moved and _best_charge(battle, platoon) > value:
        return [Order(act.HOLD, "it saves itself for an assault"), *orders]
    if not orders:
        return [Order(act.HOLD, "it can do no harm")]
    return [orders[0], ambush, *orders[1:]] if platoon.hidden else orders


def _weigh(battle: Battle, platoon: Platoon, action: int) -> tuple[float, Order]:
    verb, number = act.VERBS.split(action)
    target = battle.numbered(1 - platoon.side, number)
    if verb == act.SMOKE:
        return _smoke_value(battle, platoon, target), Order(action, "blinding it saves more than shells would kill")
    if verb == act.SPOT:
        return _spot_value(battle, platoon, target), Order(action, "the others will then hit it more easily")
    weigh = estimates.bombard_value if verb == act.BOMBARD else estimates.fire_value
    return weigh(battle, platoon, target), Order(action, "it is the target where fire does most good")


def _smoke_value(battle: Battle, platoon: Platoon, target: Platoon) -> float:
    if screened(battle, target.hex, target.hex):
        return 0.0
    if platoon.kind.battery:
        screen, chance = (
            artillery.smoke_screen(battle, platoon, target),
            sum(estimates.ranging_chances(battle, platoon, target)),
        )
    else:
        misses = 1 - float(pass_odds(shooting.smoke_need(battle, platoon, target)))
        screen, chance = [target.hex], 1 - misses ** shooting.smoke_rounds(battle, platoon, target)
    blinded = [enemy for enemy in battle.known_enemies(platoon.side) if enemy.hex in screen]
    # Smoke hides the target from the platoons that have yet to fire, too.
    spoilt = sum(_fire_to_come(battle, platoon, enemy, True) for enemy in blinded)
    return WEIGHTS.smoke * chance * (sum(estimates.menace(battle, enemy) for enemy in blinded) - spoilt / 2)


def _fire_to_come(battle: Battle, platoon: Platoon, target: Platoon, gone_to_ground: bool) -> float:
    total = 0.0
    for friend in battle.on_table(platoon.side):
        if friend is not platoon and not friend.done and shooting.may_shoot(friend) and sees(battle, friend, target):
            shot = shot_at(battle, friend, target)
            shot = shot._replace(gone_to_ground=gone_to_ground and shot.gone_to_ground)
            total += expected_loss(battle.book, guns_of(friend), body_of(target), shot)
    return total


def _spot_value(battle: Battle, scout: Platoon, target: Platoon) -> float:
    gain = _fire_to_come(battle, scout, target, False) - _fire_to_come(battle, scout, target, True)
    return gain * float(pass_odds(battle.book.skill_test[scout.skill])) * estimates.priority(battle, target)


def _worth_of_hiding(battle: Battle, platoon: Platoon) -> float:
    """What a hidden platoon gains by holding fire: a better shot later and no return fire, unless it is found."""
    enemies = battle.known_enemies(GERMANS)
    if any(aims.attacks(battle, enemy) and aims.turns_needed(battle, enemy) <= LAST_CHANCE for enemy in enemies):
        return 0.0
    reply = estimates.danger_here(battle, platoon, platoon.dug_in)
    kept = WEIGHTS.hold_fire * _hoped_for(battle, platoon) + WEIGHTS.return_fire * reply
    return kept * _chance_to_stay_hidden(battle, platoon)


def _hoped_for(battle: Battle, platoon: Platoon) -> float:
    """The shot that it would have next turn, if the enemy came straight on in the open."""
    best, close = 0.0, min(weapon_range(battle, platoon), battle.book.long_range)
    for enemy in battle.known_enemies(GERMANS):
        distance = max(close, GRID.distance(platoon.hex, enemy.hex) - enemy.mobility.open)
        loss = expected_loss(
            battle.book, guns_of(platoon), body_of(enemy), Shot(distance, concealed=battle.poor_visibility)
        )
        best = max(best, loss * estimates.priority(battle, enemy))
    return best


def _chance_to_stay_hidden(battle: Battle, platoon: Platoon) -> float:
    """The chance of passing both the Allies' next detection test and its own next twitch test."""
    rule = battle.book.detection
    spotted = pass_odds(rule.to_spot(battle.table.hides[platoon.hex] > 0))
    return float((1 - spotted) * (1 - pass_odds(rule.to_twitch(platoon.turns_in_range))))


def _best_charge(battle: Battle, platoon: Platoon) -> float:
    enemies = battle.known_enemies(platoon.side) if may_assault(platoon) else []
    within = [enemy for enemy in enemies if charge_path(battle, platoon, enemy) is not None]
    return max([estimates.assault_value(battle, platoon, enemy) for enemy in within], default=0.0)


def air_order(battle: Battle, strikes: list[int]) -> Order:
    planes = planes_of(battle)

    def value(action: int) -> float:
        target = battle.numbered(1 - ALLIES, action - act.STRIKE)
        found = float(pass_odds(artillery.ranging_score(battle, target)))
        return found * estimates.template_value(
            battle, target, float(pass_odds(planes.hit)), planes.anti_tank, planes.firepower
        )

    return Order(max(strikes, key=value), "it is the best target that the pilots can find")
