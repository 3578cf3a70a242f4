"""Choosers of layouts that take no time."""

import json

from scenarios.rhine.battle.position import dump_battle
from scenarios.rhine.battle.rules.setup.resiting import movable, room
from umpire_ai import Dice


def scramble(known, seed):
    """Any change to what it is given changes its layout."""
    hexes = Dice.seeded(seed, json.dumps(dump_battle(known))).shuffled(room(known))
    return [hexes.pop() if n in movable(known) else platoon.hex for n, platoon in enumerate(known.germans)]


def heap(known, seed):
    return [room(known)[0]] * len(known.germans)


def refuse(known, seed):
    raise AssertionError("The chooser was called.")
