"""A whole game in one file. The Germans lay mines in secret, and a tank must cross them before dark.

umpire serve --game examples/minefield.py:Minefield
umpire arena examples/minefield.py:Minefield search random
"""

from dataclasses import asdict, dataclass, replace

import numpy as np

import umpire_ai as ua
from pathing import HexGrid
from umpire_ai import Choice, Counter, Hex, Look, Mark, Panel

ALLIES, GERMANS = 0, 1
GRID = HexGrid(7, 7)
START, FIELD, FAR_EDGE = 3, range(7, 42), range(42, 49)
MOVES, TRACKS, DAMAGE_ON = 8, 2, 3
LEGEND = (
    Look("road", "#d9d2a6", "."),
    Look("field", "#bcd08a", '"', "it may be mined", "fields"),
    Look("mines", "#b03030", "*", f"cost a track on {DAMAGE_ON}+", "mines"),
    Look("goal", "#e0b020", "$", "the far edge", "goal"),
)


def legal_action(action, legal):
    if not isinstance(action, int | np.integer) or action not in legal:
        raise ua.IllegalActionError(f"{action!r} is not a legal action.")
    return int(action)


@dataclass(frozen=True)
class Facts:
    """The whole position. A view holds a copy with only the mines that its seat knows of."""

    laying: bool = True
    mines: tuple = ()
    trail: tuple = (START,)
    tracks: int = TRACKS

    @property
    def to_move(self):
        over = self.trail[-1] in FAR_EDGE or not self.tracks or len(self.trail) > MOVES
        return GERMANS if self.laying else -1 if over else ALLIES

    def actions(self):
        if self.laying:
            return [hex_ for hex_ in FIELD if hex_ not in self.mines]
        ahead = [GRID.step(self.trail[-1], direction) for direction in (2, 3, 4)]
        return sorted(hex_ for hex_ in ahead if hex_ >= 0) if self.to_move == ALLIES else []


class Minefield:
    """Drive a tank across a field that the enemy has mined in secret."""

    name, title, seats = "minefield", "Minefield", ("allies", "germans")
    num_actions, tensor_shape = GRID.size, (3, GRID.rows, GRID.columns)

    def __init__(self, mines=12):
        if not (isinstance(mines, int) and 2 <= mines <= 20):
            raise ua.OptionError(f"mines must be from 2 to 20, not {mines!r}.")
        self.mines, self.max_decisions = mines, mines + MOVES

    def new_state(self, seed, journal=None):
        return State(self, Facts(), ua.Dice.seeded(seed, "minefield"), journal)

    def state_from_dict(self, stored):
        facts = {key: tuple(value) if isinstance(value, list) else value for key, value in stored["facts"].items()}
        return State(self, Facts(**facts), ua.Dice.from_state(stored["dice"]))


class State:
    def __init__(self, game, facts, dice, journal=None):
        self.game, self.facts, self.dice, self.journal = game, facts, dice, journal

    @property
    def to_move(self):
        return self.facts.to_move

    @property
    def is_over(self):
        return self.to_move < 0

    @property
    def outcome(self):
        if not self.is_over:
            return None
        if self.facts.trail[-1] in FAR_EDGE:
            return ua.Outcome((ALLIES,), "across", (1, -1))
        return ua.Outcome((GERMANS,), "nightfall" if self.facts.tracks else "stuck", (-1, 1))

    def returns(self):
        return [float(score) for score in self.outcome.scores] if self.is_over else [0.0, 0.0]

    def legal_actions(self):
        return self.facts.actions()

    def apply(self, action):
        hex_, facts = legal_action(action, self.legal_actions()), self.facts
        if facts.laying:
            self.facts = replace(facts, mines=(*facts.mines, hex_), laying=len(facts.mines) + 1 < self.game.mines)
            self.tell("lay", f"Mines are laid at {GRID.label(hex_)}.", seen_by=(GERMANS,))
            return
        path = [GRID.label(facts.trail[-1]), GRID.label(hex_)]
        self.tell("move", f"The tank drives to {path[1]}.", data={"counter": "Tk", "path": path}, reveals=True)
        roll = self.dice.roll() if hex_ in facts.mines else 0
        if roll:
            self.tell("mines", f"Mines! It {'loses a track' if roll >= DAMAGE_ON else 'is unharmed'}.", rolls=(roll,))
        self.facts = replace(facts, trail=(*facts.trail, hex_), tracks=facts.tracks - (roll >= DAMAGE_ON))

    def tell(self, kind, text, seen_by=(ALLIES, GERMANS), **more):
        if self.journal is not None:
            self.journal.append(ua.Event(kind, None, text, seen_by=seen_by, **more))

    def copy(self):
        return State(self.game, self.facts, self.dice.copy())

    def to_dict(self):
        return {"facts": asdict(self.facts), "dice": self.dice.state}

    def view(self, seat):
        facts = self.facts
        found = tuple(sorted(set(facts.mines) & set(facts.trail)))
        return View(self.game, seat, facts if seat == GERMANS else replace(facts, mines=found))

    def secrets(self, seat):
        hidden = sorted(set(self.facts.mines) - set(self.view(seat).known.mines))
        return {"dice": self.dice.state} | ({"mines": hidden} if hidden else {})


class View:
    def __init__(self, game, seat, known):
        self.game, self.seat, self.known, self.to_move = game, seat, known, known.to_move
        self.decision = len(known.mines) if seat == GERMANS else len(known.trail) - 1

    def legal_actions(self):
        return self.known.actions() if self.seat == self.to_move else []

    def describe(self, action):
        return f"{'Mine' if self.known.laying else 'Drive to'} {GRID.label(legal_action(action, self.legal_actions()))}"

    def to_dict(self):
        return asdict(self.known)

    def tensor(self):
        planes = np.zeros((3, GRID.size), np.float32)
        planes[0, list(self.known.mines)] = 1
        planes[1, list(self.known.trail)] = np.arange(1, len(self.known.trail) + 1) / (MOVES + 1)
        planes[2] = self.known.tracks / TRACKS
        return planes.reshape(self.game.tensor_shape)

    def board(self):
        known, label = self.known, GRID.label
        marks = [*[Mark(label(h), "mines") for h in known.mines], *[Mark(label(h), "goal") for h in FAR_EDGE]]
        ground = ["field" if h in FIELD else "road" for h in range(GRID.size)]
        return ua.Board(
            "Minefield",
            GRID.columns,
            GRID.rows,
            tuple(Hex(label(h), GRID.column(h), GRID.row(h), ground[h]) for h in range(GRID.size)),
            LEGEND,
            marks=tuple(marks),
            counters=(Counter("Tk", label(known.trail[-1]), ALLIES, "Tank", "armour", f"{known.tracks}/{TRACKS}"),),
            panels=(Panel("Situation", (("Moves left", str(MOVES + 1 - len(known.trail))),)),),
            prompt=("Lay mines." if known.laying else "Drive on to the far edge.") if self.legal_actions() else "",
            choices=tuple(Choice(h, self.describe(h), "Order", hex=label(h)) for h in self.legal_actions()),
        )

    def sample(self, seed):
        """The Allies guess the mines that they have not found, on ground that they have not crossed."""
        dice, known = ua.Dice.seeded(seed, "sample"), self.known
        if self.seat == ALLIES:
            count = dice.below(self.game.mines) if known.laying else self.game.mines - len(known.mines)
            guesses = dice.shuffled(hex_ for hex_ in FIELD if hex_ not in known.trail)[:count]
            known = replace(known, mines=(*known.mines, *guesses))
        return State(self.game, known, dice)
