"""The legal actions in words."""

from collections.abc import Callable
from typing import Final

from scenarios.toppling import actions as act
from scenarios.toppling import war as steps
from scenarios.toppling.battle import working_of
from scenarios.toppling.ground import GRID
from scenarios.toppling.hints import Hints
from scenarios.toppling.odds import assess
from scenarios.toppling.railways import next_hex, repairable
from scenarios.toppling.units import SIDES
from scenarios.toppling.victory import verdict
from scenarios.toppling.war import War
from umpire_ai.kernel.board import Choice
from umpire_ai.toolkit import Order, counted

_SUPPORTS: Final = {act.PAY: "Oversupply the attack", act.AIR: "Call in air support", act.ASSETS: "Add armour assets"}
_RESERVES: Final = {act.DISPATCH: "Send in {}", act.FORWARD: "Forward {} to an army HQ", act.LEAD: "Rommel leads in {}"}


def war_choices(war: War, actions: list[int], hints: bool) -> tuple[Choice, ...]:
    choices, adviser = [], Hints(war)
    words = _in_hand if war.selected >= 0 else _WORDS[war.step]
    for action in actions:
        verb, which = act.VERBS.split(action)
        choices.append(words(war, verb, which).choice(action, GRID, adviser.on(verb, which) if hints else ""))
    return tuple(choices)


def _done(label: str) -> Order:
    return Order(label, "Done")


def _about(war: War, which: int, label: str, group: str) -> Order:
    unit = war.units[which]
    return Order(label.format(unit.listing.name), group, unit.listing.id)


def _in_hand(war: War, verb: int, which: int) -> Order:
    if verb == act.DONE:
        return _done(f"Stay in {war.ground.title(war.units[war.selected].hex)}")
    if war.step != steps.MOVEMENT:
        return Order(f"Deploy in {war.ground.title(which)}", "Deploy", hex=which)
    group = "Move to contact" if war.zones[1 - war.side][which] else "Move"
    return Order(f"Move to {war.ground.title(which)}", group, hex=which)


def _deployment(war: War, verb: int, which: int) -> Order:
    return _done("Finish deploying") if verb == act.DONE else _about(war, which, "Deploy {}", "Counters")


def _herbstnebel(war: War, verb: int, which: int) -> Order:
    return _done("Not this turn") if verb == act.DONE else Order("Declare Herbstnebel", "Herbstnebel")


def _movement(war: War, verb: int, which: int) -> Order:
    return _done("End movement") if verb == act.DONE else _about(war, which, "Move {}", "Counters")


def _combat(war: War, verb: int, which: int) -> Order:
    if verb == act.DONE:
        return _done("End combat")
    if verb == act.ATTRITION:
        return Order("Wear the enemy down, in place of all attacks", "Attrition")
    return Order(f"Attack {war.ground.title(which)}", "Attack", war.troops(1 - war.side, which)[-1].listing.id, which)


def _reinforcing(war: War, verb: int, which: int) -> Order:
    if verb == act.DONE:
        return _done("Attack" if war.step == steps.ASSEMBLY else "Stand and fight")
    if verb == act.PICK:
        return _about(war, which, "Hold back {}", "Hold back")
    return Order(_SUPPORTS[verb], "Support") if verb in _SUPPORTS else _about(war, which, _RESERVES[verb], "Reserves")


def _losses(war: War, verb: int, which: int) -> Order:
    return _about(war, which, "{} loses a step", "Losses")


def _advance(war: War, verb: int, which: int) -> Order:
    return _done("Advance no more") if verb == act.DONE else _about(war, which, "Advance {}", "Advance")


def _rail_asp(war: War, verb: int, which: int) -> Order:
    return _done("Roll without it") if verb == act.DONE else Order("Spend an ASP on the railways", "Railways")


def _rail(war: War, verb: int, which: int) -> Order:
    name = next(war.ground.line_names[line] for line in repairable(war) if next_hex(war, line) == which)
    return Order(f"Repair the {name} line to {war.ground.title(which)}", "Repair", hex=which)


def _replacements(war: War, verb: int, which: int) -> Order:
    if verb == act.DONE:
        return _done("Let the staff share out the rest")
    return _about(war, which, "Restore a step to {}", "Replacements")


def _refuge(war: War, verb: int, which: int) -> Order:
    return Order(f"Model and OB West go to {war.ground.title(which)}", "Deploy", hex=which)


def _emergency(war: War, verb: int, which: int) -> Order:
    return _done("Let the rest lapse") if verb == act.DONE else _about(war, which, "Rebuild a step of {}", "Rebuild")


_WORDS: Final[dict[int, Callable[[War, int, int], Order]]] = {
    steps.DEPLOYMENT: _deployment,
    steps.HERBSTNEBEL: _herbstnebel,
    steps.MOVEMENT: _movement,
    steps.COMBAT: _combat,
    steps.ASSEMBLY: _reinforcing,
    steps.INTERVENTION: _reinforcing,
    steps.LOSSES: _losses,
    steps.ADVANCE: _advance,
    steps.RAIL_ASP: _rail_asp,
    steps.RAIL: _rail,
    steps.REPLACEMENTS: _replacements,
    steps.REFUGE: _refuge,
    steps.EMERGENCY: _emergency,
}


def prompt_for(war: War) -> str:
    if war.step == steps.OVER:
        return f"The campaign is over: {verdict(war)}."
    if war.selected >= 0:
        return f"Where does {war.units[war.selected].listing.name} go?"
    if war.battle is not None:
        return _battle_prompt(war)
    segment, asps = "Exploitation" if war.exploiting else "", counted(war.asps[war.side], "ASP")
    return {
        steps.DEPLOYMENT: "Deployment: move any counter within your own ground, or keep this set-up.",
        steps.HERBSTNEBEL: "Will you declare Herbstnebel? It can be done once.",
        steps.MOVEMENT: f"{segment or 'Movement'}: pick a counter to move.",
        steps.COMBAT: f"{segment or 'Combat'}: pick a hex to attack. You have {asps}.",
        steps.RAIL_ASP: f"Will you spend an ASP on rail repair? You have {asps}.",
        steps.RAIL: f"Advance a railhead: {counted(war.points, 'hex', 'hexes')} to go.",
        steps.REPLACEMENTS: f"Replacements: {counted(war.points, 'step')} to restore.",
        steps.REFUGE: "Where does Model take command?",
        steps.EMERGENCY: f"Rebuild eliminated units: {counted(war.points, 'point')} to spend.",
    }[war.step]


def _battle_prompt(war: War) -> str:
    battle = war.fight
    if war.step == steps.LOSSES:
        return f"Take your losses: {counted(battle.owed[war.side], 'step')} to go."
    place = war.ground.title(battle.target)
    if war.step == steps.ADVANCE:
        return f"The enemy has left {place}. Who advances?"
    who = "You attack" if war.step == steps.ASSEMBLY else f"The {SIDES[war.phasing]} attack"
    return f"{who} {place}: {working_of(assess(war, battle))}. Any support or reserves?"
