"""Small positions on the real map, with only the counters that a test names."""

import json
from functools import cache

import umpire_ai as ua
from scenarios.toppling import turn
from scenarios.toppling.actions import DONE, HEX, PICK, VERBS
from scenarios.toppling.decisions import perform
from scenarios.toppling.game import TopplingTheReich
from scenarios.toppling.ground import GRID, HEXES
from scenarios.toppling.legality import legal_actions
from scenarios.toppling.migrations import MIGRATIONS
from scenarios.toppling.units import ALLIES, DEAD, GERMANS, WAITING
from scenarios.toppling.war import ASSEMBLY

at = GRID.parse


@cache
def game(**options):
    """With the numbers that balance the campaign pinned, so that retuning them moves no test of a rule."""
    data = json.loads(TopplingTheReich.shipped_data())
    data["base"] |= {"supply_range": 6, "income": [4, 2], "replacements": [3, 3], "opening_vp": [0, 1]}
    data["forces"]["kinds"]["german_infantry"]["factors"] = [12, 9, 6, 3]
    return TopplingTheReich.restore(options, {"version": MIGRATIONS.version, "rulebook": json.dumps(data)})


class Field:
    """`layout` is such as `U5 U8@I14 81@J14`.

    The Allies hold columns A to J, short of the Rhine, and have repaired their lines to column I.
    """

    def __init__(self, layout, turn=1, asps=(5, 5), **options):
        self.events = []
        self.war = war = game(**options).new_state(0, self.events).position
        for unit in war.units:
            war.put(unit, -1)
            unit.fate = WAITING
        war.rommel.fate = war.model.fate = DEAD
        war.control = [GERMANS if GRID.column(h) > 9 or war.ground.beyond[h] else ALLIES for h in range(HEXES)]
        war.turn, war.railheads, war.asps = turn, [8] * 4, list(asps)
        ids = []
        for word in layout.split():
            name, _, label = word.partition("@")
            ids.append(name)
            while label and ids:
                war.put(self[ids.pop()], at(label))
                war.control[at(label)] = self[name].side
        if war.rommel.hex >= 0:
            war.model.fate = WAITING
        self.roll()

    def __getitem__(self, id_):
        return next(unit for unit in self.war.units if unit.listing.id == id_)

    def where(self, ids):
        return " ".join(GRID.label(self[id_].hex) if self[id_].hex >= 0 else "-" for id_ in ids.split())

    def steps(self, ids):
        return [self[id_].steps for id_ in ids.split()]

    def roll(self, *rolls):
        self.war.dice = ua.Dice.scripted(rolls)
        self.war.keep_journal(self.events)
        return self

    def do(self, *actions):
        """Each must be legal. An action may be given as (verb, a counter's id). No step is skipped."""
        for action in actions:
            number = action if isinstance(action, int) else action[0] + self[action[1]].index
            assert number in legal_actions(self.war)
            perform(self.war, number)
        return self

    def may(self, action):
        return action in legal_actions(self.war)

    def offered(self, verb=PICK):
        """The counters' ids, or for HEX the labels."""
        numbers = [which for each, which in map(VERBS.split, legal_actions(self.war)) if each == verb]
        return {GRID.label(n) if verb == HEX else self.war.units[n].listing.id for n in numbers}

    def told(self, kind):
        return [event.data for event in self.events if event.kind == kind]

    def moving(self, side=ALLIES):
        turn.begin_movement(self.war, side)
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
        return self.roll(die).do(*[DONE] * (2 if self.war.step == ASSEMBLY else 1))
