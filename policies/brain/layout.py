"""`placement=simulated`: the Germans try hiding places out in playouts, and draw from those that do best.

Each playout has a new layout, and its value is credited to every platoon's site. So all the platoons learn at once.
It begins from one of many openings, since where the attack will come matters more than how it is led.
"""

from math import sqrt
from statistics import NormalDist, fmean
from typing import Final

from policies.brain.advice import distinct
from policies.brain.commander import Commander
from policies.brain.evaluation import value_of
from policies.brain.scoring import STYLES, Sheet, Style
from policies.doctrine.rhine.plans import battle_order
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import GERMANS, WAITING
from scenarios.rhine.battle.position import DEPLOYMENT, MUSTER, SUPPLY, Battle
from scenarios.rhine.battle.rules.setup.resiting import movable, room, try_layout
from scenarios.rhine.battle.steps.flow import legal_actions
from scenarios.rhine.battle.table import GRID
from umpire_ai import Dice

PLAYOUTS: Final = 2400
# In each round, so many playouts begin from each opening.
TRIES: Final = 20
# Who makes the openings, in turn. `astray` is doctrine, kept within BAND columns of one that is picked at random.
ATTACKERS: Final = ("doctrine", "doctrine", "astray", "brain")
BAND: Final = 3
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
    dice, sites, each_round = Dice.seeded(seed, "layouts"), _sites(known), playouts // len(SITES)
    openings = [opening_by(ATTACKERS[n % len(ATTACKERS)], known, dice) for n in range(max(1, each_round // TRIES))]
    for most in SITES:
        sites = [sorted(each, key=lambda site: -site.worth)[:most] for each in sites]
        means = [fmean(site.worth for site in each) for each in sites]
        for opening in openings:
            layouts = [[dice.pick(each) for each in sites] for _ in range(each_round // len(openings))]
            values = [_tried(opening, layout, dice) for layout in layouts]
            usual = fmean(values)
            for layout, value in zip(layouts, values, strict=True):
                for site, mean in zip(layout, means, strict=True):
                    site.credit(value - usual + mean)
    return [max(each, key=lambda site: site.draw(dice)).hex for each in sites]


def opening_by(attacker: str, known: Battle, dice: Dice) -> Battle:
    """A sampled battle in which the attacker has mustered, and has one decision left before the fighting."""
    world = knowledge.sample(known, known.encounter.german_seat, Dice.seeded(dice.below(2**31)))
    world.clues = None
    seed, axis, style = dice.below(2**31), dice.below(known.table.frame.columns), dice.pick(STYLES)
    while True:
        after, legal = world.copy(), legal_actions(world)
        if attacker == "astray":
            legal = [
                a for a in legal if act.GO <= a < act.WITHDRAW and abs(GRID.column(a - act.GO) - axis) <= BAND
            ] or legal
        if attacker == "brain":
            FLOW.advance(after, Commander(after, [style, STYLES[0]]).answer(legal))
        else:
            FLOW.advance(after, battle_order(knowledge.redact(world, FLOW.to_move(world)), legal, seed).action)
        if after.step not in (MUSTER, SUPPLY, DEPLOYMENT):
            return world
        world = after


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


def _tried(opening: Battle, layout: list[Site], dice: Dice) -> float:
    world = opening.copy()
    world.dice = Dice.seeded(dice.below(2**31))
    return value_of_layout(world, [site.hex for site in layout], dice.pick(STYLES), STYLES[0])
