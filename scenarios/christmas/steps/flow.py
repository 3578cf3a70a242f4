"""All the steps of the game."""

from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas import position as at
from scenarios.christmas.position import Position
from scenarios.christmas.rules.activation import march_on
from scenarios.christmas.rules.casualties import owing
from scenarios.christmas.rules.rounds import end_action
from scenarios.christmas.steps import action_turn, between_rounds, combat
from umpire_ai.toolkit import Automatic, Flow


class ChristmasFlow(Flow[Position]):
    def check(self, position: Position) -> None:
        """Casualties are chosen before anything else happens."""
        if position.options.choose_losses and position.step not in (at.OVER, at.CASUALTIES) and owing(position):
            position.resume, position.step = position.step, at.CASUALTIES


FLOW: Final = ChristmasFlow(
    act.VERBS,
    {
        at.MUSTER: between_rounds.Muster(),
        at.DEPLOY: between_rounds.Deploy(),
        at.ORDERS: action_turn.Orders(),
        at.TARGETING: action_turn.Targeting(),
        at.IN_HAND: action_turn.InHand(),
        at.MARCHING: Automatic(march_on),
        at.MOVED: action_turn.Moved(),
        at.REACTING: combat.Reacting(),
        at.SUPPORT: combat.Support(),
        at.CASUALTIES: combat.Casualties(),
        at.RETREAT: combat.Retreat(),
        at.FOLLOW_UP: combat.FollowUp(),
        at.ACTED: Automatic(end_action),
        at.BIDDING: between_rounds.Bidding(),
        at.STATUS: between_rounds.Status(),
        at.TRANSFER: between_rounds.Transfer(),
        at.OVER: None,
    },
)
