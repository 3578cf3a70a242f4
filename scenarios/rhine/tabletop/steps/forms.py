"""Which forms are open, and taking them in. Each is checked in full before anything changes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import EXITED, GERMANS, UNPICKED, WAITING, Platoon
from scenarios.rhine.battle.position import OVER, RECCE, Battle
from scenarios.rhine.battle.rules.gunnery.volley import firing_line
from scenarios.rhine.battle.steps import flow as screen
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.data.profiles import teams_in, whole_points
from scenarios.rhine.tabletop.position import DECLARED, Losses, Models, Move, Procedure, RollCard, tabletop_of, tagged
from scenarios.rhine.tabletop.rules import corrections, losses, moves
from scenarios.rhine.tabletop.rules.corrections import Correction
from scenarios.rhine.tabletop.rules.procedures import declarable, may_slip_away
from scenarios.rhine.tabletop.steps import entries, flow, plan_forms
from scenarios.rhine.tabletop.steps.entries import (
    given_in,
    hex_in,
    own_platoon,
    platoon_named,
    teams_named,
    vehicles_of,
)
from scenarios.rhine.tabletop.tape import FACINGS, gap
from umpire_ai import FormError
from umpire_ai.toolkit import did_you_mean
from umpire_ai.toolkit.data import validated


def open_forms(battle: Battle, seat: int) -> tuple[str, ...]:
    if battle.tabletop is None or battle.result is not None or seat == battle.encounter.german_seat:
        return ()
    decision = flow.decision_at_table(battle)
    return decision.forms(battle) if seat == decision.who(battle) else ()


@cache
def schema_of(form: str) -> dict[str, Any]:
    return FORMS[form][0].model_json_schema()


def submit(battle: Battle, seat: int, form: str, data: Any) -> None:
    if form not in (offered := open_forms(battle, seat)):
        raise FormError(f"The form {form!r} is not open. {did_you_mean(str(form), offered) if offered else 'None is.'}")
    model, take = FORMS[form]
    tabletop = tabletop_of(battle)
    snapped, tabletop.snapped = tabletop.snapped, None
    try:
        take(battle, validated(model, data, f"The {form} form", FormError))
    except FormError:
        tabletop.snapped = snapped
        raise


def _deployed(battle: Battle, entry: entries.Deployed) -> None:
    if (hex_ := hex_in(battle, entry)) is None:
        raise FormError("Say where it stands: a hex, or left and near.")
    nearest = min(screen.legal_actions(battle), key=lambda action: GRID.distance(hex_, action - act.GO))
    platoon = screen.in_hand(battle)
    screen.obey(battle, nearest)
    flow.play_on(battle)
    if platoon is not None:
        moves.snap(battle, platoon, hex_, nearest - act.GO)


def _moved(battle: Battle, entry: entries.Moved) -> None:
    platoon, hex_ = own_platoon(battle, entry.platoon), hex_in(battle, entry)
    move = replace(
        moves.move_of(battle, platoon), **given_in(entry, "doubled", "dug_in", "bogged", "exited", "mounted")
    )
    body = platoon.alive & (platoon.kind.transports if move.mounted else platoon.kind.fighters)
    if battle.step == RECCE and not platoon.kind.recce:
        raise FormError(f"Only recce platoons have a free move. If {platoon} is in the wrong place, correct it.")
    if not body:
        raise FormError(f"{platoon} has no transports to mount.")
    if move.dug_in and vehicles_of(platoon, body, armoured=False):
        raise FormError(f"{platoon} cannot dig in: only infantry and guns can, on foot.")
    teams_named(platoon, move.bogged, vehicles_of(platoon, body & ~platoon.bailed & ~platoon.bogged, False), "bogged")
    move = move if hex_ is None else replace(move, hex=hex_)
    if move.exited:
        _require_far_edge(battle, platoon, move)
    moves.enter(battle, platoon, move)


def _require_far_edge(battle: Battle, platoon: Platoon, move: Move) -> None:
    if platoon.side == GERMANS:
        raise FormError("Only your platoons can exit. A German platoon that has left the table has fled.")
    instead = "If it has left some other way, mark it as fled under The table differs."
    if not battle.mission.exits:
        raise FormError(f"This mission has no exits. {instead}")
    if move.hex != NOWHERE and not moves.can_exit(battle, platoon, move):
        far = gap(move.hex, moves.nearest_exit(battle, platoon, move.hex), tabletop_of(battle).kit.units)
        raise FormError(f"Only the exits on the far edge count, and {platoon} is {far} from the nearest. {instead}")


def _casualties(battle: Battle, entry: entries.Casualties) -> None:
    platoon, roll = platoon_named(battle, entry.platoon), tabletop_of(battle).roll
    by = _roller(battle, entry, platoon, roll) if roll else _firer(battle, entry, platoon)
    if entry.pinned and platoon.sort == "armour":
        raise FormError(f"{platoon} is armoured, and cannot be pinned.")
    if entry.bogged and not (roll and "bogged" in roll.marks):
        raise FormError(f"No bogging check has been asked for. If {platoon} has a vehicle bogged, correct it.")
    if roll and "killed" not in roll.marks and (entry.killed or entry.bailed or entry.pinned):
        raise FormError("This card is a bogging check, so enter only the vehicles that are bogged.")
    entered = Losses(platoon.tag, by) if entry.afresh else losses.losses_of(battle, platoon, by)
    entered = replace(entered, **given_in(entry, "pinned", "hits"))
    # What other firers have killed is not there to kill again.
    others = [other for other in tabletop_of(battle).losses if other.platoon == platoon.tag and other.by != by]
    line = roll.teams if roll else firing_line(platoon.kind, platoon.body, platoon.bailed)
    line = [team for team in line if not any(other.killed >> team & 1 for other in others)]
    if entry.killed is not None:
        entered = replace(entered, killed=teams_named(platoon, entry.killed, line, "killed"))
    if entry.bailed is not None:
        crews = vehicles_of(platoon, platoon.alive & ~platoon.bailed & ~entered.killed, armoured=True)
        entered = replace(
            entered, bailed=teams_named(platoon, entry.bailed, [n for n in line if n in crews], "bailed out")
        )
    if entry.bogged is not None:
        entered = replace(entered, bogged=teams_named(platoon, entry.bogged, line, "bogged"))
    fired = any(each.by == by for each in tabletop_of(battle).losses)
    losses.enter(battle, replace(entered, bailed=entered.bailed & ~entered.killed))
    if roll is None and not fired and (doubt := losses.doubt_about(battle, tagged(battle, by))):
        battle.tell("warning", "BAT-3.1", "{}", doubt, platoon=by)
    if roll is None and (in_hand := screen.in_hand(battle)) and in_hand.tag == by:
        battle.selected = -1


def _roller(battle: Battle, entry: entries.Casualties, platoon: Platoon, roll: RollCard) -> str:
    if platoon.tag != roll.target or (entry.by and platoon_named(battle, entry.by).tag != roll.platoon):
        raise FormError(f"This card takes only its own casualties: {roll.title}.")
    return roll.platoon


def _firer(battle: Battle, entry: entries.Casualties, target: Platoon) -> str:
    firer = platoon_named(battle, entry.by) if entry.by else losses.likely_firer(battle, target)
    if target.side != GERMANS or firer is None or firer.side == GERMANS:
        raise FormError(f"Name a German platoon, and which of yours fired at it. If none did, correct {target}.")
    if may_slip_away(battle, firer, target):
        raise FormError(
            f"{target} is recce, and may disengage before you roll. "
            f"Declare the shot first: form declare order=fire platoon={firer.tag} target={target.tag}"
        )
    return firer.tag


def _declare(battle: Battle, entry: entries.Declared) -> None:
    platoon = None if entry.order == "air-strike" else own_platoon(battle, entry.platoon or "")
    open_orders = [each for each in declarable(battle, platoon) if each.order == entry.order]
    chosen = next((each for each in open_orders if each.target.casefold() == entry.target.casefold()), None)
    if chosen is None:
        targets = ", ".join(each.target for each in open_orders)
        others = f"Its targets for it: {targets}." if targets else "It has no target for it."
        raise FormError(
            f"By the plan, {platoon or 'the flight'} cannot be given that order now. {others} "
            "If the table differs, correct it first."
        )
    procedure = Procedure(DECLARED, platoon.tag if platoon else "", chosen.action)
    flow.declare(battle, procedure, f"{platoon or 'The flight'}: {chosen.label}.")


def _held_fire(battle: Battle, entry: entries.HeldFire) -> None:
    own_platoon(battle, entry.platoon).held = entry.held
    battle.selected = -1


def _correct(battle: Battle, entry: entries.Correction) -> None:
    platoon, hex_ = platoon_named(battle, entry.platoon, on_table=False), hex_in(battle, entry)
    tabletop = tabletop_of(battle)
    if platoon.place == UNPICKED or (platoon.place == WAITING and not tabletop.result_only):
        raise FormError(f"{platoon} has not been deployed yet.")
    if hex_ is not None and (tabletop.result_only or platoon.kind.role == "medical"):
        raise FormError(f"{platoon} has no place of its own on the table.")
    pending = losses.entered_as_killed(battle, platoon) if isinstance(entry.teams, int) and entry.teams else 0
    wanted = _as_corrected(platoon, entry, pending)
    spared, wanted = wanted.alive & pending, replace(wanted, alive=wanted.alive | pending)
    stands = tabletop.last_stood.get(platoon.tag, NOWHERE) if hex_ is None else hex_
    if entry.gone == EXITED:
        _require_far_edge(battle, platoon, Move(stands, wanted.mounted))
    by, credited = _credit(battle, platoon, entry, wanted)
    if entry.destroyed is not None:
        _set_kills(battle, platoon, entry.destroyed)
    for name, value in given_in(entry, "moved", "doubled", "fired").items():
        setattr(platoon, name, value)
    platoon.moved = platoon.moved or platoon.doubled
    platoon.stood_to_fire = platoon.stood_to_fire and platoon.fired and not platoon.moved
    wanted = wanted if hex_ is None else replace(wanted, hex=hex_)
    losses.keep_only(battle, platoon, ~spared)
    corrections.correct(battle, platoon, Correction(wanted, hex_ is not None, entry.gone, entry.back, by, credited))
    _go_on(battle)


def _go_on(battle: Battle) -> None:
    """Play on if a correction has withdrawn the German card.

    In the Allied turn an ending waits for the next confirmation. Otherwise, striking off every German in sight
    would show whether any is hidden.
    """
    if battle.side == GERMANS and battle.step != OVER and tabletop_of(battle).card is None:
        flow.play_on(battle)


def _credit(battle: Battle, platoon: Platoon, entry: entries.Correction, wanted: Models) -> tuple[str | None, int]:
    """Who is credited, and with which teams. Unless the entry says, a new loss goes to the platoon's chief enemy."""
    struck_off = platoon.alive & ~wanted.alive
    if entry.by is None:
        credits = tabletop_of(battle).credits.get(platoon.tag, ())
        new = sum(1 << n for n, tag in enumerate(credits) if not tag) & struck_off
        return max(filter(None, credits), key=credits.count, default=None), new
    by, lost = platoon_named(battle, entry.by, on_table=False), platoon.kind.members(platoon.fielded & ~wanted.alive)
    if by.side == platoon.side:
        raise FormError(f"{by} is on the same side as {platoon}. Name the enemy that destroyed its teams.")
    if entry.lost is not None:
        return by.tag, teams_named(platoon, entry.lost, lost, "credited")
    return by.tag, struck_off or platoon.fielded & ~wanted.alive


def _set_kills(battle: Battle, platoon: Platoon, points: int) -> None:
    """Set a platoon's kills. In Result only, the Germans' losses rise to the platoons' total if they were less."""
    tabletop = tabletop_of(battle)
    total = points + sum(whole_points(ally.kills) for ally in battle.allies if ally is not platoon)
    if tabletop.result_only:
        _require_budget(battle, total)
        tabletop.german_points = max(tabletop.german_points, total)
    platoon.kills = float(points)


def _require_budget(battle: Battle, points: int) -> None:
    budget = battle.purse.budget if battle.purse else 0
    if points > budget:
        raise FormError(f"The Germans had only {budget:,} points to lose, and that makes {points:,}.")


def _marker(battle: Battle, entry: entries.Marker) -> None:
    if (hex_ := hex_in(battle, entry)) is None:
        raise FormError("Say where it lies: a hex, or left with one of far and near.")
    corrections.set_marker(battle, hex_, entry.marker)
    _go_on(battle)


def _as_corrected(platoon: Platoon, entry: entries.Correction, pending: int) -> Models:
    """A count is of the teams on the table, so it leaves out the `pending` kills, which are not yet confirmed."""
    wanted, kind = replace(Models.of(platoon), **given_in(entry, "pinned", "dug_in", "mounted")), platoon.kind
    if entry.facing:
        wanted = replace(wanted, facing=FACINGS.index(entry.facing))
    if entry.teams is not None:
        # A count is of fighting teams: the living are kept first, and the last to be hit first among them.
        by_count = isinstance(entry.teams, int)
        pool, transports = (kind.fighters, platoon.alive & kind.transports) if by_count else (kind.everyone, 0)
        dead, living = platoon.fielded & pool & ~platoon.alive, platoon.alive & pool
        order = kind.members(dead) + kind.members(living & pending) + kind.members(living & ~pending)
        wanted = replace(wanted, alive=teams_named(platoon, entry.teams, order[::-1], "left") | transports)
    if entry.bailed is not None:
        crews = vehicles_of(platoon, wanted.alive, armoured=True)
        wanted = replace(wanted, bailed=teams_named(platoon, entry.bailed, crews, "bailed out"))
    if entry.bogged is not None:
        vehicles = vehicles_of(platoon, wanted.alive, armoured=False)
        wanted = replace(wanted, bogged=teams_named(platoon, entry.bogged, vehicles, "bogged"))
    if entry.mounted and not teams_in(wanted.alive & kind.transports):
        raise FormError(f"{platoon} has no transports to mount.")
    return wanted


def _result(battle: Battle, entry: entries.Result) -> None:
    tabletop, longest = tabletop_of(battle), max(battle.mission.turns_by_die)
    destroyed = sum(whole_points(ally.kills) for ally in battle.allies)
    if (entry.turn or 0) > longest:
        raise FormError(f"No battle lasts over {longest} turns.")
    _require_budget(battle, entry.german_points or 0)
    if entry.german_points is not None and entry.german_points < destroyed:
        raise FormError(f"Your platoons are said to have destroyed {destroyed:,} points. Lower their figures first.")
    tabletop.last_turn = entry.turn or tabletop.last_turn
    tabletop.german_points = tabletop.german_points if entry.german_points is None else entry.german_points


FORMS: Final[dict[str, tuple[type[entries.Entry], Callable[[Battle, Any], None]]]] = {
    **plan_forms.FORMS,
    "deployed": (entries.Deployed, _deployed),
    "moved": (entries.Moved, _moved),
    "casualties": (entries.Casualties, _casualties),
    "declare": (entries.Declared, _declare),
    "held_fire": (entries.HeldFire, _held_fire),
    "correct": (entries.Correction, _correct),
    "marker": (entries.Marker, _marker),
    "result": (entries.Result, _result),
}
