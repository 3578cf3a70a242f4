"""The table differs, and the player sets a visible platoon right. No die is rolled, and nothing is hidden or found."""

from dataclasses import replace

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import orders
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.casualties import kill
from scenarios.rhine.battle.platoon import DESTROYED, ON_TABLE, WAITING, WITH_OTHERS, Platoon
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop import answers, cards, losses
from scenarios.rhine.tabletop.moves import room_near
from scenarios.rhine.tabletop.pieces import place
from scenarios.rhine.tabletop.records import Models, tabletop_of, tagged


def correct(battle: Battle, platoon: Platoon, wanted: Models, gone: str | None, relocated: bool) -> None:
    """`gone` is where it has left the table for. Unless `relocated`, it stays where it is, on the table or off."""
    before = Models.of(platoon)
    _set_strength(platoon, wanted)
    if not platoon.fighters or gone:
        platoon.leave(gone if gone and platoon.fighters else DESTROYED)
    elif relocated or platoon.place == DESTROYED:
        _put(battle, platoon, wanted.hex if relocated else tabletop_of(battle).last_stood.get(platoon.tag, NOWHERE))
    _record(battle, platoon, before, relocated)
    where = f", {place(tabletop_of(battle), platoon.hex)}" if platoon.on_table else ""
    state = platoon.kind.listing(platoon.alive) + where
    battle.tell("correction", "", "The table differs: {} now has {}.", platoon, state, platoon=platoon.tag)
    battle.selected = -1
    _review_card(battle)


def _set_strength(platoon: Platoon, wanted: Models) -> None:
    for team in platoon.kind.members(platoon.alive & ~wanted.alive):
        kill(platoon, team)
    platoon.alive = alive = wanted.alive
    platoon.wrecks = tuple((team, hex_) for team, hex_ in platoon.wrecks if not alive >> team & 1 and hex_ != NOWHERE)
    platoon.captured, platoon.patched = platoon.captured & ~alive, platoon.patched & ~alive
    platoon.bailed, platoon.bogged = wanted.bailed & alive, wanted.bogged & alive
    if platoon.mounted and not wanted.mounted:
        platoon.parked = platoon.hex
    platoon.mounted = wanted.mounted and alive & platoon.kind.transports != 0
    platoon.pinned, platoon.facing = wanted.pinned and platoon.sort != "armour", wanted.facing
    platoon.dug_in = wanted.dug_in and not platoon.mounted


def _put(battle: Battle, platoon: Platoon, hex_: int) -> None:
    if hex_ == NOWHERE or platoon.kind.role == "medical":
        platoon.place = WITH_OTHERS if platoon.kind.role == "medical" else WAITING
        return
    tabletop_of(battle).moves.pop(platoon.tag, None)
    hex_ = room_near(battle, platoon, hex_)
    platoon.parked = hex_ if platoon.parked == platoon.hex else platoon.parked
    platoon.place, platoon.hex = ON_TABLE, hex_
    for german in battle.germans:
        if german.hidden and german.hex == hex_:
            _shift(battle, german)


def _shift(battle: Battle, german: Platoon) -> None:
    """It makes room in secret. To refuse the hex, or to show the platoon, would let corrections scout."""
    taken = {other.hex for other in battle.allies + battle.germans}
    free = [hex_ for hex_ in battle.table.passable(range(GRID.size)) if hex_ not in taken]
    german.hex = german.parked = min(
        free, key=lambda hex_: (GRID.distance(german.hex, hex_), not battle.table.conceals[hex_], -hex_)
    )


def _record(battle: Battle, platoon: Platoon, before: Models, relocated: bool) -> None:
    """A move that no card has yet shown is still to be shown, unless the platoon has been put elsewhere."""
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


def _review_card(battle: Battle) -> None:
    """The card in hand is worded afresh. An assault's is left, since its platoons are dragged as it is fought."""
    tabletop = tabletop_of(battle)
    if (card := tabletop.card) is None:
        return
    platoon, target = tagged(battle, card.platoon), cards.target_of(battle, card)
    if not platoon.on_table or (target is not None and not target.on_table):
        tabletop.card = None
        answers.accept_move(battle, platoon)
        losses.confirm(battle)
    elif target is None or (cards.verb_of(card) != act.CHARGE and card.attack in orders.orders_for(battle, platoon)):
        cards.deal(battle, card)
