"""Why doctrine gives an order."""

from typing import Final

from scenarios.toppling import actions as act
from scenarios.toppling import war as steps
from scenarios.toppling.ground import BRIDGE, DRY
from scenarios.toppling.units import ALLIES, Unit
from scenarios.toppling.war import War

_REASONS: Final = {
    (steps.DEPLOYMENT, act.DONE): "the staff's set-up is sound",
    (steps.HERBSTNEBEL, act.DECLARE): "the armour is needed now",
    (steps.HERBSTNEBEL, act.DONE): "the weather has grounded their aircraft already, and the Westwall holds",
    (steps.COMBAT, act.DONE): "no attack is worth its losses and its ASP",
    (steps.COMBAT, act.ATTRITION): "it should do more than the attacks on offer, and costs nothing",
    (steps.COMBAT, act.HEX): "it has the most to gain for the likely losses",
    (steps.ASSEMBLY, act.PICK): "the odds are as good without it, and it has another enemy to attack",
    (steps.ASSEMBLY, act.DONE): "nothing more would repay its cost",
    (steps.INTERVENTION, act.DONE): "what is left is better kept",
    (steps.LOSSES, act.PICK): "it can best spare one",
    (steps.ADVANCE, act.PICK): "the ground is worth holding",
    (steps.ADVANCE, act.DONE): "the line is better where it is",
    (steps.RAIL_ASP, act.PAY): "the front is near the end of its supply",
    (steps.RAIL_ASP, act.DONE): "the ASP is better spent on an attack",
    (steps.RAIL, act.HEX): "it does most for the longest supply lines",
}
_IN_BATTLE: Final = {
    act.PAY: "a column here is worth an ASP",
    act.AIR: "a column here is worth the marker",
    act.ASSETS: "a column here is worth the marker",
    act.DISPATCH: "it changes the odds enough",
    act.LEAD: "it changes the odds, and brings Rommel's rating",
    act.FORWARD: "an army HQ can send it into a later battle",
}


def reason_for(war: War, action: int) -> str:
    verb, which = act.VERBS.split(action)
    if war.step == steps.MOVEMENT and war.selected >= 0:
        unit = war.units[war.selected]
        return _why_there(war, unit, which) if verb == act.HEX else "it is well placed"
    return _REASONS.get((war.step, verb)) or _IN_BATTLE.get(verb, "")


def _why_there(war: War, unit: Unit, hex_: int) -> str:
    listing, ground = unit.listing, war.ground
    with_hq = any(other.listing.hq for other in war.stack(unit.side, hex_))
    crossings = {ground.crossing(near, hex_) for near in ground.links[hex_]}
    reasons = [
        (listing.engineer, "an engineer on a railhead speeds repairs"),
        (listing.hq, "it can command the front and send reserves from there"),
        (unit is war.rommel and with_hq, "he can lead reserves from there"),
        (listing.leader, "the fighting will be heaviest there"),
        (ground.vp[hex_], "the city is worth holding" if war.control[hex_] == unit.side else "the city is undefended"),
        (not unit.supplied, "it is out of supply where it is"),
        (with_hq and not war.zones[1 - unit.side][hex_], "it waits there in reserve"),
        (unit.side == ALLIES, "it masses for an attack" if war.zones[1 - unit.side][hex_] else "it closes up"),
        (ground.westwall[hex_], "the Westwall doubles it"),
        (BRIDGE in crossings, "it guards the bridge"),
        (crossings != {DRY}, "it holds the river line"),
    ]
    return next((reason for applies, reason in reasons if applies), "it screens the line")
