"""Doctrine's order at each step, for a real decision and for playouts alike."""

from typing import Final, final

from policies.doctrine.toppling.appraisal import Appraisal
from policies.doctrine.toppling.fighting import Option, advance_options, attack_options, battle_options, ranked
from policies.doctrine.toppling.logistics import emergency_order, herbstnebel_order, rail_order, rail_payment
from policies.doctrine.toppling.marching import HOPELESS, March
from policies.doctrine.toppling.staff import Posting
from policies.doctrine.toppling.temper import TEMPERS, Temper
from scenarios.toppling import war as steps
from scenarios.toppling.actions import DONE, HEX, PICK
from scenarios.toppling.battle import engaged
from scenarios.toppling.casualties import least_missed
from scenarios.toppling.decisions import perform
from scenarios.toppling.fox import muster_hexes, refuges
from scenarios.toppling.movement import Reach, may_move, move, places_for, reach_of
from scenarios.toppling.units import ALLIES, Unit
from scenarios.toppling.war import War

# A hex is a rival to the best if it scores within this much.
RIVALRY: Final = 1.0


def _precedence(unit: Unit) -> int:
    """The line moves first, then the HQs, the reserves that join them, and last the leaders."""
    listing = unit.listing
    if not listing.fights:
        return 4 if listing.leader else 2
    if unit.side == ALLIES:
        return 3 if not listing.corps else 1 if listing.mobile else 0
    return 3 if listing.mobile or not listing.corps else 0


def player_turn(war: War) -> int:
    """Counts up through the game. Final Reorganization goes with the Germans' turn."""
    return 2 * war.turn + war.phasing


@final
class Commander:
    """It keeps an appraisal for a whole Movement Segment, so a real decision needs a new Commander."""

    def __init__(self, war: War, tempers: list[Temper] | None = None) -> None:
        self.war, self.tempers = war, TEMPERS if tempers is None else tempers
        self._appraisal: Appraisal | None = None

    def order(self) -> int:
        war, step = self.war, self.war.step
        if step == steps.MOVEMENT and war.selected >= 0:
            hex_ = self._best_hex(war.units[war.selected], reach_of(war, war.units[war.selected]))
            return DONE if hex_ == war.units[war.selected].hex else HEX + hex_
        if options := self.options():
            return options[0][1]
        if step == steps.MOVEMENT:
            unit = self._next_to_move()
            return DONE if unit is None else PICK + unit.index
        if step == steps.LOSSES:
            return PICK + least_missed(engaged(war, war.side)).index
        if step == steps.HERBSTNEBEL:
            return herbstnebel_order(war)
        if step == steps.RAIL_ASP:
            return rail_payment(war)
        if step == steps.RAIL:
            return rail_order(war)
        return self._emergency() if step >= steps.REFUGE else DONE

    def options(self) -> list[Option]:
        """The orders that it weighs, the best first. There are none for routine."""
        war, step = self.war, self.war.step
        if step == steps.MOVEMENT and war.selected >= 0:
            unit = war.units[war.selected]
            scores = self._scores(unit, reach_of(war, unit), RIVALRY)
            return ranked([(score, DONE if hex_ == unit.hex else HEX + hex_) for score, hex_ in scores])
        if step == steps.COMBAT:
            return attack_options(war, self.tempers)
        if step in (steps.ASSEMBLY, steps.INTERVENTION):
            return battle_options(war, self.tempers)
        return advance_options(war) if step == steps.ADVANCE else []

    def _next_to_move(self) -> Unit | None:
        best: Unit | None = None
        for unit in self.war.forces[self.war.side]:
            if may_move(self.war, unit) and (best is None or _precedence(unit) < _precedence(best)):
                best = unit
        return best

    def _appraised(self) -> Appraisal:
        if self._appraisal is None:
            self._appraisal = Appraisal(self.war, self.war.side, self.tempers[self.war.side])
        return self._appraisal

    def _best_hex(self, unit: Unit, reach: Reach) -> int:
        return self._scores(unit, reach, 0.0)[-1][1]

    def _scores(self, unit: Unit, reach: Reach, margin: float) -> list[Option]:
        """By hex: those within `margin` of the best that had been found when they were looked at."""
        march = March(self._appraised(), unit) if unit.fights else None
        posting = None if unit.fights else Posting(self._appraised(), unit)
        scores, best = [], HOPELESS / 2
        for hex_ in reach.hexes:
            score = march.score(hex_, best - margin) if march else posting.score(hex_) if posting else 0.0
            if score > best - margin and (hex_ == unit.hex or places_for(self.war, unit, [hex_])):
                scores.append((score, hex_))
                best = max(best, score)
        return scores

    def _emergency(self) -> int:
        war = self.war
        if war.step == steps.EMERGENCY and war.selected < 0:
            return emergency_order(war)
        hexes = refuges(war) if war.step == steps.REFUGE else muster_hexes(war, war.units[war.selected])
        appraisal = Appraisal(war, war.side, self.tempers[war.side])
        return HEX + max([(appraisal.worths[hex_], hex_) for hex_ in hexes])[1]

    def play_until(self, horizon: int, centre: int = -1, radius: int = 0) -> None:
        """Play both sides until that player turn begins, or the game ends.

        Given a `centre`, only the combat units and leaders within `radius` of it move.
        """
        war = self.war
        while war.step != steps.OVER and player_turn(war) < horizon:
            if war.step == steps.MOVEMENT and war.selected < 0:
                self._move_all([unit for unit in war.forces[war.side] if _takes_part(war, unit, centre, radius)])
                perform(war, DONE)
            else:
                perform(war, self.order())

    def _move_all(self, units: list[Unit]) -> None:
        self._appraisal = None
        for _, index in sorted([(_precedence(unit), unit.index) for unit in units]):
            unit = self.war.units[index]
            reach = reach_of(self.war, unit)
            move(self.war, unit, reach.path_to(self._best_hex(unit, reach)))


def _takes_part(war: War, unit: Unit, centre: int, radius: int) -> bool:
    if not may_move(war, unit):
        return False
    return centre < 0 or ((unit.fights or unit.listing.leader) and war.ground.distance(unit.hex, centre) <= radius)
