"""The German models and terrain pieces that a player owns, and battles that keep to them."""

from scenarios.rhine.collection.forces import owned_force
from scenarios.rhine.collection.holdings import Collection
from scenarios.rhine.collection.reach import battle_loans, possible_budgets, shortfall
from scenarios.rhine.collection.reading import read_collection
from scenarios.rhine.collection.substitutes import stand_ins
from scenarios.rhine.collection.terrain import owned_areas, owned_lines

__all__ = [
    "Collection",
    "battle_loans",
    "owned_areas",
    "owned_force",
    "owned_lines",
    "possible_budgets",
    "read_collection",
    "shortfall",
    "stand_ins",
]
