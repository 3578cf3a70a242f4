"""The facts of a game that declares none, read off its board and its orders."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from umpire_ai.kernel.facts import Goal, OrderFacts, Situation, UnitFacts

if TYPE_CHECKING:
    from pathing import HexGrid
    from umpire_ai.kernel.board import Board, Counter
    from umpire_ai.toolkit.board import Order


@lru_cache(maxsize=16)
def labels_of(grid: HexGrid) -> tuple[str, ...]:
    """Each hex's label, for code that needs many."""
    return tuple(grid.label(hex_) for hex_ in range(grid.size))


def word(text: str) -> str:
    """`Air strike` and `AirStrike` are both `air_strike`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))).lower()


def unit_of(counter: Counter, side: int) -> UnitFacts:
    """Its teams are the number that its strength begins with, or else 1."""
    teams = re.match(r"\d+", counter.strength)
    return {
        "id": counter.id,
        "side": counter.side,
        "mine": counter.side == side,
        "hex": counter.hex,
        "name": counter.name,
        "symbol": counter.symbol,
        "teams": int(teams[0]) if teams else 1,
        "state": [word(status) for status in counter.status],
        "in_hand": counter.selected,
    }


def order_of(order: Order, action: int, verb: str, grid: HexGrid) -> OrderFacts:
    """One that points at nothing has its label as its option."""
    facts: OrderFacts = {"action": action, "verb": verb}
    if order.unit is not None:
        facts["unit"] = order.unit
    if order.target is not None:
        facts["target"] = order.target
    if (hex_ := order.choice(action, grid).hex) is not None:
        facts["hex"] = hex_
    if len(facts) == 2:
        facts["option"] = order.label
    return facts


def situation_of(board: Board, step: str, side: int) -> Situation:
    """Its goals are the marks that are drawn as goals."""
    kinds = {look.name for look in board.legend if look.art == "goal"}
    goals: list[Goal] = [{"kind": word(mark.kind), "hex": mark.hex} for mark in board.marks if mark.kind in kinds]
    return {"step": step, "side": side, "columns": board.columns, "rows": board.rows, "goals": goals, "numbers": {}}


def with_facts(board: Board, units: list[UnitFacts], orders: list[OrderFacts]) -> Board:
    """The board, with the `data` of its counters and choices filled in."""
    by_id, by_action = {unit["id"]: unit for unit in units}, {order["action"]: order for order in orders}
    counters = tuple(replace(counter, data=dict(by_id.get(counter.id, {}))) for counter in board.counters)
    choices = tuple(replace(choice, data=dict(by_action.get(choice.action, {}))) for choice in board.choices)
    return replace(board, counters=counters, choices=choices)
