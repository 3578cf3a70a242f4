"""Choosing a unit's hex: progress, its own fire and the enemy's, cover and command."""

from typing import Final, final

from scenarios.race_for_victory.ground import NOTHING, ranges
from scenarios.race_for_victory.movement import destinations, reach_of
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.rulebook import Posture
from scenarios.race_for_victory.shots import can_fire, extra_dice
from scenarios.race_for_victory.staff.appraisal import COVERS, harm_table, per_harm
from scenarios.race_for_victory.units import Unit

_MOST_FOES: Final = 8
# A disrupted enemy may not rally, and no enemy fires at everyone.
_SHAKEN: Final = 0.5
_OTHER_FOES: Final = 0.5
# A unit that keeps still can fire at movers.
_INERTIA: Final = 0.15
# Artillery hits everyone in a hex.
_CROWDING: Final = 0.1


@final
class Foe:
    """An enemy, with tables of what it and one of our units can do to each other."""

    def __init__(self, race: Race, unit: Unit, enemy: Unit) -> None:
        self.seen = race.book.sight.row(enemy.hex, race.aloft(enemy), race.aloft(unit))
        self.distances, self.cover = ranges(enemy.hex), race.ground.cover[enemy.hex]
        extra = extra_dice(race, unit)
        self.halted = harm_table(race, unit.kind, extra, False, unit.empty, enemy)
        self.moving = harm_table(race, unit.kind, extra, True, unit.empty, enemy)
        self.prize = per_harm(race, enemy)
        self.threat = harm_table(race, enemy.kind, extra_dice(race, enemy), False, enemy.empty, unit)
        self.stake = per_harm(race, unit) * (_SHAKEN if enemy.disrupted else 1.0)
        self.watching = not enemy.spent and can_fire(race, enemy)
        if enemy.kind.flies and race.fog:
            self.stake = 0.0


def _foes(race: Race, unit: Unit, here: int) -> list[Foe]:
    """The nearest that it could fight after a move."""
    distances, keys = ranges(here), []
    for enemy in race.on_map(1 - unit.side):
        if distances[enemy.hex] <= unit.kind.move + max(unit.kind.longest, enemy.kind.longest) * 3 // 4:
            keys.append(distances[enemy.hex] * 256 + enemy.index)
    keys.sort()
    return [Foe(race, unit, race.units[key % 256]) for key in keys[:_MOST_FOES]]


@final
class Siting:
    """`field` has each hex's distance from where the unit should go."""

    def __init__(self, race: Race, unit: Unit, posture: Posture, field: bytes, here: int, spread: int) -> None:
        self.race, self.unit, self.posture, self.field, self.spread = race, unit, posture, field, spread
        self.foes = _foes(race, unit, here)
        self.watchers = [foe for foe in self.foes if foe.watching]
        self.reach = reach_of(race, unit)
        self.friends = {other.hex for other in race.on_ground(unit.side) if other is not unit}
        formation = race.formation_of(unit)
        hq = race.hq_hex(formation) if formation.host != unit.index else -1
        self.from_hq = ranges(hq) if hq >= 0 else None
        self.village = race.ground.village_at[formation.objective]

    def _is_objective(self, hex_: int) -> bool:
        return (
            self.village != NOTHING and self.race.ground.village_at[hex_] == self.village and not self.unit.kind.flies
        )

    def prize(self, hex_: int) -> float:
        """For taking or keeping a hex of the village that is the objective."""
        if not self._is_objective(hex_):
            return 0.0
        if self.race.holders[hex_] != self.unit.side + 1:
            return self.posture.capture
        return 0.0 if hex_ in self.friends else self.posture.capture / 2

    def ground_score(self, hex_: int) -> float:
        """All but the fire."""
        posture, race = self.posture, self.race
        short = 0 if self._is_objective(hex_) else max(0, self.field[hex_] - self.spread)
        score = self.prize(hex_) - posture.progress * short
        if not self.unit.kind.flies:
            score += posture.cover * race.ground.cover[hex_] - (_CROWDING if hex_ in self.friends else 0.0)
        if self.from_hq is not None and self.from_hq[hex_] > race.book.command_range:
            score -= posture.stray
        return score

    def exposure(self, hex_: int) -> float:
        """For a unit that ends there with no shot to take: the enemy's fire, less its own next time."""
        return -self._fire_score(hex_, False)

    def _fire_score(self, hex_: int, shoots: bool) -> float:
        unit, cost, cover = self.unit, self.reach.costs[hex_], self.race.ground.cover[hex_]
        halted = moving = worst = danger = 0.0
        for foe in self.foes:
            if foe.seen[hex_]:
                cell = COVERS * foe.distances[hex_]
                halted = max(halted, foe.prize * foe.halted[cell + foe.cover])
                moving = max(moving, foe.prize * foe.moving[cell + foe.cover])
                threat = foe.stake * foe.threat[cell + cover]
                worst, danger = max(worst, threat), danger + threat
        now = 0.0 if not shoots or 2 * cost > unit.kind.move else moving if cost else halted
        return now + self.posture.prospect * halted - self.posture.caution * (worst + _OTHER_FOES * (danger - worst))

    def score(self, hex_: int) -> float:
        return self.ground_score(hex_) + self._fire_score(hex_, not self.unit.disrupted)

    def gauntlet(self, hex_: int) -> float:
        """What opportunity fire should cost on the way there."""
        path, cover = self.reach.path_to(hex_), self.race.ground.cover
        worst = danger = 0.0
        for foe in self.watchers:
            harm = 0
            for step in path:
                if foe.seen[step] and step != self.unit.hex:
                    harm = max(harm, foe.threat[COVERS * foe.distances[step] + cover[step]])
            worst, danger = max(worst, foe.stake * harm), danger + foe.stake * harm
        return self.posture.wary * (worst + _OTHER_FOES * (danger - worst))

    def best_hex(self) -> tuple[int, float]:
        """Its own, or -1 off the map, if it should stay. Only the ways to promising hexes are looked at."""
        best = self.unit.hex
        most = self.score(best) + _INERTIA if best >= 0 else -1e9
        hexes = destinations(self.race, self.unit)
        scores = [self.score(hex_) for hex_ in hexes]
        top = scores.index(max(scores)) if scores else 0
        for n in [top, *range(len(hexes))] if scores else []:
            if scores[n] > most:
                score = scores[n] - (self.gauntlet(hexes[n]) if self.watchers else 0.0)
                if score > most:
                    best, most = hexes[n], score
        return best, most
