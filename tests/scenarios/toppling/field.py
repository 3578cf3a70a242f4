"""Small positions on the real map, with only the counters that a test names."""

import json
from functools import cache

import umpire_ai as ua
from scenarios.toppling.actions import DONE, HEX, PICK, VERBS
from scenarios.toppling.data.ground import GRID, HEXES
from scenarios.toppling.data.migrations import MIGRATIONS
from scenarios.toppling.data.rulebook import ALLIES, GERMANS
from scenarios.toppling.game import TopplingTheReich
from scenarios.toppling.position import ASSEMBLY, DEAD, WAITING
from scenarios.toppling.rules import turn
from scenarios.toppling.steps.flow import FLOW

at = GRID.parse


@cache
def game(**options):
    """With the numbers that balance the campaign pinned, so that retuning them moves no test of a rule."""
    data = json.loads(TopplingTheReich.data_files.shipped())
    data["base"] |= {"supply_range": 6, "income": [4, 2], "replacements": [3, 3], "opening_vp": [0, 1]}
    data["forces"]["kinds"]["german_infantry"]["factors"] = [12, 9, 6, 3]
    return TopplingTheReich.restore(options, {"version": MIGRATIONS.version, "rulebook": json.dumps(data)})


class Field:
    """`layout` is such as `U5 U8@I14 81@J14`.

    The Allies hold columns A to J, short of the Rhine, and have repaired their lines to column I.
    """

    def __init__(self, layout, turn=1, asps=(5, 5), **options):
        self.events = []
        self.position = position = game(**options).new_state(0, self.events).position
        for unit in position.units:
            position.put(unit, -1)
            unit.fate = WAITING
        position.rommel.fate = position.model.fate = DEAD
        position.control = [
            GERMANS if GRID.column(h) > 9 or position.ground.east_of_rhine[h] else ALLIES for h in range(HEXES)
        ]
        position.turn, position.railheads, position.asps = turn, [8] * 4, list(asps)
        ids = []
        for word in layout.split():
            name, _, label = word.partition("@")
            ids.append(name)
            while label and ids:
                position.put(self[ids.pop()], at(label))
                position.control[at(label)] = self[name].side
        if position.rommel.hex >= 0:
            position.model.fate = WAITING
        self.roll()

    def __getitem__(self, id_):
        return next(unit for unit in self.position.units if unit.listing.id == id_)

    def where(self, ids):
        return " ".join(GRID.label(self[id_].hex) if self[id_].hex >= 0 else "-" for id_ in ids.split())

    def steps(self, ids):
        return [self[id_].steps for id_ in ids.split()]

    def roll(self, *rolls):
        self.position.dice = ua.Dice.scripted(rolls)
        game().keep_journal(self.position, self.events)
        return self

    def do(self, *actions):
        """Each must be legal. An action may be given as (verb, a counter's id). No step is skipped."""
        for action in actions:
            number = action if isinstance(action, int) else action[0] + self[action[1]].index
            assert number in FLOW.legal(self.position)
            FLOW.perform(self.position, number)
        return self

    def may(self, action):
        return action in FLOW.legal(self.position)

    def offered(self, verb=PICK):
        """The counters' ids, or for HEX the labels."""
        numbers = [which for each, which in map(VERBS.split, FLOW.legal(self.position)) if each == verb]
        return {GRID.label(n) if verb == HEX else self.position.units[n].listing.id for n in numbers}

    def told(self, kind):
        return [event.data for event in self.events if event.kind == kind]

    def moving(self, side=ALLIES):
        turn.begin_movement(self.position, side)
        return self

    def reach(self, id_):
        return self.moving(self[id_].side).do((PICK, id_)).offered(HEX)

    def fighting(self, side=ALLIES):
        return self.moving(side).do(DONE)

    def attack(self, label, side=ALLIES):
        return self.fighting(side).do(HEX + at(label))

    def defend(self, label):
        """The Allies attack it, and the Germans may now intervene."""
        return self.attack(label).do(DONE)

    def resolve(self, die):
        return self.roll(die).do(*[DONE] * (2 if self.position.step == ASSEMBLY else 1))
