"""A position is stored by the fields that its class declares."""

import json
from dataclasses import dataclass
from typing import NamedTuple

import pytest

import umpire_ai as ua
from umpire_ai.toolkit.storage import Codec, each, fields, fixed, named, record, row


class Question(NamedTuple):
    kind: str
    hexes: tuple = ()


class Gun:
    def __init__(self, id_):
        self.id, self.hex, self.limbered = id_, -1, False


class Front:
    def __init__(self):
        self.book, self.journal = object(), None
        self.step, self.supply, self.smoke, self.dice = 0, 1.5, (), ua.Dice()
        self.guns, self.towed, self.questions, self.held = [Gun("a"), Gun("b")], None, (), set()


STORAGE = fields(
    skip="book",
    step=named(("move", "fire")),
    guns=fixed(row(skip="id"), key=lambda gun: gun.id),
    towed=fields(make=lambda game: Gun(game)),
    questions=each(record(Question)),
    held=Codec(sorted, lambda stored, blank, game: set(stored)),
)
STORED = {
    "step": "fire",
    "supply": 2,
    "smoke": [[3, 1]],
    "dice": [7, 9],
    "guns": {"a": [-1, False], "b": [12, True]},
    "towed": {"id": "c", "hex": 4, "limbered": True},
    "questions": [{"kind": "melee", "hexes": [1, 2]}],
    "held": [5, 8],
}


def test_a_stored_position_is_loaded_and_stored_again_in_the_declared_order():
    front = STORAGE.load(STORED, Front(), None)
    assert (front.step, front.smoke, front.held) == (1, ((3, 1),), {5, 8})
    assert (front.dice.origin, front.dice.state, front.guns[1].hex, front.towed.id) == (7, 9, 12, "c")
    assert front.questions == (Question("melee", (1, 2)),)
    assert json.dumps(STORAGE.dump(front)) == json.dumps(STORED)


def test_a_missing_object_stays_missing():
    assert STORAGE.load(STORAGE.dump(Front()), Front(), None).towed is None


@pytest.mark.parametrize(
    "damage",
    [{"supply": "2"}, {"smoke": None}, {"step": "rest"}, {"guns": {"a": [1], "b": [1]}}, {"guns": {}}],
    ids=str,
)
def test_a_damaged_value_is_refused(damage):
    with pytest.raises((TypeError, ValueError, LookupError)):
        STORAGE.load(STORED | damage, Front(), None)


@dataclass(slots=True)
class Holder:
    value: object = None


def test_nothing_is_shared_with_what_was_stored():
    stored = fields().dump(original := Holder([[1]]))
    loaded = fields().load(stored, Holder(), None)
    stored["value"][0].append(2)
    assert original.value == loaded.value == [[1]]


@pytest.mark.parametrize(("value", "said"), [({1}, "a set"), ([Gun("a")], "a Gun"), ({1: 2}, "keys are not all text")])
def test_a_value_that_json_would_change_asks_for_a_codec(value, said):
    with pytest.raises(ua.PluginError, match=f"{said}.*codec"):
        fields().dump(Holder(value))
