"""How a battle is won, lost and scored (RFR-18 to 21)."""

from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, EXITED, GERMANS, Platoon
from scenarios.rhine.battle.position import OVER, SURPRISE, Battle, Mission, Result
from scenarios.rhine.battle.rules.mission.exits import exits_made, exits_needed, fit_to_leave
from scenarios.rhine.battle.rules.mission.key_ground import has_fallen, is_taken, place_name
from scenarios.rhine.battle.rules.morale import platoons_lost
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import in_words, whole_points
from umpire_ai.toolkit import counted

GERMAN_MORALE: Final = "german_morale"
GERMANS_DESTROYED: Final = "germans_destroyed"
CONCESSION: Final = "concession"
BREAKTHROUGH: Final = "breakthrough"
ALLIED_MORALE: Final = "allied_morale"
TIME: Final = "time"
WITHDRAWAL: Final = "withdrawal"
SPENT: Final = "allies_spent"
KEY_GROUND: Final = "key_ground_taken"
ATTACK_FAILED: Final = "attack_failed"
CUT_OFF: Final = "cut_off"
GROUND_LOST: Final = "key_ground_lost"
SLIPPED_AWAY: Final = "slipped_away"

# When in the turn a battle can end.
IN_STEP: Final = "in the step"
AFTER_STEP: Final = "after the step"
AT_START: Final = "at the start of a turn"

# Each ending: whether the Allies win, its rule, and a sentence.
ENDINGS: Final = {
    GERMAN_MORALE: (True, "RFR-18.1", "The German company has broken"),
    GERMANS_DESTROYED: (True, "RFR-18.2", "No German platoon is left"),
    CONCESSION: (True, "RFR-18.3", "The Germans concede an untenable position"),
    BREAKTHROUGH: (True, "RFR-18.4", "Half the Allied platoons have broken through"),
    ALLIED_MORALE: (False, "RFR-20.1", "The Allied company has broken"),
    TIME: (False, "RFR-20.2", "Time has run out"),
    WITHDRAWAL: (False, "RFR-20.3", "The Allies withdraw"),
    SPENT: (False, "RFR-20.3", "No Allied platoon is left to fight"),
    KEY_GROUND: (True, "RFR-18.3 BAT-12.2", "The Allies hold key ground, and the Germans concede"),
    ATTACK_FAILED: (True, "RFR-18.3 BAT-12.3", "Time has run out, and the Germans call off their attack"),
    CUT_OFF: (True, "RFR-18.3 BAT-12.4", "Time has run out, and the German rearguard is cut off"),
    GROUND_LOST: (False, "RFR-20.3 BAT-12.3", "The Germans hold key ground, and the Allies must withdraw"),
    SLIPPED_AWAY: (False, "RFR-20.2 BAT-12.4", "The German rearguard has slipped away"),
}
# A mission's own endings are cases of the guide's, whose name a result gives as its reason.
CASE_OF: Final = {
    KEY_GROUND: CONCESSION,
    ATTACK_FAILED: CONCESSION,
    CUT_OFF: CONCESSION,
    GROUND_LOST: WITHDRAWAL,
    SLIPPED_AWAY: TIME,
}
REASONS: Final = tuple([ending for ending in ENDINGS if ending not in CASE_OF])


def sudden_ending(battle: Battle) -> str | None:
    """The endings that need not wait for a Starting step."""
    if exits_made(battle) >= exits_needed(battle):
        return BREAKTHROUGH
    if battle.mission.slip_from and exits_made(battle, GERMANS) >= exits_needed(battle, GERMANS):
        return SLIPPED_AWAY
    if not any(german.on_table and german.kind.role != "observer" for german in battle.germans):
        return None if battle.to_come(GERMANS) else GERMANS_DESTROYED  # BAT-14.3
    if not any(ally.on_table and (ally.kind.counts or ally.kind.role == "hq") for ally in battle.allies):
        return None if battle.to_come(ALLIES) else SPENT
    return None


def ending_after_turn(battle: Battle) -> str | None:
    """BAT-12.2 to 12.4, RFR-20.2: key ground falls as the defender's turn ends, and time runs out after both."""
    mission = battle.mission
    if battle.side != mission.attacker and has_fallen(battle):
        return KEY_GROUND if mission.attacker == ALLIES else GROUND_LOST
    if battle.side == ALLIES or battle.turn < battle.turn_limit:
        return None
    return out_of_time(mission)


def out_of_time(mission: Mission) -> str:
    return ATTACK_FAILED if mission.attacker == GERMANS else CUT_OFF if mission.slip_from else TIME


def endings_for(mission: Mission, reason: str) -> list[str]:
    """The mission's endings that give this reason, the guide's own first. There may be none."""
    possible = {
        BREAKTHROUGH: len(mission.exits) > 0,
        KEY_GROUND: len(mission.key_ground) > 0 and mission.attacker == ALLIES,
        GROUND_LOST: len(mission.key_ground) > 0 and mission.attacker == GERMANS,
        SLIPPED_AWAY: mission.slip_from > 0,
    }
    for late in (TIME, ATTACK_FAILED, CUT_OFF):
        possible[late] = late == out_of_time(mission)
    return [ending for ending in ENDINGS if CASE_OF.get(ending, ending) == reason and possible.get(ending, True)]


def pressed(battle: Battle) -> bool:
    """RFR-18.3: an Allied fighting platoon is deep in the German position, or has passed through it."""
    deep = battle.mission.pressed_from
    return any(ally.kind.counts and (ally.hex >= deep or ally.place == EXITED) for ally in battle.allies)


def concession_percent(battle: Battle) -> int:
    return max(battle.book.guide.battle.concede_below_percent, battle.mission.concede_percent * pressed(battle))


def untenable(battle: Battle) -> bool:
    """RFR-18.3: too few of the Germans' starting points are on the table, or have slipped away."""
    left, start = german_points(battle)
    return left * 100 < start * concession_percent(battle) - 1e-6


def german_points(battle: Battle) -> tuple[float, float]:
    """What they have left, and what they began with."""
    start = sum([german.kind.value(german.fielded) for german in battle.germans])
    left = sum([german.value for german in battle.germans if german.on_table or german.place == EXITED])
    coming = sum([reserve.kind.value(reserve.teams) for reserve in battle.to_come(GERMANS)], 0.0)  # BAT-14.3
    return left + coming, start + coming


def lost_teams(platoon: Platoon, allied_win: bool) -> int:
    """RFR-21.1, 21.2, 22c.4: the destroyed and captured, less patched wrecks if the field is won."""
    return platoon.fielded & ~platoon.alive & ~(platoon.patched if allied_win else 0)


def losses(battle: Battle, side: int, allied_win: bool) -> int:
    return whole_points(sum([p.kind.value(lost_teams(p, allied_win)) for p in battle.platoons(side)], 0.0))


def score_items(battle: Battle, allied_win: bool, net: int) -> list[tuple[str, str, int]]:
    """RFR-8.4, 18.5, 18.6, 19.1, 20.4: each item of the victory points. `net` is German less Allied losses."""
    points = battle.book.guide.victory_points
    if not allied_win:
        return [("RFR-20.4", "net losses" if net < 0 else "a defeat", min(net, 0))]
    if battle.encounter.cause == SURPRISE:
        items = [("RFR-8.4", "beating off a surprise attack", points.surprise_win)]
    else:
        items = [("RFR-18.5", "the win", points.win)]
    items.append(("RFR-18.6", "German losses less Allied losses", net))
    if battle.turn <= points.quick_win_turn:
        items.append(("RFR-19.1", f"winning by turn {points.quick_win_turn}", points.quick_win))
    return items


def finish(battle: Battle, ending: str, moment: str = IN_STEP) -> None:
    """At a real table the score waits until the survivors are confirmed, and a correction may let play go on."""
    step, battle.step, battle.selected, battle.questions = battle.step, OVER, -1, ()
    if battle.tabletop is None:
        score(battle, ending, losses(battle, GERMANS, ENDINGS[ending][0]))
    else:
        battle.tabletop.note_ending(battle, ending, step, moment)
        text = "{}. Check the survivors against the table."
        battle.tell("battle_over", "", text, ENDINGS[ending][2], reason=CASE_OF.get(ending, ending), reveals=True)


def score(battle: Battle, ending: str, german_losses: int) -> None:
    won, rule, _ = ENDINGS[ending]
    allied_losses = losses(battle, ALLIES, won)
    items = score_items(battle, won, german_losses - allied_losses)
    reason, points = CASE_OF.get(ending, ending), sum([item[2] for item in items])
    battle.result = result = Result(won, reason, battle.turn, german_losses, allied_losses, points, ending)
    if battle.journal is None:
        return
    rules = [rule] + [item[0] for item in items]
    if won and any(platoon.patched for platoon in battle.allies):
        rules.append("RFR-22c.4")
    battle.tell(
        "battle_result",
        " ".join(rules),
        "{}: the Allies {} on turn {}, for {} victory points.",
        why(battle, ending),
        "win" if won else "lose",
        battle.turn,
        f"{points:+,}" if points else "no",
        **result._asdict(),
        surprise=battle.encounter.cause == SURPRISE,
        reveals=True,
        heading=True,
    )


def why(battle: Battle, ending: str) -> str:
    """The ending, with the figures that decided it. The umpire has none for a battle that was played without it."""
    sentence = ENDINGS[ending][2]
    if not battle.germans:
        return sentence
    if ending in (GERMAN_MORALE, ALLIED_MORALE):
        lost, fielded = platoons_lost(battle, GERMANS if ending == GERMAN_MORALE else ALLIES)
        return f"{sentence}, with {lost} of its {counted(fielded, 'platoon')} lost"
    if ending == CONCESSION:
        left, start = german_points(battle)
        return f"{sentence}, with {int(100 * left / start)}% of their points left" if start else sentence
    if ending == BREAKTHROUGH:
        return f"{counted(exits_made(battle), 'Allied platoon has', 'Allied platoons have')} broken through"
    if ending == SLIPPED_AWAY:
        return f"{sentence}, with {counted(exits_made(battle, GERMANS), 'platoon')}"
    taken = [place_name(battle, hex_) for hex_ in battle.mission.key_ground if is_taken(battle, hex_)]
    if ending in (KEY_GROUND, GROUND_LOST) and taken:
        return sentence.replace("key ground", in_words(taken))
    return sentence + _shortfall(battle) if ending == TIME else sentence


def _shortfall(battle: Battle) -> str:
    """What the Allies had not done when time ran out."""
    mission, lacks = battle.mission, []
    if mission.key_ground:
        lacks.append("the key ground not won")
    if mission.exits:
        made, needed = exits_made(battle), exits_needed(battle)
        lacks.append(f"{made or 'no'} Allied platoon{'s' if made > 1 else ''} off the table, of the {needed} needed")
    return f", with {' and '.join(lacks) or 'the German company unbroken'}"


def allied_potential(battle: Battle) -> float:
    """From -1 to 1: half for progress, and half for losses."""
    net = losses(battle, GERMANS, False) - losses(battle, ALLIES, False)
    return (_progress(battle) + max(-1.0, min(1.0, net / battle.encounter.size))) / 2


def _progress(battle: Battle) -> float:
    """The ground covered by the leading half of the platoons. In a defence, it is the time for which they have held."""
    if battle.mission.attacker == GERMANS:
        return min(1.0, battle.turn / max(battle.mission.turns_by_die))
    runners = [p for p in battle.allies if (p.on_table or p.place == EXITED) and fit_to_leave(p)]
    covered = sorted([GRID.row(p.hex) / battle.table.frame.rows if p.on_table else 1.0 for p in runners], reverse=True)
    return sum(covered[: exits_needed(battle)], 0.0) / exits_needed(battle)
