"""TOP-1: the sequence of play."""

from scenarios.toppling.deployment import bring_reinforcements, may_declare_herbstnebel
from scenarios.toppling.fox import model_is_needed, refuges, roll_health, roll_surrender
from scenarios.toppling.reorganization import mop_up
from scenarios.toppling.rulebook import date_of, month_of
from scenarios.toppling.supply import check_supply
from scenarios.toppling.units import ALLIES, GERMANS, NOTHING, SEATS, SIDES
from scenarios.toppling.victory import account, verdict, victory_points
from scenarios.toppling.war import (
    COMBAT,
    EMERGENCY,
    HERBSTNEBEL,
    MOVEMENT,
    OVER,
    RAIL_ASP,
    REFUGE,
    REPLACEMENTS,
    WEATHER_ROLL,
    War,
)


def begin_turn(war: War) -> None:
    """The Command Segment."""
    war.turn += 1
    war.phasing, war.exploiting = ALLIES, False
    for unit in war.units:
        unit.moved = unit.fought = unit.committed = unit.forwarded = False
        unit.sent = NOTHING
    if war.journal is not None:
        war.tell("turn", "TOP-1.1", f"Turn {war.turn}: {date_of(war.turn)}", turn=war.turn, heading=True)
    roll_health(war)
    _roll_weather(war)
    _draw_supplies(war)
    if war.herbstnebel:
        bring_reinforcements(war)
    if may_declare_herbstnebel(war):
        war.ask(GERMANS, HERBSTNEBEL)
    else:
        begin_movement(war, ALLIES)


def _roll_weather(war: War) -> None:
    base = war.book.base
    war.hard_winter = False
    if month_of(war.turn) in base.winter_months:
        war.hard_winter = war.dice_for(WEATHER_ROLL).passes(base.hard_winter)
        text = "Hard Winter: attacks are hindered, and no aircraft fly." if war.hard_winter else "The weather holds."
        war.tell("weather", "TOP-1.2", text, hard_winter=war.hard_winter)


def income(war: War, side: int) -> int:
    """TOP-1.3."""
    base = war.book.base
    return base.income[side] + (base.antwerp_income if side == ALLIES == war.control[war.ground.port] else 0)


def _draw_supplies(war: War) -> None:
    for side in [ALLIES, GERMANS]:
        war.asps[side] += income(war, side)
        war.air[side] = 0 if war.hard_winter else war.book.base.air[side]
        war.assets[side] = war.book.base.assets[side]
    if war.journal is not None:
        text = f"ASPs: the Allies have {war.asps[ALLIES]}, and the Germans {war.asps[GERMANS]}."
        war.tell("asps", "TOP-1.3", text, asps=war.asps.copy())


def begin_movement(war: War, side: int) -> None:
    war.phasing, war.exploiting = side, False
    if war.journal is not None:
        war.tell("player_turn", "TOP-1.1", f"Turn {war.turn}: the {SIDES[side]}", side=SEATS[side], heading=True)
    check_supply(war, side)
    war.ask(side, MOVEMENT)


def begin_combat(war: War) -> None:
    war.attacked = []
    check_supply(war, ALLIES)
    check_supply(war, GERMANS)
    war.ask(war.phasing, COMBAT)


def end_combat(war: War) -> None:
    side = war.phasing
    exploiters = [unit for unit in war.forces[side] if unit.exploits]
    if exploiters and not war.exploiting:
        war.exploiting = True
        for unit in exploiters:
            unit.moved = unit.fought = False
        war.tell("exploitation", "TOP-7.5", "The armour that broke through may exploit.")
        war.ask(side, MOVEMENT)
        return
    war.exploiting, war.attacked = False, []
    for unit in exploiters:
        unit.exploits = False
    if side == ALLIES:
        begin_movement(war, GERMANS)
    else:
        begin_reorganization(war)


def begin_reorganization(war: War) -> None:
    if war.journal is not None:
        war.tell("reorganization", "TOP-1.1", f"Turn {war.turn}: Final Reorganization", heading=True)
    mop_up(war)
    war.ask(ALLIES, RAIL_ASP)


def begin_replacements(war: War, side: int) -> None:
    war.points, war.served, war.waiting = war.book.base.replacements[side], [], []
    check_supply(war, side)
    war.ask(side, REPLACEMENTS)


def close_reorganization(war: War) -> None:
    war.points = roll_surrender(war)
    war.ask(GERMANS, REFUGE if model_is_needed(war) and refuges(war) else EMERGENCY)


def end_turn(war: War) -> None:
    war.points, war.served = 0, []
    if war.turn < war.terms.turns:
        begin_turn(war)
        return
    war.step = OVER
    if war.journal is not None:
        points = [victory_points(war, ALLIES), victory_points(war, GERMANS)]
        war.tell("debrief", "TOP-9.2", f"The campaign is over: {verdict(war)}", points=points, heading=True)
        for side in [ALLIES, GERMANS]:
            war.tell("final_score", "TOP-9.1", account(war, side), side=SEATS[side], points=points[side])
