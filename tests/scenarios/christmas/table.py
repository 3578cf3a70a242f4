"""Setting pieces on a plain map, and giving them orders in the words that a player sees."""

import json

import umpire_ai as ua
from scenarios.christmas.data.checks import DATA
from scenarios.christmas.data.ground import GRID
from scenarios.christmas.data.rulebook import AMERICANS, CARD_KEYS, FIGURE_KEYS, NOBODY
from scenarios.christmas.game import ChristmasOnTheRhine
from scenarios.christmas.position import ORDERS

NAME = "christmas-on-the-rhine"
HIT, MISS = 6, 1


def plain_game(terrain=(), roads=(), mines=(), traps=(), **options):
    """Open snow, but for the stream, its bridge and `terrain`, which is glyphs by hex."""
    data = json.loads(DATA.shipped())
    rows = [["~", *"." * 16] for _ in range(13)]
    for place, glyph in {"A7": "=", **dict(terrain)}.items():
        rows[int(place[1:]) - 1][ord(place[0]) - ord("A")] = glyph
    data["map"] |= {"rows": ["".join(row) for row in rows], "roads": roads, "minefields": mines, "tank_traps": traps}
    return ChristmasOnTheRhine.restore(options, {"version": DATA.migrations.version, "rulebook": json.dumps(data)})


class Table:
    """Round 2, with only the pieces named. A place is a hex, or the id of a vehicle named earlier.

    Each side has one more squad in a far corner, so that its turns go on until it passes.
    Squads 1 and 2 are an officer and 3 elites, 3 an elite and 3 regulars, 4 regulars, 5 machine guns and 6 mortars.
    """

    def __init__(self, places, holder=NOBODY, side=AMERICANS, game=None, **ground):
        self.state = (game or plain_game(**ground)).new_state(1)
        self.do("Use the standard set-up", "Use the standard set-up")
        self.position = position = self.state.position
        self.units = {unit.id: unit for unit in position.units}
        for unit in position.units:
            unit.hex = unit.carrier = -1
        for id_, place in [*{"U2": "B13", "W2": "Q1", "AIR": "I13"}.items(), *places.items()]:
            carrier = self.units.get(place)
            self[id_].hex, self[id_].carrier = (carrier.hex, carrier.index) if carrier else (GRID.parse(place), -1)
        position.round, position.side, position.initiative, position.step = 2, side, side, ORDERS
        position.airmen.side, position.marker = holder, holder == NOBODY
        for army in position.armies:
            army.hand = []
        self.state.journal = self.journal = []
        self.state.refresh()

    def __getitem__(self, id_):
        return self.units[id_]

    def set(self, id_, **values):
        for name, value in values.items():
            setattr(self[id_], name, value)
        self.state.refresh()
        return self

    def man(self, id_, **figures):
        return self.set(id_, profile=self.position.book.squad(self[id_].side, [figures.get(k, 0) for k in FIGURE_KEYS]))

    def deal(self, side, *cards, command=3):
        army = self.position.armies[side]
        army.hand, army.command = sorted(CARD_KEYS.index(card) for card in cards), command
        self.state.refresh()
        return self

    def orders(self):
        view = self.state.view(self.state.to_move)
        return {view.describe(action): action for action in view.legal_actions()}

    def offers(self, *words):
        return any(all(word in order for word in words) for order in self.orders())

    def do(self, *orders, rolls=None):
        """Each order is the start of one sentence. The dice must be exactly `rolls`."""
        if rolls is not None:
            self.position.dice = ua.Dice.scripted(rolls)
            self.state.journal = self.journal
        for order in orders:
            offered = self.orders()
            (action,) = [offered[order]] if order in offered else [a for s, a in offered.items() if s.startswith(order)]
            self.state.apply(action)
        assert not rolls or self.position.dice.script == []
        return self

    def pick(self, id_):
        return self.do(f"Activate {self[id_].title}")

    def order(self, id_, *orders, rolls=None):
        return self.pick(id_).do(*orders, rolls=rolls)

    def moves(self):
        return {order.split()[-1] for order in self.orders() if order.startswith("Move to")}

    def where(self, id_):
        return GRID.label(self[id_].hex) if self[id_].hex >= 0 else None

    def size(self, id_):
        return self[id_].profile.size if self[id_].hex >= 0 else 0

    def end_round(self):
        """Everyone passes, bids nothing and changes nothing."""
        current = self.position.round
        while not self.state.is_over and self.position.round == current:
            self.state.apply(self.state.legal_actions()[0])
        return self

    def events(self, kind):
        return [event for event in self.journal if event.kind == kind]


def dice(hits, of):
    return [HIT] * hits + [MISS] * (of - hits)
