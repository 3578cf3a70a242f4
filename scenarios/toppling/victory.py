"""TOP-9: victory points."""

from scenarios.toppling.units import ALLIES, GERMANS, SIDES
from scenarios.toppling.war import War
from umpire_ai.toolkit import counted


def victory_points(war: War, side: int) -> int:
    points = war.book.opening_vp[side] + war.kills[side] * war.book.corps_vp
    for city in war.ground.cities:
        if war.control[city] == side:
            points += war.ground.vp[city]
    return points


def allied_lead(war: War) -> int:
    return victory_points(war, ALLIES) - victory_points(war, GERMANS)


def verdict(war: War) -> str:
    lead, points = allied_lead(war), sorted([victory_points(war, ALLIES), victory_points(war, GERMANS)])
    if not lead:
        return f"a draw, at {points[0]} VP each"
    return f"the {SIDES[ALLIES if lead > 0 else GERMANS]} win by {points[1]} VP to {points[0]}"


def account(war: War, side: int) -> str:
    cities = ", ".join([war.ground.names[city] for city in war.ground.cities if war.control[city] == side])
    kills = counted(war.kills[side], "enemy corps", "enemy corps")
    start = f"began with {war.book.opening_vp[side]} VP, " if war.book.opening_vp[side] else ""
    facts = f"{start}hold {cities or 'no city'}, and eliminated {kills}"
    return f"The {SIDES[side]} {facts}: {victory_points(war, side)} VP."
