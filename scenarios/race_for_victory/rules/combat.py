"""Direct fire and assaults: which weapon attacks what, its dice and odds, and rolling them."""

from math import inf
from typing import Final, final

from scenarios.race_for_victory.data.ground import GRID, ranges
from scenarios.race_for_victory.data.rulebook import INFANTRY, MISSILE, SAM, VEHICLE, WEAPONS, UnitType, Weapon
from scenarios.race_for_victory.position import Position, Unit
from scenarios.race_for_victory.rules.casualties import count_attack, eliminate, take_hits
from scenarios.race_for_victory.rules.movement import may_stop, step_costs
from umpire_ai.toolkit import clash, counted
from umpire_ai.toolkit.odds import spread

HARDEST: Final = 6


@final
class Odds:
    """The chances of at least one, two and three hits that are not saved."""

    def __init__(self, one: float, two: float, three: float) -> None:
        self.one, self.two, self.three = one, two, three


_ODDS: Final[dict[int, Odds]] = {}


def odds_of(dice: int, need: int, save_dice: int, save: int) -> Odds:
    key = ((dice * 8 + need) * 32 + save_dice) * 8 + save
    odds = _ODDS.get(key)
    if odds is None:
        hits, saves = spread(dice, need), spread(save_dice, save)
        ways = [(h - s, hits[h] * saves[s]) for h in range(len(hits)) for s in range(len(saves))]
        chances = [sum([n for net, n in ways if net >= least]) / (sum(hits) * sum(saves)) for least in (1, 2, 3)]
        odds = _ODDS[key] = Odds(chances[0], chances[1], chances[2])
    return odds


@final
class Shot:
    """The dice of an attack and of the target's saves, with the score that each needs. Artillery has no weapon."""

    def __init__(self, weapon: Weapon | None, dice: int, need: int, save_dice: int, save: int) -> None:
        self.weapon, self.dice, self.need, self.save_dice, self.save = weapon, dice, need, save_dice, save

    @property
    def odds(self) -> Odds:
        return odds_of(self.dice, self.need, self.save_dice, self.save)


def shot_at(position: Position, weapon: Weapon | None, dice: int, need: int, target: UnitType, cover: int) -> Shot:
    """WAW-5.3: a vehicle saves with armour and cover, infantry with cover alone, and aircraft get no cover."""
    if target.sort == INFANTRY:
        return Shot(weapon, dice, need, cover, position.book.soft_save)
    return Shot(weapon, dice, need, target.armour + (0 if target.flies else cover), target.save)


def engages(position: Position, weapon: Weapon, target: UnitType) -> bool:
    """WAW-5.2, RFV-36, RFV-41: AP never attacks a helicopter. RFV-45: nor infantry, under the infantry option."""
    if weapon.pierces:
        return target.sort == VEHICLE or (target.sort == INFANTRY and not position.options.he_only)
    return target.flies if weapon.sort == SAM else target.sort != VEHICLE


def hit_number(position: Position, weapon: Weapon, distance: int) -> int:
    """WAW-5.4, WAW-5.5: the hit number, or 0 if it is out of range."""
    if distance > weapon.longest or (weapon.sort == MISSILE and distance < position.book.missile_minimum):
        return 0
    if not weapon.gun:
        return weapon.need
    return weapon.need + (1 if distance > weapon.range else -1 if 2 * distance <= weapon.range else 0)


def in_weather(position: Position, firer: UnitType, need: int) -> int:
    """RFV-27: in rain, aircraft and helicopters need 1 more to hit."""
    return min(HARDEST, need + int(firer.flies and position.rain))


def best_shot(
    position: Position, firer: Unit, moving: bool, target: UnitType, distance: int, cover: int
) -> Shot | None:
    """The shot of the weapon that should hit most often. WAW-5.6: only guns fire on the move, with a die fewer."""
    best: Weapon | None = None
    best_dice, best_need, extra = 0, HARDEST, extra_dice(position, firer) - int(moving)
    for weapon in firer.kind.weapons:
        usable = weapon.gun or not (moving or (firer.no_missiles and weapon.sort == MISSILE))
        if usable and engages(position, weapon, target) and (need := hit_number(position, weapon, distance)):
            dice, need = weapon.dice + extra, in_weather(position, firer.kind, need)
            if dice * (7 - need) > best_dice * (7 - best_need):
                best, best_dice, best_need = weapon, dice, need
    return None if best is None else shot_at(position, best, best_dice, best_need, target, cover)


def extra_dice(position: Position, unit: Unit) -> int:
    """WAW-2.4, WAW-5.7: the HQ's unit rolls more dice, and a reduced unit one fewer."""
    led = position.formation_of(unit).host == unit.index
    return (position.book.leadership if led else 0) - int(unit.reduced)


def sees(position: Position, watcher: Unit, hex_: int, aloft: bool) -> bool:
    sight, up = position.book.sight, position.aloft(watcher)
    return bool(sight.row(watcher.hex, up, aloft)[hex_]) and sight.clear(watcher.hex, up, hex_, aloft, position.clutter)


def can_fire(position: Position, unit: Unit) -> bool:
    """WAW-3.4, WAW-6.2, RFV-26: not if disrupted, past half its movement, or grounded by fog."""
    grounded = unit.kind.flies and position.fog
    return unit.hex >= 0 and not unit.disrupted and 2 * unit.used <= unit.kind.move and not grounded


def shot_between(position: Position, firer: Unit, target: Unit) -> Shot | None:
    """The firer's shot at an enemy on the map, or None. The caller checks `can_fire`."""
    distance = ranges(firer.hex)[target.hex]
    if distance > firer.kind.longest or not sees(position, firer, target.hex, position.aloft(target)):
        return None
    return best_shot(position, firer, firer.used > 0, target.kind, distance, position.ground.cover[target.hex])


def roll_shot(position: Position, shot: Shot) -> tuple[int, int]:
    """WAW-5.1: roll the attack and the saves. Returns all the hits, and the number that were not saved."""
    hits = position.dice.successes(shot.dice, shot.need)
    return hits, max(0, hits - position.dice.successes(shot.save_dice, shot.save)) if hits else 0


def shot_dice(shot: Shot) -> str:
    saves = f" against {counted(shot.save_dice, 'save')} at {shot.save}+" if shot.save_dice else ""
    return f"{counted(shot.dice, 'die', 'dice')} at {shot.need}+{saves}"


def shot_result(shot: Shot, hits: int, unsaved: int) -> str:
    saved = f", {hits - unsaved} saved" if hits > unsaved else ""
    return f"{shot_dice(shot)}: {counted(hits, 'hit') if hits else 'no hits'}{saved}."


def fire(position: Position, firer: Unit, target: Unit, opportunity: bool) -> None:
    shot = shot_between(position, firer, target)
    assert shot is not None and shot.weapon is not None
    weapon, firer.spent = shot.weapon, True
    hits, unsaved = roll_shot(position, shot)
    # WAW-5.5: a complete miss uses up its missiles. A helicopter counts its attacks instead.
    runs_out = weapon.sort == MISSILE and not hits and not firer.kind.flies
    firer.no_missiles = firer.no_missiles or runs_out
    if position.narrating:
        how = f"{'opportunity ' * opportunity}{WEAPONS[weapon.sort]}"
        text = f"{firer.title}, {how} fire at {target.title}, {shot_result(shot, hits, unsaved)}"
        rules = "WAW-7.1 " * opportunity + "WAW-5.1" + " WAW-5.5" * runs_out
        rules += " RFV-27" * (firer.kind.flies and position.rain) + " RFV-41" * (firer.kind.flies and target.kind.flies)
        text += " It is out of missiles." * runs_out
        verb, origins = "op-fires at" if opportunity else "fires at", [GRID.label(firer.hex)]
        aim = clash(firer.side, firer.title, verb, target.title, origins, GRID.label(target.hex))
        position.tell("fire", rules, text, counter=firer.id, target=target.id, hits=unsaved, clash=aim)
    take_hits(position, target, unsaved)
    if firer.kind.flies and weapon.pierces:
        count_attack(position, firer)


def bombard(position: Position, shot: Shot, target: Unit, what: str, rules: str) -> None:
    """Resolve an artillery or air attack on one unit."""
    hits, unsaved = roll_shot(position, shot)
    if position.narrating:
        text = f"{what} on {target.title}, {shot_result(shot, hits, unsaved)}"
        aim = clash(1 - target.side, what, "on", target.title, [], GRID.label(target.hex))
        position.tell("bombardment", rules, text, target=target.id, hits=unsaved, clash=aim)
    take_hits(position, target, unsaved)


def assault_roll(position: Position, unit: Unit) -> tuple[int, int]:
    """WAW-9.3: the unit's dice in an assault, and the score that they need."""
    need = position.book.disrupted_assault_hit if unit.disrupted else position.book.assault_hit
    return max(0, unit.kind.assault + extra_dice(position, unit)), need


def _roll_hits(position: Position, units: list[Unit]) -> int:
    return sum([position.dice.successes(dice, need) for dice, need in [assault_roll(position, u) for u in units]])


def partner_of(position: Position, unit: Unit) -> Unit | None:
    """WAW-9.2: a unit of its formation in its hex that can join an assault from there."""
    if unit.on_ground and not unit.used and not unit.disrupted:
        for other in position.members(position.formation_of(unit)):
            if other.hex == unit.hex and other is not unit and not (other.done or other.disrupted or other.used):
                return other
    return None


def _share_hits(position: Position, units: list[Unit], hits: int) -> None:
    """WAW-9.3: hits are shared evenly, and an odd one goes to the least valuable unit."""
    units = sorted(units, key=lambda unit: unit.kind.value)
    for n, unit in enumerate(units):
        take_hits(position, unit, hits // len(units) + int(n < hits % len(units)))


def assault(position: Position, attackers: list[Unit], objective: int) -> None:
    """Fight for the hex `objective`, which is next to the attackers."""
    direction, defenders = GRID.direction(attackers[0].hex, objective), position.ground_units_in(objective)
    dealt, taken = _roll_hits(position, attackers), _roll_hits(position, defenders)
    for unit in attackers:
        unit.spent = unit.done = True
    if position.narrating:
        ours, theirs = (" and ".join([unit.title for unit in units]) for units in (attackers, defenders))
        text = f"Assault by {ours} on {theirs} in {GRID.label(objective)}: {counted(dealt, 'hit')} against {taken}."
        verb, ids = "assault" + "s" * (len(attackers) == 1), [unit.id for unit in attackers]
        aim = clash(attackers[0].side, ours, verb, theirs, [GRID.label(attackers[0].hex)], GRID.label(objective))
        position.tell("assault", "WAW-9.3", text, counter=ids[0], target=defenders[0].id, attackers=ids, clash=aim)
    _share_hits(position, defenders, dealt)
    _share_hits(position, attackers, taken)
    attackers = [unit for unit in attackers if unit.hex >= 0]
    if dealt > taken:
        _retreat(position, position.ground_units_in(objective), direction)
        for unit in attackers:
            if may_stop(position, unit, objective):
                _move_to(position, unit, objective, "takes")
    elif attackers:
        position.tell("assault_result", "WAW-9.4", "The attackers fall back.", result="beaten off")


def _retreat(position: Position, defenders: list[Unit], direction: int) -> None:
    """WAW-9.4: defenders go one hex straight back, or are eliminated. So do passengers who escaped a wreck."""
    for unit in defenders:
        origin, behind = unit.hex, GRID.step(unit.hex, direction)
        passable = step_costs(position, unit).cost(origin, behind) < inf and behind not in position.fallen
        if passable and may_stop(position, unit, behind):
            _move_to(position, unit, behind, "retreats to")
        else:
            eliminate(position, unit, "WAW-9.4", "has nowhere to retreat to")


def _move_to(position: Position, unit: Unit, hex_: int, verb: str) -> None:
    path = [GRID.label(unit.hex), GRID.label(hex_)]
    position.tell("assault_result", "WAW-9.4", f"{unit.title} {verb} {path[1]}.", counter=unit.id, path=path)
    position.put(unit, hex_)
