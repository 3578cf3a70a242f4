"""Opponents of different styles for Rhine battles. Each is doctrine, with one habit in attack and one in defence.

A habit changes doctrine's weights, keeps it out of some hexes, or picks among the targets that it likes best.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Final, NamedTuple

from policies.doctrine import Doctrine, Order
from policies.doctrine.rhine import aims
from policies.doctrine.rhine.combat import shooting_orders
from policies.doctrine.rhine.plans import battle_order
from policies.doctrine.rhine.weights import WEIGHTS, Weights
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import SHOOTING, Battle
from scenarios.rhine.battle.steps.flow import in_hand
from scenarios.rhine.battle.table import GRID, ROWS
from scenarios.rhine.campaign.position import Campaign
from umpire_ai import Game

Ground = Callable[[Battle, Platoon, list[int]], list[int]]
"""Of the hexes where a platoon may deploy or move, those that a habit allows."""


def battle_in(position: Any) -> Battle | None:
    """The Rhine battle under way in a position of any game."""
    if isinstance(position, Campaign):
        return position.battle
    return position if isinstance(position, Battle) else None


def depth(platoon: Platoon, hex_: int) -> int:
    """The rows from the platoon's own edge of the table."""
    return GRID.row(hex_) if platoon.side == ALLIES else ROWS - 1 - GRID.row(hex_)


def off_centre(battle: Battle, hex_: int) -> float:
    """From -1 on one edge of the table to 1 on the other."""
    return 2 * GRID.column(hex_) / (battle.table.frame.columns - 1) - 1


def _has_time(battle: Battle, platoon: Platoon) -> bool:
    """Whether an attacker could lose a turn, and still be at its goal in the shortest battle."""
    return aims.last_turn(battle) - battle.turn - aims.turns_needed(battle, platoon) >= 0


def _anywhere(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    return hexes


def _by_cover(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    """It goes from cover to cover, wherever there is some ahead."""
    if not platoon.on_table or not _has_time(battle, platoon):
        return hexes
    covered = [hex_ for hex_ in hexes if battle.table.conceals[hex_]]
    return covered if any(depth(platoon, hex_) > depth(platoon, platoon.hex) for hex_ in covered) else hexes


def _by_a_wing(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    """It deploys on a wing, and keeps to it for two turns."""
    if platoon.on_table and (battle.turn > 2 or not _has_time(battle, platoon)):
        return hexes
    return [hex_ for hex_ in hexes if abs(off_centre(battle, hex_)) >= 0.65]


def _by_both_wings(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    """The platoons deploy to the left and the right in turn."""
    wing = 1 if len(battle.on_table(platoon.side)) % 2 else -1
    return hexes if platoon.on_table else [hex_ for hex_ in hexes if wing * off_centre(battle, hex_) >= 0.3]


def _behind_the_barrage(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    """It creeps forward for two turns, while its batteries work."""
    guns = any(friend.kind.battery for friend in battle.on_table(platoon.side))
    if not (guns and platoon.on_table and battle.turn <= 2 and _has_time(battle, platoon)):
        return hexes
    return [hex_ for hex_ in hexes if depth(platoon, hex_) <= depth(platoon, platoon.hex) + 2]


def _behind_the_infantry(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    """For three turns, armour keeps behind the leading infantry."""
    foot = [depth(p, p.hex) for p in battle.on_table(platoon.side) if p.kind.symbol == "infantry"]
    if not (foot and platoon.on_table and platoon.kind.armoured and battle.turn <= 3):
        return hexes
    return [hex_ for hex_ in hexes if depth(platoon, hex_) < max(foot)]


def _forward(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    """It deploys in the front two rows, and gives no ground until the attack is past it."""
    if platoon.kind.battery or (platoon.on_table and battle.turn > 2):
        return hexes
    line = depth(platoon, platoon.hex) if platoon.on_table else max(depth(platoon, hex_) for hex_ in hexes) - 1
    return [hex_ for hex_ in hexes if depth(platoon, hex_) >= line]


def _deep(battle: Battle, platoon: Platoon, hexes: list[int]) -> list[int]:
    """It deploys behind the front two rows, and lets the attack come to it."""
    if platoon.on_table and battle.turn > 3:
        return hexes
    line = depth(platoon, platoon.hex) if platoon.on_table else max(depth(platoon, hex_) for hex_ in hexes) - 2
    return [hex_ for hex_ in hexes if depth(platoon, hex_) <= line]


class Habit(NamedTuple):
    weights: Weights
    ground: Ground
    finishes_off: bool  # of its two best targets, it fires at the one with fewer points left


def _habit(
    stance: dict[str, float],
    ground: Ground = _anywhere,
    fielding: dict[str, float] | None = None,
    finishes_off: bool = False,
    **weights: Any,
) -> Habit:
    """The names are those of doctrine's weights.toml."""
    stances: dict[str, Any] = {
        "attack": replace(WEIGHTS.attack, **stance),
        "defence": replace(WEIGHTS.defence, **stance),
    }
    return Habit(
        replace(WEIGHTS, fielding=WEIGHTS.fielding | (fielding or {}), **stances, **weights), ground, finishes_off
    )


# The first five habits are for attack, and the next five for defence. The last four are held out.
CAUTIOUS: Final = _habit(
    {"danger": 0.45, "cover": 0.02, "assault": 0.5, "cohesion": 4.0}, _by_cover, unseen=0.5, route_risk=0.006, lead=0.2
)
RUSHING: Final = _habit(
    {"danger": 0.04, "fire_next_turn": 0.2, "cohesion": 1.0},
    progress=140.0,
    idle_progress=130.0,
    lead=3.0,
    doubling=0.05,
    unseen=0.0,
    stand_off=2.0,
)
FLANKING: Final = _habit({}, _by_a_wing, opposition=0.005, shut=1.5, route_risk=0.005)
ARTILLERY_FIRST: Final = _habit(
    {"fire_next_turn": 0.6}, _behind_the_barrage, {"artillery": 13.0}, smoke=0.9, pin=25.0, watch=60.0
)
INFANTRY_FIRST: Final = _habit(
    {"assault": 1.2}, _behind_the_infantry, {"infantry": 14.0, "engineer": 9.0}, stand_off=4.0
)

FORWARD: Final = _habit(
    {"danger": 0.3, "closing": 9.0, "stay_hidden": 0.0}, _forward, hold_fire=0.0, return_fire=0.0, guard=20.0
)
DEEP: Final = _habit({"closing": 0.0, "stay_hidden": 12.0}, _deep, hold_fire=1.3, return_fire=0.4, guard=70.0)
MOBILE: Final = _habit({"stay_hidden": 0.0, "stay_dug_in": 0.0, "danger": 0.4}, guard=110.0, crowding=0.15, block=80.0)
ROOTED: Final = _habit({"stay_hidden": 25.0, "stay_dug_in": 60.0, "closing": 0.0}, hold_fire=0.2, guard=15.0, pin=25.0)
COUNTERATTACKING: Final = _habit(
    {"assault": 1.3, "danger": 0.25, "closing": 6.0, "stay_dug_in": 5.0}, _forward, hold_fire=1.0
)

PINCER: Final = _habit({"cohesion": 0.0}, _by_both_wings, {"recce": 13.0}, together=0.0, lead=2.0, spare_runners=4)
SKIRMISHING: Final = _habit(
    {"danger": 1.5, "cover": 0.04, "fire_next_turn": 0.6, "assault": 0.1, "stay_dug_in": 4.0}, stop_runners=1.2
)
HUNTING: Final = _habit(
    {"fire_next_turn": 0.9, "closing": 8.0},
    finishes_off=True,
    progress=30.0,
    idle_progress=12.0,
    silence=0.5,
    clear_the_way=20.0,
)
MASSED: Final = _habit({"cohesion": 7.0, "fire_next_turn": 0.6}, finishes_off=True, stop_runners=0.0, crowding=0.0)


@contextmanager
def _weighing(weights: Weights) -> Iterator[None]:
    """Doctrine reads one global set of weights, so no other thread may play meanwhile."""
    usual = vars(WEIGHTS).copy()
    vars(WEIGHTS).update(vars(weights))
    try:
        yield
    finally:
        vars(WEIGHTS).update(usual)


class Style(Doctrine):
    """On the campaign map it is plain doctrine."""

    def __init__(self, attack: Habit, defence: Habit, seed: int = 0) -> None:
        super().__init__(seed)
        self.attack, self.defence = attack, defence

    def can_play(self, game: Game) -> bool:
        return game.name in ("rhine-battle", "race-for-the-rhine")

    def _decide(self, view: Any) -> Order:
        battle = battle_in(view.known)
        if battle is None:
            return super()._decide(view)
        attacking = (view.seat == battle.encounter.german_seat) != (battle.mission.attacker == ALLIES)
        habit = self.attack if attacking else self.defence
        with _weighing(habit.weights):
            return self._order(habit, battle, view.legal_actions())

    def _order(self, habit: Habit, battle: Battle, legal: list[int]) -> Order:
        platoon = in_hand(battle)
        if platoon is None or battle.questions:
            return battle_order(battle, legal, self.seed)
        if habit.finishes_off and battle.step == SHOOTING:
            return _finish_off(battle, platoon, shooting_orders(battle, platoon, legal)[:2])
        hexes = [action - act.GO for action in legal if act.GO <= action < act.WITHDRAW]
        barred = set(hexes) - set(habit.ground(battle, platoon, hexes)) if hexes else set()
        return battle_order(battle, [action for action in legal if action - act.GO not in barred] or legal, self.seed)


def _finish_off(battle: Battle, platoon: Platoon, orders: list[Order]) -> Order:
    if any(act.VERBS.split(order.action)[0] != act.FIRE for order in orders):
        return orders[0]
    return min(orders, key=lambda order: battle.numbered(1 - platoon.side, order.action - act.FIRE).value)


TRAINING: Final[dict[str, Callable[[int], Style]]] = {
    "cautious": partial(Style, CAUTIOUS, DEEP),
    "rushing": partial(Style, RUSHING, FORWARD),
    "flanking": partial(Style, FLANKING, MOBILE),
    "artillery-first": partial(Style, ARTILLERY_FIRST, ROOTED),
    "infantry-first": partial(Style, INFANTRY_FIRST, COUNTERATTACKING),
}
# Never train or tune against these. They show whether a gain carries over to a stranger.
HELD_OUT: Final[dict[str, Callable[[int], Style]]] = {
    "pincer": partial(Style, PINCER, SKIRMISHING),
    "hunter": partial(Style, HUNTING, MASSED),
}
STYLES: Final = TRAINING | HELD_OUT
