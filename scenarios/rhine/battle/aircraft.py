"""Allied air support, German fighters and flak."""

from scenarios.rhine.battle.artillery import from_above, rain_down, ranging_score
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.detection import reveal
from scenarios.rhine.battle.own_dice import FLAK, PILOTS, any_passes, entered
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.profiles import teams_in
from scenarios.rhine.schema import PlaneSpec
from umpire_ai.toolkit import counted


def planes_of(battle: Battle) -> PlaneSpec:
    rule = battle.book.mechanics.aircraft
    return rule.british if battle.encounter.forces[0].nation == "british" else rule.american


def call_aircraft(battle: Battle) -> None:
    """BAT-6.1: roll the pool, which then loses a die, though never its last. Nothing flies at night."""
    if not battle.air_dice or battle.night:
        return
    rule = battle.book.mechanics.aircraft
    arrive = battle.dice.successes(battle.air_dice, rule.arrive_on) > 0
    battle.air_dice = max(1, battle.air_dice - 1)
    if not arrive:
        battle.tell("aircraft", "BAT-6.1", "No aircraft answer the call.", aircraft=0)
        return
    battle.flight = battle.dice.on_table(rule.flight_by_die)
    text = "{} overhead: {}."
    battle.tell(
        "aircraft",
        "BAT-6.1",
        text,
        planes_of(battle).name,
        counted(battle.flight, "aircraft", "aircraft"),
        aircraft=battle.flight,
    )
    if battle.fighter_dice:
        _intercept(battle)


def _intercept(battle: Battle) -> None:
    """BAT-6.2."""
    caught = battle.dice.successes(battle.fighter_dice, battle.book.mechanics.aircraft.intercept_on) > 0
    battle.fighter_dice = max(1, battle.fighter_dice - 1)
    if caught:
        battle.flight = 0
    text = "German fighters drive the flight off." if caught else "German fighters fail to intercept."
    battle.tell("interception", "BAT-6.2", text, intercepted=caught)


def air_targets(battle: Battle) -> list[Platoon]:
    """BAT-6.3: pilots will not attack close to friends."""
    if not battle.flight:
        return []
    too_close = battle.book.mechanics.aircraft.danger_close
    friends = [ally.hex for ally in battle.on_table(ALLIES)]
    return [t for t in battle.known_enemies(ALLIES) if all(GRID.distance(t.hex, hex_) > too_close for hex_ in friends)]


def air_strike(battle: Battle, target: Platoon) -> None:
    """BAT-6.3: after the flak, range in once. One aircraft re-rolls hits, and three re-roll misses."""
    planes, battle.smoke_first = planes_of(battle), False
    battle.tell("air_strike", "BAT-6.3", "{} dive on {}.", planes.name, target, target=target.tag)
    for gun in sorted(battle.on_table(GERMANS), key=lambda platoon: platoon.hex):
        _flak(battle, gun, target)
    flight, battle.flight = battle.flight, 0
    if not flight:
        return
    need = ranging_score(battle, target)
    found = any_passes(battle, PILOTS, None, target, 1, need)
    battle.tell(
        "ranging",
        "BAT-6.3",
        "The pilots {} their target, needing {}+.",
        "find" if found else "lose",
        need,
        ranged_in=found,
    )
    if found:
        hit = from_above(battle, target, planes.anti_tank, planes.firepower)
        rain_down(battle, target, planes.hit, flight - 2, hit, None, "BAT-6.3")


def _flak(battle: Battle, gun: Platoon, target: Platoon) -> None:
    """BAT-6.4: each hit that passes a firepower test downs an aircraft."""
    weapons = gun.kind.teams[0].weapons
    if not (battle.flight and weapons and weapons[0].anti_air and gun.working) or gun.pinned or gun.mounted:
        return
    if GRID.distance(gun.hex, target.hex) > weapons[0].range:
        return
    reveal(battle, gun, "RFR-17.5", "Opening fire")
    gun.fired = True
    dice, need = weapons[0].rof * teams_in(gun.working), battle.book.mechanics.aircraft.flak_hits_on
    outcome = entered(battle, FLAK, gun, None, dice, need, weapons[0].firepower)
    if outcome is None:
        downed = min(battle.flight, battle.dice.successes(battle.dice.successes(dice, need), weapons[0].firepower))
    else:
        downed = outcome.score
    battle.flight -= downed
    battle.report(gun, "flak", "BAT-6.4", "fires at the aircraft, and downs {}.", downed or "none", downed=downed)
