"""What a trial is, how it plays each seed, and the folder from which it resumes."""

import json
import multiprocessing
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from tqdm import tqdm

from benchmarks.trials.play import Conduct, play
from benchmarks.trials.players import install_of, load_player
from benchmarks.trials.setups import (
    BATTLE,
    FIRST_SEED,
    INSTALL,
    RULES,
    Options,
    Setup,
    fingerprint,
    game_of,
    germans_defend,
    new_state,
    rota,
)
from benchmarks.trials.statistics import Estimate, SequentialTest, mean_without_luck
from policies.luck import valuation
from umpire_ai import OptionError
from umpire_ai.toolkit import derive_seed


class Game(NamedTuple):
    """One game, as the player on trial or its baseline saw it."""

    seat: int
    score: float
    luck: float
    own: Conduct
    opponent: Conduct


class Pair(NamedTuple):
    """All the games of one seed. They count as one observation."""

    seed: int
    setup: str
    opponent: str
    games: list[Game]
    baseline: list[Game]

    @property
    def score(self) -> float:
        """The player's mean score, less the baseline's if there is one."""
        return fmean(game.score for game in self.games) - fmean([game.score for game in self.baseline] or [0])

    @property
    def luck(self) -> float:
        return fmean(game.luck for game in self.games) - fmean([game.luck for game in self.baseline] or [0])


def estimate_of(pairs: list[Pair]) -> Estimate:
    return mean_without_luck([pair.score for pair in pairs], [pair.luck for pair in pairs])


@dataclass(frozen=True)
class Trial:
    """`player` against the `opponents` in turn. A `baseline` plays the same games, but for `baseline_options`."""

    player: str
    opponents: tuple[str, ...]
    game: str = BATTLE
    options: Options = field(default_factory=dict)
    baseline: str | None = None
    baseline_options: Options = field(default_factory=dict)
    seats: tuple[int, ...] = (0, 1)
    first_seed: int = FIRST_SEED
    hiding: str | None = None  # the placement when the player has the Germans

    def setups(self) -> list[Setup]:
        """The rota, without what the baseline's options rule out. Placements are compared only in defence."""
        setups = rota(self.game, self.options)
        if self.baseline_options:
            possible = {setup.name for setup in rota(self.game, self.options | self.baseline_options)}
            setups = [setup for setup in setups if setup.name in possible]
        if self.game == BATTLE and "placement" in self.baseline_options:
            setups = [setup for setup in setups if germans_defend(setup)]
        if not setups:
            raise OptionError("No set-up suits both the player's options and the baseline's.")
        return setups

    def check(self) -> None:
        """Raise now what would go wrong in a game."""
        options = self.setups()[0].options
        game_of(self.game, self.own_options(options, 1))
        if len(seats := game_of(self.game, options).seats) != 2:
            raise OptionError(f"A trial needs a game of two seats, and this has {len(seats)}.")
        for spec in self._specs():
            if not install_of(spec):
                load_player(spec, self.game, options, 0, 0)

    def own_options(self, options: Options, seat: int) -> Options:
        return options | {"placement": self.hiding} if self.hiding and seat else options

    def identity(self) -> Any:
        """All that its results depend on, as JSON."""
        installs = [INSTALL, *filter(None, map(install_of, self._specs()))]
        code = [fingerprint(install, *RULES, "policies") for install in installs]
        return json.loads(json.dumps({**asdict(self), "code": [*code, fingerprint(Path(__file__).parent, ".")]}))

    def _specs(self) -> list[str]:
        return [self.player, *self.opponents, *filter(None, [self.baseline])]


def play_pair(trial: Trial, setups: list[Setup], store: Path, seed: int) -> Pair:
    lap, slot = divmod(seed, len(setups))
    setup, opponent = setups[slot], trial.opponents[(lap + slot) % len(trial.opponents)]

    def game(spec: str, options: Options, seat: int) -> Game:
        specs = (opponent, spec) if seat else (spec, opponent)
        players = [load_player(each, trial.game, options, n, derive_seed(seed, n)) for n, each in enumerate(specs)]
        score, luck, conduct = play(new_state(trial.game, options, seed, store), players, seed, valuation(trial.game))
        return Game(seat, 1 - score if seat else score, -luck if seat else luck, conduct[seat], conduct[1 - seat])

    games = [game(trial.player, trial.own_options(setup.options, seat), seat) for seat in trial.seats]
    others = setup.options | trial.baseline_options
    baseline = [game(trial.baseline, others, seat) for seat in trial.seats] if trial.baseline else []
    return Pair(seed, setup.name, opponent, games, baseline)


def run(trial: Trial, folder: Path, most_pairs: int, test: SequentialTest | None, jobs: int = 1) -> list[Pair]:
    """The pairs in order of seed, up to the one that decides the test. Set-ups are kept beside `folder`."""
    trial.check()
    folder.mkdir(parents=True, exist_ok=True)
    pairs: list[Pair] = []
    try:
        lock = FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise OptionError(f"A trial is already running in {folder}.") from None
    with lock, tqdm(total=most_pairs, unit="pair", leave=False, disable=None) as progress:
        _claim(folder, trial)
        for pair in _pairs(trial, folder, most_pairs, jobs):
            pairs.append(pair)
            estimate = estimate_of(pairs)
            progress.set_postfix_str(f"{estimate.mean:.1%} +/- {estimate.margin:.1%}", refresh=False)
            progress.update()
            if test and test.passed(estimate, len(pairs)) is not None:
                break
    return pairs


def _claim(folder: Path, trial: Trial) -> None:
    path, ours = folder / "trial.json", trial.identity()
    if not path.exists():
        path.write_text(json.dumps(ours, indent=1), "utf-8")
    theirs = json.loads(path.read_text("utf-8"))
    if changed := [key for key in ours if ours[key] != theirs.get(key)]:
        raise OptionError(f"{folder} holds a trial that differs in: {', '.join(changed)}. Choose another --name.")


def _pairs(trial: Trial, folder: Path, count: int, jobs: int) -> Iterator[Pair]:
    """Those that the folder has, and then new ones, each written down as it comes."""
    with (folder / "pairs.jsonl").open("a+b") as file:
        file.seek(0)
        *lines, torn = file.read().split(b"\n")
        file.truncate(file.tell() - len(torn))
        yield from map(_read_pair, lines[:count])
        seeds = range(trial.first_seed + len(lines), trial.first_seed + count)
        for pair in _played(partial(play_pair, trial, trial.setups(), folder.parent / "set-ups"), seeds, jobs):
            file.write(json.dumps(_as_json(pair)).encode() + b"\n")
            file.flush()
            yield pair


def _played(work: partial[Pair], seeds: range, jobs: int) -> Iterator[Pair]:
    if jobs == 1 or not seeds:
        yield from map(work, seeds)
        return
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        yield from pool.imap(work, seeds)


def _as_json(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _as_json(item) for key, item in value._asdict().items()}
    return [_as_json(item) for item in value] if isinstance(value, list) else value


def _read_pair(line: bytes) -> Pair:
    row = json.loads(line)
    for arm in ("games", "baseline"):
        row[arm] = [Game(**game | {who: Conduct(**game[who]) for who in ("own", "opponent")}) for game in row[arm]]
    return Pair(**row)
