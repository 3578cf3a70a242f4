"""TOP-9: victory points."""

from scenarios.toppling.data.rulebook import ALLIES, GERMANS, SIDES
from scenarios.toppling.position import Position


def cities_of(position: Position, side: int) -> list[int]:
    return [city for city in position.ground.cities if position.control[city] == side]


def victory_points(position: Position, side: int) -> int:
    cities = sum(position.ground.vp[city] for city in cities_of(position, side))
    return position.book.opening_vp[side] + position.kills[side] * position.book.corps_vp + cities


def allied_lead(position: Position) -> int:
    return victory_points(position, ALLIES) - victory_points(position, GERMANS)


def verdict(position: Position) -> str:
    lead, points = allied_lead(position), sorted([victory_points(position, ALLIES), victory_points(position, GERMANS)])
    if not lead:
        return f"a draw, at {points[0]} VP each"
    winner = ALLIES if lead > 0 else GERMANS
    how = f"{'having taken' if winner == ALLIES else 'still holding'} {city_names(position, winner)}"
    how += f", with {position.kills[winner]} enemy corps eliminated" if position.kills[winner] else ""
    return f"the {SIDES[winner]} win by {points[1]} VP to {points[0]}, {how}"


def city_names(position: Position, side: int) -> str:
    names = [position.ground.names[city] for city in cities_of(position, side)] or ["no city"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def score_in_words(position: Position, side: int) -> str:
    kills = f"{position.kills[side] or 'no'} enemy corps"
    start = f"began with {position.book.opening_vp[side]} VP, " if position.book.opening_vp[side] else ""
    facts = f"{start}hold {city_names(position, side)}, and eliminated {kills}"
    return f"The {SIDES[side]} {facts}: {victory_points(position, side)} VP."
