"""Which forms are open, and taking them in. Each is checked in full before anything changes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import decisions as screen
from scenarios.rhine.battle.battle import ASSAULT, DEPLOYMENT, MOVEMENT, OVER, RECCE, SHOOTING, Battle
from scenarios.rhine.battle.platoon import GERMANS, WAITING, Platoon
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.profiles import teams_in
from scenarios.rhine.tabletop import answers, cards, corrections, decisions, entries, losses, moves, plan_forms
from scenarios.rhine.tabletop.lookup import (
    given_in,
    hex_in,
    own_platoon,
    platoon_named,
    teams_named,
    vehicles_of,
)
from scenarios.rhine.tabletop.records import Models, tabletop_of
from scenarios.rhine.tabletop.tape import FACINGS
from umpire_ai.kernel.errors import FormError, did_you_mean
from umpire_ai.kernel.options import validated

BY_STEP: Final = {
    DEPLOYMENT: ("deployed", "correct"),
    RECCE: ("moved", "correct"),
    MOVEMENT: ("moved", "correct"),
    SHOOTING: ("casualties", "held_fire", "correct"),
    ASSAULT: ("casualties", "correct"),
    OVER: ("correct",),
}


def open_forms(battle: Battle, seat: int) -> tuple[str, ...]:
    if battle.tabletop is None or seat != decisions.to_move(battle) or seat == battle.encounter.german_seat:
        return ()
    tabletop = tabletop_of(battle)
    if tabletop.planning:
        return tuple(plan_forms.FORMS)
    if tabletop.card:
        return ("casualties",) * (cards.verb_of(tabletop.card) in answers.DEADLY) + ("correct",)
    if battle.questions:
        return ()
    return ("result",) * (tabletop.result_only and battle.step == OVER) + BY_STEP.get(battle.step, ())


@cache
def schema_of(form: str) -> dict[str, Any]:
    return FORMS[form][0].model_json_schema()


def submit(battle: Battle, seat: int, form: str, data: Any) -> None:
    if form not in (offered := open_forms(battle, seat)):
        raise FormError(f"The form {form!r} is not open. {did_you_mean(str(form), offered) if offered else 'None is.'}")
    model, take = FORMS[form]
    take(battle, validated(model, data, f"The {form} form", FormError))


def _deployed(battle: Battle, entry: entries.Deployed) -> None:
    if (hex_ := hex_in(battle, entry)) is None:
        raise FormError("Say where it stands: a hex, or left and near.")
    nearest = min(screen.legal_actions(battle), key=lambda action: GRID.distance(hex_, action - act.GO))
    decisions.apply(battle, nearest)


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
    moves.enter(battle, platoon, move if hex_ is None else replace(move, hex=hex_))


def _casualties(battle: Battle, entry: entries.Casualties) -> None:
    platoon = platoon_named(battle, entry.platoon)
    by = platoon_named(battle, entry.by) if entry.by else losses.likely_firer(battle, platoon)
    if by is None or by.side == platoon.side:
        raise FormError(f"Say which enemy platoon did it. If none did, correct {platoon}.")
    if entry.pinned and platoon.sort == "armour":
        raise FormError(f"{platoon} is armoured, and cannot be pinned.")
    entered, kind = replace(losses.losses_of(battle, platoon, by), **given_in(entry, "pinned")), platoon.kind
    # What other firers have killed is not there to kill again.
    left = platoon.alive
    for other in tabletop_of(battle).losses:
        left &= ~other.killed if other.platoon == platoon.tag and other.by != by.tag else left
    if entry.killed is not None:
        order = kind.members(left & platoon.body) + kind.members(left & ~platoon.body)
        entered = replace(entered, killed=teams_named(platoon, entry.killed, order, "killed"))
    if entry.bailed is not None:
        order = vehicles_of(platoon, platoon.alive & ~platoon.bailed & ~entered.killed, armoured=True)
        entered = replace(entered, bailed=teams_named(platoon, entry.bailed, order, "bailed out"))
    losses.enter(battle, replace(entered, bailed=entered.bailed & ~entered.killed))
    if by is screen.in_hand(battle):
        battle.selected = -1


def _held_fire(battle: Battle, entry: entries.HeldFire) -> None:
    own_platoon(battle, entry.platoon).held = entry.held
    battle.selected = -1


def _correct(battle: Battle, entry: entries.Correction) -> None:
    platoon, hex_ = platoon_named(battle, entry.platoon, on_table=False), hex_in(battle, entry)
    result_only = tabletop_of(battle).result_only
    if platoon.place == WAITING and not result_only:
        raise FormError(f"{platoon} has not been deployed yet.")
    if hex_ is not None and (result_only or platoon.kind.role == "medical"):
        raise FormError(f"{platoon} has no place of its own on the table.")
    wanted = _as_corrected(platoon, entry)
    platoon.kills = platoon.kills if entry.destroyed is None else float(entry.destroyed)
    corrections.correct(
        battle, platoon, wanted if hex_ is None else replace(wanted, hex=hex_), entry.gone, hex_ is not None
    )
    # An ending waits for the next confirmation, or striking off every platoon in sight would show if any is hidden.
    if battle.side == GERMANS and tabletop_of(battle).card is None:
        decisions.play_on(battle)


def _as_corrected(platoon: Platoon, entry: entries.Correction) -> Models:
    wanted, kind = replace(Models.of(platoon), **given_in(entry, "pinned", "dug_in", "mounted")), platoon.kind
    if entry.facing:
        wanted = replace(wanted, facing=FACINGS.index(entry.facing))
    if entry.teams is not None:
        # A count is of fighting teams: the living are kept first, and the last to be hit first among them.
        by_count = isinstance(entry.teams, int)
        pool, transports = (kind.fighters, platoon.alive & kind.transports) if by_count else (kind.everyone, 0)
        order = kind.members(platoon.fielded & pool & ~platoon.alive) + kind.members(platoon.alive & pool)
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
    tabletop, longest = tabletop_of(battle), max(battle.book.guide.battle.turns_by_die)
    budget = battle.purse.budget if battle.purse else 0
    if (entry.turn or 0) > longest:
        raise FormError(f"No battle lasts over {longest} turns.")
    if (entry.german_points or 0) > budget:
        raise FormError(f"The Germans had only {budget:,} points to lose.")
    tabletop.last_turn = entry.turn or tabletop.last_turn
    tabletop.german_points = tabletop.german_points if entry.german_points is None else entry.german_points


FORMS: Final[dict[str, tuple[type[entries.Entry], Callable[[Battle, Any], None]]]] = {
    **plan_forms.FORMS,
    "deployed": (entries.Deployed, _deployed),
    "moved": (entries.Moved, _moved),
    "casualties": (entries.Casualties, _casualties),
    "held_fire": (entries.HeldFire, _held_fire),
    "correct": (entries.Correction, _correct),
    "result": (entries.Result, _result),
}
