"""Hex maps, sight, movement and routes. Usable alone; numpy and networkx load when first needed."""

from pathing.errors import NoRouteError, PathingError
from pathing.flood import CostTable, Flood
from pathing.grid import HexGrid, label_distance
from pathing.hexmap import HexMap
from pathing.mobility import Mobility, movement_graph
from pathing.movement import MovementTable
from pathing.routes import costs_to_go, least_risk_route, safest_route, sector_route
from pathing.sight import SightTable
from pathing.steps import StepTable

__all__ = [
    "CostTable",
    "Flood",
    "HexGrid",
    "HexMap",
    "Mobility",
    "MovementTable",
    "NoRouteError",
    "PathingError",
    "SightTable",
    "StepTable",
    "costs_to_go",
    "label_distance",
    "least_risk_route",
    "movement_graph",
    "safest_route",
    "sector_route",
]
