"""The Board: the map, supply and railways, the counters and the records."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Final

from scenarios.toppling import war as steps
from scenarios.toppling.attacks import possible_attacks
from scenarios.toppling.choices import prompt_for
from scenarios.toppling.ground import BRIDGE, FAR, GRID, HEXES, RHINE, SEA, TERRAIN, Ground
from scenarios.toppling.odds import assess, attackers_of
from scenarios.toppling.railways import railhead
from scenarios.toppling.rulebook import Rulebook, date_of
from scenarios.toppling.supply import repaired, supply_area, supply_line
from scenarios.toppling.turn import income
from scenarios.toppling.units import ALLIES, DEAD, FATES, GERMANS, SIDES, Unit
from scenarios.toppling.victory import victory_points
from scenarios.toppling.war import War
from umpire_ai.kernel.board import Board, Choice, Counter, Hex, Look, Panel
from umpire_ai.toolkit import hex_at, labelled, marks_on, raised

_HELD: Final = ("Allied city", "German city")
_SEGMENTS: Final = {steps.DEPLOYMENT: "deployment", steps.HERBSTNEBEL: "command", steps.MOVEMENT: "movement"}


@lru_cache(maxsize=8)
def _legend(book: Rulebook) -> tuple[Look, ...]:
    base, charts = book.base, book.charts
    return (
        Look("sea", "#8fb8d8", "~", "Impassable", "water"),
        Look("clear", "#dfe0b4", ".", f"{base.clear_cost} MP, and {base.river_cost} more across a river"),
        Look("forest", "#6f9a58", "f", f"{base.forest_cost} MP", "woods"),
        Look("village", "#cdbf94", "v", f"Attacks on it are at {charts.village:+}", "hamlet"),
        Look("town", "#b9a583", "t", f"Attacks on it are at {charts.town:+}", "buildings"),
        Look("city", "#8c5a4a", "C", f"Attacks on it are at {charts.city:+}; it is worth VP", "buildings"),
        Look("Westwall", "#55524c", "^", f"German defenders count {base.westwall_multiple} times", "rampart"),
        Look(
            "no supply", "#a39c88", "-", f"You cannot trace {base.supply_range} hexes from here to a railway", "shade"
        ),
        Look("repaired rail", "#e0b020", "+", "The Allies can draw supply from it", "stud"),
        Look("railhead", "#8a3fb0", "R", "The end of the repaired line", "goal"),
        Look(_HELD[ALLIES], "#2b62c9", "A", "Its VP are the Allies'", "flag"),
        Look(_HELD[GERMANS], "#3d3d3d", "G", "Its VP are the Germans'", "flag"),
        Look("supply line", "#2f9e6b", "s", "From the counter in hand to its railway", "trail"),
        Look("battle", "#d0281c", "!", "The hex under attack", "goal"),
    )


def war_board(war: War, seat: int, choices: tuple[Choice, ...]) -> Board:
    over, offered, ground = war.step == steps.OVER, {choice.counter for choice in choices}, war.ground
    odds = _odds(war) if choices else {}
    shown = [unit for unit in war.units if unit.hex >= 0 or unit.listing.id in offered or unit.index == war.selected]
    tracks = ground.lines + ground.laterals + ground.bridges
    return Board(
        title="Toppling the Reich: " + ("over" if over else date_of(war.turn) if war.turn else "set-up"),
        columns=GRID.columns,
        rows=GRID.rows,
        hexes=_hexes(ground, tuple(war.control)),
        legend=_legend(war.book),
        roads=labelled(GRID, [pair for track in tracks for pair in pairwise(track)]),
        road_name="railway",
        rivers=labelled(GRID, ground.rivers),
        great_rivers=labelled(GRID, [pair for pair in ground.rivers if ground.crossing(*pair) in (RHINE, BRIDGE)]),
        marks=marks_on(GRID, _marks(war, seat)),
        counters=tuple(_counter(war, unit, odds.get(unit.index, "")) for unit in shown),
        panels=tuple(_panels(war)),
        prompt=prompt_for(war) if over or choices else "",
        choices=choices,
        spans={} if over else _spans(war),
        focus=_focus(war),
        light="murk" if war.hard_winter else "",
    )


def _spans(war: War) -> dict[str, str]:
    if not war.turn:
        return {"set-up": "0", "game": "1"}
    segment = _SEGMENTS.get(war.step, "combat" if war.step <= steps.ADVANCE else "reorganization")
    name = "exploitation" if war.exploiting else segment
    return {"segment": f"{war.turn}.{war.phasing}.{name}", "turn": str(war.turn), "game": "1"}


def _focus(war: War) -> str | None:
    hex_ = war.battle.target if war.battle else war.units[war.selected].hex if war.selected >= 0 else -1
    return GRID.label(hex_) if hex_ >= 0 else None


@lru_cache(maxsize=8)
def _notes(ground: Ground) -> list[list[str]]:
    notes = [
        [f"{ground.vp[hex_]} VP"] * bool(ground.vp[hex_]) + ["east of the Rhine"] * ground.beyond[hex_]
        for hex_ in range(HEXES)
    ]
    for banks, name in ground.rivers.items():
        note = "at a Rhine bridge" if ground.crossing(*banks) == BRIDGE else f"on the {name}"
        for hex_ in banks:
            notes[hex_] += [note] * (note not in notes[hex_])
    for name, line in zip(ground.line_names, ground.lines, strict=True):
        for hex_ in line:
            notes[hex_].append(f"on the {name} line")
    return notes


@lru_cache(maxsize=16)
def _hexes(ground: Ground, control: tuple[int, ...]) -> tuple[Hex, ...]:
    hexes = []
    for hex_, (terrain, notes) in enumerate(zip(ground.terrain, _notes(ground), strict=True)):
        note = "" if terrain == SEA else "; ".join([f"Held by the {SIDES[control[hex_]]}", *notes])
        name = ground.names[hex_].upper() if ground.vp[hex_] else ground.names[hex_]
        hexes.append(hex_at(GRID, hex_, TERRAIN[terrain], name, note=note))
    return tuple(hexes)


def _marks(war: War, seat: int) -> Iterator[tuple[str, list[int]]]:
    ground, area = war.ground, supply_area(war, seat)
    railheads = [railhead(war, line) for line in range(len(ground.lines))]
    yield "no supply", [hex_ for hex_ in ground.land if area[hex_] == FAR]
    yield "Westwall", ground.wall
    yield "repaired rail", [hex_ for hex_ in repaired(war) if hex_ not in railheads]
    if war.selected >= 0 and war.side == seat and (hex_ := war.units[war.selected].hex) >= 0 and area[hex_] < FAR:
        yield "supply line", supply_line(war, seat, hex_)[1:]
    for side in (ALLIES, GERMANS):
        yield _HELD[side], [city for city in ground.cities if war.control[city] == side]
    yield "railhead", railheads
    yield "battle", [war.battle.target] if war.battle and war.battle.target >= 0 else []


def _odds(war: War) -> dict[int, str]:
    """The column of each attack on offer, by the defender on top."""
    under_way = war.step in (steps.ASSEMBLY, steps.INTERVENTION)
    battles = [war.fight] if under_way else possible_attacks(war) if war.step == steps.COMBAT else []
    return {war.troops(1 - war.phasing, each.target)[-1].index: assess(war, each).column for each in battles}


def _has_acted(war: War, unit: Unit) -> bool:
    if unit.side != war.phasing or war.step > steps.INTERVENTION:
        return False
    idle = war.exploiting and not unit.exploits
    return idle or (unit.moved if war.step <= steps.MOVEMENT else unit.fought)


def _status(war: War, unit: Unit) -> tuple[str, ...]:
    flags = {
        "unsupplied": not unit.supplied and unit.hex >= 0,
        "ill": war.rommel_ill and unit is war.rommel,
        "attacking": war.battle is not None and unit in attackers_of(war, war.battle),
        "exploiting": unit.exploits,
        "SS": unit.listing.ss,
        "acted": _has_acted(war, unit),
    }
    return raised(flags)


def _detail(unit: Unit) -> str:
    listing = unit.listing
    if listing.fights:
        factors = "/".join(map(str, listing.factors[:0:-1]))
        return f"{listing.size}, {unit.steps} of {listing.steps} steps ({factors} CF), {listing.move} MP"
    facts = [f"{listing.rank} {'level' if listing.hq else 'rank'}"] * bool(listing.rank)
    return ", ".join([*facts, *[f"rating {listing.rating}"] * listing.leader, f"{listing.move} MP"])


def _counter(war: War, unit: Unit, odds: str) -> Counter:
    listing = unit.listing
    face = f"+{listing.rating}" if listing.leader else "HQ" if listing.hq else "rail"
    return Counter(
        id=listing.id,
        hex=GRID.label(unit.hex) if unit.hex >= 0 else None,
        side=unit.side,
        name=listing.name,
        symbol=listing.symbol,
        strength=f"{unit.strength}-{unit.allowance}" if listing.fights else face,
        status=_status(war, unit),
        detail=_detail(unit),
        selected=unit.index == war.selected,
        badge=odds,
        note=odds and f"The attack's column is {odds}",
    )


def _both(allies: object, germans: object) -> str:
    return f"Allies {allies}, Germans {germans}"


def _rommel(war: War) -> str:
    if war.rommel.hex < 0:
        return FATES[war.rommel.fate].replace("eliminated", "gone")
    return "ill" if war.rommel_ill else "fit"


def _panels(war: War) -> Iterator[Panel]:
    ground, sides = war.ground, (ALLIES, GERMANS)
    rows = [("Turn", f"{war.turn} of {war.terms.turns}" + ", Hard Winter" * war.hard_winter)]
    rows += [("VP", _both(*[victory_points(war, side) for side in sides]))]
    rows += [("ASPs", _both(*[f"{war.asps[side]} (+{income(war, side)})" for side in sides]))]
    rows += [("Air", _both(*war.air)), ("Armour assets", _both(*war.assets))]
    rows += [("Rommel", _rommel(war))] * war.terms.rommel
    due = f"from turn {war.book.herbstnebel_turn}"
    rows += [("Herbstnebel", f"declared on turn {war.herbstnebel}" if war.herbstnebel else f"may come {due}")]
    yield Panel("The situation", tuple(rows))
    if war.step in (steps.ASSEMBLY, steps.INTERVENTION):
        combat = assess(war, war.fight)
        yield Panel(f"The battle, at {combat.column}", tuple((f"Die {n}", combat.result(n).code) for n in range(1, 7)))
    held = [ground.names[city] for city in ground.cities if war.control[city] == ALLIES]
    heads = ", ".join(GRID.label(railhead(war, line)) for line in range(len(ground.lines)))
    yield Panel("The advance", (("Allied cities", ", ".join(held) or "none"), ("Railheads", heads)))
    lost = [
        (f"{SIDES[side]} lost", ", ".join(x.listing.id for x in war.forces[side] if x.fate >= DEAD)) for side in sides
    ]
    if any(ids for _, ids in lost):
        yield Panel("Lost", tuple((side, ids or "none") for side, ids in lost))
