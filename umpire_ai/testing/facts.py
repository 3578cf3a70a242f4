"""Checks of a view's facts: they are plain data of the published shapes, and agree with its board and its actions.

That they give away no secret is checked with the rest of the view, since they are part of its snapshot.
"""

from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from umpire_ai.kernel.board import Board
from umpire_ai.kernel.facts import OrderFacts, Situation, UnitFacts, Vocabulary
from umpire_ai.kernel.protocols import Game, View
from umpire_ai.testing.faults import require, require_same, through_json

SHAPES: dict[str, Any] = {"units": list[UnitFacts], "orders": list[OrderFacts], "situation": Situation}
"""The optional members of a view, and what each gives."""
_keys_of = cache(get_type_hints)


def check_facts(game: Game, view: View, board: Board) -> None:
    facts = {name: through_json(getattr(view, name)(), f"{name}()") for name in SHAPES if hasattr(view, name)}
    for name, given in facts.items():
        require_same(getattr(view, name)(), given, "facts", f"JSON changes {name}()")
        _check_shape(given, SHAPES[name], f"{name}()")
        _spoil(getattr(view, name)())
        require_same(getattr(view, name)(), given, "facts", f"each call of {name}() must give new data")
    if "units" in facts:
        _check_units(facts["units"], board)
    if "orders" in facts:
        _check_orders(facts["orders"], view.legal_actions(), board)
    _check_references(facts, board)
    if vocabulary := getattr(game, "vocabulary", None):
        _check_words(facts, vocabulary)


def _check_shape(value: Any, shape: Any, path: str) -> None:
    """A game may add keys of its own. pydantic would do this, but refuses typing's TypedDict on Python 3.11."""
    kind, parts = get_origin(shape) or shape, get_args(shape)
    allowed = (
        (dict,) if is_typeddict(shape) else parts if kind is UnionType else (int, float) if kind is float else (kind,)
    )
    require(type(value) in allowed, "facts", f"{path} is {value!r}, which is not of the type {allowed[0].__name__}")
    if is_typeddict(shape):
        lacking = sorted(shape.__required_keys__ - set(value))
        require(not lacking, "facts", f"{path} lacks {lacking}")
        for key in _keys_of(shape).keys() & value:
            _check_shape(value[key], _keys_of(shape)[key], f"{path}[{key!r}]")
    elif kind in (list, dict):
        for key, part in value.items() if kind is dict else enumerate(value):
            _check_shape(part, parts[-1], f"{path}[{key!r}]")


def _spoil(value: Any) -> None:
    """Empty every list and dict in it, as a careless caller might."""
    if isinstance(value, list | dict):
        for part in list(value.values() if isinstance(value, dict) else value):
            _spoil(part)
        value.clear()


def _check_units(units: list[Any], board: Board) -> None:
    by_id = {unit["id"]: unit for unit in units}
    require(len(by_id) == len(units), "facts", "two units have the same id")
    for counter in board.counters:
        require(counter.id in by_id, "facts", f"units() leaves out the counter {counter.id}")
        unit = by_id[counter.id]
        # A board may leave a passenger off the map.
        agrees = unit["side"] == counter.side and counter.hex in (None, unit["hex"])
        require(agrees, "facts", f"the unit {counter.id} has another side or hex than its counter")
        require_same(counter.data or unit, unit, "facts", f"the data of the counter {counter.id} is not its unit")


def _check_orders(orders: list[Any], legal: list[int], board: Board) -> None:
    require_same([order["action"] for order in orders], legal, "facts", "the orders are not the legal actions")
    require(all(order["verb"] for order in orders), "facts", "an order has no verb")
    by_action = {order["action"]: order for order in orders}
    for choice in board.choices:
        order = by_action[choice.action]
        agrees = choice.hex in (None, order.get("hex")) and choice.counter in (
            None,
            order.get("unit"),
            order.get("target"),
        )
        require(agrees, "facts", f"the order {order} has another hex or counter than its choice, {choice.label!r}")
        require_same(choice.data or order, order, "facts", f"the data of the choice {choice.label!r} is not its order")


def _check_references(facts: dict[str, Any], board: Board) -> None:
    units, orders = facts.get("units", []), facts.get("orders", [])
    goals = facts["situation"]["goals"] if "situation" in facts else []
    hexes = {each.get("hex") for each in (*units, *orders, *goals)} - {cell.label for cell in board.hexes} - {None}
    require(not hexes, "facts", f"they refer to {sorted(hexes)}, but the board has no such hex")
    named = {each.get(key) for each in (*units, *orders) for key in ("unit", "target", "aboard")}
    named.update(*[each.get("seen_by", ()) for each in (*units, *orders)])
    ids = named - {unit["id"] for unit in units} - {counter.id for counter in board.counters} - {None}
    require(not ids, "facts", f"they refer to {sorted(ids)}, but there is no such unit")


def _check_words(facts: dict[str, Any], vocabulary: Vocabulary) -> None:
    units, orders, situation = facts.get("units", []), facts.get("orders", []), facts.get("situation")
    used = {
        "verbs": {order["verb"] for order in orders},
        "states": {word for unit in units for word in unit["state"]},
        "unit_numbers": _numbers_in(units) - UnitFacts.__required_keys__,
        "order_numbers": _numbers_in(orders) - OrderFacts.__required_keys__,
        "odds": {key for order in orders for key in order.get("odds", ())},
    }
    if situation:
        goals = {goal["kind"] for goal in situation["goals"]}
        used |= {"steps": {situation["step"]}, "goals": goals, "numbers": set(situation["numbers"])}
    for name, words in used.items():
        unlisted = sorted(words - set(getattr(vocabulary, name)))
        require(not unlisted, "facts", f"the vocabulary's {name} lack {unlisted}")


def _numbers_in(rows: list[Any]) -> set[str]:
    return {key for row in rows for key, value in row.items() if isinstance(value, int | float)}
