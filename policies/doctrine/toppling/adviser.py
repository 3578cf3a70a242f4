"""Search's adviser for Toppling the Reich."""

from collections.abc import Callable
from typing import Final

from policies.adviser import GameAdviser
from policies.doctrine import sentence
from policies.doctrine.toppling import decide
from policies.doctrine.toppling.commander import Commander, player_turn
from policies.doctrine.toppling.evaluation import prospect
from scenarios.toppling import war as steps
from scenarios.toppling.actions import HEX
from scenarios.toppling.units import ALLIES, GERMANS, Unit
from scenarios.toppling.war import War
from umpire_ai.toolkit import SeatView, Umpire

MOST_CANDIDATES: Final = 3
# In the playout of a move or a battle, only units within this many hexes of it move.
RADIUS: Final = 3
# Moves are searched for this many of each side's corps: those nearest to a German city that is under threat.
KEY_CORPS: Final = (8, 3)


class Adviser(GameAdviser[SeatView[War], Umpire[War]]):
    def candidates(self, view: SeatView[War]) -> list[tuple[int, ...]]:
        commander = Commander(view.known)
        rivals = [action for _, action in commander.options()] if _matters(view.known) else []
        return [(action,) for action in list(dict.fromkeys([commander.order(), *rivals]))[:MOST_CANDIDATES]]

    def explain(self, view: SeatView[War], action: int) -> str:
        return sentence(view, decide(view, self.seed))

    def playout_from(self, view: SeatView[War]) -> Callable[[Umpire[War]], None]:
        until, centre = _horizon(view.known), _centre(view.known)

        def play_on(state: Umpire[War]) -> None:
            Commander(state.position).play_until(until, centre, RADIUS)
            state.refresh()

        return play_on

    def evaluate(self, state: Umpire[War], seat: int) -> float:
        return prospect(state.position) * (1 if seat == ALLIES else -1)


def _horizon(war: War) -> int:
    """The end of the Allies' attacks: this turn's, or the next."""
    return player_turn(war) + (2 if war.phasing == GERMANS else 1)


def _centre(war: War) -> int:
    if war.selected >= 0:
        action = Commander(war).order()
        return action - HEX if action >= HEX else war.units[war.selected].hex
    return war.battle.target if war.battle else -1


def _matters(war: War) -> bool:
    """The Germans seldom attack, and a playout of their turn is long, so their attacks are left to doctrine."""
    if war.selected >= 0:
        return war.step == steps.MOVEMENT and war.units[war.selected] in _key_corps(war)
    return war.phasing == ALLIES


def _key_corps(war: War) -> list[Unit]:
    ground, allies = war.ground, [unit.hex for unit in war.on_map(ALLIES) if unit.fights]
    cities = [city for city in ground.cities if war.control[city] == GERMANS]
    if not cities or not allies:
        return []
    threat = {city: min(ground.distance(city, hex_) for hex_ in allies) - ground.vp[city] / 2 for city in cities}
    corps = [unit for unit in war.on_map(war.side) if unit.listing.corps]
    corps.sort(key=lambda unit: min(ground.distance(unit.hex, city) + threat[city] for city in cities))
    return corps[: KEY_CORPS[war.side]]
