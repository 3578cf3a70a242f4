"""The table differs, and the player sets a visible fact right. Kills, morale and flight then follow the true facts.

No die is rolled, and nothing is hidden or found. A battle's ending is judged again on the corrected survivors.
"""

from dataclasses import dataclass, replace
from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, FLED, GERMANS, ON_TABLE, WAITING, WITH_OTHERS, Platoon
from scenarios.rhine.battle.position import ASSAULT, OVER, Battle
from scenarios.rhine.battle.rules import morale, turn
from scenarios.rhine.battle.rules.casualties import kill
from scenarios.rhine.battle.rules.mission import victory
from scenarios.rhine.battle.rules.morale import below_half
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop.position import Models, Stop, tabletop_of, tagged, visible
from scenarios.rhine.tabletop.rules import cards, losses, procedures
from scenarios.rhine.tabletop.rules.instructions import markers_of, order_models, standing, tell_confirmed
from scenarios.rhine.tabletop.rules.moves import room_near, snap
from scenarios.rhine.tabletop.rules.terrain.pieces import place

SMOKE: Final = {"allied-smoke": ALLIES, "german-smoke": GERMANS}
_MARKERS: Final = {
    "none": "is no marker",
    "mines": "are mines",
    "wire": "is wire",
    "obstacle": "is a tank obstacle",
    "allied-smoke": "is Allied smoke",
    "german-smoke": "is German smoke",
}


@dataclass(frozen=True, slots=True)
class Correction:
    models: Models
    relocated: bool = False  # otherwise it stays where it is, on the table or off
    gone: str | None = None  # where it has left the table for
    back: bool = False
    by: str | None = None  # who destroyed the teams `credited`
    credited: int = 0


def correct(battle: Battle, platoon: Platoon, correction: Correction) -> None:
    tabletop, before, was_weak = tabletop_of(battle), Models.of(platoon), below_half(platoon)
    _count_kills(battle, platoon, -1)
    _set_strength(platoon, correction.models)
    if correction.by is not None:
        tabletop.credit(platoon, correction.credited, correction.by)
    _count_kills(battle, platoon, 1)
    returns = platoon.place == FLED and _had_no_test(battle, platoon, before, was_weak)
    if not platoon.fighters or correction.gone:
        platoon.leave(correction.gone if correction.gone and platoon.fighters else DESTROYED)
    elif correction.relocated:
        _put(battle, platoon, correction.models.hex)
    elif not platoon.on_table and (returns or correction.back or platoon.place == DESTROYED):
        _put(battle, platoon, tabletop.last_stood.get(platoon.tag, NOWHERE))
    _review_morale(battle, platoon, before, was_weak)
    _record(battle, platoon, before, correction.relocated)
    _tell(battle, platoon, before, returns)
    battle.selected = -1
    _review_card(battle, platoon)


def _had_no_test(battle: Battle, platoon: Platoon, before: Models, was_weak: bool) -> bool:
    """BAT-9.1, 9.2: whether the correction has taken away the reason for the test at which it fled."""
    if platoon.tag in tabletop_of(battle).fled_alone:
        return platoon.fighters.bit_count() > 1
    unhurt = _is_hurt(battle, platoon, before) and not _is_hurt(battle, platoon, Models.of(platoon))
    return was_weak and (unhurt or not below_half(platoon))


def _is_hurt(battle: Battle, platoon: Platoon, models: Models) -> bool:
    """Whether the models are fewer, or more are bailed out, than before the last step in which it came to harm."""
    alive, bailed = tabletop_of(battle).unshaken.get(platoon.tag, (models.alive, models.bailed))
    return models.alive.bit_count() < alive.bit_count() or models.bailed.bit_count() > bailed.bit_count()


def _count_kills(battle: Battle, platoon: Platoon, sign: int) -> None:
    """Add the platoon's lost teams to the kills of those who are credited with them, or take them off."""
    credits = tabletop_of(battle).credits.get(platoon.tag, ())
    for enemy in visible(battle):
        teams = sum(1 << n for n, tag in enumerate(credits) if tag == enemy.tag) & platoon.fielded & ~platoon.alive
        enemy.kills = max(0.0, round(enemy.kills + sign * platoon.kind.value(teams), 6)) if teams else enemy.kills


def _set_strength(platoon: Platoon, wanted: Models) -> None:
    for team in platoon.kind.members(platoon.alive & ~wanted.alive):
        kill(platoon, team)
    platoon.alive = alive = wanted.alive
    platoon.wrecks = tuple((team, hex_) for team, hex_ in platoon.wrecks if not alive >> team & 1 and hex_ != NOWHERE)
    platoon.captured, platoon.patched = platoon.captured & ~alive, platoon.patched & ~alive
    # A vehicle that was not stuck after all was never left behind.
    platoon.take_back((platoon.bailed | platoon.bogged) & ~(wanted.bailed | wanted.bogged))
    platoon.bailed, platoon.bogged = wanted.bailed & alive, wanted.bogged & alive
    if platoon.mounted and not wanted.mounted:
        platoon.parked = platoon.hex
    platoon.mounted = wanted.mounted and alive & platoon.kind.transports != 0
    platoon.pinned, platoon.facing = wanted.pinned and platoon.sort != "armour", wanted.facing
    platoon.dug_in = wanted.dug_in and not platoon.mounted


def _review_morale(battle: Battle, platoon: Platoon, before: Models, was_weak: bool) -> None:
    """BAT-9.1: one that now falls below half tests as this step ends. One whose losses are taken back does not."""
    unshaken = tabletop_of(battle).unshaken
    if platoon.shaken and platoon.tag in unshaken:
        platoon.shaken = _is_hurt(battle, platoon, Models.of(platoon))
    elif below_half(platoon) and not was_weak and battle.turn:
        platoon.shaken, unshaken[platoon.tag] = True, (before.alive, before.bailed)


def _put(battle: Battle, platoon: Platoon, hex_: int) -> None:
    if hex_ == NOWHERE or platoon.kind.role == "medical":
        platoon.place = WITH_OTHERS if platoon.kind.role == "medical" else WAITING
        return
    tabletop = tabletop_of(battle)
    tabletop.moves.pop(platoon.tag, None)
    hex_ = snap(battle, platoon, hex_, room_near(battle, platoon, hex_))
    platoon.parked = hex_ if platoon.parked == platoon.hex else platoon.parked
    platoon.place, platoon.hex = ON_TABLE, hex_
    tabletop.fled_alone = tuple(tag for tag in tabletop.fled_alone if tag != platoon.tag)
    for german in battle.germans:
        if german.hidden and german.hex == hex_:
            _shift(battle, german)


def _shift(battle: Battle, german: Platoon) -> None:
    """Move a hidden platoon aside in secret. To refuse the hex, or to show the platoon, would let corrections scout."""
    taken = {other.hex for other in battle.allies + battle.germans}
    free = [hex_ for hex_ in battle.table.passable(range(GRID.size)) if hex_ not in taken]
    german.hex = german.parked = min(
        free, key=lambda hex_: (GRID.distance(german.hex, hex_), not battle.table.conceals[hex_], -hex_)
    )


def _record(battle: Battle, platoon: Platoon, before: Models, relocated: bool) -> None:
    """Note how the models now stand. A move that awaits its card still gets one, unless the platoon was moved."""
    tabletop, now = tabletop_of(battle), Models.of(platoon)
    start = tabletop.sheet(platoon).came_from
    if platoon.on_table:
        tabletop.last_stood[platoon.tag] = platoon.hex
    else:
        tabletop.moves.pop(platoon.tag, None)
    if start is None or relocated or not platoon.on_table:
        tabletop.laid[platoon.tag] = now
        if start is not None:
            tabletop.note(platoon, came_from=None)
        return
    changed = {
        name: getattr(now, name) for name in now.__dataclass_fields__ if getattr(now, name) != getattr(before, name)
    }
    tabletop.note(platoon, came_from=replace(start, **changed))
    if platoon.tag in tabletop.laid:
        tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], **changed)


def _tell(battle: Battle, platoon: Platoon, before: Models, returns: bool) -> None:
    where = f", {place(tabletop_of(battle), platoon.hex)}" if platoon.on_table else ""
    state = platoon.kind.spoken(platoon.alive) + where
    battle.tell("correction", "", "The table differs: {} now has {}.", platoon, state, platoon=platoon.tag)
    if platoon.on_table and before.hex == NOWHERE and battle.step != OVER:
        why = "had no morale test to take, so it has not fled" if returns else "has not left the battle"
        where = standing(tabletop_of(battle), platoon, platoon.hex, platoon.facing)
        order_models(battle, platoon, f"{platoon} {why}. Put it back, {where}.", back=True)


def _review_card(battle: Battle, corrected: Platoon | None) -> None:
    """The card in hand is worded afresh, or withdrawn if its order can no longer be carried out."""
    tabletop = tabletop_of(battle)
    if corrected is not None:
        losses.keep_only(battle, corrected, corrected.alive * corrected.on_table)
    if (card := tabletop.card) is None:
        return
    platoon, target = tagged(battle, card.platoon), cards.target_of(battle, card)
    if platoon.on_table and (target is None or procedures.is_possible(battle, cards.procedure_of(card))):
        before = tabletop.roll
        cards.deal(battle, card)
        if before and (
            not tabletop.roll or (before.kind, before.platoon) != (tabletop.roll.kind, tabletop.roll.platoon)
        ):
            tabletop.losses = ()
    else:
        tabletop.card, tabletop.roll, tabletop.losses = None, None, ()
        cards.withdraw(battle, platoon)


def set_marker(battle: Battle, hex_: int, marker: str) -> None:
    """Put a marker down, or take one up. Works that are still hidden are never taken up."""
    if marker in SMOKE:
        battle.smoke += ((hex_, SMOKE[marker]),)
    elif marker != "none":
        battle.works, battle.found = {**battle.works, hex_: marker}, tuple(sorted({*battle.found, hex_}))
    elif any(screened == hex_ for screened, _ in battle.smoke):
        battle.smoke = tuple(screen for screen in battle.smoke if screen[0] != hex_)
    elif hex_ in battle.found:
        battle.works = {other: work for other, work in battle.works.items() if other != hex_}
        battle.found = tuple(other for other in battle.found if other != hex_)
    tabletop = tabletop_of(battle)
    tabletop.markers = markers_of(battle)
    what, where = _MARKERS[marker], place(tabletop, hex_)
    battle.tell("correction", "", "The table differs: there {} {}.", what, where, platoon=None)
    _review_card(battle, None)


def score_or_play_on(battle: Battle) -> None:
    stop = tabletop_of(battle).stop
    if ending := _ending_now(battle):
        victory.score(battle, ending, victory.losses(battle, GERMANS, victory.ENDINGS[ending][0]))
    elif stop is not None:
        _play_on(battle, stop)


def _ending_now(battle: Battle) -> str | None:
    """How the battle ends on the corrected facts, if it does. A sudden win by the other side would have come first."""
    ending, sudden = tabletop_of(battle).ending, victory.sudden_ending(battle)
    if sudden and victory.ENDINGS[sudden][0] != victory.ENDINGS[ending][0]:
        return sudden
    return ending if _holds(battle, ending) else sudden


def _holds(battle: Battle, ending: str) -> bool:
    stop = tabletop_of(battle).stop
    if ending in (victory.ALLIED_MORALE, victory.GERMAN_MORALE):
        commander_is_back = stop is not None and stop.leaderless and morale.commander_of(battle, battle.side)
        return morale.company_below_half(battle, battle.side) and not commander_is_back
    if stop is not None and stop.step == ASSAULT and ending == victory.ending_after_turn(battle):
        return True
    return ending == victory.WITHDRAWAL or (ending == victory.CONCESSION and victory.untenable(battle))


def _play_on(battle: Battle, stop: Stop) -> None:
    tabletop = tabletop_of(battle)
    tell_confirmed(battle, battle.encounter.forces[0].seat, "The survivors are right", reveals=True)
    battle.tell("battle_resumed", "", "With those survivors the battle is not over after all. Play on.")
    battle.step, tabletop.ending, tabletop.stop = stop.step, "", None
    if stop.moment == victory.AFTER_STEP:
        turn.next_step(battle)
    elif stop.moment == victory.AT_START:
        turn.start_turn(battle)
