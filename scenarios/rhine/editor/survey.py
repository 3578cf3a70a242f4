"""What the editor's scripts are told: the things to choose from, and what follows from a draft."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from scenarios.rhine.battle.display.board import MARKS
from scenarios.rhine.battle.display.counters import STATUSES, face_of
from scenarios.rhine.battle.display.ground import BRIDGE, CAUSEWAY, EDGES, ground_shown, looks_of
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.table import GRID, HEXES, Table
from scenarios.rhine.data.profiles import PlatoonType
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.data.schema import INCHES_A_HEX
from scenarios.rhine.design import checks, forces, ground
from scenarios.rhine.design.model import SIDES, Design, Listed
from scenarios.rhine.design.replay import drawing_of
from scenarios.rhine.design.staging import fitting_table


def palette(book: Rulebook) -> dict[str, Any]:
    companies = {
        key: {"name": each.name, "types": [*each.core.values(), *each.most]} for key, each in book.companies.items()
    }
    return {
        "schema": Design.model_json_schema(),
        "ground": [asdict(look) for look in looks_of(book.mechanics.ground)],
        "looks": [asdict(look) for look in (BRIDGE, CAUSEWAY, *MARKS)],
        "statuses": [asdict(status) for status in STATUSES],
        "edges": EDGES,
        "inches": INCHES_A_HEX,
        "work_length": book.mechanics.works.length,
        "missions": {key: each.name for key, each in book.missions.items()},
        "usual_mission": ground.USUAL_MISSION,
        "companies": companies,
        "types": {
            SIDES[side]: [_type(kind) for kind in forces.types_of(book, side).values()] for side in (ALLIES, GERMANS)
        },
    }


def _type(kind: PlatoonType) -> dict[str, Any]:
    label, figure = face_of(kind)
    return {
        "key": kind.key,
        "name": kind.name,
        "role": kind.role,
        "symbol": kind.symbol,
        "label": label,
        "figure": figure,
        "points": kind.points,
        "strength": kind.fighters.bit_count(),
        "listing": kind.listing(kind.everyone),
        "teams": [{"key": team.key, "name": team.name, "most": most} for team, most in Counter(kind.teams).items()],
    }


def survey(book: Rulebook, design: Design) -> dict[str, Any]:
    """The scenario may have faults. The table and the mission are left out if those hide them."""
    found: dict[str, Any] = {SIDES[side]: _costs(book, design, side) for side in (ALLIES, GERMANS)}
    if checks.unreadable(book, design):
        return found
    table = table_shown(book, design)
    spec, mission = ground.spec_of(book, design), ground.mission_for(table, design)
    usual = {"title": spec.name, "turns": spec.turns_by_die, "guard": spec.guard * INCHES_A_HEX}
    drawing = drawing_of(table)
    return found | {
        "drawing": drawing,
        "roads": {road: _labels(ground.road_of(road)) for road in (*design.table.roads, *drawing["roads"])},
        "causeways": _labels(hex_ for hex_ in range(HEXES) if ground_shown(table, hex_) == CAUSEWAY.name),
        "zones": {SIDES[side]: _labels(table.zones[side]) for side in (ALLIES, GERMANS)},
        "entries": {
            SIDES[side]: [_labels(ground.entry_of(table, wave, side)[:1]) for wave in force.reinforcements]
            for side, force in enumerate(design.forces)
        },
        "exits": _labels(mission.exits),
        "key_ground": _labels(mission.key_ground),
        "mission": spec.model_dump(mode="json", exclude={"name", "german_percent"}) | usual,
    }


def table_shown(book: Rulebook, design: Design) -> Table:
    """The table itself or, if that is left to the dice, one that they might lay."""
    return fitting_table(book, design, design.table.landscape or checks.USUAL_LANDSCAPE, 0)


def _labels(hexes: Iterable[int]) -> list[str]:
    return [GRID.label(hex_) for hex_ in hexes]


def _costs(book: Rulebook, design: Design, side: int) -> dict[str, Any]:
    def each(platoons: Iterable[Listed]) -> list[int]:
        return [forces.points_of(book, side, [listed]) for listed in platoons]

    force = design.forces[side]
    return {
        "platoons": each(force.platoons),
        "reinforcements": [{"platoons": each(wave.platoons)} for wave in force.reinforcements],
        "start": forces.points_of(book, side, force.platoons) + (force.points or 0),
        "later": sum(forces.points_of(book, side, w.platoons) + (w.points or 0) for w in force.reinforcements),
    }
