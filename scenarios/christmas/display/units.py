"""The units and the situation, as data."""

from functools import lru_cache
from typing import Final

from scenarios.christmas.data.ground import GRID, POINT
from scenarios.christmas.data.rulebook import MORTARS, ON_INFANTRY, ON_VEHICLES, RANGES, SMALL_ARMS, Profile
from scenarios.christmas.display.board import statuses, symbol_of
from scenarios.christmas.position import AIRMEN, STEPS, Position, Unit
from scenarios.christmas.steps.decision import Decision
from scenarios.christmas.steps.facts import ARM_NAMES, LABELS, add_place
from scenarios.christmas.steps.flow import FLOW
from umpire_ai import Goal, Situation, UnitFacts, Vocabulary, WeaponFacts

_STEPS: Final = tuple(step.replace(" ", "_") for step in STEPS)
VOCABULARY: Final = Vocabulary(
    verbs=(
        "done", "delegate", "standard_squads", "add_figure", "deploy", "board", "select", "play_card", "aim",
        "move", "exit", "move_in_stages", "fire_first", "prepare", "conceal", "clear",
        "fire", "suppress", "assault", "support", "all_support", "waive", "lose_figure", "fall_back", "advance",
        "bid", "regroup", "swap",
    ),
    steps=_STEPS,
    states=(
        "pinned", "disrupted", "lightly_damaged", "heavily_damaged", "aboard", "op_fire", "covered", "hidden", "acted",
        "vehicle", "airmen", "uncontrolled",
    ),
    goals=("airmen", "exit"),
    unit_numbers=("move", "armour", "range", "anti_tank", "cover", "to_goal", "to_enemy"),
    order_numbers=("points", "amount", "cost", "distance", "works", "cover", "to_goal", "to_enemy"),
    odds=("dice", "need", "hit", "kill", "rout", "dice_against", "success", "own_losses", "kill_airmen"),
    numbers=(
        "turn", "most_turns", "phasing_side", "initiative", "actions_left",
        "command", "enemy_command", "bid", "enemy_bid", "cards", "enemy_cards",
    ),
)  # fmt: skip


@lru_cache(maxsize=1024)
def _weapons(profile: Profile) -> list[WeaponFacts]:
    """Their dice are those at a range of 1 hex. `anti_tank` is the dice against a vehicle."""
    return [
        {
            "name": ARM_NAMES[arm],
            "range": max(hexes for hexes in range(RANGES) if profile.dice(arm, ON_INFANTRY, hexes)),
            "dice": profile.dice(arm, ON_INFANTRY, 1),
            "anti_tank": profile.dice(arm, ON_VEHICLES, 1),
        }
        for arm in (SMALL_ARMS, MORTARS)
        if profile.dice(arm, ON_INFANTRY, 1)
    ]


def _unit(known: Position, unit: Unit, seat: int, in_hand: bool) -> UnitFacts:
    profile, airmen = unit.profile, unit.index == AIRMEN
    weapons = [weapon.copy() for weapon in _weapons(profile) if unit.fights]
    state = [status.replace(" ", "_") for status in statuses(known, unit)]
    facts: UnitFacts = {
        "id": unit.id,
        "side": max(unit.side, 0),
        "mine": unit.side == seat,
        "hex": None,
        "name": "airmen" if airmen else profile.name,
        "symbol": symbol_of(unit),
        "teams": 1 if profile.vehicle else profile.size,
        "state": state + ["vehicle"] * profile.vehicle + ["airmen"] * airmen + ["uncontrolled"] * (unit.side < 0),
        "in_hand": in_hand,
        "move": unit.movement // POINT,
        "armour": profile.armour,
        "range": max([weapon["range"] for weapon in weapons], default=0),
        "anti_tank": max([weapon["anti_tank"] for weapon in weapons], default=0),
        "weapons": weapons,
    }
    if unit.hex >= 0:
        add_place(facts, known, unit.side, unit.hex)
    if unit.carrier >= 0:
        facts["aboard"] = known.units[unit.carrier].id
    return facts


def units_of(known: Position, seat: int, actions: list[int]) -> list[UnitFacts]:
    """Those on the map and, during the set-up, those yet to deploy."""
    step = FLOW.current(known)
    in_hand = step.in_hand(known) if actions and isinstance(step, Decision) else None
    return [_unit(known, unit, seat, unit is in_hand) for unit in known.units if unit.hex >= 0 or not known.round]


def situation_of(known: Position, seat: int) -> Situation:
    goals: list[Goal] = [{"kind": "exit", "hex": LABELS[known.ground.exits[side]], "side": side} for side in range(2)]
    if known.airmen.hex >= 0:
        goals.append({"kind": "airmen", "hex": LABELS[known.airmen.hex]})
    ours, theirs = known.armies[seat], known.armies[1 - seat]
    numbers: dict[str, float] = {
        "turn": known.round,
        "most_turns": known.book.rounds,
        "phasing_side": known.side,
        "initiative": known.initiative,
        "actions_left": known.actions_left,
        "command": ours.command,
        "enemy_command": theirs.command,
        "bid": ours.bid,
        "enemy_bid": theirs.bid,
        "cards": len(ours.hand),
        "enemy_cards": len(theirs.hand),
    }
    return Situation(
        step=_STEPS[known.step], side=seat, columns=GRID.columns, rows=GRID.rows, goals=goals, numbers=numbers
    )
