"""The forces, the seat's own roster and the situation, as data. During a battle they are the battle's."""

from dataclasses import astuple
from typing import Final

from scenarios.rhine.battle.display import units as in_battle
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.campaign.display.board import force_status, force_symbol
from scenarios.rhine.campaign.position import RESERVES, STEPS, Campaign, Force
from scenarios.rhine.campaign.steps.forms import force_id, unit_id
from scenarios.rhine.forces.roster import Unit, roster_points
from scenarios.rhine.tabletop import game as tabletop
from umpire_ai import Goal, Situation, UnitFacts, Vocabulary

_ON_THE_MAP: Final = Vocabulary(
    verbs=(
        "bridgehead", "command", "ready_roster", "buy", "refill", "replace", "disband",
        "propose", "accept", "decline", "dissolve", "march", "fight", "avoid",
        "on_table", "on_screen", "auto_resolve", "result_only",
    ),
    steps=(RESERVES, *STEPS),
    states=("force", "attacked", "commands", "subordinate", "mauled"),
    goals=("west_bank",),
    order_numbers=("road",),
    odds=("contact", "enemy_points"),
    numbers=("day", "days", "bank", "in_battle"),
)  # fmt: skip
VOCABULARY: Final = Vocabulary(
    *[tuple(dict.fromkeys(a + b)) for a, b in zip(astuple(in_battle.VOCABULARY), astuple(_ON_THE_MAP), strict=True)]
)


def _force(known: Campaign, force: Force, seat: int, deciding: bool) -> UnitFacts:
    return {
        "id": force_id(force),
        "side": ALLIES,
        "mine": force.seat == seat,
        "hex": known.atlas.grid.label(force.hex),
        "name": known.book.companies[force.company].name,
        "symbol": force_symbol(force),
        "teams": sum(unit.strength for unit in force.roster),
        "state": ["force", *force_status(force)],
        "in_hand": deciding and force.seat == seat,
        "points": roster_points(force.roster),
        "to_goal": int(known.atlas.to_the_rhine[force.hex]),
    }


def _platoon(slot: int, unit: Unit) -> UnitFacts:
    kind = unit.kind
    facts = in_battle.rated(kind, unit.teams, unit.teams & kind.fighters)
    facts["id"], facts["name"], facts["mine"] = unit_id(slot), unit.name, True
    facts["teams"], facts["full_teams"] = unit.strength, kind.fighters.bit_count()
    facts["state"] = ["mauled"] * unit.diluted + ["armoured"] * kind.armoured + ["fighting"] * kind.counts
    facts["move"], facts["skill"], facts["morale"] = kind.on_foot.open, unit.skill, unit.motivation
    return facts


def units_of(known: Campaign, seat: int, actions: list[int]) -> list[UnitFacts]:
    if known.battle is not None:
        return tabletop.units_of(known.battle, seat, actions)
    roster = known.forces[seat].roster if seat < known.german_seat else ()
    forces = [_force(known, force, seat, bool(actions)) for force in known.forces if force.company]
    return forces + [_platoon(slot, unit) for slot, unit in enumerate(roster)]


def situation_of(known: Campaign, seat: int) -> Situation:
    side, grid = GERMANS if seat == known.german_seat else ALLIES, known.atlas.grid
    if known.battle is not None:
        situation = in_battle.battle_situation(known.battle, side)
    else:
        goals: list[Goal] = [
            {"kind": "west_bank", "hex": grid.label(h), "side": ALLIES} for h in known.atlas.rhine_bank
        ]
        situation = Situation(step=known.step, side=side, columns=grid.columns, rows=grid.rows, goals=goals, numbers={})
    situation["numbers"] |= {
        "day": known.day,
        "days": known.book.guide.days,
        "bank": known.forces[seat].bank if side == ALLIES else 0,
        "in_battle": int(known.battle is not None),
    }
    return situation
