"""Fire from above: bombardments of shell and smoke, and air strikes with their fighters and flak."""

from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.casualties import hits_text, take_hits
from scenarios.rhine.battle.rules.gunnery.volley import Hit, Shot, score_to_hit
from scenarios.rhine.battle.rules.morale import pin
from scenarios.rhine.battle.rules.own_dice import BARRAGE, FLAK, PILOTS, RANGING, any_passes, entered
from scenarios.rhine.battle.rules.shooting import open_fire
from scenarios.rhine.battle.rules.sight import concealed, in_shelter, reveal, screened, sees
from scenarios.rhine.battle.table import COLUMNS, GRID
from scenarios.rhine.data.profiles import TOP, teams_in
from scenarios.rhine.data.schema import BarrageSpec, PlaneSpec, hexes
from umpire_ai.toolkit import clash, counted


def barrage_of(battery: Platoon) -> BarrageSpec | None:
    """BAT-5.1: what the platoon can bombard with now. It must be in action, unmoved and unpinned."""
    if battery.moved or battery.pinned or not battery.working & battery.kind.battery:
        return None
    return battery.kind.teams[0].barrage


def spotter_for(battle: Battle, battery: Platoon, target: Platoon) -> Platoon | None:
    """BAT-5.1: who would range the battery in: itself, else an observer, else the company commander."""
    barrage = barrage_of(battery)
    if barrage is None or GRID.distance(battery.hex, target.hex) > barrage.range:
        return None
    if sees(battle, battery, target):
        return battery
    for role in ("observer", "hq"):
        for friend in battle.on_table(battery.side):
            free = friend.working != 0 and not friend.spotted and not friend.doubled
            if friend.kind.role == role and friend.seat == battery.seat and free and sees(battle, friend, target):
                return friend
    return None


def ranging_score(battle: Battle, target: Platoon, smoke: bool = False) -> int:
    """BAT-5.2: the score to hit the target, whatever the range."""
    shot = Shot(0, concealed=smoke or concealed(battle, target), gone_to_ground=smoke or target.gone_to_ground)
    return score_to_hit(battle.book, target.skill, shot)


def spotting_score(battle: Battle, spotter: Platoon, target: Platoon) -> int:
    return ranging_score(battle, target, screened(battle, spotter.hex, target.hex)) + (spotter.kind.role == "hq")


def can_bombard(battle: Battle, battery: Platoon, target: Platoon) -> bool:
    spotter = spotter_for(battle, battery, target)
    return spotter is not None and spotting_score(battle, spotter, target) <= 6


def open_up(battle: Battle, battery: Platoon, spotter: Platoon, target: Platoon) -> None:
    spotter.spotted = battery.bombarded = battery.stood_to_fire = True
    open_fire(battle, battery, target)


def range_in(battle: Battle, battery: Platoon, target: Platoon) -> int:
    """BAT-5.2: the tries that missed, or -1 if all did."""
    spotter = spotter_for(battle, battery, target)
    assert spotter is not None
    need = spotting_score(battle, spotter, target)
    open_up(battle, battery, spotter, target)
    missed, aim = _tries_missed(battle, battery, target, need), battle.aimed(battery, "shells", target)
    if missed >= 0:
        text = "ranges in on {}, needing {}+."
        battle.report(battery, "ranging", "BAT-5.2 BAT-5.1", text, target, need, ranged_in=True, clash=aim)
    else:
        text = "cannot range in on {}, needing {}+."
        battle.report(battery, "ranging", "BAT-5.2", text, target, need, ranged_in=False, clash=aim)
    return missed


def _tries_missed(battle: Battle, battery: Platoon, target: Platoon, need: int) -> int:
    tries = battle.book.mechanics.artillery.tries
    if (outcome := entered(battle, RANGING, battery, target, tries, need)) is not None:
        return outcome.score - 1
    for missed in range(tries):
        if battle.dice.passes(need):
            return missed
    return -1


def guns_in(battery: Platoon) -> int:
    return teams_in(battery.working & battery.kind.battery)


def weight_of(battle: Battle, guns: int) -> int:
    """BAT-5.3: -1 if a battery re-rolls its hits, 1 if it re-rolls its misses."""
    rule = battle.book.mechanics.artillery
    return -1 if guns <= rule.small_battery else 1 if guns >= rule.large_battery else 0


def bombard(battle: Battle, battery: Platoon, target: Platoon) -> None:
    missed = range_in(battle, battery, target)
    if missed >= 0:
        fire_for_effect(battle, battery, target, missed)


def fire_for_effect(battle: Battle, battery: Platoon, target: Platoon, missed: int) -> None:
    """BAT-5.3: each missed try at ranging in makes it harder to hit."""
    barrage = barrage_of(battery)
    assert barrage is not None
    need = battle.book.skill_test[battery.skill] + missed
    hit = from_above(battle, target, barrage.anti_tank, barrage.firepower)
    roll_barrage(battle, target, need, weight_of(battle, guns_in(battery)), hit, battery, "BAT-5.3")


def from_above(battle: Battle, target: Platoon, anti_tank: int, firepower: int) -> Hit:
    """A hit by a shell or an aircraft. It strikes top armour, and ignores gun shields."""
    return Hit(anti_tank, firepower, TOP, bulletproof=in_shelter(battle, target))


def under_template(battle: Battle, target: Platoon) -> int:
    return min(teams_in(target.body), battle.book.mechanics.artillery.teams_under_template)


def roll_barrage(
    battle: Battle, target: Platoon, need: int, weight: int, hit: Hit, by: Platoon | None, rule: str
) -> None:
    """BAT-5.3: one die for each team under the template; one hit pins."""
    teams = under_template(battle, target)
    by_hand = entered(battle, BARRAGE, by, target, teams, need, (hit, weight))
    hits = _roll_template(battle, teams, need, weight) if by_hand is None else by_hand.score
    text = "has {} under the template, hit on {}+: {}."
    battle.report(target, "bombardment", rule, text, counted(teams, "team"), need, hits_text(hits, by_hand), hits=hits)
    take_hits(battle, target, [hit] * hits if by_hand is None else [], by, by_hand)
    if hits and target.sort != "bunker":
        pin(battle, target, rule)


def _roll_template(battle: Battle, teams: int, need: int, weight: int) -> int:
    hits = battle.dice.successes(teams, need)
    if weight < 0:
        return battle.dice.successes(hits, need)
    return hits + battle.dice.successes(teams - hits, need) if weight > 0 else hits


def smoke_screen(battle: Battle, battery: Platoon, target: Platoon) -> list[int]:
    """BAT-5.4: a screen across the table, centred on the target."""
    length = hexes(guns_in(battery) * battle.book.mechanics.artillery.smoke_per_gun)
    first = GRID.column(target.hex) - length // 2
    return [GRID.index(column, GRID.row(target.hex)) for column in range(max(0, first), min(COLUMNS, first + length))]


def lay_smoke(battle: Battle, battery: Platoon, target: Platoon) -> None:
    if range_in(battle, battery, target) >= 0:
        screen = smoke_screen(battle, battery, target)
        battle.smoke += tuple([(hex_, battery.side) for hex_ in screen])
        ends = GRID.label(screen[0]), GRID.label(screen[-1])
        battle.report(battery, "smoke", "BAT-5.4", "lays a smoke screen from {} to {}.", *ends, laid=True)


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
    aim = clash(ALLIES, planes.name, "dive on", str(target), [], GRID.label(target.hex))
    battle.tell("air_strike", "BAT-6.3", "{} dive on {}.", planes.name, target, target=target.tag, clash=aim)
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
        roll_barrage(battle, target, planes.hit, flight - 2, hit, None, "BAT-6.3")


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
