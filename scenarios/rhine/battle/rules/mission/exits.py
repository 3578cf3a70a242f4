"""Leaving by the German edge: the Allies to break through, and a German rearguard to get away."""

from scenarios.rhine.battle import clues
from scenarios.rhine.battle.platoon import ALLIES, EXITED, LATE, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import movement, reach
from scenarios.rhine.battle.rules.gunnery.estimates import fire_of
from scenarios.rhine.battle.rules.gunnery.volley import FLANK
from scenarios.rhine.battle.rules.shooting import fire_defensively
from scenarios.rhine.battle.rules.sight import may_be_hiding, reveal
from scenarios.rhine.battle.rules.support import leave_behind
from scenarios.rhine.battle.table import COLUMNS, GRID
from scenarios.rhine.data.profiles import teams_in


def counts_for_leaving(platoon: Platoon) -> bool:
    """RFR-18.4, BAT-12.4: a fighting platoon. A rearguard leaves its guns behind."""
    return platoon.kind.counts and (platoon.side == ALLIES or platoon.kind.teams[0].kind != "gun")


def exits_needed(battle: Battle, side: int = ALLIES) -> int:
    """RFR-18.4: half the fielded platoons, rounded up; HQs and section 22 units do not count.

    BAT-14.4: reinforcements do not raise the number, and a scenario may set it.
    """
    script = battle.script
    if script is not None and script.to_exit and side == ALLIES:
        return script.to_exit
    return max(1, (sum(counts_for_leaving(p) and p.slot != LATE for p in battle.platoons(side)) + 1) // 2)


def fit_to_leave(platoon: Platoon) -> bool:
    """RFR-18.4: half its fielded teams can leave. Stuck vehicles stay behind."""
    fielded = teams_in(platoon.fielded & platoon.kind.fighters)
    leaving = teams_in(platoon.fighters if platoon.mounted and platoon.can_move else platoon.fighters & platoon.working)
    return counts_for_leaving(platoon) and leaving > 0 and 2 * leaving >= fielded


def exits_made(battle: Battle, side: int = ALLIES) -> int:
    return sum(platoon.place == EXITED and fit_to_leave(platoon) for platoon in battle.platoons(side))


def may_leave(battle: Battle, platoon: Platoon) -> bool:
    """Whether the mission lets it leave this turn."""
    mission = battle.mission
    in_time = platoon.side == ALLIES or 0 < mission.slip_from <= battle.turn
    return in_time and len(mission.exits) > 0 and counts_for_leaving(platoon)


def guards(battle: Battle, guard: Platoon, hex_: int, leaver: Platoon) -> bool:
    """BAT-2.13: an unpinned enemy near the exit, with a weapon that can hurt the leaver. It needs no sight of it."""
    if guard.hex < 0 or guard.pinned or GRID.distance(guard.hex, hex_) > battle.mission.guard:
        return False
    return battle.mission.guard > 0 and fire_of(battle.book, guard, guard.working, leaver, FLANK).harm(1) > 0


def known_guards(battle: Battle, leaver: Platoon, hex_: int) -> list[Platoon]:
    return [enemy for enemy in battle.known_enemies(leaver.side) if guards(battle, enemy, hex_, leaver)]


def way_out(battle: Battle, platoon: Platoon) -> reach.Path | None:
    """The path to an exit that it can leave by this turn, and that no known enemy guards."""
    exits, pace = battle.mission.exits, platoon.mobility
    if not exits or platoon.hex + max(pace.road, pace.open) * COLUMNS < exits[0] or not may_leave(battle, platoon):
        return None
    return reach.way_off(battle, platoon, [hex_ for hex_ in exits if not known_guards(battle, platoon, hex_)])


def leave_table(battle: Battle, platoon: Platoon, path: reach.Path) -> None:
    reveal(battle, platoon, "RFR-17.5", "On the move")
    if path:
        movement.tell_move(battle, platoon, path, "BAT-2.1", "makes for the German edge")
    else:
        movement.weather_check(battle, platoon)
    if movement.travel(battle, platoon, path) and platoon.can_move:
        try_the_exit(battle, platoon)


def try_the_exit(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.13: it leaves, unless the road is guarded. Hidden guards show themselves, and fire if they can see it."""
    here = platoon.hex
    clues.note_exit(battle, platoon)
    blocking = [enemy for enemy in battle.platoons(1 - platoon.side) if guards(battle, enemy, here, platoon)]
    blocking.sort(key=lambda guard: (guard.hex, guard.kind.key))  # The order of the German roster is a secret.
    if not blocking:
        leave_behind(battle, platoon)
        how = "leaves by the German edge." if platoon.side == ALLIES else "slips away by the German edge."
        if platoon.side == ALLIES and not fit_to_leave(platoon):
            how += " Under half of it has got away, so it does not count towards the mission."
        # Getting away shows that no hidden platoon guards the road.
        scouts = platoon.side == ALLIES and battle.mission.guard > 0 and may_be_hiding(battle)
        battle.report(platoon, "exit", "BAT-2.8" if platoon.side == ALLIES else "BAT-12.4", how, reveals=scouts)
        platoon.leave(EXITED)
        return
    hidden = [guard for guard in blocking if guard.hidden]
    for guard in hidden:
        reveal(battle, guard, "BAT-2.13", "Guarding the road")
    text = "cannot leave: the road is guarded by {}."
    battle.report(platoon, "road_shut", "BAT-2.13", text, " and ".join([str(guard) for guard in blocking]))
    for guard in hidden:
        if battle.table.sight.sees(guard.hex, here):
            fire_defensively(battle, guard, platoon, "BAT-2.13", "ambushes")
