"""Suites: gauntlets whose seeds, options and opponents are fixed by the files beside this one.

`recorded.toml` has what each suite gave when its version was set. `python -m tests.suites` writes it.
"""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from umpire_ai.arena.plan import Entrant, Plan, Scale, plan_of, seed_at
from umpire_ai.kernel.errors import OptionError, did_you_mean
from umpire_ai.kernel.protocols import Game
from umpire_ai.match.players import policy_seed
from umpire_ai.match.save.games import record_of
from umpire_ai.registry import load_policy, training_game

FOLDER = Path(__file__).parent
RECORDED: Final = "recorded.toml"
ANCHORS: Final = ("random", "doctrine")
# A fingerprint follows doctrine for so many decisions of a game.
_PROBED: Final = 300


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    """It ends in the version, as in `rhine-battle-v1`."""
    game: str
    description: str
    seed: int
    seeds: dict[str, int]
    """By opponent. Each seed is played from both seats."""
    options: dict[str, Any]
    variants: list[dict[str, Any]]
    """Further options, which the seeds take in turn."""

    @property
    def games(self) -> int:
        """For a policy that plays both seats."""
        return 2 * sum(self.seeds.values())


def list_suites() -> list[Suite]:
    """The suites that this release plays, by name."""
    return [_suite_in(path) for path in sorted(FOLDER.glob("*.toml")) if path.name != RECORDED]


def _suite_in(path: Path) -> Suite:
    fields: dict[str, Any] = {"options": {}, "variants": [{}]} | tomllib.loads(path.read_text(encoding="utf-8"))
    return Suite(f"{path.stem}-v{fields.pop('version')}", **fields)


def suite_named(name: str) -> Suite:
    """A name without a version means this release's."""
    suites = {suite.name.rpartition("-v")[0]: suite for suite in list_suites()}
    stem, _, version = str(name).rpartition("-v")
    if stem in suites and version.isdecimal():
        if suites[stem].name != name:
            raise OptionError(f"This release has {suites[stem].name}, and cannot play {name}: its games are different.")
        return suites[stem]
    if str(name) not in suites:
        raise OptionError(f"There is no suite {name!r}. {did_you_mean(str(name), suites)}")
    return suites[name]


def recorded() -> dict[str, Any]:
    return tomllib.loads((FOLDER / RECORDED).read_text(encoding="utf-8"))


def gauntlet_of(suite: Suite, policies: Sequence[Entrant], seat: int | str | None, move_seconds: float | None) -> Plan:
    limits = tuple(suite.seeds[name] * (2 if seat is None else 1) for name in ANCHORS)
    plan = plan_of(suite.game, suite.options, policies, max(limits), suite.seed, move_seconds, ANCHORS, seat)
    return replace(plan, variants=tuple(suite.variants), limits=limits)


def suite_plan(name: str, policies: Sequence[Entrant], seat: int | str | None, move_seconds: float | None) -> Plan:
    suite = suite_named(name)
    plan, record = gauntlet_of(suite, policies, seat, move_seconds), recorded()[suite.name]
    anchors = tuple(zip(record["random"], record["doctrine"], strict=True))
    return replace(plan, scale=Scale(suite.name, anchors, fingerprint(suite) == record["fingerprint"]))


def fingerprint(suite: Suite) -> str:
    """A digest of the suite, the game's data, a whole random game, and doctrine's start in each variant."""
    games = [training_game(suite.game, suite.options | variant) for variant in suite.variants]
    probes = [_probe(game, "doctrine", seed_at(suite.seed, n), _PROBED) for n, game in enumerate(games)]
    probes.append(_probe(games[0], "random", seed_at(suite.seed, 0), games[0].max_decisions))
    facts = [suite.game, suite.seed, suite.seeds, suite.options, suite.variants, record_of(games[0]).data, probes]
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _probe(game: Game, policy: str, seed: int, decisions: int) -> list[Any]:
    state, players = game.new_state(seed), [load_policy(policy, policy_seed(seed, seat)) for seat in (0, 1)]
    steps: list[Any] = []
    while not state.is_over and len(steps) < decisions:
        action = int(players[state.to_move].act(state.view(state.to_move)))
        steps.append((state.to_move, len(state.legal_actions()), action))
        state.apply(action)
    return [*steps, [float(each) for each in state.returns()]]
