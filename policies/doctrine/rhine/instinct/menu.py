"""The orders open to one platoon, as numbers for a habit to weigh."""

from typing import Final, final

from scenarios.rhine.battle.battle import RECCE, Battle
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.victory import exits_made, exits_needed, fit_to_break_through
from scenarios.rhine.profiles import teams_in

CIRCUMSTANCES: Final[tuple[str, ...]] = (
    "always", "armoured", "counts", "points", "running", "hidden_or_mounted", "dug_in_or_battery", "recce", "turn",
    "opening", "murk", "runners_needed", "enemy_share",
)  # fmt: skip
# About what a platoon costs.
POINTS: Final = 300.0


@final
class Menu:
    """`habit` names the weights that apply. Each action has a row of features."""

    __slots__ = ("habit", "circumstances", "actions", "features")

    def __init__(self, habit: str, battle: Battle, platoon: Platoon) -> None:
        self.habit = habit
        self.circumstances = _circumstances(battle, platoon)
        self.actions: list[int] = []
        self.features: list[list[float]] = []

    def add(self, action: int, features: list[float]) -> None:
        self.actions.append(action)
        self.features.append(features)

    def scores(self, habit: list[list[float]]) -> list[float]:
        """A habit has a row for each feature, which makes that feature's weight from the circumstances."""
        weights = [dot(row, self.circumstances) for row in habit]
        return [dot(weights, features) for features in self.features]


def dot(first: list[float], second: list[float]) -> float:
    total = 0.0
    # Compiled, a plain zip is a loop in C.
    for ours, theirs in zip(first, second):  # noqa: B905
        total += ours * theirs
    return total


def flag(true: bool) -> float:
    return 1.0 if true else 0.0


def _circumstances(battle: Battle, platoon: Platoon) -> list[float]:
    """In the order of CIRCUMSTANCES, from what the platoon's side knows."""
    runners = sum(ally.on_table and fit_to_break_through(ally) for ally in battle.allies)
    ours = sum([friend.value for friend in battle.on_table(platoon.side)], POINTS)
    theirs = sum([enemy.value for enemy in battle.known_enemies(platoon.side)], 0.0)
    return [
        1.0,
        flag(platoon.sort != "infantry" if platoon.side != ALLIES else platoon.kind.armoured),
        flag(fit_to_break_through(platoon) if platoon.side == ALLIES else platoon.kind.counts),
        min(2.0, platoon.value / POINTS),
        teams_in(platoon.working) / max(1, teams_in(platoon.fielded)),
        flag(platoon.hidden or platoon.mounted),
        flag(platoon.dug_in or platoon.kind.battery > 0),
        flag(platoon.kind.recce),
        min(6, battle.turn) / 4,
        flag(battle.step == RECCE if platoon.side == ALLIES else battle.turn == 1),
        flag(battle.poor_visibility),
        min(1.5, (exits_needed(battle) - exits_made(battle)) / max(1, runners)),
        theirs / (ours + theirs),
    ]
