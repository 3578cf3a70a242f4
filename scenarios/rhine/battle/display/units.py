"""The battle's platoons and its situation, as data."""

from functools import lru_cache
from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, GERMANS, ON_TABLE, Platoon
from scenarios.rhine.battle.position import OVER, STEPS, Battle, counter_id
from scenarios.rhine.battle.rules.casualties import has_medic
from scenarios.rhine.battle.rules.mission import exits, key_ground, victory
from scenarios.rhine.battle.steps.facts import LABELS, add_place
from scenarios.rhine.battle.table import COLUMNS, ROWS
from scenarios.rhine.data.profiles import FRONT, SIDE, PlatoonType, Weapon, teams_in
from umpire_ai import Goal, Situation, UnitFacts, Vocabulary, WeaponFacts

VOCABULARY: Final = Vocabulary(
    verbs=(
        "done", "hold", "select", "field", "field_all", "leave_behind", "deploy", "site", "delegate",
        "move", "dig_in", "exit", "mount", "dismount", "clear", "attach", "withdraw",
        "fire", "bombard", "smoke", "spot", "air_strike", "assault", "stormtroop",
        "stand", "disengage", "counterattack", "break_off", "fall_back", "lose_team",
        "roll", "cant_see", "out_of_range", "cant_get_there", "result", "score",
    ),
    steps=STEPS,
    states=(
        "unpicked", "waiting", "with_others", "exited", "fled", "destroyed",
        "hidden", "pinned", "dug_in", "riding", "moved", "doubled", "fired", "medic", "acted",
        "armoured", "fighting",
    ),
    goals=("exit", "key_ground"),
    unit_numbers=(
        "full_teams", "points", "move", "armour", "side_armour", "range", "anti_tank", "barrage_range",
        "skill", "morale", "bailed", "bogged", "stragglers", "facing", "cover", "to_goal", "to_enemy",
    ),
    order_numbers=("points", "distance", "double", "going", "works", "cover", "to_goal", "to_enemy", "amount"),
    odds=("need", "dice", "success", "kill", "kills", "bails", "pin", "own_losses", "own_bails", "own_pin"),
    numbers=(
        "turn", "fewest_turns", "most_turns", "phasing_side", "attacker", "points", "night", "poor_visibility",
        "exits_made", "exits_needed", "key_ground_taken", "key_ground_needed", "slip_from", "aircraft",
        "slips_made", "slips_needed", "losses", "enemy_losses",
    ),
)  # fmt: skip


def _weapons(kind: PlatoonType, teams: int) -> list[WeaponFacts]:
    counts: dict[Weapon, int] = {}
    for team, group in kind.groups:
        for weapon in team.weapons + team.mgs if group & teams else ():
            counts[weapon] = counts.get(weapon, 0) + teams_in(group & teams)
    return [
        {"name": w.name, "range": w.range, "dice": count * w.rof, "anti_tank": w.anti_tank, "firepower": w.firepower}
        for w, count in counts.items()
    ]


@lru_cache(maxsize=4096)
def _ratings(kind: PlatoonType, alive: int, body: int) -> UnitFacts:
    weapons, lead = _weapons(kind, body), kind.first_of(body or kind.everyone)
    barrages = [team.barrage.range for team, group in kind.groups if team.barrage and group & body]
    return {
        "id": "",
        "side": 0,
        "mine": False,
        "hex": None,
        "name": "",
        "symbol": kind.symbol,
        "teams": 0,
        "full_teams": 0,
        "state": [],
        "in_hand": False,
        "points": round(kind.value(alive), 1),
        "armour": lead.armour[FRONT],
        "side_armour": lead.armour[SIDE],
        "range": max([weapon["range"] for weapon in weapons], default=0),
        "anti_tank": max([weapon["anti_tank"] for weapon in weapons], default=0),
        "weapons": weapons,
        "barrage_range": max(barrages, default=0),
    }


def rated(kind: PlatoonType, alive: int, body: int) -> UnitFacts:
    """A new unit, with all that follows from its teams. `body` is those that fire and are fired at."""
    unit = _ratings(kind, alive, body).copy()
    unit["weapons"] = [weapon.copy() for weapon in unit["weapons"]]
    return unit


def has_acted(battle: Battle, platoon: Platoon) -> bool:
    return platoon.side == battle.side and (platoon.done or platoon.held) and battle.step != OVER


def _state(battle: Battle, platoon: Platoon) -> list[str]:
    state = [] if platoon.place == ON_TABLE else [platoon.place.replace(" ", "_")]
    if platoon.on_table:
        flags = (
            ("hidden", platoon.hidden),
            ("pinned", platoon.pinned),
            ("dug_in", platoon.dug_in),
            ("riding", platoon.mounted),
            ("moved", platoon.moved),
            ("doubled", platoon.doubled),
            ("fired", platoon.fired),
            ("medic", has_medic(battle, platoon)),
            ("acted", has_acted(battle, platoon)),
        )
        state = [name for name, flag in flags if flag]
    if platoon.sort == "armour":
        state.append("armoured")
    if platoon.kind.counts:
        state.append("fighting")
    return state


def _unit(battle: Battle, platoon: Platoon, seat: int) -> UnitFacts:
    unit = rated(platoon.kind, platoon.alive, platoon.body)
    unit["id"], unit["name"] = counter_id(battle, platoon), platoon.name
    unit["side"], unit["mine"] = platoon.side, platoon.seat == seat
    unit["teams"], unit["full_teams"] = teams_in(platoon.fighters), teams_in(platoon.fielded & platoon.kind.fighters)
    unit["state"] = _state(battle, platoon)
    unit["move"], unit["skill"], unit["morale"] = platoon.mobility.open, platoon.skill, platoon.motivation
    unit["bailed"] = teams_in(platoon.bailed & platoon.present)
    unit["bogged"] = teams_in(platoon.bogged & platoon.present)
    unit["stragglers"] = len(platoon.stragglers)
    if platoon.on_table:
        unit["facing"] = platoon.facing
        add_place(unit, battle, platoon.side, platoon.hex)
    return unit


def battle_units(known: Battle, seat: int, in_hand: Platoon | None) -> list[UnitFacts]:
    units = []
    for platoon in known.allies + known.germans:
        unit = _unit(known, platoon, seat)
        unit["in_hand"] = platoon is in_hand
        units.append(unit)
    return units


def _goals(known: Battle) -> list[Goal]:
    mission = known.mission
    leavers = (ALLIES, GERMANS) if mission.slip_from else (ALLIES,)
    goals: list[Goal] = [{"kind": "exit", "hex": LABELS[h], "side": side} for side in leavers for h in mission.exits]
    for hex_ in mission.key_ground:
        goals.append({"kind": "key_ground", "hex": LABELS[hex_], "side": mission.attacker})
    return goals


def battle_situation(known: Battle, side: int) -> Situation:
    mission = known.mission
    numbers: dict[str, float] = {
        "turn": known.turn,
        "fewest_turns": max(known.turn, min(mission.turns_by_die)),
        "most_turns": max(mission.turns_by_die),
        "phasing_side": known.side,
        "attacker": mission.attacker,
        "points": known.encounter.size,
        "night": int(known.night),
        "poor_visibility": int(known.poor_visibility),
        "exits_made": exits.exits_made(known),
        "exits_needed": exits.exits_needed(known) if mission.exits else 0,
        "key_ground_taken": sum([key_ground.is_taken(known, hex_) for hex_ in mission.key_ground]),
        "key_ground_needed": min(mission.to_take, len(mission.key_ground)),
        "slip_from": mission.slip_from,
        "aircraft": known.flight,
        "slips_made": exits.exits_made(known, GERMANS),
        "slips_needed": exits.exits_needed(known, GERMANS) if mission.slip_from and side == GERMANS else 0,
        "losses": victory.losses(known, side, False),
        "enemy_losses": victory.losses(known, 1 - side, False),
    }
    return {
        "step": known.step,
        "side": side,
        "columns": COLUMNS,
        "rows": ROWS,
        "goals": _goals(known),
        "numbers": numbers,
    }
