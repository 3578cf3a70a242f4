"""What a costly order costs. Each gives an empty string if the order is routine."""

from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, WAITING, Platoon
from scenarios.rhine.battle.position import MOVEMENT, SHOOTING, Battle
from scenarios.rhine.battle.rules import artillery, reach, shooting, works
from scenarios.rhine.battle.rules.mission import exits, victory
from scenarios.rhine.battle.rules.setup import deployment
from scenarios.rhine.battle.rules.sight import sees
from scenarios.rhine.battle.steps.facts import fire_odds, works_crossed
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import in_words, whole_points

_GOOD_SHOT: Final = 0.2  # the chance of a kill
_SMALL_CHANGE: Final = 0.1  # of the points that may be fielded


def mines_on(known: Battle, platoon: Platoon, path: reach.Path) -> str:
    """BAT-11.5. Flails are meant to drive in."""
    mined = [GRID.label(hex_) for hex_ in works_crossed(known, platoon, path) if known.works[hex_] == works.MINES]
    if not mined or works.flails_for(platoon, works.MINES):
        return ""
    need = known.book.skill_test[platoon.skill]
    return (
        f"The way goes through mines at {in_words(mined)}. In each such hex, every team must roll {need}+ or be hit, "
        "and one hit stops the platoon there."
    )


def leaving(known: Battle, platoon: Platoon) -> str:
    if exits.fit_to_leave(platoon):
        return mines_on(known, platoon, exits.way_out(known, platoon) or ()) if known.found else ""
    return f"Under half of {platoon.name} can leave, so it will not count towards the mission. It cannot come back."


def withdrawing(known: Battle) -> str:
    net = victory.losses(known, 1 - ALLIES, False) - victory.losses(known, ALLIES, False)
    points = sum([item[2] for item in victory.score_items(known, False, net)])
    return "The battle ends at once, as a defeat" + (f" that costs {-points:,} victory points." if points else ".")


def fielding_no_more(known: Battle) -> str:
    fielded, size = whole_points(deployment.points_of(known, known.acting_seat, WAITING)), known.encounter.size
    spare = deployment.pickable(known)
    if min(size - fielded, sum([platoon.value for platoon in spare], 0.0)) < size * _SMALL_CHANGE:
        return ""
    return (
        f"You have fielded {fielded:,} of your {size:,} points, and the Germans will be no weaker for it. "
        f"There is still room for {in_words([platoon.name for platoon in spare], 'or')}."
    )


def ending_the_step(known: Battle, idle: list[Platoon]) -> str:
    """`idle` are the platoons that could still be given an order."""
    if known.step == SHOOTING:
        return _shots_unfired(known, idle)
    if known.step != MOVEMENT or not idle:
        return ""
    leavers = [p.name for p in idle if p.on_table and exits.fit_to_leave(p) and exits.way_out(known, p) is not None]
    if leavers:
        return f"{in_words(leavers)} could leave by the German edge now, and count towards the mission."
    stirred = any(p.done or p.held or p.changes for p in known.platoons(known.side) if p.seat == known.acting_seat)
    engaged = len(known.known_enemies(known.side)) > 0
    # To stand still is sound for a defender, and for an attacker who has something to shoot at.
    if stirred or engaged or known.side != known.mission.attacker or known.side != ALLIES:
        return ""
    return "None of your platoons has moved this turn, and time is on the enemy's side."


def _shots_unfired(known: Battle, idle: list[Platoon]) -> str:
    """A hidden platoon has good reason to hold its fire."""
    chances = [chance for platoon in idle if not platoon.hidden and (chance := _best_attack(known, platoon))]
    if known.side == ALLIES and not known.acting and artillery.air_targets(known):
        chances.append("The aircraft have not attacked.")
    return " ".join(chances)


def _best_attack(known: Battle, platoon: Platoon) -> str:
    best, words = _GOOD_SHOT, ""
    for enemy in known.known_enemies(platoon.side):
        if platoon.kind.battery and artillery.can_bombard(known, platoon, enemy):
            return f"{platoon.name} could still bombard {enemy.name}."
        if sees(known, platoon, enemy) and shooting.bursts_at(known, platoon, enemy):
            kill = fire_odds(known, platoon, enemy).summary["kill"]
            if kill >= best:
                best, words = kill, f"{platoon.name} could still fire at {enemy.name}, with {kill:.0%} to kill."
    return words
