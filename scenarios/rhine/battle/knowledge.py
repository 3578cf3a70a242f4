"""What each side knows of a battle, and guessing the rest. The hidden Germans are guessed in guessing/."""

from typing import Any

from scenarios.rhine.battle.actions import PLATOONS_A_SIDE
from scenarios.rhine.battle.guessing.forces import STRAGGLER_PERCENT
from scenarios.rhine.battle.guessing.germans import expect, guess_germans
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, LATE
from scenarios.rhine.battle.position import CONTACT, SHOOTING, Battle
from scenarios.rhine.battle.rules.morale import in_order_seen
from scenarios.rhine.battle.rules.sight import roll_night_sight
from scenarios.rhine.battle.secrecy import without_secrets
from umpire_ai import Dice


def side_of(battle: Battle, seat: int) -> int:
    """A rival who is not in the battle watches it from the Allied side."""
    return GERMANS if seat == battle.encounter.german_seat else ALLIES


def redact(battle: Battle, seat: int) -> Battle:
    known = without_secrets(battle, side_of(battle, seat))
    if battle.result is None and side_of(battle, seat) == ALLIES:
        _hide_germans(known)
    return known


def _hide_germans(known: Battle) -> None:
    known.purse, known.unsited = None, ()
    known.works = {hex_: known.works[hex_] for hex_ in known.found}
    known.germans = in_order_seen([platoon for platoon in known.germans if not platoon.hidden])
    for platoon in known.germans:
        platoon.held, platoon.sight = False, 0
    if known.side == GERMANS:
        known.selected = -1


def secrets(battle: Battle, seat: int) -> dict[str, Any]:
    unknown: dict[str, Any] = {"dice": battle.dice.state}
    if len({limit for limit, _ in lengths(battle)}) > 1:
        unknown["turn_limit"] = battle.turn_limit
    if coming := battle.to_come(1 - side_of(battle, seat)):
        unknown["reinforcements"] = [[reserve.kind.key, reserve.turn, reserve.entry[0]] for reserve in coming]
    if side_of(battle, seat) == GERMANS:
        return unknown
    if battle.purse is not None and battle.encounter.cause == CONTACT:
        unknown["budget"] = battle.purse.budget
    if hidden := [[p.kind.key, p.alive, p.hex] for p in battle.germans if p.hidden]:
        unknown["hidden_platoons"] = hidden
    if buried := sorted([[hex_, work] for hex_, work in battle.works.items() if hex_ not in battle.found]):
        unknown["hidden_works"] = buried
    return unknown


def lengths(battle: Battle) -> list[tuple[int, int]]:
    """Each (turn limit, night turns) that fits what everyone has seen."""
    limits = [limit for limit in battle.mission.turns_by_die if limit >= battle.turn]
    if battle.light != "dusk":
        return [(limit, battle.night_turns) for limit in limits]
    pairs = [(limit, 1 + n) for limit in limits for n in range(battle.book.guide.light.night_turns_die)]
    if battle.nightfall:
        return [(limit, dark) for limit, dark in pairs if limit - dark + 1 == battle.nightfall]
    return [(limit, dark) for limit, dark in pairs if limit - dark + 1 > battle.turn]


def sample(known: Battle, seat: int, dice: Dice) -> Battle:
    battle = known.copy()
    battle.dice = dice
    if battle.result is not None:
        return battle
    battle.turn_limit, battle.night_turns = dice.pick(lengths(known))
    if side_of(battle, seat) == ALLIES:
        guess_germans(battle)
        if battle.step == SHOOTING and battle.side == GERMANS and battle.poor_visibility:
            for platoon in battle.on_table(GERMANS):
                roll_night_sight(battle, platoon)
    elif battle.script is not None:
        _guess_allied_reserves(battle, battle.script.estimates[ALLIES])
    return battle


def _guess_allied_reserves(battle: Battle, estimate: int) -> None:
    """More of what has been seen, up to the estimate. If no Ally is left, yet play goes on, more must be coming."""
    dice, fighters = battle.dice, [ally for ally in battle.allies if ally.kind.counts]
    left = estimate - battle.encounter.size - sum([a.kind.value(a.teams) for a in battle.allies if a.slot == LATE], 0.0)
    one_more = (battle.turn > 0 and not any(a.on_table for a in fighters)) or dice.percent(STRAGGLER_PERCENT)
    for _ in range((PLATOONS_A_SIDE - len(battle.allies)) // 4 if fighters else 0):
        like = dice.pick(fighters)
        if not one_more and 2 * left < like.kind.value(like.teams):
            break
        expect(battle, like)
        left, one_more = left - like.kind.value(like.teams), False
