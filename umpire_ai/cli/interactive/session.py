"""A match at the terminal: who is asked next, what each person has yet to read, and what is played for them."""

from collections import defaultdict
from functools import cached_property

import umpire_ai as ua
from umpire_ai.cli.arguments import people
from umpire_ai.cli.interactive.menu import menu_board
from umpire_ai.cli.interactive.screen import Screen
from umpire_ai.cli.output.terminal import Terminal, reply
from umpire_ai.kernel.board import Board
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Policy, View
from umpire_ai.match.advice import only_choice, span_handed_over
from umpire_ai.match.groups import order_group
from umpire_ai.match.match import plays_alone
from umpire_ai.match.players import for_a_person, seat_title, stand_in_for

WHOLE_GAME = "game"
"""The span that every game has."""

_RECAP = 12


class Session:
    """Plays on until a person must decide, and keeps each person's unread news."""

    def __init__(self, match: ua.Match, terminal: Terminal, resumed: bool = False) -> None:
        self.match = match
        self.terminal = terminal
        self.screen = Screen(terminal)
        self.seat = min(self.people or match.owners, default=0)
        """The person at the keyboard."""
        self.stale = True
        """The screen no longer shows the decision to be made."""
        self._seated = len(self.people) < 2
        self._read = {seat: self._recap_start(seat) if resumed else 0 for seat in range(len(match.players))}
        self._news: dict[int, list[Event]] = defaultdict(list)
        self._delegated: dict[int, tuple[str, str]] = {}

    def _recap_start(self, seat: int) -> int:
        return max(len(self.match.journal(seat)) - _RECAP, 0)

    @property
    def people(self) -> list[int]:
        return people(self.match)

    @cached_property
    def _stand_in_name(self) -> str:
        return stand_in_for(self.match.game)

    @cached_property
    def _stand_in(self) -> Policy:
        return for_a_person(self._stand_in_name, 0)

    @property
    def awaited(self) -> int:
        """The person who must answer next."""
        request = self.match.undo_request
        return request.waiting_for[0] if request else self.match.state.to_move

    @property
    def view(self) -> View:
        return self.match.state.view(self.seat)

    @property
    def board(self) -> Board:
        return menu_board(self.view)

    @property
    def must_change_seats(self) -> bool:
        return not self._seated or self.awaited != self.seat

    def greet(self, sentence: str) -> None:
        """Tell every person something, after the news that they start with."""
        for seat in self._read:
            self._collect(seat)
            self._news[seat].append(reply(sentence))

    def tell(self, *sentences: str) -> None:
        """Answer the person, after whatever the umpire has said so far."""
        self._collect(self.seat)
        self._news[self.seat] += map(reply, sentences)

    def coach(self) -> None:
        """In a lesson, add what the coach says to the news."""
        if said := self.match.coaching(self.seat):
            order = [] if said.action is None else [f"Choose: {self.view.describe(said.action)}."]
            self.tell(" ".join(filter(None, ["Coach:", said.news, said.advice, *order])))

    def take_news(self) -> list[Event]:
        """What the person has not yet read; nothing, until it is known who is at the keyboard."""
        if not self._seated and not self.match.state.is_over:
            return []
        self._collect(self.seat)
        return self._news.pop(self.seat, [])

    def _collect(self, seat: int) -> None:
        journal = self.match.journal(seat)
        self._news[seat] += journal[self._read[seat] :]
        self._read[seat] = len(journal)

    def apply(self, action: int, handed_over: bool = False) -> None:
        told = len(self.match.journal(self.seat))
        self.match.apply(action, handed_over=handed_over)
        if span := span_handed_over(self.match.journal(self.seat)[told:]):
            self._delegated[self.seat] = span, self.view.board().spans.get(span, "")
        self.stale = True

    def order_group(self, units: list[str], place: str) -> None:
        self.tell(*order_group(self.match, self.seat, units, place).notes)
        self.stale = True

    def play_on(self) -> None:
        """Take every decision that needs no person."""
        if self._take_one():
            self.stale = True
            with self.terminal.busy("Playing on"):
                while self._take_one():
                    pass

    def _take_one(self) -> bool:
        state = self.match.state
        if state.is_over or self.match.undo_request:
            return False
        if state.to_move not in self.people:
            self.match.step()
            return True
        only = only_choice(state) if plays_alone(self.match) else None
        action = self._delegated_action(state.view(state.to_move)) if only is None else only
        if action is not None:
            self.match.apply(action, handed_over=only is None)
        return action is not None

    def _delegated_action(self, view: View) -> int | None:
        if view.seat not in self._delegated:
            return None
        span, value = self._delegated[view.seat]
        if span == WHOLE_GAME or view.board().spans.get(span) == value:
            return self._stand_in.act(view)
        del self._delegated[view.seat]
        return None

    def delegate_one(self) -> None:
        """Let the stand-in make this one decision, and say why it chose so."""
        view = self.view
        action = self._stand_in.act(view)
        explain = getattr(self._stand_in, "explain", None)
        why = explain(view, action) if explain else ""
        sentence = view.describe(action).rstrip(".")
        # An explanation may begin by naming the order.
        told = why if why.startswith(sentence) else f"{sentence}. {why}".strip()
        self.tell(f"{self._stand_in_name.capitalize()} chose: {told}")
        self.apply(action, handed_over=True)

    def delegate(self, span: str, value: str) -> None:
        """Let the stand-in decide for this person while `span` keeps its `value`."""
        action = self._stand_in.act(self.view)
        self.tell(f"{self._stand_in_name.capitalize()} plays the rest of the {span}.")
        self._delegated[self.seat] = span, value
        self.apply(action, handed_over=True)

    def undo(self, force: bool) -> bool:
        """Go back to the person's last real choice. Returns False if other people must first agree."""
        alone = plays_alone(self.match)
        if self.match.undo_cost(self.seat, choices_only=alone) == "consent":
            self.match.ask_undo(self.seat)
            return False
        self._collect(self.seat)
        self.match.undo(self.seat, force=force, choices_only=alone)
        self._forget_undone()
        return True

    def answer_undo(self, agree: bool) -> None:
        journals = {seat: self.match.journal(seat) for seat in self._read}
        self.match.answer_undo(self.seat, agree)
        if agree and self.match.undo_request is None:
            self._delegated.clear()
            for seat, old in journals.items():
                pairs = enumerate(zip(old, self.match.journal(seat), strict=False))
                self._read[seat] = next((n for n, (a, b) in pairs if a != b and n < self._read[seat]), self._read[seat])
            self._news.clear()
            self._forget_undone()
        self.stale = True

    def _forget_undone(self) -> None:
        self._delegated.pop(self.seat, None)
        self._news.pop(self.seat, None)
        self._read = {seat: min(read, len(self.match.journal(seat))) for seat, read in self._read.items()}
        self.screen.forget()
        self.stale = True

    def set_player(self, seat: int, person: bool) -> None:
        """Give the seat to a person, or to the stand-in."""
        self.match.set_player(seat, None if person else self._stand_in_name)
        self._delegated.pop(seat, None)
        self.stale = True

    def change_seats(self) -> bool:
        """Hot seat: let one person read their news, then hide it from the next. False if the next is away."""
        seat = self.awaited
        name = seat_title(self.match.game.seats[seat])
        if self._seated:
            self.screen.page([self.terminal.lines_of(event) for event in self.take_news()], then="hand-over")
            if self.screen.typed_ahead.lower() != "quit":
                self.screen.typed_ahead = ""
        task = "to answer" if self.match.undo_request else "to play"
        if self.terminal.live:
            if self._seated:
                self.terminal.wipe()
            self._seated = False
            ready = f"{name} {task}. Press Enter when only they can see, or type away if they have left. "
            answer = self.screen.ask(ready).strip().lower()
            if answer == "quit":
                raise EOFError
            if answer == "away":
                self.set_player(seat, person=False)
                return False
        else:
            self.terminal.say(f"{name} {task}.")
        self.seat, self._seated, self.stale = seat, True, True
        self.screen.forget()
        return True
