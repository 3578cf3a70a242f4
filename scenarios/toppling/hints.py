"""What each choice would do: odds, costs and warnings."""

from fractions import Fraction
from functools import cached_property

from scenarios.toppling import actions as act
from scenarios.toppling import war as steps
from scenarios.toppling.adjudicator import Attrition
from scenarios.toppling.attacks import attrition_strength, in_command, possible_attacks
from scenarios.toppling.battle import working_of
from scenarios.toppling.decisions import perform
from scenarios.toppling.fox import price_of
from scenarios.toppling.ground import FAR
from scenarios.toppling.movement import Reach, reach_of
from scenarios.toppling.odds import assess
from scenarios.toppling.railways import repair_roll
from scenarios.toppling.supply import supply_area
from scenarios.toppling.units import Unit
from scenarios.toppling.war import War
from umpire_ai.toolkit import counted


def _sixths(chances: dict[str, Fraction]) -> str:
    return ", ".join(f"{result} ({chance * 6}/6)" for result, chance in chances.items())


def _counts(chances: dict[int, Fraction], thing: str, things: str = "") -> str:
    return _sixths({counted(count, thing, things): chance for count, chance in chances.items()})


class Hints:
    def __init__(self, war: War) -> None:
        self.war = war

    @cached_property
    def _area(self) -> list[int]:
        return supply_area(self.war, self.war.side)

    @cached_property
    def _reach(self) -> Reach:
        return reach_of(self.war, self.war.units[self.war.selected])

    def on(self, verb: int, which: int) -> str:
        war = self.war
        if war.selected >= 0:
            unit = war.units[war.selected]
            return self._place(unit, unit.hex if verb == act.DONE else which)
        if war.step == steps.COMBAT:
            return self._attack(verb, which)
        if war.step in (steps.ASSEMBLY, steps.INTERVENTION):
            return self._reinforcing(verb + which)
        if war.step == steps.RAIL_ASP:
            return _counts(repair_roll(war, verb == act.PAY).chances(), "hex", "hexes")
        if verb == act.DECLARE:
            arrivals = sum(unit.listing.herbstnebel for unit in war.units)
            return f"{war.book.base.herbstnebel_asps} ASPs and {arrivals} armoured corps; Allied aircraft are grounded"
        return self._unit(war.units[which]) if verb == act.PICK else ""

    def _place(self, unit: Unit, hex_: int) -> str:
        war, facts = self.war, []
        if war.step == steps.MOVEMENT and hex_ != unit.hex:
            facts.append(f"{self._reach.costs[hex_]} MP")
        facts.append("in supply" if self._area[hex_] < FAR else "OUT OF SUPPLY")
        if unit.fights and war.zones[1 - unit.side][hex_] and not in_command(war, unit.side, hex_):
            facts.append("too far from an HQ to attack")
        return "; ".join(facts)

    def _attack(self, verb: int, which: int) -> str:
        war = self.war
        if verb == act.ATTRITION:
            attrition = Attrition(attrition_strength(war), charts=war.book.charts)
            return f"Free; {attrition.strength} CF in contact: {_counts(attrition.chances(), 'step')}"
        combats = [
            assess(war, battle) for battle in possible_attacks(war) if verb == act.HEX and battle.target == which
        ]
        return f"{working_of(combats[0])}. {_sixths(combats[0].chances())}" if combats else ""

    def _reinforcing(self, action: int) -> str:
        after = self.war.copy()
        if action == act.DONE:
            return _sixths(assess(after, after.fight).chances())
        perform(after, action)
        cost = self.war.asps[self.war.side] - after.asps[self.war.side]
        before, combat = assess(self.war, self.war.fight), assess(after, after.fight)
        same = (before.column, before.drm) == (combat.column, combat.drm)
        change = f"{'Still' if same else 'It becomes'} {combat.column}, die {combat.drm:+}"
        return f"{change} ({combat.attack} against {combat.defend})" + f"; {counted(cost, 'ASP')}" * bool(cost)

    def _unit(self, unit: Unit) -> str:
        step, factors = self.war.step, unit.listing.factors
        if step == steps.LOSSES:
            return f"{unit.factors} CF to {factors[unit.steps - 1]}" if unit.steps > 1 else "It is eliminated"
        if step in (steps.REPLACEMENTS, steps.EMERGENCY):
            price = f", for {counted(price_of(unit), 'point')}" * (step == steps.EMERGENCY)
            return f"{unit.factors} CF to {factors[unit.steps + 1]}{price}"
        return f"In {self.war.ground.title(unit.hex)}" + "; out of supply" * (not unit.supplied)
