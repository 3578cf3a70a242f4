"""The errors that pathing raises on purpose."""


class PathingError(ValueError):
    """A grid, label, map, cost or risk cannot be used."""


class NoRouteError(PathingError):
    """No route joins the start to any goal."""


def refuse_label(h: object) -> None:
    if isinstance(h, str):
        raise PathingError(f"A hex is a number here, not {h!r}: grid.parse() turns a label into one.")
