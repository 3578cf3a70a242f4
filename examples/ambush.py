"""The game of docs/tutorial.md. Play it with: umpire serve --game examples/ambush.py:Ambush"""

from dataclasses import dataclass, field

from pathing import HexGrid
from umpire_ai import Board, Counter, Look, Outcome
from umpire_ai import toolkit as kit
from umpire_ai.toolkit.storage import each, fields, record

ALLIES, GERMANS, TURNS, POINTS = 0, 1, 4, 3
GRID = HexGrid(7, 7)
MAP = "".join([".......", ".ww..w.", "..w....", "~~.~~.~", ".w..ww.", "..wv...", ".w...w."])
COST, COVER = {".": 1, "w": 2, "v": 1}, {".": 0, "w": 1, "v": 1}
LEGEND = (
    Look("open", "#cfd8a6", ".", "costs 1"),
    Look("woods", "#6f9a58", "w", "cost 2, and give cover", "woods"),
    Look("village", "#b9a583", "v", "gives cover; the Allies win by entering it", "buildings"),
    Look("river", "#8fb8d8", "~", "cannot be entered", "water"),
)
HEXES = kit.hexes_of(GRID, [look.name for glyph in MAP for look in LEGEND if look.glyph == glyph])
VILLAGE, SOUTH_BANK = MAP.index("v"), range(28, 49)
STRENGTH = {"armour": 4, "infantry": 2, "anti-tank": 3}
ALLIED_FORCE = [("infantry", "B3"), ("armour", "D3"), ("armour", "F3"), ("infantry", "E3")]
GERMAN_FORCE = ["anti-tank", "infantry", "infantry"]
# A row for each advantage, and a column for each face of the die. A and D: the attacker or defender loses 1 strength.
COMBAT_TABLE = {-1: "AAA--D", 0: "AA--DD", 1: "A--DDD", 2: "--DDDD"}


@dataclass
class Unit:
    kind: str
    hex: int  # -1 once it is destroyed
    strength: int
    number: int = kit.HIDDEN


@dataclass
class Battle(kit.Position):
    step: str = "deploy"
    side: int = GERMANS
    turn: int = 1
    forces: list = field(default_factory=lambda: [[], []])
    acted: tuple = ()  # the hexes of the units that have had their action this turn
    in_hand: int = -1  # the hex of the unit that is acting
    points: int = 0

    def units(self, side):
        return {unit.hex: unit for unit in self.forces[side] if unit.hex >= 0}


def reveal(battle, unit):
    if kit.appear(unit, battle.forces[GERMANS]):
        battle.tell("reveal", f"German {unit.kind} appears in {GRID.label(unit.hex)}.", reveals=True)


def move(battle, unit, hex_):
    battle.tell("move", f"The {unit.kind} in {GRID.label(unit.hex)} moves to {GRID.label(hex_)}.")
    battle.points -= COST[MAP[hex_]]
    battle.in_hand = unit.hex = hex_
    for enemy in battle.units(1 - battle.side).values():
        if GRID.distance(hex_, enemy.hex) == 1:
            reveal(battle, enemy)


def combat_row(battle, hex_):
    attacker, defender = battle.units(battle.side)[battle.in_hand], battle.units(1 - battle.side)[hex_]
    return COMBAT_TABLE[max(-1, min(2, attacker.strength - defender.strength - COVER[MAP[hex_]]))]


def attack(battle, unit, hex_):
    result = battle.dice.on_table(combat_row(battle, hex_))
    loser = {"A": unit, "D": battle.units(1 - battle.side)[hex_]}.get(result)
    effect = f"the {loser.kind} in {GRID.label(loser.hex)} loses 1" if loser else "no effect"
    battle.tell("attack", f"The {unit.kind} attacks {GRID.label(hex_)}: {effect}.")
    if loser:
        loser.strength -= 1
        loser.hex = loser.hex if loser.strength else -1


VERBS = kit.Verbs()
DONE, PICK, MOVE, ATTACK = VERBS.add(), VERBS.add(GRID.size), VERBS.add(GRID.size), VERBS.add(GRID.size)


class Deploy(kit.Step):
    def legal(self, battle):
        return [PICK + hex_ for hex_ in SOUTH_BANK if hex_ not in battle.units(GERMANS)]

    def apply(self, battle, verb, hex_):
        kind = GERMAN_FORCE[len(battle.forces[GERMANS])]
        battle.forces[GERMANS].append(Unit(kind, hex_, STRENGTH[kind]))
        battle.tell("deploy", f"The {kind} hides in {GRID.label(hex_)}.", to=(GERMANS,))
        if len(battle.forces[GERMANS]) == len(GERMAN_FORCE):
            battle.step, battle.side = "pick", ALLIES

    def describe(self, known, verb, hex_):
        return kit.Order(f"Hide in {GRID.label(hex_)}", "Deploy", hex=hex_)

    def prompt(self, known):
        return f"Hide your {GERMAN_FORCE[len(known.forces[GERMANS])]} south of the river."


class Pick(kit.Step):
    def legal(self, battle):
        return [DONE, *[PICK + hex_ for hex_ in battle.units(battle.side) if hex_ not in battle.acted]]

    def apply(self, battle, verb, hex_):
        if verb == PICK:
            reveal(battle, battle.units(battle.side)[hex_])  # To act is to be seen.
            battle.step, battle.in_hand, battle.points = "act", hex_, POINTS
        elif (battle.side, battle.turn) == (ALLIES, TURNS):
            battle.step = "over"
        else:
            battle.turn += battle.side == GERMANS
            battle.side, battle.acted = 1 - battle.side, ()

    def describe(self, known, verb, hex_):
        if verb == DONE:
            return kit.Order("End the turn", "Done")
        return kit.Order(f"Pick the {known.units(known.side)[hex_].kind} in {GRID.label(hex_)}", "Units", hex=hex_)

    def prompt(self, known):
        return "Pick a unit, or end the turn."


class Act(kit.Step):
    def legal(self, battle):
        near, enemies = GRID.neighbours[battle.in_hand], battle.units(1 - battle.side)
        empty = [hex_ for hex_ in near if hex_ not in enemies and hex_ not in battle.units(battle.side)]
        moves = [MOVE + hex_ for hex_ in empty if MAP[hex_] in COST and COST[MAP[hex_]] <= battle.points]
        return [DONE, *moves, *[ATTACK + hex_ for hex_ in near if hex_ in enemies]]

    def skips(self, battle):
        return True

    def apply(self, battle, verb, hex_):
        unit = battle.units(battle.side)[battle.in_hand]
        if verb == MOVE:
            move(battle, unit, hex_)
            battle.step = "over" if (battle.side, hex_) == (ALLIES, VILLAGE) else "act"
            return
        if verb == ATTACK:
            attack(battle, unit, hex_)
        battle.step, battle.in_hand, battle.acted = "pick", -1, (*battle.acted, unit.hex)

    def describe(self, known, verb, hex_):
        word = "Move to" if verb == MOVE else "Attack"
        return kit.Order("Stop", "Done") if verb == DONE else kit.Order(f"{word} {GRID.label(hex_)}", word, hex=hex_)

    def hint(self, known, verb, hex_):
        return f"{combat_row(known, hex_).count('D') / 6:.0%} to hurt it" if verb == ATTACK else ""

    def prompt(self, known):
        return f"Move or attack, with {kit.counted(known.points, 'movement point')} left."


class Ambush(kit.Rules):
    """Cross the river and take the village from a hidden German force."""

    name, title, seats = "ambush", "Ambush", ("allies", "germans")
    grid, planes, max_decisions = GRID, ("allies", "germans", "facts"), 200
    flow = kit.Flow(VERBS, {"deploy": Deploy(), "pick": Pick(), "act": Act(), "over": None})
    storage = fields(forces=each(each(record(Unit))))

    def new_position(self):
        allies = [Unit(kind, GRID.parse(place), STRENGTH[kind], n) for n, (kind, place) in enumerate(ALLIED_FORCE)]
        return Battle(forces=[allies, []])

    def outcome(self, battle):
        if VILLAGE in battle.units(ALLIES):
            return Outcome((ALLIES,), "taken", (1, 0), "The Allies have taken the village")
        return Outcome((GERMANS,), "held", (0, 1), "The Germans have held the village")

    def hide(self, known, seat):
        if seat == ALLIES:
            known.forces[GERMANS] = kit.in_order_seen(known.forces[GERMANS])

    def guess(self, battle, seat):
        if seat == ALLIES and battle.step != "deploy":
            kinds = kit.unseen(GERMAN_FORCE, [unit.kind for unit in battle.forces[GERMANS]])
            near = [hex_ for hex_ in SOUTH_BANK for ally in battle.units(ALLIES) if GRID.distance(ally, hex_) <= 1]
            free = [hex_ for hex_ in SOUTH_BANK if hex_ not in near and hex_ not in battle.units(GERMANS)]
            for kind, hex_ in zip(kinds, kit.deal(battle.dice, free, len(kinds)), strict=True):
                battle.forces[GERMANS].append(Unit(kind, hex_, STRENGTH[kind]))

    def board(self, known, seat, choices):
        counters = [counter(known, side, unit) for side in (ALLIES, GERMANS) for unit in known.units(side).values()]
        return Board(f"Turn {known.turn} of {TURNS}", GRID.columns, GRID.rows, HEXES, LEGEND, counters=tuple(counters))

    def observe(self, known, seat, planes):
        for side in (ALLIES, GERMANS):
            for hex_, unit in known.units(side).items():
                planes[self.seats[side]][hex_] = unit.strength / 4
        planes.write("facts", [seat, known.turn / TURNS, known.points / POINTS, known.in_hand / GRID.size])


def counter(known, side, unit):
    hidden, place = unit.number == kit.HIDDEN, GRID.label(unit.hex)
    id_ = f"X{known.forces[side].index(unit) + 1}" if hidden else f"{'UW'[side]}{unit.number + 1}"
    status, selected = kit.raised({"hidden": hidden, "acted": unit.hex in known.acted}), unit.hex == known.in_hand
    return Counter(id_, place, side, unit.kind.title(), unit.kind, str(unit.strength), status, selected=selected)
