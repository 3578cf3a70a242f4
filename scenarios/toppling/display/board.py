"""The Board: the map with its supply and railways, the counters, and the panels."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Final

from scenarios.toppling import position as at
from scenarios.toppling.adjudicator import Combat
from scenarios.toppling.data.ground import BRIDGE, FAR, GRID, HEXES, RHINE, SEA, TERRAIN, Ground
from scenarios.toppling.data.rulebook import ALLIES, GERMANS, SIDES, Listing, Rulebook, date_of
from scenarios.toppling.position import DEAD, FATES, Position, Unit
from scenarios.toppling.rules.attacks import attackers_of, combat_for, odds_in_words, possible_attacks
from scenarios.toppling.rules.supply import railhead, repaired, supply_area, supply_line
from scenarios.toppling.rules.turn import income
from scenarios.toppling.rules.victory import cities_of, score_in_words, verdict, victory_points
from scenarios.toppling.steps.decision import in_sixths
from umpire_ai import Board, Choice, Counter, Hex, Look, Panel, Status, Victory
from umpire_ai.toolkit import hex_at, labelled, marks_on, raised

_HELD: Final = ("Allied city", "German city")
_SEGMENTS: Final = {at.DEPLOYMENT: "deployment", at.HERBSTNEBEL: "command", at.MOVEMENT: "movement"}
_STATUSES: Final = (
    Status("unsupplied", "no fuel", "Its combat factors and movement are halved.", True),
    Status("ill", "cross", "He may only move this turn.", True),
    Status("attacking", "swords", "It has a solid red ring, and is already in the attack."),
    Status("exploiting", "haste", "It has broken through, and may move and attack again."),
    Status("SS", "", "It never surrenders with Rommel."),
    Status("acted", "", "It can do no more in this segment."),
)
# What a counter's face makes of the words of its name. The silhouette and the size say the rest.
_SHORTER: Final = {
    "British": "Br", "Canadian": "Cdn", "French": "Fr", "Volkssturm": "VS", "Parachute": "FJ", "Panzer": "Pz",
    "Panzergrenadier": "", "Armored": "Arm", "Armoured": "Arm", "Airborne": "Abn", "Guards": "Gds", "Railway": "Rail",
    "Corps": "", "Division": "", "Engineers": "", "HQ": "",
}  # fmt: skip


@lru_cache(maxsize=8)
def _legend(book: Rulebook) -> tuple[Look, ...]:
    base, charts = book.base, book.charts
    no_supply = f"You cannot trace {base.supply_range} hexes from here to a railway"
    return (
        Look("sea", "#8fb8d8", "~", "Impassable", "water"),
        Look("clear", "#dfe0b4", ".", f"{base.clear_cost} MP, and {base.river_cost} more across a river"),
        Look("forest", "#6f9a58", "f", f"{base.forest_cost} MP", "woods"),
        Look("village", "#cdbf94", "v", f"Attacks on it are at {charts.village:+}", "hamlet"),
        Look("town", "#b9a583", "t", f"Attacks on it are at {charts.town:+}", "buildings"),
        Look("city", "#8c5a4a", "C", f"Attacks on it are at {charts.city:+}; it is worth VP", "buildings"),
        Look("Westwall", "#55524c", "^", f"German defenders count {base.westwall_multiple} times", "rampart"),
        Look("no supply", "#a39c88", "-", no_supply, "shade"),
        Look("repaired rail", "#e0b020", "+", "The Allies can draw supply from it", "stud"),
        Look("railhead", "#8a3fb0", "R", "The end of the repaired line", "goal"),
        Look(_HELD[ALLIES], "#2b62c9", "A", "Its VP are the Allies'", "flag"),
        Look(_HELD[GERMANS], "#3d3d3d", "G", "Its VP are the Germans'", "flag"),
        Look("supply line", "#2f9e6b", "s", "From the counter in hand to its railway", "trail"),
        Look("battle", "#d0281c", "!", "The hex under attack", "goal"),
    )


def draw_board(known: Position, seat: int, choices: tuple[Choice, ...]) -> Board:
    over, offered, ground = known.step == at.OVER, {choice.counter for choice in choices}, known.ground
    odds = _odds(known) if choices else {}
    shown = [x for x in known.units if x.hex >= 0 or x.listing.id in offered or x.index == known.selected]
    tracks = ground.lines + ground.laterals + ground.bridges
    return Board(
        title="Toppling the Reich: " + ("over" if over else date_of(known.turn) if known.turn else "set-up"),
        columns=GRID.columns,
        rows=GRID.rows,
        hexes=_hexes(ground, tuple(known.control)),
        legend=_legend(known.book),
        roads=labelled(GRID, [pair for track in tracks for pair in pairwise(track)]),
        road_name="railway",
        rivers=labelled(GRID, ground.rivers),
        great_rivers=labelled(GRID, [pair for pair in ground.rivers if ground.crossing(*pair) in (RHINE, BRIDGE)]),
        marks=marks_on(GRID, _marks(known, seat)),
        counters=tuple(_counter(known, unit, odds.get(unit.index)) for unit in shown),
        panels=tuple(_panels(known)),
        prompt=f"The campaign is over: {verdict(known)}." if over else "",
        choices=tuple(sorted(choices, key=lambda choice: choice.group == "Hold back")),
        spans={} if over else _spans(known),
        focus=_focus(known, choices),
        light="murk" if known.hard_winter else "",
        weather=("snow",) * known.hard_winter,
        statuses=_STATUSES,
        victory=None if over else _victory(known, seat),
    )


def _victory(known: Position, seat: int) -> Victory:
    """TOP-9."""
    ground, limit, worth = known.ground, known.options.turn_limit, known.book.corps_vp
    own, enemy = victory_points(known, seat), victory_points(known, 1 - seat)
    score = f"You {'lead' if own > enemy else 'trail'} by {own} to {enemy}" if own != enemy else f"Level at {own}"
    cities = ", ".join([f"{ground.names[city]} {ground.vp[city]}" for city in ground.cities])
    scores = f"{score_in_words(known, seat)} {score_in_words(known, 1 - seat)}"
    terms = (
        (f"You win with more victory points (VP) than the enemy after turn {limit}. Equal points are a draw.", scores),
        (f"A city's VP go to whoever holds it, so taking one counts twice: {cities}.", ""),
        (f"Each enemy corps that is eliminated is worth {worth} VP.", ""),
    )
    aim = f"{'Take' if seat == ALLIES else 'Hold'} cities, to have more victory points after turn {limit}"
    return Victory(aim, score + (f"; turn {known.turn} of {limit}" if known.turn else ""), terms)


def _spans(known: Position) -> dict[str, str]:
    if not known.turn:
        return {"set-up": "0", "game": "1"}
    segment = _SEGMENTS.get(known.step, "combat" if known.step <= at.ADVANCE else "reorganization")
    name = "exploitation" if known.exploiting else segment
    return {"segment": f"{known.turn}.{known.phasing}.{name}", "turn": str(known.turn), "game": "1"}


def _focus(known: Position, choices: tuple[Choice, ...]) -> str | None:
    if repairs := [choice.hex for choice in choices if choice.group == "Repair"]:
        return repairs[len(repairs) // 2]
    hex_ = known.battle.target if known.battle else known.picked.hex if known.selected >= 0 else -1
    return GRID.label(hex_) if hex_ >= 0 else None


@lru_cache(maxsize=8)
def _notes(ground: Ground) -> list[list[str]]:
    notes = [
        [f"{ground.vp[hex_]} VP"] * bool(ground.vp[hex_]) + ["east of the Rhine"] * ground.east_of_rhine[hex_]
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


def _marks(known: Position, seat: int) -> Iterator[tuple[str, list[int]]]:
    ground, area = known.ground, supply_area(known, seat)
    railheads = [railhead(known, line) for line in range(len(ground.lines))]
    yield "no supply", [hex_ for hex_ in ground.land if area[hex_] == FAR]
    yield "Westwall", ground.wall
    yield "repaired rail", [hex_ for hex_ in repaired(known) if hex_ not in railheads]
    if known.selected >= 0 and known.side == seat and (hex_ := known.picked.hex) >= 0 and area[hex_] < FAR:
        yield "supply line", supply_line(known, seat, hex_)[1:]
    for side in (ALLIES, GERMANS):
        yield _HELD[side], cities_of(known, side)
    yield "railhead", railheads
    yield "battle", [known.battle.target] if known.battle and known.battle.target >= 0 else []


def _odds(known: Position) -> dict[int, Combat]:
    """Each possible attack, by the index of the defender on top of the stack."""
    under_way = known.step in (at.ASSEMBLY, at.INTERVENTION)
    battles = [known.fight] if under_way else possible_attacks(known) if known.step == at.COMBAT else []
    return {known.troops(1 - known.phasing, each.target)[-1].index: combat_for(known, each) for each in battles}


def _has_acted(known: Position, unit: Unit) -> bool:
    if unit.side != known.phasing or known.step > at.INTERVENTION:
        return False
    return not known.may_act(unit) or (unit.moved if known.step <= at.MOVEMENT else unit.fought)


def status_of(known: Position, unit: Unit) -> tuple[str, ...]:
    flags = {
        "unsupplied": not unit.supplied and unit.hex >= 0,
        "ill": known.rommel_ill and unit is known.rommel,
        "attacking": known.battle is not None and unit in attackers_of(known, known.battle),
        "exploiting": unit.exploits,
        "SS": unit.listing.ss,
        "acted": _has_acted(known, unit),
    }
    return raised(flags)


def _detail(unit: Unit) -> str:
    listing = unit.listing
    if listing.fights:
        factors = "/".join(map(str, listing.factors[:0:-1]))
        return f"{listing.size}, {unit.steps} of {listing.steps} steps ({factors} CF), {listing.move} MP"
    facts = [f"{listing.rank} {'level' if listing.hq else 'rank'}"] * bool(listing.rank)
    return ", ".join([*facts, *[f"rating {listing.rating}"] * listing.leader, f"{listing.move} MP"])


def _counter(known: Position, unit: Unit, attack: Combat | None) -> Counter:
    listing = unit.listing
    face = f"+{listing.rating}" if listing.leader else "HQ" if listing.hq else "rail"
    return Counter(
        id=listing.id,
        hex=GRID.label(unit.hex) if unit.hex >= 0 else None,
        side=unit.side,
        name=listing.name,
        symbol=listing.symbol,
        strength=f"{unit.strength}-{unit.allowance}" if listing.fights else face,
        status=status_of(known, unit),
        detail=_detail(unit),
        selected=unit.index == known.selected,
        badge=attack.column if attack else "",
        note=f"{odds_in_words(attack)}. Results: {in_sixths(attack.chances())}" if attack else "",
        label=_label(listing),
        figure="locomotive" if listing.engineer else "panther" if listing.mobile and unit.side == GERMANS else "",
        pips=(unit.steps, listing.steps) if listing.fights else None,
        factors=f"{unit.strength}-{unit.allowance}" if listing.fights else face * listing.leader,
        card=tuple(_card(unit)),
        factors_note=f"Combat {unit.strength}, move {unit.allowance}"
        if listing.fights
        else f"Rating {face}" * listing.leader,
    )


@lru_cache(maxsize=256)
def _label(listing: Listing) -> str:
    """Such as `Br XXX` or `21st Pz`. If it is still long, it loses its nation, or else its last word."""
    words = [_SHORTER.get(word, word) for word in listing.name.split()]
    words = [word for word in words if word]
    if len(" ".join(words)) > 10 and len(words) > 1:
        words = words[1:] if words[0] in ("US", "Br") else words[:-1]
    return " ".join(words)


def _card(unit: Unit) -> Iterator[tuple[str, str]]:
    listing = unit.listing
    if listing.fights:
        yield from (("Size", listing.size.title()), ("Combat", str(unit.strength)))
        yield "Steps", f"{unit.steps} of {listing.steps}"
        yield "Combat by step", ", then ".join(map(str, listing.factors[:0:-1]))
    if listing.rank:
        yield "Level" if listing.hq else "Rank", listing.rank
    if listing.leader:
        yield "Rating", f"+{listing.rating}"
    yield "Move", str(unit.allowance)


def _both(allies: object, germans: object) -> str:
    return f"Allies {allies}, Germans {germans}"


def _rommel(known: Position) -> str:
    if known.rommel.hex < 0:
        return FATES[known.rommel.fate].replace("eliminated", "gone")
    return "unwell" if known.rommel_ill else "fit"


def _panels(known: Position) -> Iterator[Panel]:
    ground, sides = known.ground, (ALLIES, GERMANS)
    if known.step in (at.ASSEMBLY, at.INTERVENTION):
        combat = combat_for(known, known.fight)
        results = [(f"Die {n}", combat.result(n).code) for n in range(1, 7)]
        yield Panel(f"The battle, at {combat.column}", (("Odds", odds_in_words(combat)), *results))
    rows = [("Weather", "Hard Winter")] * known.hard_winter
    rows += [("VP", _both(*[victory_points(known, side) for side in sides]))] * (known.step == at.OVER)
    rows += [("Supply points (ASPs)", _both(*[f"{known.asps[side]} (+{income(known, side)})" for side in sides]))]
    rows += [("Air", _both(*known.air)), ("Armour assets", _both(*known.assets))]
    rows += [("Rommel", _rommel(known))] * known.options.rommel
    due = f"from turn {known.book.herbstnebel_turn}"
    rows += [("Herbstnebel", f"declared on turn {known.herbstnebel}" if known.herbstnebel else f"may come {due}")]
    yield Panel("The situation", tuple(rows))
    held = [ground.names[city] for city in cities_of(known, ALLIES)]
    heads = ", ".join(GRID.label(railhead(known, line)) for line in range(len(ground.lines)))
    yield Panel("The advance", (("Allied cities", ", ".join(held) or "none"), ("Railheads", heads)))
    lost = [
        (f"{SIDES[side]} lost", ", ".join(x.listing.id for x in known.forces[side] if x.fate >= DEAD)) for side in sides
    ]
    if any(ids for _, ids in lost):
        yield Panel("Lost", tuple((side, ids or "none") for side, ids in lost))
