"""The units and the situation, as data."""

from functools import lru_cache
from typing import Final

from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.data.rulebook import NATO, SOVIETS, WEAPONS, UnitType
from scenarios.race_for_victory.position import Position, Unit
from scenarios.race_for_victory.rules.victory import platoons_lost, victory_level
from scenarios.race_for_victory.steps.decision import Decision
from scenarios.race_for_victory.steps.facts import LABELS, add_place
from scenarios.race_for_victory.steps.flow import FLOW
from umpire_ai import Goal, Situation, UnitFacts, Vocabulary, WeaponFacts

_STEPS: Final = tuple(step.replace(" ", "_") for step in at.STEPS)
_PLACES: Final = {at.ABSENT: "absent", at.ENTERING: "entering", at.ABOARD: "riding", at.AWAY: "away"}
VOCABULARY: Final = Vocabulary(
    verbs=(
        "done", "delegate", "arm", "deploy", "allot", "choose_smoke", "request", "designate", "agree",
        "race", "attack", "probe", "stand", "replan", "objective", "call", "bombard", "smoke", "air_strike",
        "select", "move", "fire", "assault", "joint_assault", "load", "unload", "take_hq", "exit", "bridge", "waive",
    ),
    steps=_STEPS,
    states=(
        *_PLACES.values(), "hq", "disrupted", "reduced", "no_missiles", "loaded", "grounded", "acted", "flies", "active"
    ),
    goals=("village", "bridge", "objective"),
    unit_numbers=(
        "full_teams", "points", "move", "armour", "range", "anti_tank", "strength", "morale", "cover", "to_goal",
        "to_enemy",
    ),
    order_numbers=("amount", "cost", "distance", "may_fire", "cover", "to_goal", "to_enemy"),
    odds=("dice", "need", "hit", "kill", "dice_against", "success"),
    numbers=("turn", "most_turns", "lead", "fog", "rain", "chits", "losses", "enemy_losses"),
)  # fmt: skip


@lru_cache(maxsize=1024)
def _weapons(kind: UnitType) -> list[WeaponFacts]:
    return [
        {"name": WEAPONS[w.sort], "range": w.longest, "dice": w.dice, "need": w.need, "anti_tank": w.dice * w.pierces}
        for w in kind.weapons
    ]


def has_acted(known: Position, unit: Unit) -> bool:
    return unit.done or (unit.spent and unit.index != known.selected)


def _state(known: Position, unit: Unit) -> list[str]:
    formation = known.formation_of(unit)
    flags = (
        (_PLACES.get(unit.place, ""), unit.place != at.ON_MAP),
        ("hq", formation.host == unit.index),
        ("disrupted", unit.disrupted),
        ("reduced", unit.reduced),
        ("no_missiles", unit.no_missiles),
        ("loaded", unit.rider >= 0),
        ("grounded", unit.hex >= 0 and unit.kind.flies and known.fog),
        ("acted", has_acted(known, unit)),
        ("flies", unit.kind.flies),
        ("active", formation.kind.index == known.active),
    )
    return [name for name, flag in flags if flag]


def _unit(known: Position, unit: Unit, seat: int, in_hand: bool) -> UnitFacts:
    kind, weapons = unit.kind, [weapon.copy() for weapon in _weapons(unit.kind)]
    return {
        "id": unit.id,
        "side": unit.side,
        "mine": unit.side == seat,
        "hex": None,
        "name": kind.name,
        "symbol": kind.symbol,
        "teams": 2 - unit.reduced,
        "full_teams": 2,
        "state": _state(known, unit),
        "in_hand": in_hand,
        "formation": unit.listing.formation.name,
        "points": kind.value,
        "move": kind.move,
        "armour": kind.armour,
        "range": kind.longest,
        "anti_tank": max([weapon["anti_tank"] for weapon in weapons], default=0),
        "weapons": weapons,
        "strength": kind.assault,
        "morale": unit.listing.formation.morale,
    }


def units_of(known: Position, seat: int, actions: list[int]) -> list[UnitFacts]:
    """Those that have arrived and are still in play. During the set-up, it is all of them."""
    step, units = FLOW.current(known), []
    in_hand = step.in_hand(known) if actions and isinstance(step, Decision) else None
    enemies = [known.on_map(1 - side) for side in (NATO, SOVIETS)]
    for unit in known.units:
        if at.ENTERING <= unit.place <= at.AWAY or not known.turn:
            facts = _unit(known, unit, seat, unit is in_hand)
            if unit.hex >= 0:
                add_place(facts, known, enemies[unit.side], unit.hex, known.formation_of(unit).objective)
            units.append(facts)
    return units


def _goals(known: Position, seat: int) -> list[Goal]:
    ground = known.ground
    goals: list[Goal] = [{"kind": "village", "hex": LABELS[hex_]} for hexes in ground.villages for hex_ in hexes]
    goals += [{"kind": "bridge", "hex": LABELS[hex_]} for hex_ in ground.bridges if hex_ not in known.fallen]
    if known.active >= 0 and known.acting.objective >= 0:
        goals.append({"kind": "objective", "hex": LABELS[known.acting.objective], "side": seat})
    return goals


def situation_of(known: Position, seat: int) -> Situation:
    numbers: dict[str, float] = {
        "turn": known.turn,
        "most_turns": known.options.turn_limit,
        "lead": victory_level(known) * (1 if seat == NATO else -1) if known.turn else 0,
        "fog": int(known.fog),
        "rain": int(known.rain),
        "chits": len(known.cup),
        "losses": platoons_lost(known, seat),
        "enemy_losses": platoons_lost(known, 1 - seat),
    }
    step, goals = _STEPS[known.step], _goals(known, seat)
    return Situation(step=step, side=seat, columns=GRID.columns, rows=GRID.rows, goals=goals, numbers=numbers)
