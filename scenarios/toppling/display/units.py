"""The counters and the situation, as data."""

from typing import Final

from scenarios.toppling import position as at
from scenarios.toppling.data.ground import GRID
from scenarios.toppling.data.rulebook import GERMANS
from scenarios.toppling.display.board import status_of
from scenarios.toppling.position import Position, Unit
from scenarios.toppling.rules.victory import victory_points
from scenarios.toppling.steps.facts import LABELS, add_place
from umpire_ai import Goal, Situation, UnitFacts, Vocabulary

_STEPS: Final = tuple(step.replace(" ", "_") for step in at.STEPS)
VOCABULARY: Final = Vocabulary(
    verbs=(
        "done", "select", "deploy", "move", "herbstnebel", "attack", "attrition",
        "oversupply", "air_support", "armour_assets", "dispatch", "forward", "lead", "hold_back",
        "lose_step", "advance", "pay_for_rail", "repair", "restore", "rebuild",
    ),
    steps=_STEPS,
    states=("unsupplied", "ill", "attacking", "exploiting", "ss", "acted", "fighting", "armoured"),
    goals=("city", "battle"),
    unit_numbers=("full_teams", "move", "strength", "skill", "to_goal", "to_enemy"),
    order_numbers=("points", "cost", "distance", "supplied", "to_goal", "to_enemy"),
    odds=(
        "attack", "defend", "column", "modifier", "success", "breakthrough", "attacker_losses", "defender_losses",
        "hexes",
    ),
    numbers=(
        "turn", "most_turns", "phasing_side", "exploiting", "hard_winter", "to_spend",
        "score", "enemy_score", "asps", "enemy_asps", "air", "enemy_air", "assets", "enemy_assets",
    ),
)  # fmt: skip


def _unit(known: Position, unit: Unit, seat: int) -> UnitFacts:
    listing, state = unit.listing, [status.lower() for status in status_of(known, unit)]
    facts: UnitFacts = {
        "id": listing.id,
        "side": unit.side,
        "mine": unit.side == seat,
        "hex": None,
        "name": listing.name,
        "symbol": listing.symbol,
        "teams": unit.steps,
        "full_teams": listing.steps,
        "state": state + ["fighting"] * unit.fights + ["armoured"] * listing.armoured_corps,
        "in_hand": unit.index == known.selected and known.side == seat,
        "move": unit.allowance,
        "strength": unit.strength,
        "skill": listing.rating,
    }
    if unit.hex >= 0:
        add_place(facts, known, unit.side, unit.hex)
    return facts


def units_of(known: Position, seat: int, actions: list[int]) -> list[UnitFacts]:
    """Those on the map and, while the Germans rebuild, all of theirs."""
    rebuilding = known.step == at.EMERGENCY
    return [_unit(known, x, seat) for x in known.units if x.hex >= 0 or (rebuilding and x.side == GERMANS)]


def situation_of(known: Position, seat: int) -> Situation:
    goals: list[Goal] = [
        {"kind": "city", "hex": LABELS[city], "side": 1 - known.control[city]} for city in known.ground.cities
    ]
    if known.battle is not None and known.battle.target >= 0:
        goals.append({"kind": "battle", "hex": LABELS[known.battle.target], "side": known.phasing})
    numbers: dict[str, float] = {
        "turn": known.turn,
        "most_turns": known.options.turn_limit,
        "phasing_side": known.phasing,
        "exploiting": int(known.exploiting),
        "hard_winter": int(known.hard_winter),
        "to_spend": known.points,
    }
    for whose, side in (("", seat), ("enemy_", 1 - seat)):
        numbers[whose + "score"], numbers[whose + "asps"] = victory_points(known, side), known.asps[side]
        numbers[whose + "air"], numbers[whose + "assets"] = known.air[side], known.assets[side]
    return Situation(
        step=_STEPS[known.step], side=seat, columns=GRID.columns, rows=GRID.rows, goals=goals, numbers=numbers
    )
