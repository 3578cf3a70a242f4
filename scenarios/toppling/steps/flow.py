"""All the steps of the game."""

from typing import Final

from scenarios.toppling import actions as act
from scenarios.toppling import position as at
from scenarios.toppling.position import Position
from scenarios.toppling.steps import combat, movement, reorganization
from umpire_ai.toolkit import Flow, Step

# Once a counter has been picked, the step that gives it a hex interrupts the one that picked it.
_PLACING: Final[dict[int, Step[Position]]] = {
    at.DEPLOYMENT: movement.DeployTo(),
    at.MOVEMENT: movement.MoveTo(),
    at.EMERGENCY: reorganization.RebuildAt(),
}


class TopplingFlow(Flow[Position]):
    def current(self, position: Position) -> Step[Position] | None:
        return _PLACING[position.step] if position.selected >= 0 else super().current(position)


FLOW: Final = TopplingFlow(
    act.VERBS,
    {
        at.DEPLOYMENT: movement.Deployment(),
        at.HERBSTNEBEL: movement.Herbstnebel(),
        at.MOVEMENT: movement.Movement(),
        at.COMBAT: combat.PickAttack(),
        at.ASSEMBLY: combat.Reinforce(),
        at.INTERVENTION: combat.Reinforce(),
        at.LOSSES: combat.Losses(),
        at.ADVANCE: combat.Advance(),
        at.RAIL_ASP: reorganization.PayForRail(),
        at.RAIL: reorganization.RepairRail(),
        at.REPLACEMENTS: reorganization.Replacements(),
        at.REFUGE: reorganization.PlaceModel(),
        at.EMERGENCY: reorganization.Rebuild(),
        at.OVER: None,
    },
)
