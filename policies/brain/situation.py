"""One platoon's view of the battle: its circumstances, the known enemy, and the goals. Nothing hidden enters it."""

from typing import Final, final

from policies.brain.ground import Ground, ranges_from
from policies.brain.scoring import CIRCUMSTANCES, circumstance
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.position import ASSAULT, Battle
from scenarios.rhine.battle.rules.assault import can_hit
from scenarios.rhine.battle.rules.gunnery.estimates import BAIL_WORTH, LEAST_WORTH, Fire, fire_of
from scenarios.rhine.battle.rules.gunnery.volley import BULLETPROOF, CONCEALED, FLANK, GONE_TO_GROUND, MOVING
from scenarios.rhine.battle.rules.mission.exits import fit_to_leave
from scenarios.rhine.battle.rules.mission.key_ground import can_hold
from scenarios.rhine.battle.rules.morale import in_order_seen
from scenarios.rhine.battle.rules.sight import concealed, in_shelter
from scenarios.rhine.data.profiles import TOP, teams_in

ALWAYS: Final = circumstance("always")
TANKS: Final = circumstance("tanks")
RECCE: Final = circumstance("recce")
INFANTRY: Final = circumstance("infantry")
RIDING: Final = circumstance("riding")
GUNS: Final = circumstance("guns")
BATTERY: Final = circumstance("battery")
HQ: Final = circumstance("hq")
AUXILIARY: Final = circumstance("auxiliary")
GERMAN: Final = circumstance("german")
KEY_GROUND: Final = circumstance("key_ground")
EXITS: Final = circumstance("exits")
REARGUARD: Final = circumstance("rearguard")
EARLY: Final = circumstance("early")
LATE: Final = circumstance("late")
BEHIND_TIME: Final = circumstance("behind_time")
SPENT: Final = circumstance("spent")
HIDDEN: Final = circumstance("hidden")
DUG_IN: Final = circumstance("dug_in")
PINNED: Final = circumstance("pinned")
BRITTLE: Final = circumstance("brittle")
CHEAP: Final = circumstance("cheap")
MURK: Final = circumstance("murk")
BLIND: Final = circumstance("blind")
STRONGER: Final = circumstance("stronger")
WEAKER: Final = circumstance("weaker")
CLOSING_STEP: Final = circumstance("assault_step")
ANSWERING: Final = circumstance("answering")
# Before a platoon is on the table, only these apply.
DEPLOYING: Final = circumstance("deploying")
DEPLOYING_GERMAN: Final = circumstance("deploying_german")
DEPLOYING_ARMOUR: Final = circumstance("deploying_armour")
DEPLOYING_GUNS: Final = circumstance("deploying_guns")
DEPLOYING_REAR: Final = circumstance("deploying_rear")
DEFENDER: Final = len(CIRCUMSTANCES)  # the shift of a defender's mask

# A platoon's cover from fire, as an index of COVER.
IN_THE_OPEN: Final = 0
SHELTERED: Final = 2
COVER: Final = [0, CONCEALED, CONCEALED | BULLETPROOF]
# In choosing the attack's goal, a point of defenders within NEAR hexes of it counts as so many turns of marching.
NEAR: Final = 4
OPPOSITION: Final = 0.002


def stake_in(platoon: Platoon) -> float:
    """In hundreds of points."""
    return max(platoon.value, LEAST_WORTH) / 100


def share_of(harm: float, teams: int) -> float:
    """The share of a platoon that `harm` takes, allowing for overkill."""
    return harm / (teams + harm / 2) if harm < 2 * teams else 1.0


def spare_teams(platoon: Platoon) -> int:
    """The loss of so many would put it below half strength."""
    return max(1, teams_in(platoon.fighters) - (teams_in(platoon.fielded & platoon.kind.fighters) - 1) // 2)


def chance_of(needed: int, expected: float) -> float:
    """Roughly, of at least so many hits."""
    ratio = expected / max(0.5, needed - 0.4)
    return ratio * ratio * ratio / (1 + ratio * ratio * ratio)


def is_runner(ground: Ground, platoon: Platoon) -> bool:
    """Whether it still counts towards the mission."""
    return can_hold(platoon) if ground.key_ground else fit_to_leave(platoon)


def blows(battle: Battle, striker: Platoon, victim: Platoon) -> float:
    """Roughly, the share of the victim that one round of close combat takes."""
    if not can_hit(striker, victim):
        return 0.0
    harm, armour = 0.0, victim.kind.teams[0].armour
    for team, group in striker.kind.groups:
        margin = team.tank_assault - armour[TOP] if victim.sort == "armour" else 7
        harm += teams_in(group & striker.working) * (min(6, max(0, margin - 1)) + BAIL_WORTH * (0 < margin < 7)) / 6
    rule = battle.book.mechanics.assault
    room: int = rule.slits if victim.sort == "bunker" else rule.frontage
    harm *= min(1.0, room / teams_in(striker.working)) * (7 - battle.book.skill_test[striker.skill]) / 6
    return share_of(harm, teams_in(victim.body))


@final
class Contact:
    """A known enemy, as one platoon sees it. The fire between them is looked up when it is first needed."""

    def __init__(self, battle: Battle, platoon: Platoon, enemy: Platoon) -> None:
        self.battle = battle
        self.platoon = platoon
        self.enemy = enemy
        self.hex = enemy.hex
        self.seen = battle.table.sight.row(enemy.hex)
        self.ranges = ranges_from(enemy.hex)
        self.range = enemy.kind.range
        self.has_flank = enemy.sort != "infantry"
        self.pace = enemy.mobility.open if enemy.sort != "gun" else 0
        self.teams = teams_in(enemy.body)
        self.stake = stake_in(enemy)
        self.urgency = 0.0  # how much it matters to the mission, from 0 to 1
        self.attention = 1.0  # the share of its fire that this platoon would draw
        self.prey = self.hunter = -1.0  # see `movement`
        self._fires: list[Fire | None] = [None] * 7

    def threat(self, cover: int) -> Fire:
        fire = self._fires[cover]
        if fire is None:
            fire = self._fires[cover] = fire_of(
                self.battle.book, self.enemy, self.enemy.body, self.platoon, COVER[cover]
            )
        return fire

    def fire(self, moving: bool, flank: bool) -> Fire:
        battle, enemy, fire = self.battle, self.enemy, self._fires[3 + moving + 2 * flank]
        if fire is None:
            conditions = CONCEALED * concealed(battle, enemy) | GONE_TO_GROUND * enemy.gone_to_ground
            conditions |= BULLETPROOF * in_shelter(battle, enemy) | MOVING * moving | FLANK * flank
            fire = fire_of(battle.book, self.platoon, self.platoon.working, enemy, conditions)
            self._fires[3 + moving + 2 * flank] = fire
        return fire


@final
class Front:
    """How things stand at one goal."""

    def __init__(self) -> None:
        self.soonest = 9.0  # the turns until an attacker can be there
        self.cost = 0.0  # of attacking it, in turns
        self.friends = 0  # the other platoons of this side that hold or shut it
        self.enemies = 0


@final
class Situation:
    def __init__(self, battle: Battle, platoon: Platoon, ground: Ground) -> None:
        self.battle = battle
        self.platoon = platoon
        self.ground = ground
        self.wheels = platoon.on_wheels
        self.attacking = platoon.side == ground.attacker
        self.murk = battle.poor_visibility
        self.stake = stake_in(platoon)
        self.lanes = ground.lanes(platoon.mobility if platoon.hex >= 0 or not self.attacking else platoon.kind.riding)
        self.friends = [friend for friend in battle.platoons(platoon.side) if friend.hex >= 0 and friend is not platoon]
        # In order of appearance, so that not even a tie is settled by the secret German roster.
        enemies = in_order_seen(battle.known_enemies(platoon.side))
        self.contacts = [Contact(battle, platoon, enemy) for enemy in enemies]
        self.fronts = [Front() for _ in ground.goals]
        self.main = self._main_goal([*self.friends, platoon] if platoon.hex >= 0 else self.friends, enemies)
        for contact in self.contacts:
            self._size_up(contact)

    def _main_goal(self, ours: list[Platoon], theirs: list[Platoon]) -> int:
        """The one that the attack can most cheaply take."""
        ground, fronts = self.ground, self.fronts
        spearhead = [p for p in (ours if self.attacking else theirs) if p.kind.counts and p.sort != "gun"]
        for platoon in spearhead:
            turns = ground.lanes(platoon.mobility).turns
            for n, front in enumerate(fronts):
                front.cost += turns[n][platoon.hex] / len(spearhead)
                front.soonest = min(front.soonest, turns[n][platoon.hex])
        for platoon in ours + theirs:
            if ground.goal_at[platoon.hex] < len(fronts) and platoon is not self.platoon and can_hold(platoon):
                front = fronts[ground.goal_at[platoon.hex]]
                front.friends += platoon.side == self.platoon.side
                front.enemies += platoon.side != self.platoon.side
        main = 0
        for n, front in enumerate(fronts):
            for contact in self.contacts if self.attacking else ():
                if ground.goals[n].ranges[contact.hex] <= NEAR:
                    front.cost += OPPOSITION * 100 * contact.stake
            main = n if front.cost < fronts[main].cost else main
        return main

    def _size_up(self, contact: Contact) -> None:
        enemy, goal, others = contact.enemy, self.ground.goals[self.main], 0
        if self.attacking and can_hold(enemy):
            contact.urgency = 1 / (1 + max(0, goal.ranges[contact.hex] - goal.reach))
        elif not self.attacking and is_runner(self.ground, enemy):
            contact.urgency = 1 / (1 + self.ground.lanes(enemy.mobility).nearest[contact.hex])
        for friend in self.friends:
            others += contact.seen[friend.hex] > 0 and friend.known and contact.ranges[friend.hex] <= contact.range
        contact.attention = 1 / (1 + others)

    def cover_at(self, hex_: int) -> int:
        table, platoon = self.battle.table, self.platoon
        if (table.bulletproof[hex_] or (platoon.dug_in and hex_ == platoon.hex)) and not self.wheels:
            return SHELTERED
        return 1 if table.conceals[hex_] or self.murk else IN_THE_OPEN

    def mask(self) -> int:
        """The platoon's circumstances."""
        mask, role = DEPLOYING | DEPLOYING_GERMAN * (self.platoon.side == GERMANS), _role(self.platoon)
        if self.platoon.hex >= 0:
            mask = self._in_battle() | role
        elif role != INFANTRY:
            mask |= DEPLOYING_GUNS if role == GUNS else DEPLOYING_ARMOUR if role & (TANKS | RECCE) else DEPLOYING_REAR
        return mask if self.attacking else mask << DEFENDER

    def _in_battle(self) -> int:
        battle, platoon, ground = self.battle, self.platoon, self.ground
        left, ours, theirs = ground.last_turn - battle.turn, self.stake, 0.0
        for friend in self.friends:
            ours += stake_in(friend)
        for contact in self.contacts:
            theirs += contact.stake
        mask = ALWAYS | GERMAN * (platoon.side == GERMANS) | MURK * self.murk
        mask |= KEY_GROUND * ground.key_ground | EXITS * ground.exits | REARGUARD * ground.rearguard
        mask |= EARLY * (battle.turn <= 1) | LATE * (left <= 1) | SPENT * (not is_runner(ground, platoon))
        mask |= HIDDEN * platoon.hidden | DUG_IN * platoon.dug_in | PINNED * platoon.pinned | CHEAP * (self.stake < 1.5)
        mask |= BRITTLE * (spare_teams(platoon) == 1) | CLOSING_STEP * (battle.step == ASSAULT)
        mask |= BLIND if not theirs else STRONGER if ours > 2 * theirs else WEAKER if ours < 0.8 * theirs else 0
        return mask | BEHIND_TIME * (self.lanes.nearest[platoon.hex] > left) | ANSWERING * (len(battle.questions) > 0)


def _role(platoon: Platoon) -> int:
    kind = platoon.kind
    if kind.role == "hq" or not (kind.counts or kind.role == "bunker"):
        return HQ if kind.role == "hq" else AUXILIARY
    if platoon.mounted or kind.battery or kind.recce:
        return RIDING if platoon.mounted else BATTERY if kind.battery else RECCE
    return TANKS if kind.armoured else INFANTRY if platoon.sort == "infantry" else GUNS
