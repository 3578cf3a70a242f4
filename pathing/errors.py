"""The errors that pathing raises on purpose."""


class PathingError(ValueError):
    """A grid, label, map, cost or risk cannot be used."""


class NoRouteError(PathingError):
    """No route joins the start to any goal."""
