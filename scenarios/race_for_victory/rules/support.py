"""Artillery missions, airstrikes, the flak that meets them, and the bombing of bridges."""

from scenarios.race_for_victory.data import rulebook
from scenarios.race_for_victory.data.ground import GRID, HEXES, RHINE, ranges
from scenarios.race_for_victory.position import AIR, REDUCED_HQ, Formation, Position, Unit
from scenarios.race_for_victory.rules import combat
from scenarios.race_for_victory.rules.casualties import eliminate
from scenarios.race_for_victory.rules.combat import Shot
from umpire_ai.toolkit import clash, counted


def in_stock(position: Position, side: int, mission: int) -> int:
    return position.stock[rulebook.KEPT_MISSIONS * side + mission]


def choose_missions(position: Position, formation: Formation, smoke: int) -> None:
    """RFV-10, RFV-11: split the missions that a formation arrived with between HE and smoke."""
    he, formation.unsorted = formation.unsorted - smoke, 0
    formation.missions = [he, smoke, 0]
    text = f"Missions for {formation.name}: {he} HE and {smoke} smoke."
    position.tell("missions", "RFV-10" if formation.kind.side else "RFV-11", text, formation=formation.name)


def may_request(position: Position, formation: Formation) -> bool:
    """RFV-48: a formation with an HQ may ask Supreme HQ for a mission once a turn."""
    return position.options.supreme_hq and formation.host >= 0 and not formation.asked


def request_modifier(position: Position, formation: Formation) -> int:
    """RFV-49: a reduced HQ changes the roll."""
    return position.options.reduced_hq if formation.hq == REDUCED_HQ else 0


def request(position: Position, formation: Formation, mission: int) -> None:
    """RFV-48: Supreme HQ grants the mission if 2D6 is less than the formation's morale."""
    modifier, formation.asked = request_modifier(position, formation), True
    granted = position.roll_2d6() + modifier < formation.kind.morale
    if granted:
        position.stock[rulebook.KEPT_MISSIONS * formation.kind.side + mission] -= 1
        formation.missions[mission] += 1
    name = formation.name
    text = f"Supreme HQ {'grants' if granted else 'refuses'} {name} one {rulebook.MISSIONS[mission]} mission."
    position.tell("request", "RFV-48 RFV-46" + " RFV-49" * bool(modifier), text, formation=name, granted=granted)


def missions_on_call(position: Position, formation: Formation, mission: int) -> int:
    """RFV-46: its own missions and, without the artillery option, those in its side's stock."""
    shared = 0 if position.options.supreme_hq else in_stock(position, formation.kind.side, mission)
    return formation.missions[mission] + shared


def mission_targets(position: Position, mission: int) -> list[int]:
    """The hexes that the deciding side may aim at, in no order. WAW-11.1: a formation's HQ must see the hex."""
    side = position.side
    if mission == rulebook.AIRSTRIKE:
        bridges = [bridge for bridge in position.ground.bridges if bombs_bridge(position, side, bridge)]
        return list(dict.fromkeys([unit.hex for unit in position.on_map(1 - side)] + bridges))
    held = dict.fromkeys([unit.hex for unit in position.on_ground(1 - side)])
    hexes = list(range(HEXES) if mission == rulebook.SMOKE_MISSION else held)
    if position.active < 0:
        return hexes
    return [hex_ for hex_ in hexes if combat.sees(position, position.units[position.acting.host], hex_, False)]


def callable_missions(position: Position) -> list[int]:
    """WAW-11.1: the missions that the activated formation may call now. The unit with its HQ must be fit to act."""
    formation = position.acting
    host = position.units[formation.host] if position.may_call and formation.host >= 0 else None
    if host is None or host.hex < 0 or host.disrupted or host.done:
        return []
    held = [mission for mission in range(rulebook.KEPT_MISSIONS) if missions_on_call(position, formation, mission)]
    return [mission for mission in held if mission == rulebook.SMOKE_MISSION or mission_targets(position, mission)]


def spend_mission(position: Position, formation: Formation, mission: int) -> None:
    """RFV-50: under the artillery option, a formation fires only one mission in an activation."""
    if formation.missions[mission]:
        formation.missions[mission] -= 1
    else:
        position.stock[rulebook.KEPT_MISSIONS * formation.kind.side + mission] -= 1
    position.may_call = not position.options.supreme_hq


def artillery_shot(position: Position, mission: int, target: Unit) -> Shot:
    base = position.book.base
    dice = base.heavy_dice if mission == rulebook.HEAVY_MISSION else base.he_dice
    return combat.shot_at(position, None, dice, base.artillery_hit, target.kind, position.ground.cover[target.hex])


def fire_mission(position: Position, mission: int, hex_: int) -> None:
    """WAW-11.2: shells attack every ground unit in the hex. WAW-11.3: smoke fills it and its neighbours."""
    if mission == rulebook.SMOKE_MISSION:
        position.smoke = [*position.smoke, (hex_, position.turn + 1)]
        position.redraw_clutter()
        text = f"Smoke falls around {GRID.label(hex_)}, and lasts to the end of turn {position.turn + 1}."
        position.tell("smoke", "WAW-11.3", text, hex=GRID.label(hex_))
    else:
        what = "Heavy artillery" if mission == rulebook.HEAVY_MISSION else "Artillery"
        rules = "WAW-11.2 RFV-50" if position.active >= 0 and position.options.supreme_hq else "WAW-11.2"
        for target in position.ground_units_in(hex_):
            combat.bombard(position, artillery_shot(position, mission, target), target, what, rules)


def clear_smoke(position: Position) -> None:
    position.smoke = [screen for screen in position.smoke if screen[1] > position.turn]
    position.redraw_clutter()


def bombs_bridge(position: Position, side: int, hex_: int) -> bool:
    """RFV-51: under the bridges option, a strike attacks a standing bridge that has no friend on it."""
    stands = hex_ in position.ground.bridges and hex_ not in position.fallen
    return position.options.bridges and stands and all(unit.side != side for unit in position.ground_units_in(hex_))


def flak_shot(position: Position, gunner: Unit, hex_: int) -> Shot | None:
    """WAW-10.2: flak fires out to its printed range. It needs no line of sight, and may be spent."""
    weapon = gunner.kind.flak if gunner.on_ground and not gunner.disrupted else None
    if weapon is None or ranges(hex_)[gunner.hex] > weapon.range:
        return None
    dice = weapon.dice + combat.extra_dice(position, gunner)
    need = combat.hit_number(position, weapon, ranges(hex_)[gunner.hex])
    return combat.shot_at(position, weapon, dice, need, position.book.aircraft, 0)


def air_target(position: Position, side: int, hex_: int) -> Unit | None:
    """WAW-10.4: the side's aircraft attack the most valuable enemy in the hex, counting passengers."""
    enemies = [unit for unit in position.units if unit.hex == hex_ and unit.side != side]
    return max(enemies, key=position.value_of, default=None)


def bombing_shot(position: Position, target: Unit) -> Shot | None:
    """WAW-10.4, RFV-36: AP on a vehicle, and HE on anything else."""
    aircraft = position.book.aircraft
    for weapon in reversed(aircraft.weapons):
        if combat.engages(position, weapon, target.kind):
            need = combat.in_weather(position, aircraft, weapon.need)
            return combat.shot_at(position, weapon, weapon.dice, need, target.kind, position.ground.cover[target.hex])
    return None


def strike(position: Position, side: int, hex_: int) -> int:
    """Fly an airstrike, and return the flak's hits on it, up to two. WAW-10.3: any hit cancels its attack."""
    text = f"An airstrike by {rulebook.SIDES[side]} comes in on {position.ground.name_of(hex_)}."
    target = air_target(position, side, hex_)
    victim = position.ground.name_of(hex_) if target is None else target.title
    aim = clash(side, "Airstrike", "on", victim, [], GRID.label(hex_))
    position.tell("airstrike", "WAW-10.4", text, hex=GRID.label(hex_), clash=aim)
    if harm := _meet_flak(position, side, hex_):
        return harm
    if target is not None and (shot := bombing_shot(position, target)) is not None:
        rules = "WAW-10.4" + " RFV-36" * target.kind.flies + " RFV-27" * position.rain
        combat.bombard(position, shot, target, "Airstrike", rules)
    if bombs_bridge(position, side, hex_):
        _bomb_bridge(position, hex_)
    return 0


def _meet_flak(position: Position, side: int, hex_: int) -> int:
    harm = 0
    for gunner in position.on_ground(1 - side):
        shot = flak_shot(position, gunner, hex_)
        if shot is not None and harm < 2:
            hits, unsaved = combat.roll_shot(position, shot)
            harm = min(2, harm + unsaved)
            if position.narrating:
                fate = (" It is damaged.", " It is shot down.")[harm - 1] if unsaved else ""
                text = f"{gunner.title} fires at the aircraft, {combat.shot_result(shot, hits, unsaved)}{fate}"
                position.tell("flak", "WAW-10.2 WAW-10.3", text, counter=gunner.id, turned_back=unsaved > 0)
    return harm


def _bomb_bridge(position: Position, hex_: int) -> None:
    """RFV-51: an HE attack with no saves. RFV-52, RFV-53: the bridge falls on a roll below its total hits."""
    ground, index = position.ground, position.ground.bridges.index(hex_)
    weapon = next(weapon for weapon in position.book.aircraft.weapons if weapon.sort == rulebook.HE)
    hits = position.dice.successes(weapon.dice, combat.in_weather(position, position.book.aircraft, weapon.need))
    position.bridge_hits = [had + hits * int(n == index) for n, had in enumerate(position.bridge_hits)]
    total = position.bridge_hits[index]
    falls = hits > 0 and (position.roll_2d6() if ground.bank[hex_] == RHINE else position.dice.roll()) < total
    text = f"{ground.name_of(hex_)} takes {counted(hits, 'hit')}, making {total}: it {'falls' if falls else 'stands'}."
    position.tell("bridge", "RFV-52 RFV-51 RFV-53", text, hex=GRID.label(hex_), hits=total, falls=falls)
    if falls:
        position.fallen = sorted([*position.fallen, hex_])
        position.holders[hex_] = 0
        for unit in position.ground_units_in(hex_):
            eliminate(position, unit, "RFV-52", "goes down with the bridge")


def return_air_chit(position: Position, side: int, harm: int) -> None:
    """RFV-33 to RFV-35: after a strike, the chit goes back into the cup or on to the turn track."""
    delay = position.roll_as(position.book.rolls.aircraft[rulebook.SEATS[side]][harm])
    if delay:
        position.air_due = sorted([*position.air_due, (side, position.turn + delay)])
    else:
        position.cup = sorted([*position.cup, AIR + side])
    rule = "RFV-35" if side != rulebook.SOVIETS else "RFV-34" if harm else "RFV-33"
    text = f"The airstrike chit {f'is out until turn {position.turn + delay}' if delay else 'goes back into the cup'}."
    position.tell("air_delay", rule, text, side=rulebook.SEATS[side], turns=delay)
