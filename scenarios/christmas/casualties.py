"""What hits do (BASE-14, 15)."""

from typing import Final

from scenarios.christmas.ending import end_game
from scenarios.christmas.ground import label
from scenarios.christmas.mission import OVER, Mission
from scenarios.christmas.profiles import ELITE, MACHINE_GUN, MORTAR, NOBODY, OFFICER, REGULAR, WHEELS
from scenarios.christmas.units import AIRMEN, DISRUPTED, HEAVY, LOST, Unit
from umpire_ai.toolkit import counted

FIRST_TO_FALL: Final = (REGULAR, ELITE, MORTAR, MACHINE_GUN, OFFICER)
SUPPRESSION: Final = ("", "pinned", "disrupted")
DAMAGE: Final = ("", "lightly damaged", "heavily damaged")


def harm_after(mission: Mission, unit: Unit, hits: int) -> int:
    """Of a suppressed squad or a vehicle. Suppression never routs the airmen."""
    harm = min(LOST, unit.harm + mission.book.ladder[min(hits, 4)])
    if unit.index == AIRMEN:
        return min(harm, DISRUPTED)
    return LOST if harm == HEAVY and unit.profile.mobility == WHEELS else harm


def hits_to_destroy(mission: Mission, unit: Unit) -> int:
    """By a normal attack."""
    if not unit.profile.vehicle:
        return unit.profile.size
    hits = 1
    while hits < 4 and harm_after(mission, unit, hits) < LOST:
        hits += 1
    return hits


def suffer(mission: Mission, unit: Unit, hits: int, suppressive: bool) -> None:
    if hits <= 0 or unit.hex < 0 or mission.step == OVER:
        return
    if not suppressive and not unit.profile.vehicle:
        _lose_figures(mission, unit, hits)
    elif (harm := harm_after(mission, unit, hits)) == LOST:
        destroy(mission, unit, "routed" if suppressive else "destroyed", "BASE-14" if suppressive else "BASE-15")
    else:
        unit.harm = harm
        if mission.journal is not None:
            kind, rule, words = (
                ("suppressed", "BASE-14", SUPPRESSION) if suppressive else ("damaged", "BASE-15", DAMAGE)
            )
            mission.tell(kind, rule, f"{unit.does('is')} {words[harm]}.", counter=unit.id)


def _lose_figures(mission: Mission, unit: Unit, hits: int) -> None:
    if hits >= unit.profile.size:
        destroy(mission, unit, "wiped out", "BASE-14")
        return
    if mission.journal is not None:
        text = f"{unit.does('lose')} {counted(hits, 'figure')}, leaving {unit.profile.size - hits}."
        mission.tell("casualties", "BASE-14", text, counter=unit.id)
    if mission.terms.choose_losses and unit.index != AIRMEN:
        unit.owed = hits
    else:
        for _ in range(hits):
            change_figures(mission, unit, first_to_fall(unit), -1)


def first_to_fall(unit: Unit) -> int:
    for kind in FIRST_TO_FALL:
        if unit.profile.figures[kind]:
            return kind
    raise ValueError(f"{unit.id} has no figures")


def change_figures(mission: Mission, unit: Unit, kind: int, change: int) -> None:
    figures = unit.profile.figures.copy()
    figures[kind] += change
    unit.profile = mission.book.squad(unit.side, figures)


def owing(mission: Mission) -> Unit | None:
    """The squad whose owner must choose a casualty."""
    for unit in mission.units:
        if unit.owed:
            return unit
    return None


def destroy(mission: Mission, unit: Unit, fate: str, rule: str) -> None:
    """COR-24, 36: passengers die with their vehicle, and the death of the airmen is a draw."""
    if mission.journal is not None:
        mission.tell("destroyed", rule, f"{unit.does('is')} {fate}.", hex=label(unit.hex), unit=unit.id)
    unit.hex = unit.carrier = -1
    unit.concealed = unit.retreating = False
    unit.owed = 0
    # The airmen come last, since nothing is told after the debrief.
    for rider in reversed(mission.units):
        if rider.carrier == unit.index:
            destroy(mission, rider, "lost with the vehicle", "COR-24" if rider.index == AIRMEN else "BASE-9")
    if unit.index == AIRMEN:
        end_game(mission, NOBODY)
