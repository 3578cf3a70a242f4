"""The prompt of `umpire play`: orders, and the commands that go with them."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice

from rich.text import Text

import umpire_ai as ua
from umpire_ai import defaults
from umpire_ai.cli.arguments import assignments, seat_named
from umpire_ai.cli.drawing import board_lines
from umpire_ai.cli.drawing.sidebar import sidebar_lines, terms_lines
from umpire_ai.cli.drawing.text import line, wrapped
from umpire_ai.cli.interactive.menu import InputError, choice_for, find_counter, find_hex, list_lines, look_at
from umpire_ai.cli.interactive.session import WHOLE_GAME, Session
from umpire_ai.cli.output.terminal import reasons_in
from umpire_ai.files.glossary import read_glossary
from umpire_ai.kernel.board import Board
from umpire_ai.kernel.errors import FormError, IllegalActionError, OptionError, did_you_mean
from umpire_ai.match.advice import REASONS
from umpire_ai.match.groups import group_of
from umpire_ai.match.players import seat_phrase

_JOURNAL_TAIL = 40
_LONGEST_PLACE = 8  # words
_MISTAKES = (InputError, FormError, IllegalActionError, OptionError, ua.UndoError)
_HELP = (
    ("3", "take the choice with that number"),
    ("F7", "take that hex's choice, or that of the counter in it"),
    ("Aa", "take that counter's choice"),
    ("Aa F7", "several inputs on a line; it stops at the first that fails"),
    ("all F7", "every platoon that still awaits orders deploys at that hex, or moves towards it"),
    ("all ga", "every platoon that can fires at that enemy; all Ta,Tb ga names them"),
    ("done", "end this step"),
    ("list", "every choice, with its number and hint"),
    ("look F7", "the terrain, counters and odds there; or look Aa"),
    ("what pinned", "what a term means; what alone lists them"),
    ("map", "the whole map; map F7 centres the screen on a hex or a place"),
    ("goal", "every way to win or lose, and how each stands"),
    ("forces", "every counter and panel"),
    ("journal", f"the last {_JOURNAL_TAIL} rulings; or journal 100, journal all"),
    ("hint", "suggest an order, knowing only what you know"),
    ("why", "the enemy's reasons for its orders in the last battle"),
    ("auto", "doctrine makes this one decision"),
    ("auto SPAN", "doctrine plays the rest of the {spans}"),
    ("undo", "take back your last decision; undo force, once you have seen dice"),
    ("away SEAT", "the computer plays for someone who has left; back SEAT ends that"),
    ("concede", "give up the game"),
    ("form", "what you can fill in; then form NAME key=value"),
    ("Enter", "draw the screen again"),
    ("quit", "stop; every decision is already saved"),
)


class Prompt:
    """Asks the people of a session for their decisions."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.terminal = session.terminal
        self._words: deque[str] = deque()
        self._centred: tuple[Board, str] | None = None
        """The board on which `map HEX` was typed, and the hex."""
        self._displaying = False
        """A list or the like is on the screen, which a short answer must not replace."""
        self._commands: dict[str, Callable[[Board], None]] = {
            "all": self._all,
            "auto": self._auto,
            "away": self._away,
            "back": self._back,
            "concede": self._concede,
            "forces": self._forces,
            "form": self._form,
            "goal": self._goal,
            "help": self._help,
            "hint": self._hint,
            "journal": self._journal,
            "list": self._list,
            "look": self._look,
            "map": self._map,
            "quit": self._quit,
            "undo": self._undo,
            "what": self._what,
            "why": self._why,
        }

    def run(self) -> None:
        """Play to the end of the game. Raises EOFError if the person leaves sooner."""
        while self._play_on():
            if self.session.must_change_seats:
                self._words.clear()
                if not self.session.change_seats():
                    continue
            if self.session.match.undo_request:
                self._answer_undo()
                continue
            board = self.session.board
            if not self._words:
                self._read(board)
                continue
            try:
                self._obey(self._words.popleft(), board)
            except _MISTAKES as mistake:
                self._refuse(mistake)

    def _play_on(self) -> bool:
        """Whether there is still a decision to ask for."""
        self.session.play_on()
        return not self.session.match.state.is_over

    def _refuse(self, mistake: Exception) -> None:
        self._words.clear()
        self.session.tell(str(mistake))

    def _read(self, board: Board) -> None:
        session = self.session
        if session.stale or (self.terminal.live and not self._displaying):
            focus = self._centred[1] if self._centred and self._centred[0] == board else None
            session.coach()
            session.screen.frame(board, session.take_news(), focus)
            session.stale = self._displaying = False
        else:
            self.terminal.narrate(session.take_news())
        self._words += session.screen.ask(f"{session.match.game.seats[session.seat]}> ").split()
        if not self._words and self.terminal.live:
            session.stale = True

    def _obey(self, word: str, board: Board) -> None:
        name = {"?": "help", "exit": "quit"}.get(word.lower(), word.lower())
        if name in self._commands:
            self._commands[name](board)
            return
        choice = choice_for(board, word, self._commands)
        if not choice.confirm or self._confirmed(choice.label, choice.warning):
            self.session.apply(choice.action)

    def _confirmed(self, label: str, warning: str = "") -> bool:
        """Ask yes or no, unless the answer followed on the same line. A command counts as no, and is then obeyed."""
        if not self._words or self._words[0].lower() not in ("y", "yes", "n", "no"):
            if warning:
                self.terminal.show(wrapped(line((warning, "yellow")), self.terminal.width))
            self._words = deque(self.terminal.ask(f"{label.rstrip('.')}: are you sure? (yes/no) ").split())
        answer = self._words[0].lower() if self._words else ""
        if answer in ("y", "yes"):
            self._words.popleft()
            return True
        if answer not in self._commands:
            self._words.clear()
        self.session.tell("Not done.")
        return False

    def _argument(self) -> str:
        """The next word, unless it is another command."""
        return self._words.popleft() if self._words and self._words[0].lower() not in self._commands else ""

    def _place(self, board: Board) -> str:
        """The next word, or the next few if they are the name of a place."""
        for count in range(min(len(self._words), _LONGEST_PLACE), 1, -1):
            if find_hex(board, " ".join(islice(self._words, count))):
                return " ".join(self._words.popleft() for _ in range(count))
        return self._argument()

    def _display(self, blocks: Sequence[list[Text]]) -> None:
        """Show something long, and leave it on the screen."""
        news = [self.terminal.lines_of(event) for event in self.session.take_news()]
        self.session.screen.page([*news, *blocks])
        if self.terminal.live:
            self.session.stale, self._displaying = False, True

    def _auto(self, board: Board) -> None:
        word = "" if self._words and self._words[0].isdigit() else self._argument().lower()
        spans = {name.lower(): name for name in (*board.spans, WHOLE_GAME)}
        if not word:
            self.session.delegate_one()
        elif word in spans:
            self.session.delegate(spans[word], board.spans.get(spans[word], ""))
        else:
            raise InputError(f"No {word[:20]} is under way. Type auto, or auto and one of: {', '.join(spans)}.")

    def _hint(self, board: Board) -> None:
        with self.terminal.busy("Thinking"):
            hint = self.session.match.hint(defaults.OPPONENT)
        self.session.tell(f"Hint: {hint.text}")

    def _why(self, board: Board) -> None:
        told = [event for event in self.session.match.journal(self.session.seat) if event.kind == REASONS]
        seats = self.session.match.game.seats
        if self.session.match.players[-1] is None:
            raise InputError(f"Reasons are kept only when the computer plays {seat_phrase(seats[-1])}.")
        if not told:
            raise InputError("The enemy's reasons are secret until the debrief, when the battle ends.")
        # Each rival may have fought since this seat did.
        self._display([self.terminal.lines_of(event) for each in told[1 - len(seats) :] for event in reasons_in(each)])

    def _undo(self, board: Board) -> None:
        word = self._argument().lower()
        if word not in ("", "force"):
            raise InputError("Type undo, or undo force.")
        try:
            undone = self.session.undo(force=bool(word))
        except ua.UndoNeedsForceError as reason:
            raise InputError(f"{reason} Type undo force; the same orders will get the same rolls.") from None
        if undone:
            self.session.tell("Undone.")

    def _answer_undo(self) -> None:
        session = self.session
        news = [event for event in session.take_news() if event.data.get("stage") != "asked"]
        request = [event for event in session.match.journal(session.seat) if event.data.get("stage") == "asked"][-1]
        session.screen.page([self.terminal.lines_of(event) for event in (*news, request)])
        session.screen.typed_ahead = answer = ""
        while answer not in ("y", "yes", "n", "no", "quit"):
            answer = self.terminal.ask("Do you agree to the undo? (yes/no) ").strip().lower()
        if answer == "quit":
            raise EOFError
        session.answer_undo(answer in ("y", "yes"))

    def _all(self, board: Board) -> None:
        group, word = group_of(self.session.view), self._place(board)
        if group is None:
            raise InputError("No order can be given to several units now.")
        named, word = (word.split(","), self._place(board)) if "," in word else ([], word)
        units = [counter.id if (counter := find_counter(board, each)) else each[:20] for each in named if each]
        cell, counter = find_hex(board, word), find_counter(board, word)
        place = counter and counter.id if group.verb == "fire" else cell.label if cell else counter and counter.hex
        if not place:
            raise InputError(f"Type all and {'an enemy, as in all ga' if group.verb == 'fire' else 'a hex'}.")
        able = group.targets.get(place, group.units)
        units = units or [unit for unit in able if unit not in group.resting]
        if not units:
            raise InputError(f"Name those who are to do it, as in: all {','.join(able[:2])}, {place}")
        self.session.order_group(units, place)

    def _away(self, board: Board) -> None:
        seat = self._seat_among(self.session.people, "away", "is not being played by a person")
        if self.session.people == [seat]:
            raise InputError("Nobody would be left to play. To hand over the rest, type auto game.")
        self.session.set_player(seat, person=False)

    def _back(self, board: Board) -> None:
        away = [seat for seat in self.session.match.owners if seat not in self.session.people]
        self.session.set_player(self._seat_among(away, "back", "is not away"), person=True)

    def _seat_among(self, allowed: list[int], command: str, otherwise: str) -> int:
        seats = self.session.match.game.seats
        if not (word := self._argument()):
            raise InputError(f"Type {command} and a seat: {', '.join(seats)}.")
        if (seat := seat_named(word, seats)) not in allowed:
            raise InputError(f"The seat of {seat_phrase(seats[seat])} {otherwise}.")
        return seat

    def _concede(self, board: Board) -> None:
        if self._confirmed("Concede the game, which cannot be undone"):
            self.session.match.concede(self.session.seat)
            self.session.stale = True

    def _form(self, board: Board) -> None:
        if not board.forms:
            raise InputError("There is no form to fill in now.")
        name = self._words.popleft() if self._words else ""
        if name and name not in board.forms:
            raise InputError(f"There is no form {name[:20]!r}. {did_you_mean(name, board.forms)}")
        if not self._words and (not name or board.forms[name].get("required")):
            self.session.tell(*(_form_usage(board, each) for each in board.forms if name in ("", each)))
            return
        settings = _settings(" ".join(self._words))
        self._words.clear()
        self.session.match.submit(self.session.seat, name, assignments(settings, board.forms[name]))
        self.session.stale = True

    def _look(self, board: Board) -> None:
        if not (word := self._place(board)):
            raise InputError("Say what to look at: a hex, a counter's id or a choice's number.")
        self.session.tell(*look_at(board, word))

    def _what(self, board: Board) -> None:
        terms = read_glossary(getattr(self.session.match.game, "glossary", ()))
        asked = " ".join(self._words).lower().removeprefix("is ").rstrip("?")
        self._words.clear()
        found = [term for term in terms if asked in map(str.lower, term.spellings)]
        listing = f"Type what and one of: {', '.join(term.name for term in terms)}." if terms else "This game has none."
        told = [f"{term.name}: {term.means} [{', '.join(term.rules)}]" for term in found]
        self.session.tell(*told or [f"There is no term {asked[:30]!r}. {listing}" if asked else listing])

    def _map(self, board: Board) -> None:
        word = self._place(board)
        counter = find_counter(board, word)
        cell = find_hex(board, (counter.hex or "") if counter else word)
        if word and cell is None:
            raise InputError(f"There is no {word[:20]!r} on the map.")
        if cell and self.terminal.live:
            self._centred, self.session.stale = (board, cell.label), True
        else:
            focus = cell.label if cell else None
            self._display([board_lines(board, self.terminal.width, pens=self.terminal.pens, focus=focus)])

    def _forces(self, board: Board) -> None:
        self._display([sidebar_lines(board, self.terminal.width)])

    def _goal(self, board: Board) -> None:
        if board.victory is None:
            raise InputError("This game does not say how it is won. See its rules.")
        self._display([terms_lines(board, self.terminal.width)])

    def _list(self, board: Board) -> None:
        self._display([list_lines(board, self.terminal.width)])

    def _journal(self, board: Board) -> None:
        word = self._argument().lower() or str(_JOURNAL_TAIL)
        if not re.fullmatch("all|[1-9][0-9]{0,8}", word):
            raise InputError("Type journal, journal all, or journal and how many rulings you want.")
        events = self.session.match.journal(self.session.seat)
        self._display([self.terminal.lines_of(event) for event in events[0 if word == "all" else -int(word) :]])

    def _help(self, board: Board) -> None:
        spans = " or ".join((*board.spans, WHOLE_GAME))
        entries = (line((f"  {words:<12}", "bold cyan"), does.format(spans=spans)) for words, does in _HELP)
        self._display([wrapped(entry, self.terminal.width, hang=14) for entry in entries])

    def _quit(self, board: Board) -> None:
        raise EOFError


def _form_usage(board: Board, name: str) -> str:
    schema = board.forms[name]
    fields = "".join(f" {key}=..." for key in schema.get("properties", {}))
    return f"form {name}{fields}  {schema.get('description', '')}".rstrip()


def _settings(text: str) -> list[str]:
    """`key=value` pairs, whose values may hold spaces and need no quotes."""
    pairs = re.findall(r"""\w+=(?:"[^"]*"|'[^']*')(?=\s|$)|\S.*?(?=\s+\w+=|$)""", text)
    return [re.sub(r"""^(\w+=)(["'])(.*)\2$""", r"\1\3", pair) for pair in pairs]
