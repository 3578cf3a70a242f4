"""One open match on the server: people's orders, and the computer's play between them."""

import json
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, NamedTuple

import umpire_ai as ua
from umpire_ai.match.advice import only_choice, span_handed_over
from umpire_ai.match.groups import Report, instead_of_pick, order_group
from umpire_ai.match.match import plays_alone
from umpire_ai.match.players import Conceded, Waiting
from umpire_ai.match.undo import UndoCost
from umpire_ai.web import ai_pool
from umpire_ai.web.errors import RequestError


class Cursors:
    """One seat's cursors. A cursor is a place in the journal and a digest of all before it, so an undo shows."""

    def __init__(self) -> None:
        self._journal: list[ua.Event] = []
        self._digests = [""]

    def follow(self, journal: list[ua.Event]) -> None:
        known = min(len(journal), len(self._journal))
        if journal[:known] != self._journal[:known]:
            known = next(place for place in range(known) if journal[place] != self._journal[place])
        del self._digests[known + 1 :]
        for event in journal[known:]:
            text = json.dumps([self._digests[-1], event.text, event.rolls])
            self._digests.append(sha256(text.encode("ascii")).hexdigest()[:16])
        self._journal = journal

    @property
    def latest(self) -> str:
        return self._at(len(self._journal))

    def place_of(self, cursor: str) -> int:
        """How many events the cursor has seen; 0 if it does not fit the journal as it now is."""
        count = cursor.partition("-")[0]
        place = int(count) if count.isascii() and count.isdigit() else 0
        return place if place <= len(self._journal) and self._at(place) == cursor else 0

    def _at(self, place: int) -> str:
        return f"{place}-{self._digests[place]}"


ONE_DECISION: Final = "decision"
WHOLE_GAME: Final = "game"
RETRY_SECONDS = 5.0
UNWATCHED_SECONDS = 30.0
"""A match with no person pauses when nobody has asked about it for so long."""

_log = logging.getLogger("umpire_ai.web")


class Handover(NamedTuple):
    """The computer plays for a person while the board's `span` keeps its `value`."""

    span: str
    value: str | None


def stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size


def may_be_held(match: ua.Match, seat: int) -> bool:
    """Whether the seat has a token. A match with no person can be watched from any seat."""
    return seat in match.owners or not match.owners


class LiveMatch:
    """A match that the server has open. Use it inside `visit`. The lock is not held while a worker thinks."""

    def __init__(self, path: Path, load: Callable[[Path], ua.Match], pool: ai_pool.AiPool) -> None:
        self.path = path
        self.listeners: set[Callable[[], object]] = set()
        """Called, in any thread, after each change."""
        self.handovers: dict[int, Handover] = {}
        self.fault: str | None = None
        self.cursors: defaultdict[int, Cursors] = defaultdict(Cursors)
        self._load = load
        self._pool = pool
        self._lock = threading.RLock()
        self._match: ua.Match | None = None
        self._stamp: tuple[int, int] | None = None
        self._changes = 0
        self._driving = False
        self._retry_at = 0.0
        self._visited_at = 0.0
        self._waiting = Waiting()

    @property
    def match(self) -> ua.Match:
        assert self._match is not None
        return self._match

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.match.players) if player is None]

    @property
    def computer_to_move(self) -> bool:
        state = self.match.state
        if state.is_over or self.match.undo_request:
            return False
        return state.to_move not in self.people or state.to_move in self.handovers

    def awaits(self, seat: int) -> bool:
        """Whether the seat's decisions are asked of a person."""
        return seat in self.people and seat not in self.handovers

    def is_away(self, seat: int) -> bool:
        """Whether the host has given this person's seat to the computer."""
        match = self.match
        return seat in match.owners and seat not in (*self.people, *match.conceded) and not match.state.is_over

    @contextmanager
    def visit(self, seat: int | None = None) -> Iterator[ua.Match]:
        """Lock the match and bring it up to date with its save. Afterwards the computer plays, if it is to move.

        `seat` is the one whose token asks. A watcher's token lapses if the save has since been given a person.
        """
        with self._lock:
            self._refresh()
            if seat is not None and not may_be_held(self.match, seat):
                raise RequestError(403, "forbidden", "A person now plays in this match, so this seat is secret.")
            self._visited_at = time.monotonic()
            with self.match.guarded():
                yield self.match
            if self.computer_to_move and not self._driving and time.monotonic() >= self._retry_at:
                self._driving = True
                threading.Thread(target=self._drive, daemon=True).start()

    def has_given(self, seat: int, decision: int, action: int) -> bool:
        if decision >= self.match.state.view(seat).decision:
            return False
        return [each.action for each in self.match.decisions if each.seat == seat][decision : decision + 1] == [action]

    def act(self, seat: int, decision: int, action: int, implied: bool) -> None:
        if action not in self.awaited_view(seat, decision).legal_actions():
            raise ua.IllegalActionError(f"Action {action} is not legal now. Choose one from the board's choices.")
        self._waiting = Waiting()
        told = len(self.match.journal(seat))
        with self._changing():
            self.match.apply(action, implied=implied)
            if span := span_handed_over(self.match.journal(seat)[told:]):
                self.handovers[seat] = Handover(span, self.match.state.view(seat).board().spans.get(span, ""))

    def order_group(self, seat: int, units: list[str], place: str) -> Report:
        self._require_turn(seat)
        self._waiting = Waiting()
        with self._changing():
            return order_group(self.match, seat, units, place)

    def put_down(self, seat: int) -> None:
        self._require_turn(seat)
        if not instead_of_pick(self.match, seat):
            raise ua.UndoError("No unit has just been picked, so there is none to put down.")
        with self._changing():
            self.match.take_back_last(seat)

    def submit(self, seat: int, form: str, data: Any) -> None:
        self._require_person(seat)
        with self._changing():
            self.match.submit(seat, form, data)

    def undo_cost(self, seat: int) -> UndoCost:
        if seat not in self.people or self.match.undo_request:
            return "none"
        return self.match.undo_cost(seat, choices_only=plays_alone(self.match))

    def undo(self, seat: int, force: bool) -> None:
        """A seat's `force` accepts that the undo is counted. It gives no power over other people's play."""
        cost = self.undo_cost(seat)
        if cost == "consent":
            raise ua.UndoNeedsConsentError("That undo would take back another person's play, so ask for their consent.")
        if cost == "none":
            raise ua.UndoError("This seat has nothing that it may undo now.")
        with self._changing():
            self.match.undo(seat, force, choices_only=plays_alone(self.match))
            self.handovers.pop(seat, None)

    def ask_undo(self, seat: int) -> None:
        self._require_person(seat)
        with self._changing():
            self.match.ask_undo(seat)

    def answer_undo(self, seat: int, agree: bool) -> None:
        request = self.match.undo_request
        with self._changing():
            self.match.answer_undo(seat, agree)
            if agree and request and self.match.undo_request is None:
                self.handovers.clear()

    def hand_over(self, seat: int, decision: int, span: str) -> None:
        spans = self.awaited_view(seat, decision).board().spans
        if span not in (known := (ONE_DECISION, *spans, WHOLE_GAME)):
            raise ua.OptionError(f"There is no span {span!r} now. Choose from: {', '.join(known)}.")
        with self._changing():
            self.handovers[seat] = Handover(span, spans.get(span))

    def take_back(self, seat: int) -> None:
        with self._changing():
            self.handovers.pop(seat, None)
            if self.is_away(seat):
                self.match.set_player(seat, None)

    def set_player(self, seat: int, player: str | None) -> None:
        with self._changing():
            self.match.set_player(seat, player)
            self.handovers.pop(seat, None)

    def concede(self, seat: int) -> None:
        self._require_person(seat)
        with self._changing():
            self.match.concede(seat)
            self.handovers.pop(seat, None)

    def awaited_view(self, seat: int, decision: int) -> ua.View:
        """The seat's view. Refuses unless the match is waiting for that decision from that seat."""
        view = self.match.state.view(seat)
        if view.decision != decision:
            raise RequestError(409, "stale", f"That answers decision {decision}, but this is {view.decision}.")
        self._require_turn(seat)
        return view

    def tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    def _require_turn(self, seat: int) -> None:
        if self.match.state.to_move != seat or not self.awaits(seat):
            raise RequestError(409, "stale", "This seat has no decision to make now.")

    def _require_person(self, seat: int) -> None:
        if seat not in self.people:
            raise RequestError(409, "stale", "No person is playing this seat now.")

    def _refresh(self) -> None:
        """Load the save again if it has changed, as when the terminal has played on in it."""
        stamp = stamp_of(self.path)
        if self._match is not None and stamp == self._stamp:
            return
        before, self._match, self._stamp = self._match, self._load(self.path), stamp
        # A write that failed has left the match as it was, and so its fault and handovers stand.
        if before is None or before.stamp != self._match.stamp:
            self.handovers.clear()
            with self._changing():
                pass

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
            self._take_forced_decisions()
            self._stamp, self.fault = stamp_of(self.path), None
        except ua.SaveError:
            self._stamp = None
            raise
        finally:
            self._changes += 1
            self.tell_listeners()

    def _take_forced_decisions(self) -> None:
        """Skip decisions with one choice, for a lone person."""
        if not plays_alone(self.match):
            return
        # What went before is saved. If this cannot be, the person is offered the decision, and told why it fails.
        with suppress(ua.SaveError):
            while self.people == [self.match.state.to_move] and (action := only_choice(self.match.state)) is not None:
                self.match.apply(action)

    def _drive(self) -> None:
        try:
            while self._play_one():
                pass
        except Exception as error:
            with self._lock:
                self._driving = False
                if not self._pool.closed:
                    self._stall(error)

    def _stall(self, error: Exception) -> None:
        # Any other error could quote the computer's secrets.
        told = (
            str(error) if isinstance(error, ua.SaveError) else "The computer cannot play on: see the server's window."
        )
        if told != self.fault:
            _log.error("%s has stalled.", self.path.name, exc_info=error)
        self.fault, self._retry_at = told, time.monotonic() + RETRY_SECONDS
        self.tell_listeners()

    def _play_one(self) -> bool:
        with self._lock:
            self._refresh()
            unattended = not self.match.owners
            unwatched = unattended and time.monotonic() - self._visited_at > UNWATCHED_SECONDS
            if not self.computer_to_move or unwatched or self._pool.closed:
                self._driving = False
                return False
            view, changes = self.match.state.view(self.match.state.to_move), self._changes
            policy, handover = self.match.players[view.seat], self.handovers.get(view.seat)
        with self._pool.spare if unattended else nullcontext():
            action, reason = self._think(view, policy, handover, unattended)
        with self._lock:
            if changes == self._changes:
                self._carry_out(view.seat, action, reason, handover)
        return True

    def _think(
        self, view: ua.View, policy: ua.Policy | None, handover: Handover | None, unattended: bool
    ) -> tuple[int | None, str]:
        if policy is None:
            assert handover is not None
            # The opponent is not hurried on behalf of a person who has handed over.
            self._waiting = Waiting()
            return self._pool.run(ai_pool.stand_in, view, *handover), ""
        if isinstance(policy, Conceded):
            return policy.act(view), ""
        remote = ai_pool.RemotePolicy(self._pool, policy)
        # With no person waiting, nobody is hurried.
        return remote.act(view) if unattended else self._waiting.act(remote, view), remote.reason

    def _carry_out(self, seat: int, action: int | None, reason: str, handover: Handover | None) -> None:
        with self._changing():
            if action is not None:
                self.match.apply(action, reason, handed_over=handover is not None)
            if handover is not None and (action is None or handover.span == ONE_DECISION):
                del self.handovers[seat]
