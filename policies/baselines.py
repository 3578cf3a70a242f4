"""Policies that know no game, as yardsticks for those that do."""

from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import IllegalActionError
from umpire_ai.kernel.protocols import View


class RandomPolicy:
    """Picks uniformly among the legal actions. The same seed and view always give the same one."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def act(self, view: View) -> int:
        legal = view.legal_actions()
        if not legal:
            raise IllegalActionError("No action is legal: the game is over, or another seat is to move.")
        draw = derive_seed("random policy", self.seed, view.seat, view.decision, len(legal), sum(legal))
        return legal[draw % len(legal)]

    def explain(self, view: View, action: int) -> str:
        return f"Picked at random from {len(view.legal_actions())} legal actions."
