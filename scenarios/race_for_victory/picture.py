"""The Board: the map, the counters, the cup and the turn track."""

from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, Final

from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.choices import prompt_for
from scenarios.race_for_victory.flood import UNREACHED
from scenarios.race_for_victory.ground import GRID, HEXES, NOTHING
from scenarios.race_for_victory.profiles import NATIONS, NATO, SOVIETS, WEAPONS
from scenarios.race_for_victory.race import AIR, CHAOS, DESIGNATED, END_TURN, Race
from scenarios.race_for_victory.rulebook import Rulebook
from scenarios.race_for_victory.schema import Terrain
from scenarios.race_for_victory.shots import shot_between
from scenarios.race_for_victory.sight import SMOKE
from scenarios.race_for_victory.staff.routes import field_to, position_of, route
from scenarios.race_for_victory.turn import weather_of
from scenarios.race_for_victory.units import (
    ABOARD,
    AWAY,
    DEAD,
    ENTERING,
    EXITED,
    KEPT_MISSIONS,
    MISSIONS,
    REDUCED_HQ,
    Unit,
)
from scenarios.race_for_victory.victory import level_name, standing
from umpire_ai.kernel.board import Board, Choice, Counter, Hex, Look, Mark, Panel
from umpire_ai.toolkit import counted, hex_at, labelled, raised

OFFER_FORM: Final = "offer_to_stop"
_OFFER_SCHEMA: Final[dict[str, Any]] = {
    "type": "object",
    "properties": {},
    "additionalProperties": False,
    "description": "Offer to stop at the end of this turn, and score the game as it then stands.",
}
_MARKS: Final = (
    Look("smoke", "#f2f2f2", "%", "Blocks sight through it", "smoke"),
    Look("wreck", "#2b2820", "x", "Two wrecks or rough hexes block sight", "wreck"),
    Look("held by NATO", "#2b62c9", "n", "NATO was the last in this village hex", "flag"),
    Look("held by the Soviets", "#d0281c", "s", "The Soviets were the last in this village hex", "flag"),
    Look("objective", "#ff8c00", "!", "Where the formation's orders take it", "goal"),
    Look("route", "#ffb85c", "+", "The way that it will go", "trail"),
)
_CHITS: Final = {
    END_TURN: "End Turn",
    CHAOS: "Chaos",
    DESIGNATED: "Designated",
    AIR + NATO: "NATO air",
    AIR + SOVIETS: "Soviet air",
}


def may_offer(race: Race) -> bool:
    return race.turn > 0 and race.offer < 0 and race.step != steps.OVER


def race_board(race: Race, seat: int, choices: tuple[Choice, ...]) -> Board:
    over, fallen = race.step == steps.OVER, race.fallen
    listed = {choice.counter for choice in choices}
    shown = [unit for unit in race.units if ENTERING <= unit.place <= AWAY or unit.listing.id in listed]
    return Board(
        title="A Race for Victory: " + ("over" if over else f"turn {race.turn}" if race.turn else "set-up"),
        columns=GRID.columns,
        rows=GRID.rows,
        hexes=_hexes(race.book, tuple(race.sectors), tuple(race.bridge_hits), tuple(fallen)),
        legend=(*[_look(name, terrain) for name, terrain in race.book.terrain.items()], *_MARKS),
        roads=_roads(race.book, tuple(fallen)),
        marks=tuple(_marks(race)),
        counters=tuple(_counter(race, unit, unit.listing.id in listed) for unit in shown),
        panels=tuple(_panels(race, seat)),
        prompt=prompt_for(race) if over or choices else "",
        choices=choices,
        forms={OFFER_FORM: _OFFER_SCHEMA} if may_offer(race) else {},
        spans={} if over else _spans(race),
        focus=GRID.label(_focus(race)),
        light="murk" if race.fog else "",
    )


def _spans(race: Race) -> dict[str, str]:
    activation = {"activation": str(race.clock)} if race.active >= 0 else {}
    return {**activation, "turn" if race.turn else "set-up": str(race.turn)}


def _focus(race: Race) -> int:
    if race.selected >= 0 and race.units[race.selected].hex >= 0:
        return race.units[race.selected].hex
    return position_of(race, race.formations[race.active]) if race.active >= 0 else race.ground.bridgehead[0]


def _look(name: str, terrain: Terrain) -> Look:
    facts = [f"Costs {terrain.foot} on foot and {terrain.vehicle} for a vehicle" if terrain.foot else "Impassable"]
    facts += ["more uphill; it overlooks woods and villages"] * terrain.level
    facts += [counted(terrain.cover, "die", "dice") + " of cover"] * bool(terrain.cover)
    facts += [("", "two block sight", "blocks sight")[terrain.obstacle]] * bool(terrain.obstacle)
    return Look(name, terrain.colour, terrain.glyph, "; ".join(facts), terrain.art)


@lru_cache(maxsize=16)
def _hexes(book: Rulebook, sectors: tuple[int, ...], hits: tuple[int, ...], fallen: tuple[int, ...]) -> tuple[Hex, ...]:
    ground = book.ground
    names = ground.places | {ground.entries[sector]: NATIONS[nation] for nation, sector in enumerate(sectors)}
    hexes = []
    for hex_ in range(HEXES):
        sector = ground.sector_at[hex_]
        owner = NATIONS[sectors.index(sector)] if sector in sectors else ground.sector_names[sector]
        hexes.append(hex_at(GRID, hex_, ground.map.terrain[hex_], names.get(hex_, ""), note=f"{owner} sector"))
    for bridge, count in zip(ground.bridges, hits, strict=True):
        if bridge in fallen:
            hexes[bridge] = replace(hexes[bridge], terrain="river", note="The bridge has fallen")
        elif count:
            hexes[bridge] = replace(hexes[bridge], badge=str(count), note=f"The bridge has {counted(count, 'hit')}")
    return tuple(hexes)


@lru_cache(maxsize=16)
def _roads(book: Rulebook, fallen: tuple[int, ...]) -> tuple[tuple[str, str], ...]:
    return labelled(GRID, [link for link in book.ground.map.roads if set(link).isdisjoint(fallen)])


def _marks(race: Race) -> Iterator[Mark]:
    for hex_ in range(HEXES):
        if race.clutter[hex_] == SMOKE:
            yield Mark(GRID.label(hex_), "smoke")
        if race.holders[hex_] and race.ground.village_at[hex_] != NOTHING:
            yield Mark(GRID.label(hex_), ("held by NATO", "held by the Soviets")[race.holders[hex_] - 1])
    yield from (Mark(GRID.label(hex_), "wreck") for hex_ in [*race.wrecks, *race.fallen])
    if race.active >= 0 and race.formations[race.active].objective >= 0:
        yield from (Mark(GRID.label(hex_), "route") for hex_ in (_trail(race) if race.step == steps.ORDERS else []))
        yield Mark(GRID.label(race.formations[race.active].objective), "objective")


def _trail(race: Race) -> list[int]:
    formation = race.formations[race.active]
    trail = [position_of(race, formation)]
    for waypoint in [] if formation.kind.flies else route(race, formation, formation.objective):
        field = field_to(race, waypoint)
        while 0 < field[trail[-1]] < UNREACHED:
            trail.append(min(GRID.neighbours[trail[-1]], key=field.__getitem__))
    return list(dict.fromkeys(trail[1:-1]))


def _status(race: Race, unit: Unit) -> tuple[str, ...]:
    formation = race.formation_of(unit)
    flags = {
        "HQ" + (", reduced" if formation.hq == REDUCED_HQ else ""): formation.host == unit.index,
        "disrupted": unit.disrupted,
        "reduced": unit.reduced,
        "empty of missiles": unit.empty,
        "infantry aboard": unit.rider >= 0,
        "waiting to enter": unit.place == ENTERING,
        "riding": unit.place == ABOARD,
        f"away until turn {unit.due}": unit.place == AWAY,
        "grounded": unit.hex >= 0 and unit.kind.flies and race.fog,
        "acted": unit.done or (unit.spent and unit.index != race.selected),
    }
    return raised(flags)


def _counter(race: Race, unit: Unit, offered: bool) -> Counter:
    kind, formation = unit.kind, unit.listing.formation
    facts = [f"{WEAPONS[weapon.sort]} {weapon.rating}" for weapon in kind.weapons]
    facts += [f"armour {kind.armour}/{kind.save}"] * bool(kind.armour)
    facts += [f"assault {kind.assault}", f"move {kind.move}", f"morale {formation.morale}"]
    facts += [counted(unit.tally, "missile attack") + " made"] * bool(unit.tally)
    aimed_at = offered and race.step == steps.IN_HAND and unit.side != race.side
    shot = shot_between(race, race.units[race.selected], unit) if aimed_at else None
    return Counter(
        id=unit.listing.id,
        hex=GRID.label(unit.hex) if unit.hex >= 0 else None,
        side=unit.side,
        name=f"{kind.name}, {formation.name}",
        symbol=kind.symbol,
        strength=kind.short,
        status=_status(race, unit),
        detail=", ".join(facts),
        selected=unit.index == race.selected,
        badge=f"{shot.odds.one:.0%}" if shot else "",
        note=f"{shot.odds.one:.0%} to hit" if shot else "",
        colour=formation.colour,
    )


def _listed(names: list[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in Tally(names).items()) or "none"


def _missions(counts: list[int]) -> str:
    return _listed([MISSIONS[mission] for mission in range(KEPT_MISSIONS) for _ in range(counts[mission])])


def _track(race: Race) -> str:
    due = [(turn, _CHITS[AIR + side]) for side, turn in race.air_due]
    due += [(unit.due, unit.title) for unit in race.units if unit.place == AWAY]
    return ", ".join(f"{what} on {turn}" for turn, what in sorted(due)) or "empty"


def _panels(race: Race, seat: int) -> Iterator[Panel]:
    rows = [("Turn", f"{race.turn} of {race.terms.turn_limit}"), ("Weather", weather_of(race))]
    rows += [("If it ended now", level_name(standing(race)))] * bool(race.turn)
    lost = [sum(unit.place == DEAD for unit in race.units if unit.side == side) for side in (NATO, SOVIETS)]
    rows += [("Lost", f"NATO {lost[NATO]}, Soviets {lost[SOVIETS]}")] * any(lost)
    exited = sum(unit.place == EXITED for unit in race.units)
    rows += [("Exited", str(exited))] * bool(exited)
    rows += [("Supreme HQ", _missions(race.stock[KEPT_MISSIONS * seat :]))]
    if race.active >= 0 and any(race.formations[race.active].missions):
        rows += [("Its missions", _missions(race.formations[race.active].missions))]
    yield Panel("The situation", tuple(rows))
    chits = [_CHITS.get(chit) or race.formations[chit].kind.name for chit in race.cup]
    waiting = [[f.kind.name for f in race.formations if f.kind.side == side and not f.arrived] for side in (0, 1)]
    rows = [("In the cup", _listed(chits)), ("Turn track", _track(race))]
    rows += [
        (f"{side} to come", _listed(names)) for side, names in zip(("NATO", "Soviets"), waiting, strict=True) if names
    ]
    yield Panel("Off the map", tuple(rows), wide=True)
