"""Which edits to a script or notebook stop its run from resuming."""

import pytest

from umpire_ai.arena.sources import code_hash
from umpire_ai.registry.finding import POLICIES

SCRIPT = """
import numpy as np
from dataclasses import dataclass
from functools import cache
GAMES, PICK, WEIGHTS, TABLE = 100, 11, {"risk": 12}, np.array([13.0])

@cache
def score(action, bias=14):
    return action * 15 + WEIGHTS["risk"] + TABLE[0] + bias

class Base:
    @staticmethod
    def floor():
        return 16

def make(offset):
    @dataclass
    class Mine(Base):
        depth: int = 17
        def act(self, view):
            return max(view.legal_actions(), key=lambda action: score(action) + PICK + offset + super().floor())
    return Mine

Mine = make(18)
"""


def hash_of(script):
    names = {"__name__": "__main__"}
    exec(script, names)
    return code_hash(POLICIES, names["Mine"])


@pytest.mark.parametrize("number", range(11, 19))
def test_a_change_to_anything_that_the_class_uses_is_noticed(number):
    assert hash_of(SCRIPT.replace(str(number), "99")) != hash_of(SCRIPT)


def test_comments_and_what_the_class_does_not_use_are_free_to_change():
    assert hash_of("# More games.\n" + SCRIPT.replace("100", "200")) == hash_of(SCRIPT)
