"""The menus of shots, smoke and charges."""

from typing import Final

from policies.doctrine.rhine.instinct.menu import POINTS, Menu, flag
from policies.doctrine.rhine.instinct.routes import Atlas
from policies.doctrine.rhine.playout.firing import PROTECTED, can_hurt, enemies_of, share_of
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.artillery import can_bombard
from scenarios.rhine.battle.assault import charge_path, may_assault
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.firetable import fire_of
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.shooting import defensive_conditions, may_shoot, smoke_need, smoke_rounds
from scenarios.rhine.battle.sight import conditions_of, in_shelter, screened, sees
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.battle.victory import fit_to_break_through
from scenarios.rhine.profiles import teams_in

FEATURES: Final[tuple[str, ...]] = (
    "acting", "share", "points", "stops", "stops_soon", "stops_now", "silences", "pins", "stuck", "commander",
    "distance", "shells", "smoke", "blinds", "cost",
)  # fmt: skip
# A bombardment's harm to troops in the open, and the share of a platoon's teams that hit in a charge.
BARRAGE: Final = 1.3
BLOWS: Final = 0.4


def shooting_menu(battle: Battle, atlas: Atlas, platoon: Platoon) -> Menu | None:
    menu = None
    for enemy in enemies_of(battle, platoon) if may_shoot(platoon) else []:
        for verb, harm in _shots(battle, platoon, enemy):
            menu = menu or _holding("allied_fire" if platoon.side == ALLIES else "german_fire", battle, platoon)
            menu.add(verb + enemy.number, _features(battle, atlas, platoon, enemy, verb, harm))
    return menu


def charge_menu(battle: Battle, atlas: Atlas, platoon: Platoon) -> Menu | None:
    menu = None
    for enemy in enemies_of(battle, platoon) if may_assault(platoon) else []:
        near = GRID.distance(platoon.hex, enemy.hex) <= battle.book.charge + 1
        if near and can_hurt(platoon, enemy) and charge_path(battle, platoon, enemy) is not None:
            harm = BLOWS * teams_in(platoon.working) * (PROTECTED if enemy.sort == "armour" else 1.0)
            menu = menu or _holding("allied_charge" if platoon.side == ALLIES else "german_charge", battle, platoon)
            menu.add(act.CHARGE + enemy.number, _features(battle, atlas, platoon, enemy, act.CHARGE, harm))
    return menu


def escape_menu(battle: Battle, atlas: Atlas, platoon: Platoon, firer: Platoon) -> Menu:
    """Recce under fire. The features are those of the shot."""
    menu = Menu("escape", battle, platoon)
    menu.add(act.STAND, [0.0] * len(FEATURES))
    menu.add(act.DISENGAGE, _features(battle, atlas, firer, platoon, act.FIRE, _harm(battle, firer, platoon)))
    return menu


def _holding(habit: str, battle: Battle, platoon: Platoon) -> Menu:
    menu = Menu(habit, battle, platoon)
    menu.add(act.HOLD, [0.0] * len(FEATURES))
    return menu


def _harm(battle: Battle, firer: Platoon, target: Platoon) -> float:
    fire = fire_of(battle.book, firer, firer.working, target, conditions_of(battle, firer, target))
    return fire.harm(GRID.distance(firer.hex, target.hex))


def _shots(battle: Battle, platoon: Platoon, enemy: Platoon) -> list[tuple[int, float]]:
    """Each verb with its harm."""
    shots = []
    if platoon.kind.battery and can_bombard(battle, platoon, enemy):
        shots.append((act.BOMBARD, BARRAGE * (PROTECTED if enemy.sort == "armour" or in_shelter(battle, enemy) else 1)))
    if sees(battle, platoon, enemy):
        if harm := _harm(battle, platoon, enemy):
            shots.append((act.FIRE, harm))
        smokes = platoon.side == ALLIES and not platoon.kind.battery and not screened(battle, enemy.hex, enemy.hex)
        if smokes and smoke_rounds(battle, platoon, enemy):
            shots.append((act.SMOKE, 0.0))
    return shots


def _features(battle: Battle, atlas: Atlas, platoon: Platoon, enemy: Platoon, verb: int, harm: float) -> list[float]:
    share, menace = share_of(harm, teams_in(enemy.body)), _menace(battle, enemy)
    stops, moves = share * flag(enemy.kind.counts), 1
    if enemy.side == ALLIES:
        stops = share_of(harm, spare_teams(enemy)) * flag(fit_to_break_through(enemy))
        moves = atlas.routes(battle, enemy.mobility).moves[enemy.hex]
    return [
        1.0,
        share,
        share * enemy.value / POINTS,
        stops,
        stops / moves,
        stops * flag(moves == 1 if enemy.side == ALLIES else enemy.sort == "gun"),
        share * menace,
        min(1.0, harm) * flag(enemy.sort != "armour" and not enemy.pinned),
        share * flag(enemy.working != enemy.body),
        share * flag(enemy.kind.role == "hq"),
        GRID.distance(platoon.hex, enemy.hex) / 8,
        flag(verb == act.BOMBARD),
        flag(verb == act.SMOKE),
        menace * _smoke_chance(battle, platoon, enemy) if verb == act.SMOKE else 0.0,
        _charge_cost(battle, platoon, enemy) if verb == act.CHARGE else 0.0,
    ]


def spare_teams(runner: Platoon) -> int:
    """How many teams it must lose to be unfit to break through; at least 1."""
    return max(1, teams_in(runner.fighters) - (teams_in(runner.fielded & runner.kind.fighters) - 1) // 2)


def _menace(battle: Battle, enemy: Platoon) -> float:
    """The largest share that it could take from a platoon that it knows of."""
    most, seen = 0.0, battle.table.sight.row(enemy.hex)
    for target in battle.known_enemies(enemy.side):
        if target.kind.counts and seen[target.hex]:
            harm = fire_of(battle.book, enemy, enemy.body, target, 0).harm(GRID.distance(enemy.hex, target.hex))
            most = max(most, share_of(harm, teams_in(target.body)))
    return most


def _smoke_chance(battle: Battle, platoon: Platoon, enemy: Platoon) -> float:
    misses, miss = 1.0, (smoke_need(battle, platoon, enemy) - 1) / 6
    for _ in range(smoke_rounds(battle, platoon, enemy)):
        misses *= miss
    return 1 - misses


def _charge_cost(battle: Battle, platoon: Platoon, enemy: Platoon) -> float:
    fire = fire_of(battle.book, enemy, enemy.working, platoon, defensive_conditions(battle, enemy, platoon))
    return share_of(fire.harm(1), teams_in(platoon.body))
