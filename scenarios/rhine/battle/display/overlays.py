"""Sight, the reach of the enemy's guns, and the path of a move. Each asks the rules about a copy of what is known."""

from collections.abc import Iterator
from math import prod

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import ASSAULT, BREAKING_OFF, MOVEMENT, RECCE, Battle
from scenarios.rhine.battle.rules import assault, movement, reach, shooting, works
from scenarios.rhine.battle.rules.gunnery.odds import pass_odds
from scenarios.rhine.battle.rules.gunnery.volley import volley
from scenarios.rhine.battle.rules.mission import exits
from scenarios.rhine.battle.rules.sight import body_of, guns_of, sees
from scenarios.rhine.battle.steps.facts import exact_odds
from scenarios.rhine.battle.steps.flow import in_hand
from scenarios.rhine.battle.table import DIFFICULT, EASY, GOING, GRID, HEXES
from scenarios.rhine.data.profiles import teams_in
from umpire_ai import MovePath, Overlay, Risk
from umpire_ai.toolkit import Overlays, areas_on, hex_asked


def battle_overlays(known: Battle, side: int, deciding: bool) -> Overlays:
    """On a real table, the models and the tape decide."""
    if known.tabletop is not None:
        return {}
    return {
        "sight": lambda label: _sight(known, side, hex_asked(GRID, label)),
        "enemy-guns": lambda _: _guns(known, side, in_hand(known) if deciding else None),
    }


def _stand_in(known: Battle, hex_: int, sight: int = 0) -> Platoon:
    """Anybody, who has not fired."""
    platoon = Platoon(known.book.platoon_types["observer"], "", ALLIES, 0, 1, 0, 0)
    platoon.hex, platoon.sight = hex_, sight
    return platoon


# Sight


def _sight(known: Battle, side: int, here: int) -> Overlay:
    """A platoon of one's own in the hex may have rolled how far it sees."""
    rolled = [platoon.sight for platoon in known.on_table(side) if platoon.hex == here and platoon.sight]
    least, most = (max(rolled),) * 2 if rolled else (min(known.book.night_sight), max(known.book.night_sight))
    targets = [_stand_in(known, hex_) for hex_ in range(HEXES)]
    for platoon in known.known_enemies(side):
        targets[platoon.hex].fired |= platoon.fired
    near, far = _stand_in(known, here, least), _stand_in(known, here, most)
    targets = [target for target in targets if known.table.frame.holds(target.hex)]
    clear = [target.hex for target in targets if sees(known, near, target)]
    doubtful = [target.hex for target in targets if sees(known, far, target) and not sees(known, near, target)]
    areas = [("clear", "In sight", clear, None), ("doubtful", "In sight with a good enough roll", doubtful, None)]
    note = "Hidden platoons must be found first, even in plain sight." if side == ALLIES else ""
    if known.poor_visibility:
        note = "In poor visibility sight is rolled each turn, but a platoon that fires is seen at any range."
    return Overlay(f"Sight from {GRID.label(here)}", areas_on(GRID, areas), note)


# The enemy's guns


def _ready_guns(known: Battle, side: int) -> list[Platoon]:
    """Copies of the known enemies as their next turn finds them, with the best sight that they could roll."""
    guns = [enemy.copy() for enemy in known.known_enemies(side)]
    for gun in guns:
        gun.begin_turn()
        gun.sight = max(known.book.night_sight)
    return [gun for gun in guns if shooting.may_shoot(gun)]


def _moved_to(platoon: Platoon, path: reach.Path, doubled: bool = False) -> Platoon:
    """A copy, at the end of the path."""
    mover = platoon.copy()
    for hex_ in path:
        mover.facing, mover.hex = GRID.direction(mover.hex, hex_), hex_
        mover.moved, mover.dug_in, mover.doubled = True, False, doubled
    return mover


def _guns(known: Battle, side: int, target: Platoon | None) -> Overlay:
    """With a platoon in hand, only the fire that could hurt it."""
    target = target if target and target.body else None
    meaning = f"Fire could hurt {target}" if target else "In sight and range"
    guns = _ready_guns(known, side)
    areas = areas_on(GRID, [("danger", meaning, _field_of(known, gun, target), gun.tag) for gun in guns])
    note = "Direct fire, from where they stand." if guns else "No enemy guns are known."
    unseen = " Others may be hidden." if side == ALLIES and known.result is None else ""
    return Overlay("Known enemy guns", areas, note + unseen)


def _field_of(known: Battle, gun: Platoon, target: Platoon | None) -> list[int]:
    longest = max(team.range for team, group in gun.kind.groups if group & gun.working)
    hexes = [hex_ for hex_ in range(HEXES) if 0 < GRID.distance(gun.hex, hex_) <= longest]
    hexes = [hex_ for hex_ in hexes if known.table.frame.holds(hex_)]
    if target is None:
        return [hex_ for hex_ in hexes if sees(known, gun, _stand_in(known, hex_))]
    return [hex_ for hex_ in hexes if shooting.bursts_at(known, gun, _arrived(target, hex_))]


def _arrived(platoon: Platoon, hex_: int) -> Platoon:
    """A copy in the hex, facing as if it had gone straight there."""
    mover = platoon.copy()
    if not mover.on_table:
        mover.hex = hex_
    return _moved_to(mover, () if hex_ == mover.hex else (hex_,))


# Paths


def battle_path(known: Battle, action: int) -> MovePath | None:
    platoon, (verb, which) = in_hand(known) if known.tabletop is None else None, act.VERBS.split(action)
    way = None if platoon is None else _way(known, platoon, verb, which)
    if platoon is None or way is None:
        return None
    path, doubled = way
    risks, mover = list(_on_the_way(known, platoon, path)), _moved_to(platoon, path, doubled)
    if verb == act.CHARGE:
        risks += _defensive_fire(known, mover, known.numbered(1 - platoon.side, which))
    elif verb == act.GO:
        risks += _fire_at(known, mover)
    if verb == act.EXIT and not path and platoon.on_wheels:
        bad = movement.weather_rule(known, known.table.map.on_road(platoon.hex))
        risks += [_bogging(known, platoon, platoon.hex, DIFFICULT)] if bad else []
    if verb == act.GO and known.encounter.weather == "fog" and known.step in (RECCE, MOVEMENT):
        risks.append(Risk("drift", GRID.label(mover.hex), "It may then drift in the fog."))
    if platoon.hidden:
        risks.insert(0, Risk("seen", GRID.label(platoon.hex), "Moving gives the platoon away."))
    return MovePath(action, tuple(map(GRID.label, (platoon.hex, *path))), tuple(risks))


def _way(known: Battle, platoon: Platoon, verb: int, which: int) -> tuple[reach.Path, bool] | None:
    """The hexes to enter, and whether at the double."""
    if verb == act.EXIT:
        return exits.way_out(known, platoon) or (), False
    if verb == act.CHARGE:
        return assault.charge_path(known, platoon, known.numbered(1 - platoon.side, which)) or (), False
    if verb != act.GO or not platoon.on_table:
        return None
    if known.questions:
        free = assault.unpinned(platoon) if known.questions[0].kind == BREAKING_OFF else platoon
        return reach.path_to(known, free, which) or (), False
    path = reach.path_to(known, platoon, which, known.book.stormtrooper if known.step == ASSAULT else reach.NO_CAP)
    return (path, False) if path else (reach.double_to(known, platoon, which) or (), True)


def _on_the_way(known: Battle, platoon: Platoon, path: reach.Path) -> Iterator[Risk]:
    mover, worst = platoon.copy(), EASY
    for hex_ in path:
        work = known.works.get(hex_) if platoon.side == ALLIES else None
        if work and (risk := _work(known, platoon, hex_, work)):
            yield risk
        going, _ = movement.going_into(known, mover, hex_, work)
        if going > worst:
            worst = going
            yield _bogging(known, platoon, hex_, going)
        mover.hex = hex_


def _bogging(known: Battle, platoon: Platoon, hex_: int, going: int) -> Risk:
    sticks = 1 - pass_odds(movement.bog_need(known, platoon, going))
    stays_stuck = 1 - pass_odds(known.book.mechanics.movement.wide_tracks_free_on)
    teams = [platoon.kind.teams[team] for team in platoon.kind.members(platoon.working)]
    chance = 1 - prod(1 - sticks * (stays_stuck if "wide-tracks" in team.traits else 1) for team in teams)
    text = f"A vehicle may bog down in the {GOING[going]} going at {GRID.label(hex_)}."
    return Risk("bogging", GRID.label(hex_), text, float(chance))


def _work(known: Battle, platoon: Platoon, hex_: int, work: str) -> Risk | None:
    label, passes = GRID.label(hex_), pass_odds(known.book.skill_test[platoon.skill])
    if flails := works.flails_for(platoon, work):
        text = f"Its flails may fail to clear {works.NAMES[work]} at {label}. If they clear it, it stops there."
        return Risk(work, label, text, float((1 - passes) ** flails))
    if work == works.MINES:
        text = f"A team may set off a mine at {label}, which stops the platoon."
        return Risk(work, label, text, float(1 - passes ** teams_in(platoon.body)))
    if works.may_halt(work, platoon):
        return Risk(work, label, f"It may be stopped by {works.NAMES[work]} at {label}.", float(1 - passes))
    return None


def _fire_at(known: Battle, mover: Platoon) -> Iterator[Risk]:
    """In poor visibility, the chance allows for the gun's roll for sight."""
    label, rolls = GRID.label(mover.hex), known.book.night_sight
    for gun in _ready_guns(known, mover.side):
        if bursts := shooting.bursts_at(known, gun, mover):
            seen = 0
            for gun.sight in rolls:
                seen += sees(known, gun, mover)
            chance = exact_odds(known, bursts, mover).summary["kill"] * seen / len(rolls)
            yield Risk("fire", label, f"{gun} can fire on it there, and may kill a team.", chance, gun.tag)


def _defensive_fire(known: Battle, charger: Platoon, defender: Platoon) -> Iterator[Risk]:
    for gun in assault.defenders_of(known, defender, charger.hex):
        shot = shooting.defensive_shot(known, gun, charger)
        if gun.known and gun.working and (bursts := volley(known.book, guns_of(gun), body_of(charger), shot)):
            chance = exact_odds(known, bursts, charger).summary["kill"]
            text = f"{gun} fires as it charges, and may kill a team."
            yield Risk("defensive fire", GRID.label(charger.hex), text, chance, gun.tag)
