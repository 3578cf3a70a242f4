"""The path of the day's march, and the overlays of any battle that is being fought."""

from math import prod

from scenarios.rhine.battle.display.overlays import battle_overlays, battle_path
from scenarios.rhine.battle.knowledge import side_of
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import Campaign
from umpire_ai import MovePath, Risk
from umpire_ai.toolkit import Overlays


def campaign_overlays(known: Campaign, seat: int, actions: list[int]) -> Overlays:
    return {} if known.battle is None else battle_overlays(known.battle, side_of(known.battle, seat), bool(actions))


def campaign_path(known: Campaign, action: int) -> MovePath | None:
    if known.battle is not None:
        return battle_path(known.battle, action)
    verb, direction = act.VERBS.split(action)
    if verb != act.MARCH:
        return None
    grid, way = known.atlas.grid, known.acting_force.way
    hexes = [*way, grid.step(way[-1], direction)]
    labels, chance = tuple(map(grid.label, hexes)), 1 - prod(1 - known.contact_chance(hex_) / 100 for hex_ in hexes[1:])
    contact = Risk("contact", labels[-1], "The march may meet the enemy, here or earlier on the way.", chance)
    return MovePath(action, labels, (contact,) if chance else ())
