"""The campaign as a stack of planes: the battle's, which are empty between battles, and then the map's."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.rhine.battle.display import observation as battle
from scenarios.rhine.battle.knowledge import side_of
from scenarios.rhine.campaign.atlas import Atlas
from scenarios.rhine.campaign.position import NOBODY, STEPS, Campaign, Force
from scenarios.rhine.campaign.rules import events
from scenarios.rhine.forces.roster import MOST_PLATOONS

MAP_PLANES: Final = ("passable", "road", "contact", "armour", "to the Rhine", "own force", "rivals", "route", "facts")
PLANES: Final = (*battle.PLANES, *[f"map {name}" for name in MAP_PLANES])


def shape_of(atlas: Atlas) -> tuple[int, int, int]:
    planes, rows, columns = battle.SHAPE
    return planes + len(MAP_PLANES), max(rows, atlas.grid.rows), max(columns, atlas.grid.columns)


def campaign_planes(campaign: Campaign, seat: int) -> NDArray[np.float32]:
    atlas, (first, rows, columns) = campaign.atlas, battle.SHAPE
    planes = np.zeros(shape_of(atlas), np.float32)
    if campaign.battle is not None:
        planes[:first, :rows, :columns] = battle.battle_planes(campaign.battle, side_of(campaign.battle, seat))
    planes[first:-1, : atlas.grid.rows, : atlas.grid.columns] = _map(campaign, seat).reshape(
        -1, atlas.grid.rows, atlas.grid.columns
    )
    rows_of_facts: list[list[float]] = [_day(campaign), [campaign.event == event for event in events.TEXTS]]
    for force in campaign.forces[seat : seat + 1]:
        rows_of_facts += _force(campaign, force)
    for row, facts in enumerate(rows_of_facts):
        planes[-1, row, : len(facts)] = np.clip(facts, -1, 1)
    return planes


def _map(campaign: Campaign, seat: int) -> NDArray[np.float32]:
    atlas = campaign.atlas
    planes = np.zeros((len(MAP_PLANES) - 1, atlas.grid.size), np.float32)
    country, armoured = atlas.spec.country, campaign.book.armoured_percent
    land = [hex_ for hex_, terrain in enumerate(atlas.map.terrain) if country[terrain].landscape]
    planes[0, land] = 1
    planes[1, land] = [atlas.map.on_road(hex_) for hex_ in land]
    planes[2, land] = [campaign.contact_chance(hex_) / 100 for hex_ in land]
    planes[3, land] = [armoured[campaign.division(hex_).sector] / 100 if atlas.held(hex_) else 0 for hex_ in land]
    planes[4, land] = [min(1.0, atlas.to_the_rhine[hex_] / 20) for hex_ in land]
    for force in campaign.forces:
        if force.company:
            planes[MAP_PLANES.index("own force" if force.seat == seat else "rivals"), force.hex] = 1
        for leg, hex_ in enumerate(force.route, 1):
            planes[MAP_PLANES.index("route"), hex_] = leg / 3
    return planes


def _day(campaign: Campaign) -> list[float]:
    weather = [campaign.weather == weather for weather in ("snow", "rain", "fog")]
    return [campaign.day / campaign.book.guide.days, *weather, *[campaign.step == step for step in STEPS]]


def _force(campaign: Campaign, force: Force) -> list[list[float]]:
    facts = [
        force.bank / 5000,
        force.credit / 200,
        force.partner != NOBODY,
        force.commands,
        campaign.event_target == force.seat,
    ]
    facts += [force.company == company for company in campaign.book.companies]
    facts += [effect in force.effects for effect in events.FOR_NEXT_BATTLE]
    roster = force.roster[:MOST_PLATOONS]
    return [
        facts,
        [unit.value / 600 for unit in roster],
        [(unit.kind.points - unit.value) / 600 for unit in roster],
        [unit.skill / 2 - unit.diluted / 4 for unit in roster],
        [unit.motivation / 2 for unit in roster],
    ]
