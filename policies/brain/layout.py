"""`placement=simulated`: the Germans try hiding places out in playouts, and draw from those that do best.

Each playout has a new layout, and its value is credited to every platoon's site. So all the platoons learn at once.
"""

from math import sqrt
from statistics import NormalDist, fmean
from typing import Final

from policies.brain.advice import distinct
from policies.brain.commander import Commander
from policies.brain.evaluation import value_of
from policies.brain.scoring import STYLES, Sheet, Style
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.platoon import GERMANS, WAITING
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.setup.resiting import movable, room, try_layout
from umpire_ai import Dice

PLAYOUTS: Final = 1800
# A playout stops as this player turn begins.
UNTIL: Final = 8
# The sites that each platoon has in each round.
SITES: Final = (7, 4, 2)
# How far a site's score is apt to be out, and the scatter of a playout's value.
DOUBT: Final = 0.035
SCATTER: Final = 0.4
# The share of the doubt that remains, by which the final draw is left to chance.
WHIM: Final = 0.5


class Site:
    """A hex for one platoon, and what is believed of it."""

    def __init__(self, hex_: int, score: float) -> None:
        self.hex, self.weight, self.worth = hex_, DOUBT**-2, score

    def credit(self, gain: float) -> None:
        self.weight += SCATTER**-2
        self.worth += (gain - self.worth) * SCATTER**-2 / self.weight

    def draw(self, dice: Dice) -> float:
        return self.worth + WHIM * NormalDist().inv_cdf((1 + dice.below(999)) / 1000) / sqrt(self.weight)


def sheet_of_sites(known: Battle, n: int, style: Style) -> Sheet:
    """The scores of the hexes where German platoon `n` could hide, if the rest stay where they are."""
    battle, free = known.copy(), set(room(known)) - {p.hex for p in known.germans} | {known.germans[n].hex}
    battle.germans[n].leave(WAITING)
    return Commander(battle, [style, style]).weigh(battle.germans[n], act.going_to(sorted(free)), True)


def value_of_layout(world: Battle, layout: list[int], attacker: Style, defender: Style) -> float:
    world.clues = None
    try_layout(world, layout)
    Commander(world, [attacker, defender], True).play(UNTIL)
    return value_of(world, GERMANS)


def choose_layout(known: Battle, seed: int, playouts: int = PLAYOUTS) -> list[int]:
    """A hex for each of `known.germans`."""
    dice, sites = Dice.seeded(seed, "layouts"), _sites(known)
    for most in SITES:
        sites = [sorted(each, key=lambda site: -site.worth)[:most] for each in sites]
        layouts = [[dice.pick(each) for each in sites] for _ in range(playouts // len(SITES))]
        values = [_tried(known, layout, dice) for layout in layouts]
        usual, means = fmean(values), [fmean(site.worth for site in each) for each in sites]
        for layout, value in zip(layouts, values, strict=True):
            for site, mean in zip(layout, means, strict=True):
                site.credit(value - usual + mean)
    return [max(each, key=lambda site: site.draw(dice)).hex for each in sites]


def _sites(known: Battle) -> list[list[Site]]:
    """For each platoon, the hex that it has and the best that the brain sees. No two platoons share a site."""
    sites, taken = [[Site(platoon.hex, 0.0)] for platoon in known.germans], set[int]()
    for n in sorted(movable(known), key=lambda n: -known.germans[n].value):
        sheet = sheet_of_sites(known, n, STYLES[0])
        own = sheet.scores[sheet.actions.index(act.GO + known.germans[n].hex)]
        for line in distinct(sheet, 3 * SITES[0]):
            hex_ = sheet.actions[line] - act.GO
            if hex_ != known.germans[n].hex and hex_ not in taken and len(sites[n]) < SITES[0]:
                sites[n].append(Site(hex_, sheet.scores[line] - own))
                taken.add(hex_)
    return sites


def _tried(known: Battle, layout: list[Site], dice: Dice) -> float:
    world = knowledge.sample(known, known.encounter.german_seat, Dice.seeded(dice.below(2**31)))
    return value_of_layout(world, [site.hex for site in layout], dice.pick(STYLES), STYLES[0])
