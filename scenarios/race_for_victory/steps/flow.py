"""All the steps of the game."""

from typing import Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.position import Position
from scenarios.race_for_victory.rules.march import continue_move
from scenarios.race_for_victory.rules.turn import begin_turn, draw, end_turn
from scenarios.race_for_victory.steps import between_turns, chits, unit_orders
from umpire_ai.toolkit import Automatic, Flow

FLOW: Final[Flow[Position]] = Flow(
    act.VERBS,
    {
        at.ARMING: between_turns.Arming(),
        at.DROP: between_turns.Drop(),
        at.SECTORS: between_turns.Sectors(),
        at.DAWN: Automatic(begin_turn),
        at.SORTING: between_turns.Sorting(),
        at.REQUESTS: between_turns.Requests(),
        at.DRAW: Automatic(draw),
        at.DESIGNATING: chits.Designating(),
        at.ORDERS: chits.Orders(),
        at.OBJECTIVE: chits.Objective(),
        at.AIMING: chits.Aiming(),
        at.IN_HAND: unit_orders.InHand(),
        at.MARCHING: Automatic(continue_move),
        at.REACTING: unit_orders.Reacting(),
        at.DUSK: Automatic(end_turn),
        at.TRUCE: between_turns.Truce(),
        at.OVER: None,
    },
)
