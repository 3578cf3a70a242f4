"""What a hex offers a platoon that ends its move there, by what the platoon's side knows."""

from __future__ import annotations

from typing import Final, final

from policies.doctrine.rhine.instinct.menu import POINTS, flag
from policies.doctrine.rhine.instinct.routes import Atlas, centrality
from policies.doctrine.rhine.playout.firing import can_hurt, enemies_of, share_of
from scenarios.rhine.battle.battle import MOVEMENT, Battle
from scenarios.rhine.battle.firetable import fire_of
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.sight import concealed, in_shelter
from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES
from scenarios.rhine.battle.victory import fit_to_break_through
from scenarios.rhine.battle.volley import BULLETPROOF, CONCEALED, FLANK, GONE_TO_GROUND, MOVING
from scenarios.rhine.profiles import teams_in

FEATURES: Final[tuple[str, ...]] = (
    "staying", "digging", "doubling", "turns", "moves", "last_move", "late", "cover", "going", "rough_way", "row",
    "centrality", "exposure", "risk", "apart", "fire_now", "fire_later", "fire_ahead", "charge", "threat",
    "threat_doubling", "threat_moving", "threat_ahead", "charged", "nearest", "gap", "gap_ahead", "abreast",
)  # fmt: skip
# In poor visibility, the chance of seeing falls to nothing at this many hexes.
MURK: Final = 10
FAR: Final = 14


def stake_in(target: Platoon) -> float:
    """What it would be worth to destroy the target, as about 1."""
    if target.side != ALLIES:
        return 0.3 + target.value / POINTS + 0.4 * flag(target.sort != "infantry")
    return 0.5 + 1.5 * target.hex / HEXES if fit_to_break_through(target) else 0.2


def visibility(murk: bool, distance: int) -> float:
    return max(0.0, 1 - distance / MURK) if murk else 1.0


def fights(platoon: Platoon) -> bool:
    return platoon.kind.counts or platoon.sort == "bunker" or (platoon.kind.role == "hq" and platoon.kind.armoured)


@final
class Foe:
    """A known enemy, and the fire between it and a platoon."""

    def __init__(self, battle: Battle, atlas: Atlas, platoon: Platoon, enemy: Platoon) -> None:
        book, murk = battle.book, CONCEALED if battle.poor_visibility else 0
        cover = (
            (CONCEALED if concealed(battle, enemy) else 0)
            | (GONE_TO_GROUND if enemy.gone_to_ground else 0)
            | (BULLETPROOF if in_shelter(battle, enemy) else 0)
        )
        onward = atlas.routes(battle, enemy.mobility).onward if enemy.side == ALLIES and enemy.can_move else None
        self.hex = enemy.hex
        self.facing = enemy.facing
        self.next_hex = enemy.hex if onward is None else onward[enemy.hex]
        self.goal = enemy.hex if onward is None else onward[self.next_hex]
        self.seen = battle.table.sight.row(enemy.hex)
        self.seen_next = battle.table.sight.row(self.next_hex)
        self.teams = teams_in(enemy.body)
        self.stake = stake_in(enemy)
        self.pace = enemy.mobility.open if enemy.can_move and enemy.sort != "gun" else 0
        self.prey = can_hurt(platoon, enemy)
        self.charges = self.pace > 0 and not enemy.mounted and can_hurt(enemy, platoon)
        self.moving = fire_of(book, platoon, platoon.working, enemy, cover | MOVING)
        self.flanking = fire_of(book, platoon, platoon.working, enemy, cover | MOVING | FLANK)
        self.standing = fire_of(book, platoon, platoon.working, enemy, cover)
        self.threat = fire_of(book, enemy, enemy.body, platoon, murk)
        self.threat_in_cover = fire_of(book, enemy, enemy.body, platoon, CONCEALED)


@final
class Exchange:
    """The fire to and from a hex, and how it lies to the enemy, summed over the foes."""

    def __init__(self) -> None:
        self.now = self.later = self.ahead = self.charge = 0.0
        self.threat = self.threat_moving = self.threat_ahead = self.charged = 0.0
        self.gap = self.gap_ahead = self.abreast = 0.0
        self.nearest = FAR


@final
class Survey:
    """Gives one platoon's FEATURES for any hex."""

    def __init__(self, battle: Battle, atlas: Atlas, platoon: Platoon) -> None:
        pace = platoon.mobility if platoon.on_table else platoon.kind.riding
        friends = [p.hex for p in battle.on_table(platoon.side) if p is not platoon and p.kind.counts]
        self.battle = battle
        self.platoon = platoon
        self.exposure = atlas.exposure
        self.routes = atlas.routes(battle, pace)
        self.foes = [Foe(battle, atlas, platoon, enemy) for enemy in enemies_of(battle, platoon) if fights(enemy)]
        self.stakes = sum([foe.stake for foe in self.foes], 0.01)
        self.rally = sum([hex_ % COLUMNS for hex_ in friends]) / len(friends) if friends else -1.0
        self.teams = max(1, teams_in(platoon.body))
        self.murk = battle.poor_visibility
        self.wheels = platoon.on_wheels
        self.fires = battle.step == MOVEMENT
        self.easy_reach = pace.open
        self.easy_steps = battle.table.in_the_open().steps_avoiding(max(0, platoon.hex), pace.open, [])

    def features(self, hex_: int, doubling: bool = False, digging: bool = False) -> list[float]:
        table, routes, staying = self.battle.table, self.routes, hex_ == self.platoon.hex
        fire, moves, driving = Exchange(), routes.moves[hex_], self.wheels and not staying
        for foe in self.foes:
            self._place(fire, foe, hex_)
            self._shoot(fire, foe, hex_, staying and not digging)
            self._suffer(fire, foe, hex_)
        threat, acts = share_of(fire.threat, self.teams), flag(self.fires and not doubling)
        return [
            flag(staying),
            flag(digging),
            flag(doubling),
            min(8.0, routes.turns[hex_]),
            float(moves),
            flag(moves == 1),
            min(4, max(0, self.battle.turn + moves - self.battle.book.shortest_battle)) / 4,
            float(table.conceals[hex_]),
            float(table.going[hex_] if driving and not table.on_road[hex_] else 0),
            flag(driving and not doubling and self.easy_steps[hex_] > self.easy_reach and not table.on_road[hex_]),
            hex_ // COLUMNS / 4,
            centrality(hex_),
            self.exposure[hex_],
            routes.risk[hex_],
            abs(hex_ % COLUMNS - self.rally) / 4 if self.rally >= 0 else 0.0,
            fire.now * acts,
            fire.later,
            fire.ahead,
            fire.charge * acts,
            threat,
            threat * flag(doubling),
            share_of(fire.threat_moving, self.teams),
            share_of(fire.threat_ahead, self.teams),
            fire.charged,
            fire.nearest / 4,
            fire.gap / self.stakes / 4,
            fire.gap_ahead / self.stakes / 4,
            fire.abreast / self.stakes / 4,
        ]

    def _place(self, fire: Exchange, foe: Foe, hex_: int) -> None:
        distance, charge = GRID.distance(foe.hex, hex_), self.battle.book.charge + 1
        fire.nearest = min(fire.nearest, distance)
        fire.gap += foe.stake * min(FAR, GRID.distance(foe.next_hex, hex_))
        fire.gap_ahead += foe.stake * GRID.distance(foe.goal, hex_)
        fire.abreast += foe.stake * min(FAR, abs(foe.goal % COLUMNS - hex_ % COLUMNS))
        if foe.prey and distance <= charge:
            fire.charge = max(fire.charge, foe.stake)
        if foe.charges and distance <= foe.pace + charge:
            fire.charged = 1.0

    def _shoot(self, fire: Exchange, foe: Foe, hex_: int, still: bool) -> None:
        if foe.seen[hex_]:
            distance = GRID.distance(foe.hex, hex_)
            volley = foe.standing if still else foe.moving if GRID.in_front(foe.hex, foe.facing, hex_) else foe.flanking
            worth = foe.stake * visibility(self.murk, distance)
            fire.now = max(fire.now, worth * share_of(volley.harm(distance), foe.teams))
            fire.later = max(fire.later, worth * share_of(foe.standing.harm(distance), foe.teams))
        if foe.seen_next[hex_]:
            distance = GRID.distance(foe.next_hex, hex_)
            fire.ahead += (
                foe.stake * visibility(self.murk, distance) * share_of(foe.standing.harm(distance), foe.teams) / 2
            )

    def _suffer(self, fire: Exchange, foe: Foe, hex_: int) -> None:
        distance, onward = GRID.distance(foe.hex, hex_), self.routes.onward[hex_]
        volley = foe.threat_in_cover if self.battle.table.conceals[hex_] else foe.threat
        if foe.seen[hex_]:
            fire.threat += visibility(self.murk, distance) * volley.harm(distance)
        if foe.pace:
            closed = max(1, distance - foe.pace)
            fire.threat_moving += visibility(self.murk, closed) * volley.harm(closed) / 2
        if onward != hex_ and self.platoon.side == ALLIES and (foe.pace or foe.seen[onward]):
            closed = max(1, GRID.distance(foe.hex, onward) - foe.pace)
            fire.threat_ahead += visibility(self.murk, closed) * foe.threat.harm(closed)
