"""The bodies of requests and responses, as /openapi.json publishes them."""

import re
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field

from umpire_ai import Board, Choice, Coaching, Event, Group

Whole = Annotated[int, Field(strict=True, ge=0, lt=2**31)]
Word = Annotated[str, Field(min_length=1, max_length=200)]
UndoCost = Literal["none", "silent", "free", "forced", "consent"]
ErrorCode = Literal[
    "busy",
    "failed",
    "forbidden",
    "illegal_action",
    "invalid",
    "malformed",
    "no_token",
    "no_undo",
    "not_found",
    "not_over",
    "save",
    "stale",
    "too_large",
    "undo_needs_consent",
    "undo_needs_force",
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Answer(BaseModel):
    """A response. Its schema allows further keys, so that a generated client survives their addition."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Problem(Answer):
    error: ErrorCode
    message: str


class GameEntry(Answer):
    name: str
    title: str
    summary: str
    options: dict[str, Any]
    """A JSON Schema. An option of the format `file-path` is given in `files`."""
    rule_pages: list[str]
    """Addresses of HTML pages."""
    screens: str | None
    """The address of the game's own ES module."""
    editor: str | None = None
    """The address of the ES module that offers and edits its scenarios."""
    review: bool = False
    """Its matches can have an after-action review."""
    featured: str | None = None
    """The heading under which the start page leads with it, if it does."""
    lesson: str | None = None
    """What its lesson teaches, if it has one."""


class Limit(Answer):
    """The values that a request may give to an opponent's option, as JSON Schema."""

    type: Literal["integer", "number"]
    minimum: float
    maximum: float


class Opponent(Answer):
    name: str
    summary: str
    level: bool
    """It is a difficulty level, meant for people."""
    options: dict[str, Limit] = {}
    """Those that may follow its name, as in `search:playouts=200,seconds=1`."""


class Catalogue(Answer):
    games: list[GameEntry]
    opponents: list[Opponent]
    default_game: str
    default_opponent: str


class RulePart(Answer):
    heading: str
    text: str


class Rule(Answer):
    id: str
    section: str
    parts: list[RulePart]


def _only_base_64(text: Any) -> Any:
    if isinstance(text, str) and not re.fullmatch(r"[A-Za-z0-9+/=\s]*", text):
        raise ValueError("it must be in base 64")
    return text


class Upload(Body):
    name: Word
    content: Annotated[Base64Bytes, BeforeValidator(_only_base_64)]


class Settings(Body):
    options: dict[str, Any] = {}
    files: dict[str, Upload] = {}
    """By option."""


class NewMatch(Settings):
    game: Word
    players: list[Word | None] | None = None
    """By seat: an opponent's name with any options, or null for a person. By default a person has the first seat."""
    seed: int | None = None
    """A number, or its digits as a string. By default, 128 random bits."""
    key: Word | None = None
    """Any text that is new for each match. A request that repeats it gets the same match."""
    lesson: bool = False
    """Start the game's lesson, which settles the options and the players."""


class NewForce(Settings):
    points: Annotated[int, Field(strict=True, ge=1, le=10_000)]
    sector: Word
    seed: int | None = None
    """A number, or its digits as a string. Without one, each request gives a new force."""


class Force(Answer):
    budget: int
    spent: int
    archetype: str
    platoons: list[dict[str, Any]]
    """Each has its `type`, `name`, `points`, `armour`, `weapons` and the other keys that docs/library.md lists."""


class SeatEntry(Answer):
    name: str
    player: str | None
    token: str | None
    """For a person's seat, even while the computer plays it, and for every seat of a match with no person.

    Its link is `/?token=...`."""
    conceded: bool = False


class MatchEntry(Answer):
    id: str
    file: str
    saved_at: float
    """In seconds since 1970."""
    game: str = ""
    title: str = ""
    over: bool = False
    winners: list[int] = []
    retry: bool = False
    """It is a second try from the middle of another match, and so not a fresh game."""
    seats: list[SeatEntry] = []
    fault: str | None = None
    """Why the save cannot be opened."""


class MatchList(Answer):
    matches: list[MatchEntry]
    total: int


class Order(Body):
    decision: Whole
    """The decision that it answers."""
    action: Whole
    revision: Word | None = None
    """If given, it must be the present one. An undo in another window brings a decision's number back."""
    implied: bool = False
    """The front-end gives it unasked, so an undo should take it back together with the order before it."""


class GroupOrder(Body):
    revision: Word
    units: Annotated[list[Word], Field(min_length=1, max_length=200)]
    """Some of the `units` of the standing's `group`."""
    place: Word
    """The hex to make for, or the id of the counter to fire at."""


class Delegation(Body):
    decision: Whole
    span: Word
    """A key of the board's `spans`, or `decision` for this one, or `game` for all that are left."""
    revision: Word | None = None


class Undo(Body):
    revision: Word
    force: bool = False


class Wish(Body):
    revision: Word


class Consent(Body):
    revision: Word
    agree: bool


class Player(Body):
    player: Word | None
    """An opponent's name with any options, or null for a person."""


class Submission(Body):
    revision: Word
    form: Word
    data: Any


class Hint(Answer):
    decision: int
    actions: list[int]
    """One action, or the picking of a unit and then its order."""
    text: str


class Verification(Answer):
    seal_ok: bool
    replayed: bool
    matches: bool | None
    reason: str
    solver_agrees: bool | None


class UndoRequest(Answer):
    seat: int
    """Who asks. This seat's last `match_undo` event of the stage `asked` says what would go."""
    waiting_for: list[int]


class Standing(Answer):
    """All that one seat may know."""

    game: str
    seat: int
    seats: list[str]
    players: list[str | None]
    to_move: int
    """-1 once the game is over."""
    decision: int
    """How many decisions this seat has made."""
    status: Literal["yours", "thinking", "waiting", "over"]
    """Who must act: this seat, the computer, another person, or nobody."""
    delegated: str | None
    """The span that the computer is playing for this seat."""
    fault: str | None
    """Why play has stalled. The server tries again when it is next asked."""
    undo: UndoCost
    """`silent` is a free undo of a decision that told nothing, such as picking a unit. `consent` must be asked for."""
    undo_request: UndoRequest | None
    """While there is one, the computer does not play."""
    revision: str
    """It changes when anything else here does."""
    board: Board
    first_event: int
    """The place of `events` in the seat's journal: 0 without a cursor, or if an undo has outdated it."""
    events: list[Event]
    moments: list[int]
    """The journal's length after each of the steps that gave `events`."""
    cursor: str
    """Pass it back to get only later events."""
    group: Group | None
    """The units that may be given one order together."""
    instead: list[Choice]
    """With a `group`, if a unit has just been picked: the other choices that there are once it is put down."""
    coaching: Coaching | None
    """In a lesson, what the coach says now."""


class GroupStanding(Standing):
    ordered: list[str]
    """The units that carried out the order."""
    onward: list[str]
    """Those that are still on their way to the hex."""
    notes: list[str]
    """A sentence on each unit that did not carry it out, and on why it stopped, if it did."""


class FileToRead(Settings):
    answers: dict[str, str] = {}
    """A choice for each question that has been answered, by the question's id."""


class FileColumn(Answer):
    name: str
    label: str
    editable: bool
    """It is a column of the file. The others are worked out from those."""
    numeric: bool
    once: bool
    """It has one value for the whole table."""
    choices: dict[str, str]
    """If there are any, the only values that it may have, with their labels."""
    suggestions: list[str]


class FileRow(Answer):
    line: int
    """In the file; 0 if that is not known."""
    cells: dict[str, str]
    """By column."""
    defaults: dict[str, str]
    """What an empty cell is taken as."""
    faults: list[str]


class FileQuestion(Answer):
    id: str
    where: str
    text: str
    choices: dict[str, str]
    """The possible answers, with their labels."""
    answer: str | None
    """Null while the question is open."""


class FileReading(Answer):
    columns: list[FileColumn]
    """Empty if the file cannot be read at all."""
    rows: list[FileRow]
    summary: str
    questions: list[FileQuestion]
    faults: list[str]
    """Those that are no one row's."""
    notes: list[str]
    ready: bool
    """No question is open and nothing is at fault. The editable columns, as a CSV file, can then start a match."""
