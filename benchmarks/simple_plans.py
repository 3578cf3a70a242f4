"""Two one-idea Allied plans. Each leaves all but movement to doctrine, so they are as strong as the idea allows."""

from typing import Any

from policies.doctrine import Doctrine
from policies.doctrine.rhine.ground import turns_to_exit
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import MOVEMENT, RECCE, Battle
from scenarios.rhine.battle.steps.flow import in_hand


class _Plan(Doctrine):
    def act(self, view: Any) -> int:
        battle = view.known
        platoon = in_hand(battle)
        if battle.step in (RECCE, MOVEMENT) and platoon and platoon.on_table and not battle.questions:
            return self.move(battle, platoon, view.legal_actions())
        return super().act(view)

    def move(self, battle: Battle, platoon: Platoon, legal: list[int]) -> int:
        raise NotImplementedError


class Dash(_Plan):
    """Every platoon takes the quickest way to the German edge, and fires on the way."""

    def move(self, battle: Battle, platoon: Platoon, legal: list[int]) -> int:
        for action in (act.EXIT, act.MOUNT):
            if action in legal:
                return action
        turns = turns_to_exit(battle.table, platoon.mobility)
        return min(legal, key=lambda action: turns[action - act.GO if action >= act.GO else platoon.hex])


class StandStill(_Plan):
    """Nobody leaves the start line; all fire at what they see."""

    def move(self, battle: Battle, platoon: Platoon, legal: list[int]) -> int:
        return next(action for action in (act.DISMOUNT, act.DIG_IN, act.HOLD) if action in legal)
