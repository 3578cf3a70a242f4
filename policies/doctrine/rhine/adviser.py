"""Doctrine's orders in the Rhine games. Search is guided by the brain instead."""

from typing import Any

from policies.doctrine import Order
from policies.doctrine.rhine.campaign import campaign_order
from policies.doctrine.rhine.plans import battle_order
from scenarios.rhine.battle.position import Battle
from umpire_ai.toolkit import SeatView


def battle_in(view: SeatView[Any]) -> Battle | None:
    return view.known if isinstance(view.known, Battle) else view.known.battle


class Adviser:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def decide(self, view: SeatView[Any]) -> Order:
        battle, legal = battle_in(view), view.legal_actions()
        if battle is None:
            return campaign_order(view.known, view.seat, legal, self.seed)
        return battle_order(battle, legal, self.seed)
