"""The games and policies: their names and options, and the encodings on which trained agents depend."""

import shutil
from collections.abc import Iterator
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np

import umpire_ai as ua
import umpire_ai.envs
from policies.adviser import HOOKS
from tests.make_saves import SAMPLES
from tests.promises.listing import line
from tests.promises.python import from_source, parameters
from tests.promises.shapes import keys_of, schema_lines
from umpire_ai.registry.finding import COMMANDS, GAMES, POLICIES, find


def lines() -> Iterator[str]:
    yield line("games", ua.list_games())
    yield line(
        "envs", [name for name in (f"umpire_ai/{game}-v0" for game in ua.list_games()) if name in gymnasium.registry]
    )
    for name in ua.list_games():
        yield from schema_lines(f"{name} options", ua.game_options(name))
        yield line(name, _sizes(ua.load_game(name)))
        yield from (line(f"{name} {part}", words) for part, words in asdict(ua.load_game(name).vocabulary).items())
    view = ua.load_game("christmas-on-the-rhine").new_state(1).view(0)
    yield line("View.to_dict", keys_of([view.to_dict()]).values())
    yield line("race-for-the-rhine with 4 forces", _sizes(ua.load_game("race-for-the-rhine", forces=4)))
    for save in sorted(SAMPLES.glob("*.umpire")):
        if not save.name.startswith("toy"):
            yield line(f"planes of {save.name}", _planes(save))
    yield line("policies", ua.list_policies())
    for name in ua.list_policies():
        yield line(f"{name} options", [each for each in parameters(from_source(find(POLICIES, name))) if each != "*"])
    yield line("entry point groups", [GAMES, POLICIES, COMMANDS])
    yield line("search hooks", HOOKS)


def _sizes(game: ua.Game) -> list[str]:
    shape = "x".join(map(str, game.tensor_shape))
    return [f"seats={' '.join(game.seats)}", f"num_actions={game.num_actions}", f"tensor_shape={shape}"]


def _planes(save: Path) -> list[str]:
    """A sample save holds its own position and data, so only a new encoding changes these digests."""
    with TemporaryDirectory() as scratch, ua.Match.load(shutil.copy(save, scratch)) as match:
        tensors = {name: match.state.view(seat).tensor() for seat, name in enumerate(match.game.seats)}
    rounded = {name: np.rint(tensor.astype(np.float64) * 1009).astype("<i2") for name, tensor in tensors.items()}
    return [f"{name}={sha256(tensor.tobytes()).hexdigest()[:12]}" for name, tensor in rounded.items()]
