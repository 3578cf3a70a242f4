"""A German attack in words: enough to roll it with the player's own dice."""

import json
from functools import lru_cache

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import artillery, assault, shooting
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.casualties import has_medic
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.volley import Burst, Hit
from scenarios.rhine.profiles import FRONT, SIDE, TOP
from scenarios.rhine.rulebook import Rulebook
from scenarios.rhine.schema import INCHES_A_HEX
from scenarios.rhine.tabletop.records import tabletop_of
from scenarios.rhine.tabletop.tape import gap, length
from umpire_ai.toolkit import counted


def attack_lines(battle: Battle, platoon: Platoon, verb: int, target: Platoon) -> list[str]:
    aim = f"{target}, about {gap(platoon.hex, target.hex, tabletop_of(battle).kit.units)} away"
    if verb == act.FIRE:
        bursts = [_burst(battle, burst, target) for burst in shooting.bursts_at(battle, platoon, target)]
        return [f"Turn and fire at {aim}.", *bursts, *_aftermath(battle, target, _pinning(battle, target))]
    if verb == act.BOMBARD:
        return [f"Bombard {aim}. {_spotting(battle, platoon, target)}", *_barrage(battle, platoon, target)]
    if verb == act.CHARGE:
        return [f"Assault {aim}.", *_assault(battle, platoon, target)]
    if verb == act.SPOT:
        return [f"Try to point out {aim}. The umpire rolls."]
    spotting = f" {_spotting(battle, platoon, target)}" if platoon.kind.battery else ""
    return [f"Put smoke on {aim}.{spotting} The umpire rolls."]


def needs_sight(battle: Battle, platoon: Platoon, verb: int, target: Platoon) -> bool:
    """A spotter is never named or asked about, since it may be hidden."""
    indirect = verb == act.BOMBARD or (verb == act.SMOKE and platoon.kind.battery)
    return not indirect or artillery.spotter_for(battle, platoon, target) is platoon


def _spotting(battle: Battle, battery: Platoon, target: Platoon) -> str:
    own = needs_sight(battle, battery, act.BOMBARD, target)
    return "It spots for itself." if own else "It is directed by radio, and needs no sight."


@lru_cache(maxsize=16)
def _ranges(book: Rulebook) -> dict[str, int]:
    """In inches, by the weapon's name. The rules keep only hexes."""
    return {weapon["name"]: weapon["range"] for weapon in json.loads(book.text)["teams"]["weapons"].values()}


def _burst(battle: Battle, burst: Burst, target: Platoon) -> str:
    reach = length(_ranges(battle.book)[burst.weapon.name], tabletop_of(battle).kit.units)
    dice = f"{counted(burst.dice, 'die', 'dice')} of {burst.weapon.name} (range {reach}), hitting on {burst.need}+"
    return f"{dice}{', re-rolling misses' * burst.reroll}: {_effect(burst.hit, target)}."


def _effect(hit: Hit, target: Platoon) -> str:
    """BAT-3.5, 3.6."""
    team = target.kind.first_of(target.body)
    if not team.armoured:
        return f"it saves on {team.save}+" + (f", and then firepower {hit.firepower}+ kills" if hit.bulletproof else "")
    # Only the table knows for sure which way the target faces.
    sides = f"armour {team.armour[FRONT]} (side {team.armour[SIDE]}){', +1 for range' * hit.long_range}"
    armour = f"top armour {team.armour[TOP]}" if hit.face == TOP else sides
    return f"anti-tank {hit.anti_tank} against {armour}; firepower {hit.firepower}+"


def _pinning(battle: Battle, target: Platoon) -> str:
    """BAT-3.7. The umpire knows only of the hits that it rolled."""
    so_far = f"; the umpire has rolled {target.hits} so far" if target.hits else ""
    return f"{battle.book.pinning_hits} hits from all the cards of this turn pin it{so_far}."


def _aftermath(battle: Battle, target: Platoon, pinning: str) -> list[str]:
    notes = {
        pinning: target.sort != "armour" and not target.pinned,
        "Its medics re-roll half its failed saves.": has_medic(battle, target) and not target.on_wheels,
    }
    return [" ".join(note for note, holds in notes.items() if holds)] * any(notes.values())


def _barrage(battle: Battle, battery: Platoon, target: Platoon) -> list[str]:
    """BAT-5.2, 5.3."""
    barrage, spotter = artillery.barrage_of(battery), artillery.spotter_for(battle, battery, target)
    assert barrage is not None and spotter is not None
    rule, hit = (
        battle.book.mechanics.artillery,
        artillery.from_above(battle, target, barrage.anti_tank, barrage.firepower),
    )
    again = ("", ", re-rolling misses", ", re-rolling hits")[artillery.weight_of(battle, artillery.guns_in(battery))]
    dice = counted(artillery.under_template(battle, target), "die", "dice")
    return [
        f"Range in on {artillery.spotting_score(battle, spotter, target)}+, with {rule.tries} tries.",
        f"Then {dice}, hitting on {battle.book.skill_test[battery.skill]}+ (+1 for each failed try){again}: "
        f"{_effect(hit, target)}.",
        *_aftermath(battle, target, "Any hit pins it."),
    ]


def _assault(battle: Battle, platoon: Platoon, target: Platoon) -> list[str]:
    """BAT-4.3 to 4.6."""
    nerve, teams = battle.book.motivation_test[platoon.motivation], assault.fighting_teams(battle, platoon, target)
    victim, best = target.kind.first_of(target.fighters), max(platoon.kind.teams[n].tank_assault for n in teams)
    dares = f"It needs {nerve}+ to dare. " if platoon.sort == "infantry" and target.kind.armoured else ""
    effect = f"anti-tank up to {best} against top armour {victim.armour[TOP]}" if victim.armoured else "no saves"
    rule, dismounts = battle.book.mechanics.assault, "dismount your platoon, and roll " * target.mounted
    near = length(rule.defensive_fire * INCHES_A_HEX, tabletop_of(battle).kit.units)
    dice = counted(len(teams), "die", "dice")
    tanks = f"{counted(rule.repelling_vehicles, 'vehicle')} bailed out or destroyed"
    repelling = tanks if platoon.sort == "armour" else f"{battle.book.pinning_hits} hits"
    return [
        f"{dares}Your platoons within {near} fire defensively: it is driven back by {repelling}.",
        f"Then {dismounts}{dice}, hitting on {battle.book.skill_test[platoon.skill]}+: {effect}.",
        f"It counterattacks whenever it rolls {nerve}+, and otherwise breaks off.",
    ]
