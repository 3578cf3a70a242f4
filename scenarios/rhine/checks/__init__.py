"""What a player's data must satisfy, beyond its shape. One folder serves the campaign, the battle and the aids."""

from scenarios.rhine.checks import forces, lists, maps, tables
from scenarios.rhine.data.migrations import MIGRATIONS
from scenarios.rhine.data.schema import Files
from umpire_ai.toolkit.data import GameData

DATA = GameData(
    "scenarios.rhine",
    Files,
    [tables.guide, tables.mechanics, lists.teams, lists.platoons, lists.companies, maps.pictures],
    [lists.platoon_sizes, maps.places],
    [forces.rosters, forces.room, maps.routes],
    [forces.budgets],
    migrations=MIGRATIONS,
    definitions=["teams.weapons", "teams.barrages", "teams.teams", "mechanics.mobility"],
)
