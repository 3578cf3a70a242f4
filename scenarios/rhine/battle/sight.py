"""What one platoon can see of another, and so the circumstances of a shot."""

from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.battle.volley import (
    BULLETPROOF,
    CONCEALED,
    DOUBLED,
    FLANK,
    GONE_TO_GROUND,
    MOVING,
    PINNED,
    Shot,
    Troops,
    shot_of,
)
from scenarios.rhine.schema import hexes


def roll_night_sight(battle: Battle, platoon: Platoon) -> None:
    """BAT-7.2."""
    platoon.sight = hexes(battle.dice.roll() * battle.book.mechanics.movement.night_sight_per_pip)


def peer_into_the_murk(battle: Battle) -> None:
    """Each platoon of the side about to shoot learns how far it sees."""
    platoons = battle.on_table(battle.side)
    for platoon in platoons:
        roll_night_sight(battle, platoon)
    if battle.journal is not None and platoons:
        ranges = ", ".join([f"{platoon.tag or platoon.name} {platoon.sight}" for platoon in platoons])
        teller = battle.confide if battle.side == GERMANS else battle.tell
        teller("night_sight", "BAT-7.2" if battle.night else "RFR-6.4 BAT-7.2", "Sight, in hexes: {}.", ranges)


def screened(battle: Battle, here: int, there: int) -> bool:
    """BAT-5.4: smoke lies on the line, or at either end of it."""
    return any(hex_ in (here, there) or GRID.on_line(here, there, hex_) for hex_, _ in battle.smoke)


def sees(battle: Battle, viewer: Platoon, target: Platoon) -> bool:
    """BAT-3.1, 5.4, 7.2."""
    if not battle.table.sight.sees(viewer.hex, target.hex):
        return False
    distance = GRID.distance(viewer.hex, target.hex)
    if distance > viewer.sight and not target.fired and battle.poor_visibility:
        return False
    return distance <= battle.book.long_range or not screened(battle, viewer.hex, target.hex)


def concealed(battle: Battle, target: Platoon) -> bool:
    """BAT-3.2, 7.2, 11.1."""
    return target.dug_in or battle.table.conceals[target.hex] > 0 or battle.poor_visibility


def in_shelter(battle: Battle, target: Platoon) -> bool:
    """BAT-3.6: foxholes and buildings are bulletproof."""
    return not target.on_wheels and (target.dug_in or battle.table.bulletproof[target.hex] > 0)


def conditions_of(battle: Battle, firer: Platoon, target: Platoon) -> int:
    smoke = screened(battle, firer.hex, target.hex)
    # BAT-3.3: a hull gun must turn to fire behind it.
    turning = firer.kind.teams[0].hull_gun and not GRID.in_front(firer.hex, firer.facing, target.hex)
    return (
        (MOVING if firer.moved or turning else 0)
        | (PINNED if firer.pinned and firer.sort != "armour" else 0)
        | (CONCEALED if smoke or concealed(battle, target) else 0)
        | (GONE_TO_GROUND if smoke or target.gone_to_ground else 0)
        | (BULLETPROOF if in_shelter(battle, target) else 0)
        | (0 if GRID.in_front(target.hex, target.facing, firer.hex) else FLANK)
        | (DOUBLED if target.doubled else 0)
    )


def shot_at(battle: Battle, firer: Platoon, target: Platoon) -> Shot:
    return shot_of(GRID.distance(firer.hex, target.hex), conditions_of(battle, firer, target))


def guns_of(platoon: Platoon) -> Troops:
    return Troops(platoon.kind, platoon.working, platoon.skill)


def body_of(platoon: Platoon) -> Troops:
    return Troops(platoon.kind, platoon.body, platoon.skill)
