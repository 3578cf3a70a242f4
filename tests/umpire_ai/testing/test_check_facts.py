"""Each test plants one fault in the facts of a small game, and sees it reported."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.toy import Toy, ToyState, ToyView
from umpire_ai import Vocabulary
from umpire_ai.registry.files import import_file
from umpire_ai.testing import ConformanceError, check_game

Minefield = import_file(str(Path(__file__).parents[3] / "examples" / "minefield.py")).Minefield
WORDS = Vocabulary(verbs=("lay", "drive"), steps=("lay", "drive", "over"), goals=("goal",))
SHARED = ["dug_in"]


def first_with(**facts):
    return lambda rows: [rows[0] | deepcopy(facts), *rows[1:]]


def without(key):
    return lambda rows: [{name: value for name, value in row.items() if name != key} for row in rows]


@pytest.mark.parametrize(
    ("member", "spoil", "fault", "complaint"),
    [
        ("units", first_with(armour=np.int64(3)), "serialisation", r"writing units\(\) as JSON"),
        ("orders", first_with(odds={"kill": float("nan")}), "serialisation", r"writing orders\(\) as JSON"),
        ("units", first_with(state=("pinned",)), "facts", r"JSON changes units\(\)"),
        ("units", first_with(teams="2/2"), "facts", r"\['teams'\] is '2/2', which is not of the type int"),
        ("units", first_with(weapons=[{"name": "MG"}]), "facts", r"\['weapons'\]\[0\] lacks"),
        ("orders", first_with(odds={"kill": "likely"}), "facts", r"\['kill'\] is 'likely'"),
        ("units", without("side"), "facts", r"lacks \['side'\]"),
        ("units", lambda units: [units[0] | {"state": SHARED}], "facts", "must give new data"),
        ("units", lambda units: [dict(units[0], state=[]), *units], "facts", "the same id"),
        ("units", lambda units: [], "facts", "leaves out the counter Tk"),
        ("units", first_with(hex="A1"), "facts", "another side or hex"),
        ("units", first_with(side=1), "facts", "another side or hex"),
        ("units", first_with(aboard="Lorry"), "facts", "no such unit"),
        ("orders", lambda orders: orders[::-1], "facts", "not the legal actions"),
        ("orders", lambda orders: orders[1:], "facts", "not the legal actions"),
        ("orders", first_with(verb=""), "facts", "no verb"),
        ("orders", first_with(hex="G7"), "facts", "another hex or counter than its choice"),
        ("orders", first_with(target="Gun"), "facts", r"\['Gun'\], but there is no such unit"),
        ("orders", first_with(seen_by=["Gun"]), "facts", "no such unit"),
        ("situation", lambda now: now | {"goals": [{"kind": "goal", "hex": "Z9"}]}, "facts", "no such hex"),
        ("orders", first_with(verb="fly"), "facts", r"verbs lack \['fly'\]"),
        ("orders", first_with(distance=1), "facts", r"order_numbers lack \['distance'\]"),
        ("orders", first_with(odds={"kill": 0.5}), "facts", r"odds lack \['kill'\]"),
        ("units", first_with(fuel=3), "facts", r"unit_numbers lack \['fuel'\]"),
        ("units", lambda units: [units[0] | {"state": ["stuck"]}], "facts", r"states lack \['stuck'\]"),
        ("situation", lambda now: now | {"step": "rest"}, "facts", r"steps lack \['rest'\]"),
        ("situation", lambda now: now | {"numbers": {"turn": 1}}, "facts", r"numbers lack \['turn'\]"),
        ("situation", lambda now: now | {"goals": [{"kind": "inn", "hex": "A1"}]}, "facts", r"goals lack \['inn'\]"),
    ],
)
def test_a_planted_fault_is_reported(monkeypatch, member, spoil, fault, complaint):
    SHARED[:] = ["dug_in"]
    sound = getattr(Minefield, member)
    monkeypatch.setattr(Minefield, member, lambda game, *given: spoil(sound(game, *given)))
    monkeypatch.setattr(Minefield, "vocabulary", WORDS)
    with pytest.raises(ConformanceError, match=f"fails on {fault}: .*{complaint}"):
        check_game(Minefield(), games=1, checkpoints=2)


def test_the_sound_game_passes(monkeypatch):
    monkeypatch.setattr(Minefield, "vocabulary", WORDS)
    check_game(Minefield(), games=1, checkpoints=4, chance=False)


def toy_orders(view):
    choices = map(view.choice, view.legal_actions())
    return [{"action": each.action, "verb": "go", **({"hex": each.hex} if each.hex else {})} for each in choices]


def toy_units(view):
    plain = {"mine": False, "teams": 1, "in_hand": False}
    return [
        {"id": each.id, "side": each.side, "hex": each.hex, "name": "", "symbol": "", "state": [], **plain}
        for each in view.board().counters
    ]


def extra_unit(view, name):
    return toy_units(view)[0] | {"id": name, "hex": None}


def odds_that_know(view):
    return [order | {"odds": {"success": view.truth / 99}} for order in toy_orders(view)]


def a_gap_in_the_ids(view):
    return [*toy_units(view), extra_unit(view, f"X{view.truth}")]


def a_telling_order(view):
    units = [*toy_units(view), *[extra_unit(view, f"X{n}") for n in range(30)]]
    return units[view.truth :] + units[: view.truth]


def a_telling_count(view):
    return [*toy_units(view), *[extra_unit(view, f"X{n}") for n in range(view.truth)]]


@pytest.mark.parametrize(
    ("member", "leaky"),
    [("orders", odds_that_know), ("units", a_gap_in_the_ids), ("units", a_telling_order), ("units", a_telling_count)],
)
def test_facts_that_tell_a_secret_are_reported(monkeypatch, member, leaky):
    """The view carries the sniper's hex, and only its facts show it."""
    sound = ToyState.view

    def knowing(state, seat):
        view = sound(state, seat)
        view.truth = state.sniper or 0
        return view

    monkeypatch.setattr(ToyState, "view", knowing)
    monkeypatch.setattr(ToyView, "orders", toy_orders, raising=False)
    monkeypatch.setattr(ToyView, "units", toy_units, raising=False)
    check_game(Toy(), games=1, checkpoints=4)
    monkeypatch.setattr(ToyView, member, leaky)
    with pytest.raises(ConformanceError, match=rf"fails on leak: a sample gives seat 0 another view: {member}\(\)"):
        check_game(Toy(), games=2, checkpoints=6)


@pytest.mark.parametrize(("part", "complaint"), [("counters", "is not its unit"), ("choices", "is not its order")])
def test_a_board_with_other_data_is_reported(monkeypatch, part, complaint):
    sound = ToyView.board

    def board(view):
        drawn = sound(view)
        return replace(drawn, **{part: tuple(replace(each, data={"stale": 1}) for each in getattr(drawn, part))})

    for name, member in {"board": board, "orders": toy_orders, "units": toy_units}.items():
        monkeypatch.setattr(ToyView, name, member, raising=False)
    with pytest.raises(ConformanceError, match=complaint):
        check_game(Toy(), games=1, checkpoints=2)
