"""Which weapon fires at what, with how many dice, and needing what."""

from typing import Final, final

from scenarios.race_for_victory.ground import ranges
from scenarios.race_for_victory.odds import Odds, odds_of
from scenarios.race_for_victory.profiles import HE, INFANTRY, MISSILE, SAM, VEHICLE, UnitType, Weapon
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.units import Unit

HARDEST: Final = 6


@final
class Shot:
    """An attack's dice, and the target's. Artillery has no weapon."""

    def __init__(self, weapon: Weapon | None, dice: int, need: int, save_dice: int, save: int) -> None:
        self.weapon, self.dice, self.need, self.save_dice, self.save = weapon, dice, need, save_dice, save

    @property
    def odds(self) -> Odds:
        return odds_of(self.dice, self.need, self.save_dice, self.save)


def shot_at(race: Race, weapon: Weapon | None, dice: int, need: int, quarry: UnitType, cover: int) -> Shot:
    """WAW-5.3: armour and cover save together. Infantry have only their cover, and what flies has none."""
    if quarry.sort == INFANTRY:
        return Shot(weapon, dice, need, cover, race.book.soft_save)
    return Shot(weapon, dice, need, quarry.armour + (0 if quarry.flies else cover), quarry.save)


def engages(race: Race, weapon: Weapon, quarry: UnitType) -> bool:
    """WAW-5.2. RFV-36, RFV-41: AP never attacks a helicopter. RFV-45: by the option, nor infantry."""
    if weapon.pierces:
        return quarry.sort == VEHICLE or (quarry.sort == INFANTRY and not race.terms.he_only)
    return quarry.flies if weapon.sort == SAM else quarry.sort != VEHICLE


def need_at(race: Race, weapon: Weapon, distance: int) -> int:
    """WAW-5.4, WAW-5.5: the hit number, or 0 if it is out of range."""
    if distance > weapon.longest or (weapon.sort == MISSILE and distance < race.book.missile_minimum):
        return 0
    if not weapon.gun:
        return weapon.need
    return weapon.need + (1 if distance > weapon.range else -1 if 2 * distance <= weapon.range else 0)


def in_weather(race: Race, firer: UnitType, need: int) -> int:
    """RFV-27."""
    return min(HARDEST, need + int(firer.flies and race.rain))


def best_shot(
    race: Race, firer: UnitType, extra: int, moving: bool, empty: bool, quarry: UnitType, distance: int, cover: int
) -> Shot | None:
    """The weapon that should hit most often, with `extra` dice. WAW-5.6: only guns fire on the move."""
    best: Weapon | None = None
    best_dice, best_need = 0, HARDEST
    for weapon in firer.weapons:
        if (moving and not weapon.gun) or (empty and weapon.sort == MISSILE) or not engages(race, weapon, quarry):
            continue
        need, dice = need_at(race, weapon, distance), weapon.dice + extra - int(moving)
        if need and dice * (7 - in_weather(race, firer, need)) > best_dice * (7 - best_need):
            best, best_dice, best_need = weapon, dice, in_weather(race, firer, need)
    return None if best is None else shot_at(race, best, best_dice, best_need, quarry, cover)


def extra_dice(race: Race, unit: Unit) -> int:
    """WAW-2.4, WAW-5.7."""
    return race.leadership(unit) - int(unit.reduced)


def sees(race: Race, watcher: Unit, hex_: int, aloft: bool) -> bool:
    sight, up = race.book.sight, race.aloft(watcher)
    return bool(sight.row(watcher.hex, up, aloft)[hex_]) and sight.clear(watcher.hex, up, hex_, aloft, race.clutter)


def can_fire(race: Race, unit: Unit) -> bool:
    """WAW-3.4, WAW-6.2, RFV-26."""
    return (
        unit.hex >= 0 and not unit.disrupted and 2 * unit.used <= unit.kind.move and not (unit.kind.flies and race.fog)
    )


def shot_between(race: Race, firer: Unit, target: Unit) -> Shot | None:
    """The shot that a unit which can fire has at an enemy on the map, if it has one."""
    distance = ranges(firer.hex)[target.hex]
    if distance > firer.kind.longest or not sees(race, firer, target.hex, race.aloft(target)):
        return None
    cover, moving = race.ground.cover[target.hex], firer.used > 0
    return best_shot(race, firer.kind, extra_dice(race, firer), moving, firer.empty, target.kind, distance, cover)


def targets_of(race: Race, firer: Unit) -> list[Unit]:
    if not can_fire(race, firer):
        return []
    return [enemy for enemy in race.on_map(1 - firer.side) if shot_between(race, firer, enemy) is not None]


def flak_weapon(unit: Unit) -> Weapon | None:
    """WAW-10.2: what a unit can fire at aircraft with."""
    for weapon in unit.kind.weapons:
        if weapon.sort == SAM or (weapon.sort == HE and unit.kind.flak):
            return weapon
    return None
