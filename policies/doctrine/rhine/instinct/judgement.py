"""The Allies' chance of winning as a player turn begins: a network with one hidden layer."""

from typing import Final, final

from policies.doctrine.rhine.instinct.attacking import spare_teams
from policies.doctrine.rhine.instinct.menu import POINTS, dot, flag
from policies.doctrine.rhine.instinct.routes import Atlas, atlas_of
from policies.doctrine.rhine.instinct.sites import fights, visibility
from policies.doctrine.rhine.playout import evaluation
from policies.doctrine.rhine.playout.firing import share_of
from policies.doctrine.rhine.playout.lanes import ground_of
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.firetable import Fire, fire_of
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.sight import concealed, in_shelter
from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES
from scenarios.rhine.battle.victory import exits_made, exits_needed, fit_to_break_through
from scenarios.rhine.battle.volley import BULLETPROOF, CONCEALED, DOUBLED, MOVING
from scenarios.rhine.profiles import teams_in

# The inputs describe the whole battle, the Germans that matter most, and the runners on which the result turns.
GERMANS_READ: Final = 3
RUNNERS_READ: Final = 4
OF_A_GERMAN: Final = 9
OF_A_RUNNER: Final = 13
INPUTS: Final = len(evaluation.FEATURES) + 9 + (GERMANS_READ + 1) * OF_A_GERMAN + (RUNNERS_READ + 1) * OF_A_RUNNER


@final
class Judgement:
    """Each of `units` is its weight in the output, and then its weight for each input."""

    def __init__(self, units: list[list[float]]) -> None:
        self.output = [unit[0] for unit in units]
        self.hidden = [unit[1:] for unit in units]

    def allied_chance(self, battle: Battle) -> float:
        if battle.result is not None:
            return flag(battle.result.allied_win)
        numbers = inputs(battle)
        return evaluation.logistic(dot(self.output, [max(0.0, dot(row, numbers)) for row in self.hidden]))


@final
class Runner:
    """An Allied platoon that may yet break through, and the harm that it faces here and on its way."""

    def __init__(self, battle: Battle, atlas: Atlas, platoon: Platoon) -> None:
        routes = atlas.routes(battle, platoon.mobility)
        self.platoon = platoon
        self.moves = routes.moves[platoon.hex]
        self.turns = min(8.0, routes.turns[platoon.hex])
        self.next_hex = routes.onward[platoon.hex]
        self.last_hex = routes.onward[self.next_hex]
        self.ready = platoon.can_move and not platoon.pinned and fit_to_break_through(platoon)
        self.harm_here = self.harm_next = self.harm_last = 0.0

    def numbers(self, left: int) -> list[float]:
        """The first is a rough chance of its getting out."""
        platoon, spare = self.platoon, spare_teams(self.platoon)
        slack = left - self.moves - flag(not self.ready)
        harm = self.harm_here / 2 + self.harm_next + self.harm_last
        return [
            evaluation.logistic(2 * slack + 1) * (1 - 0.9 * share_of(harm / 2, spare)),
            max(-2.0, min(2.0, slack)) / 2,
            flag(left >= self.moves),
            flag(self.moves == 1 and self.ready),
            self.turns / 3,
            flag(self.ready),
            min(4, spare) / 3,
            teams_in(platoon.working) / max(1, teams_in(platoon.body)),
            flag(platoon.kind.armoured),
            flag(platoon.kind.recce),
            share_of(self.harm_here, spare),
            share_of(self.harm_next, spare),
            share_of(self.harm_last, spare),
        ]


def inputs(battle: Battle) -> list[float]:
    atlas, left = atlas_of(battle.table), battle.turn_limit - battle.turn + (1 if battle.side == ALLIES else 0)
    wanted = exits_needed(battle) - exits_made(battle)
    runners = [Runner(battle, atlas, ally) for ally in battle.allies if _may_get_out(ally)]
    germans = [_german(battle, german, runners) for german in battle.germans if german.on_table and fights(german)]
    ranked = sorted([runner.numbers(left) for runner in runners], reverse=True)
    weather = battle.encounter.weather
    whole = [
        flag(battle.side == ALLIES),
        battle.turn / 4,
        wanted / 2,
        flag(wanted == 1),
        max(-2, min(3, len(runners) - wanted)) / 2,
        flag(battle.poor_visibility),
        flag(weather == "rain" or weather == "snow"),
        min(3.0, len(battle.works) / 12),
        battle.air_dice / 5,
    ]
    decisive = ranked[max(0, wanted - 2) :] if wanted > 1 else [[1.0] + [0.0] * (OF_A_RUNNER - 1), *ranked]
    return (
        evaluation.features(battle, ground_of(battle.table))
        + whole
        + _digest(sorted(germans, reverse=True), germans, GERMANS_READ, OF_A_GERMAN)
        + _digest(decisive, ranked, RUNNERS_READ, OF_A_RUNNER)
    )


def _may_get_out(ally: Platoon) -> bool:
    half_alive = 2 * teams_in(ally.fighters) >= teams_in(ally.fielded & ally.kind.fighters)
    return ally.on_table and ally.kind.counts and half_alive


def _digest(first: list[list[float]], rows: list[list[float]], most: int, width: int) -> list[float]:
    """A third of the sum of `rows`, and then `most` of `first`, padded."""
    numbers = [0.0] * width
    for row in rows:
        for n in range(width):
            numbers[n] += row[n] / 3
    for n in range(most):
        numbers += first[n] if n < len(first) else [0.0] * width
    return numbers


def _german(battle: Battle, german: Platoon, runners: list[Runner]) -> list[float]:
    """Adds its fire to each runner's harm. The first number is the most that it threatens any of them with."""
    threat, nearest = 0.0, COLUMNS
    for runner in runners:
        ally, murk = runner.platoon, CONCEALED if battle.poor_visibility else 0
        conditions = (CONCEALED if concealed(battle, ally) else 0) | (DOUBLED if ally.doubled else 0)
        fire = fire_of(battle.book, german, german.working, ally, conditions)
        here = _harm_at(battle, german, fire, ally.hex, 1)
        fire = fire_of(battle.book, german, german.body, ally, murk)
        next_ = _harm_at(battle, german, fire, runner.next_hex, 1) if runner.moves > 1 else 0.0
        last = _harm_at(battle, german, fire, runner.last_hex, 2) if runner.moves > 2 else 0.0
        runner.harm_here += here
        runner.harm_next += next_
        runner.harm_last += last
        threat = max(threat, share_of((here + next_ + last) / 2, spare_teams(ally)))
        nearest = min(nearest, GRID.distance(german.hex, runner.next_hex))
    return [
        threat,
        german.value / POINTS,
        flag(german.sort == "armour"),
        flag(german.sort == "infantry"),
        flag(german.hidden),
        flag(german.pinned or german.working != german.body),
        min(2.0, nearest / 8),
        german.hex / HEXES,
        share_of(_fire_on(battle, german), teams_in(german.body)),
    ]


def _harm_at(battle: Battle, german: Platoon, fire: Fire, hex_: int, moves: int) -> float:
    """From where it stands, or at half the rate after so many moves."""
    distance, harm = GRID.distance(german.hex, hex_), 0.0
    if battle.table.sight.row(german.hex)[hex_]:
        harm = fire.harm(distance) * visibility(battle.poor_visibility, distance)
    if german.can_move and german.sort != "gun" and not german.pinned:
        distance = max(1, distance - moves * german.mobility.rough)
        harm = max(harm, fire.harm(distance) * visibility(battle.poor_visibility, distance) / 2)
    return harm / 2 if any(smoke == german.hex for smoke, _ in battle.smoke) else harm


def _fire_on(battle: Battle, german: Platoon) -> float:
    conditions = MOVING | (CONCEALED if concealed(battle, german) else 0)
    conditions |= BULLETPROOF if in_shelter(battle, german) else 0
    harm, seen = 0.0, battle.table.sight.row(german.hex)
    for ally in battle.allies:
        if ally.on_table and ally.working:
            distance = max(1, GRID.distance(ally.hex, german.hex) - ally.mobility.rough)
            fire = fire_of(battle.book, ally, ally.working, german, conditions)
            harm += (
                fire.harm(distance) * visibility(battle.poor_visibility, distance) * (1.0 if seen[ally.hex] else 0.5)
            )
    return harm
