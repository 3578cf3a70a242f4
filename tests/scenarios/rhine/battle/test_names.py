"""A platoon's name in a sentence."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle.platoon import GERMANS, Platoon


@pytest.mark.parametrize(
    ("key", "name", "subject"),
    [
        ("pak-40s", "PaK 40s", "PaK 40 platoon"),
        ("nebelwerfers", "Nebelwerfers", "Nebelwerfer battery"),
        ("kangaroo-platoon", "Gordons", "Gordons platoon"),
        ("rifle-platoon", "1st Platoon", "1st Platoon"),
        ("rifle-platoon", "Ross", "Ross"),
    ],
)
def test_it_takes_a_singular_verb(key, name, subject):
    kind = ua.load_game("rhine-battle").book.platoon_types[key]
    assert str(Platoon(kind, name, GERMANS, 1, kind.everyone, 0, 0)) == subject
