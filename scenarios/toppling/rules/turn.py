"""TOP-1, TOP-2 and TOP-8: the sequence of play, with deployment, Herbstnebel and replacements."""

from scenarios.toppling import position as at
from scenarios.toppling.data.ground import FAR
from scenarios.toppling.data.rulebook import ALLIES, GERMANS, SEATS, SIDES, date_of, month_of
from scenarios.toppling.position import NOTHING, WAITING, WEATHER_ROLL, Position, Unit
from scenarios.toppling.rules import rommel
from scenarios.toppling.rules.movement import keep_rommel_from_ss, legal_stops, occupy, take_control
from scenarios.toppling.rules.supply import check_supply
from scenarios.toppling.rules.victory import score_in_words, verdict, victory_points


def set_up(position: Position) -> None:
    """TTR-13: Rommel starts with OB West, and Model waits. Without the option, Model starts there."""
    position.railheads = [position.book.base.railhead] * len(position.ground.lines)
    for unit in position.units:
        if unit.listing.start >= 0:
            position.put(unit, unit.listing.start)
    position.put(_commander(position), position.units[position.book.ob_west].hex)
    rules = "TOP-2.1 TTR-09" + " TTR-12 TTR-13" * position.options.rommel
    position.tell("set_up", rules, "Set-up: the Germans deploy first", heading=True)


def _commander(position: Position) -> Unit:
    return position.rommel if position.options.rommel else position.model


def may_deploy(position: Position, unit: Unit) -> bool:
    """Rommel or Model is not deployed separately, but goes with OB West."""
    return unit.hex >= 0 and not unit.moved and unit is not _commander(position)


def deployment_hexes(position: Position, unit: Unit) -> list[int]:
    hexes = legal_stops(position, unit, [hex_ for hex_ in position.ground.land if position.control[hex_] == unit.side])
    return legal_stops(position, _commander(position), hexes) if unit.index == position.book.ob_west else hexes


def deploy(position: Position, unit: Unit, hex_: int) -> None:
    unit.moved, position.selected = True, -1
    if hex_ != unit.hex:
        position.put(unit, hex_)
        if unit.index == position.book.ob_west:
            position.put(_commander(position), hex_)
        text = f"{unit.listing.name} deploys in {position.ground.title(hex_)}."
        position.tell_about(unit, "deploy", "TOP-2.1", text)
        keep_rommel_from_ss(position)
        # If the SS have driven Rommel out, OB West goes with him.
        position.put(position.units[position.book.ob_west], _commander(position).hex)


def begin_turn(position: Position) -> None:
    """The Command Segment."""
    position.turn = turn = position.turn + 1
    position.phasing, position.exploiting = ALLIES, False
    for unit in position.units:
        unit.moved = unit.fought = unit.committed = unit.forwarded = False
        unit.sent = NOTHING
    position.tell("turn", "TOP-1.1", f"Turn {turn}: {date_of(turn)}", turn=turn, heading=True)
    rommel.roll_health(position)
    _roll_weather(position)
    _receive_supplies(position)
    if position.herbstnebel:
        bring_reinforcements(position)
    if not position.herbstnebel and turn >= position.book.herbstnebel_turn:
        position.ask(GERMANS, at.HERBSTNEBEL)
    else:
        begin_movement(position, ALLIES)


def _roll_weather(position: Position) -> None:
    base = position.book.base
    position.hard_winter = False
    if month_of(position.turn) in base.winter_months:
        position.hard_winter = hard = position.dice_for(WEATHER_ROLL).passes(base.hard_winter)
        text = "Hard Winter: attacks are hindered, and no aircraft fly." if hard else "The weather holds."
        position.tell("weather", "TOP-1.2", text, hard_winter=hard)


def income(position: Position, side: int) -> int:
    """TOP-1.3: the ASPs that the side gets each turn."""
    base = position.book.base
    return base.income[side] + (base.antwerp_income if side == ALLIES == position.control[position.ground.port] else 0)


def _receive_supplies(position: Position) -> None:
    for side in [ALLIES, GERMANS]:
        position.asps[side] += income(position, side)
        position.air[side] = 0 if position.hard_winter else position.book.base.air[side]
        position.assets[side] = position.book.base.assets[side]
    text = f"ASPs: the Allies have {position.asps[ALLIES]}, and the Germans {position.asps[GERMANS]}."
    position.tell("asps", "TOP-1.3", text, asps=position.asps.copy())


def declare_herbstnebel(position: Position) -> None:
    """TOP-8.2: the German winter offensive."""
    asps = position.book.base.herbstnebel_asps
    position.herbstnebel, position.air[ALLIES] = position.turn, 0
    position.asps[GERMANS] += asps
    text = f"The {SIDES[GERMANS]} declare Herbstnebel: they gain {asps} ASPs, and Allied aircraft are grounded."
    position.tell("herbstnebel", "TOP-8.2 TTR-18" if position.rommel.hex >= 0 else "TOP-8.2", text)
    bring_reinforcements(position)


def bring_reinforcements(position: Position) -> None:
    """TOP-8.2: a corps that finds no room tries again in each Command Segment."""
    for unit in position.forces[GERMANS]:
        if unit.listing.herbstnebel and unit.fate == WAITING:
            _enter(position, unit)


def _enter(position: Position, unit: Unit) -> None:
    held = [hex_ for hex_ in position.ground.entries + position.ground.east_edge if position.control[hex_] == GERMANS]
    hexes = legal_stops(position, unit, held)
    if not hexes:
        text = f"{unit.listing.name} finds no room on the east edge, and waits until there is some."
        position.tell("delayed", "TOP-8.2", text, counter=unit.listing.id)
        return
    empty = [hex_ for hex_ in hexes if not position.stacked[GERMANS][hex_]]
    entry = (empty or hexes)[0]
    position.put(unit, entry)
    occupy(position, GERMANS, entry)
    text = f"{unit.listing.name} arrives at {position.ground.title(entry)}."
    position.tell_about(unit, "arrival", "TOP-8.2", text)


def begin_movement(position: Position, side: int) -> None:
    position.phasing, position.exploiting = side, False
    position.tell("player_turn", "TOP-1.1", f"Turn {position.turn}: the {SIDES[side]}", side=SEATS[side], heading=True)
    check_supply(position, side)
    position.ask(side, at.MOVEMENT)


def begin_combat(position: Position) -> None:
    position.attacked = []
    check_supply(position, ALLIES)
    check_supply(position, GERMANS)
    position.ask(position.phasing, at.COMBAT)


def end_combat(position: Position) -> None:
    side = position.phasing
    exploiters = [unit for unit in position.forces[side] if unit.exploits]
    if exploiters and not position.exploiting:
        position.exploiting = True
        for unit in exploiters:
            unit.moved = unit.fought = False
        position.tell("exploitation", "TOP-7.5", "The armour that broke through may exploit.")
        position.ask(side, at.MOVEMENT)
        return
    position.exploiting, position.attacked = False, []
    for unit in exploiters:
        unit.exploits = False
    if side == ALLIES:
        begin_movement(position, GERMANS)
    else:
        begin_reorganization(position)


def begin_reorganization(position: Position) -> None:
    position.tell("reorganization", "TOP-1.1", f"Turn {position.turn}: Final Reorganization", heading=True)
    mop_up(position)
    position.ask(ALLIES, at.RAIL_ASP)


def mop_up(position: Position) -> None:
    """TOP-3.6: an empty hex that only the enemy can supply passes to him, unless it is a city or the Westwall."""
    ground, areas = position.ground, [check_supply(position, ALLIES), check_supply(position, GERMANS)]
    for hex_ in ground.land:
        holder = position.control[hex_]
        if areas[holder][hex_] == FAR and areas[1 - holder][hex_] < FAR:
            guarded = position.stacked[holder][hex_] or position.zones[holder][hex_]
            if not guarded and not ground.vp[hex_] and not ground.westwall[hex_]:
                take_control(position, 1 - holder, hex_)


def begin_replacements(position: Position, side: int) -> None:
    position.points, position.served, position.waiting = position.book.base.replacements[side], [], []
    check_supply(position, side)
    position.ask(side, at.REPLACEMENTS)


def restorable(position: Position, side: int) -> list[Unit]:
    units = position.on_map(side) if position.points else []
    return [unit for unit in units if unit.supplied and unit.steps < unit.listing.steps]


def _need(position: Position, unit: Unit) -> int:
    """The umpire restores the unit in most need. It favours corps, weak units, armour and units next to the enemy."""
    need = (8 if unit.listing.corps else 0) - 3 * unit.steps + (2 if unit.listing.mobile else 0)
    return need + (2 if position.zones[1 - unit.side][unit.hex] else 0)


def restore(position: Position, unit: Unit) -> None:
    unit.steps += 1
    position.points -= 1
    if position.journal is not None:
        text = f"{unit.listing.name} takes replacements, and has {unit.factors} CF."
        position.tell("replacement", "TOP-8.1", text, counter=unit.listing.id, steps=unit.steps)
    keep_rommel_from_ss(position)


def end_replacements(position: Position) -> None:
    """The umpire restores any steps that the side has left over."""
    while units := restorable(position, position.side):
        restore(position, max(units, key=lambda unit: _need(position, unit)))
    if position.side == ALLIES:
        begin_replacements(position, GERMANS)
    else:
        close_reorganization(position)


def close_reorganization(position: Position) -> None:
    position.points = rommel.roll_surrender(position)
    position.ask(GERMANS, at.REFUGE if rommel.model_arrives(position) else at.EMERGENCY)


def end_turn(position: Position) -> None:
    position.points, position.served = 0, []
    if not position.last_turn:
        begin_turn(position)
        return
    position.step = at.OVER
    points = [victory_points(position, ALLIES), victory_points(position, GERMANS)]
    position.tell("debrief", "TOP-9.2", f"The campaign is over: {verdict(position)}", points=points, heading=True)
    for side in [ALLIES, GERMANS]:
        position.tell("final_score", "TOP-9.1", score_in_words(position, side), side=SEATS[side], points=points[side])
