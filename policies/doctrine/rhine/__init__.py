"""Doctrine for Race for the Rhine and its battles."""

from policies.doctrine import Order
from policies.doctrine.rhine.campaign import campaign_order
from policies.doctrine.rhine.plans import battle_order
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.campaign.position import Campaign
from umpire_ai.toolkit import SeatView


def decide(view: SeatView[Battle] | SeatView[Campaign], seed: int) -> Order:
    known, legal = view.known, view.legal_actions()
    if isinstance(known, Battle):
        return battle_order(known, legal, seed)
    if known.battle is not None:
        return battle_order(known.battle, legal, seed)
    return campaign_order(known, view.seat, legal, seed)
