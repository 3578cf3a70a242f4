"""The menus of moves and of deployments."""

from typing import Final

from policies.doctrine.rhine.instinct.menu import Menu
from policies.doctrine.rhine.instinct.routes import Atlas
from policies.doctrine.rhine.instinct.sites import Survey, fights
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import reach
from scenarios.rhine.battle.battle import ASSAULT, MOVEMENT, Battle
from scenarios.rhine.battle.movement import can_dig_in
from scenarios.rhine.battle.orders import move_cap
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.table import COLUMNS, HALFWAY, START_LINE
from scenarios.rhine.battle.victory import fit_to_break_through

# A playout weighs every hex that is within so many turns of the quickest, and only a sprinkling of the rest.
NEARLY_AS_QUICK: Final = 0.1


def move_menu(battle: Battle, atlas: Atlas, platoon: Platoon, thorough: bool) -> Menu | None:
    """Also recce and stormtrooper moves. None where the drill knows best."""
    cap = move_cap(battle, platoon)
    if not cap or not _manoeuvres(platoon) or _has_routine(battle, platoon):
        return None
    habit = "advance" if platoon.side == ALLIES else "stormtroop" if battle.step == ASSAULT else "defend"
    menu, survey = Menu(habit, battle, platoon), Survey(battle, atlas, platoon)
    menu.add(act.HOLD, survey.features(platoon.hex))
    if battle.step == MOVEMENT and not platoon.changes and can_dig_in(platoon):
        menu.add(act.DIG_IN, survey.features(platoon.hex, digging=True))
    walks = reach.destinations(battle, platoon, cap)
    for hex_ in walks if thorough else _shortlist(survey, walks):
        menu.add(act.GO + hex_, survey.features(hex_))
    if battle.step == MOVEMENT and (platoon.side != ALLIES or platoon.hex < HALFWAY):
        walked = set(walks)
        runs = [hex_ for hex_ in reach.doubles(battle, platoon) if hex_ not in walked]
        for hex_ in runs if thorough else _shortlist(survey, runs, 7):
            menu.add(act.GO + hex_, survey.features(hex_, doubling=True))
    return menu


def deployment_menu(battle: Battle, atlas: Atlas, platoon: Platoon) -> Menu | None:
    """The free hexes of the Allied start line."""
    if platoon.side != ALLIES or not fights(platoon) or platoon.kind.battery:
        return None
    menu, survey = Menu("deploy", battle, platoon), Survey(battle, atlas, platoon)
    for hex_ in reach.with_room(battle, platoon, battle.table.passable(START_LINE)):
        menu.add(act.GO + hex_, survey.features(hex_))
    return menu if menu.actions else None


def _manoeuvres(platoon: Platoon) -> bool:
    emplaced = platoon.sort == "gun" or (platoon.kind.battery > 0 and not platoon.kind.armoured)
    return fights(platoon) and not emplaced and platoon.can_move and not platoon.pinned


def _has_routine(battle: Battle, platoon: Platoon) -> bool:
    """A runner leaves when it can. Germans get down from their transports, and do not stormtroop out of hiding."""
    if battle.step != MOVEMENT:
        return platoon.hidden
    if platoon.side != ALLIES:
        return platoon.mounted and not platoon.changes
    return fit_to_break_through(platoon) and reach.way_out(battle, platoon) is not None


def _shortlist(survey: Survey, hexes: list[int], sparseness: int = 4) -> list[int]:
    if survey.platoon.side != ALLIES:
        return hexes if len(hexes) < 20 else [hex_ for hex_ in hexes if _sprinkled(hex_, sparseness)]
    turns, behind = survey.routes.turns, (survey.platoon.hex // COLUMNS) * COLUMNS
    quick = min([turns[hex_] for hex_ in hexes], default=0.0) + NEARLY_AS_QUICK
    return [h for h in hexes if turns[h] <= quick or (h >= behind and _sprinkled(h, sparseness))]


def _sprinkled(hex_: int, sparseness: int) -> bool:
    """True of one hex in `sparseness`, evenly spread."""
    return (hex_ % COLUMNS + 3 * (hex_ // COLUMNS)) % sparseness == 0
