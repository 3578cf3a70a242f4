"""The part of a match that one seat may review, state by state, and trying it again from a decision."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, cast

from umpire_ai.kernel.errors import OptionError
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.history import Decision, Step, Submission, restore, retry_step
from umpire_ai.match.journal import listen
from umpire_ai.match.match import Match, history_of, retry_of
from umpire_ai.match.review.judge import Episode, Judge, judge_of
from umpire_ai.match.seal import release_in, running_versions
from umpire_ai.optimise.solver import Replay


class Move(NamedTuple):
    """A step, with the states round it."""

    number: int
    step: Step
    before: State
    after: State


@dataclass(frozen=True)
class Record:
    """All that a review reads. It has the secrets, and can be sent to another process."""

    game: Game
    seat: int
    title: str
    steps: tuple[Step, ...]
    """From the match's first to the episode's last."""
    first: int
    seats: tuple[int, ...]
    score: float
    """The seat's: 1, 0, or a half for a draw."""
    notes: tuple[str, ...]
    personal: bool
    """The seat is a person's, who does not answer for orders that the computer gave."""
    in_campaign: bool = False

    @cached_property
    def judge(self) -> Judge:
        return judge_of(self.game)

    @cached_property
    def moments(self) -> list[int]:
        """The length of the seat's journal after each step."""
        lengths = list(accumulate(sum(self.seat in event.seen_by for event in step.events) for step in self.steps))
        # A campaign clears a battle's table as it ends, so the moment before stands for the last.
        return [*lengths[:-1], lengths[-2]] if self.in_campaign else lengths

    def opening(self) -> State:
        known = next((n for n in range(self.first, 0, -1) if self.steps[n].snapshot is not None), 0)
        state = restore(self.game, cast(State, self.steps[known].snapshot))
        for step in self.steps[known + 1 : self.first + 1]:
            state = self._after(state, step)
        return state

    def moves(self) -> Iterator[Move]:
        state = self.opening()
        for number in range(self.first + 1, len(self.steps)):
            move = Move(number, self.steps[number], state, self._after(state, self.steps[number]))
            yield move
            state = move.after

    def move_at(self, decision: int) -> Move:
        """The seat's decision with that number."""
        own = [n for n, step in enumerate(self.steps) if isinstance(step.cause, Decision) and step.seat == self.seat]
        if decision not in range(len(own)) or own[decision] <= self.first:
            raise OptionError(f"Decision {decision} is not one of this seat's in what is being reviewed.")
        return next(replace(self, first=own[decision] - 1).moves())

    def _after(self, state: State, step: Step) -> State:
        """A match that was saved late lacks its older snapshots, so those steps are played again."""
        if step.snapshot is not None:
            return restore(self.game, step.snapshot)
        state = state.copy()
        listen(state, Replay(step.events))
        if isinstance(step.cause, Decision):
            state.apply(step.cause.action)
        elif isinstance(step.cause, Submission):
            cast(Any, state).submit(step.cause.seat, step.cause.form, step.cause.data)
        return state.copy()


def records_of(match: Match, seat: int) -> list[Record]:
    """What the seat may review now: the game once it is over, or each of its battles in a campaign that is."""
    steps, outcome = tuple(history_of(match).steps), match.state.outcome
    episodes = judge_of(match.game).battles([step.events for step in steps])
    in_campaign = episodes is not None
    if episodes is None:
        title = str(getattr(match.game, "title", match.game.name))
        episodes = [Episode(title, 0, None, tuple(range(len(match.game.seats))), ())]
    if outcome is not None:
        episodes = [_ended(match, each, outcome.winners) if each.last is None else each for each in episodes]
    floor = retry_step(steps)
    return [
        replace(_record(match, seat, each, steps[: each.last + 1], max(each.first, floor)), in_campaign=in_campaign)
        for each in episodes
        if each.last is not None and seat in each.seats and each.last >= floor
    ]


def _ended(match: Match, episode: Episode, winners: tuple[int, ...]) -> Episode:
    """By the end of the game. A side that concedes a race loses its battle, even if nobody wins the race."""
    standing = [side for side in (episode.seats[:-1], episode.seats[-1:]) if not set(side) & set(match.conceded)]
    winners = standing[0] if len(standing) == 1 else winners
    return episode._replace(last=len(history_of(match).steps) - 1, winners=winners)


def _record(match: Match, seat: int, episode: Episode, steps: tuple[Step, ...], first: int) -> Record:
    history, notes = history_of(match), []
    if first > episode.first:
        notes.append("This was a second try, and is reviewed from where that began.")
    if set(map(release_in, history.versions)) != {release_in(running_versions())}:
        notes.append("It was played on another release, and is judged by the rules as this one plays them.")
        lacking = [n for n in range(first, len(steps) - 1) if steps[n].snapshot is None]
        if lacking:
            first = lacking[-1] + 1
            notes.append("It was saved late, so its beginning cannot be reviewed.")
    if match.state.is_over and len(steps) == len(history.steps) and not history.state.is_over:
        period = judge_of(match.game).period
        notes.append(f"It was conceded. The chance that was left then counts under the last {period}'s orders.")
    personal = seat in match.owners
    if personal and any(step.by_computer for step in steps[first + 1 :] if step.seat == seat):
        notes.append("Orders that the computer gave for you count in your chances, but never as your mistakes.")
    won = bool(set(episode.winners) & set(_side_of(seat, episode.seats)))
    score = float(won) if episode.winners else 0.5
    return Record(match.game, seat, episode.title, steps, first, episode.seats, score, tuple(notes), personal)


def _side_of(seat: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    return seats[-1:] if seat == seats[-1] else seats[:-1]


def record_of(match: Match, seat: int, number: int | None = None) -> Record:
    """The battle with that number, counting the seat's from 1; by default the latest, or the whole game."""
    records = records_of(match, seat)
    if not records:
        if judge_of(match.game).battles([]) is None:
            raise OptionError("The game is not over. It can be reviewed once it has been finished or conceded.")
        raise OptionError("A campaign is reviewed battle by battle, and this seat has not finished one.")
    if number is not None and not 1 <= number <= len(records):
        choice = "Only number 1 can be" if len(records) == 1 else f"Those from 1 to {len(records)} can be"
        raise OptionError(f"There is no finished battle {number}. {choice} reviewed.")
    return records[-1 if number is None else number - 1]


def why_no_retry(match: Match) -> str:
    """Empty if a second try would give away nothing."""
    if match.state.is_over or len(match.game.seats) == 2:
        return ""
    return "A second try would show your rivals' orders, so it must wait until the race is over."


def try_again(match: Match, record: Record, decision: int) -> Match:
    """A new, unsaved match at one of the seat's decisions, with new dice and the computer in every other seat."""
    if refusal := why_no_retry(match):
        raise OptionError(refusal)
    move = record.move_at(decision)
    return retry_of(match, move.number, record.seat, lambda seed: record.judge.redealt(move.before, seed))
