"""The legal actions in words."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas import mission as steps
from scenarios.christmas.airmen import may_exit
from scenarios.christmas.attacks import assault_meant, fire_meant
from scenarios.christmas.ground import GRID, label
from scenarios.christmas.hints import Hints, is_rash
from scenarios.christmas.mission import Mission
from scenarios.christmas.movement import Reach
from scenarios.christmas.obstacles import obstacle_in
from scenarios.christmas.profiles import FIGURES, MACHINE_GUNS, MORTARS
from scenarios.christmas.transfers import squads_in, swap_in_words
from umpire_ai.kernel.board import Choice
from umpire_ai.toolkit import Order

DONE: Final = "Done"
_OWN_ORDERS: Final = {
    act.PREPARE: "Prepare op fire",
    act.CONCEAL: "Conceal it",
    act.FIRE_FIRST: "Fire at half strength, then move",
    act.STAGES: "Move in stages",
}


def mission_choices(mission: Mission, actions: list[int], hints: bool) -> tuple[Choice, ...]:
    choices, hinter = [], Hints(mission) if hints else None
    for action in actions:
        verb, which = act.VERBS.split(action)
        words = _WORDS[mission.step](mission, verb, which)
        hint = hinter.hint_for(verb, which) if hinter else ""
        choices.append(replace(words, confirm=is_rash(mission, verb, which)).choice(action, GRID, hint))
    # Fire that could kill the airmen comes last.
    return tuple(sorted(choices, key=lambda choice: choice.confirm and choice.group != DONE))


def _setting_up(mission: Mission, verb: int, which: int) -> Order:
    if verb == act.STANDARD:
        return Order("Use the standard set-up" if mission.step == steps.MUSTER else "Deploy the rest as standard", DONE)
    if verb == act.STANDARD_SQUADS:
        return Order("Use the standard squads, and deploy them myself", "Set-up")
    if verb == act.FIGURE:
        return Order(f"Add one {FIGURES[which]}", "Build")
    if verb == act.BOARD:
        return Order(f"Start aboard {mission.units[which].title}", "Board", mission.units[which].id)
    return Order(f"Deploy in {label(which)}", "Deploy", hex=which)


def _orders(mission: Mission, verb: int, which: int) -> Order:
    if verb == act.PICK:
        return Order(f"Activate {mission.units[which].title}", "Units", mission.units[which].id)
    if verb == act.PLAY:
        card = mission.book.cards[which]
        return Order(f"Play {card.name}, for {card.cost} command", "Cards")
    return Order("Pass for the rest of the round", DONE)


def _in_hand(mission: Mission, verb: int, which: int) -> Order:
    unit = mission.in_hand
    if verb == act.HEX:
        return Order(f"{'Get down in' if which == unit.hex else 'Move to'} {label(which)}", "Move", hex=which)
    if verb == act.BOARD:
        return Order(f"Board {mission.units[which].title}", "Board", mission.units[which].id)
    if verb == act.EXIT:
        return Order(f"Lead the airmen off the map at {label(mission.ground.exits[unit.side])}, and win", DONE)
    if verb == act.ATTACK:
        return _fire(mission, which)
    if verb == act.ASSAULT:
        hex_ = assault_meant(mission, which).hex
        return Order(f"Assault {label(hex_)}", "Assault", hex=hex_)
    if verb == act.CLEAR:
        return Order(f"Clear the {obstacle_in(mission, unit.hex)}", "Other orders")
    if verb == act.DONE:
        group = "Other orders" if _may_leave(mission) else DONE
        return Order("Stop here" if mission.step == steps.MOVED else "Stay put this round", group)
    return Order(_OWN_ORDERS[verb], "Other orders")


def _may_leave(mission: Mission) -> bool:
    """Then that is the main button."""
    return may_exit(mission, Reach(mission, mission.in_hand, mission.activation.points))


def _fire(mission: Mission, which: int) -> Order:
    attack = fire_meant(mission, which)
    target = mission.units[attack.target]
    if attack.arm == MORTARS:
        return Order(f"Shell {label(attack.hex)}{' to suppress' * attack.suppressive}", "Mortar", target.id)
    if attack.suppressive:
        return Order(f"Suppress {target.title}", "Suppress", target.id)
    return Order(f"Fire at {target.title}", "Fire", target.id)


def _support(mission: Mission, verb: int, which: int) -> Order:
    """Support is free in an assault, so there it is the main button, unless it could kill the airmen."""
    deed = "Assault" if mission.attack.target < 0 else "Fire"
    usual = act.ALL_SUPPORT if deed == "Assault" and not is_rash(mission, act.ALL_SUPPORT, 0) else act.DONE
    if verb == act.PICK:
        return Order(f"Add {mission.units[which].title}", "Support", mission.units[which].id)
    support = "full" if verb == act.ALL_SUPPORT else "no more" if mission.attack.supporters else "no"
    return Order(f"{deed} with {support} support", DONE if verb == usual else "Attack")


def _reacting(mission: Mission, verb: int, which: int) -> Order:
    if verb != act.ATTACK:
        return Order("Hold fire", DONE) if verb == act.DONE else Order("Hold fire for this whole move", "Hold")
    attack = fire_meant(mission, which)
    shooter, guns = mission.units[attack.attacker], " with machine guns alone" * (attack.arm == MACHINE_GUNS)
    return Order(f"{shooter.does('fire')}{guns}{' to suppress' * attack.suppressive}", "Op fire", shooter.id)


def _targeting(mission: Mission, verb: int, which: int) -> Order:
    name = mission.book.cards[mission.card].name
    if verb == act.PICK:
        return Order(f"{name} on {mission.units[which].title}", "Target", mission.units[which].id)
    return Order(f"{name} on {label(which)}", "Target", hex=which)


def _follow_up(mission: Mission, verb: int, which: int) -> Order:
    return Order(f"Advance into {label(which)}", DONE, hex=which) if verb == act.HEX else Order("Stay back", "Stay")


def _bidding(mission: Mission, verb: int, which: int) -> Order:
    return Order(f"Add {which} to the bid", "Bid") if which else Order("Keep the command", DONE)


def _status(mission: Mission, verb: int, which: int) -> Order:
    if verb == act.PICK:
        return Order(f"Set {mission.units[which].title} on op fire", "Op fire", mission.units[which].id)
    if verb == act.REGROUP:
        first, second = squads_in(mission, which)
        return Order(f"Transfer figures between {first.id} and {second.id}", "Transfer")
    return Order(f"On to round {mission.round + 1}", DONE)


_WORDS: Final[dict[int, Callable[[Mission, int, int], Order]]] = {
    steps.MUSTER: _setting_up,
    steps.DEPLOY: _setting_up,
    steps.ORDERS: _orders,
    steps.IN_HAND: _in_hand,
    steps.MOVED: _in_hand,
    steps.SUPPORT: _support,
    steps.REACTING: _reacting,
    steps.TARGETING: _targeting,
    steps.CASUALTIES: lambda mission, verb, which: Order(f"Lose one {FIGURES[which]}", "Casualty"),
    steps.RETREAT: lambda mission, verb, which: Order(f"Retreat to {label(which)}", "Retreat", hex=which),
    steps.FOLLOW_UP: _follow_up,
    steps.BIDDING: _bidding,
    steps.STATUS: _status,
    steps.TRANSFER: lambda mission, verb, which: Order(swap_in_words(mission, which), "Transfer"),
}
