"""What hits do (BASE-14, 15)."""

from typing import Final

from scenarios.christmas.data.ground import label
from scenarios.christmas.data.rulebook import ELITE, MACHINE_GUN, MORTAR, NOBODY, OFFICER, REGULAR, WHEELS
from scenarios.christmas.position import AIRMEN, DISRUPTED, HEAVY, LOST, OVER, Position, Unit
from scenarios.christmas.rules.airmen import end_game
from umpire_ai.toolkit import counted

FIRST_TO_FALL: Final = (REGULAR, ELITE, MORTAR, MACHINE_GUN, OFFICER)
SUPPRESSION: Final = ("", "pinned", "disrupted")
DAMAGE: Final = ("", "lightly damaged", "heavily damaged")


def harm_after(position: Position, unit: Unit, hits: int) -> int:
    """Of a suppressed squad or a vehicle. Suppression never routs the airmen."""
    harm = min(LOST, unit.harm + position.book.ladder[min(hits, 4)])
    if unit.index == AIRMEN:
        return min(harm, DISRUPTED)
    return LOST if harm == HEAVY and unit.profile.mobility == WHEELS else harm


def hits_to_destroy(position: Position, unit: Unit) -> int:
    """By a normal attack."""
    if not unit.profile.vehicle:
        return unit.profile.size
    hits = 1
    while hits < 4 and harm_after(position, unit, hits) < LOST:
        hits += 1
    return hits


def suffer(position: Position, unit: Unit, hits: int, suppressive: bool) -> None:
    if hits <= 0 or unit.hex < 0 or position.step == OVER:
        return
    if not suppressive and not unit.profile.vehicle:
        _lose_figures(position, unit, hits)
    elif (harm := harm_after(position, unit, hits)) == LOST:
        destroy(position, unit, "routed" if suppressive else "destroyed", "BASE-14" if suppressive else "BASE-15")
    else:
        unit.harm = harm
        if position.journal is not None:
            kind, rule, words = (
                ("suppressed", "BASE-14", SUPPRESSION) if suppressive else ("damaged", "BASE-15", DAMAGE)
            )
            position.tell(kind, rule, f"{unit.does('is')} {words[harm]}.", counter=unit.id, result=words[harm])


def _lose_figures(position: Position, unit: Unit, hits: int) -> None:
    if hits >= unit.profile.size:
        destroy(position, unit, "wiped out", "BASE-14")
        return
    if position.journal is not None:
        text = f"{unit.does('lose')} {counted(hits, 'figure')}, leaving {unit.profile.size - hits}."
        position.tell("casualties", "BASE-14", text, counter=unit.id, destroyed=hits)
    if position.options.choose_losses and unit.index != AIRMEN:
        unit.owed = hits
    else:
        for _ in range(hits):
            change_figures(position, unit, first_to_fall(unit), -1)


def first_to_fall(unit: Unit) -> int:
    for kind in FIRST_TO_FALL:
        if unit.profile.figures[kind]:
            return kind
    raise ValueError(f"{unit.id} has no figures")


def change_figures(position: Position, unit: Unit, kind: int, change: int) -> None:
    figures = unit.profile.figures.copy()
    figures[kind] += change
    unit.profile = position.book.squad(unit.side, figures)


def owing(position: Position) -> list[Unit]:
    """The squads whose owners must choose a casualty."""
    return [unit for unit in position.units if unit.owed]


def destroy(position: Position, unit: Unit, fate: str, rule: str) -> None:
    """COR-24, 36: passengers die with their vehicle, and the death of the airmen is a draw."""
    if position.journal is not None:
        position.tell("destroyed", rule, f"{unit.does('is')} {fate}.", hex=label(unit.hex), unit=unit.id)
    unit.hex = unit.carrier = -1
    unit.concealed = unit.retreating = False
    unit.owed = 0
    # The airmen come last, since nothing is told after the debrief.
    for rider in reversed(position.units):
        if rider.carrier == unit.index:
            destroy(position, rider, "lost with the vehicle", "COR-24" if rider.index == AIRMEN else "BASE-9")
    if unit.index == AIRMEN:
        end_game(position, NOBODY)
