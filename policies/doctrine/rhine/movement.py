"""Moving a platoon: how hard it presses on, and a score for every hex that it could go to."""

from bisect import insort
from typing import Final, NamedTuple

import numpy as np

from policies.doctrine import Order
from policies.doctrine.rhine import aims
from policies.doctrine.rhine.estimates import (
    HQ_CAUTION,
    assault_value,
    bombard_value,
    by_range,
    danger_field,
    danger_here,
    fire_field,
    priority,
)
from policies.doctrine.rhine.ground import (
    Field,
    ahead_of,
    cover_of,
    mean_range,
    ranges_from,
    seen_from,
    turns_to,
    within,
)
from policies.doctrine.rhine.weights import WEIGHTS, Stance
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import MOVEMENT, Battle
from scenarios.rhine.battle.rules import assault, reach, works
from scenarios.rhine.battle.rules.gunnery.estimates import LEAST_WORTH
from scenarios.rhine.battle.rules.gunnery.volley import Shot, Troops
from scenarios.rhine.battle.rules.mission import exits
from scenarios.rhine.battle.rules.mission.siting import Goal, posts_of
from scenarios.rhine.battle.rules.sight import body_of
from scenarios.rhine.battle.table import GRID, HEXES

# A hex of works is worth this many turns of detour, and an enemy's hex this many.
WORKS_DETOUR: Final = 0.7
ENEMY_DETOUR: Final = 1.0
# From this many hexes an attacker goes for those who hold his goal, and not for the goal itself.
STORMING_RANGE: Final = 5


def runners(battle: Battle) -> list[Platoon]:
    """The attackers that could still reach a goal in the longest battle, the nearest first; batteries come last."""
    left = max(battle.mission.turns_by_die) - battle.turn + 1
    # Crews may yet remount, so a platoon counts while half of it lives. For key ground, any remnant will do.
    share = 0.0 if battle.mission.key_ground else 0.5
    fit = [
        p
        for p in battle.on_table(battle.mission.attacker)
        if p.kind.counts and p.fighters.bit_count() >= share * (p.fielded & p.kind.fighters).bit_count()
    ]
    timed = [(aims.turns_needed(battle, platoon), platoon) for platoon in fit]
    timed.sort(key=lambda pair: pair[0] + 2 * bool(pair[1].kind.battery) + (not pair[1].can_move))
    return [platoon for turns, platoon in timed if turns <= left]


def arrivals_wanted(battle: Battle) -> int:
    """How many more platoons must reach a goal."""
    mission = battle.mission
    return mission.to_take if mission.key_ground else exits.exits_needed(battle) - exits.exits_made(battle)


def haste_of(battle: Battle, platoon: Platoon) -> float:
    """What a turn's progress is worth to an attacker. It grows as the shortest battle's end draws near."""
    able, wanted = runners(battle), arrivals_wanted(battle)
    spares = 0 if platoon.kind.battery else WEIGHTS.spare_runners + len(battle.mission.key_ground)
    if len(able) < wanted or all(runner is not platoon for runner in able[: wanted + spares]):
        return 0.0 if platoon.kind.battery else WEIGHTS.idle_progress
    slack = aims.last_turn(battle) - battle.turn + 1 - aims.turns_needed(battle, platoon)
    return WEIGHTS.progress + WEIGHTS.urgency * min(2.0, max(0.0, 1.5 - slack))


def way_ahead(battle: Battle, platoon: Platoon) -> Field:
    """The turns from each hex to the attacker's goal or, once he is near one that is held, to those who hold it."""
    goal = aims.aim_of(battle, platoon)
    if goal is None:
        return np.zeros(HEXES)
    near = [b for b in aims.blockers(battle, platoon, goal) if GRID.distance(b.hex, platoon.hex) <= STORMING_RANGE]
    if not near:
        turns = turns_to(battle.table, platoon.mobility, goal.hexes, _risk(battle, platoon))
        # A platoon that can leave next turn gains nothing by stopping nearer the exit.
        return np.maximum(turns, max(0.9 * goal.is_exit, _pack_turns(battle, platoon, goal) - WEIGHTS.lead))
    # Riding gains nothing here, so infantry get down. Tanks keep out of reach of hand-held weapons.
    stand_off = 1 if platoon.kind.teams[0].kind == "infantry" else WEIGHTS.stand_off
    gaps: Field = np.min([ranges_from(blocker.hex) for blocker in near], axis=0)
    return np.maximum(0, gaps - stand_off) * WEIGHTS.storming


def _pack_turns(battle: Battle, platoon: Platoon, goal: Goal) -> float:
    """How far the middle of the force will be from the goal after this move, so that nobody arrives alone."""
    others = [friend for friend in aims.spearhead(battle) if friend is not platoon and friend.can_move]
    if not others or aims.last_turn(battle) - battle.turn < 2:
        return 0.0
    coming = battle.step == MOVEMENT
    turns = sorted([aims.turns_from(battle, p, goal.hexes) - (coming and not p.done) for p in others])
    return turns[(len(turns) - 1) // 2]


def _risk(battle: Battle, platoon: Platoon) -> bytes:
    """The turns of detour that it is worth making to avoid each hex."""
    risk, body = np.zeros(HEXES), body_of(platoon)
    for enemy in battle.known_enemies(platoon.side):
        losses = by_range(battle.book, Troops(enemy.kind, enemy.body, enemy.skill), body, Shot(0))
        risk += WEIGHTS.route_risk * losses[ranges_from(enemy.hex)] * seen_from(battle.table, enemy.hex)
        risk[enemy.hex] += ENEMY_DETOUR
    risk /= max(1, platoon.mobility.open)
    for hex_ in works.known_works(battle, platoon):
        risk[hex_] += ENEMY_DETOUR * 3 if works.stops(battle.works[hex_], platoon) else WORKS_DETOUR
    return risk.tobytes() if risk.any() else b""


def hopeless(battle: Battle) -> bool:
    """Whether the Allies bear the clock, can no longer reach their goal, and the known enemy alone outweighs them."""
    ours = sum(platoon.value for platoon in battle.on_table(ALLIES))
    theirs = sum(enemy.value for enemy in battle.known_enemies(ALLIES))
    on_the_clock = battle.mission.attacker == ALLIES and not battle.mission.slip_from
    return on_the_clock and ours < theirs and len(runners(battle)) < arrivals_wanted(battle)


RECOVERY_JOB: Final = 30.0
CLEARING_JOB: Final = 35.0
# A battery that moves cannot bombard, even if it has no target yet.
BATTERY_READY: Final = 15.0


class Option(NamedTuple):
    score: float
    order: Order


class HexScores(NamedTuple):
    """A platoon's score for ending its move in each hex, in parts."""

    position: Field  # what does not depend on how it got there
    danger: Field
    attack: Field  # this turn's fire and assault, after a normal move
    staying: float  # this turn's fire if it stays, and what it keeps by staying


def stance_of(battle: Battle, platoon: Platoon) -> Stance:
    return WEIGHTS.attack if aims.attacks(battle, platoon) else WEIGHTS.defence


def movement_order(battle: Battle, platoon: Platoon, legal: list[int]) -> Order:
    """Recce and stormtrooper moves use it too."""
    return max(_options(battle, platoon, legal), key=lambda option: option.score).order


def _options(battle: Battle, platoon: Platoon, legal: list[int]) -> list[Option]:
    """The scored orders for the platoon. Staying where it is comes first in the list."""
    if act.EXIT in legal and exits.fit_to_leave(platoon) and _should_leave(battle, platoon):
        reason = "it counts towards the breakthrough" if platoon.side == ALLIES else "it has delayed them long enough"
        return [Option(np.inf, Order(act.EXIT, reason))]
    if platoon.sort == "gun" and platoon.dug_in:
        return [Option(0.0, Order(act.HOLD, "a gun does not leave its pit"))]
    scores = _hex_scores(battle, platoon)
    hexes = [action - act.GO for action in legal if action >= act.GO]
    if platoon.sort == "gun":
        hexes = [hex_ for hex_ in hexes if GRID.distance(hex_, platoon.hex) <= platoon.mobility.open]
    options = [_stay(platoon, scores), *_moves(battle, platoon, scores, hexes)]
    stay = options[0].score
    if act.DIG_IN in legal and not platoon.kind.battery:
        shelter = scores.danger[platoon.hex] - _caution(battle, platoon) * danger_here(battle, platoon, True)
        chance = (7 - battle.book.skill_test[platoon.skill]) / 6
        lost_fire = scores.staying - scores.attack[platoon.hex] if not platoon.hidden else scores.staying / 2
        options.append(
            Option(stay + chance * shelter + 1 - lost_fire, Order(act.DIG_IN, "it has time to get under cover"))
        )
    clearing = [action for action in legal if act.CLEAR <= action < act.CLEAR + 6]
    options += [Option(stay + CLEARING_JOB, Order(action, "the works are in the way")) for action in clearing]
    for action, reason in ((act.MOUNT, "it must get forward faster"), (act.DISMOUNT, "it does better on foot here")):
        if action in legal and not (action == act.MOUNT and _in_contact(battle, platoon)):
            options.append(Option(_after_changing(battle, platoon) - 1, Order(action, reason)))
    return options


def _in_contact(battle: Battle, platoon: Platoon) -> bool:
    enemies = [enemy for enemy in battle.known_enemies(platoon.side) if enemy.kind.counts]
    return any(GRID.distance(enemy.hex, platoon.hex) <= STORMING_RANGE for enemy in enemies)


def _should_leave(battle: Battle, platoon: Platoon) -> bool:
    """Not while the Allies defend, nor when too few could follow it."""
    if platoon.side == GERMANS:
        return True
    fit = [ally for ally in runners(battle) if exits.fit_to_leave(ally)]
    enough = exits.exits_made(battle) + len(fit) >= exits.exits_needed(battle)
    return battle.mission.attacker == ALLIES and enough


def _after_changing(battle: Battle, platoon: Platoon) -> float:
    """The best score that it could get after mounting or dismounting."""
    trial = battle.copy()
    twin = trial.platoons(platoon.side)[battle.platoons(platoon.side).index(platoon)]
    twin.mounted, twin.moved, twin.dug_in, twin.parked = not platoon.mounted, True, False, platoon.hex
    scores = _hex_scores(trial, twin)
    hexes = reach.destinations_and_doubles(trial, twin)
    return max(option.score for option in [_stay(twin, scores), *_moves(trial, twin, scores, hexes)])


def _stay(platoon: Platoon, scores: HexScores) -> Option:
    score = scores.position[platoon.hex] - scores.danger[platoon.hex] + scores.staying
    reason = "it waits in ambush" if platoon.hidden else "no move betters its position"
    return Option(float(score), Order(act.HOLD, reason))


def _moves(battle: Battle, platoon: Platoon, scores: HexScores, hexes: list[int]) -> list[Option]:
    """The best of the moves to `hexes`, if there is any."""
    if not hexes:
        return []
    walks = set(reach.destinations(battle, platoon))
    walking = (scores.position - scores.danger + scores.attack).tolist()
    doubling = (scores.position - 2 * scores.danger - _risk_of_doubling(battle, platoon)).tolist()
    # A hex's path is found, and its cost taken off the score, only when the hex comes to the top.
    queue = sorted([(walking[h] if h in walks else doubling[h], h, h in walks) for h in hexes])
    while queue:
        score, hex_, unchecked = queue.pop()
        if not unchecked:
            return [Option(score, Order(act.GO + hex_, _reason_for(battle, platoon, scores, hex_, hex_ in walks)))]
        insort(queue, (score - _path_cost(battle, platoon, reach.path_to(battle, platoon, hex_) or ()), hex_, False))
    return []


def _risk_of_doubling(battle: Battle, platoon: Platoon) -> Field:
    """Twice the dice are rolled at it by enemies that have yet to move up, or to show themselves."""
    exposed = np.zeros(HEXES)
    for enemy in battle.known_enemies(platoon.side):
        exposed = np.maximum(exposed, within(enemy.hex, battle.book.long_range + enemy.mobility.open))
    if platoon.side == ALLIES and not battle.poor_visibility:
        exposed = np.maximum(exposed, WEIGHTS.unseen if aims.attacks(battle, platoon) else 1.0)
    return WEIGHTS.doubling * max(platoon.value, LEAST_WORTH) * exposed


def _reason_for(battle: Battle, platoon: Platoon, scores: HexScores, hex_: int, walking: bool) -> str:
    ground = "to gain ground" if aims.attacks(battle, platoon) else "to meet the attack"
    gains = {
        "to bring its weapons to bear": scores.attack[hex_] * walking - scores.staying,
        "to get out of the line of fire": scores.danger[platoon.hex] - scores.danger[hex_],
        ground: scores.position[hex_] - scores.position[platoon.hex],
    }
    return max(gains, key=lambda reason: gains[reason])


def _path_cost(battle: Battle, platoon: Platoon, path: reach.Path) -> float:
    """What bad going and known works on the way may cost."""
    cost = 0.0
    if platoon.on_wheels:
        table, here, worst = battle.table, platoon.hex, 0
        for hex_ in path:
            if table.going[hex_] > worst and not table.has_road(here, hex_):
                worst = table.going[hex_]
            here = hex_
        cost += stance_of(battle, platoon).bogging * worst
    if battle.found and platoon.side == ALLIES:
        crossed = [battle.works[hex_] for hex_ in path if hex_ in battle.found]
        cost += WEIGHTS.works * sum(works.hinders(w, platoon) and not works.flails_for(platoon, w) for w in crossed)
    return cost


def _caution(battle: Battle, platoon: Platoon) -> float:
    return stance_of(battle, platoon).danger * (HQ_CAUTION if platoon.kind.role == "hq" else 1.0)


def _hex_scores(battle: Battle, platoon: Platoon) -> HexScores:
    stance = stance_of(battle, platoon)
    now, standing, later = _fire(battle, platoon)
    position = (
        stance.fire_next_turn * later
        + stance.cover * platoon.value * cover_of(battle.table)
        + _specialist_task(battle, platoon)
    )
    haste = haste_of(battle, platoon) if aims.attacks(battle, platoon) else 0.0
    if haste:
        position -= haste * way_ahead(battle, platoon)
    elif not aims.attacks(battle, platoon):
        position += aims.guard_duty(battle, platoon) + aims.way_home(battle, platoon)
    if not platoon.kind.battery and platoon.mobility.open:
        position += _keeping_together(battle, platoon) + _closing_in(battle, platoon, haste)
    danger = _caution(battle, platoon) * danger_field(battle, platoon)
    if platoon.dug_in:
        danger[platoon.hex] = _caution(battle, platoon) * danger_here(battle, platoon, True)
    staying = stance.stay_hidden * platoon.hidden + stance.stay_dug_in * platoon.dug_in
    if battle.step != MOVEMENT:
        return HexScores(position, danger, np.zeros(HEXES), staying)
    attack = now + stance.assault * _assaults(battle, platoon)
    return HexScores(position, danger, attack, staying + max(standing, attack[platoon.hex]))


def _fire(battle: Battle, platoon: Platoon) -> tuple[Field, float, Field]:
    """Its best shot: from each hex after moving, from where it stands, and from each hex next turn.

    The first two are worked out only in the movement step, since no later move is followed by fire.
    """
    now, standing, later = np.zeros(HEXES), 0.0, np.zeros(HEXES)
    furthest = HEXES if platoon.kind.battery else platoon.kind.range + 2 * max(platoon.mobility.road, 2)
    for enemy in battle.known_enemies(platoon.side) if platoon.working else ():
        if GRID.distance(platoon.hex, enemy.hex) > furthest:
            continue
        weight = priority(battle, enemy)
        still = weight * fire_field(battle, platoon, enemy, moving=False)
        if battle.step == MOVEMENT:
            now = np.maximum(now, weight * fire_field(battle, platoon, enemy, moving=True))
            standing = max(standing, 0.0 if platoon.moved else still[platoon.hex])
        if not aims.attacks(battle, platoon) and enemy.can_move:
            coming = weight * fire_field(battle, platoon, enemy, False, ahead_of(enemy, enemy.mobility.rough))
            still = (still + 2 * coming) / 3
        later = np.maximum(later, still)
        if platoon.kind.battery and battle.step == MOVEMENT:
            standing = max(standing, bombard_value(battle, platoon, enemy))
    if platoon.kind.battery and not platoon.moved:
        standing += BATTERY_READY
    return now, standing, later


def _assaults(battle: Battle, platoon: Platoon) -> Field:
    field, charge = np.zeros(HEXES), battle.book.mechanics.assault.charge
    for enemy in battle.known_enemies(platoon.side) if assault.may_assault(platoon) else ():
        ranges = ranges_from(enemy.hex)
        if ranges[platoon.hex] <= platoon.mobility.road + charge + 1 and assault.can_hit(platoon, enemy):
            field = np.maximum(field, (ranges <= charge + 1) * assault_value(battle, platoon, enemy))
    return field


def _keeping_together(battle: Battle, platoon: Platoon) -> Field:
    """A penalty for hexes more than three from the other fighting platoons, so that an attack concentrates."""
    friends = [p for p in battle.on_table(platoon.side) if p is not platoon and p.kind.counts and not p.kind.battery]
    if not friends or not stance_of(battle, platoon).cohesion:
        return np.zeros(HEXES)
    apart: Field = np.maximum(0, mean_range([friend.hex for friend in friends]) - 3)
    return -stance_of(battle, platoon).cohesion * apart * (1 if platoon.kind.counts else 3)


def _closing_in(battle: Battle, platoon: Platoon, haste: float) -> Field:
    """A penalty for hexes out of reach of the enemy. A defender makes for where the attack will be."""
    enemies = [enemy for enemy in battle.known_enemies(platoon.side) if enemy.kind.counts]
    if not enemies or haste >= WEIGHTS.progress or (platoon.kind.role == "hq" and not platoon.kind.armoured):
        return np.zeros(HEXES)
    defending = battle.germans_in_position if platoon.side == GERMANS else not aims.attacks(battle, platoon)
    if defending and platoon.sort != "armour" and posts_of(battle.mission):
        return np.zeros(HEXES)
    goals = [ahead_of(enemy, 2 * enemy.mobility.open) if defending else enemy.hex for enemy in enemies]
    comfortable = battle.book.long_range if platoon.kind.teams[0].range > battle.book.long_range else 2
    nearest = ranges_from(goals[0])
    for goal in goals[1:]:
        nearest = np.minimum(nearest, ranges_from(goal))
    apart: Field = np.maximum(0, (nearest + mean_range(goals)) / 2 - comfortable)
    return -stance_of(battle, platoon).closing * apart * min(1.5, max(0.3, platoon.value / 200))


def _specialist_task(battle: Battle, platoon: Platoon) -> Field:
    """Observers want a view, recovery vehicles a wreck, and pioneers, AVREs and flails a work to clear."""
    field, friends = np.zeros(HEXES), battle.on_table(platoon.side)
    if platoon.kind.role == "observer" and any(friend.kind.battery for friend in friends):
        for enemy in battle.known_enemies(platoon.side):
            field = np.maximum(field, WEIGHTS.watch * seen_from(battle.table, enemy.hex))
    elif platoon.kind.role == "recovery":
        tanks = [other for other in battle.platoons(platoon.side) if other.kind.armoured]
        for hex_ in [h for tank in tanks for _, h in tank.wrecks] + [
            f.hex_of(f.bailed.bit_length() - 1) for f in friends if f.bailed
        ]:
            field += RECOVERY_JOB * (ranges_from(hex_) <= battle.book.guide.recovery.range)
    elif platoon.side == ALLIES:
        for hex_ in battle.found:
            if works.sappers_for(platoon, battle.works[hex_]):
                field = np.maximum(field, CLEARING_JOB * (ranges_from(hex_) == 1))
            elif works.flails_for(platoon, battle.works[hex_]) and GRID.row(hex_) > GRID.row(platoon.hex):
                field[hex_] = 2 * CLEARING_JOB
    return field
