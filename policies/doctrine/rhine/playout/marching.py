"""The playout commander's moves: a handful of hexes, weighed for progress, fire and danger."""

from __future__ import annotations

from typing import Final, final

from policies.doctrine.rhine.playout.drill import Drill
from policies.doctrine.rhine.playout.firing import enemies_of, share_of, stake_in
from policies.doctrine.rhine.playout.lanes import Ground, Lanes
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import MOVEMENT, Battle
from scenarios.rhine.battle.rules import reach
from scenarios.rhine.battle.rules.gunnery.estimates import fire_of
from scenarios.rhine.battle.rules.gunnery.volley import BULLETPROOF, CONCEALED, GONE_TO_GROUND, MOVING
from scenarios.rhine.battle.rules.movement import can_dig_in, can_mount
from scenarios.rhine.battle.rules.sight import concealed, in_shelter
from scenarios.rhine.battle.rules.victory import fit_to_break_through
from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES, NOWHERE
from scenarios.rhine.data.profiles import teams_in

# The share of the enemy's fire that still tells on a platoon in cover, and on one that is dug in.
IN_COVER: Final = 0.7
DUG_IN: Final = 0.3
# No direct fire matters beyond this many hexes, nor beyond this many in poor visibility.
FURTHEST: Final = 14
MURK: Final = 9


@final
class Contact:
    """A known enemy, as one platoon sees it. Its fire is looked up only once a hex in its sight is weighed."""

    __slots__ = ("enemy", "hex", "seen", "exchange")

    def __init__(self, battle: Battle, enemy: Platoon) -> None:
        self.enemy = enemy
        self.hex = enemy.hex
        self.seen = battle.table.sight.row(enemy.hex)
        self.exchange: Exchange | None = None


@final
class Exchange:
    """The fire between a platoon and an enemy."""

    __slots__ = ("teams", "stake", "moving", "standing", "threat")

    def __init__(self, battle: Battle, platoon: Platoon, enemy: Platoon, drill: Drill) -> None:
        cover = (
            (CONCEALED if concealed(battle, enemy) else 0)
            | (GONE_TO_GROUND if enemy.gone_to_ground else 0)
            | (BULLETPROOF if in_shelter(battle, enemy) else 0)
        )
        self.teams = teams_in(enemy.body)
        self.stake = stake_in(enemy, drill)
        self.moving = fire_of(battle.book, platoon, platoon.working, enemy, cover | MOVING)
        self.standing = fire_of(battle.book, platoon, platoon.working, enemy, cover)
        self.threat = fire_of(battle.book, enemy, enemy.body, platoon, 0)


@final
class Outlook:
    """What one platoon weighs its hexes by."""

    __slots__ = ("battle", "platoon", "drill", "lanes", "contacts", "murk", "haste", "goal", "exposure", "wheels")

    def __init__(self, battle: Battle, platoon: Platoon, drill: Drill, lanes: Lanes) -> None:
        self.battle = battle
        self.platoon = platoon
        self.drill = drill
        self.lanes = lanes
        self.murk = battle.poor_visibility
        self.contacts = [
            Contact(battle, enemy)
            for enemy in enemies_of(battle, platoon)
            if GRID.distance(enemy.hex, platoon.hex) <= FURTHEST
        ]
        self.haste = _haste(battle, platoon, drill, lanes) if platoon.side == ALLIES else 0.0
        self.goal = NOWHERE if platoon.side == ALLIES else _interception(battle, platoon, drill)
        self.exposure = drill.danger * platoon.value / teams_in(platoon.body)
        self.wheels = platoon.on_wheels

    def score(self, hex_: int, doubling: bool) -> float:
        table, drill, staying = self.battle.table, self.drill, hex_ == self.platoon.hex
        attack = threat = 0.0
        for contact in self.contacts:
            distance = GRID.distance(contact.hex, hex_) if contact.seen[hex_] else HEXES
            if distance < (MURK if self.murk else HEXES):
                fire = contact.exchange
                if fire is None:
                    fire = contact.exchange = Exchange(self.battle, self.platoon, contact.enemy, drill)
                sight = 1 - distance / MURK if self.murk else 1.0
                standing = fire.standing.harm(distance)
                now = standing if staying else 0.0 if doubling else fire.moving.harm(distance)
                harm = sight * (now + drill.fire_next_turn * standing)
                attack = max(attack, share_of(harm, fire.teams) * fire.stake)
                threat += sight * fire.threat.harm(distance)
        shelter = DUG_IN if staying and self.platoon.dug_in else IN_COVER if table.conceals[hex_] else 1.0
        score = attack - self.exposure * threat * shelter * (2 if doubling else 1) + drill.cover * table.conceals[hex_]
        if self.wheels and not staying:
            score -= drill.bogging * table.going[hex_]
        if self.goal != NOWHERE:
            score -= drill.closing * GRID.distance(self.goal, hex_)
        return score - self.haste * self.lanes.turns[hex_]


def _haste(battle: Battle, platoon: Platoon, drill: Drill, lanes: Lanes) -> float:
    """What a turn's progress is worth. It reckons on the shortest battle, not on this world's length."""
    if not fit_to_break_through(platoon):
        return drill.idle_progress
    slack = battle.book.shortest_battle - battle.turn + 1 - lanes.turns[platoon.hex]
    return drill.progress + drill.urgency * min(2.0, max(0.0, 1.5 - slack))


def _interception(battle: Battle, platoon: Platoon, drill: Drill) -> int:
    """Where the nearest runner is heading."""
    goal, nearest = NOWHERE, HEXES
    for enemy in battle.allies:
        if enemy.on_table and not enemy.kind.battery and fit_to_break_through(enemy):
            ahead = enemy.hex + COLUMNS * int(drill.lead * enemy.mobility.open)
            ahead = min(ahead, HEXES - COLUMNS + enemy.hex % COLUMNS)
            if (distance := GRID.distance(platoon.hex, ahead)) < nearest:
                goal, nearest = ahead, distance
    return goal


def movement_order(battle: Battle, platoon: Platoon, drill: Drill, ground: Ground) -> int:
    """Also the free recce move."""
    if battle.step == MOVEMENT:
        if platoon.side == ALLIES and fit_to_break_through(platoon) and reach.way_out(battle, platoon) is not None:
            return act.EXIT
        if not platoon.changes and (change := _change_of_transport(battle, platoon)) != act.HOLD:
            return change
    if not _stays_put(platoon) and (hex_ := _best_hex(battle, platoon, drill, ground)) != NOWHERE:
        return act.GO + hex_
    digs = platoon.hidden and battle.step == MOVEMENT and not platoon.changes and not platoon.kind.battery
    return act.DIG_IN if digs and can_dig_in(platoon) else act.HOLD


def _change_of_transport(battle: Battle, platoon: Platoon) -> int:
    if platoon.mounted:
        return act.HOLD if platoon.can_move and platoon.side == ALLIES else act.DISMOUNT
    runs = platoon.side == ALLIES and platoon.kind.counts and not platoon.kind.battery and not platoon.dug_in
    return act.MOUNT if runs and can_mount(platoon) and not battle.known_enemies(ALLIES) else act.HOLD


def _stays_put(platoon: Platoon) -> bool:
    fights = platoon.kind.counts or platoon.sort == "armour" or (platoon.side == ALLIES and platoon.mounted)
    return not fights or platoon.kind.battery > 0 or platoon.sort == "gun" or platoon.pinned or not platoon.can_move


def _best_hex(battle: Battle, platoon: Platoon, drill: Drill, ground: Ground) -> int:
    """Of those that it may go to; NOWHERE if it does better to stay."""
    lanes = ground.lanes(platoon.mobility)
    outlook, choice = Outlook(battle, platoon, drill, lanes), NOWHERE
    best = outlook.score(platoon.hex, False)
    best += (drill.stay_hidden if platoon.hidden else 0.0) + (drill.stay_dug_in if platoon.dug_in else 0.0)
    for hex_ in lanes.moves(platoon.side, battle.night, platoon.hex, reach.allowances(battle, platoon)):
        score = outlook.score(hex_, False)
        if score > best and reach.path_to(battle, platoon, hex_) is not None:
            choice, best = hex_, score
    if platoon.side == ALLIES and battle.step == MOVEMENT and reach.may_double(battle, platoon):
        for hex_ in lanes.dashes(platoon.hex):
            score = outlook.score(hex_, True)
            if score > best and reach.double_to(battle, platoon, hex_) is not None:
                choice, best = hex_, score
    return choice
