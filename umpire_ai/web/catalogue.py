"""The games and opponents that the server offers, and the files that are uploaded as a game's options.

A request can name only these, and never a path or a module.
"""

import inspect
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import umpire_ai as ua
from umpire_ai import defaults
from umpire_ai.files import quoted
from umpire_ai.files.glossary import Term, read_glossary
from umpire_ai.files.inquiry import Reading
from umpire_ai.files.text import MOST_BYTES
from umpire_ai.kernel.errors import OptionError, did_you_mean
from umpire_ai.match.review.judge import has_judge
from umpire_ai.registry import defaults_for_people
from umpire_ai.registry.construct import options_schema, split_options
from umpire_ai.registry.finding import GAMES, POLICIES, find
from umpire_ai.web.editor.library import Workshop
from umpire_ai.web.errors import RequestError
from umpire_ai.web.models import Catalogue, GameEntry, Limit, Opponent, Settings

MOST_FILES: Final = 30
# The only options that a request may give to an opponent. Any other could name code, or have it think without end.
LIMITS: Final = {
    "playouts": Limit(type="integer", minimum=0, maximum=10_000),
    "simulations": Limit(type="integer", minimum=2, maximum=10_000),
    "seconds": Limit(type="number", minimum=0.001, maximum=5),
}


class GameCatalogue:
    """The installed games, and the `extra` ones that the host named at the start."""

    def __init__(self, saves: Path, extra: Sequence[str] = ()) -> None:
        self._saves = saves
        self._extra = {ua.load_game(source).name: source for source in extra}
        self._sources = {name: name for name in ua.list_games()} | self._extra
        self._policies = ua.list_policies()
        self._pictures: dict[tuple[str, bool], dict[str, Any]] = {}

    def catalogue(self) -> Catalogue:
        """A plug-in that cannot be loaded is left out; `umpire list` says why."""
        games, opponents = [], []
        for name in self._sources:
            with suppress(ua.UmpireError):
                games.append(self._entry(name))
        for name in dict.fromkeys([*defaults.LEVELS, *self._policies]):
            with suppress(ua.UmpireError):
                maker, level = find(POLICIES, name), name in defaults.LEVELS
                opponents.append(Opponent(name=name, summary=_summary(maker), level=level, options=_limits(maker)))
        default = next(iter(self._extra), defaults.GAME)
        return Catalogue(games=games, opponents=opponents, default_game=default, default_opponent=defaults.OPPONENT)

    def rule_pages(self, name: str) -> tuple[Path, ...]:
        return tuple(map(Path, getattr(self._maker(name), "rule_pages", ())))

    def glossary(self, name: str) -> list[Term]:
        return read_glossary(getattr(self._maker(name), "glossary", ()))

    def lesson(self, name: str) -> tuple[ua.Game, list[str | None]]:
        """The game as its lesson sets it up, and the players."""
        if not (lesson := getattr(self._maker(name), "lesson", None)):
            raise RequestError(404, "not_found", f"{name} has no lesson.")
        return ua.load_game(self._source(name), **lesson["options"]), list(lesson["players"])

    def picture(self, name: str, lesson: bool) -> dict[str, Any]:
        """The first seat's opening board in a game that nobody plays."""
        if (name, lesson) not in self._pictures:
            options = getattr(self._maker(name), "pictured", {})
            game = self.lesson(name)[0] if lesson else ua.load_game(self._source(name), **options)
            board = ua.Match(game, 1).state.view(0).board()
            self._pictures[name, lesson] = replace(board, choices=(), panels=(), forms={}, screen={}).to_dict()
        return self._pictures[name, lesson]

    def screens(self, name: str) -> Path | None:
        folder = getattr(self._maker(name), "screens", None)
        return None if folder is None else Path(folder)

    def workshop(self, name: str) -> Workshop:
        if not hasattr(maker := self._maker(name), "workshop"):
            raise RequestError(404, "not_found", f"{name} has no scenarios.")
        workshop: Workshop = maker.workshop(self._saves)
        return workshop

    def require_opponent(self, name: str) -> None:
        if name not in self._policies:
            raise ua.OptionError(f"There is no opponent called {name!r}. {did_you_mean(name, self._policies)}")

    def opponent(self, spec: str, with_person: bool) -> str:
        """Check a name with options, such as `search:playouts=200`. It comes back with a cap on its time."""
        name, options = split_options(spec)
        self.require_opponent(name)
        if not options:
            return name
        maker = find(POLICIES, name)
        for key, value in options.items():
            _require_within(_limits(maker), name, key, value)
        longest = LIMITS["seconds"].maximum
        options.setdefault("seconds", getattr(maker, "seconds_with_a_person", longest) if with_person else longest)
        return f"{name}:{','.join(f'{key}={value}' for key, value in options.items())}"

    def options(self, name: str) -> dict[str, Any]:
        """The schema of each of the game's options."""
        return dict(ua.game_options(self._source(name)).get("properties", {}))

    def configured(self, name: str, settings: Settings) -> ua.Game:
        """The game with a request's options. Files come as uploads, so that no request can read the host's own."""
        schema = self.options(name)
        writers = {"file-path": as_file, "directory-path": as_folder}
        uploads = {key: writers[form] for key, each in schema.items() if (form := each.get("format")) in writers}
        # A form sends every field, and one that is left at its default has not been chosen.
        options = {k: v for k, v in settings.options.items() if repr(v) != repr(schema.get(k, {}).get("default", ...))}
        kept = {}
        for key in [key for key in uploads if options.get(key) is not None]:
            if not schema[key].get("named"):
                raise ua.OptionError(f"Send {key} in files, and not as a path.")
            if options[key] not in list(files := self.workshop(name).files()):
                advice = did_you_mean(str(options[key])[:100], files)
                raise ua.OptionError(f"Send {key} in files, or give the name of one that is kept here. {advice}")
            kept[key] = files[options[key]]
        if strays := [key for key in settings.files if key not in uploads]:
            raise ua.OptionError(f"{name} takes no file called {strays[0]!r}.")
        with TemporaryDirectory() as scratch:
            paths = {key: uploads[key](Path(scratch, key), f.name, f.content) for key, f in settings.files.items()}
            paths = kept | paths
            try:
                return ua.load_game(self._source(name), **options | {k: str(p) for k, p in paths.items()})
            except ua.UmpireError as error:
                raise ua.OptionError(_without_folders(str(error), paths)) from None

    def for_people(self, name: str, settings: Settings, players: dict[str, str | None]) -> Settings:
        """The settings, with the defaults that apply to these players, by seat."""
        options = defaults_for_people(self._source(name), players) | settings.options
        return settings.model_copy(update={"options": options})

    def review(self, name: str, option: str, settings: Settings, answers: dict[str, str]) -> Reading:
        """How the game reads the file of a `reviewed` option. An unreadable file gives a reading with one fault."""
        schema = self.options(name)
        reviewed = [key for key, each in schema.items() if each.get("reviewed")]
        if option not in reviewed:
            raise RequestError(404, "not_found", f"{name} shows no reading of a file called {option!r}.")
        if option not in settings.files:
            raise ua.OptionError(f"Send {option} in files.")
        # The other files, such as a player's own data, bear on the reading.
        others = {key: file for key, file in settings.files.items() if key not in reviewed}
        game: Any = self.configured(name, Settings.model_construct(options=settings.options, files=others))
        with TemporaryDirectory() as scratch:
            path = as_file(Path(scratch), settings.files[option].name, settings.files[option].content)
            try:
                reading: Reading = game.review_file(option, str(path), answers)
            except ua.DataError as error:
                reading = Reading([], [], "", [], [str(error)], [], ready=False)
        return replace(
            reading,
            faults=[_without_folders(fault, {option: path}) for fault in reading.faults],
            questions=[replace(each, where=_without_folders(each.where, {option: path})) for each in reading.questions],
        )

    def load_match(self, path: Path) -> ua.Match:
        for source in self._extra.values():
            with suppress(ua.SaveError):
                return ua.Match.load(path, game=source)
        return ua.Match.load(path)

    def _source(self, name: str) -> str:
        if name not in self._sources:
            raise RequestError(404, "not_found", f"There is no game {name!r}. {did_you_mean(name, self._sources)}")
        return self._sources[name]

    def _maker(self, name: str) -> Any:
        return find(GAMES, self._source(name))

    def _entry(self, name: str) -> GameEntry:
        maker = self._maker(name)
        return GameEntry(
            name=name,
            title=getattr(maker, "title", name),
            summary=_summary(maker),
            options=_as_offered(ua.game_options(self._source(name))),
            rule_pages=[f"/games/{name}/rules/{page.name}" for page in self.rule_pages(name)],
            screens=f"/games/{name}/screens/index.js" if self.screens(name) else None,
            featured="Your game" if name in self._extra else "The campaign" if name == defaults.GAME else None,
            lesson=getattr(maker, "lesson", {}).get("summary"),
            editor=f"/games/{name}/screens/editor/index.js" if hasattr(maker, "workshop") else None,
            review=has_judge(name),
        )


def _summary(maker: Any) -> str:
    return " ".join(inspect.cleandoc(maker.__doc__ or "").partition("\n\n")[0].split())


def _limits(maker: Any) -> dict[str, Limit]:
    """A policy whose time cannot be capped is offered only as it comes."""
    taken = options_schema(maker).get("properties", {})
    return {key: limit for key, limit in LIMITS.items() if key in taken and "seconds" in taken}


def _require_within(limits: dict[str, Limit], name: str, key: str, value: Any) -> None:
    if key not in limits:
        advice = did_you_mean(key, limits) if limits else "Give its name alone."
        raise OptionError(f"The server does not let {name} take {quoted(key)}. {advice}")
    limit = limits[key]
    whole = limit.type == "integer"
    if type(value) not in ((int,) if whole else (int, float)) or not limit.minimum <= value <= limit.maximum:
        wanted = f"a {'whole ' * whole}number from {limit.minimum:g} to {limit.maximum:,g}"
        raise OptionError(f"{key} must be {wanted}, not {quoted(str(value))}.")


def _as_offered(schema: dict[str, Any]) -> dict[str, Any]:
    """The options' schema for the browser, which uploads a data folder as one file."""
    options = schema.get("properties", {})
    note = {"format": "file-path", "description": "Your own data: a .zip of its folder, or one .toml file."}
    folders = {key: option | note for key, option in options.items() if option.get("format") == "directory-path"}
    return schema | {"properties": options | folders}


def _without_folders(message: str, paths: dict[str, Path]) -> str:
    for path in paths.values():
        message = message.replace(str(path), path.name)
    return message


def as_file(folder: Path, name: str, content: bytes) -> Path:
    """Write an upload into `folder`. It keeps a safe form of its name, for its extension and for messages."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / _plain(name)
    path.write_bytes(content)
    return path


def as_folder(parent: Path, name: str, content: bytes) -> Path:
    """Write an upload as a data folder: a .zip's files without their folders, or else the one file."""
    if not name.lower().endswith(".zip"):
        return as_file(parent / "upload", name, content).parent
    try:
        members = _members(content, _plain(name))
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise OptionError(f"{_plain(name)} cannot be unpacked. Zip the folder again, without a password.") from None
    folder = parent / _plain(name)
    folder.mkdir(parents=True)
    for member, data in members.items():
        as_file(folder, member, data)
    return folder


def _members(content: bytes, name: str) -> dict[str, bytes]:
    members: dict[str, bytes] = {}
    with ZipFile(BytesIO(content)) as archive:
        for entry in archive.infolist():
            member = PurePosixPath(entry.filename.replace("\\", "/")).name
            if entry.filename.endswith(("/", "\\")) or member.startswith("."):
                continue
            if _plain(member) in members or len(members) == MOST_FILES:
                raise OptionError(f"{name} has a name twice, or over {MOST_FILES} files. Zip only the data's folder.")
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            # One byte too many is enough for the reader to refuse it.
            with archive.open(entry) as file:
                members[_plain(member)] = file.read(MOST_BYTES + 1)
    return members


def _plain(name: str) -> str:
    return re.sub(r"[^\w. -]", "_", name)[-60:].strip(". ") or "file"
