"""One order for several units. It is played as ordinary decisions, each chosen from the seat's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final, cast

from umpire_ai.kernel.board import Choice
from umpire_ai.kernel.errors import IllegalActionError
from umpire_ai.kernel.facts import FactsView
from umpire_ai.kernel.groups import Group
from umpire_ai.kernel.protocols import View
from umpire_ai.match.match import Match

ARRIVED: Final = 2
"""A unit that ends within so many hexes of its destination has arrived."""


@dataclass(slots=True)
class Report:
    """What came of a group order."""

    ordered: list[str] = field(default_factory=list)
    """The units that carried it out."""
    onward: list[str] = field(default_factory=list)
    """Those that are still on their way to the hex."""
    notes: list[str] = field(default_factory=list)
    """A sentence on each unit that did not carry it out, and on why it stopped, if it did."""


def group_of(view: View) -> Group | None:
    ask = getattr(view.game, "group", None)
    return ask(view) if ask and view.to_move == view.seat else None


def instead_of_pick(match: Match, seat: int) -> tuple[Choice, ...]:
    """If the seat has just picked a unit, and may put it down again, the other choices that it had."""
    if (before := match.before_last(seat)) is None:
        return ()
    decision, view = before
    choices = view.board().choices
    picked = any(choice.action == decision.action and _picks(choice.data) for choice in choices)
    return tuple(choice for choice in choices if choice.action != decision.action) if picked else ()


def _picks(order: Any) -> bool:
    return bool(order.get("verb") == "select")


def order_group(match: Match, seat: int, units: Sequence[str], place: str) -> Report:
    """Send the units towards a hex, or have them fire at a counter. One undo takes it all back.

    It gives no order that needs confirming, and stops as soon as something is found or the enemy may answer.
    If it is refused, or cannot be saved, none of it is given.
    """
    group = _checked(match.state.view(seat), units, place)
    with match.all_or_nothing():
        return _carry_out(match, seat, group, units, place)


def _carry_out(match: Match, seat: int, group: Group, units: Sequence[str], place: str) -> Report:
    view = match.state.view(seat)
    names = {unit["id"]: f"{unit['name']} ({unit['id']})" for unit in cast(FactsView, view).units()}
    waiting = [unit for unit in group.units if unit in units]
    if (held := _in_hand(view)) in group.units and held != waiting[0]:
        if instead_of_pick(match, seat):
            match.take_back_last(seat)
        elif held in waiting:
            waiting.sort(key=lambda unit: unit != held)
        else:
            raise IllegalActionError(f"{names[held]} must be given its order first.")
    report = Report()
    while waiting and not match.state.is_over:
        if why := _reason_to_stop(group, match.state.view(seat), place, names):
            left = ", ".join(names[unit] for unit in waiting)
            report.notes.append(f"{why}, so the order stops there. It was not given to {left}.")
            break
        unit = waiting.pop(0)
        if why := _give(match, seat, unit, place, first=not report.ordered):
            report.notes.append(f"{names[unit]} {why}.")
        else:
            report.ordered.append(unit)
    if group.verb == "move":
        report.onward = _short_of(match.state.view(seat), report.ordered, place) + waiting
    return report


def _checked(view: View, units: Sequence[str], place: str) -> Group:
    group = group_of(view)
    if group is None:
        raise IllegalActionError("No order can be given to several units now.")
    if not units:
        raise IllegalActionError("Name at least one unit for the order.")
    if strangers := [unit for unit in units if unit not in group.units]:
        raise IllegalActionError(f"{strangers[0]} cannot {group.verb} now. These can: {', '.join(group.units)}.")
    if group.verb == "deploy" and set(units) != set(group.units[: len(set(units))]):
        raise IllegalActionError(f"They must deploy in this order: {', '.join(group.units)}.")
    if group.verb == "fire" and place not in group.targets:
        raise IllegalActionError(f"Nobody can fire at {place}. The targets are: {', '.join(group.targets)}.")
    if group.verb != "fire" and all(cell.label != place for cell in view.board().hexes):
        raise IllegalActionError(f"There is no hex {place}.")
    return group


def _in_hand(view: View) -> str:
    return next((unit["id"] for unit in cast(FactsView, view).units() if unit["in_hand"]), "")


def _reason_to_stop(began: Group, view: View, place: str, names: dict[str, str]) -> str:
    now = group_of(view)
    if now is None or now.verb != began.verb:
        return "The enemy may answer" if view.to_move != view.seat else "Play has moved on"
    if news := [each for each in now.found if each not in began.found]:
        return f"You have found {' and '.join(news)}"
    if began.verb == "fire" and place not in now.targets:
        return f"Nobody else can fire at {names[place]}"
    return ""


def _give(match: Match, seat: int, unit: str, place: str, first: bool) -> str:
    """Pick the unit up and give it its part of the order. If it has none, put it down again and return why."""
    view: Any = match.state.view(seat)
    held = _in_hand(view) == unit
    if not held:
        picks = [order["action"] for order in view.orders() if _picks(order) and order["unit"] == unit]
        if not picks:
            return "can no longer be given that order"
        match.apply(picks[0], implied=True)
        view = match.state.view(seat)
    action, why = _best(view, place) if _in_hand(view) == unit else (None, "has nowhere to go")
    if action is not None:
        match.apply(action, implied=not first)
    elif not held or instead_of_pick(match, seat):
        match.take_back_last(seat)
    return why


def _best(view: Any, place: str) -> tuple[int | None, str]:
    ranked: list[int] | str = view.game.toward(view, place)
    if isinstance(ranked, str):
        return None, ranked
    costly = {choice.action: choice for choice in view.board().choices if choice.confirm}
    if (action := next((each for each in ranked if each not in costly), None)) is not None:
        return action, ""
    return None, f"waits for an order of its own. {costly[ranked[0]].warning or 'That one is costly'}".rstrip(".")


def _short_of(view: Any, units: Sequence[str], hex_: str) -> list[str]:
    """Nobody has arrived at an exit until they have left by it."""
    from pathing import label_distance  # Not at the top: the registry first checks that no file of a user's hides it.

    leaving = any(goal["kind"] == "exit" and goal["hex"] == hex_ for goal in view.situation()["goals"])
    places = {unit["id"]: unit["hex"] for unit in view.units() if unit["hex"]}
    return [unit for unit in units if unit in places and (leaving or label_distance(places[unit], hex_) > ARRIVED)]
