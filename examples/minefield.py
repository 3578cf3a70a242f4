"""A whole game in one file. The Germans lay mines in secret, and a tank must cross them before dark.

umpire serve --game examples/minefield.py:Minefield
umpire arena examples/minefield.py:Minefield search random
"""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from pathing import HexGrid
from umpire_ai import Board, Counter, Look, Outcome, Panel
from umpire_ai.toolkit import Flow, Order, Position, Rules, Step, Verbs, deal, hexes_of, marks_on

ALLIES, GERMANS = 0, 1
GRID = HexGrid(7, 7)
START, FIELD, FAR_EDGE = 3, range(7, 42), range(42, 49)
MOVES, TRACKS, DAMAGE_ON = 8, 2, 3
HEXES = hexes_of(GRID, ["field" if hex_ in FIELD else "road" for hex_ in range(GRID.size)])
LEGEND = (
    Look("road", "#d9d2a6", "."),
    Look("field", "#bcd08a", '"', "it may be mined", "fields"),
    Look("mines", "#b03030", "*", f"cost a track on {DAMAGE_ON}+", "mines"),
    Look("goal", "#e0b020", "$", "the far edge", "goal"),
)
VERBS = Verbs()
HEX = VERBS.add(GRID.size)


@dataclass
class Crossing(Position):
    step: str = "lay"
    side: int = GERMANS
    mines: tuple = ()
    trail: tuple = (START,)
    tracks: int = TRACKS


class Lay(Step):
    def legal(self, position):
        return [HEX + hex_ for hex_ in FIELD if hex_ not in position.mines]

    def apply(self, position, verb, hex_):
        position.mines += (hex_,)
        position.tell("lay", f"Mines are laid at {GRID.label(hex_)}.", to=(GERMANS,))
        if len(position.mines) == position.game.settings.mines:
            position.step, position.side = "drive", ALLIES

    def describe(self, known, verb, hex_):
        return Order(f"Mine {GRID.label(hex_)}", hex=hex_)

    def prompt(self, known):
        return "Lay mines."


class Drive(Step):
    def legal(self, position):
        ahead = [GRID.step(position.trail[-1], direction) for direction in (2, 3, 4)]
        return [HEX + hex_ for hex_ in ahead if hex_ >= 0]

    def apply(self, position, verb, hex_):
        path = [GRID.label(position.trail[-1]), GRID.label(hex_)]
        position.trail += (hex_,)
        position.tell("move", f"The tank drives to {path[1]}.", counter="Tk", path=path, reveals=True)
        if hex_ in position.mines:
            damaged = position.dice.passes(DAMAGE_ON)
            position.tracks -= damaged
            position.tell("mines", f"Mines! It {'loses a track' if damaged else 'is unharmed'}.")
        if hex_ in FAR_EDGE or not position.tracks or len(position.trail) > MOVES:
            position.step = "over"

    def describe(self, known, verb, hex_):
        return Order(f"Drive to {GRID.label(hex_)}", hex=hex_)

    def prompt(self, known):
        return "Drive on to the far edge."


class Minefield(Rules):
    """Drive a tank across a field that the enemy has mined in secret."""

    name, title, seats = "minefield", "Minefield", ("allies", "germans")
    grid, planes = GRID, ("mines", "trail", "tracks")
    flow = Flow(VERBS, {"lay": Lay(), "drive": Drive(), "over": None})

    class Options(BaseModel):
        mines: int = Field(12, ge=2, le=20, description="How many hexes the Germans mine.")

    def configure(self):
        self.max_decisions = self.settings.mines + MOVES

    def new_position(self):
        return Crossing()

    def outcome(self, position):
        if position.trail[-1] in FAR_EDGE:
            return Outcome((ALLIES,), "across", (1, -1))
        return Outcome((GERMANS,), "nightfall" if position.tracks else "stuck", (-1, 1))

    def hide(self, known, seat):
        if seat == ALLIES:
            known.mines = tuple(sorted(set(known.mines) & set(known.trail)))

    def guess(self, position, seat):
        """The mines that the Allies have not found are on ground that they have not crossed."""
        if seat == ALLIES:
            dice, most = position.dice, self.settings.mines
            count = dice.below(most) if position.step == "lay" else most - len(position.mines)
            position.mines += tuple(deal(dice, [hex_ for hex_ in FIELD if hex_ not in position.trail], count))

    def secrets(self, position, seat):
        hidden = sorted(set(position.mines) - set(self.redact(position, seat).mines))
        return super().secrets(position, seat) | ({"mines": hidden} if hidden else {})

    def board(self, known, seat, choices):
        tank = Counter("Tk", GRID.label(known.trail[-1]), ALLIES, "Tank", "armour", f"{known.tracks}/{TRACKS}")
        marks = marks_on(GRID, [("mines", known.mines), ("goal", FAR_EDGE)])
        panel = Panel("Situation", (("Moves left", str(MOVES + 1 - len(known.trail))),))
        return Board(self.title, GRID.columns, GRID.rows, HEXES, LEGEND, marks=marks, counters=(tank,), panels=(panel,))

    def observe(self, known, seat, planes):
        planes["mines"][list(known.mines)] = 1
        for number, hex_ in enumerate(known.trail, 1):
            planes["trail"][hex_] = number / (MOVES + 1)
        planes["tracks"][:] = known.tracks / TRACKS
