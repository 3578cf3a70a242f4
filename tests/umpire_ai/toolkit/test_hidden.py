"""Numbering by order of appearance, and guessing."""

from types import SimpleNamespace

import umpire_ai as ua
from umpire_ai.toolkit import HIDDEN, appear, deal, in_order_seen, unseen


def test_units_are_numbered_once_in_the_order_that_they_appear():
    force = [SimpleNamespace(name=name, number=HIDDEN) for name in "abcd"]
    assert [appear(force[index], force) for index in (3, 1, 3)] == [True, True, False]
    assert [(unit.name, unit.number) for unit in in_order_seen(force)] == [("d", 0), ("b", 1)]


def test_each_thing_seen_is_taken_out_once():
    assert unseen("aabc", "ca") == ["a", "b"]


def test_every_hand_can_be_dealt_and_none_repeats_a_card():
    hands = {"".join(sorted(deal(ua.Dice(seed), "abc", 2))) for seed in range(30)}
    assert hands == {"ab", "ac", "bc"}
