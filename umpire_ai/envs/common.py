"""What the adapters for all libraries share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from umpire_ai.kernel.protocols import Game, View
from umpire_ai.registry import game_options, load_game


def training_game(name: str, options: dict[str, Any]) -> Game:
    """The game, with quick placement unless `options` ask for another."""
    if "placement" in game_options(name).get("properties", ()):
        options = {"placement": "quick", **options}
    return load_game(name, **options)


def mask_of(legal: Sequence[int], size: int) -> NDArray[np.int8]:
    mask = np.zeros(size, dtype=np.int8)
    mask[list(legal)] = 1
    return mask


def ansi(view: View) -> str:
    from umpire_ai.cli.drawing import board_text

    return board_text(view.board())
