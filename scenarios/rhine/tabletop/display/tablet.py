"""The data for the tablet's screen, and the set-up map. All of it comes from what the Allies know."""

from typing import Any

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, UNPICKED, Platoon
from scenarios.rhine.battle.position import RECCE, Battle
from scenarios.rhine.battle.rules import reach
from scenarios.rhine.battle.rules.casualties import team_numbers
from scenarios.rhine.battle.rules.setup.terrain import ROAD
from scenarios.rhine.battle.steps.hints import attack_hint
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.data.profiles import whole_points
from scenarios.rhine.tabletop import position
from scenarios.rhine.tabletop.position import Card, Losses, Models, Procedure, RollCard
from scenarios.rhine.tabletop.rules import cards, losses, moves
from scenarios.rhine.tabletop.rules.instructions import markers_of, placing, straggling, strips
from scenarios.rhine.tabletop.rules.moves import label_of
from scenarios.rhine.tabletop.rules.procedures import declarable, first_roll, may_slip_away
from scenarios.rhine.tabletop.rules.terrain.pieces import laying, place, plan_facts
from scenarios.rhine.tabletop.tape import DEPTH, FACINGS, TO_AN_INCH, WIDTH


def tablet_screen(battle: Battle, shown: Battle, phase: str, prompt: str) -> dict[str, Any]:
    """`shown` has the models as they stand on the real table."""
    tabletop = position.tabletop_of(battle)
    scale = TO_AN_INCH[tabletop.kit.units]
    fielded = [platoon for platoon in position.visible(battle) if platoon.place != UNPICKED]
    return {
        "name": "tabletop",
        "phase": phase,
        "prompt": prompt,
        "units": tabletop.kit.units,
        "size": [WIDTH * scale, DEPTH * scale],
        "has_exits": len(battle.mission.exits) > 0,
        "notes": list(tabletop.notes),
        "grounds": [*battle.book.mechanics.ground, ROAD],
        **plan_facts(battle.table, tabletop),
        "platoons": [_platoon(battle, platoon, phase) for platoon in fielded],
        "losses": [_losses(each) for each in tabletop.losses],
        "card": _card(battle, tabletop.card) if tabletop.card else None,
        "roll": _roll(tabletop.roll) if tabletop.roll else None,
        "air_strikes": _orders(battle, None) if phase == "fired" else [],
        "snapped": _snapped(shown),
        "result": {"turn": tabletop.last_turn, "german_points": tabletop.german_points},
        "set_up": set_up_map(shown),
    }


def set_up_map(shown: Battle) -> dict[str, list[str]]:
    """All that is needed to put the table back as it stands, with whatever has been entered and not yet confirmed."""
    battle = shown.copy()
    tabletop = position.tabletop_of(battle)
    losses.show(battle)
    moves.show_bogging_and_exits(battle)
    standing = [platoon for platoon in position.visible(battle) if platoon.on_table]
    markers = strips(set(markers_of(battle)), tabletop.kit.units)
    wrecks = [
        f"Place a wrecked {platoon.kind.teams[team].name} of {platoon}, {place(tabletop, hex_)}."
        for platoon in position.visible(battle)
        for team, hex_ in platoon.wrecks
        if hex_ != NOWHERE
    ]
    left = [line for p in position.visible(battle) for line in straggling(battle, p, Models(), Models.of(p))]
    return {
        "terrain": [laying(battle.table, piece, tabletop.kit.units) for piece in tabletop.pieces],
        "models": [" ".join(placing(battle, platoon, Models.of(platoon))) for platoon in standing] + left,
        "markers": [f"Place {strip}." for strip in markers] + wrecks,
    }


def _snapped(shown: Battle) -> dict[str, Any] | None:
    if (snapped := position.tabletop_of(shown).snapped) is None or not (
        platoon := position.tagged(shown, snapped[0])
    ).on_table:
        return None
    text = f"{platoon} {moves.snapping(shown, snapped[1], platoon.hex)}"
    return {"from": label_of(snapped[1]), "to": label_of(platoon.hex), "text": text}


def _losses(each: Losses) -> dict[str, Any]:
    teams = {mark: team_numbers(getattr(each, mark)) for mark in ("killed", "bailed", "bogged")}
    return {"platoon": each.platoon, "by": each.by, "pinned": each.pinned, "hits": each.hits, **teams}


def _roll(roll: RollCard) -> dict[str, Any]:
    facts = {name: getattr(roll, name) for name in ("kind", "title", "platoon", "target", "dice", "need", "most_hits")}
    lists = {name: list(getattr(roll, name)) for name in ("lines", "answers", "marks")}
    return {**facts, **lists, "teams": [team + 1 for team in roll.teams]}


def _orders(battle: Battle, platoon: Platoon | None) -> list[dict[str, str]]:
    orders = []
    for each in declarable(battle, platoon):
        verb, number = act.VERBS.split(each.action)
        hint = "" if verb == act.CLEAR else attack_hint(battle, platoon, verb, battle.numbered(GERMANS, number))
        orders.append({"order": each.order, "target": each.target, "label": each.label, "hint": hint})
    return orders


def _shots(battle: Battle, target: Platoon) -> dict[str, Any]:
    """By each Allied platoon, the card for its fire at the target. None where that must be declared first."""
    shots: dict[str, Any] = {}
    for firer in battle.on_table(ALLIES):
        shot = Procedure(position.SHOTS, firer.tag, target=target.tag)
        roll = None if may_slip_away(battle, firer, target) else first_roll(battle, shot)
        shots[firer.tag] = roll and _roll(roll)
    return shots


def _platoon(battle: Battle, platoon: Platoon, phase: str) -> dict[str, Any]:
    facts = {
        "id": platoon.tag,
        "hex": label_of(platoon.hex),
        "place": platoon.place,
        "teams": [_team(battle, platoon, n) for n in range(len(platoon.kind.teams)) if platoon.fielded >> n & 1],
        "facing": None if platoon.kind.teams[0].all_round else FACINGS[platoon.facing],
        "destroyed": whole_points(platoon.kills),
        **{state: getattr(platoon, state) for state in ("pinned", "dug_in", "mounted", "held")},
        **{state: getattr(platoon, state) for state in ("moved", "doubled", "fired")},
        "can_be_pinned": platoon.sort != "armour",
        "doubt": losses.doubt_about(battle, platoon) if phase == "fired" and platoon.side == ALLIES else "",
    }
    own = platoon.side == ALLIES and platoon.seat == battle.acting_seat
    if platoon.on_table and own and phase == "moved" and (battle.step != RECCE or platoon.kind.recce):
        return facts | {"move": _move(battle, platoon), "orders": _orders(battle, platoon)}
    if platoon.on_table and own and phase in ("fired", "assault"):
        return facts | {"orders": _orders(battle, platoon), "may_hold": not platoon.done}
    if platoon.on_table and platoon.side == GERMANS and phase == "fired":
        firer = losses.likely_firer(battle, platoon)
        return facts | {"likely_firer": firer and firer.tag, "shots": _shots(battle, platoon)}
    return facts


def _team(battle: Battle, platoon: Platoon, n: int) -> dict[str, Any]:
    team = platoon.kind.teams[n]
    states = {state: bool(getattr(platoon, state) >> n & 1) for state in ("alive", "bailed", "bogged", "body")}
    sort = {"armoured": team.armoured, "vehicle": team.vehicle, "transport": "transport" in team.traits}
    credits = position.tabletop_of(battle).credits.get(platoon.tag)
    return {"number": n + 1, "name": team.name, "lost_to": credits[n] if credits else "", **sort, **states}


def _move(battle: Battle, platoon: Platoon) -> dict[str, Any]:
    move = moves.move_of(battle, platoon)
    sketch, mover = moves.ready_to_move(battle, platoon, move)
    return {
        **{name: getattr(move, name) for name in move.__dataclass_fields__},
        "hex": label_of(move.hex),
        "warning": moves.warning(battle, platoon, move),
        "reach": _labels(reach.destinations(sketch, mover)),
        "vehicles": mover.working.bit_count() if mover.on_wheels else 0,
        "may_dig": not mover.on_wheels and not platoon.dug_in,
    }


def _card(battle: Battle, card: Card) -> dict[str, Any]:
    platoon, target = position.tagged(battle, card.platoon), cards.target_of(battle, card)
    start = position.tabletop_of(battle).sheet(platoon).came_from
    return {
        "platoon": card.platoon,
        "lines": list(card.lines),
        "target": target and target.tag,
        "charge": label_of(card.charge[-1] if card.charge else NOWHERE),
        "from": label_of(start.hex if start else NOWHERE),
        "scoot": label_of(card.scoot),
    }


def _labels(hexes: Any) -> list[str]:
    return [GRID.label(hex_) for hex_ in hexes]
