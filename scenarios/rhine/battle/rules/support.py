"""Medics and heavy recovery (RFR-22b, 22c), and stuck vehicles: left behind, got going again, or captured."""

from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, ON_TABLE, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.casualties import capture, has_medic
from scenarios.rhine.battle.rules.morale import motivation_test, regroup_test, skill_test
from scenarios.rhine.battle.rules.reach import crowded
from scenarios.rhine.battle.rules.works import known_works
from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.data.profiles import teams_in
from umpire_ai.toolkit import counted


def patients(battle: Battle, medics: Platoon) -> list[Platoon]:
    """RFR-22b.1, 22b.3, 25.6: infantry and gun platoons of either force, while a medic has not moved."""
    if medics.changes >= teams_in(medics.alive):
        return []
    fit = [p for p in battle.on_table(ALLIES) if not p.kind.armoured and p.kind.role not in ("supply", "observer")]
    return [platoon for platoon in fit if not has_medic(battle, platoon)]


def attach_medic(battle: Battle, medics: Platoon, platoon: Platoon) -> None:
    """A free team goes if there is one, and otherwise the one that has been longest with its platoon."""
    busy = [number for number in medics.attached if battle.numbered(ALLIES, number).on_table]
    medics.attached = tuple([*busy, platoon.number][-teams_in(medics.alive) :])
    medics.changes += 1
    rules = "RFR-22b.1 RFR-22b.3" + (" RFR-25.6" if platoon.seat != medics.seat else "")
    battle.report(medics, "attach_medic", rules, "sends a team to {}.", platoon)


def recovery_near(battle: Battle, side: int, hex_: int) -> bool:
    """RFR-22c.5, 25.6: any working recovery vehicle of the side will do."""
    vehicles = [p for p in battle.platoons(side) if p.kind.role == "recovery" and p.on_table and p.working]
    return any(GRID.distance(vehicle.hex, hex_) <= battle.book.guide.recovery.range for vehicle in vehicles)


def remount(battle: Battle, platoon: Platoon) -> None:
    """BAT-3.8, RFR-22c.1: a motivation test a crew, re-rolled for protected ammunition or recovery."""
    if not platoon.bailed:
        return
    crews = platoon.kind.members(platoon.bailed)
    helped = [n for n in crews if platoon.kind.armoured and recovery_near(battle, platoon.side, platoon.hex_of(n))]
    for team in crews:
        again = team in helped or "protected-ammo" in platoon.kind.teams[team].traits
        if motivation_test(battle, platoon, reroll=again):
            platoon.bailed &= ~(1 << team)
    back = len(crews) - teams_in(platoon.bailed)
    battle.report(
        platoon,
        "remount",
        "RFR-22c.1" if helped else "BAT-3.8",
        "remounts {} of {}.",
        back,
        counted(len(crews), "crew"),
    )


def free_bogged(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.4."""
    if not platoon.bogged:
        return
    stuck = platoon.kind.members(platoon.bogged)
    freed = [team for team in stuck if skill_test(battle, platoon)]
    for team in freed:
        platoon.bogged &= ~(1 << team)
    battle.report(platoon, "freeing", "BAT-2.4", "frees {} of {}.", len(freed), counted(len(stuck), "bogged vehicle"))


def repair_wrecks(battle: Battle, platoon: Platoon) -> None:
    """RFR-22c.2, 22c.3, 22c.6: a wreck beside a recovery vehicle becomes bailed, and later a runner."""
    for team, hex_ in sorted(platoon.wrecks) if platoon.wrecks else ():
        if not platoon.kind.armoured or not recovery_near(battle, platoon.side, hex_):
            continue
        rule, name = battle.book.guide.recovery, platoon.kind.teams[team].name
        if not platoon.patched >> team & 1:
            patched = battle.dice.passes(rule.patch_on)
            platoon.patched |= patched << team
            text = (
                "has its wrecked {} patched up: it counts as bailed."
                if patched
                else "cannot get its wrecked {} patched up."
            )
            battle.report(platoon, "recovery", "RFR-22c.2 RFR-22c.5 RFR-22c.6", text, name, repaired=patched)
        elif platoon.on_table or (platoon.place == DESTROYED and _room_at(battle, platoon, hex_)):
            running = battle.dice.passes(rule.restart_on)
            if running:
                _restart(platoon, team, hex_)
            text = "gets its patched {} running." if running else "cannot start its patched {}."
            battle.report(platoon, "recovery", "RFR-22c.3", text, name, repaired=running)


def _room_at(battle: Battle, platoon: Platoon, hex_: int) -> bool:
    return hex_ not in crowded(battle, platoon) and all(foe.hex != hex_ for foe in battle.platoons(1 - platoon.side))


def _restart(platoon: Platoon, team: int, hex_: int) -> None:
    platoon.patched &= ~(1 << team)
    platoon.alive |= 1 << team
    platoon.wrecks = tuple([wreck for wreck in platoon.wrecks if wreck[0] != team])
    if not platoon.on_table:
        platoon.place, platoon.hex = ON_TABLE, hex_


def leave_behind(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.10: the platoon is about to move, and its stuck vehicles stay in this hex."""
    stuck = platoon.stuck
    if not stuck:
        return
    platoon.behind |= stuck
    platoon.stragglers += tuple([(team, platoon.hex) for team in platoon.kind.members(stuck)])
    riders = " The passengers crowd aboard the others." if platoon.mounted else ""
    _tell_stragglers(battle, platoon, "BAT-2.10", "leaves {} behind at {}." + riders, stuck, platoon.hex)


def gather(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.11: the stragglers in its hex are part of the platoon again, stuck or not."""
    if not platoon.stragglers:
        return
    if here := sum([1 << team for team, hex_ in platoon.stragglers if hex_ == platoon.hex]):
        platoon.take_back(here)
        _tell_stragglers(battle, platoon, "BAT-2.11", "is rejoined by {} at {}.", here, platoon.hex)


def catch_up(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.11: each straggler that is running makes a move towards its platoon, or to the rear if that has gone."""
    if not platoon.stragglers:
        return
    stragglers: list[tuple[int, int]] = []
    for team, hex_ in platoon.stragglers:
        if (platoon.bailed | platoon.bogged) >> team & 1:
            stragglers.append((team, hex_))
        elif platoon.on_table:
            stragglers.append((team, _follow(battle, platoon, team, hex_)))
        else:
            _tell_stragglers(battle, platoon, "BAT-2.11", "sends {} to the rear from {}.", 1 << team, hex_)
    platoon.stragglers = tuple(stragglers)
    gather(battle, platoon)


def _follow(battle: Battle, platoon: Platoon, team: int, hex_: int) -> int:
    """Where the straggler gets to. It keeps clear of the known enemy and works, and waits if there is no way."""
    pace = platoon.kind.teams[team].mobility
    blocked = [enemy.hex for enemy in battle.known_enemies(platoon.side)] + known_works(battle, platoon)
    ground = battle.table.across_country(pace)
    path = ground.path(hex_, platoon.hex, HEXES, [other for other in blocked if other != platoon.hex])
    if not path or not pace.open:
        return hex_
    reached = path[: pace.open][-1]
    if reached != platoon.hex:
        _tell_stragglers(battle, platoon, "BAT-2.11", "has {} following, now at {}.", 1 << team, reached)
    return reached


def lose_stragglers(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.12: a straggler is captured if the enemy has reached it, and no friend is as near."""
    for team, hex_ in platoon.stragglers:
        captors = _fighting_beside(battle, 1 - platoon.side, hex_)
        if captors and not _fighting_beside(battle, platoon.side, hex_):
            captor = min(captors, key=lambda enemy: enemy.number)
            capture(platoon, 1 << team)
            captor.kills += platoon.kind.value(1 << team)
            if battle.tabletop is not None:
                battle.tabletop.credit(platoon, 1 << team, captor.tag)
            name, text = platoon.kind.teams[team].name, "loses the {} that it left at {}: {} captures it."
            battle.report(platoon, "captured", "BAT-2.12 RFR-21.1", text, name, GRID.label(hex_), captor)


def regroup(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.14: a platoon that was destroyed but for its stragglers carries on from the first that has room."""
    for team, hex_ in platoon.stragglers:
        if platoon.place == DESTROYED and platoon.kind.fighters >> team & 1 and _room_at(battle, platoon, hex_):
            platoon.place, platoon.hex, platoon.dug_in = ON_TABLE, hex_, False
            platoon.take_back(sum([1 << other for other, where in platoon.stragglers if where == hex_]))
            _tell_stragglers(battle, platoon, "BAT-2.14", "carries on with {} at {}.", platoon.fighters, hex_)
            regroup_test(battle, platoon)


def _fighting_beside(battle: Battle, side: int, hex_: int) -> list[Platoon]:
    """Hidden platoons do not count, since they would give themselves away."""
    near = [p for p in battle.platoons(side) if p.known and GRID.distance(p.hex, hex_) <= 1]
    return [p for p in near if (p.kind.counts or p.kind.role == "hq") and p.working and not p.pinned]


def _tell_stragglers(battle: Battle, platoon: Platoon, rule: str, text: str, teams: int, hex_: int) -> None:
    if battle.journal is not None:
        label = GRID.label(hex_)
        battle.report(platoon, "straggler", rule, text, platoon.kind.spoken(teams), label, hex=label)
