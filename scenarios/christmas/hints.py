"""What a choice is likely to lead to."""

from functools import cached_property
from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas import mission as steps
from scenarios.christmas.activation import may_activate, may_assault
from scenarios.christmas.airmen import occupier
from scenarios.christmas.attacks import assault_meant, fire_meant, fully_supported
from scenarios.christmas.briefing import figures_of, in_points
from scenarios.christmas.cards import BARRAGE, SNIPER
from scenarios.christmas.casualties import harm_after, hits_to_destroy
from scenarios.christmas.forecast import AssaultForecast, fire_chances
from scenarios.christmas.ground import GRID, label
from scenarios.christmas.legality import legal_actions
from scenarios.christmas.mission import Attack, Mission
from scenarios.christmas.movement import HELD, Reach, access
from scenarios.christmas.odds import at_least, expected
from scenarios.christmas.orders import perform
from scenarios.christmas.profiles import MORTARS, SIDES
from scenarios.christmas.setup import pool
from scenarios.christmas.shots import volley
from scenarios.christmas.units import AIRMEN, DISRUPTED, LOST
from umpire_ai.toolkit import counted

# An assault is confirmed if it is this likely to kill the last of the airmen.
_GRAVE_RISK: Final = 0.05


def is_rash(mission: Mission, verb: int, which: int) -> bool:
    """Whether it could kill the airmen, or is a pass with units still to act."""
    airmen = mission.airmen
    if verb in (act.PLAY, act.FIRE_FIRST):
        # There is no going back from these, and a lone target is taken at once.
        after = _after(mission, verb + which)
        return all(is_rash(after, *act.VERBS.split(action)) for action in legal_actions(after))
    if mission.step == steps.ORDERS:
        return verb == act.DONE and _yet_to_act(mission) > 0
    if verb == act.ATTACK:
        return _endangers_airmen(mission, fire_meant(mission, which))
    if verb == act.ASSAULT:
        return _is_grave(mission, assault_meant(mission, which))
    if mission.step == steps.SUPPORT:
        return mission.attack.target < 0 and _is_grave(mission, _with_support(mission, verb, which))
    aimed = (mission.card, verb + which) in ((SNIPER, act.PICK + AIRMEN), (BARRAGE, act.HEX + airmen.hex))
    return mission.step == steps.TARGETING and aimed


def _after(mission: Mission, action: int) -> Mission:
    after = mission.copy()
    perform(after, action)
    return after


def _with_support(mission: Mission, verb: int, which: int) -> Attack:
    attack = fully_supported(mission, mission.attack) if verb == act.ALL_SUPPORT else mission.attack.copy()
    attack.supporters += [which] * (verb == act.PICK)
    return attack


def _is_grave(mission: Mission, assault: Attack) -> bool:
    return _kills_airmen(mission, assault, AssaultForecast(mission, assault)) >= _GRAVE_RISK


def _kills_airmen(mission: Mission, assault: Attack, forecast: AssaultForecast) -> float:
    attacking = assault.attacker == AIRMEN
    return at_least(forecast.losses, mission.airmen.profile.size) if attacking else forecast.kills_airmen


def _yet_to_act(mission: Mission) -> int:
    return sum(may_activate(mission, unit, mission.side) for unit in mission.units)


def _endangers_airmen(mission: Mission, attack: Attack) -> bool:
    area = attack.arm == MORTARS and attack.hex == mission.airmen.hex
    return not attack.suppressive and (area or attack.target in (AIRMEN, mission.airmen.carrier))


class Hints:
    def __init__(self, mission: Mission) -> None:
        self.mission = mission

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.mission, self.mission.in_hand, self.mission.activation.points)

    def hint_for(self, verb: int, which: int) -> str:
        mission, step = self.mission, self.mission.step
        if verb == act.ATTACK:
            return _odds(mission, fire_meant(mission, which))
        if verb == act.ASSAULT:
            attack = assault_meant(mission, which)
            supported = fully_supported(mission, attack)
            return f"{'With support: ' * bool(supported.supporters)}{_odds(mission, supported)}"
        if step == steps.SUPPORT:
            return _odds(mission, _with_support(mission, verb, which))
        if verb == act.HEX and step in (steps.IN_HAND, steps.MOVED):
            return self._move(which)
        return _plain_hint(mission, verb, which)

    def _move(self, hex_: int) -> str:
        mission, unit, cost = self.mission, self.reach.unit, self.reach.costs[hex_]
        notes = [f"Costs {in_points(cost)}", f"cover {mission.ground.cover[hex_]}"]
        notes += ["MINES"] * (hex_ in mission.mines)
        if unit.index == AIRMEN and occupier(mission, hex_) != unit.side:
            notes.append("a unit must join them before the round ends")
        elif unit.index != AIRMEN and hex_ == mission.airmen.hex:
            notes.append("with the airmen")
        stopped = mission.activation.fired or hex_ in mission.mines
        if not stopped and may_assault(mission, unit, self.reach.points - cost):
            held = [label(each) for each in GRID.neighbours[hex_] if access(mission, unit, each) == HELD]
            notes += [f"can then assault {' or '.join(held)}"] * bool(held)
        return "; ".join(notes)


def _plain_hint(mission: Mission, verb: int, which: int) -> str:
    if verb in (act.PLAY, act.FIRE_FIRST):
        parts = [mission.book.cards[which].text] if verb == act.PLAY else []
        return ". ".join(parts + ["Every target puts the airmen's lives at risk"] * is_rash(mission, verb, which))
    if verb == act.FIGURE and mission.step == steps.MUSTER:
        return f"{pool(mission)[which]} left; fills {counted(mission.book.figures[mission.side][which].slots, 'slot')}"
    if verb == act.PICK and mission.step in (steps.ORDERS, steps.STATUS):
        unit = mission.units[which]
        where = f"aboard {mission.units[unit.carrier].id}" if unit.carrier >= 0 else f"in {label(unit.hex)}"
        return f"{figures_of(unit)}, {where}" if unit.profile.size and which != AIRMEN else where
    if verb == act.BID:
        return _bid(mission, which)
    return _passing(mission) if verb == act.DONE and mission.step == steps.ORDERS else ""


def _passing(mission: Mission) -> str:
    if mission.airmen.side == mission.side != occupier(mission, mission.airmen.hex):
        return "You would lose the airmen, who have no escort"
    return f"{counted(idle, 'unit')} could still act" if (idle := _yet_to_act(mission)) else ""


def _bid(mission: Mission, points: int) -> str:
    total, rival = mission.armies[mission.side].bid + points, mission.armies[1 - mission.side]
    if mission.side != mission.initiative:
        return "You act first" if total >= rival.bid else "They act first"
    if total > rival.bid + rival.command:
        return "You act first"
    return f"The {SIDES[1 - mission.side]} act first" + f" if they add {total - rival.bid}" * (total > rival.bid)


def _odds(mission: Mission, attack: Attack) -> str:
    return _assault_odds(mission, attack) if attack.target < 0 else _fire_odds(mission, attack)


def _assault_odds(mission: Mission, attack: Attack) -> str:
    forecast = AssaultForecast(mission, attack)
    loss = expected(forecast.losses, mission.in_hand.profile.size)
    text = f"{counted(forecast.dice, 'die', 'dice')} against {forecast.dice_against}: {forecast.success:.0%} to win"
    text += f", losing {loss:.1f} figures"
    risk = _kills_airmen(mission, attack, forecast)
    return text + f"; {risk:.0%} to kill all the airmen" * (risk >= 0.005)


def _splash(mission: Mission, attack: Attack) -> str:
    """What a mortar does to the airmen, when it is aimed at their escort."""
    airmen = mission.airmen
    if attack.arm != MORTARS or attack.target == AIRMEN or attack.hex != airmen.hex or airmen.carrier >= 0:
        return ""
    return f"; {at_least(fire_chances(mission, attack, airmen), 1):.0%} to suppress the airmen"


def _fire_odds(mission: Mission, attack: Attack) -> str:
    target, (dice, need) = mission.units[attack.target], volley(mission, attack)
    chances = fire_chances(mission, attack, target)
    text = f"{counted(dice, 'die', 'dice')} at {need}+: {at_least(chances, 1):.0%}"
    if attack.suppressive:
        worst, word = (DISRUPTED, "disrupt") if target.index == AIRMEN else (LOST, "rout")
        chance = sum(each for hits, each in enumerate(chances) if hits and harm_after(mission, target, hits) == worst)
        return f"{text} to suppress {target.id}, {chance:.0%} to {word}{_splash(mission, attack)}"
    text += f" to hurt {target.id}, {at_least(chances, hits_to_destroy(mission, target)):.0%} to destroy"
    return text + ". If the airmen all die, it is a draw" * _endangers_airmen(mission, attack)
