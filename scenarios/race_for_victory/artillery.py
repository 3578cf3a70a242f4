"""Support missions: who has them, who may call them, and what they do."""

from scenarios.race_for_victory.fire import bombard
from scenarios.race_for_victory.ground import GRID, HEXES
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.shots import Shot, sees, shot_at
from scenarios.race_for_victory.units import (
    HEAVY_MISSION,
    KEPT_MISSIONS,
    MISSIONS,
    REDUCED_HQ,
    SMOKE_MISSION,
    Formation,
    Unit,
)


def in_stock(race: Race, side: int, mission: int) -> int:
    return race.stock[KEPT_MISSIONS * side + mission]


def sort_missions(race: Race, formation: Formation, smoke: int) -> None:
    """RFV-10, RFV-11: those that it arrived with are HE or smoke, as its owner chooses."""
    he, formation.unsorted = formation.unsorted - smoke, 0
    formation.missions = [he, smoke, 0]
    if race.narrating:
        text = f"Missions for {formation.kind.name}: {he} HE and {smoke} smoke."
        race.tell("missions", "RFV-10" if formation.kind.side else "RFV-11", text, formation=formation.kind.name)


def may_request(race: Race, formation: Formation) -> bool:
    """RFV-48: once a turn, for a formation with an HQ."""
    return race.terms.supreme_hq and formation.host >= 0 and not formation.asked


def request_modifier(race: Race, formation: Formation) -> int:
    """RFV-49."""
    return race.terms.reduced_hq if formation.hq == REDUCED_HQ else 0


def request(race: Race, formation: Formation, mission: int) -> None:
    """RFV-48: Supreme HQ assigns it if 2D6 is less than the formation's morale."""
    modifier, formation.asked = request_modifier(race, formation), True
    granted = race.roll_2d6() + modifier < formation.kind.morale
    if granted:
        race.stock[KEPT_MISSIONS * formation.kind.side + mission] -= 1
        formation.missions[mission] += 1
    if race.narrating:
        name = formation.kind.name
        text = f"Supreme HQ {'grants' if granted else 'refuses'} {name} one {MISSIONS[mission]} mission."
        race.tell("request", "RFV-48 RFV-46" + " RFV-49" * bool(modifier), text, formation=name, granted=granted)


def missions_on_call(race: Race, formation: Formation, mission: int) -> int:
    """RFV-46: without the option, any HQ draws straight on its side's stock."""
    return formation.missions[mission] + (0 if race.terms.supreme_hq else in_stock(race, formation.kind.side, mission))


def spotter(race: Race, formation: Formation) -> Unit | None:
    """WAW-11.1: the unit with the HQ, if the activated formation may call a mission now."""
    host = race.units[formation.host] if race.may_call and formation.host >= 0 else None
    return host if host is not None and host.hex >= 0 and not (host.disrupted or host.done) else None


def aim_points(race: Race, side: int, mission: int, eyes: Unit | None) -> list[int]:
    """In no order. A special event's mission needs no eyes."""
    hexes = range(HEXES) if mission == SMOKE_MISSION else dict.fromkeys([unit.hex for unit in race.on_ground(1 - side)])
    return [hex_ for hex_ in hexes if eyes is None or sees(race, eyes, hex_, False)]


def callable_missions(race: Race, formation: Formation) -> list[int]:
    eyes = spotter(race, formation)
    if eyes is None:
        return []
    held = [mission for mission in range(KEPT_MISSIONS) if missions_on_call(race, formation, mission)]
    return [each for each in held if each == SMOKE_MISSION or aim_points(race, eyes.side, each, eyes)]


def spend_mission(race: Race, formation: Formation, mission: int) -> None:
    """RFV-50: by the option, only one in an activation."""
    if formation.missions[mission]:
        formation.missions[mission] -= 1
    else:
        race.stock[KEPT_MISSIONS * formation.kind.side + mission] -= 1
    race.may_call = not race.terms.supreme_hq


def shell(race: Race, mission: int, target: Unit) -> Shot:
    base = race.book.base
    dice = base.heavy_dice if mission == HEAVY_MISSION else base.he_dice
    return shot_at(race, None, dice, base.artillery_hit, target.kind, race.ground.cover[target.hex])


def land(race: Race, mission: int, hex_: int) -> None:
    """WAW-11.2, WAW-11.3."""
    if mission == SMOKE_MISSION:
        race.smoke = [*race.smoke, (hex_, race.turn + 1)]
        race.redraw_clutter()
        if race.narrating:
            text = f"Smoke falls around {GRID.label(hex_)}, and lasts to the end of turn {race.turn + 1}."
            race.tell("smoke", "WAW-11.3", text, hex=GRID.label(hex_))
    else:
        what = "Heavy artillery" if mission == HEAVY_MISSION else "Artillery"
        rules = "WAW-11.2 RFV-50" if race.active >= 0 and race.terms.supreme_hq else "WAW-11.2"
        for target in race.ground_units_in(hex_):
            bombard(race, shell(race, mission, target), target, what, rules)


def thin_smoke(race: Race) -> None:
    if race.smoke:
        race.smoke = [screen for screen in race.smoke if screen[1] > race.turn]
        race.redraw_clutter()
