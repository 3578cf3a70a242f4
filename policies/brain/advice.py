"""The brain's shortlist for a decision of a battle, and its reasons in a commander's words."""

from typing import Final

from policies.adviser import Candidate
from policies.brain.commander import Commander, precedence, subject_of
from policies.brain.movement import MARCHING, WORKS, Outlook
from policies.brain.scoring import REASONS, STYLES, Sheet, Style
from policies.brain.situation import Situation
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import ASSAULT, SHOOTING, Battle
from scenarios.rhine.battle.rules.mission.key_ground import place_name
from scenarios.rhine.battle.steps.flow import in_hand
from scenarios.rhine.battle.steps.orders import orders_for
from scenarios.rhine.battle.table import GRID

# How far a score is apt to be out, and how much a playout scatters, on the evaluation's scale. The minor decisions are
# stormtrooper moves, and who fires first.
MAJOR: Final = (0.07, 0.24)
MINOR: Final = (0.025, 0.13)
BEFORE_BATTLE: Final = (0.04, 0.3)
# Both are doubled for an attack that scores this much below the best, since more is then at stake.
HEAVY_BLOW: Final = 0.2
# Once the battle may end, a score is so many times as doubtful, since one platoon may decide it.
ENDGAME: Final = 2
# Added to the learnt cost of entering known works, since training seldom meets them.
SHUN_WORKS: Final = 0.09


def sheet_for(battle: Battle, legal: list[int], style: Style = STYLES[0]) -> Sheet | None:
    """None if the decision is not one that the brain scores."""
    strikes = [action for action in legal if act.STRIKE <= action < act.CHARGE]
    platoon = next(iter(battle.on_table(battle.side)), None) if strikes else subject_of(battle, legal)
    return None if platoon is None else Commander(battle, [style] * 2).weigh(platoon, strikes or legal, True)


def distinct(sheet: Sheet, most: int) -> list[int]:
    """The lines of the sheet with the best orders, spread out so that the moves are real alternatives."""
    lines: list[int] = []
    hexes: list[int] = []
    for _, line in sorted([(-score, line) for line, score in enumerate(sheet.scores)]):
        hex_ = sheet.actions[line] - act.GO
        if hex_ < 0:
            lines.append(line)
        elif len(hexes) < max(1, most - 2) and (
            len(hexes) < 2 or all(GRID.distance(hex_, other) > 1 for other in hexes)
        ):
            lines.append(line)
            hexes.append(hex_)
    return lines[:most]


def shortlist(battle: Battle, legal: list[int], most: int) -> list[Candidate]:
    """Empty if the brain leaves the decision to doctrine. The leads are those of an even battle."""
    if (sheet := sheet_for(battle, legal)) is not None:
        if act.EXIT in legal and act.EXIT not in sheet.actions:  # A gun may leave from its pit.
            return []
        sheet.scores = [score - SHUN_WORKS * row[WORKS] for score, row in zip(sheet.scores, sheet.rows, strict=True)]
        return [_candidate(battle, sheet, line) for line in distinct(sheet, most)]
    ready = [battle.platoons(battle.side)[a - act.SELECT] for a in legal if act.SELECT <= a < act.ATTACH]
    if not ready or in_hand(battle) is not None:
        return []
    first, *others = sorted(ready, key=lambda platoon: precedence(battle, platoon))
    rivals = [p for p in others if battle.step == SHOOTING and _sequence_matters(battle, first, p)]
    picks = [act.SELECT + battle.platoons(battle.side).index(platoon) for platoon in [first, *rivals]]
    return [Candidate([pick], 0.0, *MINOR) for pick in picks[:most]]


def _candidate(battle: Battle, sheet: Sheet, line: int) -> Candidate:
    action, lead = sheet.actions[line], sheet.scores[line] - max(sheet.scores)
    slips = battle.step == ASSAULT and not battle.questions and not any(act.CHARGE <= a < act.GO for a in sheet.actions)
    doubt, scatter = MINOR if slips else MAJOR if battle.turn else BEFORE_BATTLE
    scale = 1 - lead / HEAVY_BLOW if act.FIRE <= action < act.GO else 1.0
    ending = battle.turn >= min(battle.mission.turns_by_die)
    return Candidate([action], lead, doubt * scale * (ENDGAME if ending else 1), scatter * scale)


def _sequence_matters(battle: Battle, first: Platoon, other: Platoon) -> bool:
    """They share a target, and the first would have another if the other's fire were enough."""
    ours, theirs = _targets(battle, first), _targets(battle, other)
    return len(ours & theirs) > 0 and (len(ours) > 1 or first.hidden)


def _targets(battle: Battle, platoon: Platoon) -> set[int]:
    return {act.VERBS.split(action)[1] for action in orders_for(battle, platoon)}


def reason_for(battle: Battle, legal: list[int], action: int) -> str | None:
    """The feature that does most to set the order above doing nothing, or above the best of the rest."""
    sheet = sheet_for(battle, legal)
    if sheet is None or action not in sheet.actions:
        return None
    if len(sheet.actions) == 1:
        return "a gun does not leave its pit" if action == act.HOLD else "there is no other choice"
    moving = action >= act.GO and not battle.questions
    against = action >= act.GO or action < act.FIRE  # holding; an attack is set against the next best
    others = [((a == act.HOLD) == against, sheet.scores[n], n) for n, a in enumerate(sheet.actions) if a != action]
    rival = max(others)[2] if battle.turn else sorted(others)[len(others) // 2][2]
    row, words, most = sheet.rows[sheet.actions.index(action)], "on reflection it looks the better course", 0.0
    for n, reason in enumerate(REASONS):
        gain = row[n] - sheet.rows[rival][n]
        if (
            reason
            and (moving or n not in MARCHING)
            and (gain < 0) == reason.startswith("-")
            and gain * sheet.weights[n] > most
        ):
            words, most = reason.removeprefix("-"), gain * sheet.weights[n]
    platoon = in_hand(battle)
    if platoon is None or "{" not in words:
        return words.format(goal="the objective")
    return _filled_in(words, battle, platoon, sheet, action - act.GO if action >= act.GO else platoon.hex)


def _filled_in(words: str, battle: Battle, platoon: Platoon, sheet: Sheet, hex_: int) -> str:
    situation = Situation(battle, platoon, Commander(battle, STYLES).ground)
    ground, contacts = situation.ground, situation.contacts

    def place(n: int) -> str:
        goal = ground.goals[n]
        if not goal.is_exit:
            return place_name(battle, goal.centre)
        return f"the exit at {GRID.label(goal.centre)}" if battle.tabletop is None and goal.reach else "the way out"

    def most(merits: list[float]) -> str:
        return str(contacts[merits.index(max(merits))].enemy) if contacts else "the enemy"

    here, ranges = platoon.hex if platoon.hex >= 0 else hex_, [GRID.distance(c.hex, hex_) for c in contacts]
    return words.format(
        goal=place(
            ground.goal_at[hex_] if ground.goal_at[hex_] < len(ground.goals) else Outlook(situation, sheet).goal
        ),
        main=place(situation.main),
        enemy=most([-1.0 * distance for distance in ranges]),
        prey=most(
            [c.seen[hex_] * c.stake * c.fire(False, False).harm(ranges[n]) / c.teams for n, c in enumerate(contacts)]
        ),
        foe=most([c.threat(0).harm(GRID.distance(c.hex, here)) * (1 + 9 * c.seen[here]) for c in contacts]),
    )
