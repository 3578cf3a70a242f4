"""How the staff values shots, assaults and hexes. Values are on the scale of the units' `value` in forces.toml."""

from typing import Final, final

from scenarios.race_for_victory.data.ground import NOWHERE, ranges
from scenarios.race_for_victory.data.rulebook import Posture
from scenarios.race_for_victory.position import Position, Unit
from scenarios.race_for_victory.rules.combat import Odds, assault_roll, best_shot, can_fire, extra_dice, shot_between
from scenarios.race_for_victory.rules.movement import destinations, path_to, reach_of
from scenarios.race_for_victory.rules.support import air_target, artillery_shot, bombing_shot, flak_shot

# The share of its value that a unit keeps when disrupted, reduced, or both.
DISRUPTED: Final = 0.75
REDUCED: Final = 0.6
BOTH: Final = 0.45
# The size and scale of a harm table.
COVERS: Final = 3
LONGEST_RANGE: Final = 70
_WHOLE: Final = 250

_MOST_FOES: Final = 8
# Threats count for less from a disrupted enemy, and from any enemy but the most dangerous.
_DISRUPTED_FOE: Final = 0.5
_OTHER_FOES: Final = 0.5
# A bonus for not moving, which leaves a unit free to take opportunity fire.
_STAYING_PUT: Final = 0.15
# A penalty for stacking, since artillery hits everyone in a hex.
_CROWDING: Final = 0.1


def health(unit: Unit) -> float:
    return (BOTH if unit.reduced else DISRUPTED) if unit.disrupted else REDUCED if unit.reduced else 1.0


def share_lost(odds: Odds, target: Unit) -> float:
    """The share of its full value that the target should lose to a shot with these odds."""
    if target.kind.flies:
        return 0.6 * odds.one + 0.4 * odds.two
    if target.disrupted:
        return BOTH * odds.one if target.reduced else (DISRUPTED - BOTH) * odds.one + BOTH * odds.two
    if target.reduced:
        return (REDUCED - BOTH) * odds.one + BOTH * odds.two
    return (1 - DISRUPTED) * odds.one + (DISRUPTED - BOTH) * odds.two + BOTH * odds.three


def shot_value(position: Position, odds: Odds, target: Unit) -> float:
    return position.value_of(target) * share_lost(odds, target)


def harm_table(position: Position, firer: Unit, moving: bool, target: Unit) -> bytes:
    """The share of the target that a shot should destroy, in 250ths, at `COVERS * distance + cover`."""
    key = (firer.kind.index * 256 + target.kind.index) * 8 + extra_dice(position, firer) + 1
    rain = firer.kind.flies and position.rain
    for flag in (rain, moving, firer.no_missiles, target.disrupted, target.reduced, position.options.he_only):
        key = 2 * key + int(flag)
    table = position.book.harms.get(key)
    if table is None:
        cells = bytearray(LONGEST_RANGE * COVERS)
        for cell in range((firer.kind.longest + 1) * COVERS):
            shot = best_shot(position, firer, moving, target.kind, cell // COVERS, cell % COVERS)
            if shot is not None:
                cells[cell] = int(_WHOLE * share_lost(shot.odds, target))
        table = position.book.harms[key] = bytes(cells)
    return table


def best_target(position: Position, firer: Unit) -> tuple[int, float]:
    """The index of the firer's best target, or -1, and the value of that shot."""
    best, most = -1, 0.0
    for enemy in position.on_map(1 - firer.side) if can_fire(position, firer) else []:
        shot = shot_between(position, firer, enemy)
        if shot is not None and shot_value(position, shot.odds, enemy) > most:
            best, most = enemy.index, shot_value(position, shot.odds, enemy)
    return best, most


def _mean_hits(position: Position, units: list[Unit]) -> float:
    return sum([dice * (7 - need) / 6 for dice, need in [assault_roll(position, unit) for unit in units]], 0.0)


def _loss(position: Position, units: list[Unit], hits: float) -> float:
    each = hits / len(units)
    return sum([position.value_of(unit) * min(health(unit), each * 0.33) for unit in units], 0.0)


def assault_gain(position: Position, attackers: list[Unit], hex_: int, prize: float) -> float:
    """A rough value for the assault, from each side's mean hits. `prize` is the value of taking the hex."""
    defenders = position.ground_units_in(hex_)
    dealt, taken = _mean_hits(position, attackers), _mean_hits(position, defenders)
    wins = min(0.9, max(0.05, 0.35 + 0.3 * (dealt - taken)))
    return _loss(position, defenders, dealt) - _loss(position, attackers, taken) + wins * prize


def shelling_value(position: Position, mission: int, hex_: int) -> float:
    targets = position.ground_units_in(hex_)
    return sum([shot_value(position, artillery_shot(position, mission, unit).odds, unit) for unit in targets], 0.0)


def through_flak(position: Position, side: int, hex_: int) -> float:
    """The chance that an airstrike gets to attack."""
    chance = 1.0
    for gunner in position.on_ground(1 - side):
        shot = flak_shot(position, gunner, hex_)
        chance *= 1.0 if shot is None else 1 - shot.odds.one
    return chance


def bombing_value(position: Position, side: int, hex_: int) -> float:
    """The value of an airstrike that gets through the flak."""
    target = air_target(position, side, hex_)
    shot = None if target is None else bombing_shot(position, target)
    return 0.0 if target is None or shot is None else shot_value(position, shot.odds, target)


@final
class Foe:
    """An enemy unit, with tables of the harm that it and the unit being moved can do to each other."""

    def __init__(self, position: Position, unit: Unit, enemy: Unit) -> None:
        self.seen = position.book.sight.row(enemy.hex, position.aloft(enemy), position.aloft(unit))
        self.distances, self.cover = ranges(enemy.hex), position.ground.cover[enemy.hex]
        self.halted = harm_table(position, unit, False, enemy)
        self.moving = harm_table(position, unit, True, enemy)
        self.prize = position.value_of(enemy) / _WHOLE  # the value of a point in its harm tables
        self.threat = harm_table(position, enemy, False, unit)
        self.stake = position.value_of(unit) / _WHOLE * (_DISRUPTED_FOE if enemy.disrupted else 1.0)
        self.watching = not enemy.spent and can_fire(position, enemy)
        if enemy.kind.flies and position.fog:
            self.stake = 0.0


def _foes(position: Position, unit: Unit, here: int) -> list[Foe]:
    """The nearest enemies that the unit could fight after a move."""
    distances, keys = ranges(here), []
    for enemy in position.on_map(1 - unit.side):
        if distances[enemy.hex] <= unit.kind.move + max(unit.kind.longest, enemy.kind.longest) * 3 // 4:
            keys.append(distances[enemy.hex] * 256 + enemy.index)
    return [Foe(position, unit, position.units[key % 256]) for key in sorted(keys)[:_MOST_FOES]]


@final
class HexScorer:
    """Scores the hexes that a unit could move to. `field` has each hex's distance from where it should go."""

    def __init__(self, position: Position, unit: Unit, posture: Posture, field: bytes, here: int, spread: int) -> None:
        self.position, self.unit, self.posture, self.field, self.spread = position, unit, posture, field, spread
        self.foes = _foes(position, unit, here)
        self.watchers = [foe for foe in self.foes if foe.watching]
        self.reach = reach_of(position, unit)
        self.friends = {other.hex for other in position.on_ground(unit.side) if other is not unit}
        formation = position.formation_of(unit)
        hq = position.hq_hex(formation) if formation.host != unit.index else -1
        self.from_hq = ranges(hq) if hq >= 0 else None
        self.village = position.ground.village_at[formation.objective]

    def _is_objective(self, hex_: int) -> bool:
        in_village = self.village != NOWHERE and self.position.ground.village_at[hex_] == self.village
        return in_village and not self.unit.kind.flies

    def prize(self, hex_: int) -> float:
        """The value of taking or keeping the hex, if it is part of the objective village."""
        if not self._is_objective(hex_):
            return 0.0
        if self.position.holders[hex_] != self.unit.side + 1:
            return self.posture.capture
        return 0.0 if hex_ in self.friends else self.posture.capture / 2

    def ground_score(self, hex_: int) -> float:
        """The score for progress, cover and command, leaving out fire."""
        posture, position = self.posture, self.position
        short = 0 if self._is_objective(hex_) else max(0, self.field[hex_] - self.spread)
        score = self.prize(hex_) - posture.progress * short
        if not self.unit.kind.flies:
            score += posture.cover * position.ground.cover[hex_] - (_CROWDING if hex_ in self.friends else 0.0)
        if self.from_hq is not None and self.from_hq[hex_] > position.book.command_range:
            score -= posture.stray
        return score

    def fire_score(self, hex_: int, shoots: bool) -> float:
        """The value of the unit's shots from the hex, now if it `shoots` and next time, less the enemy's fire on it."""
        unit, cost, cover = self.unit, self.reach.costs[hex_], self.position.ground.cover[hex_]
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
        return self.ground_score(hex_) + self.fire_score(hex_, not self.unit.disrupted)

    def fire_on_the_way(self, hex_: int) -> float:
        """The expected cost of opportunity fire on the way to the hex."""
        path, cover = path_to(self.reach, hex_), self.position.ground.cover
        worst = danger = 0.0
        for foe in self.watchers:
            harm = 0
            for step in path:
                if foe.seen[step] and step != self.unit.hex:
                    harm = max(harm, foe.threat[COVERS * foe.distances[step] + cover[step]])
            worst, danger = max(worst, foe.stake * harm), danger + foe.stake * harm
        return self.posture.wary * (worst + _OTHER_FOES * (danger - worst))

    def best_hex(self) -> tuple[int, float]:
        """The best hex and its score. It is the unit's own hex, or -1 off the map, if the unit should stay."""
        best = self.unit.hex
        most = self.score(best) + _STAYING_PUT if best >= 0 else -1e9
        hexes = destinations(self.position, self.unit)
        scores = [self.score(hex_) for hex_ in hexes]
        top = scores.index(max(scores)) if scores else 0
        for n in [top, *range(len(hexes))] if scores else []:
            if scores[n] > most:
                score = scores[n] - (self.fire_on_the_way(hexes[n]) if self.watchers else 0.0)
                if score > most:
                    best, most = hexes[n], score
        return best, most
