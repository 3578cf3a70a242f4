"""What fire and assaults are likely to do, in points, from or against each hex."""

from functools import lru_cache
from math import comb, sqrt
from typing import Final

import numpy as np

from policies.doctrine.rhine import aims
from policies.doctrine.rhine.ground import (
    BULLETPROOF,
    OPEN,
    Field,
    Indices,
    behind,
    cover_of,
    ranges_from,
    seen_from,
    within,
)
from policies.doctrine.rhine.weights import WEIGHTS
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import artillery, assault
from scenarios.rhine.battle.rules.gunnery.estimates import (
    BAIL_WORTH,
    expected_loss,
    harm_per_hit,
    loss_from,
    share_lost,
    worth,
)
from scenarios.rhine.battle.rules.gunnery.odds import pass_odds
from scenarios.rhine.battle.rules.gunnery.volley import Burst, Shot, Troops, has_flame, volley
from scenarios.rhine.battle.rules.mission.exits import fit_to_leave
from scenarios.rhine.battle.rules.mission.key_ground import can_hold
from scenarios.rhine.battle.rules.shooting import bursts_at, defensive_shot
from scenarios.rhine.battle.rules.sight import body_of, concealed, guns_of, in_shelter, shot_at
from scenarios.rhine.battle.table import GRID, HEXES, ROWS, VERY_DIFFICULT, Table
from scenarios.rhine.data.profiles import TOP, PlatoonType
from scenarios.rhine.data.rulebook import Rulebook

RANGES: Final = 40
# An enemy that cannot see a hex now may move to where it can.
UNSEEN_DANGER: Final = 0.15
# A commander's loss may cost the battle.
HQ_CAUTION: Final = 2.0
_NOTHING: Final = np.zeros(1)


@lru_cache(maxsize=20_000)
def by_range(book: Rulebook, firers: Troops, target: Troops, shot: Shot) -> Field:
    """The expected loss at each range, in circumstances otherwise as `shot`."""
    losses = np.zeros(RANGES)
    for limited in _at_each_limit(book, firers.kind, shot):
        losses[: limited.distance + 1] = loss_from(volley(book, firers, target, limited), target)
    return losses


@lru_cache(maxsize=4096)
def _at_each_limit(book: Rulebook, kind: PlatoonType, shot: Shot) -> list[Shot]:
    """The shot at each range beyond which the fire weakens, the longest first."""
    limits = {book.long_range, *[weapon.range for team, _ in kind.groups for weapon in team.weapons + team.mgs]}
    return [shot._replace(distance=limit) for limit in sorted(limits, reverse=True)]


@lru_cache(maxsize=16)
def _night_sight(book: Rulebook) -> Field:
    """The chance of seeing as far as each range."""
    return np.array([sum(limit >= distance for limit in book.night_sight) / 6 for distance in range(RANGES)])


@lru_cache(maxsize=20_000)
def _by_side(book: Rulebook, firers: Troops, target: Troops, shot: Shot, dim: bool) -> Field:
    """As `by_range`, from the front and then from the flank, with a 0 at the end. A `dim` target may not be seen."""
    front = by_range(book, firers, target, shot)
    alike = not target.first.armoured and "shield" not in target.first.traits
    sides: Field = np.array([front, front if alike else by_range(book, firers, target, shot._replace(flank=True))])
    return np.concatenate([(sides * _night_sight(book) if dim else sides).ravel(), _NOTHING])


@lru_cache(maxsize=20_000)
def _by_cover(book: Rulebook, firers: Troops, target: Troops, murk: bool, dug_in: bool) -> Field:
    """As `by_range`, in the open, in cover and behind walls."""
    shots = [Shot(0, concealed=murk or dug_in or c > OPEN, bulletproof=dug_in or c == BULLETPROOF) for c in range(3)]
    losses: Field = np.array([by_range(book, firers, target, shot) for shot in shots])
    return losses * (1 + _night_sight(book)) / 2 if murk else losses


def fire_field(battle: Battle, firer: Platoon, target: Platoon, moving: bool, at: int | None = None) -> Field:
    """What `firer` would do to `target` from each hex. With `at`, the target has moved there."""
    where, murk = target.hex if at is None else at, battle.poor_visibility
    if at is None:
        shot = Shot(0, moving, False, concealed(battle, target), target.gone_to_ground, in_shelter(battle, target))
    else:
        shot = Shot(0, moving, concealed=murk or battle.table.conceals[at] > 0)
    sides = _by_side(battle.book, guns_of(firer), body_of(target), shot, murk and not target.fired)
    return sides.take(_aspects(battle.table, where, target.facing))


@lru_cache(maxsize=256)
def _aspects(table: Table, hex_: int, facing: int) -> Indices:
    """For each hex, its place in `_by_side` for fire at a platoon in `hex_`."""
    return np.where(seen_from(table, hex_), RANGES * behind(hex_, facing) + ranges_from(hex_), 2 * RANGES)


@lru_cache(maxsize=256)
def _exposure(table: Table, hex_: int, on_wheels: bool) -> tuple[Indices, Field]:
    """For each hex, its place in `_by_cover` for fire from `hex_`, and the share of that fire to expect."""
    places: Indices = RANGES * cover_of(table) + ranges_from(hex_)
    return places, np.maximum(seen_from(table, hex_), UNSEEN_DANGER * on_wheels)


def danger_field(battle: Battle, platoon: Platoon, dug_in: bool = False) -> Field:
    """What the known enemy could do to the platoon in each hex, if all of it fired there."""
    body, murk, danger = body_of(platoon), battle.poor_visibility, np.zeros(HEXES)
    for enemy in battle.known_enemies(platoon.side):
        losses = _by_cover(battle.book, Troops(enemy.kind, enemy.body, enemy.skill, enemy.dry), body, murk, dug_in)
        places, sight = _exposure(battle.table, enemy.hex, enemy.on_wheels)
        danger += losses.take(places) * sight
        if _may_charge(enemy, platoon):
            danger += within(enemy.hex, enemy.mobility.open + 2) * (strike_loss(battle, enemy, platoon) / 2)
    return danger


def danger_here(battle: Battle, platoon: Platoon, dug_in: bool) -> float:
    """As `danger_field`, for its own hex alone."""
    body, murk, danger = body_of(platoon), battle.poor_visibility, 0.0
    for enemy in battle.known_enemies(platoon.side):
        places, sight = _exposure(battle.table, enemy.hex, enemy.on_wheels)
        if share := float(sight.item(platoon.hex)):
            guns = Troops(enemy.kind, enemy.body, enemy.skill, enemy.dry)
            danger += _by_cover(battle.book, guns, body, murk, dug_in).item(places.item(platoon.hex)) * share
        if GRID.distance(enemy.hex, platoon.hex) <= enemy.mobility.open + 2 and _may_charge(enemy, platoon):
            danger += strike_loss(battle, enemy, platoon) / 2
    return danger


def _may_charge(enemy: Platoon, platoon: Platoon) -> bool:
    return enemy.sort == "infantry" and not enemy.pinned and assault.can_hit(enemy, platoon)


def menace(battle: Battle, enemy: Platoon) -> float:
    """The expected loss from the best shot that `enemy` has at any platoon."""
    guns, best = Troops(enemy.kind, enemy.body, enemy.skill, enemy.dry), 0.0
    for friend in battle.on_table(1 - enemy.side):
        if battle.table.sight.sees(enemy.hex, friend.hex):
            shot = Shot(GRID.distance(enemy.hex, friend.hex), concealed=concealed(battle, friend))
            best = max(best, expected_loss(battle.book, guns, body_of(friend), shot))
    return best


def priority(battle: Battle, target: Platoon) -> float:
    """A multiplier on its points: for a defender that is dangerous or in the way, or an attacker far forward."""
    if not aims.attacks(battle, target):
        stake = worth(body_of(target))
        in_the_way = WEIGHTS.clear_the_way / stake if aims.is_in_the_way(battle, target) else 0.0
        return 1 + WEIGHTS.silence * menace(battle, target) / stake + in_the_way
    if not (can_hold(target) if battle.mission.key_ground else fit_to_leave(target)):
        return 0.5
    # A small platoon counts as much towards the mission as a large one.
    cheapness = min(2.5, 250 / worth(body_of(target)))
    rows = GRID.row(target.hex) if target.side == ALLIES else ROWS - 1 - GRID.row(target.hex)
    return 1 + WEIGHTS.stop_runners * cheapness * 2 * rows / ROWS


def _chance_of_hits(bursts: list[Burst], needed: int) -> float:
    """The chance of at least `needed` hits, treating every die as the average one."""
    dice = sum(burst.dice for burst in bursts)
    if dice < needed:
        return 0.0
    p = sum(burst.dice * burst.chance for burst in bursts) / dice
    return 1 - sum([comb(dice, hits) * p**hits * (1 - p) ** (dice - hits) for hits in range(max(0, needed))], 0.0)


def fire_value(battle: Battle, firer: Platoon, target: Platoon) -> float:
    loss = expected_loss(battle.book, guns_of(firer), body_of(target), shot_at(battle, firer, target))
    if target.sort != "armour" and not target.pinned:
        needed = battle.book.mechanics.shooting.pinning_hits - target.hits
        bursts = bursts_at(battle, firer, target)
        loss += WEIGHTS.pin * (1.0 if has_flame(bursts) else _chance_of_hits(list(bursts), needed))
    return loss * priority(battle, target)


def ranging_chances(battle: Battle, battery: Platoon, target: Platoon) -> list[float]:
    """The chance that the battery ranges in on its first try, on its second, and so on."""
    spotter = artillery.spotter_for(battle, battery, target)
    p = float(pass_odds(artillery.spotting_score(battle, spotter, target))) if spotter else 0.0
    return [p * (1 - p) ** missed for missed in range(battle.book.mechanics.artillery.tries)]


def template_value(battle: Battle, target: Platoon, hit_chance: float, anti_tank: int, firepower: int) -> float:
    teams, body = artillery.under_template(battle, target), body_of(target)
    harm = harm_per_hit(artillery.from_above(battle, target, anti_tank, firepower), body.first)
    pins = WEIGHTS.pin * (1 - (1 - hit_chance) ** teams) * (target.sort != "armour" and not target.pinned)
    return (share_lost(body, teams * hit_chance * harm) + pins) * priority(battle, target)


def bombard_value(battle: Battle, battery: Platoon, target: Platoon) -> float:
    barrage, skill = artillery.barrage_of(battery), battle.book.skill_test[battery.skill]
    if barrage is None:
        return 0.0
    chances = enumerate(ranging_chances(battle, battery, target))
    return sum(
        chance * template_value(battle, target, float(pass_odds(skill + missed)), barrage.anti_tank, barrage.firepower)
        for missed, chance in chances
    )


def strike_loss(battle: Battle, striker: Platoon, victim: Platoon) -> float:
    """What one round of close combat takes from the victim."""
    if not assault.can_hit(striker, victim):
        return 0.0
    body, harm = body_of(victim), 0.0
    for n in assault.fighting_teams(battle, striker, victim):
        beaten_by = striker.kind.teams[n].tank_assault - body.first.armour[TOP]
        kills = (min(6, max(0, beaten_by - 1)) + BAIL_WORTH * (1 <= beaten_by <= 6)) / 6
        harm += kills if victim.kind.armoured else 1.0
    return share_lost(body, harm * (7 - battle.book.skill_test[striker.skill]) / 6)


def assault_value(battle: Battle, attacker: Platoon, defender: Platoon) -> float:
    """The gain less the loss of a charge: defensive fire, one round of blows, and one in return."""
    body, loss = body_of(attacker), 0.0
    bursts: list[Burst] = []
    known = [p for p in assault.defenders_of(battle, defender, defender.hex) if p.working]
    for firer in known:
        shot = defensive_shot(battle, firer, attacker)._replace(distance=GRID.distance(firer.hex, defender.hex) + 1)
        bursts += volley(battle.book, guns_of(firer), body, shot)
        loss += expected_loss(battle.book, guns_of(firer), body, shot)
    if attacker.sort == "armour":
        closes = max(0.0, 1 - loss / worth(body) * attacker.body.bit_count() / 2)
    else:
        closes = 1 - _chance_of_hits(bursts, battle.book.mechanics.shooting.pinning_hits)
        closes *= (7 - battle.book.motivation_test[attacker.motivation]) / 6 if defender.kind.armoured else 1
    stuck = _share_stuck(battle, attacker, defender, loss / worth(body))
    blows, stake = (1 - stuck) * strike_loss(battle, attacker, defender), worth(body_of(defender))
    standing, stays = 1 - blows / stake, (7 - battle.book.motivation_test[defender.motivation]) / 6
    # Guns and stuck vehicles that break off are captured.
    trapped = 1.0 if defender.sort == "gun" else 1 - defender.working.bit_count() / defender.body.bit_count()
    gain = (blows + stake * standing * trapped * (1 - stays)) * sqrt(priority(battle, defender))
    # Vehicles that are stuck when the attacker is thrown back are captured.
    reply = strike_loss(battle, defender, attacker)
    reply += WEIGHTS.thrown_back * stuck * worth(body) if reply else 0.0
    caution = HQ_CAUTION if attacker.kind.role == "hq" else 1.0
    return closes * gain - caution * (closes * standing * stays * reply + loss)


def _share_stuck(battle: Battle, attacker: Platoon, defender: Platoon, share_hit: float) -> float:
    """The share of the attacker's vehicles that defensive fire will bail, or the defender's ground will bog."""
    if not attacker.on_wheels:
        return 0.0
    going = battle.table.going[defender.hex]
    need = battle.book.skill_test[attacker.skill] if going >= VERY_DIFFICULT else 2 if going else 1
    return min(1.0, (need - 1) / 6 + share_hit / 2)
