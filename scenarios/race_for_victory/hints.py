"""What a choice is likely to lead to."""

from typing import Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.air import bombs, bombs_bridge, quarry_in
from scenarios.race_for_victory.artillery import missions_on_call, request_modifier, shell
from scenarios.race_for_victory.assault import assault_dice, assault_need, partner_of
from scenarios.race_for_victory.fire import dice_of
from scenarios.race_for_victory.flood import UNREACHED
from scenarios.race_for_victory.ground import GRID, ranges
from scenarios.race_for_victory.movement import reach_of
from scenarios.race_for_victory.profiles import WEAPONS
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.shots import Shot, best_shot, extra_dice, sees, shot_between
from scenarios.race_for_victory.staff.appraisal import through_flak
from scenarios.race_for_victory.staff.officer import is_a_way_out
from scenarios.race_for_victory.staff.routes import field_to, position_of, route
from scenarios.race_for_victory.units import AIRSTRIKE, KEPT_MISSIONS, SMOKE_MISSION, Unit
from umpire_ai.toolkit import counted
from umpire_ai.toolkit.odds import spread

_POSTURES: Final = (
    "At full speed, stopping for little.",
    "Closing in, firing and assaulting.",
    "From cover to cover, keeping out of heavy fire.",
    "Nobody moves. Those with no target keep watch.",
)


def hint_for(race: Race, verb: int, which: int) -> str:
    if race.step in (steps.IN_HAND, steps.REACTING):
        return _for_unit(race, race.units[race.selected], verb, which)
    if race.step == steps.AIMING and verb == act.HEX and race.mission != SMOKE_MISSION:
        return _for_mission(race, which)
    if verb == act.ORDER:
        return _POSTURES[which] + (_by_way_of(race, which == act.RACE) if which != act.STAND else "")
    if verb == act.CALL:
        return f"{missions_on_call(race, race.formations[race.active], which)} left. Call it before any unit acts."
    if verb == act.REQUEST:
        formation = race.formations[which // KEPT_MISSIONS]
        below = formation.kind.morale - request_modifier(race, formation)
        return f"{sum(a + b < below for a in range(1, 7) for b in range(1, 7)) / 36:.0%} to be granted"
    return ""


def _by_way_of(race: Race, racing: bool) -> str:
    formation = race.formations[race.active]
    if not formation.kind.flies and field_to(race, formation.objective)[position_of(race, formation)] == UNREACHED:
        return " No bridge leads there."
    places = [race.ground.name_of(place) for place in route(race, formation, formation.objective)[:-1]]
    way = f" By {', '.join(places)}." * bool(places) + " Units leave the map there." * is_a_way_out(formation)
    return way * racing


def shot_odds(shot: Shot, target: Unit) -> str:
    odds = shot.odds
    if target.kind.flies:
        return f"{odds.one:.0%} to drive off, {odds.two:.0%} to shoot down"
    kill = (odds.three, odds.two, odds.one)[target.disrupted + target.reduced]
    return f"{odds.one:.0%} to hit, {kill:.0%} to eliminate"


def _for_unit(race: Race, unit: Unit, verb: int, which: int) -> str:
    if verb in (act.FIRE, act.PICK):
        firer, target = (unit, race.units[which]) if verb == act.FIRE else (race.units[which], unit)
        shot = shot_between(race, firer, target)
        assert shot is not None and shot.weapon is not None
        return f"{shot_odds(shot, target)}. {WEAPONS[shot.weapon.sort]}: {dice_of(shot)}"
    if verb == act.JOINT_ASSAULT:
        return _for_assault(race, [unit, partner_of(race, unit) or unit], GRID.step(unit.hex, which))
    if verb != act.HEX:
        return ""
    if reach_of(race, unit).costs[which] == UNREACHED:
        return _for_assault(race, [unit], which)
    reach, enemies = reach_of(race, unit), race.on_map(1 - unit.side)
    way = [hex_ for hex_ in reach.path_to(which) if hex_ != unit.hex]
    watching = sum(any(_threatens(race, enemy, unit, hex_) for hex_ in way) for enemy in enemies if not enemy.spent)
    there = sum(_threatens(race, enemy, unit, which) for enemy in enemies)
    danger = f"enemies who can fire on it: {watching} as it moves, {there} once there"
    return f"{reach.costs[which]} of {unit.kind.move} points; {danger if watching or there else 'out of fire'}"


def _threatens(race: Race, enemy: Unit, unit: Unit, hex_: int) -> bool:
    distance, extra = ranges(enemy.hex)[hex_], extra_dice(race, enemy)
    if enemy.disrupted or distance > enemy.kind.longest or (enemy.kind.flies and race.fog):
        return False
    armed = best_shot(race, enemy.kind, extra, False, enemy.empty, unit.kind, distance, 0) is not None
    return armed and sees(race, enemy, hex_, race.aloft(unit))


def _hit_chances(race: Race, units: list[Unit]) -> list[float]:
    chances = [1.0]
    for unit in units:
        ways = spread(assault_dice(race, unit), assault_need(race, unit))
        merged = [0.0] * (len(chances) + len(ways) - 1)
        for before, chance in enumerate(chances):
            for more, count in enumerate(ways):
                merged[before + more] += chance * count / sum(ways)
        chances = merged
    return chances


def _for_assault(race: Race, attackers: list[Unit], hex_: int) -> str:
    ours, theirs = _hit_chances(race, attackers), _hit_chances(race, race.ground_units_in(hex_))
    wins = sum(chance * sum(theirs[:hits]) for hits, chance in enumerate(ours))
    return f"{wins:.0%} to win, with {len(ours) - 1} dice against {len(theirs) - 1}"


def _for_mission(race: Race, hex_: int) -> str:
    air, parts = race.mission == AIRSTRIKE, []
    if air and through_flak(race, race.side, hex_) < 1:
        parts.append(f"{through_flak(race, race.side, hex_):.0%} to get through the flak")
    for unit in [quarry_in(race, race.side, hex_)] if air else race.ground_units_in(hex_):
        if unit and (shot := bombs(race, unit) if air else shell(race, race.mission, unit)):
            parts.append(f"{unit.listing.id}: {shot_odds(shot, unit)}")
    if air and bombs_bridge(race, race.side, hex_):
        parts.append(f"the bridge has {counted(race.bridge_hits[race.ground.bridges.index(hex_)], 'hit')}")
    return "; ".join(parts)
