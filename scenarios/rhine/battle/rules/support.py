"""Medics and heavy recovery (RFR-22b, 22c), and crews getting back into their vehicles."""

from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, ON_TABLE, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.casualties import has_medic
from scenarios.rhine.battle.rules.morale import motivation_test
from scenarios.rhine.battle.rules.reach import crowded
from scenarios.rhine.battle.table import GRID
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
    helped = platoon.kind.armoured and recovery_near(battle, platoon.side, platoon.hex)
    for team in crews:
        again = helped or "protected-ammo" in platoon.kind.teams[team].traits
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
    return hex_ not in crowded(battle, platoon) and all(german.hex != hex_ for german in battle.germans)


def _restart(platoon: Platoon, team: int, hex_: int) -> None:
    platoon.patched &= ~(1 << team)
    platoon.alive |= 1 << team
    platoon.wrecks = tuple([wreck for wreck in platoon.wrecks if wreck[0] != team])
    if not platoon.on_table:
        platoon.place, platoon.hex = ON_TABLE, hex_
