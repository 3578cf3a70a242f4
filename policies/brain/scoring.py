"""How an order is scored: its features are added up, with weights that depend on the platoon's circumstances."""

from typing import Final, final

from umpire_ai.files.folders import shipped_toml

NAMES: Final[list[str]] = []
"""The features, by number."""
REASONS: Final[list[str]] = []
"""What a commander would say if that feature decided the order. `-` marks one that counts by being small."""
CIRCUMSTANCES: Final[list[str]] = []
# A weight of UNIT is worth 1 on the evaluation's scale.
UNIT: Final = 10_000
MOST_KEPT: Final = 3000


def feature(name: str, reason: str = "") -> int:
    NAMES.append(name)
    REASONS.append(reason)
    return len(NAMES) - 1


def circumstance(name: str) -> int:
    """A bit of a mask."""
    CIRCUMSTANCES.append(name)
    return 1 << len(CIRCUMSTANCES) - 1


@final
class Style:
    """A way of fighting. `table` has each feature's weight by circumstance: the attacker's, then the defender's."""

    def __init__(self, table: dict[str, list[int]], emphasis: dict[str, float]) -> None:
        self._table = table
        self._emphasis = emphasis
        self._kept: dict[int, list[float]] = {}

    def weights(self, mask: int) -> list[float]:
        weights = self._kept.get(mask)
        if weights is None:
            if len(self._kept) >= MOST_KEPT:
                self._kept.clear()
            columns = [n for n in range(mask.bit_length()) if mask >> n & 1]
            weights = self._kept[mask] = [self._weight(name, columns) for name in NAMES]
        return weights

    def _weight(self, name: str, columns: list[int]) -> float:
        row, total = self._table[name], 0
        for column in columns:
            total += row[column]
        return total * self._emphasis.get(name, 1.0) / UNIT


def styles_from(table: dict[str, list[int]]) -> list[Style]:
    """The first is the brain's own. The rest are what it imagines other commanders to be like."""
    others = shipped_toml("policies.brain", "styles.toml").values()
    return [Style(table, {})] + [Style(table, emphasis) for emphasis in others]


STYLES: Final = styles_from(shipped_toml("policies.brain", "weights.toml"))


@final
class Sheet:
    """The orders weighed for one decision. Only a `full` sheet keeps more than the best."""

    def __init__(self, style: Style, mask: int, full: bool) -> None:
        self.mask = mask
        self.weights = style.weights(mask)
        self.full = full
        self.best = -1
        self.top = -1e9
        self.total = 0.0
        self.actions: list[int] = []
        self.scores: list[float] = []
        self.rows: list[list[float]] = []
        self._row = [0.0] * len(NAMES) if full else []

    def note(self, feature: int, value: float) -> None:
        if value:
            self.total += self.weights[feature] * value
            if self.full:
                self._row[feature] += value

    def matters(self) -> bool:
        """Whether the order under way is the best so far, or will be kept anyway. If not, it is dropped."""
        if self.full or self.total > self.top:
            return True
        self.total = 0.0
        return False

    def close(self, action: int) -> None:
        """What has been noted was for this order."""
        if self.total > self.top:
            self.best, self.top = action, self.total
        if self.full:
            self.actions.append(action)
            self.scores.append(self.total)
            self.rows.append(self._row)
            self._row = [0.0] * len(NAMES)
        self.total = 0.0

    def start_from(self, action: int, score: float) -> None:
        """Score the next order as a gain over one that has been closed."""
        self.total = score
        if self.full:
            self._row = self.rows[self.actions.index(action)].copy()
