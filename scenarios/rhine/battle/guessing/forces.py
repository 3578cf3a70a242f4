"""Which Germans may still be hidden.

The generator needs a solver, so it is imitated: each guess completes the platoons that have been seen to a force of
the generator's best standard. A guess is then weighed by how likely its platoons were to leave the clues, unseen.
"""

from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import Final, NamedTuple, final

from scenarios.rhine.battle.actions import PLATOONS_A_SIDE
from scenarios.rhine.battle.guessing.sites import RULED_OUT, Evidence, Sites, drawn
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle, Clues, Encounter, Mission, Purse, Script
from scenarios.rhine.battle.rules.setup.encounter import SMALLEST_BUDGET, german_platoon, roll_purse, roll_works
from scenarios.rhine.battle.table import Table
from scenarios.rhine.data.profiles import PlatoonType
from scenarios.rhine.forces import generator
from scenarios.rhine.forces.generator import ARMOURED, Draft
from umpire_ai import Dice

GUESSES: Final = 160
# A guess is never sure that it has found everyone.
STRAGGLER_PERCENT: Final = 10
STRAGGLER_POINTS: Final = 150
SPREAD_PERCENT: Final = 15  # of a guess at a scenario's force, about the estimate
LATE_PERCENT: Final = 50  # that one of a scenario's platoons is still to come
UNDERSTRENGTH_PERCENT: Final = 15  # for each size below the largest that could be afforded
# The weight of a guess for each way in which the platoons that have been seen break the generator's standard.
MISFIT: Final = 0.02


class Facts(NamedTuple):
    """All that the guesses depend on, so that many views share them."""

    encounter: Encounter
    table: Table
    mission: Mission
    estimate: int | None  # a scenario's, of the German points
    prepared: bool | None
    seen: tuple[tuple[PlatoonType, int], ...]  # with the teams that each began with
    clues: Clues
    leavers: tuple[tuple[PlatoonType, int], ...]  # for each of the clues' exits


@final
class Stock:
    """A type of platoon: its sizes with their costs, its chance of being chosen, and where it may be hiding."""

    def __init__(self, battle: Battle, evidence: Evidence, kind: PlatoonType) -> None:
        self.kind = kind
        self.drafts = generator.sizes(kind)
        self.points = [draft.points for draft in self.drafts]
        self.cheapest = min(self.points)
        # The generator would rather have a few dear platoons than many cheap ones.
        self.chance = float(kind.spec.percent.get(battle.encounter.sector, 0) * max(1, self.points[0]))
        self.sites = evidence.sites_for(german_platoon(battle, self.drafts[0]))


@final
class Guess:
    """The unseen part of one force, while it is drawn up and afterwards."""

    def __init__(self, purse: Purse) -> None:
        self.purse = purse
        self.hidden: list[tuple[Draft, Sites]] = []
        self.late: list[Draft] = []
        self.barriers: list[str] = []
        self.weight = 1.0
        self.kinds: list[PlatoonType] = []  # of the whole force
        self.left = float(purse.budget)
        self.other_arm = 0.0  # what may yet be spent outside the archetype's arm

    def pay_for(self, kind: PlatoonType, points: float) -> None:
        self.kinds.append(kind)
        self.left -= points
        if kind.armoured != (self.purse.archetype == ARMOURED):
            self.other_arm -= points

    def room_for(self, kind: PlatoonType) -> float:
        return self.left if kind.armoured == (self.purse.archetype == ARMOURED) else min(self.left, self.other_arm)


@final
class Belief:
    """Guesses at the unseen Germans, with their weights. Get one from `belief_in`."""

    def __init__(self, facts: Facts) -> None:
        book, encounter = facts.table.book, facts.encounter._replace(prepared=facts.prepared)
        self._facts = facts
        self._battle = Battle(book, encounter, facts.table, facts.mission, Dice())
        self._battle.script = None if facts.estimate is None else Script("")
        self._dice = Dice.seeded("guesses", facts.table.picture, len(facts.seen), len(facts.clues.looks))
        self.evidence = Evidence(self._battle, facts.clues, _leavers(facts))
        self._stocks: dict[PlatoonType, Stock] = {}
        self._limits: dict[int, dict[PlatoonType, int]] = {}
        listed = [self._stock(kind) for kind in generator.listed(book, encounter.sector)]
        self._platoons = [stock for stock in listed if stock.kind.role != "hq"]
        self._hqs = [stock for stock in listed if stock.kind.role == "hq"]
        self._guns = [stock for stock in self._platoons if stock.kind.anti_tank_guns]
        self._others = [stock for stock in self._platoons if not stock.kind.anti_tank_guns]
        self._batteries = [stock for stock in self._others if stock.kind.battery]
        self._combat = [stock for stock in self._others if stock.kind.role == "combat"]
        self._guesses = [self._guess() for _ in range(GUESSES)]
        self._totals: list[float] = list(accumulate([guess.weight for guess in self._guesses]))

    def draw(self, dice: Dice) -> Guess:
        return self._guesses[drawn(self._totals, dice)]

    def straggler(self, dice: Dice, mobile: bool) -> tuple[Draft, Sites] | None:
        """One more small platoon, with no observer, for when the battle would otherwise have ended."""
        stocks = [s for s in self._platoons if not s.kind.observed and not (mobile and s.kind.teams[0].kind == "gun")]
        if not stocks:
            return None
        weights = [stock.chance * stock.sites.unseen / max(stock.cheapest, STRAGGLER_POINTS) ** 2 for stock in stocks]
        stock = stocks[drawn(list(accumulate(weights)), dice)]
        return stock.drafts[-1], stock.sites

    def _stock(self, kind: PlatoonType) -> Stock:
        if kind not in self._stocks:
            self._stocks[kind] = Stock(self._battle, self.evidence, kind)
        return self._stocks[kind]

    def _guess(self) -> Guess:
        guess, rule = Guess(self._purse()), self._battle.book.generator
        armoured = guess.purse.archetype == ARMOURED
        guess.other_arm = guess.purse.budget * (1 - rule.armoured_share if armoured else rule.other_share)
        for kind, teams in self._facts.seen:
            guess.pay_for(kind, kind.value(teams))
            if kind.role == "hq" and kind.armoured != armoured:
                guess.weight *= MISFIT
        if guess.left < 0:
            guess.weight *= MISFIT * MISFIT / (1 - guess.left / STRAGGLER_POINTS) ** 4
        if guess.other_arm < 0:
            guess.weight *= MISFIT
        self._meet_standard(guess)
        self._fill(guess)
        if self._facts.estimate is not None:
            self._hold_one_back(guess)
        self._add_free_platoons(guess)
        guess.weight *= self._chance_of_tests(guess)
        return guess

    def _purse(self) -> Purse:
        battle, dice, estimate = self._battle, self._dice, self._facts.estimate
        archetype = generator.roll_archetype(battle.book, battle.encounter.sector, dice)
        if estimate is None:
            rolled = roll_purse(battle.book, battle.encounter, dice)
            budget = max(rolled.budget, SMALLEST_BUDGET)
            return Purse(
                rolled.base_points, rolled.reentry_percent, rolled.prepared, rolled.reduction, budget, archetype, budget
            )
        budget = estimate * (100 - SPREAD_PERCENT + dice.below(2 * SPREAD_PERCENT + 1)) // 100
        dug = bool(self._facts.prepared) or dice.percent(battle.book.guide.battle.prepared_percent)
        return Purse(budget, 100, dug and battle.germans_in_position, 0, budget, archetype, budget)

    def _meet_standard(self, guess: Guess) -> None:
        """An HQ and a combat platoon of the archetype's arm, and the guns and batteries that the budget calls for."""
        book, budget, armoured = self._battle.book, guess.purse.budget, guess.purse.archetype == ARMOURED
        if not any(kind.role == "hq" for kind in guess.kinds):
            self._buy(guess, [stock for stock in self._hqs if stock.kind.armoured == armoured] or self._hqs)
        guns = generator.guns_for(book, budget) - sum([kind.anti_tank_guns for kind in guess.kinds])
        for _ in range(guns):
            self._buy(guess, self._guns)
        if not any(kind.role == "combat" and kind.armoured == armoured for kind in guess.kinds):
            self._buy(guess, [stock for stock in self._combat if stock.kind.armoured == armoured])
        for _ in range(budget // book.generator.points_a_battery - sum([kind.battery > 0 for kind in guess.kinds])):
            self._buy(guess, self._batteries)
        combat = 1 + budget // book.generator.points_a_combat_platoon
        for _ in range(combat - sum([kind.role == "combat" for kind in guess.kinds])):
            self._buy(guess, self._combat)

    def _fill(self, guess: Guess) -> None:
        most = min(generator.most_platoons(self._battle.book, guess.purse.budget), PLATOONS_A_SIDE // 2)
        change = guess.purse.budget - generator.usual_spend(self._battle.book, guess.purse.budget)
        while guess.left > change and len(guess.kinds) <= most and self._buy(guess, self._others):
            pass
        if self._dice.percent(STRAGGLER_PERCENT):
            guess.left = guess.other_arm = float(STRAGGLER_POINTS)
            self._buy(guess, self._platoons)
        chosen = sum([kind.counts and not kind.anti_tank_guns for kind, _ in self._facts.seen])
        unseen = sum([draft.kind.counts and not draft.kind.anti_tank_guns for draft, _ in guess.hidden])
        for n in range(1, chosen + 1):  # A larger force has more ways to hold the platoons that have been seen.
            guess.weight *= 1 + unseen / n

    def _buy(self, guess: Guess, stocks: list[Stock]) -> bool:
        """Add one of them, if any can be afforded. The likely hiders are favoured, and the weight allows for that."""
        limits, chances, likely = self._limits_for(guess.purse.budget), 0.0, 0.0
        offered: list[Stock] = []
        totals: list[float] = []
        for stock in stocks:
            if stock.cheapest <= guess.room_for(stock.kind) and guess.kinds.count(stock.kind) < limits[stock.kind]:
                chances += stock.chance
                likely += stock.chance * stock.sites.unseen
                offered.append(stock)
                totals.append(likely)
        if not offered:
            return False
        stock, size = offered[drawn(totals, self._dice)], 0
        room = guess.room_for(stock.kind)
        while size + 1 < len(stock.points) and (stock.points[size] > room or self._dice.percent(UNDERSTRENGTH_PERCENT)):
            size += 1
        guess.pay_for(stock.kind, stock.points[size])
        guess.hidden.append((stock.drafts[size], stock.sites))
        guess.weight *= likely / chances
        return True

    def _limits_for(self, budget: int) -> dict[PlatoonType, int]:
        """The most platoons of each type. They change only with the number of lots."""
        book, sector = self._battle.book, self._battle.encounter.sector
        lots = ceil(budget / book.generator.points_a_lot)
        if lots not in self._limits:
            listed = generator.listed(book, sector)
            self._limits[lots] = {kind: generator.most_of(book, kind, budget, sector) for kind in listed}
        return self._limits[lots]

    def _hold_one_back(self, guess: Guess) -> None:
        """In a scenario, one of the guessed platoons may be still to come."""
        mobile = [n for n, (draft, _) in enumerate(guess.hidden) if draft.kind.counts and not draft.kind.observed]
        if mobile and not self._battle.mission.slip_from and self._dice.percent(LATE_PERCENT):
            draft, sites = guess.hidden.pop(mobile[-1])
            guess.late.append(draft)
            guess.weight /= sites.unseen
        elif self._platoons and self._dice.percent(STRAGGLER_PERCENT):
            guess.late.append(self._dice.pick(self._platoons).drafts[-1])

    def _add_free_platoons(self, guess: Guess) -> None:
        """An observer for each battery, and a prepared position's bunkers, less those that have been seen."""
        book = self._battle.book
        free = [book.platoon_types["observer"]] * sum([kind.observed for kind in guess.kinds])
        if guess.purse.prepared:
            guess.barriers, bunkers = roll_works(book, guess.purse.budget, self._dice)
            free += bunkers
        for kind, _ in self._facts.seen:
            if kind in free:
                free.remove(kind)
        for kind in free:
            stock = self._stock(kind)
            guess.hidden.append((stock.drafts[0], stock.sites))
            guess.weight *= stock.sites.unseen

    def _chance_of_tests(self, guess: Guess) -> float:
        """The chance that someone has in range the hex whose test is hardest to account for."""
        hardest = 0.0
        for test in range(self.evidence.tests):
            nobody = 1.0
            for _, sites in guess.hidden:
                nobody *= sites.out_of_range[test]
            hardest = max(hardest, nobody)
        return max(1 - hardest, RULED_OUT)


def _leavers(facts: Facts) -> list[Platoon]:
    leavers = []
    for (hex_, _, mounted), (kind, teams) in zip(facts.clues.exits, facts.leavers, strict=True):
        leaver = Platoon(kind, kind.name, ALLIES, 0, teams, 0, 0)
        leaver.hex, leaver.mounted = hex_, mounted
        leavers.append(leaver)
    return leavers


@lru_cache(maxsize=32)
def belief_in(facts: Facts) -> Belief:
    return Belief(facts)
