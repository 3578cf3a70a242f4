"""The winning chance by turn, and how much of each change was the dice.

An action's luck is the chance after it, less the mean chance after it with other dice. That is zero on average, however
poor the judge. The rest of a turn's change is put down to the orders. The chance is the umpire's, who sees everything.
"""

from collections.abc import Callable
from typing import Final

from umpire_ai.match.history import Decision
from umpire_ai.match.review.model import Mistake, Review, Roll, Turn
from umpire_ai.match.review.record import Move, Record

MOST_ROLLS: Final = 3
LEAST_SWING: Final = 0.03
DIGITS: Final = 4


def chart(record: Record, effort: float, progress: Callable[[float], object] = lambda share: None) -> Review:
    """The review without its mistakes."""
    judge, seat, last = record.judge, record.seat, len(record.steps) - 1
    state, number, moves = record.opening(), record.first, record.moves()
    unseen = judge.unseen(state)
    turn = judge.turn(state.view(seat))
    while not turn and number < last - 1:
        number, _, _, state = next(moves)
        turn = judge.turn(state.view(seat))
    chances, turns, rolls = [round(judge.forecast(state, seat, effort), DIGITS)], list[Turn](), list[Roll]()
    dice = 0.0
    for move in moves:
        progress((move.number - record.first) / (last - record.first))
        swing = 0.0 if unseen else _luck(record, move, effort)
        dice += swing
        if abs(swing) >= LEAST_SWING and (text := _story(move, seat)):
            rolls.append(Roll(turn, round(swing, DIGITS), text, record.moments[move.number]))
        now = turn if move.number == last else judge.turn(move.after.view(seat))
        if now != turn or move.number == last:
            chance = record.score if move.number == last else round(judge.forecast(move.after, seat, effort), DIGITS)
            orders = chance - chances[-1] - round(dice, DIGITS)
            turns.append(
                Turn(turn, round(dice, DIGITS) + 0.0, round(orders, DIGITS) + 0.0, record.moments[move.number])
            )
            chances.append(chance)
            turn, dice = now, 0.0
    return Review(
        title=record.title,
        seat=seat,
        seats=tuple(record.game.seats),
        period=judge.period,
        chances=tuple(chances),
        turns=tuple(turns),
        moment=record.moments[number],
        luck=_by_seat(record, sum(each.dice for each in turns)),
        rolls=tuple(sorted(rolls, key=lambda roll: -abs(roll.swing))[:MOST_ROLLS]),
        mistakes=(),
        judged=not unseen,
        notes=(*record.notes, *filter(None, [unseen])),
    )


def remark_on(mistake: Mistake, review: Review) -> str:
    """Why the line falls by less than half of the mistake's cost, if it does."""
    index = next((n for n, each in enumerate(review.turns) if each.turn == mistake.turn), None)
    if index is None:
        return f"It came before the first {review.period}, so it is part of your opening chance."
    before, after = review.chances[index : index + 2]
    if before - after >= mistake.cost / 2:
        return ""
    turn = review.turns[index]
    told = f"Over that whole {review.period}, your chance went from {before:.0%} to {after:.0%}."
    if turn.dice >= LEAST_SWING:
        told += f" The dice added {turn.dice:.0%}."
    if -turn.orders < mistake.cost / 2:
        told += " Other orders, on either side, made up for this one, or else the forecast rates it differently."
    return told


def _luck(record: Record, move: Move, effort: float) -> float:
    cause = move.step.cause
    # An order from another release may not be legal now.
    if not isinstance(cause, Decision) or cause.action not in move.before.legal_actions():
        return 0.0
    # Each match has its own other dice, or their errors would be alike in every game, and not average out.
    seed = record.steps[0].events[0].data["seal"], move.number
    usual = record.judge.usual_chance(move.before, cause.action, record.seat, effort, seed)
    if usual is None:
        return 0.0
    ended = move.number == len(record.steps) - 1
    return (record.score if ended else record.judge.chance(move.after, record.seat, effort)) - usual


def _story(move: Move, seat: int) -> str:
    """What the seat was told of the two largest rolls."""
    seen = [event for event in move.step.events if seat in event.seen_by and not event.kind.startswith("match_")]
    largest = sorted([event for event in seen if event.rolls], key=lambda event: -len(event.rolls))[:2] or seen[:1]
    return " ".join(event.text for event in seen if event in largest)


def _by_seat(record: Record, luck: float) -> tuple[float, ...]:
    enemy = record.seats[-1]
    luck = -luck if record.seat == enemy else luck
    seats = range(len(record.game.seats))
    return tuple(round(-luck if seat == enemy else luck * (seat in record.seats), DIGITS) + 0.0 for seat in seats)
