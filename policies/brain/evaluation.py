"""The attacker's chance of winning, at any moment: a small network, with its weights in evaluation.txt.

It judges a whole battle, so search gives it sampled ones. It ignores the dice and the battle's secret length.
"""

from importlib.resources import files
from math import exp, log
from typing import Any, Final

import numpy as np

from policies.brain.ground import Ground, ground_of, ranges_from
from policies.brain.situation import is_runner, share_of, spare_teams, stake_in
from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, EXITED, FLED, GERMANS, UNPICKED, Platoon
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT, SHOOTING, Battle
from scenarios.rhine.battle.rules.gunnery.estimates import fire_of
from scenarios.rhine.battle.rules.gunnery.volley import BULLETPROOF, CONCEALED, GONE_TO_GROUND
from scenarios.rhine.battle.rules.mission import exits, victory
from scenarios.rhine.battle.rules.mission.key_ground import can_hold
from scenarios.rhine.battle.rules.sight import concealed, in_shelter
from scenarios.rhine.data.profiles import teams_in

LOSSES: Final = 0.08
LEADERS: Final = 4
GOALS: Final = 2
# Features and weights are whole numbers of 1 / GRAIN, so that every machine gets the same sums.
GRAIN: Final = 256
# A row for each hidden unit: its weight in the output, and then its weight for each feature.
NETWORK: Final[list[Any]] = []


def use_network(rows: Any) -> None:
    NETWORK[:] = [rows[:, 0].copy(), rows[:, 1:].copy()]


use_network(np.loadtxt((files("policies.brain") / "evaluation.txt").read_text("ascii").splitlines(), np.int64))


def allied_chance(battle: Battle) -> float:
    if battle.result is not None:
        return 1.0 if battle.result.allied_win else 0.0
    inputs = (GRAIN * np.array(features(battle))).astype(np.int64)
    total = int(NETWORK[0] @ np.maximum(0, NETWORK[1] @ inputs)) / GRAIN**3
    return 1 / (1 + exp(max(-30.0, min(30.0, -total if battle.mission.attacker == ALLIES else total))))


def value_of(battle: Battle, side: int) -> float:
    """From -1 to 1. Losses count a little, so that a side that is sure of the result still plays well."""
    value = (1 - LOSSES) * (2 * allied_chance(battle) - 1) + LOSSES * (_left(battle.allies) - _left(battle.germans))
    return value if side == ALLIES else -value


def _is_lost(platoon: Platoon) -> bool:
    return platoon.place == DESTROYED or platoon.place == FLED


def _left(platoons: list[Platoon]) -> float:
    """The share of their points that is not lost."""
    left = start = 1.0
    for platoon in platoons:
        start += platoon.kind.value(platoon.fielded)
        left += 0.0 if _is_lost(platoon) else platoon.value
    return left / start


def features(battle: Battle) -> list[float]:
    """Each is about 1 in size."""
    ground, attacker = ground_of(battle.table, battle.mission), battle.mission.attacker
    attackers, defenders = battle.on_table(attacker), battle.on_table(1 - attacker)
    # The attacker's moves that remain in the shortest battle.
    to_move = battle.side < attacker or (battle.side == attacker and battle.step != SHOOTING and battle.step != ASSAULT)
    left = ground.last_turn - max(1, battle.turn) + to_move
    values = _conditions(battle, ground, left)
    for side in (attacker, 1 - attacker):
        values += _force(battle, side)
    values += _fire(battle, attackers, defenders) + _fire(battle, defenders, attackers)
    values += _leaders(battle, ground, attackers, defenders, left)
    places = sorted([_goal(ground, n, attackers, defenders) for n in range(len(ground.goals))], reverse=True)
    for n in range(GOALS):
        values += places[min(n, len(places) - 1)]
    return values


def _conditions(battle: Battle, ground: Ground, left: int) -> list[float]:
    step, attacking = battle.step, battle.side == ground.attacker
    margin = _left(battle.germans) - victory.concession_percent(battle) / 100
    wanted = [exits.exits_needed(battle, side) - exits.exits_made(battle, side) for side in (ALLIES, GERMANS)]
    flags = [
        True, ground.attacker == GERMANS, ground.key_ground, ground.exits, ground.rearguard, battle.mission.guard > 0,
        attacking, attacking and step == SHOOTING, attacking and step == ASSAULT, step == MOVEMENT, step == ASSAULT,
        left <= 0, left <= -1, left <= -2, left <= 1, battle.turn <= 1, battle.night, battle.poor_visibility,
        battle.encounter.weather == "rain", victory.pressed(battle), margin < 0, wanted[ALLIES] == 1,
    ]  # fmt: skip
    return [1.0 if flag else 0.0 for flag in flags] + [
        left / 3,
        battle.turn / 4,
        2 * ground.openness(ground.goals[0].centre),
        battle.air_dice / 4 * (not battle.night),
        min(2.0, len(battle.works) / 12),
        max(0.0, min(1.0, 4 * margin)),
        min(4, wanted[ALLIES]) / 2 * ground.exits,
        min(4, wanted[GERMANS]) / 2 * ground.rearguard,
    ]


def _force(battle: Battle, side: int) -> list[float]:
    """Thousands of points by sort and by state, and how near the company is to breaking."""
    points, counted, lost, brittle, hq = [0.0] * 14, 0, 0, 0, 0
    for reserve in battle.to_come(side):
        points[0] += reserve.kind.value(reserve.teams) / 1000
    for platoon in battle.platoons(side):
        kind = platoon.kind
        counted, lost = counted + kind.counts, lost + (kind.counts and _is_lost(platoon))
        if _is_lost(platoon) or platoon.place == EXITED or platoon.place == UNPICKED:
            continue
        stake, stuck = stake_in(platoon) / 10, teams_in(platoon.stuck) / max(1, teams_in(platoon.body))
        sort = (
            1 if kind.battery else 2 if kind.recce else 3 if kind.armoured else 4 if kind.teams[0].kind == "gun" else 5
        )
        points[0] += stake
        points[6 if platoon.sort == "bunker" else sort] += 2 * stake
        points[7] += 2 * stake * stuck
        points[8] += 2 * stake * platoon.pinned
        points[9] += 2 * stake * platoon.dug_in
        points[10] += 2 * stake * platoon.hidden
        points[11] += 2 * stake * platoon.mounted
        points[12] += 2 * stake * (platoon.hex >= 0 and battle.table.conceals[platoon.hex] > 0)
        points[13] += 2 * stake * (2 - platoon.skill)
        brittle += kind.counts and spare_teams(platoon) == 1
        hq += teams_in(platoon.fighters) if kind.role == "hq" else 0
    spare = counted // 2 - lost  # it tests when this is below 0
    morale = [(counted - lost) / 4, min(3, spare) / 2, 1.0 * (spare < 0), 1.0 * (spare == 0), brittle / 2]
    return [*points, *morale, log(points[0] + 0.1), 2 * _left(battle.platoons(side)), 1.0 * (hq > 0), min(4, hq) / 3]


def _fire(battle: Battle, firers: list[Platoon], targets: list[Platoon]) -> list[float]:
    """Each platoon's best shot where it stands, of which some are yet to be fired, its mean shot at close range, and
    the enemy that is proof against them all.
    """
    now = pending = soon = close = proof = 0.0
    covers = [
        CONCEALED * concealed(battle, target)
        | BULLETPROOF * in_shelter(battle, target)
        | GONE_TO_GROUND * target.gone_to_ground
        for target in targets
    ]
    stakes, hurt = [stake_in(target) for target in targets], [0.0] * len(targets)
    for firer in firers:
        best = next_best = 0.0
        for n, target in enumerate(targets if firer.working and firer.kind.range else []):
            fire, teams = fire_of(battle.book, firer, firer.working, target, covers[n]), teams_in(target.body)
            distance = ranges_from(firer.hex)[target.hex]
            hurt[n] += share_of(fire.harm(3), teams)
            next_best = max(next_best, share_of(fire.harm(max(1, distance - firer.mobility.open)), teams) * stakes[n])
            if distance <= firer.kind.range and not target.hidden and battle.table.sight.row(firer.hex)[target.hex]:
                best = max(best, share_of(fire.harm(distance), teams) * stakes[n])
        now, soon = now + best, soon + next_best
        if firer.side == battle.side and (battle.step == MOVEMENT or (battle.step == SHOOTING and not firer.done)):
            pending += best / (1 + firer.moved)
    for n, stake in enumerate(stakes):
        close, proof = close + hurt[n] * stake / len(targets), proof + stake / (1 + 4 * hurt[n])
    return [now / 2, pending / 2, soon / 3, close / 2, log(close + 0.2), proof / 3]


def _leaders(
    battle: Battle, ground: Ground, attackers: list[Platoon], defenders: list[Platoon], left: int
) -> list[float]:
    """The attackers that are nearest to a goal, and the way that a rearguard has to go."""
    runners = sorted([(_turns(ground, p), n) for n, p in enumerate(attackers) if is_runner(ground, p)])
    values = [len(runners) / 3, sum([turns <= left for turns, _ in runners]) / 3]
    for turns, n in runners[:LEADERS]:
        runner, near = attackers[n], 0.0
        for defender in defenders:
            near += stake_in(defender) * max(0, 7 - ranges_from(runner.hex)[defender.hex]) / 20
        spare = min(4, spare_teams(runner)) / 3
        values += [
            1.0,
            min(5.0, turns) / 2,
            max(-1.0, min(1.0, (left - turns) / 2)),
            spare,
            1.0 * runner.on_wheels,
            near,
        ]
    values += [0.0, 2.5, -1.0, 0.0, 0.0, 0.0] * max(0, LEADERS - len(runners))
    homing = sorted([_turns(ground, p) for p in defenders if ground.rearguard and exits.fit_to_leave(p)])
    wanted = exits.exits_needed(battle, GERMANS) - exits.exits_made(battle, GERMANS) if ground.rearguard else 0
    return [
        *values,
        (len(homing) - wanted) / 2,
        min(3.0, homing[wanted - 1]) if 0 < wanted <= len(homing) else 3.0 * ground.rearguard,
    ]


def _turns(ground: Ground, platoon: Platoon) -> float:
    return ground.lanes(platoon.mobility).nearest[platoon.hex] + (
        0.0 if platoon.can_move and not platoon.pinned else 0.7
    )


def _goal(ground: Ground, n: int, attackers: list[Platoon], defenders: list[Platoon]) -> list[float]:
    """How far the attack outweighs the defence there, and who is at it or near it."""
    values = [0.0, 1.0 * ground.goals[n].is_exit]
    for platoons in (attackers, defenders):
        there = firm = next_turn = 0
        points = near = 0.0
        for platoon in platoons:
            if can_hold(platoon):
                turns = ground.lanes(platoon.mobility).turns[n][platoon.hex]
                near += stake_in(platoon) / (1 + turns * turns) / 4
                next_turn += turns < 1.01 and platoon.can_move and not platoon.pinned
                if ground.goal_at[platoon.hex] == n:
                    there, firm, points = there + 1, firm + (not platoon.pinned), points + stake_in(platoon) / 3
        values += [1.0 * (there > 0), firm / 2, points, next_turn / 2, near]
    values[0] = values[6] - values[11] / 2 + 2 * (values[2] > values[7])
    return [*values, 1.0 * (values[2] > values[7] and not values[1]), 1.0 * (values[7] + values[10] == 0)]
