"""Each test plants one fault in the overlays of a small game, and sees it reported."""

from dataclasses import replace

import pytest

from tests.toy import Toy, ToyState, ToyView
from umpire_ai import Area, MovePath, Overlay, Risk
from umpire_ai.testing import ConformanceError, check_game


@pytest.fixture(autouse=True)
def sound_overlays(monkeypatch):
    """The view carries the sniper's hex, and shows it nowhere."""
    view_of, board_of = ToyState.view, ToyView.board

    def knowing(state, seat):
        view = view_of(state, seat)
        view.truth = state.sniper or 0
        return view

    monkeypatch.setattr(ToyState, "view", knowing)
    monkeypatch.setattr(ToyView, "board", lambda view: replace(board_of(view), overlays=("sight",)))
    monkeypatch.setattr(ToyView, "overlay", lambda _, name, hex: seeing(hex), raising=False)
    monkeypatch.setattr(ToyView, "path", lambda _, action: MovePath(action, ("A1", "B1")), raising=False)


def seeing(label, counter=None):
    return Overlay("Sight", (Area("clear", "In sight", (label,), counter),))


def test_sound_ones_pass():
    assert check_game(Toy(), games=1, checkpoints=4) is None


@pytest.mark.parametrize(
    ("member", "faulty", "complaint"),
    [
        ("overlay", lambda view, *_: seeing(view.board().hexes[view.truth].label), "leak: a secret changes seat 0's"),
        ("path", lambda view, action: MovePath(action, (), (Risk("fire", "A1", "", view.truth / 99),)), "leak"),
        ("overlay", lambda *_: seeing("Z99"), "no such hex"),
        ("overlay", lambda *_: seeing("A1", "X9"), "no such counter"),
    ],
)
def test_a_fault_is_reported(monkeypatch, member, faulty, complaint):
    monkeypatch.setattr(ToyView, member, faulty)
    with pytest.raises(ConformanceError, match=complaint):
        check_game(Toy(), games=2, checkpoints=6)
