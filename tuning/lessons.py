"""What the brain learns from: doctrine's orders, search's findings, and the results of its own battles."""

import gc
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from policies.brain import evaluation
from policies.brain.advice import distinct, sheet_for
from policies.brain.adviser import at_stake
from policies.brain.commander import Commander, player_turn, subject_of
from policies.brain.layout import sheet_of_sites, value_of_layout
from policies.brain.scoring import CIRCUMSTANCES, NAMES, Sheet, Style, styles_from
from policies.doctrine.rhine.plans import battle_order
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import ASSAULT, OVER, RECCE, SHOOTING, Battle
from scenarios.rhine.battle.rules.setup.resiting import movable
from scenarios.rhine.battle.steps import flow, orders
from tuning.battles import variations
from umpire_ai import Dice

# On each table: the battles in which doctrine is imitated, those that search studies, those that are only played, and
# the hiding places that are studied.
IMITATED = 3
STUDIED = 4
PLAYED = 40
SITES = 12
# The orders that are compared with doctrine's, and those that search tries.
ALTERNATIVES = 24
TRIED = 4
# The chance that a decision is studied, and that play then goes on from any of the orders tried.
STUDY_PERCENT = 60
STRAY_PERCENT = 10
# The player turns of a playout. They are fewer than in play, since many noisy lessons teach more than a few good ones.
HORIZON = 2
FIRST_HORIZON = 6
# Some orders take the features of the best move. With the shipped weights, training would depend on its last result.
UNTRAINED = Style({name: [0] * 2 * len(CIRCUMSTANCES) for name in NAMES}, {})


class Lesson(NamedTuple):
    mask: int
    rows: np.ndarray  # for each order: its features, and then its value


class Findings(NamedTuple):
    lessons: list[Lesson]
    battles: list[np.ndarray]


def imitate(seed: int) -> Findings:
    """Doctrine's order has the value 1, and some others have 0."""
    lessons, dice = [], Dice.seeded(seed, "imitation")
    for battle in variations(seed, IMITATED):
        while battle.step != OVER:
            legal, known = flow.legal_actions(battle), knowledge.redact(battle, FLOW.to_move(battle))
            action, sheet = battle_order(known, legal, seed).action, sheet_for(known, legal, UNTRAINED)
            if sheet is not None and action in sheet.actions and len(sheet.actions) > 1:
                others = [n for n, other in enumerate(sheet.actions) if other < act.GO]
                lines = list(
                    dict.fromkeys([sheet.actions.index(action), *others, *dice.shuffled(range(len(sheet.rows)))])
                )
                rows = np.column_stack([[sheet.rows[n] for n in lines], np.arange(len(lines)) == 0])
                lessons.append(Lesson(sheet.mask, rows[:ALTERNATIVES].astype(np.float32)))
            FLOW.advance(battle, action)
    return Findings(lessons, [])


@lru_cache(maxsize=1)
def styles_of(brain: Path) -> list[Style]:
    """A stored brain's styles, and doctrine's as the last. Its evaluation takes the place of the shipped one."""
    stored = np.load(brain)
    evaluation.use_network(stored["network"])
    own, clone = (dict(zip(NAMES, stored[key].tolist(), strict=True)) for key in ("weights", "clone"))
    return [*styles_from(own), Style(clone, {})]


def study(brain: Path, searching: bool, seed: int) -> Findings:
    gc.set_threshold(50_000)
    styles, dice, battles = styles_of(brain), Dice.seeded(seed, "study"), variations(seed, STUDIED + PLAYED)
    lessons = [lesson for battle in battles[: STUDIED * searching] for lesson in _orders_tried(battle, styles, dice)]
    for battle in variations(seed, SITES * searching, new_germans=0):
        lessons += [_sites_tried(battle, styles, dice)] if movable(battle) and battle.germans_in_position else []
    return Findings(lessons, [rows for each in battles[STUDIED:] if (rows := _moments(each, styles, dice)).ndim == 2])


def _lesson(sheet: Sheet, lines: list[int], values: list[float], stake: float) -> Lesson:
    rows = np.column_stack([stake * np.array([sheet.rows[n] for n in lines]), values])
    return Lesson(sheet.mask, (rows - rows.mean(axis=0)).astype(np.float32))


def _worth_trying(sheet: Sheet, dice: Dice) -> list[int]:
    """The best order, some of those that search would try, and now and then any order at all."""
    best, *others = distinct(sheet, 8)
    lines = [best, *dice.shuffled(others)[: TRIED - 1 - dice.below(2)], dice.below(len(sheet.rows))]
    return list(dict.fromkeys(lines))[:TRIED]


def _decision(commander: Commander) -> tuple[Platoon | None, list[int]]:
    """The platoon that the commander will order next, which this selects, and its legal orders."""
    battle = commander.battle
    if not battle.questions and (battle.turn or battle.step == RECCE):
        platoon = commander.next_platoon()
        if platoon is None or (battle.flight and battle.step == SHOOTING and commander.strikes()):
            return platoon, commander.strikes()
        battle.selected = battle.platoons(battle.side).index(platoon)
        legal = [act.HOLD, *orders.orders_for(battle, platoon)]
    else:
        legal = flow.legal_actions(battle)
    return subject_of(battle, legal), legal


def _orders_tried(battle: Battle, styles: list[Style], dice: Dice) -> Iterator[Lesson]:
    commander = Commander(battle, [dice.pick(styles), dice.pick(styles)])
    while battle.step != OVER:
        platoon, legal = _decision(commander)
        # Decisions before the battle are dear to study, and stormtrooper moves matter little.
        minor = not battle.turn or (battle.step == ASSAULT and len(legal) > 1 and legal[1] >= act.GO)
        if platoon is not None and len(legal) > 1 and dice.percent(STUDY_PERCENT // (1 + 2 * minor)):
            stake = at_stake(evaluation.value_of(battle, ALLIES)) if battle.turn else 1.0
            sheet = Commander(battle, [styles[0]] * 2).weigh(platoon, legal, True)
            if dice.percent(round(100 * stake)) and len(lines := _worth_trying(sheet, dice)) > 1:
                actions = [sheet.actions[n] for n in lines]
                yield _lesson(sheet, lines, _played_out(battle, platoon.side, actions, styles, dice), stake)
                if dice.percent(STRAY_PERCENT):
                    FLOW.advance(battle, dice.pick(actions))
                    continue
        commander.advance()


def _played_out(battle: Battle, side: int, actions: list[int], styles: list[Style], dice: Dice) -> list[float]:
    """Each order's value in one playout. The real battle serves as the sampled world."""
    luck, values, enemy = Dice.seeded(dice.below(2**31)), [], dice.pick(styles)
    for action in actions:
        world = battle.copy()
        world.dice = luck.copy()
        FLOW.advance(world, action)
        commander = Commander(world, [styles[0], enemy] if side == ALLIES else [enemy, styles[0]], True)
        commander.play(player_turn(battle) + (HORIZON if battle.turn else FIRST_HORIZON))
        values.append(evaluation.value_of(world, side))
    return values


def _sites_tried(battle: Battle, styles: list[Style], dice: Dice) -> Lesson:
    """One hidden platoon is tried where it is, and in some other places."""
    mover, attacker, layout = dice.pick(movable(battle)), dice.pick(styles), [platoon.hex for platoon in battle.germans]
    sheet, values = sheet_of_sites(battle, mover, styles[0]), []
    lines = list(
        dict.fromkeys([sheet.actions.index(act.GO + layout[mover]), *dice.shuffled(_worth_trying(sheet, dice))])
    )
    for line in lines[:TRIED]:
        layout[mover] = sheet.actions[line] - act.GO
        values.append(value_of_layout(battle.copy(), layout, attacker, styles[0]))
    return _lesson(sheet, lines[:TRIED], values, 1.0)


def _moments(battle: Battle, styles: list[Style], dice: Dice) -> np.ndarray:
    """The features as each player turn begins and at a few other moments, and then whether the attacker won."""
    commander, rows, turn = Commander(battle, [dice.pick(styles), dice.pick(styles)]), [], 1
    while battle.step != OVER:
        if player_turn(battle) != turn or (battle.turn and dice.percent(3)):
            rows.append(evaluation.features(battle))
            turn = player_turn(battle)
        commander.advance()
    won = battle.result.allied_win == (battle.mission.attacker == ALLIES)
    return (
        np.column_stack([evaluation.GRAIN * np.array(rows), [won] * len(rows)]).astype(np.int16)
        if rows
        else np.array([])
    )
