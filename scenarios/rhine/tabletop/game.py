"""A battle that may be at a real table. Each function here takes one on the screen too."""

from dataclasses import replace
from typing import Any, Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.display.board import battle_board
from scenarios.rhine.battle.display.debrief import debrief
from scenarios.rhine.battle.display.terms import victory_of
from scenarios.rhine.battle.display.units import battle_units
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.position import OVER, Battle, load_battle
from scenarios.rhine.battle.steps.flow import in_hand
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.tabletop.display.board import as_it_stands, from_the_near_edge, is_playing, tabletop_board
from scenarios.rhine.tabletop.position import Tabletop, tabletop_of, tagged
from scenarios.rhine.tabletop.steps import flow
from umpire_ai import Board, Choice, Dice, UnitFacts
from umpire_ai.toolkit import Flow, Step


class TableFlow(Flow[Battle]):
    def current(self, battle: Battle) -> Step[Battle] | None:
        return flow.decision_at_table(battle) if battle.result is None else None

    def perform(self, battle: Battle, action: int) -> None:
        tabletop_of(battle).snapped = None
        super().perform(battle, action)

    def advance(self, battle: Battle, action: int) -> None:
        self.perform(battle, action)
        self.play_on(battle)

    def play_on(self, battle: Battle) -> None:
        if battle.result is None:
            flow.play_on(battle)
        else:
            debrief(battle, lambda board: from_the_near_edge(board, tabletop_of(battle)))


TABLE_FLOW: Final = TableFlow(act.VERBS, {})


def flow_of(battle: Battle) -> Flow[Battle]:
    return FLOW if battle.tabletop is None else TABLE_FLOW


def board_of(known: Battle, seat: int, choices: tuple[Choice, ...]) -> Board:
    board = battle_board(known, choices) if known.tabletop is None else tabletop_board(known, seat, choices)
    return board if known.step == OVER else replace(board, victory=victory_of(known, knowledge.side_of(known, seat)))


def units_of(known: Battle, seat: int, actions: list[int]) -> list[UnitFacts]:
    deciding = len(actions) > 0
    if known.tabletop is not None:
        deciding = deciding and not flow.is_report(known)
        known = as_it_stands(known) if is_playing(known, seat) else known
    return battle_units(known, seat, in_hand(known) if deciding else None)


def load(book: Rulebook, stored: dict[str, Any]) -> Battle:
    battle = load_battle(book, stored)
    battle.tabletop = battle.tabletop and Tabletop.from_dict(battle.tabletop)
    return battle


def sample(known: Battle, seat: int, dice: Dice) -> Battle:
    """The Allies are not shown which German platoon is in hand, but know the one that a card is being made for."""
    battle = knowledge.sample(known, seat, dice)
    if battle.tabletop is not None:
        tabletop = tabletop_of(battle)
        if tabletop.result_only:
            battle.germans, battle.works, battle.unsited = [], {}, ()
        if tag := tabletop.draft.platoon if tabletop.draft else tabletop.reordering:
            battle.selected = battle.germans.index(tagged(battle, tag))
    return battle
