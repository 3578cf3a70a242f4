"""Before turn 1: which platoons to field, and where to deploy them."""

import numpy as np

from policies.doctrine import Order
from policies.doctrine.rhine.estimates import danger_field
from policies.doctrine.rhine.ground import Field, cover_of, ranges_from, seen_from, turns_to
from policies.doctrine.rhine.weights import WEIGHTS
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, WAITING, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.artillery import barrage_of
from scenarios.rhine.battle.rules.mission.siting import Goal, goal_hexes, posts_of
from scenarios.rhine.battle.rules.setup.deployment import pickable
from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES
from umpire_ai.kernel.dice import Dice

COLUMN = np.arange(HEXES) % COLUMNS
ROW = np.arange(HEXES) // COLUMNS


def muster_order(battle: Battle, legal: list[int]) -> Order:
    """The platoons that fight and travel best come first. Remnants would only add to those that must get out."""
    fielded = [platoon for platoon in battle.allies if platoon.place == WAITING]

    def merit(platoon: Platoon) -> float:
        strength = platoon.fighters.bit_count() / platoon.kind.fighters.bit_count()
        if platoon.kind.role == "medical" and all(other.kind.armoured for other in fielded):
            return 0.0
        alike = sum(other.kind.symbol == platoon.kind.symbol for other in fielded)
        slow = not platoon.kind.armoured and not platoon.alive & platoon.kind.transports and platoon.kind.counts
        return (WEIGHTS.fielding.get(platoon.kind.symbol, 1.0) - alike - 3 * slow) * strength * (strength >= 0.5)

    best = max(pickable(battle), key=merit, default=None)
    if act.DONE in legal and (best is None or merit(best) <= 0):
        return Order(act.DONE, "nothing else is worth bringing")
    assert best is not None
    if act.DONE in legal and _must_break_through(battle) and _only_adds_an_exit(battle, best):
        extra = max([platoon for platoon in pickable(battle) if not platoon.kind.counts], key=merit, default=None)
        if extra is None or merit(extra) <= 0:
            return Order(act.DONE, "one more platoon would mean one more that must break through")
        best = extra
    return Order(act.SELECT + best.number, "it is the most useful platoon that fits")


def _must_break_through(battle: Battle) -> bool:
    return battle.mission.attacker == ALLIES and not battle.mission.key_ground


def _only_adds_an_exit(battle: Battle, platoon: Platoon) -> bool:
    """Guns will not reach the far edge, so they are left out if they would be the odd and last platoon."""
    fielded = [other for other in battle.allies if other.place == WAITING]
    odd = sum(other.kind.counts for other in fielded) % 2 == 0 and len(battle.encounter.forces) == 1
    room = battle.encounter.size - platoon.value - sum(other.value for other in fielded)
    last = all(other is platoon or not other.kind.counts or other.value > room for other in pickable(battle))
    return odd and last and (platoon.kind.battery > 0 or platoon.kind.teams[0].kind == "gun")


def deployment_order(battle: Battle, platoon: Platoon | None, legal: list[int], seed: int) -> Order:
    if act.DONE in legal:
        return Order(act.DONE, "the umpire weighs the whole position at once")
    dice = Dice.seeded(seed, battle.table.picture, len(battle.on_table(battle.side)), len(battle.works))
    if platoon is None:
        scores, reason = _works_sites(battle), "it narrows the way through"
    elif platoon.side == battle.mission.attacker:
        scores, reason = (
            _start_line(battle, platoon, _axis(battle, seed)),
            "the force attacks together, by the quickest way",
        )
    else:
        scores, reason = _ambush_sites(battle, platoon), "it has cover, and watches ground that no other does"
    return Order(max(legal, key=lambda action: scores[action - act.GO] + dice.below(100) / 200), reason)


def _start_line(battle: Battle, platoon: Platoon, axis: int) -> Field:
    turns = turns_to(battle.table, platoon.kind.riding, goal_hexes(battle.mission))
    scores: Field = -0.6 * np.abs(COLUMN - axis) - 6 * turns - 0.02 * danger_field(battle, platoon)
    barrage = barrage_of(platoon)
    if barrage is None:
        return scores
    # Mortars must be well forward to reach the far side of the table.
    return scores + 3 * cover_of(battle.table) + (1.5 if barrage.range >= GRID.rows else -1.5) * _depth(platoon)


def _depth(platoon: Platoon) -> Field:
    """The rows by which each hex lies back from the middle of the table, on the platoon's side."""
    return np.asarray(ROW - 8 if platoon.side == GERMANS else 7 - ROW, np.float64)


def _axis(battle: Battle, seed: int) -> int:
    """The column for the attack: quick going, away from known defenders, and not always the same."""
    side = battle.mission.attacker
    if deployed := battle.on_table(side):
        return GRID.column(next((p for p in deployed if p.kind.counts), deployed[0]).hex)
    dice = Dice.seeded(seed, "axis", battle.table.picture)
    lead = max(battle.platoons(side), key=lambda platoon: platoon.value)
    front = {GRID.column(hex_): hex_ for hex_ in battle.table.front(side)}
    turns, width = turns_to(battle.table, lead.kind.riding, goal_hexes(battle.mission)), battle.table.frame.columns
    enemies = [(GRID.column(enemy.hex), enemy.value) for enemy in battle.known_enemies(side)]

    def cost(column: int) -> float:
        opposition = sum(value * max(0, 8 - abs(column - theirs)) / 8 for theirs, value in enemies)
        flank = min(column, width - 1 - column) / width
        abreast = [front[other] for other in range(column - 2, column + 3) if other in front]
        return float(turns[abreast].mean()) + opposition / 600 + flank + dice.below(100) / 300

    return min([c for c in sorted(front) if 2 <= c < width - 2] or sorted(front), key=cost)


def _ambush_sites(battle: Battle, platoon: Platoon) -> Field:
    rear = platoon.kind.battery > 0
    scores = 2.0 * cover_of(battle.table) + _depth(platoon) * (0.6 if rear else 0.1)
    watched = np.zeros(HEXES)
    for friend in battle.on_table(platoon.side):
        watched += _field_of_fire(battle, friend, friend.hex)
    for hex_ in battle.table.zones[platoon.side]:
        scores[hex_] += (
            6 * (_field_of_fire(battle, platoon, hex_) / (1 + watched) ** 2).sum() / (3 * _reach(platoon) ** 2)
        )
    if not rear and (post := _weakest_post(battle, platoon)):
        held = any(GRID.distance(p.hex, post.centre) <= post.reach for p in battle.on_table(platoon.side))
        slack = 2 if held and platoon.kind.teams[0].kind != "infantry" else 0
        scores -= 2.0 * np.maximum(0, ranges_from(post.centre) - post.reach - slack)
    return scores


def _weakest_post(battle: Battle, platoon: Platoon) -> Goal | None:
    """The goal with the fewest defenders of the platoon's own sort, and then with the fewest points."""

    def strength(post: Goal) -> tuple[int, float]:
        there = [p for p in battle.on_table(platoon.side) if GRID.distance(p.hex, post.centre) <= post.reach + 2]
        return sum([p.sort == platoon.sort for p in there]), sum([p.value for p in there], 0.0)

    return min(posts_of(battle.mission), key=strength, default=None)


def _reach(platoon: Platoon) -> int:
    return min(8, max(4, *[team.range for team, _ in platoon.kind.groups]))


def _field_of_fire(battle: Battle, platoon: Platoon, hex_: int) -> Field:
    field: Field = 1.0 * seen_from(battle.table, hex_) * (ranges_from(hex_) <= _reach(platoon))
    return field


def _works_sites(battle: Battle) -> Field:
    """Along the front of the position, on easy going, clear of other works."""
    scores: Field = -0.5 * np.abs(ROW - 1 - GRID.row(battle.table.zones[GERMANS][0])) - np.frombuffer(
        battle.table.going, np.uint8
    )
    for hex_ in battle.works:
        scores -= 2.0 * (np.abs(COLUMN - hex_ % COLUMNS) <= 1)
    return scores
