"""Which battle each seed is, and a store of set-ups on disk, since laying a table and hiding the Germans is slow."""

import json
import os
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, Final, NamedTuple

import scenarios
import umpire_ai as ua
from scenarios.rhine.design.library import SHIPPED
from umpire_ai.toolkit import Rules, Umpire

BATTLE: Final = "rhine-battle"
FIRST_SEED: Final = 100_000  # Training and tuning use the seeds below it.
MISSIONS: Final = ("breakthrough", "objectives", "strongpoint", "defence", "rearguard")
POINTS: Final = (1500, 1500, 1500, 2100)
INSTALL: Final = Path(scenarios.__file__).parents[1]
RULES: Final = ("pathing", "scenarios", "umpire_ai/optimise")

Options = dict[str, Any]


class Setup(NamedTuple):
    name: str
    options: Options


def digest(value: object) -> str:
    return blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=6).hexdigest()


@cache
def fingerprint(root: Path, *folders: str) -> str:
    """It changes with any source or data file in the folders."""
    total = blake2b(digest_size=6)
    for path in sorted(path for folder in folders for path in (root / folder).rglob("*")):
        if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd", ".md", ".js", ".css"):
            total.update(path.read_bytes())
    return total.hexdigest()


def game_of(name: str, options: Options) -> Any:
    return _game(name, json.dumps(options, sort_keys=True))


@cache
def _game(name: str, options: str) -> Any:
    return ua.load_game(name, **json.loads(options))


def rota(game: str = BATTLE, options: Options | None = None) -> list[Setup]:
    """The set-ups that seeds take in turn. Those that cannot have the `options` are left out."""
    options = options or {}
    if game != BATTLE or "scenario" in options or options.get("surprise"):
        game_of(game, options)
        return [Setup(options.get("scenario", game), options)]
    wanted: list[Options] = [
        {"mission": mission, "points": points} | options for mission in MISSIONS for points in POINTS
    ]
    if not {"mission", "points"} & set(options):
        wanted += [{"scenario": path.stem} | options for path in sorted(SHIPPED.glob("*.toml"))]
    setups, refusals = [], []
    # They are mixed, so that a trial that stops early has seen some of each kind.
    for each in ua.Dice.seeded("rota").shuffled(wanted):
        try:
            game_of(game, each)
            setups.append(Setup(each.get("scenario") or each["mission"], each))
        except ua.OptionError as refusal:
            refusals.append(refusal)
    if not setups:
        raise refusals[0]
    return setups


def germans_defend(setup: Setup) -> bool:
    game = game_of(BATTLE, setup.options)
    mission = game.design.mission.name if game.design else game.settings.mission
    return bool(game.book.missions[mission].attacker == "allies" and not game.settings.surprise)


def new_state(name: str, options: Options, seed: int, store: Path) -> Umpire[Any]:
    """The game at its first decision. A set-up is made afresh once the code or the data behind it has changed."""
    game: Rules[Any] = game_of(name, options)
    if name != BATTLE:
        return game.new_state(seed)
    # Any placement but the usual one may be the work of a policy.
    code = fingerprint(INSTALL, *RULES, *["policies"] * (game.settings.placement != "thorough"))
    path = store / code / f"{seed}-{_identity(game)}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(game.new_state(seed).to_dict()), "utf-8")
        draft.replace(path)
    return game.state_from_dict(json.loads(path.read_text("utf-8")))


@cache
def _identity(game: Any) -> str:
    """The data is part of it, since an option may name a file."""
    return digest([game.options, game.scenario_data()])
