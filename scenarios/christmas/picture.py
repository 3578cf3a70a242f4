"""The Board: the map, the counters and who has the airmen."""

from collections import Counter as Tally
from functools import lru_cache
from typing import Final

from scenarios.christmas import mission as steps
from scenarios.christmas.briefing import at_rounds_end, figures_of, holder_of, in_points, prompt_for, way_out
from scenarios.christmas.casualties import DAMAGE, SUPPRESSION
from scenarios.christmas.ground import GRID, HEXES, label
from scenarios.christmas.mission import Mission
from scenarios.christmas.profiles import (
    MACHINE_GUN,
    MORTAR,
    MORTARS,
    NOBODY,
    ON_INFANTRY,
    SIDES,
    SMALL_ARMS,
    TRACKS,
)
from scenarios.christmas.rulebook import Rulebook
from scenarios.christmas.schema import Terrain
from scenarios.christmas.units import AIRMEN, FATIGUED, FRESH, OP_FIRE, Unit
from umpire_ai.kernel.board import Board, Choice, Counter, Hex, Look, Mark, Panel
from umpire_ai.toolkit import counted, hex_at, labelled, marks_on

AIRMEN_COLOUR: Final = "#ff8c00"
_EXITS: Final = ("American exit", "German exit")
_ZONES: Final = ("American zone", "German zone")
_MARKS: Final = (
    Look("airmen", AIRMEN_COLOUR, "@", "Whoever is in this hex when a round ends controls them", "trail"),
    Look(_EXITS[0], "#35b6f0", "<", "The Americans win by leading the airmen off the map here", "trail"),
    Look(_EXITS[1], "#1b2f9e", ">", "The Germans win by leading the airmen off the map here", "trail"),
    Look("minefield", "#b3261e", "*", "Stops whoever enters, and rolls 4 dice at 4+ against it", "mines"),
    Look("tank traps", "#3a3a3a", "X", "Bar vehicles, until a squad clears them", "obstacle"),
    Look("smoke", "#9a9a9a", "%", "Blocks sight until the round ends", "smoke"),
    Look("wreck", "#5a3a2a", "x", "The burning bomber", "aircraft"),
)
_ZONE_MARKS: Final = (
    Look(_ZONES[0], "#3f9142", "a", "The Americans deploy here", "goal"),
    Look(_ZONES[1], "#70757d", "g", "The Germans deploy here", "goal"),
)


def mission_board(mission: Mission, seat: int, choices: tuple[Choice, ...]) -> Board:
    over, book = mission.step == steps.OVER, mission.book
    stage = "over" if over else f"round {mission.round} of {book.rounds}" if mission.round else "set-up"
    holder = "" if over or mission.airmen.side == NOBODY else f", {holder_of(mission)} hold the airmen"
    terrain = [_look(name, each) for name, each in book.terrain.items()]
    return Board(
        title=f"Christmas on the Rhine: {stage}{holder}",
        columns=GRID.columns,
        rows=GRID.rows,
        hexes=_hexes(book),
        legend=(*terrain, *_MARKS, *(_ZONE_MARKS if mission.step == steps.DEPLOY else ())),
        roads=labelled(GRID, mission.ground.map.roads),
        marks=_marks(mission),
        counters=tuple(_counter(mission, unit) for unit in [*mission.units[1:], mission.airmen] if unit.hex >= 0),
        panels=(*_airmen_panel(mission, seat), _command_panel(mission, seat)),
        prompt=prompt_for(mission) if over or choices else "",
        choices=choices,
        spans={} if over else _spans(mission),
        focus=label(_focus(mission)),
        light="murk" if mission.terms.fog else "",
    )


def _spans(mission: Mission) -> dict[str, str]:
    turn = {"turn": str(mission.turn)} if mission.actions_left else {}
    return {**turn, "round" if mission.round else "set-up": str(mission.round), "game": "1"}


def _focus(mission: Mission) -> int:
    if mission.activation.unit >= 0 and mission.in_hand.hex >= 0:
        return mission.in_hand.hex
    return mission.airmen.hex if mission.airmen.hex >= 0 else mission.ground.objective


def _look(name: str, terrain: Terrain) -> Look:
    foot, tracks, wheels = terrain.cost
    costs = f"Costs {foot} on foot" + (f", {tracks} for a {'vehicle' if wheels else 'half-track'}" if tracks else "")
    facts = [costs if foot else "Impassable", *[f"cover {terrain.cover}"] * bool(terrain.cover)]
    facts += ["blocks sight"] * terrain.blocks + ["adds 1 to range"] * terrain.high
    return Look(name, terrain.colour, terrain.glyph, "; ".join(facts), terrain.art)


@lru_cache(maxsize=8)
def _hexes(book: Rulebook) -> tuple[Hex, ...]:
    land = book.ground.map
    return tuple(hex_at(GRID, h, land.terrain[h], land.names.get(h, "")) for h in range(HEXES))


def _marks(mission: Mission) -> tuple[Mark, ...]:
    ground = mission.ground
    marked = {"minefield": mission.mines, "tank traps": mission.traps, "smoke": mission.smoke, "wreck": [ground.wreck]}
    marked |= {_EXITS[side]: [ground.exits[side]] for side in range(2)}
    marked |= dict(zip(_ZONES, ground.zones, strict=True)) if mission.step == steps.DEPLOY else {}
    marked["airmen"] = [mission.airmen.hex] if mission.airmen.hex >= 0 else []
    return marks_on(GRID, marked.items())


def _symbol(unit: Unit) -> str:
    profile = unit.profile
    if unit.index == AIRMEN:
        return "aircrew"
    if profile.vehicle:
        return "carrier" if profile.mobility == TRACKS else "supply"
    if profile.crewed:
        return "artillery" if profile.figures[MORTAR] >= profile.figures[MACHINE_GUN] else "machine-gun"
    return "hq" if profile.led else "infantry"


def _statuses(mission: Mission, unit: Unit) -> list[str]:
    status = [(DAMAGE if unit.profile.vehicle else SUPPRESSION)[unit.harm]] * (unit.harm > 0)
    status += ["aboard"] * (unit.carrier >= 0) + ["op fire"] * (unit.stance == OP_FIRE)
    status += ["covered"] * (unit.extra_cover > 0) + ["hidden"] * unit.concealed
    return status + ["acted"] * (unit.stance == FATIGUED and mission.step < steps.BIDDING)


def _tucked_away(mission: Mission, unit: Unit) -> bool:
    """A passenger is drawn only as part of its vehicle, until it is in hand or its driver has left it to act."""
    if unit.carrier < 0 or unit.index in (AIRMEN, mission.activation.unit):
        return False
    return unit.side != mission.side or unit.stance != FRESH or mission.units[unit.carrier].stance == FRESH


def _counter(mission: Mission, unit: Unit) -> Counter:
    profile, airmen = unit.profile, unit.index == AIRMEN
    facts = [f"armour {profile.armour}, carries {profile.seats}" if profile.vehicle else figures_of(unit)]
    facts.append(f"moves {in_points(unit.movement)}")
    for arm, name in ((SMALL_ARMS, "firepower"), (MORTARS, "mortar firepower")):
        facts += [f"{name} {dice}" for dice in [profile.dice(arm, ON_INFANTRY, 1)] if dice and unit.fights]
    if unit.carrier >= 0:
        facts.append(f"aboard {mission.units[unit.carrier].id}")
    riders = [each.id for each in mission.units if each.carrier == unit.index]
    facts += [f"carrying {' and '.join(riders)}"] * bool(riders)
    load = f"+{riders[0] if len(riders) == 1 else len(riders)}" if riders else ""
    return Counter(
        id=unit.id,
        hex=None if _tucked_away(mission, unit) else label(unit.hex),
        side=max(unit.side, 0),
        name=f"Airmen, held by {holder_of(mission)}" if airmen else profile.name[0].upper() + profile.name[1:],
        symbol=_symbol(unit),
        strength=load if profile.vehicle else str(profile.size),
        status=tuple(_statuses(mission, unit)),
        detail="; ".join(facts),
        selected=unit.index == mission.activation.unit,
        colour=AIRMEN_COLOUR if airmen else "",
    )


def _airmen_panel(mission: Mission, seat: int) -> list[Panel]:
    airmen = mission.airmen
    if mission.step == steps.OVER:
        return []
    state = ", ".join([f"{airmen.profile.size} in {label(airmen.hex)}", *_statuses(mission, airmen)])
    rows = ("Held by", holder_of(mission)), ("Airmen", state), ("At round's end", at_rounds_end(mission))
    return [Panel("The airmen", (*rows, ("To win", way_out(mission, seat))))]


def _command_panel(mission: Mission, seat: int) -> Panel:
    rows = [("Initiative", SIDES[mission.initiative])]
    for side, army in enumerate(mission.armies):
        facts = f"{army.command} command, bid {army.bid}, {counted(len(army.hand), 'card')}{', passed' * army.passed}"
        rows.append((SIDES[side], facts))
    for number, copies in Tally(mission.armies[seat].hand).items():
        card = mission.book.cards[number]
        rows.append((f"{card.name} card{f' x{copies}' * (copies > 1)} ({card.cost} command)", card.text))
    return Panel("Command", tuple(rows), wide=True)
