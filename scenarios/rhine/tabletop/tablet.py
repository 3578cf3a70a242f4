"""The data for the tablet's screen, and the set-up map. All of it comes from what the Allies know."""

from typing import Any, Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import reach
from scenarios.rhine.battle.battle import ASSAULT, DEPLOYMENT, MOVEMENT, OVER, RECCE, SHOOTING, Battle
from scenarios.rhine.battle.decisions import in_hand
from scenarios.rhine.battle.platoon import ALLIES, UNPICKED, Platoon
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.battle.terrain import ROAD
from scenarios.rhine.profiles import whole_points
from scenarios.rhine.tabletop import cards, losses, moves
from scenarios.rhine.tabletop.instructions import markers_of, placing, strips
from scenarios.rhine.tabletop.pieces import place, plan_facts
from scenarios.rhine.tabletop.pieces import placing as laying
from scenarios.rhine.tabletop.records import Card, Models, tabletop_of, tagged, visible
from scenarios.rhine.tabletop.tape import DEPTH, FACINGS, TO_AN_INCH, WIDTH

PHASES: Final = {RECCE: "moved", MOVEMENT: "moved", SHOOTING: "fired", ASSAULT: "assault"}


def tablet_screen(battle: Battle, shown: Battle, deciding: bool, prompt: str) -> dict[str, Any]:
    """`shown` has the models as they stand on the real table."""
    tabletop = tabletop_of(battle)
    phase, scale = _phase(battle) if deciding else "waiting", TO_AN_INCH[tabletop.kit.units]
    fielded = [platoon for platoon in visible(battle) if platoon.place != UNPICKED]
    return {
        "name": "tabletop",
        "phase": phase,
        "prompt": prompt,
        "units": tabletop.kit.units,
        "size": [WIDTH * scale, DEPTH * scale],
        "notes": list(tabletop.notes),
        "grounds": [*battle.book.mechanics.ground, ROAD],
        **plan_facts(tabletop),
        "platoons": [_platoon(battle, platoon, phase) for platoon in fielded],
        "losses": [
            {"platoon": each.platoon, "by": each.by, "pinned": each.pinned}
            | {"killed": _numbers(each.killed), "bailed": _numbers(each.bailed)}
            for each in tabletop.losses
        ],
        "card": _card(battle, tabletop.card) if tabletop.card else None,
        "result": {"turn": tabletop.last_turn, "german_points": tabletop.german_points},
        "set_up": set_up_map(shown),
    }


def set_up_map(battle: Battle) -> dict[str, list[str]]:
    """All that is needed to put the table back as it stands."""
    tabletop = tabletop_of(battle)
    standing = [platoon for platoon in visible(battle) if platoon.on_table]
    markers = strips(set(markers_of(battle)), tabletop.kit.units)
    return {
        "terrain": [laying(piece, tabletop.kit.units) for piece in tabletop.pieces],
        "models": [" ".join(placing(battle, platoon, Models.of(platoon))) for platoon in standing],
        "markers": [f"Place {strip}." for strip in markers] + _left_behind(battle),
    }


def _left_behind(battle: Battle) -> list[str]:
    """Wrecks, and the transports that wait apart from their platoons."""
    things = []
    for platoon in visible(battle):
        things += [(f"Place a wrecked {platoon.kind.teams[team].name}", platoon, hex_) for team, hex_ in platoon.wrecks]
        transports = platoon.alive & platoon.kind.transports
        if transports and platoon.on_table and not platoon.mounted and platoon.parked != platoon.hex:
            things.append((f"Park the {platoon.kind.listing(transports)}", platoon, platoon.parked))
    tabletop = tabletop_of(battle)
    return [f"{what} of {whose}, {place(tabletop, hex_)}." for what, whose, hex_ in things if hex_ != NOWHERE]


def _phase(battle: Battle) -> str:
    tabletop = tabletop_of(battle)
    if tabletop.planning or tabletop.card:
        return "plan" if tabletop.planning else "card"
    if battle.step == OVER:
        return "result" if tabletop.result_only else "survivors"
    if battle.step == DEPLOYMENT:
        return "deploy"
    return "order" if in_hand(battle) else PHASES.get(battle.step, "order")


def _platoon(battle: Battle, platoon: Platoon, phase: str) -> dict[str, Any]:
    facts = {
        "id": platoon.tag,
        "hex": _label(platoon.hex),
        "place": platoon.place,
        "teams": [_team(platoon, n) for n in range(len(platoon.kind.teams)) if platoon.fielded >> n & 1],
        "facing": None if platoon.kind.teams[0].all_round else FACINGS[platoon.facing],
        "destroyed": whole_points(platoon.kills),
        **{state: getattr(platoon, state) for state in ("pinned", "dug_in", "mounted", "held")},
        "can_be_pinned": platoon.sort != "armour",
    }
    own = platoon.side == ALLIES and platoon.seat == battle.acting_seat
    if platoon.on_table and own and phase == "moved" and (battle.step != RECCE or platoon.kind.recce):
        return facts | {"move": _move(battle, platoon)}
    if platoon.on_table and phase in ("fired", "assault", "card"):
        firer = losses.likely_firer(battle, platoon)
        return facts | {"likely_firer": firer and firer.tag, "may_hold": own and not platoon.done}
    return facts


def _team(platoon: Platoon, n: int) -> dict[str, Any]:
    team = platoon.kind.teams[n]
    states = {state: bool(getattr(platoon, state) >> n & 1) for state in ("alive", "bailed", "bogged", "body")}
    sort = {"armoured": team.armoured, "vehicle": team.vehicle, "transport": "transport" in team.traits}
    return {"number": n + 1, "name": team.name, **sort, **states}


def _move(battle: Battle, platoon: Platoon) -> dict[str, Any]:
    move = moves.move_of(battle, platoon)
    sketch, mover = moves.alone(battle, platoon, move)
    return {
        **{name: getattr(move, name) for name in move.__dataclass_fields__},
        "hex": _label(move.hex),
        "warning": moves.warning(battle, platoon, move),
        "reach": _labels(reach.destinations(sketch, mover)),
        "vehicles": mover.working.bit_count() if mover.on_wheels else 0,
        "may_dig": not mover.on_wheels and not platoon.dug_in,
    }


def _card(battle: Battle, card: Card) -> dict[str, Any]:
    platoon, target = tagged(battle, card.platoon), cards.target_of(battle, card)
    start = tabletop_of(battle).sheet(platoon).came_from
    return {
        "platoon": card.platoon,
        "lines": list(card.lines),
        "target": target and target.tag,
        "assault": cards.verb_of(card) == act.CHARGE,
        "from": _label(start.hex if start else NOWHERE),
        "scoot": _label(card.scoot),
    }


def _label(hex_: int) -> str | None:
    return None if hex_ == NOWHERE else GRID.label(hex_)


def _labels(hexes: Any) -> list[str]:
    return [GRID.label(hex_) for hex_ in hexes]


def _numbers(teams: int) -> list[int]:
    return [n + 1 for n in range(teams.bit_length()) if teams >> n & 1]
