"""Airstrikes, the flak that meets them, and bridges."""

from scenarios.race_for_victory.casualties import eliminate
from scenarios.race_for_victory.fire import bombard, result_of, roll_shot
from scenarios.race_for_victory.ground import GRID, RHINE, ranges
from scenarios.race_for_victory.profiles import HE, SEATS, SIDES, SOVIETS
from scenarios.race_for_victory.race import AIR, Race
from scenarios.race_for_victory.shots import (
    Shot,
    engages,
    extra_dice,
    flak_weapon,
    in_weather,
    need_at,
    shot_at,
)
from scenarios.race_for_victory.units import Unit
from umpire_ai.toolkit import counted


def bombs_bridge(race: Race, side: int, hex_: int) -> bool:
    """RFV-51: by the option, a strike attacks a standing bridge that no friend is on."""
    stands = hex_ in race.ground.bridges and hex_ not in race.fallen
    return race.terms.bridges and stands and all(unit.side != side for unit in race.ground_units_in(hex_))


def strike_points(race: Race, side: int) -> list[int]:
    """In no order: each hex with an enemy or a bridge to attack."""
    bridges = [bridge for bridge in race.ground.bridges if bombs_bridge(race, side, bridge)]
    return list(dict.fromkeys([unit.hex for unit in race.on_map(1 - side)] + bridges))


def flak_shot(race: Race, gunner: Unit, hex_: int) -> Shot | None:
    """WAW-10.2: within its printed range, whatever is in the way, and even if it is spent."""
    weapon = flak_weapon(gunner) if gunner.on_ground and not gunner.disrupted else None
    if weapon is None or ranges(hex_)[gunner.hex] > weapon.range:
        return None
    dice, need = weapon.dice + extra_dice(race, gunner), need_at(race, weapon, ranges(hex_)[gunner.hex])
    return shot_at(race, weapon, dice, need, race.book.aircraft, 0)


def quarry_in(race: Race, side: int, hex_: int) -> Unit | None:
    """WAW-10.4: the side's aircraft attack the most valuable enemy in the hex, counting passengers."""
    best: Unit | None = None
    for unit in race.units:
        if unit.hex == hex_ and unit.side != side and (best is None or race.value_of(unit) > race.value_of(best)):
            best = unit
    return best


def bombs(race: Race, target: Unit) -> Shot | None:
    """WAW-10.4, RFV-36: AP on a vehicle, and HE on anything else."""
    aircraft = race.book.aircraft
    for weapon in reversed(aircraft.weapons):
        if engages(race, weapon, target.kind):
            need = in_weather(race, aircraft, weapon.need)
            return shot_at(race, weapon, weapon.dice, need, target.kind, race.ground.cover[target.hex])
    return None


def bridge_bombs(race: Race) -> Shot:
    """RFV-51: HE, with no saves."""
    aircraft = race.book.aircraft
    weapon = next(weapon for weapon in aircraft.weapons if weapon.sort == HE)
    return Shot(weapon, weapon.dice, in_weather(race, aircraft, weapon.need), 0, 6)


def strike(race: Race, side: int, hex_: int) -> int:
    """Returns the hits on the aircraft, up to two. WAW-10.3: one cancels its attack."""
    if race.narrating:
        text = f"An airstrike by {SIDES[side]} comes in on {race.ground.name_of(hex_)}."
        race.tell("airstrike", "WAW-10.4", text, hex=GRID.label(hex_))
    harm = _meet_flak(race, side, hex_)
    if harm:
        return harm
    target = quarry_in(race, side, hex_)
    if target is not None and (shot := bombs(race, target)) is not None:
        bombard(race, shot, target, "Airstrike", "WAW-10.4" + " RFV-36" * target.kind.flies + " RFV-27" * race.rain)
    if bombs_bridge(race, side, hex_):
        _bomb_bridge(race, hex_)
    return 0


def _meet_flak(race: Race, side: int, hex_: int) -> int:
    harm = 0
    for gunner in race.on_ground(1 - side):
        shot = flak_shot(race, gunner, hex_)
        if shot is not None and harm < 2:
            hits, unsaved = roll_shot(race, shot)
            harm = min(2, harm + unsaved)
            if race.narrating:
                fate = (" It is damaged.", " It is shot down.")[harm - 1] if unsaved else ""
                text = f"{gunner.title} fires at the aircraft, {result_of(shot, hits, unsaved)}{fate}"
                race.tell("flak", "WAW-10.2 WAW-10.3", text, counter=gunner.listing.id)
    return harm


def _bomb_bridge(race: Race, hex_: int) -> None:
    """RFV-52, RFV-53: it falls if the dice are less than all the hits that it has had."""
    ground, index = race.ground, race.ground.bridges.index(hex_)
    hits = roll_shot(race, bridge_bombs(race))[0]
    race.bridge_hits = [had + hits * int(n == index) for n, had in enumerate(race.bridge_hits)]
    total = race.bridge_hits[index]
    falls = hits > 0 and (race.roll_2d6() if ground.bank[hex_] == RHINE else race.dice.roll()) < total
    if race.narrating:
        text = (
            f"{ground.name_of(hex_)} takes {counted(hits, 'hit')}, making {total}: it {'falls' if falls else 'stands'}."
        )
        race.tell("bridge", "RFV-52 RFV-51 RFV-53", text, hex=GRID.label(hex_), hits=total, falls=falls)
    if falls:
        race.fallen = sorted([*race.fallen, hex_])
        race.holders[hex_] = 0
        for unit in race.ground_units_in(hex_):
            eliminate(race, unit, "RFV-52", "goes down with the bridge")


def turn_round(race: Race, side: int, harm: int) -> None:
    """RFV-33 to RFV-35: the chit goes back into the cup, or on to the turn track."""
    delay = race.roll_as(race.book.rolls.aircraft["soviets" if side == SOVIETS else "nato"][harm])
    if delay:
        race.air_due = sorted([*race.air_due, (side, race.turn + delay)])
    else:
        race.cup = sorted([*race.cup, AIR + side])
    if race.narrating:
        rule = "RFV-35" if side != SOVIETS else "RFV-34" if harm else "RFV-33"
        text = f"The airstrike chit {f'is out until turn {race.turn + delay}' if delay else 'goes back into the cup'}."
        race.tell("air_delay", rule, text, side=SEATS[side], turns=delay)
