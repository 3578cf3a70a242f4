"""Which platoons to field. Every second one adds an exit to those needed, so the force is chosen as a whole."""

from collections.abc import Callable
from typing import Final

from policies.doctrine.rhine.preparation import muster_order
from policies.doctrine.rhine.weights import read_numbers
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import WAITING, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.setup.deployment import pickable, points_of
from scenarios.rhine.battle.steps.flow import legal_actions
from scenarios.rhine.data.profiles import teams_in, whole_points

NUMBERS: Final = read_numbers("fielding.toml")


def forces(battle: Battle) -> list[tuple[int, ...]]:
    """The picks that complete doctrine's force, and those of the best force for the exits if it lacks the next one."""
    doctrines, rival = _picks(battle, _by_doctrine), _picks(battle, _for_the_exits)
    if doctrines[0] in rival and (doctrines[0] != act.DONE or len(rival) == 1):
        return [doctrines[:1]]
    return [doctrines, rival]


def _picks(battle: Battle, choose: Callable[[Battle], int]) -> tuple[int, ...]:
    battle, picks = battle.copy(), []
    while pickable(battle) and act.DONE not in picks:
        picks.append(choose(battle))
        if picks[-1] != act.DONE:
            battle.allies[picks[-1] - act.SELECT].place = WAITING
    return tuple(picks)


def _by_doctrine(battle: Battle) -> int:
    return muster_order(battle, legal_actions(battle)).action


def _for_the_exits(battle: Battle) -> int:
    """The platoons that count come first, and then whatever else fits."""
    extras = [act.SELECT + platoon.number for platoon in pickable(battle) if not platoon.kind.counts]
    return muster_action(battle) or (extras[0] if extras else act.DONE)


def muster_action(battle: Battle) -> int | None:
    """A platoon of the best force that can still be made; None once it has all that count."""
    fielded = sum(platoon.kind.counts and platoon.place == WAITING for platoon in battle.allies)
    spent = points_of(battle, battle.acting_seat, WAITING)
    # The best picks for each number of platoons and total of points.
    forces: dict[tuple[int, int], tuple[float, float, list[int]]] = {(fielded, 0): (0.0, spent, [])}
    for platoon in [platoon for platoon in pickable(battle) if platoon.kind.counts]:
        for (count, _), (worth, points, picks) in list(forces.items()):
            key = count + 1, whole_points(points + platoon.value)
            force = worth + _worth_of(platoon), points + platoon.value, [*picks, platoon.number]
            if key[1] <= battle.encounter.size and (key not in forces or force[0] > forces[key][0]):
                forces[key] = force
    best = max([(worth - max(1, (count + 1) // 2), picks) for (count, _), (worth, _, picks) in forces.items()])[1]
    return act.SELECT + best[0] if best else None


def _worth_of(platoon: Platoon) -> float:
    strength = teams_in(platoon.fighters) / teams_in(platoon.kind.fighters)
    runs = platoon.kind.armoured or platoon.alive & platoon.kind.transports != 0
    worth = NUMBERS["worth"].get(platoon.kind.symbol, 0.0) * strength * (1.0 if runs else NUMBERS["on_foot"])
    return float(worth + NUMBERS["a_point"] * platoon.value)
