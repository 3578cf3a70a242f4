"""The entity observation: a view's map, units and legal orders as arrays, for pointer networks. See docs/envs.md."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pathing import HexGrid
from umpire_ai.kernel.errors import OptionError, PluginError
from umpire_ai.kernel.facts import FactsView, OrderFacts, Situation, UnitFacts, Vocabulary
from umpire_ai.kernel.protocols import Game, View
from umpire_ai.render.symbols import SYMBOLS

MOST_UNITS: Final = 128
"""The rows of the table of units, unless the game has its own `most_units`."""
LARGEST: Final = 1e9
NO_LINK: Final = -1
LINKS: Final = ("verb", "unit", "target", "hex")


class Entities:
    """The layout of a game's entity observation. Its tuples name the planes and columns, and `observe` fills them."""

    link_columns = LINKS

    def __init__(self, game: Game) -> None:
        words: Vocabulary | None = getattr(game, "vocabulary", None)
        if len(game.tensor_shape) != 3 or (words is None and not hasattr(game, "flow")):
            raise OptionError(
                f"{game.name} has no entity observation. That needs planes laid out by hex, and either the toolkit "
                "or a vocabulary of facts."
            )
        self._name, self._actions = game.name, game.num_actions
        self._verb_of_action: list[int] = []
        if words is None:
            words, self._verb_of_action = _toolkit_verbs(game)
        count, rows, columns = game.tensor_shape
        grid = HexGrid(columns, rows)
        self.most_units: int = getattr(game, "most_units", MOST_UNITS)
        self.verbs = words.verbs
        drawn = getattr(game, "planes", None) or _prefixed("plane", map(str, range(count)))
        self.planes = (*drawn, *_prefixed("goal", words.goals or ["any"]))
        self.situation_columns = ("side", *words.numbers, *_prefixed("step", words.steps))
        self.unit_columns = (
            *("present", "mine", "friend", "in_hand", "on_map", "teams", *words.unit_numbers),
            *_prefixed("state", words.states),
            *_prefixed("symbol", SYMBOLS),
        )
        self.order_columns = (*words.order_numbers, *_prefixed("odds", words.odds))
        self._hexes = {grid.label(hex_): hex_ for hex_ in range(grid.size)}
        self._shape = (len(self.planes), rows, columns)
        self._verbs, self._planes = _places(self.verbs), _places(self.planes)
        self._facts, self._unit, self._order = map(
            _places, (self.situation_columns, self.unit_columns, self.order_columns)
        )

    def space(self) -> spaces.Dict:
        def numbers(*shape: int) -> spaces.Box:
            return spaces.Box(-LARGEST, LARGEST, shape, np.float32)

        last = np.array([len(self.verbs), self.most_units, self.most_units, len(self._hexes)], np.int32) - 1
        return spaces.Dict(
            map=spaces.Box(-1, 1, self._shape, np.float32),
            situation=numbers(len(self.situation_columns)),
            units=numbers(self.most_units, len(self.unit_columns)),
            unit_hexes=spaces.Box(NO_LINK, len(self._hexes) - 1, (self.most_units,), np.int32),
            orders=numbers(self._actions, len(self.order_columns)),
            links=spaces.Box(NO_LINK, np.tile(last, (self._actions, 1)), dtype=np.int32),
            seen_by=spaces.Box(0, 1, (self._actions, self.most_units), np.int8),
            action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
        )

    def observe(self, view: View) -> dict[str, NDArray[Any]]:
        """New arrays. Row `n` of `units` is `view.units()[n]`, and row `n` of each table of orders is action `n`."""
        facts = cast(FactsView, view)
        units, situation = facts.units(), facts.situation()
        if len(units) > self.most_units:
            raise PluginError(
                f"{self._name} has {len(units)} units, and the entity observation has rows for {self.most_units}. "
                "Give the game a larger `most_units`."
            )
        try:
            return {
                "map": self._map(view, situation),
                "situation": self._situation(situation),
                **self._units(units, situation["side"]),
                **self._orders(facts.orders(), units),
            }
        except KeyError as fault:
            raise PluginError(
                f"The facts of {self._name} name {fault}, which is none of its verbs, units or hexes."
            ) from None

    def _map(self, view: View, situation: Situation) -> NDArray[np.float32]:
        planes, tensor = np.zeros(self._shape, np.float32), view.tensor()
        planes[: len(tensor)] = tensor
        by_hex, side = planes.reshape(len(planes), -1), situation["side"]
        # The seat's own goals come last, since a hex may be a goal of each side.
        for goal in sorted(situation["goals"], key=lambda goal: goal.get("side", side) == side):
            plane = self._planes.get(f"goal:{goal['kind']}", -1)
            by_hex[plane, self._hexes[goal["hex"]]] = 1 if goal.get("side", side) == side else -1
        return planes

    def _situation(self, situation: Situation) -> NDArray[np.float32]:
        facts = {"side": situation["side"], **situation["numbers"], f"step:{situation['step']}": 1}
        return np.array([facts.get(column, 0) for column in self.situation_columns], np.float32)

    def _units(self, units: list[UnitFacts], side: int) -> dict[str, NDArray[Any]]:
        table, hexes = _Table(self.most_units, self._unit), np.full(self.most_units, NO_LINK, np.int32)
        for row, unit in enumerate(units):
            table.write(row, unit)
            flags = {"present": 1, "friend": unit["side"] == side, f"symbol:{unit['symbol']}": 1}
            for state in unit["state"]:
                flags["state:" + state] = 1
            if unit["hex"] is not None:
                flags["on_map"], hexes[row] = 1, self._hexes[unit["hex"]]
            table.write(row, flags)
        return {"units": table.cells, "unit_hexes": hexes}

    def _orders(self, orders: list[OrderFacts], units: list[UnitFacts]) -> dict[str, NDArray[Any]]:
        rows = _places(unit["id"] for unit in units)
        table, seen_by = _Table(self._actions, self._order), np.zeros((self._actions, self.most_units), np.int8)
        actions, linked = [order["action"] for order in orders], []
        for action, order in zip(actions, orders, strict=True):
            table.write(action, order)
            if "odds" in order:
                table.write(action, {"odds:" + name: odds for name, odds in order["odds"].items()})
            place = order if "hex" in order or "unit" not in order else units[rows[order["unit"]]]
            for enemy in place.get("seen_by", ()):
                seen_by[action, rows[enemy]] = 1
            linked += [
                self._verb_of_action[action] if self._verb_of_action else self._verbs[order["verb"]],
                rows[order["unit"]] if "unit" in order else NO_LINK,
                rows[order["target"]] if "target" in order else NO_LINK,
                self._hexes[order["hex"]] if "hex" in order else NO_LINK,
            ]
        links, mask = np.full((self._actions, len(LINKS)), NO_LINK, np.int32), np.zeros(self._actions, np.int8)
        links[actions], mask[actions] = np.array(linked, np.int32).reshape(-1, len(LINKS)), 1
        return {"orders": table.cells, "links": links, "seen_by": seen_by, "action_mask": mask}


class _Table:
    """Zeros, into which facts are written by the names of its columns. Others are passed over."""

    def __init__(self, rows: int, columns: dict[str, int]) -> None:
        self.cells = np.zeros((rows, len(columns)), np.float32)
        self._columns = columns
        self._flat: Any = self.cells.reshape(-1).data  # A memoryview sets one cell quicker than numpy does.

    def write(self, row: int, facts: Mapping[str, Any]) -> None:
        columns, flat, first = self._columns, self._flat, row * len(self._columns)
        for name, value in facts.items():
            if value and name in columns:
                flat[first + columns[name]] = value


def _toolkit_verbs(game: Any) -> tuple[Vocabulary, list[int]]:
    """For a game with no vocabulary: a verb for each block of action numbers, and each action's verb."""
    verbs = game.flow.verbs
    firsts = [verbs.split(action)[0] for action in range(game.num_actions)]
    blocks = _places(dict.fromkeys(firsts))
    names = tuple(verbs.order(first, 0)["verb"] or f"action:{first}" for first in blocks)
    return Vocabulary(names), [blocks[first] for first in firsts]


def _prefixed(kind: str, names: Iterable[str]) -> list[str]:
    return [f"{kind}:{name}" for name in names]


def _places(names: Iterable[Any]) -> dict[Any, int]:
    return {name: place for place, name in enumerate(names)}
