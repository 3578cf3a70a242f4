"""Scoring shots, charges and the answers to them."""

from typing import Final

from policies.brain.scoring import Sheet, feature
from policies.brain.situation import Contact, Situation, blows, chance_of, share_of, spare_teams, stake_in
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import artillery, shooting
from scenarios.rhine.battle.rules.assault import can_hit, defenders_of, may_assault
from scenarios.rhine.battle.rules.gunnery.estimates import Fire, fire_of, harm_per_hit
from scenarios.rhine.battle.rules.sight import concealed, conditions_of
from scenarios.rhine.data.profiles import teams_in

FIRES: Final = feature("fires", "no better shot is likely to come")
BOMBARDS: Final = feature("bombards", "the target is worth a bombardment")
KILLS: Final = feature("kills", "its fire will tell there")
WEARS: Final = feature("wears", "its fire will tell there")
BREAKS: Final = feature("breaks", "one more blow may break that platoon")
BEHEADS: Final = feature("beheads", "without its commander the company may break")
SILENCES: Final = feature("silences", "that platoon is dangerous")
STOPS: Final = feature("stops", "that platoon is in the fight for {goal}")
HALTS: Final = feature("halts", "breaking that platoon may decide the fight for {goal}")
HITS_EXTRA: Final = feature("hits_extra")
PILES_ON: Final = feature("piles_on", "it joins the fire on a platoon that is already hard hit")
PINS: Final = feature("pins", "to pin that platoon down")
PINS_AT_GOAL: Final = feature("pins_at_goal", "to pin that platoon down in the fight for {goal}")
PINS_CLOSE: Final = feature("pins_close", "to pin that platoon down before it comes to close quarters")
LIES_LOW: Final = feature("lies_low", "firing would only bring {foe} down on it")
WAITS: Final = feature("waits", "it holds its fire until {enemy} comes closer")
SAVES_CHARGE: Final = feature("saves_charge", "it saves itself for an assault")
SMOKES: Final = feature("smokes")
BLINDS: Final = feature("blinds", "blinding that platoon saves more than shells would kill")
SPOTS: Final = feature("spots", "the others will then hit it more easily")
CHARGES: Final = feature("charges")
CHARGE_GAIN: Final = feature("charge_gain", "it should hurt them badly")
CHARGE_CLEARS: Final = feature("charge_clears", "to drive the enemy from {goal}")
CHARGE_TRAPS: Final = feature("charge_traps", "what cannot get away will be captured")
CHARGE_FIRE: Final = feature("charge_fire", "-an assault would be shot down on the way in")
CHARGE_REPLY: Final = feature("charge_reply", "-an assault would cost more than it took")
CHARGE_BOGS: Final = feature("charge_bogs", "-its vehicles would bog down in an assault")
FIGHTS_ON: Final = feature("fights_on", "it can give as good as it gets")
CORNERED: Final = feature("cornered", "it cannot get all its teams away")
HOLDS_ON: Final = feature("holds_on", "it must not give up {goal}")
DISENGAGES: Final = feature("disengages", "the ground is not worth the fire")
DODGES: Final = feature("dodges", "the fire would cost more than the ground")


def _chance(need: int) -> float:
    return max(0, min(6, 7 - need)) / 6


def _hits(fire: Fire, distance: int) -> float:
    hits = 0.0
    for burst in fire.bursts(distance):
        hits += burst.dice * burst.chance
    return hits


def _contact(situation: Situation, number: int) -> Contact:
    return next(contact for contact in situation.contacts if contact.enemy.number == number)


def weigh_shots(situation: Situation, sheet: Sheet, legal: list[int]) -> None:
    battle, platoon = situation.battle, situation.platoon
    for action in legal:
        verb, number = act.VERBS.split(action)
        if verb == act.HOLD:
            _note_holding(situation, sheet)
        elif verb == act.FIRE:
            contact = _contact(situation, number)
            fire = fire_of(
                battle.book, platoon, platoon.working, contact.enemy, conditions_of(battle, platoon, contact.enemy)
            )
            distance = contact.ranges[platoon.hex]
            pins = chance_of(battle.book.pinning_hits - contact.enemy.hits, _hits(fire, distance))
            sheet.note(FIRES, 1.0)
            _note_harm(situation, sheet, contact, fire.harm(distance), 1.0 if platoon.kind.fuel else pins)
        elif verb == act.BOMBARD or verb == act.STRIKE:
            _note_shells(situation, sheet, _contact(situation, number), verb == act.STRIKE)
        elif verb == act.SMOKE:
            contact = _contact(situation, number)
            sheet.note(SMOKES, 1.0)
            sheet.note(BLINDS, _menace(situation, contact) * all(hex_ != contact.hex for hex_, _ in battle.smoke))
        else:
            contact = _contact(situation, number)
            sheet.note(
                SPOTS, sum([contact.seen[p.hex] * (not p.done) * stake_in(p) for p in situation.friends], 0.0) / 4
            )
        sheet.close(action)


def _note_holding(situation: Situation, sheet: Sheet) -> None:
    battle, platoon, nearest, reply, charge = situation.battle, situation.platoon, 12, 0.0, 0.0
    for contact in situation.contacts:
        distance = contact.ranges[platoon.hex]
        nearest = min(nearest, distance)
        if contact.seen[platoon.hex]:
            reply += contact.attention * contact.threat(situation.cover_at(platoon.hex)).harm(distance)
        if distance <= battle.book.charge + 1 and not platoon.moved and may_assault(platoon):
            charge = max(charge, charge_worth(battle, platoon, contact.enemy))
    if platoon.hidden or (platoon.gone_to_ground and concealed(battle, platoon)):
        sheet.note(LIES_LOW, share_of(reply, teams_in(platoon.body)) * situation.stake)
    sheet.note(WAITS, platoon.hidden * nearest / 8)
    sheet.note(SAVES_CHARGE, charge)


def _note_shells(situation: Situation, sheet: Sheet, contact: Contact, by_air: bool) -> None:
    battle, platoon, enemy = situation.battle, situation.platoon, contact.enemy
    barrage, spotter = artillery.barrage_of(platoon), None if by_air else artillery.spotter_for(battle, platoon, enemy)
    if barrage is None or spotter is None:
        planes = artillery.planes_of(battle)
        finds, each = _chance(artillery.ranging_score(battle, enemy)), _chance(planes.hit)
        hit = artillery.from_above(battle, enemy, planes.anti_tank, planes.firepower)
    else:
        finds = min(1.0, 1.5 * _chance(artillery.spotting_score(battle, spotter, enemy)))
        each = _chance(battle.book.skill_test[platoon.skill])
        hit = artillery.from_above(battle, enemy, barrage.anti_tank, barrage.firepower)
    hits = each * artillery.under_template(battle, enemy)
    sheet.note(BOMBARDS, 1.0)
    harm = finds * hits * harm_per_hit(hit, enemy.kind.first_of(enemy.body))
    _note_harm(situation, sheet, contact, harm, finds * chance_of(1, hits))


def _menace(situation: Situation, contact: Contact) -> float:
    """The stake in the enemy's best shot."""
    worst, enemy = 0.0, contact.enemy
    for friend in [situation.platoon, *situation.friends]:
        distance = contact.ranges[friend.hex]
        if contact.seen[friend.hex] and distance <= contact.range:
            harm = fire_of(situation.battle.book, enemy, enemy.body, friend, 0).harm(distance)
            worst = max(worst, share_of(harm, teams_in(friend.body)) * stake_in(friend))
    return worst


def _note_harm(situation: Situation, sheet: Sheet, contact: Contact, harm: float, pins: float) -> None:
    enemy, share = contact.enemy, share_of(harm, contact.teams)
    breaks = share_of(harm, spare_teams(enemy))
    sheet.note(KILLS, share * contact.stake)
    sheet.note(WEARS, share)
    sheet.note(BREAKS if enemy.kind.counts else BEHEADS if enemy.kind.role == "hq" else HITS_EXTRA, breaks)
    sheet.note(SILENCES, share * _menace(situation, contact))
    sheet.note(STOPS, share * contact.urgency)
    sheet.note(HALTS, breaks * contact.urgency * contact.urgency)
    sheet.note(PILES_ON, share * (enemy.shaken or enemy.stuck != 0))
    if enemy.sort != "armour" and enemy.sort != "bunker" and not enemy.pinned:
        sheet.note(PINS, pins * contact.stake)
        sheet.note(PINS_AT_GOAL, pins * contact.urgency)
        close = situation.battle.book.charge + 1
        sheet.note(PINS_CLOSE, pins * any(contact.ranges[p.hex] <= close for p in situation.friends))


def _repulse(battle: Battle, platoon: Platoon, enemy: Platoon, firers: list[Platoon]) -> tuple[float, float]:
    """The chance that defensive fire stops a charge, and the share of the platoon that it takes."""
    harm = hits = 0.0
    for firer in firers:
        if firer.known and firer.working:
            fire = fire_of(
                battle.book, firer, firer.working, platoon, shooting.defensive_conditions(battle, firer, enemy)
            )
            harm, hits = harm + fire.harm(1), hits + _hits(fire, 1)
    stopped = chance_of(2, harm) if platoon.sort == "armour" else chance_of(battle.book.pinning_hits, hits)
    return stopped, share_of(harm, teams_in(platoon.body))


def charge_worth(battle: Battle, platoon: Platoon, enemy: Platoon) -> float:
    """A first guess at what a charge would gain, if anything."""
    if not can_hit(platoon, enemy):
        return 0.0
    stopped, loss = _repulse(battle, platoon, enemy, [enemy])
    return max(0.0, (1 - stopped) * blows(battle, platoon, enemy) * stake_in(enemy) - loss * stake_in(platoon) / 2)


def _trapped(platoon: Platoon) -> float:
    """The share of it that would be captured if it broke off."""
    return 1.0 if platoon.sort == "gun" or not platoon.can_move else teams_in(platoon.stuck) / teams_in(platoon.body)


def weigh_charge(situation: Situation, sheet: Sheet, action: int) -> None:
    battle, platoon, contact = situation.battle, situation.platoon, _contact(situation, action - act.CHARGE)
    stopped, loss = _repulse(battle, platoon, contact.enemy, defenders_of(battle, contact.enemy, contact.hex))
    sheet.note(CHARGES, 1.0)
    sheet.note(CHARGE_FIRE, loss * situation.stake)
    sheet.note(CHARGE_BOGS, platoon.on_wheels * battle.table.going[contact.hex] * situation.stake / 4)
    _note_melee(situation, sheet, contact, 1 - stopped)
    sheet.close(action)


def _note_melee(situation: Situation, sheet: Sheet, contact: Contact, closes: float) -> None:
    battle, platoon, enemy = situation.battle, situation.platoon, contact.enemy
    share = blows(battle, platoon, enemy)
    sheet.note(CHARGE_GAIN, closes * share * contact.stake)
    sheet.note(CHARGE_CLEARS, closes * contact.urgency * contact.urgency)
    sheet.note(CHARGE_TRAPS, closes * _trapped(enemy) * contact.stake)
    sheet.note(CHARGE_REPLY, closes * (1 - share) * blows(battle, enemy, platoon) * situation.stake)


def weigh_answers(situation: Situation, sheet: Sheet, legal: list[int]) -> None:
    """Whether to strike back, or whether to disengage."""
    platoon, contact = situation.platoon, _contact(situation, situation.battle.questions[0].enemy)
    for action in legal:
        if action == act.COUNTERATTACK:
            sheet.note(FIGHTS_ON, 1.0)
            sheet.note(CORNERED, _trapped(platoon) * situation.stake)
            _note_melee(situation, sheet, contact, 1.0)
        elif action == act.DISENGAGE:
            harm = contact.threat(situation.cover_at(platoon.hex)).harm(contact.ranges[platoon.hex])
            sheet.note(DISENGAGES, 1.0)
            sheet.note(DODGES, share_of(harm, teams_in(platoon.body)))
        if action == act.COUNTERATTACK or action == act.STAND:
            sheet.note(HOLDS_ON, 1.0 * (situation.ground.goal_at[platoon.hex] < len(situation.fronts)))
        sheet.close(action)
