"""The Allied orders that roll dice, which the player declares and then carries out card by card."""

from typing import Final, NamedTuple

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.position import SHOOTING, Battle
from scenarios.rhine.battle.rules import artillery, movement, shooting, works
from scenarios.rhine.battle.steps import orders
from scenarios.rhine.battle.steps.orders import ATTACKS
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop.rules.losses import is_credited
from scenarios.rhine.tabletop.tape import FACINGS

ORDERS: Final = {
    act.FIRE: "fire",
    act.BOMBARD: "bombard",
    act.SMOKE: "smoke",
    act.SPOT: "point-out",
    act.CHARGE: "assault",
    act.STRIKE: "air-strike",
    act.CLEAR: "clear",
}


class Declaration(NamedTuple):
    action: int
    order: str
    target: str  # a platoon's tag, or a hex's label
    label: str


def declarable(battle: Battle, platoon: Platoon | None) -> list[Declaration]:
    """The orders that may be declared for the platoon, or for the aircraft if `platoon` is None."""
    if platoon is None:
        targets = artillery.air_targets(battle) if battle.step == SHOOTING and not battle.acting else []
        actions = [act.STRIKE + target.number for target in targets]
    else:
        actions = [] if platoon.done or is_credited(battle, platoon) else orders.orders_for(battle, platoon)
    return [_declaration(battle, platoon, action) for action in actions if act.VERBS.split(action)[0] in ORDERS]


def _declaration(battle: Battle, platoon: Platoon | None, action: int) -> Declaration:
    verb, argument = act.VERBS.split(action)
    if verb == act.CLEAR and platoon is not None:
        hex_ = GRID.step(platoon.hex, argument)
        label = f"Clear {works.NAMES[battle.works[hex_]]} to the {FACINGS[argument]}"
        return Declaration(action, ORDERS[verb], GRID.label(hex_), label)
    target = battle.numbered(GERMANS, argument)
    return Declaration(action, ORDERS[verb], target.tag, ATTACKS[verb][1].format(target))


def may_slip_away(battle: Battle, firer: Platoon, target: Platoon) -> bool:
    """BAT-8.4: the Germans have a choice to make before this fire is rolled."""
    can_fire = not firer.done and shooting.may_shoot(firer) and shooting.bursts_at(battle, firer, target)
    return bool(can_fire) and movement.can_disengage(battle, target, firer)
