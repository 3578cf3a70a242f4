"""Scoring the hexes that a platoon could go to, and what it could do where it stands."""

from typing import Final, final

from policies.brain.combat import charge_worth
from policies.brain.ground import ranges_from
from policies.brain.scoring import Sheet, feature
from policies.brain.situation import SHELTERED, Contact, Situation, blows, is_runner, share_of, spare_teams
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import MOVEMENT
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.rules.assault import may_assault
from scenarios.rhine.battle.rules.mission.exits import exits_made, exits_needed, fit_to_leave
from scenarios.rhine.battle.rules.mission.key_ground import can_hold
from scenarios.rhine.battle.rules.reach import Path
from scenarios.rhine.battle.table import COLUMNS, GRID
from scenarios.rhine.data.profiles import teams_in

STAYS: Final = feature("stays", "no move betters its position")
STAYS_QUIET: Final = feature("stays_quiet", "no move betters its position")
DOUBLES: Final = feature("doubles", "-it is not worth the risk of doubling")
DOUBLES_NEAR: Final = feature("doubles_near", "-it is too near the enemy to double")
COVER: Final = feature("cover", "to be in cover")
SHELTER: Final = feature("shelter", "to have solid cover from fire")
OPENNESS: Final = feature("openness", "-to be harder to see")
ROAD: Final = feature("road", "to keep to the road")
BOGS: Final = feature("bogs", "-to keep out of bad going")
WORKS: Final = feature("works", "-to keep clear of the mines and wire")
CLEARS: Final = feature("clears", "the works are in the way")
FORWARD: Final = feature("forward", "to gain ground")
TO_OWN_GOAL: Final = feature("to_own_goal", "-to make for {goal}")
TO_MAIN_GOAL: Final = feature("to_main_goal", "-to join the fight for {main}")
TO_ANY_GOAL: Final = feature("to_any_goal", "-to make for {goal}")
FROM_GOAL: Final = feature("from_goal", "-to be close to {goal}")
LATE: Final = feature("late", "-time is short, and it must reach {goal}")
POISED: Final = feature("poised", "to be one move from {goal}")
SEES_GOAL: Final = feature("sees_goal", "to cover {main} with fire")
AT_GOAL: Final = feature("at_goal", "to hold {goal}")
ONLY_ONE: Final = feature("only_one", "nobody else holds {goal}")
DISPUTES: Final = feature("disputes", "the enemy must not be left in possession of {goal}")
SHUTS: Final = feature("shuts", "to bar {goal}")
PRESSES: Final = feature("presses", "to get in behind the German position")
SHOT: Final = feature("shot", "to bring its weapons to bear on {prey}")
URGENT_SHOT: Final = feature("urgent_shot", "to bring its weapons to bear on {prey}")
NEXT_SHOT: Final = feature("next_shot", "to have {prey} in its sights next turn")
WATCHES: Final = feature("watches", "to keep the enemy in view")
IN_RANGE: Final = feature("in_range", "to have {enemy} in range")
MAY_CHARGE: Final = feature("may_charge", "to be placed for an assault on {enemy}")
URGENT_CHARGE: Final = feature("urgent_charge", "to be placed for an assault on {enemy}")
DANGER: Final = feature("danger", "-to be less exposed to {foe}")
DANGER_DRAWN: Final = feature("danger_drawn", "-to be less exposed to {foe}")
DANGER_BREAKS: Final = feature("danger_breaks", "-fire from {foe} could break it")
LURKING: Final = feature("lurking", "-to be less exposed if the enemy moves up")
CHARGED: Final = feature("charged", "-to keep clear of an assault by {enemy}")
FROM_ENEMY: Final = feature("from_enemy", "-to close with {enemy}")
BESIDE_ENEMY: Final = feature("beside_enemy", "to press {enemy} closely")
FROM_PACK: Final = feature("from_pack", "-to keep up with the rest")
AHEAD_OF_PACK: Final = feature("ahead_of_pack", "-so as not to arrive alone")
WITH_HQ: Final = feature("with_hq", "to have the commander with his men")
DIGS: Final = feature("digs", "it has time to get under cover")
LEAVES: Final = feature("leaves")
LEAVES_FIT: Final = feature("leaves_fit", "it counts towards the mission")
LEAVES_LAST: Final = feature("leaves_last", "it is the last platoon needed")
MOUNTS: Final = feature("mounts", "it must get forward faster")
DISMOUNTS: Final = feature("dismounts", "it does better on foot here")
DISMOUNTS_NEAR: Final = feature("dismounts_near", "{enemy} is too near to stay in the transports")
DISMOUNTS_SEEN: Final = feature("dismounts_seen", "the transports are in the sights of {foe}")
DISMOUNTS_FAR: Final = feature("dismounts_far", "it is near enough to walk to {goal}")
# These are reasons only for a move that it chooses to make.
MARCHING: Final = (FORWARD, TO_OWN_GOAL, TO_MAIN_GOAL, TO_ANY_GOAL, LATE, FROM_ENEMY, FROM_PACK)

# How a platoon comes to be in a hex.
STILL: Final = 0
WALKING: Final = 1
DOUBLING: Final = 2
DIGGING: Final = 3
FAR: Final = 10  # hexes, beyond which an enemy is no nearer
MOST_TURNS: Final = 8.0
# The share of the danger that a platoon runs while it stays in hiding.
FOUND: Final = 0.4


@final
class Outlook:
    """Notes the features of the hexes where one platoon could end its move."""

    def __init__(self, situation: Situation, sheet: Sheet) -> None:
        battle, platoon, ground = situation.battle, situation.platoon, situation.ground
        self.situation = situation
        self.sheet = sheet
        self.teams = teams_in(platoon.body)
        self.spare = spare_teams(platoon)
        self.range = platoon.kind.range if platoon.working else 0
        barrage = platoon.kind.teams[0].barrage
        self.longest: int = self.range if barrage is None else barrage.range
        self.shoots = battle.step == MOVEMENT
        self.charge = battle.book.charge + 1
        self.charges = self.shoots and may_assault(platoon)
        self.holds = can_hold(platoon)
        self.hurries = is_runner(ground, platoon) and (situation.attacking or ground.rearguard)
        self.left = max(0, ground.last_turn - battle.turn)
        self.goal = self._own_goal()
        self.place = ground.goals[self.goal]
        self.turns = situation.lanes.turns[self.goal]
        self.main_turns = situation.lanes.turns[situation.main]
        self.view = battle.table.sight.row(ground.goals[situation.main].centre)
        self.pack = [p.hex for p in situation.friends if p.kind.counts and p.sort != "gun" and not p.kind.battery]
        self.led = [p.hex for p in situation.friends if (p.kind.role == "hq") != (platoon.kind.role == "hq")]
        self.centre = self._centre_of_pack()
        self.from_centre = ranges_from(max(0, self.centre))
        self.presses = (
            platoon.side == ALLIES and platoon.kind.counts and all(h < ground.pressed_from for h in self.pack)
        )
        self.nearest = FAR  # these two are of the hex last noted
        self.danger = 0.0

    def _own_goal(self) -> int:
        """An attacker's is near it and cheap for the force. A defender's is threatened, near and short of men."""
        situation, goal, least = self.situation, 0, 1e9
        for n, front in enumerate(situation.fronts):
            cost = 0.0 if situation.platoon.hex < 0 else situation.lanes.turns[n][situation.platoon.hex]
            cost = cost + 1.6 * front.cost if situation.attacking else cost / 2 + front.cost + front.friends / 2
            if cost < least:
                goal, least = n, cost
        return goal

    def _centre_of_pack(self) -> int:
        columns = rows = 0
        for hex_ in self.pack:
            columns, rows = columns + hex_ % COLUMNS, rows + hex_ // COLUMNS
        count = len(self.pack)
        return (2 * rows + count) // (2 * count) * COLUMNS + (2 * columns + count) // (2 * count) if count else -1

    def note(self, hex_: int, how: int) -> None:
        sheet, situation = self.sheet, self.situation
        table, cover = situation.battle.table, SHELTERED if how == DIGGING else situation.cover_at(hex_)
        if cover:
            sheet.note(COVER, table.conceals[hex_])
            sheet.note(SHELTER, cover == SHELTERED)
        sheet.note(OPENNESS, situation.ground.openness(hex_))
        sheet.note(ROAD, table.on_road[hex_])
        self._note_goals(hex_)
        self._note_friends(hex_)
        unseen = situation.platoon.hidden and (hex_ == situation.platoon.hex or situation.platoon.hex < 0)
        self._note_danger(hex_, cover, 2.0 if how == DOUBLING else FOUND if unseen else 1.0)
        if self.nearest < FAR + self.range:
            self._note_fire(hex_, how)
        if how == STILL:
            sheet.note(STAYS, 1.0)
            sheet.note(STAYS_QUIET, self.nearest / FAR)
        elif how == DOUBLING:
            sheet.note(DOUBLES, 1.0)
            sheet.note(DOUBLES_NEAR, 1 - self.nearest / FAR)

    def note_path(self, path: Path) -> None:
        battle, platoon = self.situation.battle, self.situation.platoon
        here, worst = platoon.hex, int(battle.encounter.weather == "rain")
        for hex_ in path:
            if platoon.on_wheels and battle.table.going[hex_] > worst and not battle.table.has_road(here, hex_):
                worst = battle.table.going[hex_]
            if battle.found and platoon.side == ALLIES and hex_ in battle.found:
                work = battle.works[hex_]
                self.sheet.note(CLEARS if works.flails_for(platoon, work) else WORKS, works.hinders(work, platoon))
            here = hex_
        self.sheet.note(BOGS, platoon.on_wheels * worst)

    def _note_goals(self, hex_: int) -> None:
        sheet, situation = self.sheet, self.situation
        ground, goal, turns = situation.ground, self.place, min(MOST_TURNS, situation.lanes.nearest[hex_])
        sheet.note(FORWARD, hex_ // COLUMNS / (4 if situation.platoon.side == ALLIES else -4))
        sheet.note(TO_OWN_GOAL, min(MOST_TURNS, self.turns[hex_]))
        sheet.note(TO_MAIN_GOAL, min(MOST_TURNS, self.main_turns[hex_]))
        sheet.note(TO_ANY_GOAL, turns)
        sheet.note(FROM_GOAL, min(4, max(0, goal.ranges[hex_] - goal.reach)) / 4)
        sheet.note(SEES_GOAL, self.view[hex_])
        sheet.note(POISED, turns < 1.01)
        if self.hurries:
            sheet.note(LATE, min(2.0, max(0.0, turns + 0.5 - self.left)))
        if self.presses:
            sheet.note(PRESSES, hex_ >= ground.pressed_from)
        if self.holds and ground.goal_at[hex_] < len(situation.fronts):
            front = situation.fronts[ground.goal_at[hex_]]
            sheet.note(AT_GOAL, 1.0)
            if not front.friends and (front.soonest < 1.2 or situation.attacking or not situation.contacts):
                sheet.note(
                    SHUTS if ground.goals[ground.goal_at[hex_]].is_exit else DISPUTES if front.enemies else ONLY_ONE,
                    1.0,
                )

    def _note_friends(self, hex_: int) -> None:
        if self.centre >= 0:
            self.sheet.note(FROM_PACK, max(0, self.from_centre[hex_] - 2) / 4)
            self.sheet.note(AHEAD_OF_PACK, min(2.0, max(0.0, self.turns[self.centre] - self.turns[hex_] - 0.5)))
        if any(other == hex_ for other in self.led):
            self.sheet.note(WITH_HQ, 1.0)

    def _note_danger(self, hex_: int, cover: int, dice: float) -> None:
        situation, sheet, nearest = self.situation, self.sheet, 99
        danger = drawn = lurking = charged = 0.0
        for contact in situation.contacts:
            distance = contact.ranges[hex_]
            nearest = min(nearest, distance)
            if distance <= contact.range and contact.seen[hex_]:
                harm = dice * contact.threat(cover).harm(distance)
                harm *= (1 + situation.ground.dim[distance]) / 2 if situation.murk else 1.0
                danger, drawn = danger + harm, drawn + harm * contact.attention
            elif distance <= contact.range + contact.pace and contact.pace:
                lurking += dice * contact.threat(cover).harm(max(1, distance - contact.pace))
            if distance <= contact.pace + self.charge and contact.pace:
                charged += self._hunter(contact)
        self.nearest, self.danger = min(FAR, nearest), share_of(danger, self.teams)
        sheet.note(FROM_ENEMY, self.nearest / 4)
        sheet.note(BESIDE_ENEMY, nearest <= self.charge)
        sheet.note(IN_RANGE, nearest <= self.longest)
        sheet.note(DANGER, self.danger * situation.stake)
        sheet.note(DANGER_DRAWN, share_of(drawn, self.teams) * situation.stake)
        sheet.note(DANGER_BREAKS, share_of(drawn, self.spare))
        sheet.note(LURKING, share_of(lurking, self.teams) * situation.stake)
        sheet.note(CHARGED, min(1.0, charged) * situation.stake)

    def _hunter(self, contact: Contact) -> float:
        if contact.hunter < 0:
            able = not contact.enemy.pinned and not contact.enemy.kind.battery
            contact.hunter = blows(contact.battle, contact.enemy, contact.platoon) if able else 0.0
        return contact.hunter

    def _note_fire(self, hex_: int, how: int) -> None:
        situation, sheet, watched = self.situation, self.sheet, 0
        moving = how != STILL or situation.platoon.moved
        shot = urgent = later = charge = urgent_charge = 0.0
        for contact in situation.contacts:
            distance, enemy = contact.ranges[hex_], contact.enemy
            watched += contact.seen[hex_]
            if distance <= self.range and contact.seen[hex_]:
                sight = situation.ground.dim[distance] if situation.murk and not enemy.fired else 1.0
                flank = contact.has_flank and not GRID.in_front(contact.hex, enemy.facing, hex_)
                share = sight * share_of(contact.fire(False, flank).harm(distance), contact.teams)
                later = max(later, share * contact.stake)
                if self.shoots and how != DOUBLING and share:
                    share = sight * share_of(contact.fire(moving, flank).harm(distance), contact.teams)
                    shot, urgent = max(shot, share * contact.stake), max(urgent, share * contact.urgency)
            if distance <= self.charge and self.charges and how <= WALKING:
                if contact.prey < 0:
                    contact.prey = charge_worth(contact.battle, contact.platoon, enemy)
                charge, urgent_charge = max(charge, contact.prey), max(urgent_charge, contact.prey * contact.urgency)
        sheet.note(WATCHES, min(3, watched) / 3)
        sheet.note(SHOT, shot)
        sheet.note(URGENT_SHOT, urgent)
        sheet.note(NEXT_SHOT, later)
        sheet.note(MAY_CHARGE, charge)
        sheet.note(URGENT_CHARGE, urgent_charge)

    def weigh_in_place(self, orders: list[int], nearest: int, danger: float) -> None:
        """Each order but digging in is a gain over the best move. `nearest` and `danger` are of where it stands."""
        sheet, battle, platoon = self.sheet, self.situation.battle, self.situation.platoon
        best, top = sheet.best, sheet.top
        for action in orders:
            if action == act.DIG_IN:
                self.note(platoon.hex, DIGGING)
                sheet.note(DIGS, 1.0)
            else:
                sheet.start_from(best, top)
            if action == act.EXIT:
                sheet.note(LEAVES_FIT if fit_to_leave(platoon) else LEAVES, 1.0)
                last = exits_made(battle, platoon.side) + fit_to_leave(platoon) >= exits_needed(battle, platoon.side)
                sheet.note(LEAVES_LAST, last)
            elif action == act.MOUNT or action == act.DISMOUNT:
                sign = 1.0 if action == act.DISMOUNT else -1.0
                sheet.note(DISMOUNTS if action == act.DISMOUNT else MOUNTS, 1.0)
                sheet.note(DISMOUNTS_NEAR, sign * (1 - nearest / FAR))
                sheet.note(DISMOUNTS_SEEN, sign * danger)
                sheet.note(DISMOUNTS_FAR, sign * min(4.0, self.turns[platoon.hex]))
            elif action != act.DIG_IN:
                sheet.note(CLEARS, 1.0)
            sheet.close(action)
