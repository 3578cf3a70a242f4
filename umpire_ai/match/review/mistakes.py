"""The costliest decisions, judged from the seat's views alone.

Every decision is compared with a few rival orders in short playouts, and the least promising comparisons are dropped
round by round. Whatever leads such a sieve is flattered by it, so each finalist is then played out at length in fresh
worlds. Only those count towards its cost, and it is reported only if they leave no reasonable doubt.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil, log, sqrt
from typing import Any, Final, NamedTuple

from umpire_ai.kernel.protocols import View
from umpire_ai.match.history import Decision
from umpire_ai.match.review.judge import Actions, Judge
from umpire_ai.match.review.model import Mistake, Place
from umpire_ai.match.review.record import Record

MOST_MISTAKES: Final = 3
FINALISTS: Final = 6
# The share of the comparisons that each round of the sieve keeps.
KEPT: Final = 0.4
FEWEST_WORLDS: Final = 2
LONGEST_SEQUEL: Final = 3
# A mistake costs at least LEAST_COST, and is CERTAINTY standard errors from costing nothing.
LEAST_COST: Final = 0.02
CERTAINTY: Final = 2.6
# A proof has so many parts. It is given up after any, unless HOPE standard errors in the rest would make it succeed.
PARTS: Final = 5
HOPE: Final = 1.5
FEWEST_IN_A_PART: Final = 6
# A proof's worlds are numbered from here, so none is the sieve's.
FRESH: Final = 10**6

Progress = Callable[[float], object]


class Played(NamedTuple):
    view: View
    action: int
    sequel: Actions = ()
    """What the seat went on to order before anything had happened, such as the move of the unit that it picked."""


class Comparison:
    """A rival order's lead over the one that was played, world by world."""

    def __init__(self, played: Played, rival: Actions, sequel: Actions = ()) -> None:
        self.played, self.rival, self.given = played, rival, (played.action, *sequel)
        self.worlds, self._chances, self._leads, self._squares = 0, 0.0, 0.0, 0.0

    def record(self, played: float, rival: float) -> None:
        self.worlds += 1
        self._chances += played
        self._leads += rival - played
        self._squares += (rival - played) ** 2

    @property
    def chance(self) -> float:
        return self._chances / self.worlds

    @property
    def lead(self) -> float:
        return self._leads / self.worlds

    @property
    def error(self) -> float:
        return sqrt(max(0.0, self._squares / self.worlds - self.lead**2) / (self.worlds - 1))


def decisions_in(record: Record) -> list[Played]:
    """The seat's view at each decision in which it had a choice, but for those that it left to the computer."""
    if record.judge.unseen(record.opening()):
        return []
    return [
        Played(move.before.view(record.seat), cause.action, _sequel(record, move.number))
        for move in record.moves()
        if isinstance(cause := move.step.cause, Decision) and cause.seat == record.seat
        if not (record.personal and move.step.by_computer)
        if cause.action in (legal := move.before.legal_actions()) and len(legal) > 1
    ]


def _sequel(record: Record, number: int) -> Actions:
    actions: list[int] = []
    for step in record.steps[number + 1 : number + 1 + LONGEST_SEQUEL]:
        told = record.moments[number + len(actions)] > record.moments[number - 1]
        if told or not isinstance(step.cause, Decision) or step.seat != record.seat:
            break
        actions.append(step.cause.action)
    return tuple(actions)


def costliest(
    judge: Judge, decisions: Sequence[Played], effort: float, progress: Progress = lambda share: None
) -> tuple[Mistake, ...]:
    return tuple(_mistake(judge, proof) for proof in proved(judge, decisions, effort, progress)[:MOST_MISTAKES])


def proved(
    judge: Judge, decisions: Sequence[Played], effort: float, progress: Progress = lambda share: None
) -> list[Comparison]:
    """The finalists that are confirmed, the costliest first."""
    field = [Comparison(played, rival) for played in decisions for rival in judge.rivals(played.view, played.action)]
    finalists = _sieved(judge, field, effort, lambda share: progress(share / 2))
    part = max(FEWEST_IN_A_PART, round(effort * judge.budget.proof / PARTS))
    held = []
    for done, finalist in enumerate(finalists):
        # The rival must beat the order both as the computer would follow it up, and as the seat did.
        sequels = dict.fromkeys([(), finalist.played.sequel])
        proofs = [Comparison(finalist.played, finalist.rival, sequel) for sequel in sequels]
        if all(_holds(judge, proof, part, _within(progress, done, len(finalists))) for proof in proofs):
            held.append(min(proofs, key=lambda proof: proof.lead))
    return sorted(held, key=lambda proof: -proof.lead)


def _within(progress: Progress, done: int, finalists: int) -> Progress:
    return lambda share: progress((1 + (done + share) / finalists) / 2)


def _holds(judge: Judge, proof: Comparison, part: int, progress: Progress) -> bool:
    for share in [parts / PARTS for parts in range(1, PARTS + 1)]:
        play_out(judge, [proof], part, FRESH, long=True)
        progress(share if len(proof.given) == 1 else 1.0)
        if proof.lead + HOPE * proof.error * sqrt(1 - share) < max(LEAST_COST, CERTAINTY * proof.error * sqrt(share)):
            return False
    return True


def play_out(judge: Judge, alike: Sequence[Comparison], worlds: int, first: int, long: bool) -> None:
    """Add worlds to comparisons of one decision, which have all had the same so far."""
    view = alike[0].played.view
    playout, orders = judge.playout(view, long), [alike[0].given, *[each.rival for each in alike]]
    for _ in range(worlds):
        # Decisions have worlds of their own, or they would all be flattered by the same ones.
        played, *rivals = playout(view.decision * 10 * FRESH + first + alike[0].worlds, orders)
        for comparison, rival in zip(alike, rivals, strict=True):
            comparison.record(played, rival)


def _sieved(judge: Judge, field: list[Comparison], effort: float, progress: Progress) -> list[Comparison]:
    """The most promising rival in each of the most promising decisions."""
    rounds = 1 + ceil(log(max(1.0, len(field) / (3 * FINALISTS)), 1 / KEPT))
    for done in range(rounds if field else 0):
        if done:
            best = set(sorted(field, key=lambda each: -each.lead - each.error)[: ceil(KEPT * len(field))])
            field = [each for each in field if each in best]
        decisions = [list(alike) for _, alike in groupby(field, lambda each: each.played.view.decision)]
        each_gets = min(judge.budget.proof / 2, judge.budget.sieve / rounds / (len(field) + len(decisions)))
        worlds = max(FEWEST_WORLDS, int(effort * each_gets))
        for number, alike in enumerate(decisions, 1):
            play_out(judge, alike, worlds, 0, long=False)
            progress((done + number / len(decisions)) / rounds)
    leaders: dict[int, Comparison] = {}
    for each in sorted(field, key=lambda each: -each.lead):
        if each.lead >= LEAST_COST / 2:
            leaders.setdefault(each.played.view.decision, each)
    return list(leaders.values())[:FINALISTS]


def _mistake(judge: Judge, proof: Comparison) -> Mistake:
    view, action, _ = proof.played
    (played, played_place), (better, better_place) = _shown(view, (action,)), _shown(view, proof.rival)
    return Mistake(
        decision=view.decision,
        played=played,
        better=better,
        cost=round(proof.lead, 4),
        error=round(proof.error, 4),
        chance=round(proof.chance, 4),
        turn=judge.turn(view),
        reason=judge.reason(view, action, proof.rival),
        played_action=action,
        better_actions=proof.rival,
        played_place=played_place,
        better_place=better_place,
    )


def _shown(view: Any, actions: Actions) -> tuple[str, Place]:
    """An order in words, and on the map. Its later actions are read in a sampled world."""
    world, labels, facts = view.sample(0), [], dict[str, Any]()
    units = {unit["id"]: unit for unit in view.units()}
    for number, action in enumerate(actions):
        seen = world.view(view.seat) if number else view
        if action not in seen.legal_actions():
            break
        order = next(each for each in seen.orders() if each["action"] == action)
        facts |= order
        if action == actions[-1] or order["verb"] != "select":
            labels.append(seen.describe(action).rstrip("."))
        world.apply(action)
    text, unit = ". ".join(labels), units.get(facts.get("unit", ""))
    if (who := unit["name"] if unit else facts.get("formation", "")) not in text:
        text = f"{who[:1].upper()}{who[1:]}: {text}"
    formation = [id_ for id_, each in units.items() if each.get("formation", "") == facts.get("formation")]
    hex_ = units.get(facts.get("target"), {}).get("hex") or facts.get("hex")
    return text, Place(tuple([unit["id"]] if unit else formation), hex_)
