"""Carrying out a move: bogging, works, ambushes and fog. Also digging in, transport, and the special moves."""

from scenarios.rhine.battle.clues import note_entered
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import RECCE, Battle
from scenarios.rhine.battle.rules.casualties import dismount, team_numbers
from scenarios.rhine.battle.rules.morale import skill_test
from scenarios.rhine.battle.rules.own_dice import BOGGING, DISENGAGE, entered
from scenarios.rhine.battle.rules.reach import Path, crowded, destinations, path_to
from scenarios.rhine.battle.rules.shooting import fire_defensively
from scenarios.rhine.battle.rules.sight import may_be_hiding, reveal
from scenarios.rhine.battle.rules.support import gather, leave_behind
from scenarios.rhine.battle.rules.works import MINES, WIRE, beats_a_lane, cross_mines, gets_over
from scenarios.rhine.battle.table import DIFFICULT, EASY, GERMAN_ZONE, GRID, IMPASSABLE, NOWHERE, VERY_DIFFICULT
from scenarios.rhine.data.profiles import teams_in
from scenarios.rhine.data.schema import INCHES_A_HEX


def move(battle: Battle, platoon: Platoon, path: Path, doubled: bool = False) -> None:
    reveal(battle, platoon, "RFR-17.5", "On the move")
    platoon.doubled = doubled
    rule = "BAT-8.1" if battle.step == RECCE else "BAT-2.1 BAT-7.1" if battle.night else "BAT-2.1"
    tell_move(battle, platoon, path, "BAT-2.3" if doubled else rule, "doubles" if doubled else "moves")
    if travel(battle, platoon, path) and battle.encounter.weather == "fog":
        drift(battle, platoon)


def tell_move(battle: Battle, platoon: Platoon, path: Path, rule: str, verb: str) -> None:
    if battle.journal is not None:
        labels = [GRID.label(hex_) for hex_ in (platoon.hex, *path)]
        # Getting through tells the Allies that no mines or ambush lie on the path.
        unknown = battle.script is not None or any(hex_ in GERMAN_ZONE for hex_ in path)
        scouts = platoon.side == ALLIES and may_be_hiding(battle) and unknown
        text = "{} from {} to {}."
        battle.report(platoon, "move", rule, text, verb, labels[0], labels[-1], path=labels, reveals=scouts)


def weather_check(battle: Battle, platoon: Platoon) -> None:
    """RFR-6.5, 6.6: vehicles check for bogging even if all that they do is drive off the table."""
    if platoon.on_wheels and (rule := weather_rule(battle, battle.table.map.on_road(platoon.hex))):
        bog_check(battle, platoon, DIFFICULT, rule)


def travel(
    battle: Battle, platoon: Platoon, path: Path, bogging: bool = True, reported: bool = False, bogged: int = 0
) -> bool:
    """Go hex by hex until something stops the platoon. Returns whether it arrived.

    A `reported` move was made on a real table, where the player has checked for bogging in all but wire.
    The vehicles that `bogged` are taken to have stuck in the first bad going.
    """
    start, worst = platoon.hex, EASY if bogging and not reported else IMPASSABLE
    platoon.moved, platoon.dug_in = True, False
    if not platoon.mounted:
        platoon.parked = NOWHERE
    for done, hex_ in enumerate(path):
        held = any(enemy.hex == hex_ for enemy in battle.platoons(1 - platoon.side))
        work = battle.works.get(hex_) if battle.works and platoon.side == ALLIES else None
        flailed = work is not None and not held and beats_a_lane(battle, platoon, hex_)
        work = None if flailed else work
        if held or (work and work != MINES and not gets_over(battle, platoon, hex_)):
            _halt(battle, platoon, start, path[:done])
            _ambush(battle, hex_, platoon)
            return False
        going, rule = going_into(battle, platoon, hex_, work)
        leave_behind(battle, platoon)
        platoon.facing = GRID.direction(platoon.hex, hex_)
        platoon.hex = hex_
        note_entered(battle, platoon)
        if bogged and going > EASY:
            platoon.bogged |= bogged & platoon.alive
        if going > worst:
            worst = going
            bog_check(battle, platoon, going, rule)
        elif reported and work == WIRE and platoon.on_wheels:
            reported = False
            bog_check(battle, platoon, DIFFICULT, "BAT-11.4")
        if (
            not platoon.can_move
            or (flailed and hex_ != path[-1])
            or (work == MINES and not cross_mines(battle, platoon))
        ):
            _halt(battle, platoon, start, path[: done + 1])
            return False
    gather(battle, platoon)
    return True


def _halt(battle: Battle, platoon: Platoon, start: int, passed: Path) -> None:
    """Stop in the last hex entered that has room."""
    if platoon.on_table:
        taken, stopped = crowded(battle, platoon), platoon.hex
        platoon.hex = next((hex_ for hex_ in reversed(passed) if hex_ not in taken), start)
        if platoon.parked == stopped:
            platoon.parked = platoon.hex
        battle.report_hex(platoon, "halt", "BAT-2.2", "gets no further than {}.", platoon.hex)
        gather(battle, platoon)


def _ambush(battle: Battle, hex_: int, victim: Platoon) -> None:
    """BAT-2.9: running into a hidden platoon draws its fire."""
    ambushers = [enemy for enemy in battle.platoons(1 - victim.side) if enemy.hex == hex_]
    for ambusher in sorted(ambushers, key=lambda enemy: enemy.kind.shares_hex):
        reveal(battle, ambusher, "BAT-2.9", "Ambush")
        fire_defensively(battle, ambusher, victim, "BAT-2.9", "ambushes")


def going_into(battle: Battle, platoon: Platoon, hex_: int, work: str | None) -> tuple[int, str]:
    """BAT-2.4, RFR-6.5, 6.6: how bad the step into `hex_` is for vehicles, and by which rule."""
    if not platoon.on_wheels:
        return EASY, ""
    by_road = battle.table.has_road(platoon.hex, hex_)
    going = max(EASY if by_road else battle.table.going[hex_], DIFFICULT if work == WIRE else EASY)
    if going == EASY and (rule := weather_rule(battle, by_road)):
        return DIFFICULT, rule
    return going, "BAT-2.4"


def weather_rule(battle: Battle, by_road: bool) -> str:
    """The rule by which the weather makes easy going difficult, if it does."""
    weather = battle.encounter.weather
    return "RFR-6.6" if weather == "rain" else "RFR-6.5" if weather == "snow" and not by_road else ""


def bog_need(battle: Battle, platoon: Platoon, going: int) -> int:
    """BAT-2.4: a 1 bogs a vehicle; very difficult going takes a skill test."""
    numbers = battle.book.mechanics.movement
    need = battle.book.skill_test[platoon.skill] if going >= VERY_DIFFICULT else numbers.bog_on + 1
    return need + (1 if platoon.working & platoon.kind.overloaded and need < 6 else 0)  # BAT-13.4


def bog_check(battle: Battle, platoon: Platoon, going: int, rule: str) -> None:
    """BAT-2.4: each vehicle checks, and wide tracks may pull free."""
    need = bog_need(battle, platoon, going)
    by_hand = entered(battle, BOGGING, None, platoon, teams_in(platoon.working), need)
    bogged = _roll_bogging(battle, platoon, need) if by_hand is None else by_hand.bogged
    platoon.bogged |= bogged
    if battle.journal is not None:
        text = f"has {platoon.kind.spoken(bogged)} bogged down" if bogged else "passes its bogging checks"
        battle.report(platoon, "bogging", rule, "{}.", text, bogged=teams_in(bogged), bogged_teams=team_numbers(bogged))


def _roll_bogging(battle: Battle, platoon: Platoon, need: int) -> int:
    bogged = 0
    for team in platoon.kind.members(platoon.working):
        if not battle.dice.passes(need):
            wide = "wide-tracks" in platoon.kind.teams[team].traits
            if not (wide and battle.dice.passes(battle.book.mechanics.movement.wide_tracks_free_on)):
                bogged |= 1 << team
    return bogged


def drift(battle: Battle, platoon: Platoon) -> None:
    """RFR-6.7: one scatter die for the platoon, and the mean of a D6 in inches for each team."""
    direction = battle.dice.roll() - 1
    inches = [battle.dice.roll() for _ in range(teams_in(platoon.working))]
    if platoon.side != ALLIES:
        # A drift that fell short of its dice would point to a hidden friend in the way.
        battle.confide("drift_roll", "RFR-6.7", "{} rolls for drift.", platoon)
    path: list[int] = []
    here, taken = platoon.hex, crowded(battle, platoon) + [e.hex for e in battle.known_enemies(platoon.side)]
    ground = battle.table.across_country(platoon.mobility)
    for _ in range(int(sum(inches) / len(inches) / INCHES_A_HEX + 0.5)):
        ahead = ground.step(here, direction)
        if ahead == NOWHERE or ahead in taken:
            break
        path.append(ahead)
        here = ahead
    text = "drifts in the fog to {}." if path else "keeps its bearings in the fog, at {}."
    battle.report_hex(platoon, "drift", "RFR-6.7", text, here)
    facing = platoon.facing
    travel(battle, platoon, tuple(path), bogging=False)
    platoon.facing = facing


def can_dig_in(platoon: Platoon) -> bool:
    return not platoon.dug_in and platoon.sort in ("infantry", "gun")


def dig_in(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.5: a skill test, in place of a move; the platoon then shoots as if it had moved."""
    platoon.dug_in = skill_test(battle, platoon)
    platoon.moved = True
    battle.report(platoon, "dig_in", "BAT-2.5", "digs in." if platoon.dug_in else "fails to dig in.")


def can_mount(platoon: Platoon) -> bool:
    """BAT-2.6: it has not left its transports, and half of them remain."""
    left = teams_in(platoon.present & platoon.kind.transports)
    if platoon.mounted or platoon.pinned or platoon.parked != platoon.hex or not left:
        return False
    return 2 * left >= platoon.kind.transports_for(teams_in(platoon.fighters))


def mount(battle: Battle, platoon: Platoon) -> None:
    reveal(battle, platoon, "RFR-17.5", "On the move")
    platoon.mounted, platoon.dug_in, platoon.moved = True, False, True
    platoon.changes += 1
    battle.report(platoon, "mount", "BAT-2.6", "mounts up.")


def get_down(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.6: it counts as moving, but the platoon may still move on foot."""
    dismount(platoon)
    platoon.moved = True
    platoon.changes += 1
    battle.report(platoon, "dismount", "BAT-2.6", "unlimbers." if platoon.sort == "gun" else "dismounts.")


def escapes(battle: Battle, platoon: Platoon, enemy: Platoon, beyond: int = 0) -> list[int]:
    """Where a move could take the platoon: further from `enemy` than it is now and than `beyond`, and not past it."""
    least = max(beyond, GRID.distance(enemy.hex, platoon.hex)) + 1
    hexes = destinations(battle, platoon)
    return [h for h in hexes if GRID.distance(enemy.hex, h) >= max(least, GRID.distance(platoon.hex, h))]


def can_disengage(battle: Battle, platoon: Platoon, firer: Platoon) -> bool:
    """BAT-8.4: once in a step."""
    if not platoon.kind.recce or platoon.warned or platoon.doubled:
        return False
    return len(escapes(battle, platoon, firer)) > 0


def disengages(battle: Battle, platoon: Platoon, firer: Platoon) -> bool:
    """BAT-8.4: the skill test to pull back before the shots."""
    passed = skill_test(battle, platoon, DISENGAGE, firer)
    text = "is quick enough to disengage." if passed else "is too slow to disengage."
    battle.report(platoon, "disengage", "BAT-8.4 RFR-17.1", text)
    return passed


def slip_away(battle: Battle, platoon: Platoon, hex_: int) -> None:
    """BAT-8.4: it gives up its own next shooting."""
    path = path_to(battle, platoon, hex_) or ()
    platoon.evaded = True
    tell_move(battle, platoon, path, "BAT-8.4 RFR-17.1", "disengages")
    travel(battle, platoon, path)


def may_stormtroop(platoon: Platoon) -> bool:
    """BAT-10.1."""
    if platoon.side != GERMANS or not platoon.alive & 1 or platoon.doubled or platoon.pinned or platoon.bombarded:
        return False
    return not (platoon.sort == "gun" and platoon.fired)


def stormtrooper_test(battle: Battle, platoon: Platoon) -> bool:
    passed = skill_test(battle, platoon)
    battle.report(platoon, "stormtrooper", "BAT-10.1", "{} its stormtrooper test.", "passes" if passed else "fails")
    return passed


def stormtroop(battle: Battle, platoon: Platoon, path: Path) -> None:
    """BAT-10.1: a skill test for a short move in the Assault step."""
    if not stormtrooper_test(battle, platoon):
        return
    reveal(battle, platoon, "RFR-17.5", "On the move")
    tell_move(battle, platoon, path, "BAT-10.1", "slips")
    travel(battle, platoon, path)
