"""TOP-6: how a battle reads on the adjudicator's tables."""

from scenarios.toppling.adjudicator.combat import Combat, odds_column
from scenarios.toppling.ground import BRIDGE, CITY, DRY, FLOODABLE, MINOR, TOWN, VILLAGE
from scenarios.toppling.units import GERMANS, Unit, strength_of
from scenarios.toppling.war import Battle, War


def fortified(war: War, side: int, hex_: int, strength: int) -> int:
    """TOP-6.3: the Westwall multiplies German defenders."""
    return strength * war.book.westwall_multiple if side == GERMANS and war.ground.westwall[hex_] else strength


def defence_of(war: War, side: int, hex_: int) -> int:
    return fortified(war, side, hex_, strength_of(war.troops(side, hex_)))


def allowed(war: War, attack: int, target: int) -> bool:
    """TTR-46."""
    return odds_column(war.book.charts, attack, defence_of(war, 1 - war.phasing, target)) >= 0


def attackers_of(war: War, battle: Battle) -> list[Unit]:
    """Those that survive."""
    return [war.units[index] for index in battle.attackers if war.units[index].hex >= 0]


def is_active(war: War, leader: Unit) -> bool:
    """TTR-20: an ill Rommel may only move."""
    return leader.hex >= 0 and not (war.rommel_ill and leader.index == war.book.rommel)


def _leadership(war: War, side: int, troops: list[Unit]) -> int:
    """TOP-6.4: the best rating among the leaders who are stacked with them."""
    rating = 0
    for leader in war.forces[side]:
        if leader.listing.rating > rating and is_active(war, leader):
            for unit in troops:
                if unit.hex == leader.hex:
                    rating = leader.listing.rating
    return rating


def _armour(troops: list[Unit]) -> int:
    steps = 0
    for unit in troops:
        if unit.listing.armoured_corps:
            steps += unit.steps
    return steps


def _crossing(war: War, attackers: list[Unit], target: int) -> int:
    """TOP-6.4: the easiest way that any attacker comes."""
    easiest = BRIDGE
    for unit in attackers:
        easiest = min(easiest, war.ground.crossing(unit.hex, target))
    return easiest if attackers else DRY


def assess(war: War, battle: Battle) -> Combat:
    """The battle as it stands. If reserves have taken the odds off the table, it is fought on the lowest column."""
    side, enemy, target, charts = war.phasing, 1 - war.phasing, battle.target, war.book.charts
    attackers, defenders = attackers_of(war, battle), war.troops(enemy, target)
    attack = strength_of(attackers)
    defend = fortified(war, enemy, target, strength_of(defenders))
    crossing, terrain = _crossing(war, attackers, target), war.ground.terrain[target]
    return Combat(
        attack,
        defend,
        floodable_river=crossing == FLOODABLE,
        minor_river=crossing == MINOR,
        bridge=crossing == BRIDGE,
        hard_winter=war.hard_winter,
        village=terrain == VILLAGE,
        town=terrain == TOWN,
        city=terrain == CITY,
        paratroop=any(unit.listing.paratroop for unit in attackers),
        leader=_leadership(war, side, attackers) - _leadership(war, enemy, defenders),
        oversupplied=battle.oversupplied,
        armour=max(-1, min(1, _armour(attackers) - _armour(defenders))),
        air=int(battle.air[side]) - int(battle.air[enemy]),
        assets=int(battle.assets[side]) - int(battle.assets[enemy]),
        declared=True,
        charts=charts,
    )
