"""Positions for tests, on the real rivers and villages but otherwise open ground."""

import json
from fractions import Fraction
from functools import cache
from itertools import product

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.checks import DATA
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.game import RaceForVictory
from scenarios.race_for_victory.position import ABOARD, DEAD
from scenarios.race_for_victory.rules.command import activate, select_unit
from scenarios.race_for_victory.rules.march import continue_move
from scenarios.race_for_victory.steps.flow import FLOW
from umpire_ai import Dice

H = GRID.parse
OPEN = str.maketrans("T^:", "...")


@cache
def data_with(terrain):
    data = json.loads(DATA.shipped())
    rows = [list(row.translate(OPEN)) for row in data["map"]["rows"]]
    for label, glyph in terrain:
        rows[GRID.row(H(label))][GRID.column(H(label))] = glyph
    data["map"]["rows"] = ["".join(row) for row in rows]
    return json.dumps(data)


class Field:
    """Turn 3, with each unit named by a keyword in its hex. No HQ is near anyone unless `lead` puts it there."""

    def __init__(self, terrain=None, options=None, **placed):
        data = {"version": DATA.migrations.version, "rulebook": data_with(tuple((terrain or {}).items()))}
        self.game = RaceForVictory.restore(options or {}, data)
        self.position = position = self.game.new_state(1).position
        position.turn, position.step, position.sectors = 3, at.DRAW, [0, 1, 2]
        self.events = []
        self.game.keep_journal(position, self.events)
        for name, label in placed.items():
            self.put(name, label)

    def __getitem__(self, name):
        """A unit by its id, or a formation by its letter."""
        if len(name) == 1:
            return next(each for each in self.position.formations if each.kind.letter == name)
        return next(unit for unit in self.position.units if unit.id == name)

    def put(self, name, label):
        unit, formation = self[name], self[name[0]]
        if not formation.arrived:
            formation.arrived = True
            for other in self.position.members(formation):
                other.place = DEAD
        self.position.put(unit, H(label))
        for other in self.position.units:
            if other.rider == unit.index:
                other.rider = -1
        if unit.rider >= 0:
            self.position.units[unit.rider].place = ABOARD

    def lead(self, name):
        self[name[0]].host = self[name].index
        return self

    def rolling(self, *rolls):
        self.position.dice = Dice.scripted(rolls)
        self.game.keep_journal(self.position, self.events)
        return self

    @property
    def unrolled(self):
        return self.position.dice.script

    def activate(self, letter, *rolls):
        """By default every check is passed."""
        self.rolling(*(rolls or [1] * 60))
        activate(self.position, self[letter])
        return self

    def pick(self, name):
        self.activate(name[0])
        select_unit(self.position, self[name])
        return self

    def legal(self):
        return FLOW.legal(self.position)

    def reaches(self, label):
        return act.HEX + H(label) in self.legal()

    def do(self, action, *rolls):
        """It must be legal, and must roll exactly these dice."""
        assert action in self.legal()
        FLOW.perform(self.rolling(*rolls).position, action)
        while self.position.step == at.MARCHING:
            continue_move(self.position)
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
