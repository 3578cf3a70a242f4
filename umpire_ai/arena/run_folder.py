"""A run's folder: its settings, a row for each game and the report, from which it is resumed or replayed."""

import inspect
import json
import platform
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import partial
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Final, Literal, Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, PlainSerializer, PositiveInt, TypeAdapter, ValidationError, model_validator

import umpire_ai as ua
from umpire_ai.arena.plan import Entrant, Plan, Row, Scale, file_of, game_with
from umpire_ai.arena.results import Results, report_page
from umpire_ai.arena.statistics import Tally
from umpire_ai.arena.workers.supervisor import pickle_for_worker
from umpire_ai.kernel.actions import json_seed
from umpire_ai.match.seal import release_in
from umpire_ai.registry.construct import split_options
from umpire_ai.registry.finding import GAMES, POLICIES, find, is_registered

FORMAT: Final = 2
"""Format 1 has its seeds as numbers, and is read alike."""
SETTINGS: Final = "run.json"
ROWS: Final = "games.jsonl"
LOCK: Final = ".lock"

_ROW: Final = TypeAdapter(Row)
_SHAPE: Final = ("scale", "opponents", "seat", "variants", "limits")
_CHANGED: Final = {
    "code": "the game's or a policy's code has changed",
    "data": "the game's data has changed",
    "scale": "its suite is not the same",
    "opponents": "its opponents are not the same",
}


class Settings(BaseModel):
    format: int = FORMAT
    game: str
    options: dict[str, Any]
    policies: Annotated[list[str], Field(min_length=2)]
    seed: Annotated[int, PlainSerializer(json_seed)]
    move_seconds: float | None
    rules: str
    """The versions on which a seeded game depends."""
    code: list[str | None]
    """A hash of the game's source and of each policy's, unless it is installed."""
    data: Any = None
    """The player's own, if any."""
    games: Annotated[int, Field(ge=1)]
    versions: dict[str, str]
    command: str
    # The rest are as in `Plan`.
    opponents: Annotated[int, Field(ge=0)] = 0
    seat: Literal[0, 1] | None = None
    variants: Annotated[tuple[dict[str, Any], ...], Field(min_length=1)] = ({},)
    limits: tuple[PositiveInt, ...] = ()
    earlier: tuple[tuple[PositiveInt, PositiveInt], ...] = ()
    scale: Scale | None = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        sizes = [*self.earlier, (len(self.policies), self.games)]
        grew = all(list(counts) == sorted(counts) for counts in zip(*sizes, strict=True))
        limited = len(self.limits) in (0, self.opponents) and max(self.limits, default=0) <= self.games
        anchors = self.scale.anchors if self.scale else ((0, 1), (0, 1))
        scaled = len(anchors) == 2 and all(a < b for a, b in anchors) and (not self.scale or self.opponents == 2)
        if not (grew and limited and scaled and self.opponents < len(self.policies)):
            raise ValueError("the parts disagree")
        return self

    def plan(self) -> Plan:
        """Enough to know which game is which, though not to play them."""
        names, more = tuple(self.policies), {key: getattr(self, key) for key in (*_SHAPE, "earlier")}
        return Plan(self.game, self.options, names, names, self.games, self.seed, None, 0, self.rules, **more)


def versions() -> dict[str, str]:
    from importlib.metadata import version

    libraries = {name: version(name) for name in ("ortools", "numpy", "networkx")}
    return {"umpire-ai": ua.__version__, "build": ua.build(), "python": platform.python_version(), **libraries}


class RunFolder:
    def __init__(self, path: str | PathLike[str], game: str, plan: Plan) -> None:
        self.path = Path(path).expanduser()
        self._plan = plan
        self._settings = _settings_of(game, plan)

    @contextmanager
    def claimed(self) -> Iterator[Plan]:
        """Lock the folder, and give the plan that goes on from any run in it. That may have fewer games or policies."""
        with _writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        with _locked(self.path):
            with _writing(self.path):
                if (self.path / SETTINGS).exists() or (self.path / ROWS).exists():
                    self._require_same(old := read_settings(self.path))
                    grown = len(old.policies) < len(self._settings.policies)
                    self._settings.earlier = old.earlier + ((len(old.policies), old.games),) * grown
                self._write(SETTINGS, self._settings.model_dump_json(indent=2))
                self._drop_torn_row()
            yield replace(self._plan, earlier=self._settings.earlier)

    def add(self, row: Row) -> None:
        with _writing(self.path), (self.path / ROWS).open("ab") as file:
            file.write(
                json.dumps(asdict(row) | {"seed": json_seed(row.seed)}, separators=(",", ":")).encode("ascii") + b"\n"
            )

    def finish(self, results: Results) -> None:
        with _writing(self.path):
            self._write("results.json", json.dumps(results.to_dict(), indent=2))
            self._write("report.html", report_page(results, self._settings.command))

    def _require_same(self, old: Settings) -> None:
        if old.rules != self._settings.rules:
            raise ua.OptionError(
                f"{self.path} holds a run that was played on {old.rules}, and this is {self._settings.rules}. "
                "Their games could differ, so they are not mixed. Resume it on those versions, or use a new folder. "
                f"To see its results so far: umpire replay {shlex.quote(str(self.path))} --results"
            )
        for key in ("game", *_SHAPE, "options", "policies", "seed", "move_seconds", "code", "data"):
            was, now = getattr(old, key), getattr(self._settings, key)
            if was == (now[: len(was)] if key in ("policies", "code") else now):
                continue
            if key == "options":
                was, now = ({k: v for k, v in a.items() if b.get(k) != v} for a, b in ((was, now), (now, was)))
            fault = _CHANGED.get(key) or f"{key} was {was}, and is now {now}"
            raise ua.OptionError(f"{self.path} holds another run: {fault}. Put it back to resume, or use a new folder.")
        if old.games > self._settings.games:
            raise ua.OptionError(f"{self.path} holds a run of {old.games} games. Ask for as many, or use a new folder.")

    def _write(self, name: str, text: str) -> None:
        draft = self.path / f"{name}.part"
        try:
            draft.write_text(text, encoding="utf-8", errors="replace")
            draft.replace(self.path / name)
        finally:
            draft.unlink(missing_ok=True)

    def _drop_torn_row(self) -> None:
        with (self.path / ROWS).open("a+b") as file:
            file.seek(0)
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS
    try:
        stored = json.loads(path.read_bytes())
        if isinstance(stored, dict) and isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
            raise ua.DataError(f"{path} was written by a newer umpire-ai. Upgrade to read it.")
        return Settings.model_validate(stored)
    except OSError as fault:
        raise ua.DataError(f"{folder} is not an arena's folder: cannot read {SETTINGS}: {fault.strerror}.") from None
    except (ValueError, RecursionError):
        raise ua.DataError(f"{path} is damaged, or is not an arena's. Use a new folder.") from None


def read_rows(folder: str | PathLike[str]) -> Iterator[Row]:
    """The rows, in the order in which their games ended. A repeat, or a last line cut short, is left out."""
    path, seen = Path(folder).expanduser() / ROWS, set()
    try:
        with path.open("rb") as file:
            for place, line in enumerate(file, 1):
                row = _row(line, f"{path}, line {place}") if line.endswith(b"\n") and line.strip() else None
                if row and row.number not in seen:
                    seen.add(row.number)
                    yield row
    except OSError as fault:
        raise ua.DataError(f"Cannot read {path}: {fault.strerror}.") from None


def replay(folder: str | PathLike[str], number: int, game: str | None = None) -> ua.Match:
    """A game played again from its row's actions. As with a save, a game that is not installed must be named."""
    settings = read_settings(Path(folder).expanduser())
    row = next((row for row in read_rows(folder) if row.number == number), None)
    if row is None:
        raise ua.OptionError(f"{folder} has no game {number}. They are numbered from 0.")
    plan = settings.plan()
    variant = plan.variants[plan.fixture(number).variant] if 0 <= number < plan.total else {}
    match = ua.Match(game_with(_game_name(settings, game), settings.options | variant, settings.data), row.seed)
    try:
        for action in row.actions:
            match.apply(action)
    except ua.IllegalActionError:
        pass
    reason = match.state.outcome.reason if match.state.outcome else ""
    ended_alike = row.forfeit or (reason, tuple(match.state.returns())) == (row.reason, row.returns)
    if len(match.decisions) < len(row.actions) or not ended_alike:
        raise ua.DataError(f"Game {number} goes differently now. Its rules have changed, or it needs {settings.rules}.")
    return match


def read_results(folder: str | PathLike[str], game: str | None = None) -> Results:
    """The results of the games that a run has finished, on any release. Nothing is played or written."""
    settings = read_settings(Path(folder).expanduser())
    # Only the seats' names are needed, and the files that an installed game's options name may be gone.
    name = _game_name(settings, game)
    rules = game_with(name, settings.options, settings.data) if game else ua.load_game(name)
    tally = Tally(settings.plan(), tuple(rules.seats))
    for row in read_rows(folder):
        tally.add(row)
    if not tally.count:
        raise ua.DataError(f"{folder} has no finished game yet.")
    return tally.results(settings.game, settings.versions)


def _game_name(settings: Settings, given: str | None) -> str:
    if given is None and not is_registered(GAMES, settings.game):
        raise ua.OptionError(f"{settings.game!r} is not an installed game. To load it, name it with --game.")
    return given or settings.game


def _row(line: bytes, where: str) -> Row:
    try:
        return _ROW.validate_python(json.loads(line))
    except (ValidationError, ValueError, RecursionError):
        raise ua.DataError(f"{where} is not a game's row. Delete that line, and its game is played again.") from None


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        cause = "it is read-only" if isinstance(fault, PermissionError) else fault.strerror
        raise ua.SaveError(f"Cannot write to {folder}: {cause}. Use another folder.") from None


def _command(game: str, plan: Plan) -> list[str]:
    policies = plan.names[plan.opponents :]
    flags = [] if plan.seat is None else ["--seat", str(plan.seat)]
    flags += ["--move-seconds", str(plan.move_seconds)] if plan.move_seconds else []
    if plan.scale:
        return ["--suite", plan.scale.suite, *policies, *flags]
    words = [game, *policies, *[word for name in plan.names[: plan.opponents] for word in ("--against", name)]]
    words += ["--games", str(plan.games), "--seed", str(plan.seed), *flags]
    schemas = ua.game_options(game).get("properties", {}).items()
    defaults = {key: each.get("for_training", each.get("default")) for key, each in schemas}
    for key, value in plan.options.items():
        if key == "placement" or value != defaults.get(key):
            words += ["-o", f"{key}={value if isinstance(value, str) else json.dumps(value)}"]
    return words


def _settings_of(game: str, plan: Plan) -> Settings:
    return Settings(
        game=game,
        options=plan.options,
        policies=list(plan.names),
        seed=plan.seed,
        move_seconds=plan.move_seconds,
        rules=plan.versions if getattr(find(GAMES, plan.game), "uses_solver", True) else release_in(plan.versions),
        code=[code_hash(GAMES, plan.game), *[code_hash(POLICIES, entrant) for entrant in plan.entrants]],
        data=plan.data,
        games=plan.games,
        versions=versions(),
        command=shlex.join(["umpire", "arena", *_command(game, plan)]),
        **{key: getattr(plan, key) for key in _SHAPE},
    )


def code_hash(group: str, named: Entrant) -> str | None:
    """A hash of the file that defines a game or policy; None if it is installed."""
    if isinstance(named, str):
        if file := file_of(named):
            return sha256(file.read_bytes()).hexdigest()
        if is_registered(group, name := split_options(named)[0]):
            return None
        named = find(group, name)
    maker: Any = named
    while isinstance(maker, partial):  # Its arguments are in its name, which is compared too.
        maker = maker.func
    module = inspect.getmodule(maker)
    source = getattr(module, "__file__", None)
    if source and Path(source).is_file() and getattr(module, getattr(maker, "__name__", ""), None) is maker:
        return sha256(Path(source).read_bytes()).hexdigest()
    # No file fixes a notebook's class, or one made by a function, so hash what the workers are sent.
    return sha256(pickle_for_worker(maker)).hexdigest()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of the folder. The system frees the lock if its holder dies."""
    lock = FileLock(folder / LOCK)
    with _writing(folder):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise ua.SaveError(f"Another run is using {folder}. Wait for it to end, or use a new folder.") from None
    try:
        yield
    finally:
        lock.release()
