"""The Board: the map, the counters and who has the airmen."""

from collections import Counter as Tally
from functools import lru_cache
from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import GRID, POINT, label
from scenarios.christmas.data.rulebook import (
    AMERICANS,
    FOOT,
    MACHINE_GUN,
    MORTAR,
    MORTARS,
    NOBODY,
    ON_INFANTRY,
    ON_VEHICLES,
    RANGES,
    SIDES,
    SMALL_ARMS,
    TRACKS,
    Rulebook,
)
from scenarios.christmas.data.schema import Terrain
from scenarios.christmas.position import AIRMEN, BIDDING, DEPLOY, FATIGUED, FRESH, OP_FIRE, OVER, Position, Unit
from scenarios.christmas.rules.airmen import occupier
from scenarios.christmas.rules.attacks import fire_meant
from scenarios.christmas.rules.casualties import DAMAGE, SUPPRESSION
from scenarios.christmas.rules.movement import costs_to
from scenarios.christmas.steps.decision import DONE, figures_of, in_points
from scenarios.christmas.steps.facts import ARM_NAMES, fire_odds
from umpire_ai import Board, Choice, Counter, Hex, Look, Mark, Panel, Status, Victory
from umpire_ai.toolkit import counted, hexes_of, labelled, marks_on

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
_STATUSES: Final = (
    Status("pinned", "pin", "It cannot act this round, unless an officer is there to make it fire at half.", True),
    Status("disrupted", "burst", "It cannot act or fight back. Next round it will be pinned.", True),
    Status("lightly damaged", "crack", "It has 1 less armour and 1 less movement.", True),
    Status("heavily damaged", "burst", "It cannot move, has 1 less armour, and fires at half.", True),
    Status("aboard", "wheels", "It is riding in a vehicle."),
    Status("carrying", "passenger", "Drive first. The passengers can then get down, and walk on."),
    Status("op fire", "sights", "It may fire at an enemy that it sees move."),
    Status("covered", "shield", "A card gives it more cover this round."),
    Status("hidden", "unseen", "It is concealed, and cannot be attacked."),
    Status("acted", "", "It is fatigued until the round ends."),
)
_FIGURES: Final = {"artillery": "mortar", "hq": "command"}
_LABELS: Final = {"officer's": "Officer", "machine-gun": "MGs", "mortar": "Mortars", "rifle": "Rifles", "Opel": "Truck"}


def draw_board(known: Position, seat: int, choices: tuple[Choice, ...]) -> Board:
    over, book = known.step == OVER, known.book
    stage = "over" if over else f"round {known.round} of {book.rounds}" if known.round else "set-up"
    holder = "" if over or known.airmen.side == NOBODY else f", {holder_of(known)} hold the airmen"
    terrain = [_look(name, each) for name, each in book.terrain.items()]
    odds = _odds(known, choices)
    return Board(
        title=f"Christmas on the Rhine: {stage}{holder}",
        columns=GRID.columns,
        rows=GRID.rows,
        hexes=_hexes(book),
        legend=(*terrain, *_MARKS, *(_ZONE_MARKS if known.step == DEPLOY else ())),
        roads=labelled(GRID, known.ground.map.roads),
        marks=_marks(known),
        counters=tuple(
            _counter(known, unit, odds.get(unit.index, ""))
            for unit in [*known.units[1:], known.airmen]
            if unit.hex >= 0
        ),
        panels=(*_airmen_panel(known), _command_panel(known, seat)),
        # Fire that could kill the airmen comes last.
        choices=tuple(sorted(choices, key=lambda choice: choice.confirm and choice.group != DONE)),
        spans={} if over else _spans(known),
        focus=label(_focus(known)),
        light="murk" if known.options.fog else "",
        weather=("snow", "fog") if known.options.fog else ("snow",),
        statuses=_STATUSES,
        victory=None if over else _victory(known, seat),
    )


def _odds(known: Position, choices: tuple[Choice, ...]) -> dict[int, str]:
    """The chance that the unit in hand hurts each enemy that it could fire on, by index."""
    shots = [
        fire_meant(known, which) for verb, which in (act.VERBS.split(c.action) for c in choices) if verb == act.ATTACK
    ]
    chances = [(fire_odds(known, shot)["hit"], shot.target) for shot in shots if not shot.suppressive]
    return {target: f"{chance:.0%}" for chance, target in sorted(chances) if target != AIRMEN}


def _spans(known: Position) -> dict[str, str]:
    turn = {"turn": str(known.turn)} if known.actions_left else {}
    return {**turn, "round" if known.round else "set-up": str(known.round), "game": "1"}


def _focus(known: Position) -> int:
    if known.activation.unit >= 0 and known.in_hand.hex >= 0:
        return known.in_hand.hex
    return known.airmen.hex if known.airmen.hex >= 0 else known.ground.objective


def _look(name: str, terrain: Terrain) -> Look:
    foot, tracks, wheels = terrain.cost
    costs = f"Costs {foot} on foot" + (f", {tracks} for a {'vehicle' if wheels else 'half-track'}" if tracks else "")
    facts = [costs if foot else "Impassable", *[f"cover {terrain.cover}"] * bool(terrain.cover)]
    facts += ["blocks sight"] * terrain.blocks + ["adds 1 to range"] * terrain.high
    return Look(name, terrain.colour, terrain.glyph, "; ".join(facts), terrain.art)


@lru_cache(maxsize=8)
def _hexes(book: Rulebook) -> tuple[Hex, ...]:
    exits = {hex_: _EXITS[side] for side, hex_ in enumerate(book.ground.exits)}
    return hexes_of(GRID, book.ground.map.terrain, book.ground.map.names | exits)


def _marks(known: Position) -> tuple[Mark, ...]:
    ground = known.ground
    marked = {"minefield": known.mines, "tank traps": known.traps, "smoke": known.smoke, "wreck": [ground.wreck]}
    marked |= {_EXITS[side]: [ground.exits[side]] for side in range(2)}
    marked |= dict(zip(_ZONES, ground.zones, strict=True)) if known.step == DEPLOY else {}
    marked["airmen"] = [known.airmen.hex] if known.airmen.hex >= 0 else []
    return marks_on(GRID, marked.items())


def symbol_of(unit: Unit) -> str:
    profile = unit.profile
    if unit.index == AIRMEN:
        return "aircrew"
    if profile.vehicle:
        return "carrier" if profile.mobility == TRACKS else "supply"
    if profile.crewed:
        return "artillery" if profile.figures[MORTAR] >= profile.figures[MACHINE_GUN] else "machine-gun"
    return "hq" if profile.led else "infantry"


def statuses(known: Position, unit: Unit) -> list[str]:
    status = [(DAMAGE if unit.profile.vehicle else SUPPRESSION)[unit.harm]] * (unit.harm > 0)
    status += ["aboard"] * (unit.carrier >= 0) + ["op fire"] * (unit.stance == OP_FIRE)
    status += ["covered"] * (unit.extra_cover > 0) + ["hidden"] * unit.concealed
    return status + ["acted"] * (unit.stance == FATIGUED and known.step < BIDDING)


def _tucked_away(known: Position, unit: Unit) -> bool:
    """A passenger is drawn only as part of its vehicle, until it is in hand or its driver has left it to act."""
    if unit.carrier < 0 or unit.index in (AIRMEN, known.activation.unit):
        return False
    return unit.side != known.side or unit.stance != FRESH or known.units[unit.carrier].stance == FRESH


def _counter(known: Position, unit: Unit, odds: str) -> Counter:
    profile, airmen, symbol = unit.profile, unit.index == AIRMEN, symbol_of(unit)
    facts = [f"armour {profile.armour}, carries {profile.seats}" if profile.vehicle else figures_of(unit)]
    facts.append(f"moves {in_points(unit.movement)}")
    for arm, name in ((SMALL_ARMS, "firepower"), (MORTARS, "mortar firepower")):
        facts += [f"{name} {dice}" for dice in [profile.dice(arm, ON_INFANTRY, 1)] if dice and unit.fights]
    if unit.carrier >= 0:
        facts.append(f"aboard {known.units[unit.carrier].id}")
    aboard = [each.index for each in known.units if each.carrier == unit.index]
    riders = [known.units[rider].id for rider in aboard]
    facts += [f"carrying {' and '.join(riders)}"] * bool(riders)
    load = f"+{riders[0] if len(riders) == 1 else len(riders)}" if riders else ""
    return Counter(
        id=unit.id,
        hex=None if _tucked_away(known, unit) else label(unit.hex),
        side=max(unit.side, 0),
        name=f"Airmen, held by {holder_of(known)}" if airmen else profile.name[0].upper() + profile.name[1:],
        # An officer's squad fights, so it does not give up its room in a stack as a headquarters does.
        symbol="infantry" if symbol == "hq" else symbol,
        strength=load if profile.vehicle else str(profile.size),
        status=(*statuses(known, unit), *[f"carrying {known.units[rider].title}" for rider in aboard]),
        detail="; ".join(facts),
        selected=unit.index == known.activation.unit,
        badge=odds,
        note=odds and f"{odds} to hurt it",
        colour=AIRMEN_COLOUR if airmen else "",
        label=_label(unit),
        figure=_FIGURES.get(symbol, ""),
        pips=None if profile.vehicle else (profile.size, _full_size(known, unit)),
        card=_card(known, unit),
        weapons=_weapons(unit),
    )


def _full_size(known: Position, unit: Unit) -> int:
    """With the empty slots of its base filled by figures like those that it has."""
    profile = unit.profile
    if unit.index == AIRMEN:
        return known.book.listings[AIRMEN].profile.size
    return profile.size + (known.book.slots - profile.slots) // (2 if profile.slots == 2 * profile.size else 1)


def _label(unit: Unit) -> str:
    word = unit.profile.name.split()[0]
    return "Airmen" if unit.index == AIRMEN else _LABELS.get(word) or word[0].upper() + word[1:]


def _card(known: Position, unit: Unit) -> tuple[tuple[str, str], ...]:
    profile, rows = unit.profile, [("Move", in_points(unit.movement))]
    if profile.vehicle:
        rows += [("Armour", str(profile.armour)), ("Carries", counted(profile.seats, "squad"))]
    else:
        rows.append(("Figures", figures_of(unit)))
    if unit.carrier >= 0:
        rows.append(("Aboard", known.units[unit.carrier].id))
    return tuple(rows)


def _weapons(unit: Unit) -> tuple[tuple[str, ...], ...]:
    """The dice are those at a range of 1 hex."""
    dice, rows = unit.profile.dice, []
    for arm in (SMALL_ARMS, MORTARS):
        if unit.fights and dice(arm, ON_INFANTRY, 1):
            reach = max(hexes for hexes in range(RANGES) if dice(arm, ON_INFANTRY, hexes))
            rows.append((ARM_NAMES[arm], str(reach), str(dice(arm, ON_INFANTRY, 1)), str(dice(arm, ON_VEHICLES, 1))))
    return (("Weapon", "Range", "Dice", "At vehicles"), *rows) if rows else ()


def _airmen_panel(known: Position) -> list[Panel]:
    airmen = known.airmen
    if known.step == OVER:
        return []
    state = ", ".join([f"{airmen.profile.size} in {label(airmen.hex)}", *statuses(known, airmen)])
    rows = ("Airmen", state), ("Held by", holder_of(known)), ("At round's end", at_rounds_end(known))
    return [Panel("The airmen", rows)]


def _victory(known: Position, seat: int) -> Victory:
    own, enemy = (label(known.ground.exits[side]) for side in (seat, 1 - seat))
    airmen, rounds = known.airmen, known.book.rounds
    clock = f"round {known.round} of {rounds}" if known.round else f"{rounds} rounds"
    holder = "You hold" if airmen.side == seat else "Nobody holds" if airmen.side == NOBODY else "The enemy holds"
    terms = (
        (
            "You control the airmen if you have a unit in their hex when a round ends.",
            f"If the round ended now: {at_rounds_end(known)}.",
        ),
        (f"You win if you lead them off the map at {own}, with another of your units there.", way_out(known, seat)),
        (f"You lose if the {SIDES[1 - seat]} lead them off at {enemy}.", ""),
        (
            f"It is a draw if they all die, or are still on the map after round {rounds}.",
            f"{counted(airmen.profile.size, 'airman is', 'airmen are')} alive.",
        ),
    )
    aim = f"{'Lead the airmen' if airmen.side == seat else 'Take the airmen, and lead them'} off the map at {own}"
    return Victory(aim, f"{holder} them; {clock}", terms)


def _command_panel(known: Position, seat: int) -> Panel:
    rows = [("Initiative", SIDES[known.initiative])]
    for side, army in enumerate(known.armies):
        facts = f"{army.command} command, bid {army.bid}, {counted(len(army.hand), 'card')}{', passed' * army.passed}"
        rows.append((SIDES[side], facts))
    for number, copies in Tally(known.armies[seat].hand).items():
        card = known.book.cards[number]
        rows.append((f"{card.name} card{f' x{copies}' * (copies > 1)} ({card.cost} command)", card.text))
    return Panel("Command", tuple(rows), wide=True)


def holder_of(known: Position) -> str:
    return "nobody" if known.airmen.side == NOBODY else f"the {SIDES[known.airmen.side]}"


def at_rounds_end(known: Position) -> str:
    """Who would control the airmen if nobody moved again."""
    holder, heir = known.airmen.side, occupier(known, known.airmen.hex)
    if heir == NOBODY:
        return "nobody, as no unit is in their hex"
    return f"the {SIDES[heir]} {'keep' if heir == holder else 'take'} them"


def way_out(known: Position, seat: int) -> str:
    """What the seat must do next about the airmen."""
    airmen, goal = known.airmen, known.ground.exits[seat]
    place, guard = label(airmen.hex), occupier(known, airmen.hex)
    if airmen.side == seat:
        walk = costs_to(known, FOOT, goal)[airmen.hex]
        escort = (
            "your escort must stay there" if occupier(known, goal) == seat else "another of your units must be there"
        )
        escort = "you must first drive the enemy out" if occupier(known, goal) == 1 - seat else escort
        if not walk:
            return f"They are at your exit. Leaving costs them 1 point, and {escort}."
        bring = f"Bring them to {label(goal)}, {in_points(walk)} point{'s' * (walk > POINT)} away on foot"
        return f"{bring}, with a unit in their hex as each round ends. For them to leave, {escort}."
    if guard == seat:
        may_walk = airmen.side != NOBODY and not airmen.stance and not airmen.harm
        stop = "Pin the airmen, or they may walk off. " * may_walk
        return f"{stop}Stay in {place} until the round ends, then bring them to {label(goal)}."
    if guard == NOBODY and not (airmen.side == AMERICANS and seat != AMERICANS):
        return f"Have a unit in {place} when the round ends, then bring them to {label(goal)}."
    return f"Assault {place}, and hold it when the round ends. Then bring them to {label(goal)}."
