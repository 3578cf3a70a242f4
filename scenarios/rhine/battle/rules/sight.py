"""What one platoon can see of another, and how hidden Germans are found (RFR-15 to 17)."""

from string import ascii_lowercase

from scenarios.rhine.battle import clues
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, LATE, Platoon
from scenarios.rhine.battle.position import COUNTERATTACK, Battle
from scenarios.rhine.battle.rules.gunnery.volley import (
    BULLETPROOF,
    CONCEALED,
    DOUBLED,
    FLANK,
    GONE_TO_GROUND,
    MOVING,
    PINNED,
    Shot,
    Troops,
    shot_of,
)
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import teams_in
from scenarios.rhine.forces.roster import rating_name
from umpire_ai.toolkit import appear


def roll_night_sight(battle: Battle, platoon: Platoon) -> None:
    """BAT-7.2."""
    platoon.sight = battle.book.night_sight[battle.dice.roll() - 1]


def roll_poor_visibility(battle: Battle) -> None:
    """Each platoon of the side about to shoot learns how far it sees."""
    platoons = battle.on_table(battle.side)
    for platoon in platoons:
        roll_night_sight(battle, platoon)
    if battle.journal is not None and platoons:
        ranges = ", ".join([f"{platoon.tag or platoon.name} {platoon.sight}" for platoon in platoons])
        teller = battle.confide if battle.side == GERMANS else battle.tell
        teller("night_sight", "BAT-7.2" if battle.night else "RFR-6.4 BAT-7.2", "Sight, in hexes: {}.", ranges)


def screened(battle: Battle, here: int, there: int) -> bool:
    """BAT-5.4: smoke lies on the line, or at either end of it."""
    return any(hex_ in (here, there) or GRID.on_line(here, there, hex_) for hex_, _ in battle.smoke)


def sees(battle: Battle, viewer: Platoon, target: Platoon) -> bool:
    """BAT-3.1, 5.4, 7.2."""
    distance = GRID.distance(viewer.hex, target.hex)
    if distance > viewer.sight and not target.fired and battle.poor_visibility:
        return False
    if not battle.table.sight.sees(viewer.hex, target.hex):
        return False
    return distance <= battle.book.long_range or not screened(battle, viewer.hex, target.hex)


def concealed(battle: Battle, target: Platoon) -> bool:
    """BAT-3.2, 7.2, 11.1."""
    return target.dug_in or battle.table.conceals[target.hex] > 0 or battle.poor_visibility


def in_shelter(battle: Battle, target: Platoon) -> bool:
    """BAT-3.6: foxholes and buildings are bulletproof."""
    return not target.on_wheels and (target.dug_in or battle.table.bulletproof[target.hex] > 0)


def conditions_of(battle: Battle, firer: Platoon, target: Platoon) -> int:
    smoke = screened(battle, firer.hex, target.hex)
    # BAT-3.3: a hull gun must turn to fire behind it.
    turning = firer.kind.teams[0].hull_gun and not GRID.in_front(firer.hex, firer.facing, target.hex)
    return (
        (MOVING if firer.moved or turning else 0)
        | (PINNED if firer.pinned and firer.sort != "armour" else 0)
        | (CONCEALED if smoke or concealed(battle, target) else 0)
        | (GONE_TO_GROUND if smoke or target.gone_to_ground else 0)
        | (BULLETPROOF if in_shelter(battle, target) else 0)
        | (0 if GRID.in_front(target.hex, target.facing, firer.hex) else FLANK)
        | (DOUBLED if target.doubled else 0)
    )


def shot_at(battle: Battle, firer: Platoon, target: Platoon) -> Shot:
    return shot_of(GRID.distance(firer.hex, target.hex), conditions_of(battle, firer, target))


def guns_of(platoon: Platoon) -> Troops:
    return Troops(platoon.kind, platoon.working, platoon.skill, platoon.dry)


def body_of(platoon: Platoon) -> Troops:
    return Troops(platoon.kind, platoon.body, platoon.skill)


def letters(number: int) -> str:
    """a, b, ... z, aa, ab ..."""
    return (letters(number // 26 - 1) if number >= 26 else "") + ascii_lowercase[number % 26]


def hiding(battle: Battle) -> list[Platoon]:
    return [platoon for platoon in battle.germans if platoon.hidden and platoon.on_table]


def may_be_hiding(battle: Battle) -> bool:
    """Whether, as far as the Allies know, any German may be hidden. None is in a counterattack (RFR-15.2)."""
    return battle.encounter.cause != COUNTERATTACK


def reveal(battle: Battle, platoon: Platoon, rule: str, how: str) -> None:
    if not platoon.hidden:
        return
    appear(platoon, battle.germans)
    platoon.tag = "g" + letters(platoon.number)
    platoon.turns_in_range = 0
    if battle.clues is not None and platoon.slot != LATE:
        clues.note_found(battle, platoon.hex, weapon_range(battle, platoon))
    if battle.journal is not None:
        where = GRID.label(platoon.hex)
        teams = platoon.kind.spoken(platoon.alive) + (", dug in" if platoon.dug_in else "")
        teams = teams[0].upper() + teams[1:]
        rating = rating_name(platoon.motivation, platoon.skill)
        text = "{}: {} at {}. {}; {}."
        battle.tell(
            "reveal", rule, text, how, platoon, where, teams, rating, platoon=platoon.tag, hex=where, reveals=True
        )


def weapon_range(battle: Battle, platoon: Platoon) -> int:
    """The platoon's "maximum weapon range": direct fire, unless an option counts bombardments."""
    longest = 0
    for team, group in platoon.kind.groups:
        if group & platoon.alive:
            longest = max(longest, team.range)
            if team.barrage is not None and battle.encounter.house.bombardment_range:
                longest = max(longest, team.barrage.range)
    return longest or battle.book.guide.detection.unarmed_range


def reconnoitre(battle: Battle) -> None:
    """RFR-16.1 to 16.3: recon platoons may find Germans before the battle."""
    rule = battle.book.guide.detection
    patrols = sum([p.kind.recce and teams_in(p.fighters) >= rule.recon_teams for p in battle.allies])
    if not patrols or battle.encounter.cause == COUNTERATTACK:
        return
    need = max(rule.best_recon, rule.recon - (patrols - 1))
    clues.note_recon(battle, need)
    rules = "RFR-16.1 RFR-16.3" if patrols > 1 else "RFR-16.1"
    battle.tell(
        "recon", rules, "Recon goes forward, and finds each hidden platoon on {}+.", need, need=need, reveals=True
    )
    for platoon in _in_secret_order(battle):
        found = battle.dice.passes(need)
        battle.note("recon_roll", "RFR-16.2", "Recon {} {}.", "finds" if found else "misses", platoon, found=found)
        if found:
            reveal(battle, platoon, "RFR-16.2", "Recon reports")


def look_for_germans(battle: Battle) -> None:
    """RFR-15.4 to 15.8: after Allied movement, each hidden platoon that has Allies in range may be seen."""
    allies = battle.on_table(ALLIES)
    near = [(german, _within(german, allies, weapon_range(battle, german))) for german in _in_secret_order(battle)]
    if battle.encounter.house.silent_detection:
        _give_no_notice(battle, "Any tests for hidden Germans are made in secret.")
    else:
        _give_notice(battle, [ally for ally in allies if any(ally in found for _, found in near)])
    clues.note_tests(battle, allies)
    for german, found in near:
        if found:
            covered = battle.table.hides[german.hex] > 0
            seen = battle.dice.passes(battle.book.detection.to_spot(covered))
            cited = "RFR-15.7" if covered else "RFR-15.6"
            battle.note(
                "detection_roll",
                cited + ("" if seen else " RFR-15.8 RFR-15.3"),
                "{} is {}.",
                german,
                "seen" if seen else "not seen",
                found=seen,
            )
            if seen:
                reveal(battle, german, cited + " RFR-15.9", "Spotted")


def _give_notice(battle: Battle, tested: list[Platoon]) -> None:
    text = "takes a test: the umpire rolls in secret to see whether it spots any hidden Germans."
    for ally in battle.allies:
        ally.tested = ally in tested
        if ally.tested:
            battle.report(ally, "detection_test", "RFR-15.4 RFR-15.5", text, reveals=True)
    if not tested:
        _give_no_notice(battle, "No platoon takes a test to spot hidden Germans.")


def _give_no_notice(battle: Battle, text: str) -> None:
    """Tell the Allies that there is no notice of a test. That too depends on where the Germans are."""
    if may_be_hiding(battle):
        battle.tell("no_detection_test", "RFR-15.4", text, reveals=True)


def twitch(battle: Battle) -> None:
    """RFR-17.2 to 17.4: a hidden platoon gives itself away more easily each turn that it stays in range."""
    ranges = [(ally.hex, weapon_range(battle, ally)) for ally in battle.on_table(ALLIES)]
    clues.note_threats(battle, ranges)
    for platoon in _in_secret_order(battle):
        if not any(GRID.distance(platoon.hex, hex_) <= reach for hex_, reach in ranges):
            platoon.turns_in_range = 0
            continue
        seen = battle.dice.passes(battle.book.detection.to_twitch(platoon.turns_in_range))
        rule = "RFR-17.4" if platoon.turns_in_range else "RFR-17.3"
        platoon.turns_in_range += 1
        battle.note(
            "twitch_roll", "RFR-17.2 " + rule, "{} {}.", platoon, "twitches" if seen else "keeps still", found=seen
        )
        if seen:
            reveal(battle, platoon, rule, "Given away")


def _within(platoon: Platoon, others: list[Platoon], reach: int) -> list[Platoon]:
    return [other for other in others if GRID.distance(platoon.hex, other.hex) <= reach]


def _in_secret_order(battle: Battle) -> list[Platoon]:
    """The hidden platoons, sorted by hex, so that the order of several reveals says nothing of the roster."""
    return sorted([p for p in battle.on_table(GERMANS) if p.hidden], key=lambda platoon: platoon.hex)
