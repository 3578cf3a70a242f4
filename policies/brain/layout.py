"""`placement=simulated`: the Germans try hiding places out in playouts, and keep those that win most often."""

from typing import Final

from policies.doctrine.rhine.playout.commander import Commander
from policies.doctrine.rhine.playout.weights import PLAYOUT_WEIGHTS
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.setup.resiting import movable, room, try_layout
from scenarios.rhine.battle.table import GRID
from umpire_ai import Dice

LAYOUTS: Final = 36
WORLDS: Final = 32
STRIDE: Final = 4  # the most hexes that a platoon is moved at a time


def choose_layout(known: Battle, seed: int, layouts: int = LAYOUTS, worlds: int = WORLDS) -> list[int]:
    """A hex for each of `known.germans`. It moves one platoon at a time, and keeps each move that wins more."""
    dice, moving, hexes = Dice.seeded(seed, "layouts"), movable(known), room(known)
    sampled = [knowledge.sample(known, known.encounter.german_seat, Dice.seeded(seed, n)) for n in range(worlds)]
    best = [platoon.hex for platoon in known.germans]
    most = wins(sampled, best)
    for _ in range(layouts):
        mover, layout = dice.pick(moving), best.copy()
        if near := [hex_ for hex_ in hexes if hex_ not in best and GRID.distance(hex_, best[mover]) <= STRIDE]:
            layout[mover] = dice.pick(near)
            if (won := wins(sampled, layout)) > most:
                best, most = layout, won
    return best


def wins(worlds: list[Battle], layout: list[int]) -> int:
    """In how many of the worlds the Germans win from that layout. Every layout meets the same luck."""
    won = 0
    for world in worlds:
        battle = world.copy()
        battle.clues = None
        try_layout(battle, layout)
        Commander(battle, PLAYOUT_WEIGHTS, True).play()
        won += battle.result is not None and not battle.result.allied_win
    return won
