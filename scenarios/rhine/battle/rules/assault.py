"""Assaults: the charge, defensive fire, rounds of close combat, and breaking off."""

from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import BREAKING_OFF, MELEE, Battle, Question
from scenarios.rhine.battle.rules.casualties import (
    apply_entered,
    capture,
    dismount,
    harm,
    hits_text,
    kill,
    settle_losses,
)
from scenarios.rhine.battle.rules.gunnery.volley import BAILED, KILLED, UNHARMED, firing_line
from scenarios.rhine.battle.rules.morale import motivation_test, pin
from scenarios.rhine.battle.rules.movement import bog_check, escapes, tell_move, travel
from scenarios.rhine.battle.rules.own_dice import COUNTERATTACK, DARE, STRIKE, entered
from scenarios.rhine.battle.rules.reach import Path, path_to
from scenarios.rhine.battle.rules.shooting import DEFENSIVELY, fire_defensively
from scenarios.rhine.battle.rules.sight import reveal
from scenarios.rhine.battle.rules.support import gather, leave_behind
from scenarios.rhine.battle.rules.works import known_works
from scenarios.rhine.battle.table import EASY, GRID
from scenarios.rhine.data.profiles import TOP, Team, teams_in


def may_assault(platoon: Platoon) -> bool:
    """BAT-4.1: unpinned infantry and tanks that have not doubled or fired at their full rate."""
    fit = platoon.sort in ("infantry", "armour") and not platoon.mounted and not platoon.kind.battery
    fresh = not (platoon.pinned or platoon.doubled or platoon.stood_to_fire)
    return fit and fresh and platoon.can_move and platoon.kind.teams[0].range > 0


def can_hit(striker: Platoon, victim: Platoon) -> bool:
    """BAT-4.4, 11.2: tanks can fight neither tanks nor bunkers, and bunkers only shoot."""
    if striker.sort == "bunker" or not striker.working:
        return False
    return striker.sort != "armour" or not (victim.kind.armoured or victim.sort == "bunker")


def charge_path(battle: Battle, attacker: Platoon, defender: Platoon) -> Path | None:
    """BAT-4.2: the charge that ends next to the defender, if the attacker may make one."""
    reach, distance = battle.book.charge, GRID.distance(attacker.hex, defender.hex)
    if distance > reach + 1 or not can_hit(attacker, defender):
        return None
    if distance == 1:
        return ()
    paths = [path for hex_ in GRID.neighbours[defender.hex] if (path := path_to(battle, attacker, hex_, reach))]
    return min(paths, key=lambda path: (path[-1] in battle.found, battle.table.going[path[-1]], path), default=None)


def charge(battle: Battle, attacker: Platoon, defender: Platoon) -> None:
    path, start = charge_path(battle, attacker, defender), attacker.hex
    assert path is not None
    reveal(battle, attacker, "RFR-17.5", "Charging")
    if attacker.sort == "infantry" and defender.kind.armoured and not motivation_test(battle, attacker, DARE, defender):
        battle.report(attacker, "assault", "BAT-4.4", "dares not charge {}.", defender, target=defender.tag)
        return
    aim = battle.aimed(attacker, "assaults", defender)
    battle.report(attacker, "assault", "BAT-4.2 BAT-4.1", "charges {}.", defender, target=defender.tag, clash=aim)
    if not travel(battle, attacker, path):
        return
    attacker.fired = True
    if _repelled(battle, attacker, defender):
        _drive_back(battle, attacker, start)
        return
    if defender.mounted:
        dismount(defender)
    if attacker.on_wheels and battle.table.going[defender.hex] != EASY:
        bog_check(battle, attacker, battle.table.going[defender.hex], "BAT-2.4")
    _fight(battle, attacker, defender, 1)


def _drive_back(battle: Battle, attacker: Platoon, start: int) -> None:
    """BAT-4.3: bailed vehicles stay where they were hit."""
    if not attacker.on_table:
        return
    if attacker.working and attacker.hex != start:
        leave_behind(battle, attacker)
        attacker.hex = start
    text = "is driven back to {}." if attacker.working else "is stopped dead at {}."
    battle.report_hex(attacker, "repelled", "BAT-4.3", text, attacker.hex)
    gather(battle, attacker)
    pin(battle, attacker, "BAT-4.3")


def defenders_of(battle: Battle, defender: Platoon, hex_: int) -> list[Platoon]:
    """BAT-4.3: the defender, and its friends that are close to an attacker at `hex_` and can see it."""
    reach, seen = battle.book.mechanics.assault.defensive_fire, battle.table.sight.row(hex_)
    near = [p for p in battle.on_table(defender.side) if GRID.distance(p.hex, hex_) <= reach and seen[p.hex]]
    return sorted(near, key=lambda platoon: (platoon is not defender, platoon.hex))


def _repelled(battle: Battle, attacker: Platoon, defender: Platoon) -> bool:
    """BAT-4.3: five hits, or flame, stop infantry; two vehicles bailed or destroyed stop tanks."""
    running, hits = teams_in(attacker.working), 0
    for firer in defenders_of(battle, defender, attacker.hex):
        hits += fire_defensively(battle, firer, attacker, "BAT-4.3", DEFENSIVELY)
    if not attacker.on_table or not attacker.working:
        return True
    if attacker.sort == "armour":
        return running - teams_in(attacker.working) >= battle.book.mechanics.assault.repelling_vehicles
    return hits >= battle.book.pinning_hits or attacker.pinned


def _fight(battle: Battle, striker: Platoon, victim: Platoon, round_: int) -> None:
    """One round. The victim's owner is then asked whether to strike back."""
    held = victim.hex
    _strike(battle, striker, victim)
    if not victim.on_table:
        end_melee(battle, striker, victim, held)
    elif victim.sort == "bunker":
        pin(battle, striker, "BAT-4.6")
    elif can_hit(victim, striker) and round_ < battle.book.mechanics.assault.rounds:
        battle.questions += (Question(MELEE, victim.side, victim.number, striker.number, round_),)
    else:
        break_off(battle, victim, striker)


def fighting_teams(battle: Battle, striker: Platoon, victim: Platoon) -> list[int]:
    """BAT-4.4, 11.2: as many as the frontage allows, tank hunters and pioneers first."""
    rule, teams = battle.book.mechanics.assault, striker.kind.teams
    best = sorted(
        striker.kind.members(striker.working), key=lambda n: ("pioneer" not in teams[n].traits, -teams[n].tank_assault)
    )
    return best[: rule.slits if victim.sort == "bunker" else rule.frontage]


def _strike(battle: Battle, striker: Platoon, victim: Platoon) -> None:
    """BAT-4.4: each team hits on a skill test, and only armour saves."""
    need, alive, bailed = battle.book.skill_test[striker.skill], victim.alive, victim.bailed
    teams = [striker.kind.teams[n] for n in fighting_teams(battle, striker, victim)]
    by_hand = entered(battle, STRIKE, striker, victim, len(teams), need, teams)
    hitters = [team for team in teams if _hits(battle, team, victim, need)] if by_hand is None else []
    hits, text = len(hitters) if by_hand is None else by_hand.score, "strikes at {}, needing {}+: {}."
    if battle.journal is not None:
        data = {"target": victim.tag, "hits": hits, "clash": battle.aimed(striker, "strikes at", victim)}
        battle.report(striker, "melee", "BAT-4.4", text, victim, need, hits_text(hits, by_hand), **data)
    if not hits:
        return
    if by_hand is not None:
        apply_entered(victim, by_hand)
    line = firing_line(victim.kind, victim.body, victim.bailed)
    for dealt, hitter in enumerate(hitters):
        n = line[dealt % len(line)]
        if victim.alive >> n & 1 and victim.sort != "armour":
            kill(victim, n)
        elif victim.alive >> n & 1:
            margin = battle.dice.roll() + victim.kind.teams[n].armour[TOP] - hitter.tank_assault
            harm(battle, victim, n, UNHARMED if margin > 0 else BAILED if margin == 0 else KILLED)
    settle_losses(battle, victim, alive, bailed, striker, "BAT-4.4")


def _hits(battle: Battle, team: Team, victim: Platoon, need: int) -> bool:
    """BAT-11.2: pioneers re-roll a miss at a bunker."""
    return battle.dice.passes(need) or (
        victim.sort == "bunker" and "pioneer" in team.traits and battle.dice.passes(need)
    )


def counterattack(battle: Battle, platoon: Platoon, enemy: Platoon, round_: int) -> None:
    """BAT-4.5: a motivation test to swap roles, without defensive fire."""
    if motivation_test(battle, platoon, COUNTERATTACK, enemy):
        battle.report(platoon, "counterattack", "BAT-4.5", "counterattacks.", passed=True)
        platoon.fired = True
        _fight(battle, platoon, enemy, round_ + 1)
    else:
        battle.report(platoon, "counterattack", "BAT-4.5", "will not counterattack.", passed=False)
        break_off(battle, platoon, enemy)


def break_off(battle: Battle, platoon: Platoon, enemy: Platoon) -> None:
    """BAT-4.6: a full move away. Stuck vehicles are captured, and so is a platoon that cannot get clear."""
    alive, bailed, held = platoon.alive, platoon.bailed, platoon.hex
    capture(platoon, platoon.stuck)
    hexes = refuges(battle, platoon, enemy)
    if not hexes:
        capture(platoon, platoon.present if platoon.parked == held else platoon.fighters)
    if platoon.alive != alive:
        battle.report(platoon, "captured", "BAT-4.6 RFR-21.1", "cannot get all its teams away: they are captured.")
        settle_losses(battle, platoon, alive, bailed, enemy, "BAT-4.6")
    if not platoon.on_table:
        end_melee(battle, enemy, platoon, held)
    elif len(hexes) == 1:
        fall_back(battle, platoon, enemy, hexes[0])
    else:
        battle.questions += (Question(BREAKING_OFF, platoon.side, platoon.number, enemy.number),)


def unpinned(platoon: Platoon) -> Platoon:
    """A copy to plan its breaking off with, which pinning does not hinder."""
    free = platoon.copy()
    free.pinned = False
    return free


def refuges(battle: Battle, platoon: Platoon, enemy: Platoon) -> list[int]:
    """BAT-4.6: the hexes to which it may break off. Guns have none."""
    if platoon.sort == "gun":
        return []
    return escapes(battle, unpinned(platoon), enemy, battle.book.mechanics.assault.escape)


def fall_back(battle: Battle, platoon: Platoon, enemy: Platoon, hex_: int) -> None:
    held, path = platoon.hex, path_to(battle, unpinned(platoon), hex_) or ()
    tell_move(battle, platoon, path, "BAT-4.6", "breaks off")
    travel(battle, platoon, path)
    end_melee(battle, enemy, platoon, held)


def end_melee(battle: Battle, winner: Platoon, loser: Platoon, held: int) -> None:
    """BAT-4.6: a winning attacker takes the hex if it looks empty. Both sides end pinned."""
    # Hanging back from a hidden platoon or an unknown minefield would give it away.
    empty = all(enemy.hex != held for enemy in battle.known_enemies(winner.side))
    if winner.side == battle.side and empty and winner.can_move and held not in known_works(battle, winner):
        tell_move(battle, winner, (held,), "BAT-4.6", "takes the position, moving")
        travel(battle, winner, (held,), bogging=False)
    pin(battle, winner, "BAT-4.6")
    pin(battle, loser, "BAT-4.6")
