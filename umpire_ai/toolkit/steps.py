"""The sequence of play: action numbers, the steps of a game, and the loop that takes them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar, final

from mypy_extensions import mypyc_attr

from umpire_ai.kernel.board import Choice
from umpire_ai.kernel.errors import PluginError
from umpire_ai.kernel.facts import OrderFacts
from umpire_ai.toolkit.board import ANY_GROUP, Order
from umpire_ai.toolkit.facts import order_of, word

if TYPE_CHECKING:
    from pathing import HexGrid

P = TypeVar("P")

_MOST_UNASKED: Final = 100_000  # steps in a row with nobody asked, after which a game is taken to be stuck


@final
class Verbs:
    """Numbers a game's actions. Each verb has a block, with a number for each unit or hex that it can apply to.

    verbs = Verbs()
    PASS, MOVE = verbs.add(), verbs.add(49)
    verbs.split(MOVE + 12) == (MOVE, 12)
    """

    def __init__(self, first: int = 0) -> None:
        self.end = first
        self._verbs = [0] * first
        self._names = [""] * first

    def add(self, arguments: int = 1, name: str = "") -> int:
        """A new verb, which is also its action with the argument 0. `view.orders()` calls it by its `name`."""
        verb = self.end
        self._verbs += [verb] * arguments
        self._names += [name] * arguments
        self.end += arguments
        return verb

    def split(self, action: int) -> tuple[int, int]:
        """The action's verb and argument."""
        verb = self._verbs[action]
        return verb, action - verb

    def order(self, verb: int, which: int, name: str = "") -> OrderFacts:
        """The facts that every order has, for a step to add to. A `name` replaces the verb's own."""
        return {"action": verb + which, "verb": name or self._names[verb]}


@mypyc_attr(allow_interpreted_subclasses=True)
class Step(Generic[P]):
    """One kind of decision: who makes it, what is legal, what each action does, and how it is put into words.

    A step keeps nothing itself, since every position shares it. `known` is a position without the secrets that the
    deciding seat lacks, and must not be changed.
    """

    def who(self, position: P, /) -> int:
        """The seat that decides: `position.side`, unless this is overridden."""
        untyped: Any = position
        side: int = untyped.side
        return side

    def legal(self, position: P, /) -> list[int]:
        """A new list of at least one action, in any order. It must not depend on a secret."""
        raise NotImplementedError(f"{type(self).__name__} needs a method legal(position).")

    def apply(self, position: P, verb: int, which: int, /) -> None:
        """Carry out the legal action `verb + which`, and set `position.step` if another step follows."""
        raise NotImplementedError(f"{type(self).__name__} needs a method apply(position, verb, which).")

    def describe(self, known: P, verb: int, which: int, /) -> Order:
        raise NotImplementedError(f"{type(self).__name__} needs a method describe(known, verb, which).")

    def facts(self, known: P, verb: int, which: int, /) -> OrderFacts | None:
        """The action as data, begun by `Verbs.order`. With None, the facts are taken from `describe`."""
        return None

    def hint(self, known: P, verb: int, which: int, /) -> str:
        """What the action is likely to lead to. Only a board asks for it, so it may be slow."""
        return ""

    def warning(self, known: P, verb: int, which: int, /) -> str:
        """What a costly action costs, in whole sentences. A person is then asked again, so spare the routine ones."""
        return ""

    def prompt(self, known: P, /) -> str:
        return ""

    def run(self, position: P, /) -> bool:
        """Take the step as the umpire and return True, or return False if a seat must decide."""
        return False

    def skips(self, position: P, /) -> bool:
        """Whether a lone legal action is taken without asking. Say no if the other seats could learn from that."""
        return False


@final
class Automatic(Step[P]):
    """A step that the umpire always takes alone, by calling `rule(position)`."""

    def __init__(self, rule: Callable[[P], None]) -> None:
        self._rule = rule

    def run(self, position: P, /) -> bool:
        self._rule(position)
        return True


@mypyc_attr(allow_interpreted_subclasses=True)
class Flow(Generic[P]):
    """A game's steps, by the value that `position.step` has in each. The value that maps to None ends the game."""

    def __init__(self, verbs: Verbs, steps: Mapping[Any, Step[P] | None]) -> None:
        untyped: Any = steps
        for name, step in untyped.items():
            if step is not None and not isinstance(step, Step):
                raise PluginError(f"The step {name!r} is {step!r}. Give an object, as in Move() or Automatic(rule).")
        self.verbs = verbs
        self._steps: dict[object, Step[P] | None] = dict(steps)

    def current(self, position: P, /) -> Step[P] | None:
        """The step under way. Override it if one can interrupt another without changing `position.step`."""
        untyped: Any = position
        try:
            step: Step[P] | None = self._steps[untyped.step]
        except KeyError:
            raise PluginError(f"The flow has no step {untyped.step!r}. It has {list(self._steps)}.") from None
        return step

    def check(self, position: P, /) -> None:
        """Called before each step. Override it for what may happen at any time, such as a sudden victory."""

    def to_move(self, position: P, /) -> int:
        step = self.current(position)
        return -1 if step is None else step.who(position)

    def legal(self, position: P, /) -> list[int]:
        """The legal actions, in ascending order."""
        step = self.current(position)
        if step is None:
            return []
        actions: object = step.legal(position)
        if not isinstance(actions, list):
            raise PluginError(f"{type(step).__name__}.legal must return a list, not {actions!r}.")
        actions.sort()
        return actions

    def choices(self, known: P, actions: list[int], grid: HexGrid, hints: bool, /) -> tuple[Choice, ...]:
        """The legal `actions`, as their step describes them."""
        step, choices = self.current(known), []
        assert step is not None
        for action in actions:
            verb, which = self.verbs.split(action)
            hint = step.hint(known, verb, which) if hints else ""
            warning = step.warning(known, verb, which) if hints else ""
            choices.append(_described(step, known, verb, which).choice(action, grid, hint, warning))
        return tuple(choices)

    def orders(self, known: P, actions: list[int], grid: HexGrid, /) -> list[OrderFacts]:
        """The legal `actions`, as data. A verb with no name takes that of its order's group, or else of its step."""
        step, orders = self.current(known), []
        assert step is not None
        for action in actions:
            verb, which = self.verbs.split(action)
            facts = step.facts(known, verb, which)
            if facts is None:
                order = _described(step, known, verb, which)
                name = type(step).__name__ if order.group == ANY_GROUP else order.group
                facts = order_of(order, action, self.verbs.order(verb, which)["verb"] or word(name), grid)
            orders.append(facts)
        return orders

    def perform(self, position: P, action: int, /) -> None:
        """Carry out a legal action, and nothing after it."""
        step = self.current(position)
        assert step is not None
        verb, which = self.verbs.split(action)
        step.apply(position, verb, which)

    def advance(self, position: P, action: int, /) -> None:
        """Carry out a legal action and the umpire's steps after it. It lists no actions, so playouts use it."""
        self.perform(position, action)
        self._run(position)

    def play_on(self, position: P, /) -> list[int] | None:
        """Play on until a seat must be asked. Returns its legal actions, if they had to be listed on the way."""
        for _ in range(_MOST_UNASKED):
            step = self._run(position)
            if step is None or not step.skips(position):
                return None
            legal = self.legal(position)
            if len(legal) != 1:
                return legal
            self.perform(position, legal[0])
        raise _stuck(position)

    def _run(self, position: P) -> Step[P] | None:
        for _ in range(_MOST_UNASKED):
            self.check(position)
            step = self.current(position)
            if step is None or not step.run(position):
                return step
        raise _stuck(position)


def _described(step: Step[P], known: P, verb: int, which: int) -> Order:
    order: object = step.describe(known, verb, which)
    if not isinstance(order, Order):
        raise PluginError(f"{type(step).__name__}.describe must return an Order, not {order!r}.")
    return order


def _stuck(position: Any) -> PluginError:
    return PluginError(
        f"The game is stuck at the step {position.step!r}: {_MOST_UNASKED:,} steps have passed with nobody asked. "
        "A step that is automatic or skipped must lead on to another, by setting position.step."
    )
