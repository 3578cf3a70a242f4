"""Which attacks to make, and what to put into a battle."""

from typing import Final, final

from policies.doctrine.toppling.appraisal import prize_of
from policies.doctrine.toppling.temper import Temper
from scenarios.toppling.actions import ATTRITION, DONE, FORWARD, HEX, LEAD, PAY, PICK
from scenarios.toppling.adjudicator.attrition import Attrition
from scenarios.toppling.adjudicator.combat import Combat
from scenarios.toppling.attacks import attrition_strength, possible_attacks
from scenarios.toppling.battle import defenders_fate, may_advance, may_hold_back, may_wear_down, supports
from scenarios.toppling.ground import FAR
from scenarios.toppling.odds import assess, attackers_of
from scenarios.toppling.reserves import Dispatch, dispatches
from scenarios.toppling.supply import supply_area
from scenarios.toppling.units import ALLIES, Unit
from scenarios.toppling.war import Battle, War

# What it costs an attacker to be thrown back.
REPULSE: Final = 0.4

# An action, after what it is expected to gain.
Option = tuple[float, int]


def _toll(units: list[Unit], steps: int, temper: Temper) -> float:
    """What so many steps are worth, with the corps that they would eliminate."""
    spare, corps = 0, 0
    for unit in units:
        spare += unit.steps - 1
        corps += 1 if unit.listing.corps else 0
    dead = min(len(units), max(0, steps - spare))
    return temper.step * min(steps, spare + len(units)) + temper.corps * max(0, dead - (len(units) - corps))


@final
class Stakes:
    """What a battle is worth to the attacker."""

    def __init__(self, war: War, battle: Battle, tempers: list[Temper]) -> None:
        side = war.phasing
        self.war, self.combat, self.ours, self.theirs = war, assess(war, battle), tempers[side], tempers[1 - side]
        self.attackers, self.defenders = attackers_of(war, battle), war.troops(1 - side, battle.target)
        self.prize = prize_of(war, battle.target)
        self.steps = sum([unit.steps for unit in self.defenders])
        exits = [hex_ for hex_ in war.ground.links[battle.target] if not war.stacked[side][hex_]]
        # The steps that any retreat would add.
        self.gauntlet = (
            self.steps if not exits else len(self.defenders) if all(war.zones[side][x] for x in exits) else 0
        )

    def value(self, shift: int = 0) -> float:
        """With a further shift."""
        combat, total = self.combat, 0.0
        if shift:
            columns, charts = combat.shift + shift, combat.charts
            combat = Combat(combat.attack, combat.defend, drm=combat.drm, shift=columns, declared=True, charts=charts)
        for roll in range(1, 7):
            result = combat.result(roll)
            steps, retreat = defenders_fate(self.war, result)
            total += _toll(self.defenders, steps + (self.gauntlet if retreat else 0), self.theirs)
            total -= _toll(self.attackers, result.attacker_steps, self.ours)
            if result.attacker_retreat:
                total -= REPULSE
            elif retreat or steps >= self.steps:
                total += self.prize
        return total / 6


def asp_price(war: War, side: int, tempers: list[Temper]) -> float:
    """They are cheap when plentiful, and worthless once the game is ending."""
    last = war.turn == war.terms.turns and side == war.phasing
    return tempers[side].asp * 5 / (2 + war.asps[side]) * (0.1 if last else 1.0)


def attack_options(war: War, tempers: list[Temper]) -> list[Option]:
    """The best first. Against attrition, the best attack counts with the others that could follow it."""
    side, price = war.phasing, asp_price(war, war.phasing, tempers)
    markers = (1 if war.air[side] else 0) + (1 if war.assets[side] else 0) - (1 if war.assets[1 - side] else 0)
    battles = {HEX + battle.target: battle for battle in possible_attacks(war)}
    options = [(Stakes(war, battle, tempers).value(markers) - price, action) for action, battle in battles.items()]
    options = ranked([*options, (0.0, DONE)])
    if not may_wear_down(war):
        return options
    attrition = Attrition(attrition_strength(war), charts=war.book.charts)
    gain = tempers[1 - side].step * sum([attrition.result(roll) for roll in range(1, 7)]) / 6
    place = 0 if gain > _offensive(options, battles, war.asps[side]) else 1
    return [*options[:place], (gain, ATTRITION), *options[place:]]


def _offensive(options: list[Option], battles: dict[int, Battle], asps: int) -> float:
    """An attack counts by the share of its units that no better one needs."""
    total, used = 0.0, set[int]()
    for gain, action in options[:asps]:
        if gain > 0:
            attackers = set(battles[action].attackers)
            total += gain * len(attackers - used) / len(attackers)
            used |= attackers
    return total


def ranked(options: list[Option]) -> list[Option]:
    return [(-loss, action) for loss, action in sorted([(-gain, action) for gain, action in options])]


def battle_options(war: War, tempers: list[Temper]) -> list[Option]:
    """For either side, before the die is rolled. The best first."""
    side, temper = war.side, tempers[war.side]
    stakes, sign, price = (
        Stakes(war, war.fight, tempers),
        1 if side == war.phasing else -1,
        asp_price(war, side, tempers),
    )
    now, options = stakes.value(), [(0.0, DONE)]
    if actions := supports(war, side):
        # Two columns together are often worth more than twice one.
        gain = max(sign * (stakes.value(sign) - now), sign * (stakes.value(2 * sign) - now) / 2 if actions[1:] else 0.0)
        threshold = temper.marker * (1.0 if _more_to_come(war) else 0.1)
        options += [
            (gain - (max(price, threshold + 0.01) if action == PAY else threshold), action) for action in actions
        ]
    for order in dispatches(war, side):
        cost = temper.commit + (price if order.unit.listing.corps else 0.0)
        if order.verb == FORWARD:
            options.append((_forwarding(war, order), order.action))
        else:
            options.append((sign * (_reinforced(war, order, tempers) - now) - cost, order.action))
    if side == war.phasing:
        options += [(0.01, PICK + unit.index) for unit in _surplus(war, stakes.combat)]
    return ranked(options)


def _more_to_come(war: War) -> bool:
    """Whether a marker might be wanted later in the turn."""
    return war.asps[war.phasing] > 0 or (war.phasing == ALLIES and war.side != ALLIES)


def _reinforced(war: War, order: Dispatch, tempers: list[Temper]) -> float:
    """The counters are set down and taken back, since a copy of the position is slow."""
    party, battle = [order.unit, war.rommel] if order.verb == LEAD else [order.unit], war.fight.copy()
    starts = [unit.hex for unit in party]
    battle.attackers += [order.unit.index] if war.side == war.phasing else []
    for unit in party:
        war.put(unit, order.path[-1])
    value = Stakes(war, battle, tempers).value()
    for unit, start in zip(party, starts, strict=True):
        war.put(unit, start)
    return value


def _forwarding(war: War, order: Dispatch) -> float:
    """A division is no use at a higher HQ, unless Rommel can lead it from there."""
    led = order.hq.hex in (war.rommel.hex, war.fight.rommel_left) and not war.rommel_ill
    return -1.0 if order.unit.listing.corps or led else 0.005


def _surplus(war: War, combat: Combat) -> list[Unit]:
    """A unit that the attack does not need, and that has another enemy to attack."""
    battle, enemies = war.fight, war.stacked[1 - war.phasing]
    for unit in may_hold_back(war) if war.asps[war.phasing] else []:
        if any(enemies[near] and near not in war.attacked for near in war.ground.links[unit.hex]):
            without = battle.copy()
            without.attackers.remove(unit.index)
            lesser = assess(war, without)
            if lesser.column_index + lesser.drm >= combat.column_index + combat.drm:
                return [unit]
    return []


def advance_options(war: War) -> list[Option]:
    """The best first. It takes ground that is in supply, unless that gives up better."""
    units, side, target, ground = may_advance(war), war.phasing, war.fight.target, war.ground
    options = [(0.0, DONE)]
    if units and (ground.vp[target] or supply_area(war, side)[target] < FAR):
        gain = prize_of(war, target) - (0.0 if side == ALLIES else 0.5)
        gain = min(gain, 0.5) - 0.35 if war.stacked[side][target] else gain
        for unit in units:
            loss = prize_of(war, unit.hex) - 0.1 if war.stacked[side][unit.hex] == 1 else 0.0
            options.append((gain - loss * (0.5 if side == ALLIES else 1.0) + unit.strength / 1000, PICK + unit.index))
    return ranked(options)
