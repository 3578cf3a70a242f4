"""What keeps a decision's cost from growing with the match. benchmarks/growth.py measures it."""

from random import Random

import pytest

import umpire_ai as ua
from tests.toy import Toy
from umpire_ai.match.history import extended
from umpire_ai.match.journal import SeatJournal


def test_a_prefix_never_changes_whatever_is_made_from_it():
    chance, made = Random(1), [((), [])]
    for item in range(200):
        prefix, model = made[-1] if chance.random() < 0.7 else chance.choice(made)
        cut = chance.randint(-3, len(model) + 1) if chance.random() < 0.3 else None
        made.append((extended(prefix[:cut], item), [*model[:cut], item]))
    for prefix, model in made[1:]:
        assert (list(prefix), list(prefix[2:]), prefix[-1]) == (model, model[2:], model[-1])
        assert list(reversed(prefix)) == list(prefix[::-1]) == model[::-1]
        with pytest.raises(IndexError):
            prefix[len(model)]


def test_a_decision_neither_copies_nor_rereads_the_earlier_ones(monkeypatch):
    match, entered, enter = ua.Match(Toy(turns=50), 1), [], SeatJournal._enter
    monkeypatch.setattr(SeatJournal, "_enter", lambda self, step: entered.append(enter(self, step)))
    histories = []
    for _ in range(30):
        match.apply(match.state.legal_actions()[-1])
        assert match.moments(0)[-1].events == len(match.journal(0))
        histories.append(match._store.history.steps._items)
    assert len(entered) == 31
    assert all(history is histories[0] for history in histories)


def test_a_seats_journal_follows_undos_whenever_it_is_read():
    match, chance = ua.Match(Toy(turns=200), 1), Random(2)
    for _ in range(300):
        seat = chance.randrange(2)
        if match.state.is_over or (chance.random() < 0.25 and match.can_undo(seat, force=True)):
            match.undo(seat, force=True)
        else:
            match.apply(chance.choice(match.state.legal_actions()))
        if chance.random() < 0.3:
            assert match.journal(seat) == [event for event in match.journal() if seat in event.seen_by]
            last = match.moments(seat)[-1]
            assert (last.events, last.decisions) == (len(match.journal(seat)), last.state().view(seat).decision)
            match.journal(seat).clear()
