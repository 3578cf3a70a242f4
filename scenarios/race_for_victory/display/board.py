"""The Board: the map, the counters, the cup and the turn track."""

from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.ground import GRID, HEXES, NOWHERE, SECTOR_NAMES, SMOKE, UNREACHED, WEST
from scenarios.race_for_victory.data.rulebook import (
    KEPT_MISSIONS,
    MISSIONS,
    NATIONS,
    NATO,
    SOVIETS,
    WEAPONS,
    Rulebook,
    UnitType,
)
from scenarios.race_for_victory.data.schema import Terrain
from scenarios.race_for_victory.display.terms import victory_of
from scenarios.race_for_victory.display.units import has_acted
from scenarios.race_for_victory.position import Position, Unit
from scenarios.race_for_victory.rules.combat import shot_between
from scenarios.race_for_victory.rules.staff import costs_to, hex_of, route
from scenarios.race_for_victory.rules.turn import weather_of
from scenarios.race_for_victory.rules.victory import (
    may_offer,
    platoons_lost,
    verdict,
)
from umpire_ai import Board, Choice, Counter, Hex, Look, Mark, Panel, Status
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
    Look("held by NATO", "#2b62c9", "n", "It was the last here", "flag"),
    Look("held by the Soviets", "#d0281c", "s", "They were the last here", "flag"),
    Look("entry", "#2f9e6b", ">", "Where the formation comes on to the map", "goal"),
    Look("objective", "#ff8c00", "!", "Where the formation's orders take it", "goal"),
    Look("route", "#ffb85c", "+", "The way that it will go", "trail"),
)
_SECTORS: Final = tuple(
    Look(f"{name} sector", colour, name[0].upper(), "One nation's formations come on by its road", "region")
    for name, colour in zip(SECTOR_NAMES, ("#2b62c9", "#e08a1e", "#8a3fb0"), strict=True)
)
_STATUSES: Final = (
    Status("HQ, reduced", "flag", "Its formation's HQ is with it, and will be killed if it is hit again.", True),
    Status("HQ", "flag", "Its formation's HQ is with it. Units in its hex rally more easily."),
    Status("disrupted", "burst", "It cannot fire, assault or advance until it rallies.", True),
    Status("reduced", "half", "It has lost a step, and rolls one die fewer.", True),
    Status("empty of missiles", "no shell", "It has none until it passes a morale check.", True),
    Status("infantry aboard", "passenger", "Its passengers cannot fire or be fired at."),
    Status("grounded", "mired", "It cannot fly or fire in fog.", True),
    Status("acted", "", "It has had its orders."),
)
_ARMIES: Final = ("NATO", "Soviets")
_CHITS: Final = {at.END_TURN: "End Turn", at.CHAOS: "Chaos", at.DESIGNATED: "Designated"}
_CHITS.update({at.AIR + NATO: "NATO air", at.AIR + SOVIETS: "Soviet air"})


def draw_board(known: Position, seat: int, choices: tuple[Choice, ...]) -> Board:
    over, fallen = known.step == at.OVER, known.fallen
    listed = {choice.counter for choice in choices}
    shown = [unit for unit in known.units if at.ENTERING <= unit.place <= at.AWAY or unit.id in listed]
    terrain = [_look(name, each) for name, each in known.book.terrain.items()]
    return Board(
        title="A Race for Victory: " + ("over" if over else f"turn {known.turn}" if known.turn else "set-up"),
        columns=GRID.columns,
        rows=GRID.rows,
        hexes=_hexes(known.book, tuple(known.sectors), tuple(known.bridge_hits), tuple(fallen)),
        legend=(*terrain, *_MARKS, *(_SECTORS if known.step == at.SECTORS else ())),
        roads=_roads(known.book, tuple(fallen)),
        marks=tuple(_marks(known, seat)),
        counters=tuple(_counter(known, unit, unit.id in listed) for unit in shown),
        panels=tuple(_panels(known, seat)),
        prompt=f"{verdict(known)}." if over else "",
        choices=tuple(sorted(choices, key=lambda choice: _rank(known, choice))),
        forms={OFFER_FORM: _OFFER_SCHEMA} if may_offer(known) else {},
        spans={} if over else _spans(known),
        focus=GRID.label(_focus(known)),
        light="murk" if known.fog else "",
        weather=raised({"fog": known.fog, "rain": known.rain}),
        statuses=_STATUSES,
        victory=None if over else victory_of(known, seat),
    )


def _rank(known: Position, choice: Choice) -> int:
    """A formation with no objective can go nowhere until it has one. Giving a chit up comes last."""
    return -1 if choice.action == act.REPLAN and known.acting.objective < 0 else int(choice.group == "Pass")


def _spans(known: Position) -> dict[str, str]:
    activation = {"activation": str(known.clock)} if known.active >= 0 else {}
    return {**activation, "turn" if known.turn else "set-up": str(known.turn)}


def _focus(known: Position) -> int:
    if known.selected >= 0 and known.in_hand.hex >= 0:
        return known.in_hand.hex
    return hex_of(known, known.acting) if known.active >= 0 else known.ground.bridgehead[0]


def _look(name: str, terrain: Terrain) -> Look:
    facts = [f"Costs {terrain.foot} on foot and {terrain.vehicle} for a vehicle" if terrain.foot else "Impassable"]
    facts += ["more uphill; it overlooks woods and villages"] * terrain.level
    facts += [counted(terrain.cover, "die", "dice") + " of cover"] * bool(terrain.cover)
    facts += [("", "two block sight", "blocks sight")[terrain.obstacle]] * bool(terrain.obstacle)
    return Look(name, terrain.colour, terrain.glyph, "; ".join(facts), terrain.art)


@lru_cache(maxsize=16)
def _hexes(book: Rulebook, sectors: tuple[int, ...], hits: tuple[int, ...], fallen: tuple[int, ...]) -> tuple[Hex, ...]:
    ground = book.ground
    names = ground.places | {ground.entries[sector]: f"{NATIONS[nation]} road" for nation, sector in enumerate(sectors)}
    hexes = []
    for hex_ in range(HEXES):
        sector = ground.sector_at[hex_]
        owner = NATIONS[sectors.index(sector)] if sector in sectors else SECTOR_NAMES[sector].title()
        hexes.append(hex_at(GRID, hex_, ground.map.terrain[hex_], names.get(hex_, ""), note=f"{owner} sector"))
    for bridge, count in zip(ground.bridges, hits, strict=True):
        if bridge in fallen and book.bridging:
            note = f"The bridge has fallen. A pontoon needs {counted(count, 'more section')}"
            hexes[bridge] = replace(hexes[bridge], terrain="river", badge=str(count), note=note)
        elif bridge in fallen:
            hexes[bridge] = replace(hexes[bridge], terrain="river", note="The bridge has fallen")
        elif count:
            hexes[bridge] = replace(hexes[bridge], badge=str(count), note=f"The bridge has {counted(count, 'hit')}")
    return tuple(hexes)


@lru_cache(maxsize=16)
def _roads(book: Rulebook, fallen: tuple[int, ...]) -> tuple[tuple[str, str], ...]:
    return labelled(GRID, [link for link in book.ground.map.roads if set(link).isdisjoint(fallen)])


def _marks(known: Position, seat: int) -> Iterator[Mark]:
    for hex_ in range(HEXES):
        if known.clutter[hex_] == SMOKE:
            yield Mark(GRID.label(hex_), "smoke")
        if known.holders[hex_] and known.ground.village_at[hex_] != NOWHERE:
            yield Mark(GRID.label(hex_), ("held by NATO", "held by the Soviets")[known.holders[hex_] - 1])
    yield from (Mark(GRID.label(hex_), "wreck") for hex_ in [*known.wrecks, *known.fallen])
    if known.step == at.SECTORS and seat == NATO:
        west = [hex_ for hex_ in range(HEXES) if known.ground.bank[hex_] == WEST]
        yield from (Mark(GRID.label(hex_), _SECTORS[known.ground.sector_at[hex_]].name) for hex_ in west)
    if known.active >= 0 and all(unit.hex < 0 for unit in known.members(known.acting)):
        yield Mark(GRID.label(hex_of(known, known.acting)), "entry")
    if known.active >= 0 and known.acting.objective >= 0:
        yield from (Mark(GRID.label(hex_), "route") for hex_ in (_trail(known) if known.step == at.ORDERS else []))
        yield Mark(GRID.label(known.acting.objective), "objective")


def _trail(known: Position) -> list[int]:
    """The hexes by which the activated formation would go to its objective."""
    formation = known.acting
    trail = [hex_of(known, formation)]
    for waypoint in [] if formation.kind.flies else route(known, formation, formation.objective):
        field = costs_to(known, waypoint)
        while 0 < field[trail[-1]] < UNREACHED:
            trail.append(min(GRID.neighbours[trail[-1]], key=field.__getitem__))
    return list(dict.fromkeys(trail[1:-1]))


def _status(known: Position, unit: Unit) -> tuple[str, ...]:
    formation = known.formation_of(unit)
    flags = {
        "HQ" + (", reduced" if formation.hq == at.REDUCED_HQ else ""): formation.host == unit.index,
        "disrupted": unit.disrupted,
        "reduced": unit.reduced,
        "empty of missiles": unit.no_missiles,
        "infantry aboard": unit.rider >= 0,
        "waiting to enter": unit.place == at.ENTERING,
        "riding": unit.place == at.ABOARD,
        f"away until turn {unit.due}": unit.place == at.AWAY,
        "grounded": unit.hex >= 0 and unit.kind.flies and known.fog,
        "acted": has_acted(known, unit),
    }
    return raised(flags)


def _counter(known: Position, unit: Unit, offered: bool) -> Counter:
    kind, formation = unit.kind, unit.listing.formation
    facts = [f"{WEAPONS[weapon.sort]} {weapon.rating}" for weapon in kind.weapons]
    facts += [f"armour {kind.armour}/{kind.save}"] * bool(kind.armour)
    facts += [f"assault {kind.assault}", f"move {kind.move}", f"morale {formation.morale}"]
    facts += [counted(unit.tally, "missile attack") + " made"] * bool(unit.tally)
    aimed_at = offered and known.step == at.IN_HAND and unit.side != known.side
    shot = shot_between(known, known.in_hand, unit) if aimed_at else None
    return Counter(
        id=unit.id,
        hex=GRID.label(unit.hex) if unit.hex >= 0 else None,
        side=unit.side,
        name=f"{kind.name}, {formation.name}",
        symbol=kind.symbol,
        strength=kind.short,
        status=_status(known, unit),
        detail=", ".join(facts),
        selected=unit.index == known.selected,
        badge=f"{shot.odds.one:.0%}" if shot else "",
        note=f"{shot.odds.one:.0%} to hit" if shot else "",
        colour=formation.colour,
        label=kind.label,
        figure=_figure(kind, unit.side),
        pips=(2 - unit.reduced, 2),
        card=_card(unit),
        weapons=(
            ("Weapon", "Range", "Dice", "Hits on"),
            *[(WEAPONS[each.sort], str(each.range), str(each.dice), f"{each.need}+") for each in kind.weapons],
        ),
    )


def _figure(kind: UnitType, side: int) -> str:
    """A modern one, where the symbol's own is of 1945."""
    guided = any(weapon.pierces and not weapon.gun for weapon in kind.weapons)
    by_symbol = {
        "armour": ("battle tank", "low tank")[side],
        "helicopter": ("helicopter", "gunship")[side],
        "carrier": "fighting vehicle" if guided else "personnel carrier",
        "recce": "fighting vehicle" if guided and side == NATO else "armoured car",
        "infantry": "bazooka" if kind.support else "",
        "anti-tank": "missile carrier",
        "anti-air": "flak tank",
    }
    return by_symbol.get(kind.symbol, "")


def _card(unit: Unit) -> tuple[tuple[str, str], ...]:
    kind, rows = unit.kind, [("Move", str(unit.kind.move))]
    rows += [("Armour", f"{kind.armour} at {kind.save}+")] * bool(kind.armour)
    rows += [("Assault", str(kind.assault)), ("Morale", str(unit.listing.formation.morale))]
    return (*rows, *[("Missiles fired", str(unit.tally))] * bool(unit.tally))


def _listed(names: list[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in Tally(names).items()) or "none"


def _missions(counts: list[int]) -> str:
    return _listed([MISSIONS[mission] for mission in range(KEPT_MISSIONS) for _ in range(counts[mission])])


def _track(known: Position) -> str:
    due = [(turn, _CHITS[at.AIR + side]) for side, turn in known.air_due]
    due += [(unit.due, unit.title) for unit in known.units if unit.place == at.AWAY]
    return _listed([f"{what} on turn {turn}" for turn, what in sorted(due)]) if due else "empty"


def _panels(known: Position, seat: int) -> Iterator[Panel]:
    rows = [("Weather", weather_of(known))]
    lost = [platoons_lost(known, side) for side in (NATO, SOVIETS)]
    rows += [("Lost", f"NATO {lost[NATO]}, Soviets {lost[SOVIETS]}")] * any(lost)
    exited = sum(unit.place == at.EXITED for unit in known.units)
    rows += [("Exited", str(exited))] * bool(exited)
    rows += [("Missions at Supreme HQ", _missions(known.stock[KEPT_MISSIONS * seat :]))]
    if known.active >= 0 and any(known.acting.missions):
        rows += [("Its missions", _missions(known.acting.missions))]
    yield Panel("The situation", tuple(rows))
    if known.step == at.SECTORS:
        nations = [[f.name for f in known.formations if f.kind.nation == n] for n in range(len(SECTOR_NAMES))]
        yield Panel("NATO", tuple((NATIONS[n], ", ".join(names)) for n, names in enumerate(nations)), wide=True)
        return
    chits = [_CHITS.get(chit) or known.formations[chit].name for chit in known.cup]
    waiting = [[f.name for f in known.formations if f.kind.side == side and not f.arrived] for side in (0, 1)]
    rows = [("In the cup", _listed(chits))] * bool(chits) + [("Turn track", _track(known))] * bool(known.turn)
    rows += [(f"{name} to come", _listed(waiting[side])) for side, name in enumerate(_ARMIES) if waiting[side]]
    yield Panel("Off the map", tuple(rows), wide=True)
