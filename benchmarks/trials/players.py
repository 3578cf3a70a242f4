"""The players of a trial: a policy, a style of the league, or a policy of another install, as `veteran@/path`."""

import atexit
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import psutil

import umpire_ai as ua
from benchmarks.trials.league import STYLES
from benchmarks.trials.setups import Options, game_of


class Move(NamedTuple):
    action: int
    seconds: float  # of processor time
    bytes: int  # that the player's process then held


Player = Callable[[ua.View], Move]


def install_of(spec: str) -> Path | None:
    if "@" not in spec:
        return None
    install = Path(spec.partition("@")[2]).resolve()
    if not (install / "umpire_ai" / "__init__.py").is_file():
        raise ua.OptionError(f"{install} is no install: it holds no umpire_ai. Make one with pip install --target.")
    return install


def load_player(spec: str, game: str, options: Options, seat: int, seed: int) -> Player:
    if install := install_of(spec):
        return _guest(install, seat).start(spec.partition("@")[0], game, options, seed)
    policy: Any = STYLES[spec](seed) if spec in STYLES else ua.load_policy(spec, seed)
    if hasattr(policy, "can_play") and not policy.can_play(game_of(game, options)):
        raise ua.OptionError(f"{spec} cannot play {game}.")
    process = psutil.Process()

    def play(view: ua.View) -> Move:
        start = time.process_time()
        return Move(policy.act(view), time.process_time() - start, process.memory_info().rss)

    return play


class Guest:
    """A process that runs another install. It is sent views and nothing else, and ends when its input does."""

    def __init__(self, install: Path) -> None:
        self._install = install
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("guest.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": str(install)},
            text=True,
        )
        atexit.register(self._process.communicate)

    def start(self, policy: str, game: str, options: Options, seed: int) -> Player:
        # It sets up no game, and an older install may not know the placement.
        options = {key: value for key, value in options.items() if key not in ("placement", "pool")}
        self._ask({"policy": policy, "seed": seed, "game": game, "options": options})
        return lambda view: Move(**self._ask(view.to_dict()))

    def _ask(self, message: dict[str, Any]) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(message), file=self._process.stdin, flush=True)
        if reply := self._process.stdout.readline():
            return json.loads(reply)
        _guest.cache_clear()
        raise ua.PluginError(f"The player from {self._install} has stopped. Its error is above.")


@cache
def _guest(install: Path, seat: int) -> Guest:
    """Each seat has its own, which lasts from game to game, as a local player's caches do."""
    return Guest(install)
