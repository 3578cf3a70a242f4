"""`check_game`, at a cost that does not depend on which tests ran before it."""

from scenarios.rhine.data.rulebook import shipped
from umpire_ai import testing


def check_game(game, **how):
    """It searches all that a view holds for secrets, so the fire estimates of other tests' battles are set aside."""
    earlier = {kind: kind.fire for kind in shipped().platoon_types.values()}
    for kind in earlier:
        kind.fire = {}
    try:
        return testing.check_game(game, **how)
    finally:
        for kind, estimates in earlier.items():
            kind.fire = estimates
