"""What an order risks or may gain: its facts, put into words."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import artillery, assault, reach, shooting, works
from scenarios.rhine.battle.rules.gunnery.volley import Burst, has_flame
from scenarios.rhine.battle.rules.mission import exits
from scenarios.rhine.battle.steps.facts import attack_odds, defensive_fire, exact_odds, works_crossed
from scenarios.rhine.battle.table import GOING, GRID
from umpire_ai import OrderFacts
from umpire_ai.toolkit import counted


def leaving_hint(platoon: Platoon) -> str:
    """BAT-2.10: who stays if the platoon moves."""
    return f"leaves {platoon.kind.spoken(platoon.stuck)} behind" if platoon.stuck else ""


def move_hint(battle: Battle, platoon: Platoon, order: OrderFacts) -> str:
    hex_, going, watchers = GRID.parse(order["hex"]), order["going"], order["seen_by"]
    path = (reach.path_to(battle, platoon, hex_) or ()) if order["works"] else ()
    lanes = [GRID.label(h) for h in works_crossed(battle, platoon, path) if works.flails_for(platoon, battle.works[h])]
    edge = _edge_hint(battle, platoon, hex_)
    facts = {
        edge: bool(edge),
        leaving_hint(platoon): platoon.stuck > 0,
        "no shooting, and double the dice against it": order.get("double"),
        f"{GOING[going]} going, where any that bog are left behind": going > 0 and platoon.on_wheels,
        "crosses works": order["works"] > len(lanes),
        f"flails a lane at {lanes and lanes[0]}, and stops there": bool(lanes),
        "concealed": battle.table.conceals[hex_] > 0,
        f"in sight of {', '.join(watchers)}": bool(watchers),
    }
    return "; ".join(fact for fact, holds in facts.items() if holds)


def _edge_hint(battle: Battle, platoon: Platoon, hex_: int) -> str:
    """BAT-2.8: to move to the German edge is not to leave by it."""
    if hex_ not in battle.table.far_edge or not exits.may_leave(battle, platoon):
        return ""
    if hex_ not in battle.mission.exits:
        return "no exit here"
    if guards := exits.known_guards(battle, platoon, hex_):
        return f"an exit, but shut by {' and '.join(guard.tag for guard in guards)}"
    return "stops at the exit, and cannot leave until next turn"


def needs(order: OrderFacts) -> str:
    return f"needs {order['odds']['need']:.0f}+"


def _volley_hint(battle: Battle, bursts: tuple[Burst, ...], target: Platoon) -> str:
    odds = exact_odds(battle, bursts, target).summary
    second = f"bails {odds['bails']:.1f}" if target.sort == "armour" else f"{_percent(odds['pin'])} to pin"
    return f"{_percent(odds['kill'])} to kill, kills {odds['kills']:.1f}, {second}; {shooting.dice_text(bursts)}"


def _assault_hint(battle: Battle, platoon: Platoon, target: Platoon, teams: int, need: int) -> str:
    end = (platoon.hex, *(assault.charge_path(battle, platoon, target) or ()))[-1]
    bursts = defensive_fire(battle, platoon, target)
    others = [firer.tag for firer in assault.defenders_of(battle, target, end) if firer is not target]
    fire = f"it fires first ({_volley_hint(battle, bursts, platoon)})" if bursts else "its fire cannot hurt"
    fire += f", with fire from {', '.join(others)} too" if others else ""
    fire = f"{leaving_hint(platoon)}; {fire}" if platoon.stuck and end != platoon.hex else fire
    strike = "1 team strikes, hitting" if teams == 1 else f"up to {teams} teams strike, each hitting"
    return f"{fire}; then {strike} on {need}+"


def _percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def attack_hint(battle: Battle, platoon: Platoon | None, verb: int, target: Platoon) -> str:
    if platoon is not None and verb == act.FIRE:
        bursts = shooting.bursts_at(battle, platoon, target)
        fuel = f"; then it has {shooting.fuel_text(platoon.kind.fuel - platoon.flames - 1)}"
        return _volley_hint(battle, bursts, target) + fuel * has_flame(bursts)
    odds = attack_odds(battle, platoon, verb, target)
    need, dice = int(odds["need"]), int(odds.get("dice", 1))
    if platoon is None:
        return f"the pilots need {need}+ to find it"
    if verb == act.CHARGE:
        return _assault_hint(battle, platoon, target, dice, need)
    if verb == act.SPOT:
        return f"needs {need}+, in place of firing"
    spotter = artillery.spotter_for(battle, platoon, target)
    if spotter is None:
        return f"{counted(dice, 'die', 'dice')} at {need}+"
    return f"{_percent(odds['success'])} to range in, spotted by {spotter.tag or spotter.name}"


def shot_from_here(battle: Battle, firer: Platoon, target: Platoon) -> tuple[str, str] | None:
    """The chance of a kill, and the odds in full, if the firer could hit a known enemy without moving."""
    able = firer.side != target.side and target.known and firer.on_table and shooting.may_shoot(firer)
    if not able or not shooting.bursts_at(battle, firer, target):
        return None
    odds = attack_hint(battle, firer, act.FIRE, target)
    chance = _percent(attack_odds(battle, firer, act.FIRE, target)["kill"])
    return chance, f"If {firer.tag or firer.name} fires from where it stands: {odds}"
