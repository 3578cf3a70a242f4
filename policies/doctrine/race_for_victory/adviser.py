"""Search's adviser for A Race for Victory."""

from collections.abc import Callable
from typing import Final

from policies.adviser import GameAdviser
from policies.doctrine import sentence
from policies.doctrine.race_for_victory import decide
from policies.doctrine.race_for_victory.commander import command, play_until
from policies.doctrine.race_for_victory.evaluation import prospect
from policies.doctrine.race_for_victory.plans import aims_of, posture_for
from policies.doctrine.race_for_victory.support import best_aim_points, best_designations, in_contact
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.profiles import NATO
from scenarios.race_for_victory.race import Race
from umpire_ai.toolkit import SeatView, Umpire

# A playout stops once this many more chits have been drawn.
HORIZON: Final = 6
MOST_TARGETS: Final = 4

Actions = tuple[int, ...]


class Adviser(GameAdviser[SeatView[Race], Umpire[Race]]):
    def candidates(self, view: SeatView[Race]) -> list[Actions]:
        race, first = view.known, command(view.known)
        others: list[Actions] = []
        if race.step == steps.ORDERS and act.ORDER <= first < act.REPLAN:
            others = _other_orders(race)
        elif race.step == steps.OBJECTIVE:
            others = [(act.HEX + aim.hex,) for aim in aims_of(race, race.formations[race.active])]
        elif race.step == steps.AIMING:
            others = [(act.HEX + hex_,) for hex_ in best_aim_points(race)[:MOST_TARGETS]]
        elif race.step == steps.DESIGNATING:
            others = [(act.DESIGNATE + index,) for index in best_designations(race)]
        return list(dict.fromkeys([(first,), *others]))

    def explain(self, view: SeatView[Race], action: int) -> str:
        return sentence(view, decide(view, self.seed))

    def playout_from(self, view: SeatView[Race]) -> Callable[[Umpire[Race]], None]:
        until = view.known.clock + HORIZON

        def play_on(state: Umpire[Race]) -> None:
            play_until(state.position, until)
            state.refresh()

        return play_on

    def evaluate(self, state: Umpire[Race], seat: int) -> float:
        return prospect(state.position) * (1 if seat == NATO else -1)


def _other_orders(race: Race) -> list[Actions]:
    """Every posture, and the next best objective. A formation that is far from the enemy has nothing to weigh."""
    formation = race.formations[race.active]
    if not in_contact(race, formation) and not formation.kind.flies:
        return []
    aims = [] if race.replanned else aims_of(race, formation)[1:2]
    posture = act.ORDER + posture_for(race, formation)
    changes = [(act.REPLAN, act.HEX + aim.hex, posture) for aim in aims]
    return [*[(act.ORDER + each,) for each in range(act.POSTURES)], *changes]
