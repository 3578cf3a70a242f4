"""The Allied plan: which platoons make for the German edge, how fast, and by which way."""

from typing import Final

import numpy as np

from policies.doctrine.rhine.appraisal import by_range
from policies.doctrine.rhine.ground import Field, ranges_from, seen_from, turns_to_exit
from policies.doctrine.rhine.weights import WEIGHTS
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import victory, works
from scenarios.rhine.battle.rules.gunnery.volley import Shot, Troops
from scenarios.rhine.battle.rules.sight import body_of
from scenarios.rhine.battle.table import HEXES

# A hex of works is worth this many turns of detour, and an enemy's hex this many.
WORKS_DETOUR: Final = 0.7
ENEMY_DETOUR: Final = 1.0


def turns_needed(battle: Battle, platoon: Platoon) -> float:
    ride = platoon.parked == platoon.hex and platoon.alive & platoon.kind.transports
    return float(turns_to_exit(battle.table, platoon.kind.riding if ride else platoon.mobility)[platoon.hex])


def runners(battle: Battle) -> list[Platoon]:
    """The platoons that could still get out in the longest battle, the nearest first; batteries come last."""
    left = max(battle.book.guide.battle.turns_by_die) - battle.turn + 1
    # Crews may yet remount, so a platoon counts while half of it lives.
    fit = [
        p
        for p in battle.on_table(ALLIES)
        if p.kind.counts and 2 * p.fighters.bit_count() >= (p.fielded & p.kind.fighters).bit_count()
    ]
    timed = [(turns_needed(battle, platoon), platoon) for platoon in fit]
    timed.sort(key=lambda pair: pair[0] + 2 * bool(pair[1].kind.battery) + (not pair[1].can_move))
    return [platoon for turns, platoon in timed if turns <= left]


def exits_wanted(battle: Battle) -> int:
    return victory.exits_needed(battle) - victory.exits_made(battle)


def haste(battle: Battle, platoon: Platoon) -> float:
    """What a turn's progress is worth to the platoon. It grows as the shortest battle's end draws near."""
    able, wanted = runners(battle), exits_wanted(battle)
    spares = 0 if platoon.kind.battery else WEIGHTS.spare_runners
    if len(able) < wanted or all(runner.number != platoon.number for runner in able[: wanted + spares]):
        return 0.0 if platoon.kind.battery else WEIGHTS.idle_progress
    slack = min(battle.book.guide.battle.turns_by_die) - battle.turn + 1 - turns_needed(battle, platoon)
    return WEIGHTS.progress + WEIGHTS.urgency * min(2.0, max(0.0, 1.5 - slack))


def way_ahead(battle: Battle, platoon: Platoon) -> Field:
    """The turns to the German edge from each hex by the least risky route, detours included."""
    risk, body = np.zeros(HEXES), body_of(platoon)
    for enemy in battle.known_enemies(ALLIES):
        losses = by_range(battle.book, Troops(enemy.kind, enemy.body, enemy.skill), body, Shot(0))
        risk += WEIGHTS.route_risk * losses[ranges_from(enemy.hex)] * seen_from(battle.table, enemy.hex)
        risk[enemy.hex] += ENEMY_DETOUR
    risk /= max(1, platoon.mobility.open)
    for hex_ in works.known_works(battle, platoon):
        risk[hex_] += ENEMY_DETOUR * 3 if works.stops(battle.works[hex_], platoon) else WORKS_DETOUR
    return turns_to_exit(battle.table, platoon.mobility, risk.tobytes() if risk.any() else b"")


def hopeless(battle: Battle) -> bool:
    """No breakthrough is left, and the known enemy alone is the stronger."""
    ours = sum(platoon.value for platoon in battle.on_table(ALLIES))
    theirs = sum(enemy.value for enemy in battle.known_enemies(ALLIES))
    return len(runners(battle)) < exits_wanted(battle) and ours < theirs
