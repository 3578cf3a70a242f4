"""Positions for tests, on the real rivers and villages but otherwise open ground."""

import json
from fractions import Fraction
from functools import cache
from itertools import product

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.activation import activate, pick_up
from scenarios.race_for_victory.game import RaceForVictory
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.legality import legal_actions
from scenarios.race_for_victory.march import march_on
from scenarios.race_for_victory.migrations import MIGRATIONS
from scenarios.race_for_victory.orders import perform
from scenarios.race_for_victory.units import ABOARD, DEAD
from umpire_ai import Dice

H = GRID.parse
OPEN = str.maketrans("T^:", "...")


@cache
def data_with(terrain):
    data = json.loads(RaceForVictory.shipped_data())
    rows = [list(row.translate(OPEN)) for row in data["map"]["rows"]]
    for label, glyph in terrain:
        rows[GRID.row(H(label))][GRID.column(H(label))] = glyph
    data["map"]["rows"] = ["".join(row) for row in rows]
    return json.dumps(data)


class Field:
    """Turn 3, with each unit named by a keyword in its hex. No HQ is near anyone unless `lead` puts it there."""

    def __init__(self, terrain=None, options=None, **placed):
        data = {"version": MIGRATIONS.version, "rulebook": data_with(tuple((terrain or {}).items()))}
        self.game = RaceForVictory.restore(options or {}, data)
        self.race = race = self.game.new_state(1).position
        race.turn, race.step, race.sectors = 3, steps.DRAW, [0, 1, 2]
        self.events = []
        race.keep_journal(self.events)
        for name, label in placed.items():
            self.put(name, label)

    def __getitem__(self, name):
        """A unit by its id, or a formation by its letter."""
        if len(name) == 1:
            return next(each for each in self.race.formations if each.kind.letter == name)
        return next(unit for unit in self.race.units if unit.listing.id == name)

    def put(self, name, label):
        unit, formation = self[name], self[name[0]]
        if not formation.arrived:
            formation.arrived = True
            for other in self.race.members(formation):
                other.place = DEAD
        self.race.put(unit, H(label))
        for other in self.race.units:
            if other.rider == unit.index:
                other.rider = -1
        if unit.rider >= 0:
            self.race.units[unit.rider].place = ABOARD

    def lead(self, name):
        self[name[0]].host = self[name].index
        return self

    def rolling(self, *rolls):
        self.race.dice = Dice.scripted(rolls)
        self.race.keep_journal(self.events)
        return self

    @property
    def unrolled(self):
        return self.race.dice.script

    def activate(self, letter, *rolls):
        """By default every check is passed."""
        self.rolling(*(rolls or [1] * 60))
        activate(self.race, self[letter])
        return self

    def pick(self, name):
        self.activate(name[0])
        pick_up(self.race, self[name])
        return self

    def legal(self):
        return legal_actions(self.race)

    def reaches(self, label):
        return act.HEX + H(label) in self.legal()

    def do(self, action, *rolls):
        """It must be legal, and must roll exactly these dice."""
        assert action in self.legal()
        perform(self.rolling(*rolls).race, action)
        while self.race.step == steps.MARCHING:
            march_on(self.race)
        assert self.unrolled == []
        return self

    def fire(self, firer, target, *rolls):
        return self.pick(firer).do(act.FIRE + self[target].index, *rolls)

    def go(self, name, label, *rolls):
        return self.pick(name).do(act.HEX + H(label), *rolls)

    def at(self, name):
        return GRID.label(self[name].hex) if self[name].hex >= 0 else None

    def state_of(self, name):
        unit = self[name]
        words = ["disrupted"] * unit.disrupted + ["reduced"] * unit.reduced
        return "dead" if unit.place == DEAD else " ".join(words) or "whole"

    def last(self, kind):
        return next(event for event in reversed(self.events) if event.kind == kind)


def chance(dice, happens):
    """Over every fall of so many dice."""
    return Fraction(sum(bool(happens(*rolls)) for rolls in product(range(1, 7), repeat=dice)), 6**dice)
