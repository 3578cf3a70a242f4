"""What an order risks or may gain, in words and odds."""

from fractions import Fraction

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import artillery, assault, reach, shooting, works
from scenarios.rhine.battle.rules.gunnery.odds import Odds, pass_odds, volley_odds
from scenarios.rhine.battle.rules.gunnery.volley import Burst, has_flame, volley
from scenarios.rhine.battle.rules.morale import led_by_commander
from scenarios.rhine.battle.rules.sight import body_of, guns_of
from scenarios.rhine.battle.steps.facts import counter_id
from scenarios.rhine.battle.table import GOING, GRID
from umpire_ai.toolkit import counted


def leaving_hint(platoon: Platoon) -> str:
    """BAT-2.10: who stays if the platoon moves."""
    return f"leaves {platoon.kind.listing(platoon.stuck)} behind" if platoon.stuck else ""


def move_hint(battle: Battle, platoon: Platoon, hex_: int) -> str:
    table, path = battle.table, reach.path_to(battle, platoon, hex_) or ()
    steps = zip((platoon.hex, *path), path, strict=False)
    worst = max([table.going[there] for here, there in steps if not table.map.has_road(here, there)], default=0)
    watchers = [enemy.tag for enemy in battle.known_enemies(platoon.side) if table.sight.sees(enemy.hex, hex_)]
    crossed = [step for step in path if step in battle.found and platoon.side == ALLIES]
    lanes = [GRID.label(step) for step in crossed if works.flails_for(platoon, battle.works[step])]
    facts = {
        leaving_hint(platoon): platoon.stuck > 0,
        "no shooting, and double the dice against it": not path,
        f"{GOING[worst]} going, where any that bog are left behind": worst > 0 and platoon.on_wheels,
        "crosses works": len(crossed) > len(lanes),
        f"flails a lane at {lanes and lanes[0]}, and stops there": bool(lanes),
        "concealed": table.conceals[hex_] > 0,
        f"in sight of {', '.join(watchers)}": bool(watchers),
    }
    return "; ".join(fact for fact, holds in facts.items() if holds)


def fire_odds(battle: Battle, firer: Platoon, target: Platoon) -> Odds:
    return _odds_of(battle, shooting.bursts_at(battle, firer, target), target)


def _odds_of(battle: Battle, bursts: tuple[Burst, ...], target: Platoon) -> Odds:
    nerve = pass_odds(battle.book.motivation_test[target.motivation], led_by_commander(battle, target))
    return volley_odds(battle.book, bursts, body_of(target), target.bailed, nerve)


def _volley_hint(battle: Battle, bursts: tuple[Burst, ...], target: Platoon) -> str:
    odds = _odds_of(battle, bursts, target)
    second = f"bails {float(odds.mean_bailed):.1f}" if target.sort == "armour" else f"{_percent(odds.pinned)} to pin"
    kills = f"{_percent(odds.any_destroyed)} to kill, kills {float(odds.mean_destroyed):.1f}"
    return f"{kills}, {second}; {shooting.dice_text(bursts)}"


def _assault_hint(battle: Battle, platoon: Platoon, target: Platoon) -> str:
    end = (platoon.hex, *(assault.charge_path(battle, platoon, target) or ()))[-1]
    shot = shooting.defensive_shot(battle, target, platoon)._replace(distance=1)
    bursts = volley(battle.book, guns_of(target), body_of(platoon), shot)
    others = [firer.tag for firer in assault.defenders_of(battle, target, end) if firer is not target]
    teams, need = len(assault.fighting_teams(battle, platoon, target)), battle.book.skill_test[platoon.skill]
    fire = f"it fires first ({_volley_hint(battle, bursts, platoon)})" if bursts else "its fire cannot hurt"
    fire += f", with fire from {', '.join(others)} too" if others else ""
    fire = f"{leaving_hint(platoon)}; {fire}" if platoon.stuck and end != platoon.hex else fire
    return f"{fire}; then up to {counted(teams, 'team strikes', 'teams strike')}, each hitting on {need}+"


def _percent(chance: Fraction) -> str:
    return "<1%" if 0 < chance < 0.005 else f"{float(chance):.0%}"


def attack_hint(battle: Battle, platoon: Platoon | None, verb: int, target: Platoon) -> str:
    if platoon is None:
        return f"the pilots need {artillery.ranging_score(battle, target)}+ to find it"
    if verb == act.FIRE:
        bursts = shooting.bursts_at(battle, platoon, target)
        fuel = f"; then it has {shooting.fuel_text(platoon.kind.fuel - platoon.flames - 1)}"
        return _volley_hint(battle, bursts, target) + fuel * has_flame(bursts)
    if verb == act.CHARGE:
        return _assault_hint(battle, platoon, target)
    if verb == act.SPOT:
        return f"needs {battle.book.skill_test[platoon.skill]}+, in place of firing"
    spotter = artillery.spotter_for(battle, platoon, target)
    if spotter is None:
        rounds = shooting.smoke_rounds(battle, platoon, target)
        return f"{counted(rounds, 'die', 'dice')} at {shooting.smoke_need(battle, platoon, target)}+"
    need = artillery.spotting_score(battle, spotter, target)
    ranged_in = 1 - (1 - pass_odds(need)) ** battle.book.mechanics.artillery.tries
    return f"{_percent(ranged_in)} to range in, spotted by {counter_id(battle, spotter)}"


def shot_from_here(battle: Battle, firer: Platoon, target: Platoon) -> tuple[str, str] | None:
    """The chance of a kill, and the odds in full, if the firer could hit a known enemy without moving."""
    able = firer.side != target.side and target.known and firer.on_table and shooting.may_shoot(firer)
    if not able or not shooting.bursts_at(battle, firer, target):
        return None
    odds = attack_hint(battle, firer, act.FIRE, target)
    chance = _percent(fire_odds(battle, firer, target).any_destroyed)
    return chance, f"If {counter_id(battle, firer)} fires from where it stands: {odds}"
